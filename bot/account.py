"""The text that history stores for one change: a headline, general lines, and a part for each character."""

import textwrap
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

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
    # In the GM's account of a command that had both a public and a private card, the private card's headline.
    private_headline: str = ""

    def abridged(self) -> "Account":
        """The account cut to a bounded size, however many characters and days the change covered."""
        kept = {id: part.abridged() for id, part in list(self.parts.items())[:MOST_PARTS]}
        left_out = self.parts_left_out + len(self.parts) - len(kept)
        return replace(self, lines=abridged(self.lines), parts=kept, parts_left_out=left_out)

    def unseen_beyond(self, public: "Account") -> "Account":
        """What this GM's account has and the public one lacks, under a headline that names only that."""
        parts = {id: part for id, part in self.parts.items() if id not in public.parts}
        if not parts and not self.private_headline:
            return self
        headline = self.private_headline or ", ".join(part.heading for part in parts.values())
        return Account(headline, [line for line in self.lines if line not in public.lines], parts)

    def about(self, character_id: int, part_left_out: Part | None, is_subject: bool) -> "Account":
        """The account with only this character's part, for their own history.

        `part_left_out` is their part if `abridged` dropped it. A healer or an attacker has none, and gets the target's.
        """
        part = self.parts.get(character_id, part_left_out)
        if part:
            return Account(self.headline, self.lines, {character_id: part})
        return self if is_subject and len(self.parts) == 1 else Account(self.headline, self.lines)


class Accounts(NamedTuple):
    """A hidden change has no `public` account. `gm` is the full text, set only when it differs from `public`."""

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
