"""All 64 entries of the critical chart, from `/critical` through the rounds to the treatment, as the book has them."""

import re
from typing import NamedTuple

import pytest

PROFILE = {
    "M": 4,
    "WS": 41,
    "BS": 50,
    "S": 4,
    "T": 5,
    "W": 8,
    "I": 35,
    "A": 2,
    "Dex": 31,
    "Ld": 27,
    "Int": 30,
    "Cl": 38,
    "WP": 30,
    "Fel": 26,
}
PERCENTAGES = ("WS", "BS", "I", "Dex", "Ld", "Int", "Cl", "WP", "Fel")
PARRY, HELPLESS, UNCONSCIOUS = RESTRAINTS = ("parry only", "helpless", "unconscious")
INJURIES = ("broken", "dislocated", "severed", "bleeding 1", "bleeding D4", "bleeding D6", "artery", "injury")

# Characteristics as they stand under each penalty.
ONE_ARM = {"Dex": 15, "BS": 25}
LAME = {"M": 2}
LAME_AND_SLOW = {"M": 2, "I": 17}
ONE_LEG = {"M": 2, "I": 15}
CLUMSY = {"WS": 31, "BS": 40}
BRAIN_DAMAGE = {stat: PROFILE[stat] - 10 for stat in PERCENTAGES}
A_STEP_DOWN = BRAIN_DAMAGE | {"M": 3, "S": 3, "T": 4, "A": 1}
HALVED = {stat: value // 2 for stat, value in PROFILE.items() if stat != "W"}


class Entry(NamedTuple):
    """With every die at its highest, so that a D4 is 4 and every test fails."""

    injuries: str = ""
    # What holds, in turn, and for how many rounds.
    rounds: tuple = ()
    until_treated: str = ""
    penalties: dict = {}
    # Two days after the treatment: the penalties, and what `/status` says.
    afterwards: dict = {}
    later: str = ""
    sudden_death: bool = False
    # On the critical's own card.
    told: str = ""


DEAD = None
DROPS = "drops what"
DOWN = ((PARRY, 4),)


def limb(injuries, penalties, **more):
    """A limb's penalty outlasts the treatment, since it is then strapped or gone."""
    return Entry(injuries, penalties=penalties, **{"afterwards": penalties} | more)


ARM = {
    1: Entry(told=DROPS),
    2: Entry(told=DROPS),
    3: Entry(rounds=(("useless", 1),), penalties=ONE_ARM, told=DROPS),
    4: limb("dislocated", ONE_ARM, told=DROPS),
    5: limb("broken", ONE_ARM, told=DROPS),
    6: Entry(rounds=(("useless", 6),), penalties=ONE_ARM, told="destroyed"),
    7: limb("dislocated", ONE_ARM),
    8: Entry("injury", penalties=ONE_ARM, told=DROPS),
    9: limb("broken", ONE_ARM, told=DROPS),
    10: limb("broken", ONE_ARM, told=DROPS),
    11: limb("broken, bleeding 1", ONE_ARM, sudden_death=True, told=DROPS),
    12: limb("severed, bleeding D4", ONE_ARM, until_treated=UNCONSCIOUS, sudden_death=True, told="Dex and BS halved"),
    13: limb("severed, bleeding D4", ONE_ARM, until_treated=HELPLESS, sudden_death=True, later="missing"),
    14: limb("severed, bleeding D6", ONE_ARM, until_treated=HELPLESS, sudden_death=True, later="missing"),
    15: DEAD,
    16: DEAD,
}
HEAD = {
    1: Entry(rounds=((PARRY, 1),), told="tip of an ear"),
    2: Entry(rounds=((PARRY, 1),)),
    3: Entry(rounds=((PARRY, 4),)),
    4: Entry(rounds=((HELPLESS, 1),)),
    5: Entry(rounds=((HELPLESS, 4),)),
    6: Entry(rounds=((PARRY, 4),), told="prone next round"),
    7: Entry("injury", penalties=CLUMSY, told="until treated, WS -10, BS -10"),
    8: Entry("injury", rounds=((PARRY, 1),), penalties=CLUMSY),
    9: Entry("injury", rounds=((HELPLESS, 1),), penalties={"WS": 31, "BS": 20}, afterwards={"BS": 30}, told="sight"),
    10: Entry("injury", until_treated=HELPLESS, told="D4 [4] hours"),
    11: Entry("injury", until_treated=HELPLESS, afterwards=BRAIN_DAMAGE, told="D10 [10] hours"),
    12: Entry("artery", until_treated=HELPLESS, told="dies in 4 rounds unless staunched"),
    13: Entry("artery", until_treated=HELPLESS, afterwards=BRAIN_DAMAGE, told="dies in 6 rounds unless staunched"),
    14: DEAD,
    15: DEAD,
    16: DEAD,
}
BODY = {
    1: Entry(rounds=((PARRY, 1),)),
    2: Entry(rounds=((HELPLESS, 1),)),
    3: Entry(rounds=((PARRY, 4),)),
    4: Entry(rounds=((PARRY, 4),), told="shield only"),
    5: Entry(rounds=((HELPLESS, 4), (PARRY, 4)), told="prone"),
    6: Entry("injury", rounds=((HELPLESS, 1),), penalties=CLUMSY),
    7: Entry("injury", penalties=A_STEP_DOWN),
    8: Entry("injury", penalties=A_STEP_DOWN | {"M": 1}, told="I test each round"),
    9: Entry("bleeding 1", until_treated=UNCONSCIOUS),
    10: Entry("bleeding D4", until_treated=UNCONSCIOUS, penalties={"T": 4}, afterwards={"T": 4}, later="68d 14h left"),
    11: Entry("injury", until_treated=PARRY, afterwards=HALVED, later="124 days left", told="T test each round"),
    12: Entry("injury", until_treated=HELPLESS, penalties={"M": 1}, afterwards={"M": 1}, later="paralysed"),
    13: Entry("bleeding D4", until_treated=PARRY, penalties=HALVED, afterwards=HALVED, later="68 days left"),
    14: DEAD,
    15: DEAD,
    16: DEAD,
}
LEG = {
    1: Entry(told=DROPS),
    2: Entry(rounds=((PARRY, 1),)),
    3: Entry(rounds=DOWN, told=DROPS),
    4: Entry(rounds=(("M and I halved", 4),), penalties=LAME_AND_SLOW),
    5: limb("dislocated", LAME_AND_SLOW, rounds=DOWN, afterwards=LAME, told="against 35, goes down"),
    6: limb("dislocated", LAME_AND_SLOW, rounds=DOWN, afterwards=LAME, told="against 17, goes down"),
    7: limb("broken", LAME_AND_SLOW, rounds=DOWN, afterwards=LAME, told=DROPS),
    8: Entry("bleeding 1", rounds=DOWN, sudden_death=True, told=DROPS),
    9: limb("broken, bleeding 1", LAME, rounds=DOWN, sudden_death=True, told="rises only on an I test"),
    10: limb("broken, bleeding D4", LAME, rounds=((PARRY, 4),), sudden_death=True, told="only with help"),
    11: limb("severed, bleeding D4", ONE_LEG, until_treated=UNCONSCIOUS, sudden_death=True, told="M halved, I -20"),
    12: limb("severed, bleeding D4", ONE_LEG, until_treated=HELPLESS, sudden_death=True, later="missing"),
    13: Entry("bleeding D4", rounds=DOWN, penalties=HALVED, afterwards=HALVED, later="68 days left", sudden_death=True),
    14: limb("severed, bleeding D6", ONE_LEG, until_treated=HELPLESS, sudden_death=True, later="missing"),
    15: DEAD,
    16: DEAD,
}
CHART = {"Arm": ("left arm", ARM), "Head": ("head", HEAD), "Body": ("body", BODY), "Leg": ("right leg", LEG)}

STATUS = "/status character:Hans"
MASTERLY = "roll:100 modifier:200"


def penalties_on(status):
    return {stat: int(value) for stat, value in re.findall(r"(\w+) \d+ → (\d+)", status.text)}


def among(words, status):
    return {word for word in words if word in status}


async def suffer(gm, region, number):
    await gm("/character edit character:Hans profile:BS 50, A 2")
    return await gm(f"/critical character:Hans result:{number} location:{CHART[region][0]}")


async def treat(gm, injuries):
    if "severed" in injuries:
        await gm(f"/treat amputation bleeding_roll:100 {MASTERLY}")
    elif "bleeding" in injuries or "artery" in injuries:
        await gm(f"/treat bleeding {MASTERLY}")
    if "broken" in injuries or "dislocated" in injuries:
        await gm(f"/treat fracture {MASTERLY}")
    if injuries == "injury":
        await gm("/treat other roll:1")
    if not injuries:
        await gm("/treat first-aid roll:1")


@pytest.mark.parametrize("number", range(1, 17))
@pytest.mark.parametrize("region", CHART)
async def test_an_entry(table, gm, region, number):
    entry, table.dice.share = CHART[region][1][number], 0.999
    card, status = await suffer(gm, region, number), await gm(STATUS)
    assert f"{region} {number}:" in card
    assert ("must flee" in card) == (entry is not DEAD and 8 <= number <= 14)
    if entry is DEAD:
        assert status.text.startswith("💀\xa0Dead")
        assert "Insanity" not in status
        return
    assert entry.told in card
    assert all(words in status for words in ("Severely wounded", "0/8 W", "Insanity 1"))
    assert among(INJURIES, status) == set(filter(None, entry.injuries.split(", ")))
    assert penalties_on(status) == entry.penalties
    assert ("further criticals are Sudden Death" in status) == entry.sudden_death

    if status.offers("Staunch"):
        await gm("/treat staunch roll:1")
    for hindrance, rounds in entry.rounds:
        assert hindrance in await gm(f"/round count:{rounds}")
        assert among((*RESTRAINTS, hindrance), await gm(STATUS)) == {hindrance}
    status = await gm("/round", STATUS)
    assert not among([hindrance for hindrance, _ in entry.rounds], status)
    assert among(RESTRAINTS, status) == ({entry.until_treated} if entry.until_treated else set())

    await treat(gm, entry.injuries)
    status = await gm("/advance days:2", STATUS)
    assert not among((*RESTRAINTS, *INJURIES, "Sudden Death"), status)
    assert penalties_on(status) == entry.afterwards
    assert entry.later in status


@pytest.mark.parametrize(
    ("region", "number", "told"),
    [
        ("Head", 11, "no brain damage"),
        ("Head", 13, "no brain damage"),
        ("Body", 12, "the spine holds"),
        ("Leg", 1, "drops nothing"),
        ("Leg", 5, "stays upright"),
        ("Leg", 6, "stays upright"),
    ],
)
async def test_an_entry_whose_test_is_passed(table, gm, region, number, told):
    table.dice.share = 0
    card = await suffer(gm, region, number)
    assert told in card
    assert PARRY not in card
    await treat(gm, CHART[region][1][number].injuries)
    assert not among(("brain damage", "paralysed"), await gm("/advance days:2", STATUS))


@pytest.mark.parametrize(("number", "stat", "failure"), [(5, "I", "goes down"), (6, "half of I", "parry for D4")])
async def test_a_test_of_what_was_never_entered_is_left_to_the_gm(gm, number, stat, failure):
    card = await gm(f"/critical character:Greta result:{number} location:left leg")
    assert f"The GM tests {stat}," in card
    assert failure in card
    assert PARRY not in await gm("/status character:Greta")


@pytest.mark.parametrize(
    ("value", "numbers"),
    [
        (1, [1, 2, 3, 4, 5, 7, 9, 11, 16, 15]),
        (2, [3, 4, 5, 7, 9, 12, 16, 15, 16, 15]),
        (3, [5, 6, 8, 10, 14, 15, 16, 15, 16, 15]),
        (4, [7, 9, 14, 13, 16, 15, 16, 15, 16, 15]),
        (5, [11, 13, 16, 15, 16, 15, 16, 15, 16, 15]),
        (6, [14, 15, 16, 15, 16, 15, 16, 15, 16, 15]),
        (40, [14, 15, 16, 15, 16, 15, 16, 15, 16, 15]),
    ],
)
async def test_the_d100_finds_the_entry_and_the_button_gives_its_odds(gm, value, numbers):
    blow = await gm(f"/damage wounds:{8 + value} character:Hans location:head")
    assert blow.offers(f"Roll the critical ({10 * sum(number >= 14 for number in numbers)}% to die)")
    for row, number in enumerate(numbers):
        assert f"Head {number}:" in await gm(f"/critical roll:{10 * row + (10 if row % 2 else 1)}")
        await gm("/undo")
