import pytest

from rules.attacks.wielding import strike_of, strike_with_bonus
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import HAND_WEAPON, Armour
from rules.errors import Refusal
from rules.events import Blow, Change, Damaged, DamageRolled, Located
from rules.injuries.blows import armour_points, damage, hit, roll_damage
from rules.reporting import players_log
from tests.rules.kit import (
    BODY,
    DEAD,
    FAIL,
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


def wearing(armour, **options):
    game = Game(**options)
    game.hans.armour = armour
    return game


def lost_to(game, rolled, location, **options):
    game.do(hit, rolled, location=location, **options)
    return game.events(Damaged)[0].loss


@pytest.mark.parametrize(("location", "loss"), [(HEAD, 3), (BODY, 2), (LEFT_ARM, 4)])
def test_what_is_worn_comes_off_where_the_blow_lands(location, loss):
    assert lost_to(wearing(Armour({HEAD: 1, BODY: 2}, shield=True)), 8, location) == loss


@pytest.mark.parametrize(("armour", "loss"), [(0, 3), (2, 1)])
def test_stated_armour_stands_in_for_all_that_is_worn(armour, loss):
    assert lost_to(wearing(Armour(leather=(BODY,), shield=True)), 6, BODY, armour=armour) == loss


@pytest.mark.parametrize(("otherwise", "loss"), [(0, 0), (1, 0), (2, 1), (3, 2), (4, 4), (5, 5)])
@pytest.mark.parametrize("shield", [False, True])
def test_leather_stops_1_w_of_a_blow_that_would_cost_1_to_3(otherwise, loss, shield):
    game, rolled = wearing(Armour(leather=(BODY,), shield=shield)), 3 + int(shield) + otherwise
    assert (lost_to(game, rolled, BODY), lost_to(game, rolled, HEAD)) == (loss, otherwise)


@pytest.mark.parametrize(
    ("maim", "points"),
    [
        (lambda game: game.injure("broken", LEFT_ARM), 0),
        (lambda game: game.have(EffectKind.MISSING, RIGHT_ARM), 0),
        (lambda game: game.critical(LEFT_ARM, 3), 0),
        (lambda game: game.critical(LEFT_ARM, 3).rounds(2), 1),
        (lambda game: game.injure("broken", LEFT_LEG), 1),
    ],
)
def test_a_shield_takes_two_good_arms(maim, points):
    game = maim(wearing(Armour(shield=True)))
    assert set(armour_points(game.campaign, game.hans).values()) == {points}


@pytest.mark.parametrize(
    ("dice", "bonus", "total"),
    [
        ("D6=1", 0, 5),
        ("D6=5", 2, 11),
        ("D6=1", -9, 0),
        ("D6=6 D100=41", 0, 10),
        ("D6=6 D100=40 D6=5", 0, 15),
        ("D6=6 D100=40 D6=6 D6=6 D6=1", 1, 24),
    ],
)
def test_rolled_damage(dice, bonus, total):
    game = Game()
    assert game.run(roll_damage, strike_with_bonus(game.add("Orc", S=4, WS=40), bonus), game.hans, dice=dice) == total


def test_rolled_damage_uses_current_values():
    game = Game().have(EffectKind.GROGGY)
    assert game.run(roll_damage, strike_of(game.hans, HAND_WEAPON), game.healer, dice="D6=6 D100=31") == 8


def test_with_no_ws_there_is_no_extra_die():
    game = Game(WS=None)
    assert game.run(roll_damage, strike_of(game.hans, HAND_WEAPON), game.healer, dice="D6=6") == 9
    assert game.events(DamageRolled)[0].test is None


def test_a_hidden_attackers_dice_are_secret():
    game = Game()
    game.hans.hidden = True
    game.run(roll_damage, strike_of(game.hans, HAND_WEAPON), game.healer, dice="D6=6 " + FAIL)
    assert game.scene.log and not players_log(game.campaign, game.scene.log)


def test_a_blow_needs_the_attackers_strength():
    with pytest.raises(Refusal, match="needs Hans's S"):
        strike_of(Game(S=None).hans, HAND_WEAPON)


@pytest.mark.parametrize(
    ("armour", "pools", "rolled", "decides"),
    [
        (Armour(), "single", 11, False),
        (Armour(), "single", 12, True),
        (Armour(shield=True), "single", 7, False),
        (Armour({HEAD: 1}), "single", 7, True),
        (Armour({HEAD: 1}), "single", 3, False),
        (Armour(leather=(HEAD,)), "single", 6, True),
        (Armour(leather=(HEAD,)), "single", 7, False),
        (Armour(), "distributed", 4, True),
        (Armour(), "distributed", 3, False),
    ],
)
def test_the_location_die_counts_as_a_roll_only_if_it_decided_something(armour, pools, rolled, decides):
    game = wearing(armour, pools=pools)
    game.do(hit, rolled, dice="D100=60")
    assert game.scene.rolled is decides


@pytest.mark.parametrize(("loss", "decides"), [(0, False), (1, True)])
def test_plain_damage_rolls_for_a_pool(loss, decides):
    game = Game(pools="distributed")
    game.do(damage, loss, dice="D100=1")
    assert (game.pools[0], game.scene.rolled) == (6 - loss, decides)


@pytest.mark.parametrize("hidden", [False, True])
def test_the_blow_that_follows_rolled_damage_is_no_secret(hidden):
    game = Game()
    orc = game.add("Orc")
    orc.hidden = hidden
    game.run(
        lambda scene: hit(scene, game.hans, roll_damage(scene, strike_of(orc, HAND_WEAPON), game.hans), location=BODY),
        dice="D6=2",
    )
    seen = [entry.event for entry in players_log(game.campaign, game.scene.log)]
    assert [event.loss for event in seen if isinstance(event, Damaged)] == [2]


@pytest.mark.parametrize(("rolled", "counts"), [(3, False), (4, True)])
def test_leather_is_not_credited_with_a_blow_that_would_cost_nothing(rolled, counts):
    game = wearing(Armour(leather=(BODY,)))
    assert (lost_to(game, rolled, BODY), game.events(Damaged)[0].blow.leather) == (0, counts)


def test_each_category_is_worse_than_the_one_before():
    assert UNHURT < LIGHT < HEAVY < SEVERE < DEAD
