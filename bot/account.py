"""A change as history tells it: a headline, lines about the whole of it, and a part for each character."""

from typing import NamedTuple

from msgspec import Struct


class Part(Struct, array_like=True):
    """What happened to one character. The heading is their name."""

    heading: str
    lines: list[str]


class Account(Struct, omit_defaults=True):
    """All its text is markdown, with users' words escaped. `parts` is keyed by character id."""

    headline: str
    lines: list[str] = []
    parts: dict[int, Part] = {}

    def as_text(self) -> str:
        parts = [line for part in self.parts.values() for line in (part.heading, *part.lines)]
        return "\n".join([self.headline, *self.lines, *parts][:30])


class Accounts(NamedTuple):
    """A hidden change has no `public` account. The GM has one of their own, and whole, only if it says more."""

    public: Account | None
    gm: Account | None = None
