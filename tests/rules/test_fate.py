import pytest

from rules.campaign.effects import EffectKind
from rules.errors import Refusal
from rules.fate import spend_fate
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
    PASS,
    SEVERE,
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
