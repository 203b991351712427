"""Weapons in words. The words are not escaped, and `read_weapons` reads them back."""

from collections.abc import Iterable

from rules.campaign.equipment import Weapon
from rules.tables.weapons import WEAPONS


def weapon_words(weapon: Weapon) -> str:
    """
    >>> weapon_words(Weapon("sword", 1)), weapon_words(Weapon("bow"))
    ('sword +1', 'bow')
    """
    return f"{weapon.name} {weapon.bonus:+}" if weapon.bonus or weapon.name not in WEAPONS else weapon.name


def weapon_list(weapons: Iterable[Weapon]) -> str:
    return ", ".join(map(weapon_words, weapons)) or "none"
