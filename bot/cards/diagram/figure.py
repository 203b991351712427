"""What the body diagram shows, as a value that can key a cache."""

from enum import StrEnum
from typing import NamedTuple

from rules.body import Location


class Mark(StrEnum):
    """The most pressing first."""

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
    """`pool` is current and maximum W, where wounds are distributed. `armour` is its points, in words."""

    location: Location
    marks: tuple[Mark, ...] = ()
    pool: tuple[int, int] | None = None
    armour: str = ""


class Figure(NamedTuple):
    parts: tuple[BodyPart, ...]
    dead: bool = False
