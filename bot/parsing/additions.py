"""The box of the GM's form that takes anything which the stat block lacks: values, gear and skills in one list."""

import re
from typing import NamedTuple

from bot.parsing.armour import armour_items
from bot.parsing.labels import ENGLISH
from bot.parsing.pasted import Section, plain
from bot.parsing.profiles import read_fate, read_stat_block, without_fate
from bot.parsing.trappings import mentions_gear
from bot.parsing.weapons import WEAPON_NAMES
from rules.profile import Profile

_HEADING = re.compile(r"\b(?:skills?|trappings|armou?r|weapons):", re.IGNORECASE)
_POINTS_BY_PLACE = re.compile(r"\b(?:head|body|arms?|legs?|all over)\b", re.IGNORECASE)


class Additions(NamedTuple):
    values: Profile
    fate: int | None
    gear: Section
    others: list[str]


def sort_additions(text: str) -> Additions:
    """Sort the items by kind. The `others` are to be read as skills.

    >>> sort_additions("Dodge Blow, T 4, helmet, Fate 1").others
    ['Dodge Blow']
    """
    values, fate, gear, others = [], None, [], []
    for item in armour_items(_HEADING.sub("\n\n", plain(text)), WEAPON_NAMES):
        if fate is None and not without_fate(item, stated := read_fate(item, [])):
            fate = stated
        elif ENGLISH.scan(item) and re.fullmatch(r"\W*[0-9][\W0-9]*", ENGLISH.without(item)):
            values.append(item)
        elif not item.lower().startswith("specialist") and (mentions_gear(item) or _POINTS_BY_PLACE.search(item)):
            gear.append(item)
        else:
            others.append(item)
    profile = read_stat_block(", ".join(values)).new_profile() if values else {}
    return Additions(profile, fate, Section("trappings", ", ".join(gear), ""), others)
