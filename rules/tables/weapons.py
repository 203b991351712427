"""The weapon tables, as data. `rules.attacks` applies them."""

from enum import StrEnum
from typing import NamedTuple

from rules.campaign.equipment import HAND_WEAPON, Weapon


class Reach(StrEnum):
    HELD = "held"
    FISTS = "fists"
    NATURAL = "natural"
    MISSILE = "missile"


class WeaponRow(NamedTuple):
    to_hit: int = 0
    damage: int = 0
    # None if it cannot parry.
    parry: int | None = 0
    both_arms: bool = False
    reach: Reach = Reach.HELD
    # A missile's own Strength, which replaces the shooter's. A thrown weapon has none.
    strength: int | None = None
    # The whole rounds that it takes to reload after a shot.
    reload: int = 0

    @property
    def is_missile(self) -> bool:
        return self.reach is Reach.MISSILE


def _missile(strength: int | None, *, both_arms: bool = False, reload: int = 0) -> WeaponRow:
    return WeaponRow(parry=None, both_arms=both_arms, reach=Reach.MISSILE, strength=strength, reload=reload)


_ROWS = {
    "hand weapon, sword, axe, mace, hammer, club, pick, cutlass, spear": WeaponRow(),
    "dagger, knife": WeaponRow(damage=-2, parry=-20),
    "rapier, foil": WeaponRow(damage=-1),
    "sword-breaker, left-hand dagger": WeaponRow(damage=-2, parry=-10),
    "bastard sword": WeaponRow(damage=1),
    "two-handed sword, two-handed axe, two-handed mace, two-handed hammer": WeaponRow(damage=2, both_arms=True),
    "halberd": WeaponRow(to_hit=-10, damage=2, both_arms=True),
    "quarterstaff": WeaponRow(damage=-1, both_arms=True),
    "flail": WeaponRow(to_hit=-10, damage=1, parry=-10),
    "two-handed flail": WeaponRow(to_hit=-20, damage=3, parry=-10, both_arms=True),
    "lance": WeaponRow(to_hit=10, damage=2, parry=-20),
    "whip": WeaponRow(to_hit=-10, damage=-2, parry=-20),
    "knuckle-duster": WeaponRow(to_hit=-10, damage=-1, parry=None),
    "fists": WeaponRow(to_hit=-20, damage=-2, parry=None, reach=Reach.FISTS),
    "natural, bite, claws, horns, tail, sting, stomp, gore, tusks, beak, fangs, hooves, tentacles": WeaponRow(
        parry=None, reach=Reach.NATURAL
    ),
    "crossbow pistol": _missile(1, reload=1),
    "blowpipe": _missile(1),
    "repeating crossbow": _missile(1, both_arms=True),
    "sling": _missile(3),
    "pistol": _missile(3, reload=2),
    "bow, short bow, long bow": _missile(3, both_arms=True),
    "blunderbuss": _missile(3, both_arms=True, reload=3),
    "elf bow": _missile(4, both_arms=True),
    "crossbow, staff sling": _missile(4, both_arms=True, reload=1),
    "javelin, dart, throwing knife, throwing axe": _missile(None),
}
WEAPONS = {name: row for names, row in _ROWS.items() for name in names.split(", ")}


def row_of(weapon: Weapon) -> WeaponRow:
    """A weapon that is not in the tables, such as a magic sword with a name, is a hand weapon."""
    return WEAPONS.get(weapon.name) or WEAPONS[HAND_WEAPON.name]
