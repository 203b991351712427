"""What the body diagram shows, as a value that can key a cache."""

from enum import StrEnum
from typing import NamedTuple

from rules.body import Location


class Mark(StrEnum):
    """A symbol and a word on a part of the body. They are listed with the most urgent first."""

    BLEEDING = "bleeding"
    STAUNCHED = "staunched"
    CONDEMNED = "condemned"
    BROKEN = "broken"
    DISLOCATED = "dislocated"
    INJURED = "injured"
    INFECTED = "infected"
    STRAPPED = "strapped"
    USELESS = "useless"
    MISSING = "missing"
    IMPAIRED = "impaired"


class BodyPart(NamedTuple):
    """`pool` is current and maximum W, if wounds are distributed. `armour` is the points as text, such as `0/1`."""

    location: Location
    marks: tuple[Mark, ...] = ()
    pool: tuple[int, int] | None = None
    armour: str = ""


class Figure(NamedTuple):
    parts: tuple[BodyPart, ...]
    dead: bool = False
