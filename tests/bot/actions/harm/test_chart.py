"""All 64 entries of the critical chart, from `/critical` through the rounds to the treatment, as the book has them."""

import re

import pytest

from tests.bot.buttons import ROLL, STAUNCH
from tests.rules.chart import CHART, DEAD, HALVED, PARRY, RESTRAINTS, applied

PROFILE = {"M": 4, "WS": 41, "BS": 50, "S": 4, "T": 5, "I": 35, "A": 2}
PROFILE |= {"Dex": 31, "Ld": 27, "Int": 30, "Cl": 38, "WP": 30, "Fel": 26}
INJURIES = ("broken", "dislocated", "severed", "bleeding 1", "bleeding D4", "bleeding D6", "artery", "injury")
LOCATIONS = {"Arm": "left arm", "Head": "head", "Body": "body", "Leg": "right leg"}
STATUS = "/status character:Hans"
MASTERLY = "roll:100 modifier:200"


def penalties_on(status):
    return {stat: int(value) for stat, value in re.findall(r"(\w+) \d+ → (\d+)", status.text)}


def among(words, status):
    """An entry's own name, such as "Bone and artery", does not count."""
    return {word for word in words if word.lower() in status.text.lower().replace("and artery", "")}


async def suffer(gm, region, number):
    await gm("/character edit character:Hans profile:BS 50, A 2")
    return await gm(f"/critical character:Hans result:{number} location:{LOCATIONS[region]}")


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
    """Every die falls at its highest, so that a D4 is 4 and every test fails."""
    entry, table.dice.share = CHART[region][number], 0.999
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
    assert penalties_on(status) == applied(entry.penalties, PROFILE)
    assert ("further criticals are Sudden Death" in status) == entry.sudden_death

    if status.offers(STAUNCH):
        await gm("/treat staunch roll:1")
    for hindrance, rounds in entry.rounds:
        assert hindrance.replace("useless", "numb") in await gm(f"/round count:{str(rounds).removeprefix('D')}")
        assert among((*RESTRAINTS, hindrance), await gm(STATUS)) == {hindrance}
    status = await gm("/round", STATUS)
    assert not among([hindrance for hindrance, _ in entry.rounds], status)
    assert among(RESTRAINTS, status) == ({entry.until_treated} if entry.until_treated else set())

    await treat(gm, entry.injuries)
    status = await gm("/advance days:2", STATUS)
    assert not among((*RESTRAINTS, *INJURIES, "Sudden Death"), status)
    assert penalties_on(status) == applied(HALVED if entry.halved_weeks else entry.strapped | entry.for_good, PROFILE)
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
    await treat(gm, CHART[region][number].injuries)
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
    assert f" {10 * sum(number >= 14 for number in numbers)}% to die" in blow.label(ROLL)
    for row, number in enumerate(numbers):
        assert f"Head {number}:" in await gm(f"/critical roll:{10 * row + (10 if row % 2 else 1)}")
        await gm("/undo")
