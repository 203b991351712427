import pytest

from rules.campaign import Settings
from rules.campaign.conditions import Fracture, Stun, Weakness
from rules.campaign.effects import EffectKind
from rules.corrections import add_infection, add_old_injury, add_own_effect, set_conscious
from rules.errors import Refusal
from rules.fate import cancellable, revive, spend_fate
from rules.roster import change_settings
from rules.treatment.magic import cast_spell
from tests.rules.kit import (
    BODY,
    DAY,
    FAIL,
    HEAD,
    HEAVY,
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
    WEEK,
    YEAR,
    Game,
)


def past_the_deadline_on_6_w(game):
    game.injure("bleeding").do(cast_spell, dice="D6=6")
    return game.advance(DAY)


DEATHS = {
    "critical": lambda game: game.hurt(20, BODY).injure("fatal"),
    "blood loss": lambda game: game.injure("bleeding").rounds(dice=FAIL),
    "deadline": past_the_deadline_on_6_w,
    "internal bleeding": lambda game: game.injure("bleeding").operate("bleeding", 55, dice="D4=1").advance(DAY),
    "coma": lambda game: game.injure("bleeding").operate("bleeding", 60).advance(YEAR, dice=PASS),
    "killed while doomed": lambda game: game.injure("bleeding").operate("bleeding", 55, dice="D4=1").injure("fatal"),
    "killed while asleep": lambda game: game.injure("bleeding").operate("bleeding", 176, dice="D3=3").injure("fatal"),
}


@pytest.mark.parametrize("death", DEATHS)
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_the_character_lives_on_1_w_heavily_wounded(death, pools):
    game = DEATHS[death](Game(pools=pools))
    game.hans.fate = 2
    game.do(spend_fate)
    assert (game.hans.fate, game.hans.conscious, game.hans.conditions) == (1, True, [])
    assert (game.rest(YEAR).hans.pool_at(BODY).wounds, game.hans.category) == (1, HEAVY)
    assert game.aid(dice=PASS).hans.pool_at(BODY).wounds == 2


@pytest.mark.parametrize(
    "die",
    [
        lambda game: game.injure("severed", LEFT_ARM).rounds(dice="D4=1 D100=100"),
        lambda game: game.injure("severed", LEFT_ARM).operate("amputation", 100, 45),
        lambda game: game.operate("amputation", 55, 140, at=LEFT_ARM, dice="D6=1 D4=1").advance(DAY),
    ],
)
def test_a_stump_is_closed_and_the_limb_stays_lost(die):
    game = die(Game())
    game.do(spend_fate, on_credit=True)
    assert (game.state, game.effects, game.hans.fate) == ((1, HEAVY), [EffectKind.MISSING], 0)
    assert game.rest(YEAR).state == (1, HEAVY)


@pytest.mark.parametrize(("dead_for", "category"), [(HOUR, SEVERE), (WEEK, HEAVY)])
def test_another_injury_still_needs_treatment_and_keeps_its_deadline(dead_for, category):
    game = Game().injure("broken", LEFT_LEG).injure("fatal").advance(dead_for)
    game.do(spend_fate, on_credit=True)
    assert (game.state, game.changed) == ((1, category), {"M": 2})


def test_every_empty_or_bleeding_pool_is_put_on_1_w():
    game = Game(pools="distributed").hurt(3, BODY).hurt(9, LEFT_LEG).injure("bleeding", LEFT_ARM).injure("fatal", HEAD)
    game.do(spend_fate, on_credit=True)
    assert game.pools == [1, 8, 1, 9, 9, 1]


def test_it_takes_a_death_and_a_point():
    with pytest.raises(Refusal, match="alive"):
        Game().do(spend_fate)
    with pytest.raises(Refusal, match="no Fate Point"):
        Game().injure("fatal").do(spend_fate)


def test_an_infection_that_is_on_its_way_still_comes():
    game = Game().injure("bleeding").operate("bleeding", 100, dice="D4=1").injure("fatal")
    game.do(spend_fate, on_credit=True)
    assert len(game.advance(3 * HOUR).hans.infections) == 1


@pytest.mark.parametrize(
    "restore",
    [lambda game: game.do(cast_spell, dice="D6=4"), lambda game: game.operate("bleeding", 176, dice="D3=3")],
)
def test_a_pool_that_awaits_an_operation_or_its_sleep_is_put_on_1_w_whatever_it_had(restore):
    game = Game(pools="distributed").injure("bleeding", LEFT_ARM)
    restore(game)
    assert game.injure("fatal", HEAD).pools == [0, 8, 4, 12, 9, 9]
    game.do(spend_fate, on_credit=True)
    assert (game.pools, game.hans.category) == ([1, 8, 1, 12, 9, 9], HEAVY)


def test_a_botched_setting_that_has_yet_to_show_is_cancelled():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 45, dice="D4=1 D4=1").injure("fatal")
    game.do(spend_fate, on_credit=True)
    assert (game.advance(DAY).state, game.hans.injuries) == ((1, HEAVY), [])


def cancel(game):
    game.do(spend_fate, on_credit=True)
    return game


def test_only_the_dead_are_revived():
    with pytest.raises(Refusal, match="is alive"):
        Game().do(revive)


def test_a_cancelled_death_ends_stuns_and_deadly_effects_but_not_another_injurys_hold():
    game = Game().critical(HEAD, 5, dice="D4=4").critical(BODY, 11, dice="D6=1 D6=1 D6=1")
    game.do(add_own_effect, "Poisoned", changes={}, seconds=HOUR, fatal=True)
    game.do(add_own_effect, "Burning", changes={}, seconds=None, loses="1")
    cancel(game.injure("fatal"))
    assert (game.state, game.hans.restraint, game.effects) == ((1, SEVERE), "parry only", [])


def test_bleeding_that_goes_with_a_cancelled_death_has_no_afterwards():
    game = cancel(Game().critical(BODY, 13).injure("fatal"))
    assert (game.state, game.hans.conditions) == ((1, HEAVY), [])


@pytest.mark.parametrize(
    "suffer",
    [
        lambda game: game.hurt(30, LEFT_ARM),
        lambda game: game.injure("broken", LEFT_ARM, loss="1"),
        lambda game: game.critical(LEFT_ARM, sudden_death=True, roll=1),
        lambda game: game.critical(LEFT_ARM, 12),
        lambda game: game.critical(LEFT_ARM, 6, dice="D6=6").rounds(3),
        lambda game: game.critical(LEFT_ARM, 11).aid("staunch", dice=PASS),
        lambda game: game.critical(HEAD, 9),
        lambda game: game.critical(HEAD, 11, dice=FAIL + "D10=3"),
        lambda game: game.critical(BODY, 10),
        lambda game: game.critical(BODY, 12, dice=FAIL),
    ],
)
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_a_cancelled_critical_leaves_1_w_and_nothing_else(suffer, pools):
    game = Game(pools=pools)
    game.hans.fate, game.hans.insanity = 2, 3
    suffer(game).do(spend_fate)
    hans = game.hans
    assert (min(game.pools), hans.category, hans.conditions, hans.insanity, hans.fate) == (1, HEAVY, [], 3, 1)


def test_w_restored_since_the_critical_are_kept():
    game = Game().critical(LEFT_ARM, 12)
    game.do(cast_spell, dice="D6=5")
    assert cancel(game).state == (5, LIGHT)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game.injure("broken", LEFT_ARM).advance(ROUND),
        lambda game: game.injure("broken", LEFT_ARM).rest(ROUND),
        lambda game: game.hurt(9, LEFT_ARM).advance(ROUND).injure("broken"),
        lambda game: game.injure("none").aid(dice=PASS),
        lambda game: game.injure("other").aid("other", dice=PASS),
        lambda game: game.injure("other").injure("bleeding").aid("staunch", dice=PASS).throw("bleeding", PASS),
        lambda game: game.critical(LEFT_ARM, 11).aid("staunch", dice=PASS).throw("fracture", PASS + "D4=1"),
        lambda game: game.injure("broken", LEFT_ARM).throw("fracture", FAIL),
    ],
)
def test_a_critical_is_out_of_reach_once_it_is_treated_or_its_fight_is_over(spoil):
    game = spoil(Game(treatment="basic"))
    with pytest.raises(Refusal, match="nothing to cancel"):
        cancel(game)


def test_cancelling_a_critical_takes_a_point_too():
    with pytest.raises(Refusal, match="no Fate Point"):
        Game().hurt(9).do(spend_fate)


def test_a_death_is_cancelled_in_place_of_any_critical():
    game = Game().critical(LEFT_ARM, 5).critical(HEAD, 16)
    assert cancellable(game.hans) is None
    assert (cancel(game).state, cancellable(game.hans), game.hans.insanity) == ((1, SEVERE), None, 1)


def test_the_newest_critical_goes_first_and_then_the_one_before():
    game = Game().critical(LEFT_ARM, 5).critical(HEAD, 7)
    assert (cancel(game).state, game.changed) == ((1, SEVERE), {"BS": 20, "Dex": 20})
    assert (cancel(game).state, game.changed) == ((1, HEAVY), {})


def test_the_newest_is_the_one_last_struck_or_resolved():
    game = Game().hurt(9, LEFT_ARM).hurt(2, HEAD).resolve(result=5)
    assert [(each.location, each.critical) for each in cancel(game).hans.injuries] == [(HEAD, 2)]


def test_an_earlier_fights_critical_resolved_last_is_the_newest_and_out_of_reach():
    game = Game().hurt(9, LEFT_ARM).advance(HOUR).critical(LEFT_ARM, 5).resolve(result=5)
    assert cancellable(game.hans) is None


def test_a_limb_comes_back_with_all_that_it_had():
    game = Game().have(EffectKind.STIFF, LEFT_ARM).injure("broken", LEFT_ARM).operate("fracture", 90, dice="D4=1")
    game.injure("bleeding", LEFT_ARM).do(add_infection, LEFT_ARM)
    before = game.hans.copy()
    assert game.critical(LEFT_ARM, 12).effects == [EffectKind.MISSING]
    assert cancel(game).hans.conditions == before.conditions


def test_the_critical_before_a_severed_limb_can_be_cancelled_in_turn():
    game = Game().critical(LEFT_ARM, 5).critical(LEFT_ARM, 12)
    assert cancel(cancel(game)).hans.conditions == []


def test_a_second_break_is_cancelled_back_to_the_first():
    game = Game().injure("broken", LEFT_ARM, critical=1)
    before = game.hans.copy()
    assert cancel(game.critical(LEFT_ARM, 9, value=4)).hans.conditions == before.conditions


def test_a_second_break_can_be_cancelled_though_setting_the_first_had_failed():
    game = Game(treatment="basic").injure("broken", LEFT_ARM, critical=1).throw("fracture", FAIL)
    assert cancel(game.critical(LEFT_ARM, 9, value=4)).the(Fracture).critical == 1


@pytest.mark.parametrize(("rounds", "stuns"), [(1, 1), (2, 0)])
def test_a_shorter_stun_comes_back_if_it_would_still_be_running(rounds, stuns):
    game = Game().critical(HEAD, 2).critical(HEAD, 3, dice="D4=4").rounds(rounds)
    assert len(cancel(game).hans.all_of(Stun)) == stuns


def test_a_locked_joint_that_the_critical_prolonged_has_its_old_end_again():
    game = Game().have(EffectKind.LOCKING, RIGHT_ARM).critical(LEFT_LEG, 1, dice=FAIL + "D4=1")
    before = game.hans.copy()
    assert cancel(game.critical(LEFT_LEG, 1, dice=FAIL + "D4=4")).hans.conditions == before.conditions


def test_nothing_comes_back_to_a_limb_that_has_been_taken_off_since():
    game = Game().have(EffectKind.LOCKING, RIGHT_ARM).critical(LEFT_LEG, 1, dice=FAIL + "D4=1")
    game.critical(LEFT_LEG, 1, dice=FAIL + "D4=4").do(add_old_injury, EffectKind.MISSING, RIGHT_ARM)
    assert cancel(game).effects == [EffectKind.MISSING]


def test_the_pool_of_a_rolled_location_is_put_on_1_w_after_the_pools_change():
    game = Game().hurt(9).resolve(result=5, dice="D100=40")
    change_settings(game.campaign, Settings(pools="distributed"))
    assert cancel(game).pools == [6, 8, 1, 12, 9, 9]


def test_a_cancelled_death_takes_no_w_from_a_pool_with_an_old_injury():
    game = Game(pools="distributed").have(EffectKind.STIFF, LEFT_LEG).injure("fatal", HEAD)
    assert cancel(game).pools == [1, 8, 8, 12, 9, 9]


def test_a_cancelled_critical_on_a_missing_limb_puts_the_stump_on_1_w():
    game = Game(pools="distributed").have(EffectKind.MISSING, LEFT_ARM).critical(LEFT_ARM, 7)
    assert game.pools == [6, 8, 0, 12, 9, 9]
    assert cancel(game).pools == [6, 8, 1, 12, 9, 9]


def test_a_cancelled_critical_gives_no_w_to_a_pool_that_it_did_not_touch():
    game = Game(pools="distributed").hurt(12, BODY).critical(HEAD, 9)
    assert cancel(game).pools == [1, 8, 8, 0, 9, 9]


def test_a_critical_that_had_no_location_until_it_was_rolled_is_not_taken_for_the_bodys():
    game = Game().hurt(9).resolve(result=5, dice="D100=40")
    change_settings(game.campaign, Settings(pools="distributed"))
    assert cancel(game.hurt(12, BODY)).pools == [6, 8, 1, 0, 9, 9]


def test_a_cancelled_critical_leaves_them_heavily_wounded_on_the_1_w_that_magic_gave():
    game = Game().critical(LEFT_ARM, 5)
    game.do(cast_spell, dice="D6=1")
    assert cancel(game).state == (1, HEAVY)


@pytest.mark.parametrize("points", [1, 0])
def test_a_cancelled_critical_takes_insanity_back_to_0_and_no_lower(points):
    game = Game().critical(LEFT_ARM, 5)
    game.hans.insanity = points
    assert cancel(game).hans.insanity == 0


def test_weeks_of_halving_come_back_though_the_leg_that_brought_them_is_gone():
    game = Game().critical(LEFT_LEG, 13, dice=PASS + "D4=1").injure("severed", LEFT_LEG, loss="none").advance(DAY)
    game.critical(RIGHT_LEG, 13, dice=PASS + "D4=1").injure("severed", RIGHT_LEG, loss="none")
    assert game.the(Weakness).ends == START + DAY + 10 * WEEK
    assert cancel(game).the(Weakness).ends == START + 10 * WEEK


@pytest.mark.parametrize(
    "suffer",
    [
        lambda game: game.injure("none"),
        lambda game: game.do(set_conscious, False),
        lambda game: game.critical(BODY, 10).operate("bleeding", 140).advance(2 * DAY),
    ],
    ids=["a critical with no injury", "a knock-out", "a convalescence"],
)
def test_what_else_a_cancelled_death_ends(suffer):
    game = Game()
    suffer(game)
    cancel(game.injure("fatal"))
    assert (game.state, game.hans.injuries, game.hans.clocks) == ((1, HEAVY), [], [])


def test_an_infection_weeks_of_halving_and_a_waiting_critical_outlast_a_cancelled_death():
    game = Game().critical(BODY, 11, dice="D6=1 D6=1 D6=1").aid("other", dice=PASS).hurt(2, LEFT_ARM)
    game.do(add_infection, None)
    before = game.hans.copy()
    assert len(before.conditions) == 3
    assert cancel(game.critical(HEAD, 16)).hans.conditions == before.conditions
