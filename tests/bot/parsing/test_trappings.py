import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.actions.characters.entered import Entered
from bot.cards.wording.armour import armour_words
from bot.cards.wording.weapons import weapon_list
from bot.orders.characters import Details
from rules.campaign.character import Character

HEADER = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
ENTRY = f"Odo Pfeil, mercenary\n{HEADER}\n4 45 30 4 3 9 35 1 31 27 30 38 30 26\n"
SQUIRE = f"\nHis squire\n{HEADER}\n4 31 25 3 3 6 30 1 29 29 29 29 29 29\nTrappings: helmet, bow"


def read(text):
    """The armour and weapons in words, and the card's remarks."""
    entered = Entered(Details(profile=text), is_new=True)
    odo = Character(id=1, name="Odo", profile={}, pools=[], skills=entered.block.skills.applied_to(()))
    entered.equip(odo)
    return (armour_words(odo.armour), weapon_list(odo.weapons)), entered.remarks(odo), (odo.skills, entered.fate)


def with_and_without_lines(text):
    return [read(each)[:2] for each in (ENTRY + text, (ENTRY + text).replace("\n", " "))]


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
        ("Trappings: Helmet; Mail Coat with\nSleeves; Axe\n(Two-Handed)", "1 all over", "two-handed axe"),
        ("Trappings: dagger, lance, bow", "none", "dagger, lance, bow"),
        ("Trappings: bow, lance", "none", "lance, bow"),
        ("Trappings: sword-breaker, hand-and-a-half sword", "none", "bastard sword, sword-breaker"),
        ("Weapons: Sting (poisonous), 2 claws", "none", "sting, claws"),
        ("Trappings: halberd (D +2, WS -10), 2 daggers (D -2)", "none", "halberd, dagger"),
        ("Trappings: mail shirt, helmet\nArmour Points: head 1, body 1", "head 1, body 1", "none"),
        ("Trappings: Writing Equipment, Surgical Equipment, sword", "none", "sword"),
        ("Trappings: helmet, hand weapon\nSkills: Shield", "head 1", "hand weapon"),
        (f"Trappings: mail shirt{SQUIRE}", "body 1", "none"),
    ],
)
def test_an_entrys_own_gear_is_found_with_nothing_to_check(text, armour, weapons):
    for gear, remarks in with_and_without_lines(text):
        assert (gear, remarks.notes, remarks.unclear) == ((armour, weapons), [], [])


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
def test_what_is_not_certainly_worn_is_named_and_not_taken(doubtful):
    for gear, remarks in with_and_without_lines(f"Trappings: club, helmet{doubtful}"):
        assert gear == ("head 1", "club")
        assert "breast" in " ".join(remarks.unclear)


def test_words_that_are_named_keep_their_spelling():
    entered = Entered(Details(weapons="club, Würgeschnur dagger", skills="Surgery Swim (no 2 and 3)"), is_new=True)
    remarks = entered.remarks(Character(id=1, name="Odo", profile={}, pools=[]))
    assert (remarks.unused, remarks.unclear) == (["Würgeschnur"], ["Surgery Swim (no 2 and 3)"])


def test_a_choice_of_weapons_is_named_and_not_taken():
    for gear, remarks in with_and_without_lines("Trappings: dagger, sword or axe"):
        assert gear[1] == "dagger"
        assert remarks.unclear == ["sword or axe"]


def test_totals_that_may_hold_the_shields_point_are_not_added_to_it():
    for gear, remarks in with_and_without_lines("Trappings: mail shirt, shield\nArmour Points: head 1, body 2"):
        assert gear[0] == "body 1, and a shield (+1 all over)"
        assert remarks.unclear


@pytest.mark.parametrize("name", ["Hans the Hammer", "Hans the Hammer, mercenary", "Old Iron Helm"])
def test_trappings_that_run_into_the_next_profiles_name_are_to_be_checked(name):
    (gear, _), (_, on_one_line) = with_and_without_lines(f"Trappings: club{SQUIRE.replace('His squire', name)}")
    assert gear == ("none", "club")
    assert "next profile's name" in on_one_line.notes[-1] and name in on_one_line.notes[-1]


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("Trappings: pike, rusty sword, net and 2 bombs", ["pike", "net", "2 bombs"]),
        ("Trappings: Pike\nSword\nNet\nHelmet", ["Pike", "Net"]),
        ("Trappings: club, bow with 12 arrows", ["with 12 arrows"]),
        ("Trappings: club, leather jerkin, mail shirt", ["leather jerkin"]),
        ("Trappings: club, Money: 5 GC, garrotte", ["Money: 5 GC", "garrotte"]),
        ("Trappings: club, one of Karl's rings, garrotte", ["one of Karl's rings", "garrotte"]),
        ("Trappings: club, 2 bombs\nHelmet", ["2 bombs"]),
        ("Trappings: club, Garrotte\nSword", ["Garrotte"]),
        ("Trappings: club, weighted net\nHelmet, brandy\nDagger", ["weighted net", "brandy"]),
        ("Trappings: club, a pair of old daggers, Karl's dented steel helmet", []),
        ("Trappings: club, scale coat 2 AP body\nGarrotte", ["Garrotte"]),
        ("Trappings: notched axe", []),
        ("Trappings: club, sack (helmet), scale coat (2 AP body)", ["sack"]),
        ("Trappings: club, Fate\nPoints:\n2", []),
        ("Trappings: club, Fate 2", []),
        ("Trappings: club, Fate 2, Fate 3", ["Fate 3"]),
        ("Trappings: club, helmet\nFate Points: 2", []),
        ("Sword, helmet, garrotte", ["Sword", "helmet", "garrotte"]),
        ("Sword, garrotte\nSkills: Surgery", ["Sword", "garrotte"]),
        ("Skills: Read/Write, Surgery, Specialist Weapon - Flail", ["Read/Write", "Specialist Weapon - Flail"]),
        ("Skills: Pływanie, Uniki, 10% chance of Luck and Ride", ["Pływanie", "10% chance of Luck and Ride"]),
        ("Skills: Ride\nSurgery\nSwim", ["Ride", "Swim"]),
        ("Skills: Ride, Surgery\nTall", ["Ride", "Tall"]),
        ("Special Rules: attacks with its bite. It hates cats.", ["attacks with its bite"]),
    ],
)
def test_what_changed_nothing_is_listed_in_the_users_words(text, unused):
    for _, remarks in with_and_without_lines(text):
        assert (remarks.unused, remarks.unclear, remarks.notes) == (unused, [], [])


@pytest.mark.parametrize(
    ("item", "gear"),
    [
        ("sword (D +1)", ("none", "sword")),
        ("sword (+10 WS)", ("none", "sword")),
        ("sword (Ld +10)", ("none", "sword")),
        ("crossbow (R 32/64/300)", ("none", "crossbow")),
        ("helmet (+10 Ld)", ("head 1", "none")),
        ("+1 helmet", ("head 1", "none")),
        ("body 2 breastplate", ("body 1", "none")),
    ],
)
def test_an_item_that_is_used_without_its_figure_is_to_be_checked(item, gear):
    found, remarks, _ = read(f"{ENTRY}Trappings: rope, {item}")
    assert (found, remarks.unclear) == (gear, [item])


@pytest.mark.parametrize("heading", ["", "Special Rules: ", "Skills: Swim. "])
@pytest.mark.parametrize("armour", ["2 Armour Points on all locations", "2 AP all over", "one point of armour"])
def test_natural_armour_in_a_sentence_is_to_be_checked(heading, armour):
    for gear, remarks in with_and_without_lines(f"{heading}Their hide gives {armour}."):
        assert (gear[0], remarks.unclear) == ("none", [f"Their hide gives {armour}"])


@pytest.mark.parametrize(
    ("text", "lacking"),
    [(ENTRY, ["armour", "weapon"]), ("T 3, W 7. Trappings: club", ["armour"]), ("T 3, W 7", [])],
)
def test_an_entry_says_what_gear_it_lacked(text, lacking):
    assert read(text)[1].lacking == lacking


# What each item must give. No two give the same, so that none can stand in for another.
GEAR = {
    "Mail Coat with Sleeves": "body 1|1 all over",
    "horned helmet (1 AP head)": "head 1|1 all over",
    "Double-Handed Axe": "two-handed axe",
    "Mace (Two Handed)": "two-handed mace",
    "hand and a half sword": "bastard sword",
    "Hand Weapon": "hand weapon",
    "2 Throwing Knives": "throwing knife",
    "Rapier + 1": "rapier +1",
}
SKILLS = {"Dodge Blow": "Dodge Blow", "Strike Mighty Blow": "Strike Mighty Blow", "Heal Wounds": "Heal Wounds"}
OTHER_GEAR = [
    "50% chance of Shield", "Pike", "weighted net", "Writing Equipment", "climbing equipment", "Book of Spells",
    "3D6 Gold Crowns", "spear or halberd", "dragon scale armour", "purse of money", "Sling Bag", "whip (I +10)",
]  # fmt: skip
OTHER_SKILLS = [
    "Strike to Injure",
    "Specialist Weapon - Net",
    "25% chance of Surgery",
    "Animal Surgery",
    "Ride - Horse",
]


def some_of(items):
    return st.lists(st.sampled_from(items), min_size=2, max_size=8, unique=True)


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    some_of([*SKILLS, *OTHER_SKILLS]),
    some_of([*GEAR, *OTHER_GEAR]),
    st.sampled_from([", ", "; "]),
    st.randoms(use_true_random=True),
)
def test_each_item_is_used_or_named_wherever_the_lines_end(skills, trappings, separator, random):
    parts = [f"Skills: {separator.join(skills)}", "Fate Points: 2", f"Trappings: {separator.join(trappings)}"]
    gear, remarks, (granted, fate) = on_one_line = read(ENTRY + "\n".join(parts))
    used = " ".join([*gear, *granted])
    for item in skills + trappings:
        if gives := (GEAR | SKILLS).get(item):
            assert any(each in used for each in gives.split("|")) and item not in remarks.unused + remarks.unclear
        else:
            assert item in remarks.unused + remarks.unclear
    assert fate == 2
    share = random.choice([0.1, 0.5, 1])
    wrapped = "".join("\n" if each == " " and random.random() <= share else each for each in "\n".join(parts))
    assert read(ENTRY + wrapped) == on_one_line
