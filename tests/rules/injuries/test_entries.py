"""All 64 entries of the critical chart, played from the blow to the cure."""

import pytest

from rules.campaign.conditions import Bleeding, Convalescence, Fracture, MinorCritical, Weakness
from rules.campaign.death import Cause
from rules.events import ChartRead
from rules.injuries.criticals import only_sudden_death
from tests.rules.chart import CHART, DEAD, HALVED, HELPLESS, PARRY, RESTRAINTS, applied
from tests.rules.kit import (
    BODY,
    FAIL,
    HEAD,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    PASS,
    PROFILE,
    RIGHT_ARM,
    RIGHT_LEG,
    ROUND,
    SEVERE,
    WEEK,
    YEAR,
    Game,
)

REGIONS = {HEAD: "Head", BODY: "Body", RIGHT_ARM: "Arm", LEFT_ARM: "Arm", RIGHT_LEG: "Leg", LEFT_LEG: "Leg"}
# Below the highest faces, which the cards are tested with. The three dice of a 3D6 differ.
FACES = {"D4": (2, 3), "D6": (5, 1, 2), "D10": (1,), "D100": (100, 100)}


def faces_for(entry):
    """Each die that the entry throws, and how it falls."""
    faces = {die: iter(each) for die, each in FACES.items()}
    return [(die, next(faces[die])) for die in entry.dice.split()]


def states_in_rounds(entry):
    faces = (face for die, face in faces_for(entry) if die != "D100")
    for hindrance, rounds in entry.rounds:
        restraint = hindrance if hindrance in RESTRAINTS else None
        yield from [(restraint, applied(entry.penalties, PROFILE))] * (rounds if rounds == 1 else next(faces))


def state(game):
    return game.hans.restraint, game.changed


def in_words(injury):
    match injury:
        case Bleeding():
            return "severed, " * injury.stump + (f"bleeding {injury.loss}" if injury.loss else "artery")
        case Fracture():
            return "dislocated" if injury.dislocated else "broken"
    return "" if isinstance(injury, MinorCritical) else "injury"


def treat(game, injuries):
    """Give every treatment its plain success."""
    if "severed" in injuries:
        game.operate("amputation", 140, 140, dice="D6=1")
    elif "bleeding" in injuries or "artery" in injuries:
        game.operate("bleeding", 140)
    if "broken" in injuries or "dislocated" in injuries:
        game.operate("fracture", 100, dice="D4=1")
    if injuries in ("injury", ""):
        game.aid("other" if injuries else "first-aid", dice=PASS)


@pytest.mark.parametrize("number", range(1, 17))
@pytest.mark.parametrize("location", REGIONS)
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_each_entry(pools, location, number):
    region = REGIONS[location]
    entry = CHART[region][number]
    dice = " ".join(f"{die}={face}" for die, face in faces_for(entry))
    game = Game(pools=pools).critical(location, number, value=2, dice=dice)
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
    for expected in states_in_rounds(entry):
        assert state(game.rounds()) == expected
    penalties = applied(entry.penalties, PROFILE) if entry.injuries else {}
    assert state(game.rounds()) == state(game.rounds(20)) == (entry.until_treated, penalties)
    assert only_sudden_death(hans) is entry.sudden_death

    treat(game, entry.injuries)
    assert (hans.injuries, only_sudden_death(hans)) == ([], False)
    assert bool(hans.all_of(Weakness)) is bool(entry.halved_weeks)
    if entry.halved_weeks:
        weeks = sum(FACES["D6"]) if entry.halved_weeks == "3D6" else entry.halved_weeks
        assert game.turns(weeks * WEEK, state) == ((None, applied(HALVED, PROFILE)), (None, {}))
    if entry.weeks_in_bed:
        assert game.turns(26 * HOUR + entry.weeks_in_bed * WEEK, lambda game: hans.laid_up) == (True, False)
    elif "severed" not in entry.injuries:
        assert not hans.all_of(Convalescence)
    assert (state(game.rest(YEAR)), hans.has_lost_wounds) == ((None, applied(entry.for_good, PROFILE)), False)


@pytest.mark.parametrize(("number", "dice", "hours"), [(10, "D4=4", 4), (11, PASS + "D10=9", 9)])
def test_concussion_leaves_its_victim_helpless_for_at_most_some_hours(number, dice, hours):
    game = Game().critical(HEAD, number, dice=dice)
    assert (game.turns(hours * HOUR, state), game.hans.category) == (((HELPLESS, {}), (None, {})), SEVERE)
    assert state(Game().critical(HEAD, number, dice=dice).aid("other", dice=PASS)) == (None, {})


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
        treat(game, CHART[REGIONS[location]][number].injuries)
        assert bool(game.changed) is marked


@pytest.mark.parametrize(("number", "target"), [(5, 41), (6, 20)])
def test_a_test_on_the_i_from_before_the_entry_keeps_its_victim_standing(number, target):
    assert Game(I=41).critical(LEFT_LEG, number, dice=f"D100={target}").hans.restraint is None
    assert Game(I=41).critical(LEFT_LEG, number, dice=f"D100={target + 1} {FAIL} D4=3").hans.restraint == PARRY
