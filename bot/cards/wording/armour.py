"""Armour in words."""

from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour


def armour_words(armour: Armour) -> str:
    """What is worn where, with pairs of limbs together.

    >>> armour_words(Armour({Location.BODY: 2}, leather=ARMS, shield=True))
    'arms leather, body 2, and a shield (+1 all over)'
    """
    worn = {
        location: "leather" if location in armour.leather else str(armour.points[location])
        for location in Location
        if location in armour.leather or armour.points.get(location)
    }
    shield = "a shield (+1 all over)"
    if not worn:
        return shield if armour.shield else "none"
    return f"{_by_place(worn)}, and {shield}" if armour.shield else _by_place(worn)


def _by_place(worn: dict[Location, str]) -> str:
    if len(worn) == len(Location) and len(set(worn.values())) == 1:
        return f"{worn[Location.BODY]} all over"
    names = {location: str(location) for location in worn}
    for name, (right, left) in (("arms", ARMS), ("legs", LEGS)):
        if worn.get(right) == worn.get(left):
            names |= {right: name, left: name}
    return ", ".join(dict.fromkeys(f"{names[location]} {cover}" for location, cover in worn.items()))
