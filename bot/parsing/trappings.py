"""The armour and weapons among a pasted entry's trappings."""

import re
from dataclasses import dataclass, field

from bot.parsing.armour import Worn, armour_items, mentions_armour, together, wear_item
from bot.parsing.lists import DOUBTFUL, Unread, blank_asides, items_of
from bot.parsing.pasted import Section
from bot.parsing.weapons import WEAPON_NAMES, spans_of_weapons, weapons_in
from rules.campaign.equipment import MAX_WEAPONS, Armour, Weapon
from rules.tables.weapons import Reach, row_of

_A_FIGURE = re.compile(r"[0-9]|\b(?:one|two|three) (?:armou?r|point)", re.IGNORECASE)


@dataclass
class Trappings:
    """`armour_items` and `weapon_items` are the items that gave the `armour` and the `weapons`."""

    armour: Armour = field(default_factory=Armour)
    weapons: tuple[Weapon, ...] = ()
    armour_items: list[str] = field(default_factory=list)
    weapon_items: list[str] = field(default_factory=list)


def mentions_gear(item: str) -> bool:
    return mentions_armour(item) or bool(WEAPON_NAMES.scan(item))


def trappings_in(entry: list[Section], unread: Unread) -> Trappings:
    """Read the lists of trappings. The rest of them, and any gear elsewhere in the entry, is added to `unread`."""
    found = Trappings()
    lists = [_read_list(each.listed, found, unread) for each in entry if each.kind == "trappings"]
    if any(worn.has_shield for worn in lists):
        # A sheet's totals may have the shield's point in them already.
        doubtful = [worn for worn in lists if worn.is_summary and not worn.has_shield]
        unread.unclear += ["armour points beside a shield" for _ in doubtful]
        lists = [worn for worn in lists if worn not in doubtful]
    weapons = _best_first(list(dict.fromkeys(found.weapons)))
    unread.unclear += [each.name for each in weapons[MAX_WEAPONS:]]
    found.armour, found.weapons = together(*lists), tuple(weapons[:MAX_WEAPONS])
    for kind, listed, prose in entry:
        for item in dict.fromkeys(items_of(listed + prose if kind == "other" else prose)):
            if mentions_gear(item) if kind == "trappings" else mentions_armour(item) and _A_FIGURE.search(item):
                unread.unclear.append(item)
            elif kind == "trappings" or mentions_gear(item):
                unread.unused.append(item)
    return found


def _read_list(listed: str, found: Trappings, unread: Unread) -> Worn:
    """Add the weapons and the items of one list to `found`, and return its armour."""
    worn = Worn()
    for item in armour_items(listed, WEAPON_NAMES):
        armour, weapons = wear_item(item, worn), _weapons_among_trappings(item)
        if armour is None or weapons is None:
            unread.unclear.append(item)
        else:
            unread.add_rest(item, armour + spans_of_weapons(item, weapons))
        if armour:
            found.armour_items.append(item)
        if weapons:
            found.weapon_items.append(item)
            found.weapons += tuple(weapons)
    unread.unused += worn.idle_pieces()
    return worn


def _weapons_among_trappings(item: str) -> list[Weapon] | None:
    """As `weapons_in`, but a choice is not read, and a drinking horn or a rabbit's tail is no weapon."""
    found = weapons_in(item)
    if found is None or (found and DOUBTFUL.search(item)):
        return None
    alone = not WEAPON_NAMES.without(blank_asides(item)).strip(" 0123456789+")
    return [each for each in found if alone or row_of(each).reach not in (Reach.NATURAL, Reach.FISTS)]


def _best_first(weapons: list[Weapon]) -> list[Weapon]:
    """Begin with the hand-to-hand weapon that does most damage. A lance needs a horse, so any other is preferred."""
    held = [each for each in weapons if not row_of(each).is_missile]
    best = max(held, key=lambda each: (each.name != "lance", row_of(each).damage + each.bonus), default=None)
    return sorted(weapons, key=lambda each: each != best)
