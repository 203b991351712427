import pytest

from bot.cards.wording.armour import armour_words
from bot.cards.wording.weapons import weapon_list
from bot.parsing.profiles import read_stat_block

HEADER = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
ENTRY = f"Odo Pfeil, mercenary\n{HEADER}\n4 45 30 4 3 9 35 1 31 27 30 38 30 26\n"
SQUIRE = f"\nHis squire\n{HEADER}\n4 31 25 3 3 6 30 1 29 29 29 29 29 29\nTrappings: helmet, bow"


def with_and_without_lines(text):
    return [read_stat_block(each).trappings for each in (ENTRY + text, (ENTRY + text).replace("\n", " "))]


@pytest.mark.parametrize(
    ("text", "armour", "weapons"),
    [
        ("Trappings: Sword, Sleeved Mail\nShirt, Helmet, 12 GC", "head 1, arms 1, body 1", "sword"),
        ("Trappings:\nSleeved\nMail Shirt\nTwo-handed\nAxe", "arms 1, body 1", "two-handed axe"),
        ("Trappings: rusty mail shirt (1 AP,\nbody), horned helmet, notched axe", "head 1, body 1", "axe"),
        ("Trappings: Mail Shirt - 2 AP body\nHelmet - 1 AP head\nSword", "head 1, body 2", "sword"),
        ("Trappings: * Axe * Mail Coat", "body 1, legs 1", "axe"),
        ("Trappings: - Axe - Mail Coat", "body 1, legs 1", "axe"),
        ("Trappings: 1. Axe 2. Mail Coat 3. Rope", "body 1, legs 1", "axe"),
        ("**Possessions**\nSword\nMail Shirt\nSling Bag\n12 GC", "body 1", "sword"),
        ("Weapons: elf bow, sword\nArmour: Head 1 Body 2 Arms 0\nMoney: 5 GC", "head 1, body 2", "sword, elf bow"),
        ("Trappings: Leather Jack (0/1 AP body/arms), Bow and 12 arrows", "arms leather, body leather", "bow"),
        ("Trappings: dagger, bow, halberd, sword +1", "none", "halberd, dagger, bow, sword +1"),
        ("Trappings: halberd, sword +3", "none", "sword +3, halberd"),
        ("Trappings: lock picks, drinking horn, hammer pendant, gold chain, silver plate, leather bag", "none", "none"),
        ("Trappings: sword\nNotes: he keeps a mail shirt under his bed", "none", "sword"),
        ("Skills: Shield, Specialist Weapon: Flail, Ride", "none", "none"),
        ("Trappings: sword, hel-\nmet\nXP: 100\nRations: 3", "head 1", "sword"),
        ("Trappings: helmet\nRations: 3, sword", "head 1", "sword"),
        ("Trappings: Two-handed Weapon: Axe", "none", "two-handed axe"),
        (f"Trappings: mail shirt{SQUIRE}", "body 1", "none"),
    ],
)
def test_an_entrys_own_gear_is_found_with_nothing_to_check(text, armour, weapons):
    for found in with_and_without_lines(text):
        assert (armour_words(found.armour), weapon_list(found.weapons), found.notes) == (armour, weapons, [])


@pytest.mark.parametrize(
    "doubtful",
    [
        ", mail coat or breastplate",
        ", mail coat, or breastplate",
        ", 25% chance of breastplate",
        ", breastplate (50% chance)",
        ", spare breastplate",
        "; 1 in 4 has a breastplate",
        "\nIn his room: shield, breastplate",
        ", breastplate (in his room)",
        ", breastplate +1",
        ", dragon-scale breast armour",
        ", one of the following: mail coat, breastplate",
        ".\nHe keeps a breastplate.",
        "\n\nA fine breastplate hangs on the wall.",
        "\nHis wife Anna\nTrappings: breastplate",
    ],
)
def test_what_is_not_certainly_worn_is_named_and_not_offered(doubtful):
    for found in with_and_without_lines(f"Trappings: club, helmet{doubtful}"):
        assert (armour_words(found.armour), weapon_list(found.weapons)) == ("head 1", "club")
        assert "breast" in found.notes[0]


def test_a_choice_of_weapons_is_named_and_not_offered():
    for found in with_and_without_lines("Trappings: dagger, sword or axe"):
        assert weapon_list(found.weapons) == "dagger"
        assert "“sword or axe”" in found.notes[0]


def test_totals_that_may_hold_the_shields_point_are_not_added_to_it():
    for found in with_and_without_lines("Trappings: mail shirt, shield\nArmour Points: head 1, body 2"):
        assert armour_words(found.armour) == "body 1, and a shield (+1 all over)"
        assert found.notes


@pytest.mark.parametrize("name", ["Hans the Hammer", "Hans the Hammer, mercenary", "Old Iron Helm"])
def test_trappings_that_run_into_the_next_profiles_name_are_to_be_checked(name):
    with_lines, on_one_line = with_and_without_lines(f"Trappings: club{SQUIRE.replace('His squire', name)}")
    assert (armour_words(with_lines.armour), weapon_list(with_lines.weapons)) == ("none", "club")
    assert "next profile's name" in on_one_line.notes[-1] and name in on_one_line.notes[-1]
