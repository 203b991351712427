from fractions import Fraction

import pytest
from icepool import Die, d

from rules.campaign.conditions import Bleeding, Effect
from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.corrections import add_own_effect, set_time_left
from rules.errors import Refusal
from rules.events import Bled
from rules.injuries.bleeding import chance_of_dying_next_round, open_wounds
from rules.tables.criticals import deadly_from
from rules.treatment.first_aid import Aid, choose_task, open_tasks
from tests.rules.kit import (
    BODY,
    DAY,
    DEAD,
    FAIL,
    HEAD,
    HOUR,
    LEFT_ARM,
    LIGHT,
    PASS,
    ROUND,
    SEVERE,
    START,
    WEEK,
    Game,
    state,
)


@pytest.mark.parametrize(("loss", "dice", "left"), [(None, "", 5), ("1", "", 5), ("D4", "D4=4", 2), ("D6", "D6=6", 0)])
def test_loss_each_round_and_no_risk_down_to_0(loss, dice, left):
    game = Game().injure("bleeding", loss=loss)
    game.hans.pools[0].wounds = 6
    assert game.rounds(dice=dice).state == (left, SEVERE)


@pytest.mark.parametrize(("excess", "deadly"), [(1, 51), (2, 41), (3, 31), (4, 21), (5, 10)])
@pytest.mark.parametrize("left", [0, 1])
def test_sudden_death(excess, deadly, left):
    for roll, category in ((deadly - 1, SEVERE), (deadly, DEAD)):
        game = Game().injure("bleeding", loss="D6")
        game.hans.pools[0].wounds = left
        assert game.rounds(dice=f"D6={excess + left} D100={roll}").state == (0, category)
        assert [(bled.excess, bled.roll.total) for bled in game.events(Bled)] == [(excess, roll)]


@pytest.mark.parametrize("dice", ["D6=3 D6=3", "D6=6 D6=6"])
def test_wounds_in_one_pool_add_up_and_an_excess_of_6_always_kills(dice):
    game = Game().injure("bleeding", loss="D6").injure("bleeding", loss="D6").rounds(dice=f"{dice} D100=1")
    assert game.hans.death.cause is Cause.BLOOD_LOSS


def test_the_excess_does_not_build_up_over_rounds():
    game = Game().injure("bleeding").rounds(5, dice="D100=50 D100=50 D100=51")
    assert (game.hans.category, game.elapsed, game.left_over) == (DEAD, 3 * ROUND, 2 * ROUND)


def test_bleeding_goes_on_outside_combat():
    assert Game().injure("bleeding").rest(DAY, dice=FAIL).elapsed == ROUND


def test_each_pool_bleeds_by_itself():
    game = Game(pools="distributed").injure("bleeding", HEAD).injure("bleeding", LEFT_ARM)
    assert game.rounds(dice="D100=50 D100=50").pools == [0, 8, 0, 12, 9, 9]
    assert game.rounds(dice="D100=51").hans.death.location is HEAD


def test_staunching_is_tried_once_a_round_by_each():
    game = Game().injure("bleeding").aid("staunch", roll=51)
    game.aid("staunch", by=game.surgeon, roll=56)
    for healer in (game.healer, game.surgeon):
        with pytest.raises(Refusal, match="this round"):
            game.aid("staunch", by=healer)
    game.rounds(dice=PASS).aid("staunch", by=game.surgeon, roll=56).aid("staunch", roll=50)
    assert game.rounds(10).state == (0, SEVERE)
    with pytest.raises(Refusal, match="no bleeding"):
        game.aid("staunch")


@pytest.mark.parametrize(("at", "still_open"), [(None, "1"), (BODY, "D6")])
def test_staunching_takes_the_wound_named_or_the_worst(at, still_open):
    game = Game().injure("bleeding").injure("bleeding", HEAD, loss="D6").aid("staunch", at=at, dice=PASS)
    assert [wound.loss for wound in open_wounds(game.hans)] == [still_open]


@pytest.mark.parametrize("kind", ["bleeding", "severed"])
def test_staunched_or_not_death_comes_after_24_hours(kind):
    game = Game().injure(kind, LEFT_ARM).aid("staunch", dice=PASS)
    assert game.turns(DAY, state) == ((0, SEVERE), (0, DEAD))
    assert game.hans.death.cause is Cause.NO_OPERATION


def test_beginning_the_operation_in_time_is_enough():
    game = Game().injure("bleeding").aid("staunch", dice=PASS).advance(DAY - ROUND)
    assert game.operate("bleeding", 140).advance(26 * HOUR).hans.conscious


def test_only_the_pool_that_bleeds_takes_damage():
    game = Game(pools="distributed").hurt(6, HEAD).aid(dice=PASS).injure("bleeding", LEFT_ARM).rounds(dice=PASS)
    assert [bled.change.location for bled in game.events(Bled)] == [LEFT_ARM]
    assert game.hans.category_of(game.hans.pool_at(HEAD)) is LIGHT


def test_a_death_from_two_wounds_is_put_down_to_the_faster():
    game = Game().injure("bleeding", HEAD).injure("bleeding", LEFT_ARM, loss="D4").rounds(dice="D4=1 " + FAIL)
    assert game.hans.death.location is LEFT_ARM


def test_what_falls_due_within_a_round_neither_adds_nor_skips_a_loss():
    game = Game().injure("bleeding")
    game.do(add_own_effect, "Dazzled", {}, ROUND // 2)
    game.rounds(2, dice=PASS * 2)
    assert [entry.at - START for entry in game.scene.log if isinstance(entry.event, Bled)] == [ROUND, 2 * ROUND]


def test_a_wound_that_one_healer_failed_to_staunch_is_still_open_to_others():
    game = Game().injure("bleeding").aid("staunch", dice=FAIL)
    assert open_tasks(Aid.STAUNCH, game.hans, START) == [game.the(Bleeding)]
    assert choose_task(Aid.STAUNCH, game.hans, START) is game.the(Bleeding)


@pytest.mark.parametrize("rounds", [(1, 4), (4, 1)])
def test_of_two_countdowns_the_shorter_is_staunched_first(rounds):
    game = Game()
    for each in rounds:
        game.critical(HEAD, 12, dice=f"D4={each}")
    assert game.aid("staunch", dice=PASS).rounds(9).elapsed == 4 * ROUND


def test_a_countdowns_last_round_is_certain_death_whatever_else_they_suffer_from():
    game = Game().injure("other").critical(HEAD, 12, dice="D4=1")
    assert chance_of_dying_next_round(game.hans, START) == 1


def test_the_24_hours_kill_before_a_longer_countdown():
    game = Game().critical(HEAD, 12, dice="D4=1")
    game.do(set_time_left, game.the(Bleeding), 2 * DAY)
    assert (game.advance(WEEK).elapsed, game.hans.death.cause) == (DAY, Cause.NO_OPERATION)


@pytest.mark.parametrize(
    ("wounds", "losses", "dice"),
    [
        (8, ["D10-9", "2D6-4", "3"], [d(10) - 9, 2 @ d(6) - 4, Die([3])]),
        (0, ["D4-2"], [d(4) - 2]),
        (300, ["10D20-30", "9D20+D7", "10D20"], [10 @ d(20) - 30, 9 @ d(20) + d(7), 10 @ d(20)]),
    ],
)
def test_the_chance_of_dying_is_exact_for_any_losses(wounds, losses, dice):
    hans = Game().hans
    hans.pools[0].wounds = wounds
    hans.effects = [Effect(EffectKind.CUSTOM, loses=loss) for loss in losses]
    total = sum(die.clip(0, None) for die in dice)
    deadly_faces = sum(ways * (101 - deadly_from(loss - wounds)) for loss, ways in total.items() if loss > wounds)
    assert chance_of_dying_next_round(hans, START) == Fraction(deadly_faces, 100 * total.denominator())
