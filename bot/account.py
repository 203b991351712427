"""A change as history tells it: a headline, lines about the whole of it, and a part for each character."""

import textwrap
from typing import NamedTuple

from msgspec import Struct

MOST_PARTS = 6
_LONGEST_LINE = 400
_LONGEST_PASSAGE = 1000


class Part(Struct, array_like=True):
    """What happened to one character. The heading is their name."""

    heading: str
    lines: list[str]

    def abridged(self) -> "Part":
        return Part(self.heading, abridged(self.lines))


class Account(Struct, omit_defaults=True):
    """All its text is markdown, with users' words escaped. `parts` is keyed by character id."""

    headline: str
    lines: list[str] = []
    parts: dict[int, Part] = {}
    parts_left_out: int = 0

    def abridged(self) -> "Account":
        """The account at a bounded size, however many characters and days the change took in."""
        kept = {id: part.abridged() for id, part in list(self.parts.items())[:MOST_PARTS]}
        left_out = self.parts_left_out + len(self.parts) - len(kept)
        return Account(self.headline, lines=abridged(self.lines), parts=kept, parts_left_out=left_out)

    def about(self, character_id: int, part_left_out: Part | None, is_subject: bool) -> "Account":
        """One character's share of the account. A subject with no part, such as a healer, shares their patient's."""
        part = self.parts.get(character_id, part_left_out)
        if part:
            return Account(self.headline, self.lines, {character_id: part})
        return self if is_subject and len(self.parts) == 1 else Account(self.headline, self.lines)


class Accounts(NamedTuple):
    """A hidden change has no `public` account. The GM has one of their own, and whole, only if it says more."""

    public: Account | None
    gm: Account | None = None

    @property
    def fullest(self) -> Account:
        account = self.gm or self.public
        assert account
        return account


def abridged(lines: list[str], room: int = _LONGEST_PASSAGE) -> list[str]:
    """The lines that fit in so many characters. The middle goes first, since the end says how things turned out.

    >>> abridged(["Falls", "Bleeds", "Bleeds", "Dies"], room=12)
    ['Falls', '… 2 more …', 'Dies']
    """
    longest = min(room, _LONGEST_LINE)
    lines = [line if len(line) <= longest else textwrap.shorten(line, longest, placeholder="…") for line in lines]
    if sum(map(len, lines)) <= room:
        return lines
    first: list[str] = []
    last: list[str] = []
    while True:
        from_start = len(first) <= len(last)
        line = lines[len(first)] if from_start else lines[-1 - len(last)]
        room -= len(line)
        if room < 0:
            return [*first, f"… {len(lines) - len(first) - len(last)} more …", *reversed(last)]
        (first if from_start else last).append(line)
