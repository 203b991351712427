"""Hit locations and their shares of W."""

from enum import StrEnum


class Location(StrEnum):
    HEAD = "head"
    RIGHT_ARM = "right arm"
    LEFT_ARM = "left arm"
    BODY = "body"
    RIGHT_LEG = "right leg"
    LEFT_LEG = "left leg"


ARMS = (Location.RIGHT_ARM, Location.LEFT_ARM)
LEGS = (Location.RIGHT_LEG, Location.LEFT_LEG)
LIMBS = ARMS + LEGS

_HIGHEST_ROLL = dict(zip(Location, (15, 35, 55, 80, 90, 100), strict=True))
_PERCENT_OF_W = dict(zip(Location, (75, 100, 100, 150, 110, 110), strict=True))


def sword_arm(left_handed: bool) -> Location:
    return Location.LEFT_ARM if left_handed else Location.RIGHT_ARM


def location_of(roll: int) -> Location:
    return next(location for location, highest in _HIGHEST_ROLL.items() if roll <= highest)


def reversed_digits(attack_roll: int) -> int:
    """The attack roll with its digits swapped, which gives the hit location.

    >>> [reversed_digits(roll) for roll in (27, 5, 10, 100)]
    [72, 50, 1, 100]
    """
    tens, units = divmod(attack_roll % 100, 10)
    return units * 10 + tens or 100


def pool_size(wounds: int, location: Location | None) -> int:
    """A location's share of W, rounded half up. The single pool has no location, and all of W."""
    return wounds if location is None else (wounds * _PERCENT_OF_W[location] + 50) // 100
