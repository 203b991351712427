"""Both edges of every row of the three treatment tables, and what each row does."""

import pytest

from rules.campaign.conditions import Coma, Condemned, Convalescence, Sleep, Strapping
from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.corrections import set_conscious
from rules.events import Began, Healed, OperationRolled
from rules.treatment.magic import cast_spell
from tests.rules.kit import (
    DAY,
    DEAD,
    FAIL,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    PASS,
    RIGHT_ARM,
    SEVERE,
    START,
    WEEK,
    YEAR,
    Game,
    awake,
    changed,
    state,
)

UP = (0, SEVERE), (1, LIGHT)


def edges(names, *rows):
    """One case for each total of each row."""
    return pytest.mark.parametrize(names, [(total, *rest) for totals, *rest in rows for total in totals])


def bleeding(total, dice=""):
    return Game().injure("bleeding").operate("bleeding", total, dice=dice)


def fracture(total, dice="", limb=LEFT_LEG):
    return Game().injure("broken", limb).operate("fracture", total, dice=dice)


def amputation(first, second, dice="", **options):
    return Game().injure("severed", LEFT_ARM).operate("amputation", first, second, dice=dice, **options)


def infected(game):
    return bool(game.hans.infections)


@pytest.mark.parametrize("total", [-500, 55])
@pytest.mark.parametrize("face", [1, 4])
def test_bleeding_that_only_looks_stopped(total, face):
    game = bleeding(total, f"D4={face}")
    assert not game.hans.conscious
    assert game.turns((2 + face + 1) * HOUR, state) == ((0, SEVERE), (0, DEAD))
    assert game.hans.death.cause is Cause.INTERNAL_BLEEDING


@pytest.mark.parametrize("total", [56, 70])
def test_bleeding_that_ends_in_a_coma(total):
    assert bleeding(total).the(Coma).ends == START + 2 * HOUR + 7 * WEEK


@edges(
    "total, dice, sleep, bonus, effects",
    ((71, 85), "", 24, 0, [EffectKind.MIGRAINES]),
    ((86, 95), "", 24, 0, [EffectKind.LOW_BLOOD_PRESSURE]),
    ((96, 105), "D4=1", 24, 0, []),
    ((106, 130), "", 24, 0, [EffectKind.CLOT]),
    ((131, 155), "", 24, 0, []),
    ((156, 165), "D100=55 D3=2", 24, 2, []),
    ((156, 165), "D100=56", 24, 0, []),
    ((166, 175), "D3=3", 24, 3, []),
    ((176, 900), "D3=3", 12, 4, []),
)
def test_bleeding_that_recovers(total, dice, sleep, bonus, effects):
    game = bleeding(total, dice)
    assert [thrown.total for thrown in game.events(OperationRolled)] == [total]
    assert (game.elapsed, game.state) == (0, (bonus, SEVERE))
    seen = game.turns((2 + sleep) * HOUR, lambda game: (awake(game), game.state))
    assert seen == ((False, (bonus, SEVERE)), (True, (1 + bonus, LIGHT)))
    assert (game.effects, infected(game)) == (effects, 96 <= total <= 105)


@pytest.mark.parametrize("face", [1, 4])
def test_infection_shows_d4_hours_after_the_operation(face):
    assert bleeding(100, f"D4={face}").turns((2 + face) * HOUR, infected) == (False, True)


def test_a_clot_costs_10_i_for_good():
    assert bleeding(106).rest(YEAR).changed == {"I": 30}


def test_a_bonus_never_passes_the_maximum():
    game = Game(W=2).injure("bleeding").operate("bleeding", 176, dice="D3=3")
    assert (game.state, game.advance(DAY).pools) == ((2, SEVERE), [2])


@pytest.mark.parametrize("total", [-500, 45])
@pytest.mark.parametrize("face", [1, 4])
def test_a_limb_that_only_looks_set(total, face):
    game = fracture(total, f"D4=2 D4={face}")
    assert game.the(Strapping).ends == START + 3 * WEEK
    assert game.turns((face + 1) * HOUR, state) == ((1, LIGHT), (0, SEVERE))
    assert (game.the(Condemned).location, game.hans.clocks) == (LEFT_LEG, [])
    assert (game.rest(YEAR).state, game.changed) == ((0, SEVERE), {"M": 2})


@pytest.mark.parametrize("total", [46, 60])
def test_a_limb_that_is_useless_for_good(total):
    game = fracture(total)
    assert (game.state, game.hans.clocks) == ((1, LIGHT), [])
    assert game.rest(YEAR).changed == {"M": 2}


@edges(
    "total, dice, weeks, wounds, leaves",
    ((61, 70), "D4=1", 2, 1, [EffectKind.DISABLED]),
    ((71, 80), "D4=2", 3, 1, [EffectKind.STIFF]),
    ((81, 95), "D4=3", 4, 1, [EffectKind.LOCKING]),
    ((96, 145), "D4=4", 5, 1, []),
    ((146, 155), "D3=1", 1, 1, []),
    ((156, 165), "D3=2 D3=3", 2, 4, []),
    ((166, 900), "D3=3 D3=1", 3, 3, []),
)
def test_a_limb_that_is_set(total, dice, weeks, wounds, leaves):
    game = fracture(total, dice)
    assert (game.state, game.hans.conscious, game.elapsed) == ((wounds, LIGHT), True, 0)
    seen = game.turns(weeks * WEEK, lambda game: (len(game.hans.clocks), game.effects))
    assert seen == ((1, [EffectKind.OLD_BREAK]), (0, [EffectKind.OLD_BREAK, *leaves]))


@pytest.mark.parametrize(
    ("total", "limb", "after"),
    [
        (65, LEFT_LEG, {"M": 2, "I": 20}),
        (65, LEFT_ARM, {"Dex": 20, "BS": 20}),
        (65, RIGHT_ARM, {"Dex": 20, "BS": 20, "WS": 20}),
        (75, LEFT_LEG, {"M": 3, "I": 30}),
        (75, LEFT_ARM, {"Dex": 30, "BS": 30}),
        (75, RIGHT_ARM, {"Dex": 30, "BS": 30, "WS": 30}),
        (90, LEFT_LEG, {}),
        (100, RIGHT_ARM, {}),
    ],
)
def test_a_strapped_limb_is_useless_and_then_its_penalty_starts(total, limb, after):
    useless = {"M": 2} if limb is LEFT_LEG else {"Dex": 20, "BS": 20}
    assert fracture(total, "D4=1", limb).turns(2 * WEEK, changed) == (useless, after)


@pytest.mark.parametrize(("first", "second"), [(131, 45), (-450, -500)])
def test_a_stump_that_kills_at_once(first, second):
    assert amputation(first, second).hans.death.cause is Cause.OPERATION


@pytest.mark.parametrize("total", [46, 60])
def test_a_stump_that_ends_in_a_coma(total):
    game = amputation(131, total)
    assert game.hans.clocks == [game.the(Coma)]
    assert game.the(Coma).ends == START + 2 * HOUR + 7 * WEEK


@pytest.mark.parametrize("total", [61, 105])
@pytest.mark.parametrize(("cured_after", "starts_after"), [(5, 26), (26, 26), (1000, 1000)])
def test_an_infected_stump_convalesces_once_cured_and_awake(total, cured_after, starts_after):
    game = amputation(131, total, "D6=2 D4=2")
    assert game.turns(4 * HOUR, infected) == (False, True)
    game.advance((cured_after - 4) * HOUR).aid("infection", dice=PASS)
    assert game.hans.conscious is (cured_after >= 26)
    assert game.turns((starts_after - cured_after) * HOUR + 8 * DAY, state) == UP


@edges(
    "total, dice, days, wounds",
    ((106, 155), "D6=6", 12, 1),
    ((156, 165), "D6=6", 10, 1),
    ((166, 175), "D4=4", 8, 1),
    ((176, 230), "D4=1 D3=3", 5, 4),
)
def test_a_stump_that_closes(total, dice, days, wounds):
    game = amputation(131, total, dice)
    assert game.turns(26 * HOUR, awake) == (False, True)
    assert game.turns(days * DAY, state) == ((0, SEVERE), (wounds, LIGHT))
    assert (game.effects, infected(game)) == ([EffectKind.MISSING], False)


@pytest.mark.parametrize("first", [131, 156, 166, 176, 230])
def test_a_first_total_of_131_or_more_is_dropped_whole(first):
    assert amputation(first, 140, "D6=1").turns(26 * HOUR + 7 * DAY, state) == UP


@edges(
    "first, effect",
    ((71, 85), EffectKind.MIGRAINES),
    ((86, 95), EffectKind.LOW_BLOOD_PRESSURE),
    ((106, 130), EffectKind.CLOT),
)
def test_below_131_both_results_apply_and_two_sleeps_are_one(first, effect):
    game = amputation(first, 140, "D6=1")
    assert game.effects == [EffectKind.MISSING, effect]
    assert game.turns(26 * HOUR, awake) == (False, True)
    assert game.turns(7 * DAY, state) == UP


@pytest.mark.parametrize(("second", "dice"), [(140, "D6=1 D4=1"), (50, "D4=1"), (100, "D6=1 D4=1 D4=1")])
def test_a_death_from_the_first_roll_stands(second, dice):
    assert amputation(55, second, dice).turns(4 * HOUR, state) == ((0, SEVERE), (0, DEAD))


def test_two_comas_are_one():
    assert amputation(56, 60).the(Coma).ends == START + 2 * HOUR + 7 * WEEK


def test_two_infections_are_one_and_hold_the_convalescence():
    game = amputation(100, 100, "D6=1 D4=1").advance(YEAR)
    assert (len(game.hans.infections), game.the(Convalescence).held) == (1, True)


@pytest.mark.parametrize("first", [96, 105])
def test_an_infection_from_the_first_roll_does_not_hold_the_convalescence(first):
    game = amputation(first, 140, "D6=1 D4=1")
    assert (game.turns(26 * HOUR + 7 * DAY, state), infected(game)) == (UP, True)


def test_the_patient_is_up_when_the_last_clock_ends():
    game = Game(T=9).injure("severed", LEFT_ARM).operate("amputation", 70, 140, dice="D6=6")
    assert game.advance(2 * HOUR + WEEK, dice=FAIL).hans.conscious
    assert [category.name for _, category in game.turns(6 * DAY, state)] == ["SEVERE", "HEAVY"]


def test_a_conscious_amputee_gains_insanity_and_passes_out():
    game = Game().injure("severed", LEFT_ARM)
    game.hans.insanity = 2
    game.operate("amputation", 140, 140, conscious=True, dice="D6=4 D6=1")
    assert (game.hans.insanity, game.hans.conscious) == (6, False)
    assert amputation(140, 140, "D6=1").hans.insanity == 0


@pytest.mark.parametrize(("total", "dice", "hours"), [(140, "", 27), (176, "D3=1", 26)])
def test_two_sleeps_are_one_with_the_later_end(total, dice, hours):
    game = Game().injure("bleeding").injure("bleeding").operate("bleeding", 140).aid("staunch", dice=PASS)
    game.advance(HOUR).operate("bleeding", total, dice=dice)
    assert [began.condition for began in game.events(Began)] == [game.the(Sleep)]
    assert game.the(Sleep).ends == START + hours * HOUR


def test_damage_to_a_sleeper_does_not_cancel_what_is_due_on_waking():
    game = Game().injure("bleeding").operate("bleeding", 176, dice="D3=3").hurt(2)
    assert game.turns(14 * HOUR, state) == ((2, SEVERE), (5, LIGHT))


def test_waking_on_the_w_that_is_due_reports_no_healing():
    game = Game().injure("bleeding").operate("bleeding", 140)
    game.do(cast_spell, dice="D6=1")
    assert (game.advance(26 * HOUR).state, game.events(Healed)) == ((1, LIGHT), [])


def test_a_comas_category_holds_through_damage_before_the_last_treatment():
    game = Game().injure("broken", LEFT_LEG, loss="1").operate("bleeding", 60)
    game.do(set_conscious, True)
    assert game.hurt(1).operate("fracture", 100, dice="D4=1").state == (1, HEAVY)


def test_a_stump_cured_during_the_sleep_convalesces_from_waking():
    game = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 100, dice="D6=1 D4=1")
    game.advance(3 * HOUR).aid("infection", dice=PASS)
    assert game.the(Convalescence).ends == START + 26 * HOUR + WEEK


def test_a_condemned_limb_leaves_another_limb_strapped():
    game = Game().injure("broken", LEFT_ARM).operate("fracture", 100, dice="D4=1")
    game.injure("broken", LEFT_LEG).operate("fracture", 45, dice="D4=1 D4=1")
    assert game.advance(2 * HOUR).the(Strapping).location is LEFT_ARM
