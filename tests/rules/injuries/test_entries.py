"""All 64 entries of the critical chart, typed afresh and played from the blow to the cure."""

from typing import NamedTuple

import pytest

from rules.campaign.conditions import Bleeding, Convalescence, Fracture, MinorCritical, Weakness
from rules.campaign.death import Cause
from rules.events import ChartRead
from rules.injuries.criticals import only_sudden_death
from tests.rules.kit import (
    BODY,
    FAIL,
    HEAD,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    PASS,
    RIGHT_ARM,
    RIGHT_LEG,
    ROUND,
    SEVERE,
    WEEK,
    YEAR,
    Game,
)

PARRY, HELPLESS, OUT = "parry only", "helpless", "unconscious"

# What Hans's profile comes to. It starts at M 4, S 3, T 3, A 1 and 40 in each percentage.
NINE = ("WS", "BS", "I", "Dex", "Ld", "Int", "Cl", "WP", "Fel")
NO_ARM, NO_LEG, LAME = {"BS": 20, "Dex": 20}, {"M": 2, "I": 20}, {"M": 2}
LAME_AND_SLOW, OFF_AIM = {"M": 2, "I": 20}, {"WS": 30, "BS": 30}
BRAIN_DAMAGE = dict.fromkeys(NINE, 30)
ALL_DOWN = {"M": 3, "S": 2, "T": 2} | dict.fromkeys(NINE, 30)
ALL_HALVED = {"M": 2, "S": 1, "T": 1} | dict.fromkeys(NINE, 20)
DOWN = FAIL + "D4=3"


class Entry(NamedTuple):
    """What an entry comes to with these dice. A state is a restraint, changed characteristics, or both."""

    injuries: str = ""
    dice: str = ""
    # The state after each `/round`, until the rounds are over.
    rounds: tuple = ()
    until_treated: object = None
    sudden_death: bool = False
    for_good: dict = {}
    halved_weeks: int = 0
    weeks_in_bed: int = 0


DEAD = Entry("dead")
ARM = [
    Entry(),
    Entry(),
    Entry(rounds=(NO_ARM,)),
    Entry("dislocated", until_treated=NO_ARM),
    Entry("broken", until_treated=NO_ARM),
    Entry(dice="D6=5", rounds=(NO_ARM,) * 5),
    Entry("dislocated", until_treated=NO_ARM),
    Entry("other", until_treated=NO_ARM),
    Entry("broken", until_treated=NO_ARM),
    Entry("broken", until_treated=NO_ARM),
    Entry("broken, bleeding 1", until_treated=NO_ARM, sudden_death=True),
    Entry("severed D4", until_treated=(OUT, NO_ARM), sudden_death=True, for_good=NO_ARM),
    Entry("severed D4", until_treated=(HELPLESS, NO_ARM), sudden_death=True, for_good=NO_ARM),
    Entry("severed D6", until_treated=(HELPLESS, NO_ARM), sudden_death=True, for_good=NO_ARM),
    DEAD,
    DEAD,
]
ONE_EYED = {"WS": 30, "BS": 10}
HEADS = [
    Entry(rounds=(PARRY,)),
    Entry(rounds=(PARRY,)),
    Entry(dice="D4=3", rounds=(PARRY,) * 3),
    Entry(rounds=(HELPLESS,)),
    Entry(dice="D4=3", rounds=(HELPLESS,) * 3),
    Entry(dice="D4=3", rounds=(PARRY,) * 3),
    Entry("other", until_treated=OFF_AIM),
    Entry("other", rounds=((PARRY, OFF_AIM),), until_treated=OFF_AIM),
    Entry("other", rounds=((HELPLESS, ONE_EYED),), until_treated=ONE_EYED, for_good={"BS": 20}),
    Entry("other", dice="D4=1", until_treated=HELPLESS),
    Entry("other", dice=FAIL + "D10=1", until_treated=HELPLESS, for_good=BRAIN_DAMAGE),
    Entry("bleeding", dice="D4=4", until_treated=HELPLESS),
    Entry("bleeding", dice=FAIL + "D6=6", until_treated=HELPLESS, for_good=BRAIN_DAMAGE),
    DEAD,
    DEAD,
    DEAD,
]
BODIES = [
    Entry(rounds=(PARRY,)),
    Entry(rounds=(HELPLESS,)),
    Entry(dice="D4=3", rounds=(PARRY,) * 3),
    Entry(dice="D4=3", rounds=(PARRY,) * 3),
    Entry(dice="D4=2 D4=3", rounds=(HELPLESS, HELPLESS, PARRY, PARRY, PARRY)),
    Entry("other", rounds=((HELPLESS, OFF_AIM),), until_treated=OFF_AIM),
    Entry("other", until_treated=ALL_DOWN),
    Entry("other", until_treated=ALL_DOWN | {"M": 1}),
    Entry("bleeding 1", until_treated=OUT),
    Entry("bleeding D4", until_treated=(OUT, {"T": 2}), for_good={"T": 2}, weeks_in_bed=10),
    Entry("other", dice="D6=1 D6=2 D6=4", until_treated=PARRY, halved_weeks=7),
    Entry("other", dice=FAIL, until_treated=(HELPLESS, {"M": 1}), for_good={"M": 1}),
    Entry("bleeding D4", until_treated=(PARRY, ALL_HALVED), halved_weeks=10),
    DEAD,
    DEAD,
    DEAD,
]
LEG = [
    Entry(dice=FAIL),
    Entry(rounds=(PARRY,)),
    Entry(dice=DOWN, rounds=(PARRY,) * 3),
    Entry(dice="D4=3", rounds=(LAME_AND_SLOW,) * 3),
    Entry("dislocated", FAIL + DOWN, rounds=((PARRY, LAME_AND_SLOW),) * 3, until_treated=LAME_AND_SLOW),
    Entry("dislocated", FAIL + DOWN, rounds=((PARRY, LAME_AND_SLOW),) * 3, until_treated=LAME_AND_SLOW),
    Entry("broken", DOWN, rounds=((PARRY, LAME_AND_SLOW),) * 3, until_treated=LAME_AND_SLOW),
    Entry("bleeding 1", DOWN, rounds=(PARRY,) * 3, sudden_death=True),
    Entry("broken, bleeding 1", DOWN, rounds=((PARRY, LAME),) * 3, until_treated=LAME, sudden_death=True),
    Entry("broken, bleeding D4", "D4=3", rounds=((PARRY, LAME),) * 3, until_treated=LAME, sudden_death=True),
    Entry("severed D4", until_treated=(OUT, NO_LEG), sudden_death=True, for_good=NO_LEG),
    Entry("severed D4", until_treated=(HELPLESS, NO_LEG), sudden_death=True, for_good=NO_LEG),
    Entry(
        "bleeding D4",
        DOWN,
        rounds=((PARRY, ALL_HALVED),) * 3,
        until_treated=ALL_HALVED,
        sudden_death=True,
        halved_weeks=10,
    ),
    Entry("severed D6", until_treated=(HELPLESS, NO_LEG), sudden_death=True, for_good=NO_LEG),
    DEAD,
    DEAD,
]
TABLES = {
    HEAD: ("Head", HEADS),
    BODY: ("Body", BODIES),
    RIGHT_ARM: ("Arm", ARM),
    LEFT_ARM: ("Arm", ARM),
    RIGHT_LEG: ("Leg", LEG),
    LEFT_LEG: ("Leg", LEG),
}


def state(game):
    parts = tuple(part for part in (game.hans.restraint, game.changed) if part)
    return parts if len(parts) == 2 else next(iter(parts), None)


def in_words(injury):
    match injury:
        case Bleeding():
            return f"{'severed' if injury.stump else 'bleeding'} {injury.loss or ''}".strip()
        case Fracture():
            return "dislocated" if injury.dislocated else "broken"
    return "" if isinstance(injury, MinorCritical) else "other"


def treat(game, injuries):
    """Give every treatment its plain success."""
    if "severed" in injuries:
        game.operate("amputation", 140, 140, dice="D6=1")
    if "bleeding" in injuries:
        game.operate("bleeding", 140)
    if "broken" in injuries or "dislocated" in injuries:
        game.operate("fracture", 100, dice="D4=1")
    if injuries in ("other", ""):
        game.aid(injuries or "first-aid", dice=PASS)


@pytest.mark.parametrize("number", range(1, 17))
@pytest.mark.parametrize("location", TABLES)
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_each_entry(pools, location, number):
    region, table = TABLES[location]
    entry = table[number - 1]
    game = Game(pools=pools).critical(location, number, value=2, dice=entry.dice)
    hans, (reading,) = game.hans, game.events(ChartRead)
    assert (reading.name, reading.kills) == (f"{region} {number}", entry is DEAD)
    if entry is DEAD:
        assert (hans.death.cause, hans.insanity) == (Cause.CRITICAL, 0)
        return
    assert ", ".join(map(in_words, hans.injuries)) == entry.injuries
    assert {(each.location, each.critical) for each in hans.injuries} == {(location, 2)}
    assert (hans.pool_at(location).wounds, hans.category, hans.insanity) == (0, SEVERE, 1)

    if hans.all_of(Bleeding):
        game.aid("staunch", dice=PASS)
    assert tuple(state(game.rounds()) for _ in entry.rounds) == entry.rounds
    assert state(game.rounds()) == state(game.rounds(20)) == entry.until_treated
    assert only_sudden_death(hans) is entry.sudden_death

    treat(game, entry.injuries)
    assert (hans.injuries, only_sudden_death(hans)) == ([], False)
    assert bool(hans.all_of(Weakness)) is bool(entry.halved_weeks)
    if entry.halved_weeks:
        assert game.turns(entry.halved_weeks * WEEK, state) == (ALL_HALVED, None)
    if entry.weeks_in_bed:
        assert game.turns(26 * HOUR + entry.weeks_in_bed * WEEK, lambda game: hans.laid_up) == (True, False)
    elif "severed" not in entry.injuries:
        assert not hans.all_of(Convalescence)
    assert (game.rest(YEAR).changed, hans.restraint, hans.has_lost_wounds) == (entry.for_good, None, False)


@pytest.mark.parametrize(("number", "dice", "hours"), [(10, "D4=4", 4), (11, PASS + "D10=9", 9)])
def test_concussion_leaves_its_victim_helpless_for_at_most_some_hours(number, dice, hours):
    game = Game().critical(HEAD, number, dice=dice)
    assert (game.turns(hours * HOUR, state), game.hans.category) == ((HELPLESS, None), SEVERE)
    assert state(Game().critical(HEAD, number, dice=dice).aid("other", dice=PASS)) is None


@pytest.mark.parametrize(("number", "dice", "rounds"), [(12, "D4=1", 1), (12, "D4=3", 3), (13, PASS + "D6=6", 6)])
def test_a_countdown_of_n_kills_at_the_nth_round(number, dice, rounds):
    game = Game().critical(HEAD, number, dice=dice).rounds(10)
    assert (game.elapsed, game.hans.death.cause) == (rounds * ROUND, Cause.BLOOD_LOSS)


@pytest.mark.parametrize(
    ("location", "number", "target", "more_dice"), [(HEAD, 11, 30, "D10=1"), (HEAD, 13, 30, "D6=6"), (BODY, 12, 30, "")]
)
def test_a_passed_toughness_test_leaves_nothing_for_good(location, number, target, more_dice):
    for roll, marked in ((target, False), (target + 1, True)):
        game = Game().critical(location, number, dice=f"D100={roll} {more_dice}")
        treat(game, TABLES[location][1][number - 1].injuries)
        assert bool(game.changed) is marked


@pytest.mark.parametrize(("number", "target"), [(5, 41), (6, 20)])
def test_a_test_on_the_i_from_before_the_entry_keeps_its_victim_standing(number, target):
    assert Game(I=41).critical(LEFT_LEG, number, dice=f"D100={target}").hans.restraint is None
    assert Game(I=41).critical(LEFT_LEG, number, dice=f"D100={target + 1} {DOWN}").hans.restraint == PARRY
