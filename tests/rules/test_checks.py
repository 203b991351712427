import pytest

from rules.campaign.conditions import Effect
from rules.campaign.current import current
from rules.campaign.effects import EffectKind
from rules.checks import discretion, take_test
from rules.errors import Refusal
from rules.events import Began, Fainted, Tested
from rules.profile import Stat
from tests.rules.kit import (
    DAY,
    FAIL,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    MINUTE,
    PASS,
    RIGHT_ARM,
    START,
    Game,
    awake,
    changed,
)

PERCENTAGES = ("WS", "BS", "I", "Dex", "Ld", "Int", "Cl", "WP", "Fel")
MIGRAINE = dict.fromkeys(PERCENTAGES, 35)
GROGGY = dict.fromkeys(PERCENTAGES, 30) | {"M": 3, "S": 2, "T": 2}


def take(game, stat, roll, modifier=0, dice=""):
    return game.do(take_test, Stat(stat), discretion(modifier), roll=roll, dice=dice)


@pytest.mark.parametrize(("stat", "target"), [*((stat, 40) for stat in PERCENTAGES), ("S", 30), ("T", 30)])
@pytest.mark.parametrize("modifier", [0, -10])
def test_passed_on_at_most_the_value_plus_modifiers(stat, target, modifier):
    assert [take(Game(), stat, target + modifier + over, modifier).passed for over in (0, 1)] == [True, False]


def test_no_roll_passes_or_fails_automatically():
    assert take(Game(), "Cl", 100, 60).passed
    assert not take(Game(), "Cl", 1, -40).passed


@pytest.mark.parametrize("stat", ["W", "M", "A"])
def test_what_is_never_tested(stat):
    with pytest.raises(Refusal, match="Nothing is tested"):
        take(Game(), stat, 1)


def test_the_dead_take_no_tests():
    with pytest.raises(Refusal, match="dead"):
        take(Game().injure("fatal"), "Cl", 1)


@pytest.mark.parametrize("stat", ["Ld", "Int", "Cl", "WP", "Fel"])
@pytest.mark.parametrize("roll", [40, 100])
def test_a_migraine_follows_any_mental_test(stat, roll):
    game = Game().have(EffectKind.MIGRAINES)
    assert take(game, stat, roll, dice="D10=7").target == 40
    assert game.turns(7 * HOUR, changed) == (MIGRAINE, {})


@pytest.mark.parametrize("stat", ["WS", "BS", "S", "T", "I", "Dex"])
def test_other_tests_bring_no_migraine_or_faint(stat):
    game = Game().have(EffectKind.MIGRAINES).have(EffectKind.LOW_BLOOD_PRESSURE)
    take(game, stat, 100)
    assert (game.changed, game.hans.conscious) == ({}, True)


@pytest.mark.parametrize(("first", "second"), [(2, 9), (9, 2)])
def test_attacks_do_not_add_and_the_later_end_holds(first, second):
    game = Game().have(EffectKind.MIGRAINES)
    take(game, "Int", 1, dice=f"D10={first}")
    assert take(game, "Int", 1, dice=f"D10={second}").target == 35
    assert game.turns(9 * HOUR, changed) == (MIGRAINE, {})


def test_a_healers_own_tests_count():
    game = Game().hurt(8)
    game.healer.add(Effect(EffectKind.MIGRAINES))
    assert game.aid(dice="D100=50 D10=4").state == (1, LIGHT)
    assert game.healer.effect(EffectKind.MIGRAINE_ATTACK).ends == START + 4 * HOUR


def test_a_carers_migraine_is_over_by_the_next_visit():
    game = Game(W=30).hurt(20)
    game.healer.add(Effect(EffectKind.MIGRAINES))
    game.rest(2 * DAY, game.healer, dice=(PASS + "D10=10 ") * 2)
    assert [test.target for test in game.events(Tested)] == [70, 70]


@pytest.mark.parametrize("roll", [1, 70])
def test_no_faint_on_a_failure_by_30_or_less(roll):
    game = Game().have(EffectKind.LOW_BLOOD_PRESSURE)
    take(game, "Cl", roll)
    assert game.hans.conscious


@pytest.mark.parametrize(("attacks", "groggy"), [(1, GROGGY), (2, GROGGY | {"A": 1})])
def test_a_faint_and_then_grogginess(attacks, groggy):
    game = Game(A=attacks).have(EffectKind.LOW_BLOOD_PRESSURE)
    take(game, "Cl", 71, dice="D4=3 D10=8")
    assert game.changed == {}
    assert game.turns(3 * MINUTE, awake) == (False, True)
    assert game.turns(8 * MINUTE, changed) == (groggy, {})


def test_only_low_blood_pressure_brings_a_faint():
    game = Game().have(EffectKind.CLOT)
    take(game, "Cl", 100)
    assert game.hans.conscious


@pytest.mark.parametrize(
    ("limb", "stat", "other", "locked"),
    [
        (LEFT_LEG, "I", "Dex", {"M": 3, "I": 30}),
        (LEFT_ARM, "Dex", "I", {"Dex": 30, "BS": 30}),
        (RIGHT_ARM, "Dex", "WS", {"Dex": 30, "BS": 30, "WS": 30}),
    ],
)
def test_a_joint_locks_on_a_failure_by_30_or_more(limb, stat, other, locked):
    game = Game().have(EffectKind.LOCKING, limb)
    take(game, stat, 69)
    take(game, other, 100)
    assert game.changed == {}
    take(game, stat, 70, dice="D4=3")
    take(game, stat, 100, dice="D4=1")
    assert game.turns(3 * HOUR, changed) == (locked, {})


def test_a_healers_test_goes_into_the_patients_story():
    game = Game().hurt(3).aid(dice=FAIL)
    assert [(entry.who, entry.event.tester) for entry in game.scene.log] == [(game.hans.id, "Greta")]


@pytest.mark.parametrize(("hidden", "dice", "intelligence"), [(False, "D10=1", 45), (True, "", 50)])
def test_treating_a_hidden_patient_brings_on_no_migraine(hidden, dice, intelligence):
    game = Game().hurt(3)
    game.hans.hidden = hidden
    game.healer.add(Effect(EffectKind.MIGRAINES))
    assert current(game.aid(dice=FAIL + dice).healer, Stat.INT) == intelligence


def test_a_migraine_is_reported_with_the_end_that_holds():
    game = Game().have(EffectKind.MIGRAINES)
    for hours in (5, 2):
        game.do(take_test, Stat.INT, dice=f"{PASS} D10={hours}")
        (began,) = game.events(Began)
        assert (began.roll.total, began.condition.ends) == (hours, START + 5 * HOUR)


def test_an_attack_with_no_end_is_not_given_one_by_the_next():
    game = Game().have(EffectKind.MIGRAINES).have(EffectKind.MIGRAINE_ATTACK)
    game.do(take_test, Stat.INT, dice=PASS + "D10=1")
    assert game.advance(DAY).changed["Int"] == 35


def test_a_faint_is_reported_with_both_dice():
    game = Game().have(EffectKind.LOW_BLOOD_PRESSURE)
    game.do(take_test, Stat.CL, dice=FAIL + "D4=2 D10=7")
    assert [(faint.out.total, faint.groggy.total) for faint in game.events(Fainted)] == [(2, 7)]


def test_a_longer_migraine_takes_the_place_of_the_one_that_is_running():
    game = Game().have(EffectKind.MIGRAINES)
    take(game, "Int", 1, dice="D10=1")
    take(game, "Int", 1, dice="D10=5")
    assert game.changed["Int"] == 35


def test_migraines_from_an_operation_on_a_limb_are_migraines_all_the_same():
    game = Game().injure("bleeding", LEFT_ARM).operate("bleeding", 80).rest(26 * HOUR)
    take(game, "Int", 1, dice="D10=1")
    assert game.changed["Int"] == 35


def test_a_test_with_no_modifier_lists_none():
    assert take(Game(), "Int", 1).modifiers == ()
