import pytest

from rules.campaign.conditions import UnnamedCritical
from rules.campaign.effects import EffectKind
from rules.errors import Refusal
from rules.events import Blow, Change, Damaged, Located
from rules.injuries.blows import hit
from tests.rules.kit import (
    BODY,
    HEAD,
    HEAVY,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    RIGHT_ARM,
    RIGHT_LEG,
    SEVERE,
    UNHURT,
    Game,
)


@pytest.mark.parametrize(
    ("loss", "left", "category", "criticals"),
    [
        (0, 8, UNHURT, []),
        (1, 7, LIGHT, []),
        (6, 2, LIGHT, []),
        (7, 1, HEAVY, []),
        (8, 0, HEAVY, []),
        (9, 0, SEVERE, [1]),
        (20, 0, SEVERE, [12]),
    ],
)
def test_categories_and_critical_value(loss, left, category, criticals):
    game = Game().hurt(loss)
    assert game.state == (left, category)
    assert [injury.critical for injury in game.hans.injuries] == criticals
    assert game.events(Damaged) == [Damaged(None, None, loss, Change(None, 8, left, 8), sum(criticals))]
    assert game.hans.conscious


def test_each_blow_on_0_w_is_a_critical_of_its_own():
    game = Game().hurt(8).hurt(2).hurt(0).hurt(3)
    assert [critical.critical for critical in game.hans.all_of(UnnamedCritical)] == [2, 3]


def test_a_rat_on_its_only_point_is_unhurt():
    game = Game(W=1)
    assert game.state == (1, UNHURT)
    assert game.hurt(1).state == (0, HEAVY)


@pytest.mark.parametrize("pools", ["single", "distributed"])
@pytest.mark.parametrize(
    ("toughness", "rolled", "armour", "loss"),
    [("on", 9, 2, 4), ("on", 4, 0, 1), ("on", 3, 0, 0), ("on", 1, 5, 0), ("off", 9, 2, 7), ("off", 1, 2, 0)],
)
def test_a_blow_is_reduced_by_toughness_and_armour(pools, toughness, rolled, armour, loss):
    game = Game(toughness=toughness, pools=pools)
    game.do(hit, rolled, armour=armour, location=LEFT_ARM)
    assert game.hans.pool_at(LEFT_ARM).wounds == 8 - loss
    assert game.events(Damaged)[0].blow == Blow(rolled, 3 if toughness == "on" else None, armour)


def test_a_blow_meets_current_toughness():
    game = Game().have(EffectKind.GROGGY)
    game.do(hit, 5, location=BODY)
    assert game.state == (5, LIGHT)


@pytest.mark.parametrize(
    ("rolls", "location"),
    [
        ((1, 15), HEAD),
        ((16, 35), RIGHT_ARM),
        ((36, 55), LEFT_ARM),
        ((56, 80), BODY),
        ((81, 90), RIGHT_LEG),
        ((91, 100), LEFT_LEG),
    ],
)
def test_hit_location(rolls, location):
    for roll in rolls:
        game = Game()
        game.do(hit, 12, dice=f"D100={roll}")
        assert game.the(UnnamedCritical).location is location


@pytest.mark.parametrize(
    ("attack", "number", "location"),
    [(27, 72, BODY), (5, 50, LEFT_ARM), (10, 1, HEAD), (100, 100, LEFT_LEG), (1, 10, HEAD), (99, 99, LEFT_LEG)],
)
def test_the_attack_roll_is_reversed(attack, number, location):
    game = Game()
    game.do(hit, 4, attack_roll=attack)
    (located,) = game.events(Located)
    assert (located.roll.total, located.number, located.location) == (attack, number, location)
    assert not game.scene.rolled


def test_the_dead_take_no_damage():
    game = Game().injure("fatal")
    with pytest.raises(Refusal, match="dead"):
        game.hurt(1)
    with pytest.raises(Refusal, match="dead"):
        game.do(hit, 9)


def test_an_attack_roll_is_reported_as_typed():
    game = Game()
    game.do(hit, 5, attack_roll=27)
    assert [(each.roll.total, each.roll.typed, each.number) for each in game.events(Located)] == [(27, True, 72)]
