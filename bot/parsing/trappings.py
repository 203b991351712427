"""The armour and weapons among a pasted entry's trappings."""

import re
from dataclasses import dataclass, field

from bot.parsing.armour import armour_in
from bot.parsing.lists import DOUBTFUL, left_out
from bot.parsing.pasted import Section
from bot.parsing.weapons import WEAPON_NAMES, weapons_in
from rules.campaign.equipment import MAX_WEAPONS, Armour, Weapon
from rules.tables.weapons import Reach, row_of


@dataclass
class Trappings:
    """The weapons begin with the hand-to-hand one that does most damage. `notes` name what was not read."""

    armour: Armour = field(default_factory=Armour)
    weapons: tuple[Weapon, ...] = ()
    notes: list[str] = field(default_factory=list)


def trappings_in(entry: list[Section]) -> Trappings:
    own = [each for each in entry if each.kind == "trappings"]
    worn = armour_in("\n\n".join(each.listed for each in own))
    unclear, weapons = list(worn.unclear), []
    if worn.totals and worn.armour.shield:
        # A sheet's totals may have the shield's point in them already.
        unclear.append("armour points beside a shield")
        worn.totals.clear()
    for item in dict.fromkeys(item for each in own for item in WEAPON_NAMES.items(each.listed)):
        found = weapons_in(item)
        if found is None or (found and DOUBTFUL.search(item)):
            unclear.append(item)
        else:
            # A drinking horn or a rabbit's tail is no weapon.
            alone = WEAPON_NAMES.whole(re.sub(r"^[0-9]+ ", "", item))
            weapons += [each for each in found if alone or row_of(each).reach not in (Reach.NATURAL, Reach.FISTS)]
    for each in own:
        unclear += [
            item for item in WEAPON_NAMES.items(each.prose) if weapons_in(item) or armour_in(item).other != [item]
        ]
    weapons = list(dict.fromkeys(weapons))
    if held := [each for each in weapons if not row_of(each).is_missile]:
        weapons.insert(0, weapons.pop(weapons.index(max(held, key=lambda each: row_of(each).damage + each.bonus))))
    unclear += [each.name for each in weapons[MAX_WEAPONS:]]
    return Trappings(worn.armour, tuple(weapons[:MAX_WEAPONS]), left_out("Not taken from the trappings", unclear))
