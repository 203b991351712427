import pytest
from icepool import d, d100

from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Armour
from rules.corrections import add_own_effect
from rules.errors import Refusal
from rules.events import Bled, Fell
from rules.injuries.bleeding import chance_of_dying_next_round
from rules.injuries.hazards import fall
from rules.treatment.magic import drink_potion
from tests.rules.kit import BODY, DEAD, FAIL, HEAVY, LEFT_ARM, LIGHT, PASS, ROUND, START, UNHURT, Game


def suffering(game, rounds=None, **effect):
    game.do(add_own_effect, "Burning", changes={}, seconds=rounds and rounds * ROUND, **effect)
    return game


@pytest.mark.parametrize(
    ("yards", "die", "left", "criticals"), [(1, 6, 8, []), (3, 6, 8, []), (3, 1, 3, []), (5, 2, 0, []), (6, 1, 0, [3])]
)
def test_a_fall_costs_2_w_a_yard_less_d6_whatever_the_toughness_and_armour(yards, die, left, criticals):
    game = Game(T=9)
    game.hans.armour = Armour({BODY: 2}, shield=True)
    game.do(fall, yards, dice=f"D6={die}")
    assert (game.pools, [each.critical for each in game.hans.injuries]) == ([left], criticals)


def test_a_fall_lands_on_one_pool_and_may_bring_shock():
    game = Game(pools="distributed", shock="on")
    game.do(fall, 3, dice="D6=2 D100=40 " + FAIL)
    assert (game.pools, game.hans.conscious) == ([6, 8, 4, 12, 9, 9], False)


def test_an_effect_drains_at_each_of_its_rounds_and_needs_no_operation():
    game = suffering(Game(shock="on"), 3, loses="2")
    assert [game.rounds().state[0] for _ in range(4)] == [6, 4, 2, 2]
    assert (game.hans.category, game.hans.conditions) == (LIGHT, [])


@pytest.mark.parametrize(("at", "pools"), [(None, [6, 8, 8, 9, 9, 9]), (LEFT_ARM, [6, 8, 5, 12, 9, 9])])
def test_it_drains_its_own_location_or_else_the_body(at, pools):
    assert suffering(Game(pools="distributed"), loses="D4", location=at).rounds(dice="D4=3").pools == pools


def test_a_loss_below_1_costs_nothing():
    assert suffering(Game(), loses="D4-2").rounds(2, dice="D4=1 D4=2").state == (8, UNHURT)


def test_at_0_w_it_risks_sudden_death_as_bleeding_does():
    game = suffering(Game().hurt(7), loses="3")
    assert game.rounds(dice="D100=40").state == (0, HEAVY)
    death = game.rounds(dice="D100=31").hans.death
    assert (death.cause, death.note) == (Cause.HAZARD, "Burning")


def test_it_is_not_staunched():
    game = suffering(Game().hurt(3), loses="1")
    with pytest.raises(Refusal, match="no bleeding"):
        game.aid("staunch", dice=PASS)
    game.do(drink_potion, dice="D6=6 D6=6")
    assert game.rounds().state == (7, LIGHT)


def test_a_fatal_effect_kills_when_it_runs_out():
    game = suffering(Game(), 3, fatal=True)
    assert [chance_of_dying_next_round(game.rounds().hans, game.campaign.now) for _ in range(2)] == [0, 1]
    death = game.rounds(5).hans.death
    assert (death.at, death.cause, death.note) == (START + 3 * ROUND, Cause.HAZARD, "Burning")


@pytest.mark.parametrize(("loses", "die"), [("2", d(1) + 1), ("2D6+1", 2 @ d(6) + 1), ("D6-3", (d(6) - 3).clip(0))])
@pytest.mark.parametrize("left", [0, 1, 3, 8])
def test_the_chance_of_dying_of_an_effect_and_a_wound_together(loses, die, left):
    game = suffering(Game().injure("bleeding", loss="D4"), loses=loses)
    game.hans.pools[0].wounds = left
    deadly = {1: 51, 2: 41, 3: 31, 4: 21, 5: 10}
    dies = (die + d(4) - left).map(lambda excess: excess > 0 and d100 >= deadly.get(excess, 1))
    assert chance_of_dying_next_round(game.hans, START) == dies.probability(True)


@pytest.mark.parametrize(
    ("effect", "why"),
    [
        ({"fatal": True}, "kills when it runs out"),
        ({"loses": "fire"}, "not a number or dice"),
        ({"loses": "11D4"}, "at most 10 dice"),
        ({"loses": "D21"}, "at most 20 sides"),
        ({"loses": "9-D4"}, "adds up"),
        ({"loses": "D4-4"}, "never cost"),
    ],
)
def test_effects_that_are_refused(effect, why):
    with pytest.raises(Refusal, match=why):
        suffering(Game(), **effect)


@pytest.mark.parametrize("harm", [lambda game: game.do(fall, 3), lambda game: suffering(game, loses="1")])
def test_the_dead_are_past_harm(harm):
    with pytest.raises(Refusal, match="dead"):
        harm(Game().injure("fatal"))


def test_a_fall_is_reported_with_its_die():
    game = Game()
    game.do(fall, 3, dice="D6=2")
    assert [(each.yards, each.roll.total, each.loss) for each in game.events(Fell)] == [(3, 2, 4)]


@pytest.mark.parametrize(("loses", "dice", "left"), [("10D20", "D20=2 " * 10, 10), ("D1", "D1=1", 29)])
def test_the_most_and_the_least_dice_that_an_effect_may_lose(loses, dice, left):
    assert suffering(Game(W=30), loses=loses).rounds(dice=dice).pools == [left]


def test_a_round_that_costs_nothing_is_no_new_damage():
    game = suffering(Game().hurt(8).aid(dice=PASS), loses="D4-2")
    assert (game.rounds(dice="D4=2").state, game.events(Bled)) == ((1, LIGHT), [])


def test_a_fatal_effect_is_over_once_it_has_killed():
    game = suffering(Game(), 1, fatal=True).rounds()
    assert (game.hans.category, game.effects) == (DEAD, [])


def test_the_dead_take_no_fatal_effect_but_may_be_given_a_harmless_one():
    game = Game().injure("fatal")
    with pytest.raises(Refusal, match="dead"):
        suffering(game, 3, fatal=True)
    assert suffering(game).effects == [EffectKind.CUSTOM]


def test_two_like_effects_can_be_told_apart():
    first, second = suffering(suffering(Game())).hans.effects
    assert first.id != second.id


def test_an_effect_outlasts_the_limb_that_it_drains():
    game = suffering(Game(), loses="1", location=LEFT_ARM).injure("severed", LEFT_ARM, loss="none")
    assert game.effects == [EffectKind.CUSTOM, EffectKind.MISSING]


@pytest.mark.parametrize("loses", ["D11-10", "D20-19", "2D4-7"])
def test_an_effect_that_bites_in_under_one_round_in_ten_is_refused(loses):
    with pytest.raises(Refusal, match="one round in ten"):
        suffering(Game(), loses=loses)


def test_an_effect_that_bites_in_just_one_round_in_ten_is_allowed():
    assert suffering(Game(), loses="D10-9").rounds(dice="D10=10").pools == [7]


def test_at_most_five_effects_drain_one_character():
    game = suffering(Game())
    for _ in range(5):
        suffering(game, loses="1")
    assert game.rounds().pools == [3]
    with pytest.raises(Refusal, match="At most 5 effects"):
        suffering(game, loses="1")
