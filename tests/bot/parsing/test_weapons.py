import pytest

from bot.cards.wording.weapons import weapon_list
from bot.parsing.weapons import read_weapons
from rules.campaign.equipment import Weapon
from rules.errors import Refusal
from rules.tables.weapons import WEAPONS


@pytest.mark.parametrize(
    "weapon", [*map(Weapon, WEAPONS), Weapon("bow", -1), Weapon("Runefang"), Weapon("Drachenzähne", 3)]
)
def test_every_weapon_reads_as_it_is_shown(weapon):
    assert read_weapons(weapon_list([weapon])) == (weapon,)


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("Two-Handed Sword, dagger & bow", "two-handed sword, dagger, bow"),
        ("longbow; great axe\n2-handed sword / unarmed", "long bow, two-handed axe, two-handed sword, fists"),
        ("sword dagger crossbow pistol", "sword, dagger, crossbow pistol"),
        ("axe (two-handed), 2H flail", "two-handed axe, two-handed flail"),
        ("hand weapon (axe), two-handed weapon (mace)", "axe, two-handed mace"),
        ("a rusty sword and 2 throwing knives", "sword, throwing knife"),
        ("bow + 20 arrows, crossbow bolts", "bow"),
        ("sword + dagger", "sword, dagger"),
        ("sword+1, +2 axe, mace (+3), club −1, spear + 4 damage", "sword +1, axe +2, mace +3, club -1, spear +4"),
        ("dagger (I +10, D -2, P -20), spear (+10 to hit)", "dagger, spear"),
        ("Runefang +3, sword, sword", "Runefang +3, sword"),
        ("bow (elven), crossbow (repeating), elven sword", "elf bow, repeating crossbow, sword"),
        ("hand-and-a-half sword, Sword Breaker, left-hand dagger", "bastard sword, sword-breaker, left-hand dagger"),
        ("hand and a half and sting", "bastard sword, sting"),
        ("None", "none"),
    ],
)
def test_weapons_as_people_write_them(typed, weapons):
    assert weapon_list(read_weapons(typed)) == weapons


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("sword, Runefang", "“Runefang” is not a weapon"),
        ("halbred", "Did you mean halberd"),
        ("sword & shield", "A shield goes in `armour`"),
        ("throwing hammer", "“throwing hammer”"),
        ("two-handed club +1", "“two-handed club"),
        ("sword +10 WS", "“sword"),
        ("sword or axe", "“sword or axe”"),
        ("sword +100", "at most 99"),
        (", ".join(f"sword +{bonus}" for bonus in range(11)), "at most 10"),
        ("20 arrows", "names no weapon"),
    ],
)
def test_weapons_are_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_weapons(typed)
