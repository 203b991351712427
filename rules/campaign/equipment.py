"""What a character wears and fights with."""

from typing import Annotated

from msgspec import Meta

from rules.body import Location
from rules.record import FrozenRecord, Name, Points, Record

MAX_WEAPONS = 10
MAX_WEAPON_BONUS = 99


class Armour(Record):
    """What a character wears. `points` leaves out the shield, and `leather` lists only where leather counts."""

    points: dict[Location, Points] = {}
    leather: tuple[Location, ...] = ()
    shield: bool = False


class Weapon(FrozenRecord, frozen=True):
    """`name` is a key of the weapon tables, or a user's own name for a hand weapon. `bonus` adds to damage."""

    name: Name
    bonus: Annotated[int, Meta(ge=-MAX_WEAPON_BONUS, le=MAX_WEAPON_BONUS)] = 0


Weapons = Annotated[tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS)]
"""The first is in hand when a fight begins."""

HAND_WEAPON, FISTS = Weapon("hand weapon"), Weapon("fists")
