"""Resolving a critical, and the rulings that hold for every entry."""

from fractions import Fraction

import pytest

from rules.campaign.conditions import Bleeding, Convalescence, MinorCritical, Stun, UnnamedCritical, Weakness
from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.corrections import clear, set_conscious, set_time_left
from rules.errors import Refusal
from rules.events import Began, ChartRead, InsanityGained, SaveTested, SuddenDeath, Tested
from rules.injuries.bleeding import chance_of_dying_next_round
from rules.injuries.criticals import chance_of_death, chance_of_sudden_death, only_sudden_death, sudden_critical
from rules.treatment.magic import drink_potion
from tests.rules.kit import (
    BODY,
    DAY,
    DEAD,
    FAIL,
    HEAD,
    HEAL_WOUNDS,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    PASS,
    RIGHT_ARM,
    RIGHT_LEG,
    ROUND,
    SEVERE,
    START,
    SURGERY,
    WEEK,
    Game,
)

THREE_WEEKS, EIGHTEEN_WEEKS = "D6=1 " * 3, "D6=6 " * 3


def entries(game):
    return [reading.name for reading in game.events(ChartRead)]


@pytest.mark.parametrize("how", [{"roll": 41}, {"dice": "D100=41"}, {"result": 9}])
def test_the_chart_is_read_at_the_blows_value_and_location(how):
    game = Game().hurt(10, LEFT_ARM).resolve(**how)
    assert (entries(game), game.hans.all_of(UnnamedCritical)) == (["Arm 9"], [])
    assert game.scene.rolled is ("result" not in how)


@pytest.mark.parametrize("also", [{"roll": 5}, {"sudden_death": True}])
def test_an_entry_that_is_given_takes_no_roll(also):
    with pytest.raises(Refusal, match="the entry itself"):
        Game().hurt(9, HEAD).resolve(result=1, **also)


def test_the_dead_take_no_critical():
    game = Game().hurt(9, HEAD).hurt(1, HEAD).resolve(result=16)
    for attempt in (game.resolve, lambda: game.critical(HEAD, 1)):
        with pytest.raises(Refusal, match="dead"):
            attempt()


@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_a_critical_with_no_location_rolls_for_one(pools):
    game = Game(pools=pools).critical(None, dice="D100=20 D100=41")
    assert (entries(game), game.hans.injuries[0].location) == (["Arm 5"], RIGHT_ARM)
    assert game.hans.pool_at(RIGHT_ARM).wounds == 0


def test_on_a_missing_limb_it_is_read_and_suffered_as_body():
    game = Game().have(EffectKind.MISSING, LEFT_ARM).critical(LEFT_ARM, 9)
    assert (entries(game), game.the(Bleeding).location, game.hans.conscious) == (["Body 9"], BODY, False)


@pytest.mark.parametrize(("value", "deadly"), [(0, 51), (1, 51), (2, 41), (3, 31), (4, 21), (5, 10)])
def test_sudden_death(value, deadly):
    killed, spared = (Game().critical(HEAD, value=value, sudden_death=True, roll=roll) for roll in (deadly, deadly - 1))
    assert (killed.hans.death.cause, killed.hans.insanity) == (Cause.CRITICAL, 0)
    assert (spared.the(MinorCritical).entry, spared.hans.insanity) == ("Sudden Death", 1)
    assert spared.aid(dice=PASS).state == (1, LIGHT)


@pytest.mark.parametrize("value", [6, 40])
def test_sudden_death_always_kills_from_6_up(value):
    assert Game().critical(HEAD, value=value, sudden_death=True, roll=1).hans.category is DEAD


def test_every_further_critical_is_sudden_death_until_the_bleeding_is_operated_on():
    game = Game().critical(LEFT_ARM, 11).aid("staunch", dice=PASS).operate("fracture", 100, dice="D4=1")
    assert (len(game.critical(HEAD, roll=50).events(SuddenDeath)), entries(game)) == (1, [])
    assert entries(game.critical(HEAD, 1)) == ["Head 1"]
    assert entries(game.operate("bleeding", 140).critical(HEAD, roll=1)) == ["Head 1"]


@pytest.mark.parametrize(
    ("location", "percents"),
    [(LEFT_ARM, (20, 40, 50, 60, 80, 90)), (HEAD, (20, 40, 60, 70, 80, 100)), (None, (20, 40, 54, 64, 80, 94))],
)
def test_the_chance_that_the_chart_kills(location, percents):
    games = [Game().hurt(8 + value, location) for value in range(1, 7)]
    assert tuple(100 * chance_of_death(game.hans, game.the(UnnamedCritical)) for game in games) == percents


def test_the_chance_counts_a_missing_limb_as_body_and_an_sd_entry_as_sudden_death():
    maimed = Game().have(EffectKind.MISSING, LEFT_ARM).hurt(11, LEFT_ARM)
    bleeding = Game().critical(LEFT_ARM, 11).hurt(5, HEAD)
    chances = [chance_of_death(game.hans, game.the(UnnamedCritical)) for game in (maimed, bleeding)]
    assert chances == [Fraction(60, 100), Fraction(91, 100)]


@pytest.mark.parametrize(("extra", "before", "after"), [(False, 5, 6), (True, 0, 0), (False, 999, 999)])
def test_a_survivor_gains_an_insanity_point_unless_an_extra(extra, before, after):
    game = Game()
    game.hans.extra, game.hans.insanity = extra, before
    assert game.critical(LEFT_ARM, 1).hans.insanity == after
    assert len(game.events(InsanityGained)) == (0 if extra else 1)


@pytest.mark.parametrize(("extra", "entry"), [(False, "Arm 5"), (True, "Sudden Death")])
def test_the_setting_roll_resolves_a_blows_critical_at_once(extra, entry):
    game = Game(criticals="roll")
    game.hans.extra = extra
    assert [each.entry for each in game.hurt(8).hurt(1, LEFT_ARM, dice="D100=41").hans.injuries] == [entry]


def test_shock_is_tested_before_the_critical_is_rolled():
    game = Game(criticals="roll", shock="on").hurt(9, BODY, dice=PASS + "D100=61")
    assert (game.events(Tested)[0].passed, entries(game)) == (True, ["Body 9"])


def test_rounds_are_counted_from_when_the_critical_is_resolved():
    game = Game().hurt(9, HEAD).rounds(5).resolve(result=2)
    assert [game.rounds().hans.restraint for _ in range(2)] == ["parry only", None]


@pytest.mark.parametrize(("first", "second"), [(4, 1), (1, 4), (4, 4)])
def test_of_two_like_hindrances_the_later_end_holds(first, second):
    game = Game().critical(LEFT_LEG, 4, dice=f"D4={first}").critical(LEFT_LEG, 4, dice=f"D4={second}")
    assert (game.the(Stun).ends, game.changed) == (START + 5 * ROUND, {"M": 2, "I": 20})


def test_unlike_hindrances_run_side_by_side():
    game = Game().critical(HEAD, 3, dice="D4=2").critical(HEAD, 4).critical(LEFT_ARM, 3).critical(RIGHT_ARM, 3)
    assert game.changed == {"BS": 10, "Dex": 10}
    assert [game.rounds().hans.restraint for _ in range(3)] == ["helpless", "parry only", None]


def test_the_penalties_of_separate_injuries_add_up():
    assert Game().critical(HEAD, 7).critical(HEAD, 7).changed == {"WS": 20, "BS": 20}


@pytest.mark.parametrize("order", [(5, 9), (9, 5)])
def test_a_leg_that_breaks_again_keeps_its_halved_i(order):
    game, dice = Game(), {5: PASS, 9: PASS + "D4=1"}
    for number in order:
        game.critical(LEFT_LEG, number, dice=dice[number])
    assert game.changed == {"M": 2, "I": 20}


@pytest.mark.parametrize(("number", "why"), [(2, "only to parry"), (4, "helpless")])
def test_nobody_helpless_or_limited_to_parrying_treats_anyone(number, why):
    game = Game().critical(HEAD, number)
    game.hans.skills = (HEAL_WOUNDS, SURGERY)
    with pytest.raises(Refusal, match=why):
        game.aid(by=game.hans)
    assert game.rounds(2).aid(by=game.hans, dice=PASS + "D3=1").state == (1, LIGHT)


@pytest.mark.parametrize(
    "stop", [lambda game: game.aid("staunch", dice=PASS), lambda game: game.do(drink_potion, dice="D6=1 D6=1")]
)
def test_staunching_or_magic_stops_a_countdown_and_the_24_hours_still_run(stop):
    game = Game().critical(HEAD, 12, dice="D4=1")
    assert (game.the(Bleeding).due_at, game.the(Bleeding).ends_at) == (START + ROUND, START + DAY)
    assert chance_of_dying_next_round(game.hans, START) == 1
    stop(game)
    assert chance_of_dying_next_round(game.hans, START) == 0
    assert (game.advance(WEEK).elapsed, game.hans.death.cause) == (DAY, Cause.NO_OPERATION)


def test_the_operation_ends_a_countdown():
    assert Game().critical(HEAD, 12, dice="D4=1").operate("bleeding", 140).rest(26 * HOUR).state == (1, LIGHT)


def test_magic_since_the_blow_stops_a_countdown_before_it_starts():
    game = Game().hurt(9, HEAD)
    game.do(drink_potion, dice="D6=1 D6=2")
    assert game.resolve(result=12, dice="D4=1").rounds(9).state == (3, SEVERE)


def test_a_countdown_is_staunched_before_a_faster_loss():
    game = Game().injure("bleeding", loss="D6").critical(HEAD, 12, dice="D4=4").aid("staunch", dice=PASS)
    assert [each.staunched for each in game.hans.injuries] == [False, True]


def test_the_gm_sets_a_countdowns_time():
    game = Game().critical(HEAD, 12, dice="D4=1")
    game.do(set_time_left, game.the(Bleeding), 3 * ROUND)
    assert game.rounds(9).elapsed == 3 * ROUND


def test_the_gm_wakes_someone_whom_a_critical_knocked_out():
    game = Game().critical(LEFT_ARM, 12)
    game.do(set_conscious, True)
    assert (game.hans.conscious, only_sudden_death(game.hans)) == (True, True)


def test_a_test_on_what_was_never_entered_is_left_to_the_gm():
    game = Game(I=None).critical(LEFT_LEG, 5)
    assert ([risk.test for risk in game.events(SaveTested)], game.hans.restraint) == ([None], None)


@pytest.mark.parametrize(("before", "after"), [(26, 6), (20, 5), (4, 4)])
def test_a_lost_eye_takes_bs_no_lower_than_5(before, after):
    game = Game(BS=before).critical(HEAD, 9).aid("other", dice=PASS)
    assert game.changed.get("BS", before) == after


def test_an_injury_that_the_gm_clears_has_no_afterwards():
    game = Game().critical(HEAD, 11, dice=FAIL + "D10=9").critical(BODY, 13)
    for injury in list(game.hans.injuries):
        game.do(clear, injury)
    assert game.hans.conditions == []


@pytest.mark.parametrize(
    "lose",
    [
        lambda game: game.operate("amputation", 140, 140, at=LEFT_LEG, dice="D6=1"),
        lambda game: game.injure("severed", LEFT_LEG, loss="none"),
    ],
)
def test_afterwards_starts_when_the_limb_comes_off(lose):
    game = lose(Game().critical(LEFT_LEG, 13, dice=PASS + "D4=1"))
    assert (game.the(Weakness).ends, only_sudden_death(game.hans)) == (START + 10 * WEEK, False)


def test_a_lapse_ends_what_held_until_treated():
    assert Game().critical(LEFT_LEG, 7, dice=PASS + "D4=1").advance(WEEK).changed == {"M": 2}


@pytest.mark.parametrize("dice", [(THREE_WEEKS, EIGHTEEN_WEEKS), (EIGHTEEN_WEEKS, THREE_WEEKS)])
def test_two_spells_of_halving_are_one(dice):
    game = Game()
    for weeks in dice:
        game.critical(BODY, 11, dice=weeks).aid("other", dice=PASS)
    assert (game.the(Weakness).ends, game.changed["WS"]) == (START + 18 * WEEK, 20)


@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_a_surgeon_shortens_the_weeks_of_halving(pools):
    game = Game(pools=pools).critical(BODY, 11, dice=THREE_WEEKS).aid("other", dice=PASS)
    assert game.rest(6 * DAY, game.surgeon, dice=PASS * 6).changed
    assert not game.rest(DAY, game.surgeon, dice=PASS).changed


def test_a_lungs_convalescence_runs_alongside_a_coma():
    game = Game().critical(BODY, 10).operate("bleeding", 60)
    assert game.the(Convalescence).ends == START + 2 * HOUR + 10 * WEEK


@pytest.mark.parametrize(("value", "percent"), [(0, 50), (1, 50), (2, 60), (3, 70), (4, 80), (5, 91), (6, 100)])
def test_the_chance_of_sudden_death(value, percent):
    assert chance_of_sudden_death(value) == Fraction(percent, 100)


def test_no_critical_is_called_on_the_dead():
    with pytest.raises(Refusal, match="dead"):
        Game().injure("fatal").do(sudden_critical, 1, HEAD)


def test_sudden_death_on_a_single_pool_rolls_no_location():
    assert Game().critical(None, sudden_death=True, dice="D100=50").the(MinorCritical).location is None


def test_two_numbed_legs_are_like_hindrances_and_halve_once():
    game = Game().critical(LEFT_LEG, 4, dice="D4=1").critical(RIGHT_LEG, 4, dice="D4=4")
    assert game.changed == {"M": 2, "I": 20}


def test_waking_someone_leaves_them_as_helpless_as_their_injury_makes_them():
    game = Game().critical(LEFT_ARM, 13)
    game.do(set_conscious, False)
    game.do(set_conscious, True)
    assert game.hans.restraint == "helpless"


def test_a_spell_of_halving_that_a_longer_one_covers_is_reported_as_the_longer():
    game = Game().critical(BODY, 11, dice=EIGHTEEN_WEEKS).aid("other", dice=PASS)
    game.critical(BODY, 11, dice=THREE_WEEKS).aid("other", dice=PASS)
    assert [began.condition.ends for began in game.events(Began)] == [START + 18 * WEEK]


def test_a_location_that_is_rolled_for_a_given_entry_counts_as_a_roll():
    assert Game().hurt(9).resolve(result=5, dice="D100=40").scene.rolled
