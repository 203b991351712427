import msgspec
import pytest
from msgspec.structs import replace

from rules.body import Location
from rules.campaign.character import Pool
from rules.campaign.conditions import UnnamedCritical
from rules.corrections import set_conscious
from rules.errors import Refusal
from rules.profile import Stat
from rules.roster import change_profile, change_settings
from tests.rules.kit import (
    BODY,
    DAY,
    DEAD,
    HEAD,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    PASS,
    SEVERE,
    UNHURT,
    WEEK,
    Game,
    state,
)


def convert(game, pools):
    change_settings(game.campaign, replace(game.campaign.settings, pools=pools))
    return game


@pytest.mark.parametrize(
    ("wounds", "head", "body", "leg"),
    [(6, 5, 9, 7), (3, 2, 5, 3), (1, 1, 2, 1), (2, 2, 3, 2), (5, 4, 8, 6), (15, 11, 23, 17), (999, 749, 1499, 1099)],
)
def test_sizes_round_half_up(wounds, head, body, leg):
    assert Game(W=wounds, pools="distributed").pools == [head, wounds, wounds, body, leg, leg]


def test_a_pools_own_excess_is_the_critical_and_nothing_spills_over():
    game = Game(pools="distributed").hurt(9, HEAD)
    assert (game.pools, game.the(UnnamedCritical).critical) == ([0, 8, 8, 12, 9, 9], 3)


def test_an_omitted_location_is_rolled():
    assert Game(pools="distributed").hurt(2, dice="D100=81").pools == [6, 8, 8, 12, 7, 9]


def test_the_worst_pool_gives_the_category():
    game = Game(pools="distributed")
    blows = ((10, BODY), (5, HEAD), (9, LEFT_ARM))
    assert [game.hurt(*blow).hans.category for blow in blows] == [LIGHT, HEAVY, SEVERE]
    assert [game.hans.category_of(pool) for pool in game.hans.pools] == [HEAVY, UNHURT, SEVERE, LIGHT, UNHURT, UNHURT]


def test_an_injury_without_a_location_is_in_the_body():
    assert Game(pools="distributed").injure("other").pools == [6, 8, 8, 0, 9, 9]


def test_an_operation_restores_its_own_pool_and_a_stump_keeps_one():
    game = Game(pools="distributed").hurt(6, HEAD).injure("severed", LEFT_LEG)
    game.operate("amputation", 140, 140, dice="D6=1")
    assert game.rest(26 * HOUR + WEEK).pools == [0, 8, 8, 12, 9, 1]
    assert game.rest(WEEK).pools == [0, 8, 8, 12, 9, 9]


@pytest.mark.parametrize(
    ("pools", "at", "loss", "impaired"),
    [
        ("distributed", HEAD, 2, False),
        ("distributed", HEAD, 3, True),
        ("distributed", LEFT_LEG, 4, False),
        ("distributed", LEFT_LEG, 5, True),
        ("single", HEAD, 8, False),
    ],
)
def test_impaired_at_half(pools, at, loss, impaired):
    hans = Game(pools=pools).hurt(loss, at).hans
    assert hans.impaired(hans.pool_at(at)) is impaired


@pytest.mark.parametrize(
    ("loss", "maximum", "after"),
    [(0, 12, (12, UNHURT)), (0, 1, (1, UNHURT)), (3, 12, (5, LIGHT)), (3, 4, (4, UNHURT)), (8, 12, (0, HEAVY))],
)
def test_a_new_maximum(loss, maximum, after):
    game = Game().hurt(loss)
    game.do(change_profile, {Stat.W: maximum})
    assert game.state == after


def test_a_new_maximum_pool_by_pool():
    game = Game(pools="distributed").hurt(1, HEAD)
    game.do(change_profile, {Stat.W: 20})
    assert game.pools == [5, 20, 20, 30, 22, 22]


def test_a_refused_edit_and_an_edit_of_the_dead():
    game = Game().injure("fatal")
    with pytest.raises(Refusal, match="W must be"):
        game.do(change_profile, {Stat.W: 0})
    game.do(change_profile, {Stat.W: 12, Stat.T: 5})
    assert (game.state, game.hans.profile[Stat.T]) == ((0, DEAD), 5)


@pytest.mark.parametrize(("loss", "body"), [(0, 12), (2, 9), (3, 8), (4, 6), (6, 3), (7, 1), (8, 0)])
def test_the_body_takes_the_single_pools_share(loss, body):
    assert convert(Game().hurt(loss), "distributed").pools == [6, 8, 8, body, 9, 9]


def test_the_injured_location_takes_it_instead():
    game = Game().injure("broken", LEFT_LEG)
    assert convert(game, "distributed").pools == [6, 8, 8, 12, 9, 0]
    convert(game, "single").operate("fracture", 170, dice="D3=1 D3=2")
    assert convert(game, "distributed").pools == [6, 8, 8, 12, 9, 5]


@pytest.mark.parametrize(("head", "body", "single"), [(0, 0, 8), (3, 3, 4), (1, 9, 2), (5, 10, 1), (0, 1, 7)])
def test_the_single_pool_takes_the_worst_locations_share(head, body, single):
    assert convert(Game(pools="distributed").hurt(head, HEAD).hurt(body, BODY), "single").pools == [single]


@pytest.mark.parametrize("wounds", [1, 2, 3, 4, 6, 13, 40])
@pytest.mark.parametrize("treated", [False, True])
def test_no_conversion_changes_a_category(wounds, treated):
    for at in (None, *Location):
        there, back = ("single", "distributed") if at else ("distributed", "single")
        for left in range(Game(W=wounds, pools=back).hans.pool_at(at).wounds + 1):
            game = Game(W=wounds, pools=back)
            game.hans.pool_at(at).wounds, game.hans.pool_at(at).treated = left, treated
            before = game.hans.category
            assert [convert(game, pools).hans.category for pools in (there, back)] == [before, before], (at, left)


@pytest.mark.parametrize(("before", "after"), [("single", "distributed"), ("distributed", "single")])
def test_a_sleeper_still_gets_what_the_operation_promised(before, after):
    game = Game(pools=before).injure("bleeding", LEFT_ARM).operate("bleeding", 170, dice="D3=2")
    convert(game, after).advance(26 * HOUR)
    assert (game.hans.pool_at(LEFT_ARM).wounds, game.hans.category) == (3, LIGHT)


def test_a_limb_that_was_set_before_the_conversion_heals_like_any_other_pool():
    game = Game().injure("other", HEAD).injure("broken", LEFT_LEG)
    convert(game.operate("fracture", 100, dice="D4=1"), "distributed")
    leg = game.hans.pool_at(LEFT_LEG)
    assert (leg.wounds, game.hans.category_of(leg), game.hans.category) == (1, LIGHT, SEVERE)
    assert game.rest(DAY).pools[5] == 2


def test_hours_on_the_road_are_no_rest_for_the_single_pool():
    game = convert(Game(pools="distributed").hurt(6, BODY).advance(23 * HOUR), "single")
    assert game.turns(DAY, lambda game: game.pools, PASS, game.healer) == ([4], [7])


def test_the_dead_gain_nothing_from_a_new_maximum():
    game = Game(pools="distributed").injure("fatal", HEAD)
    game.do(change_profile, {Stat.W: 20})
    assert game.pools == [0, 8, 8, 12, 9, 9]


def test_another_setting_leaves_the_pools_alone():
    game = Game(pools="distributed").hurt(1, HEAD).hurt(2, BODY)
    change_settings(game.campaign, replace(game.campaign.settings, shock="on"))
    assert (game.pools, game.campaign.settings.shock) == ([5, 8, 8, 10, 9, 9], "on")


def test_each_stump_takes_the_loss_and_gets_its_own_1_w():
    game = Game()
    for limb in (LEFT_ARM, LEFT_LEG):
        game.operate("amputation", 140, 140, at=limb, dice="D6=1")
    hans = convert(game, "distributed").hans
    assert [hans.category_of(pool) for pool in hans.pools] == [UNHURT, UNHURT, SEVERE, UNHURT, UNHURT, SEVERE]
    assert game.advance(26 * HOUR + WEEK).pools == [6, 8, 1, 12, 9, 1]


def test_the_single_pool_is_owed_the_worse_of_two_recoveries():
    game = Game(pools="distributed").injure("bleeding", HEAD).injure("bleeding", LEFT_ARM)
    game.operate("bleeding", 140, at=HEAD).operate("bleeding", 60, at=LEFT_ARM)
    convert(game, "single").do(set_conscious, True)
    assert game.state == (1, HEAVY)


@pytest.mark.parametrize(("wounds", "loss"), [(8, 10), (3, 3)])
def test_a_share_that_rounds_to_1_w_is_raised_to_2_to_stay_lightly_wounded(wounds, loss):
    game = convert(Game(W=wounds, pools="distributed").hurt(loss, BODY), "single")
    assert (game.state, game.hans.pools[0].treated) == ((2, LIGHT), False)


def test_a_treated_1_w_takes_its_share_like_any_other():
    assert convert(Game(W=2).hurt(2).aid(dice=PASS), "distributed").pools[3] == 2


def test_a_critical_from_before_the_conversion_can_be_named_in_any_location():
    game = convert(Game().hurt(10), "distributed").injure("broken", LEFT_LEG)
    assert [(injury.location, injury.critical) for injury in game.hans.injuries] == [(LEFT_LEG, 2)]


def test_another_characteristic_leaves_w_alone():
    game = Game().hurt(3)
    game.do(change_profile, {Stat.T: 5})
    assert (game.state, game.hans.profile[Stat.T]) == ((5, LIGHT), 5)


def test_merging_pools_does_not_bring_the_next_days_w_any_sooner():
    game = Game(pools="distributed").hurt(7, BODY).advance(20 * HOUR).rest(6 * HOUR)
    assert (game.pools[3], convert(game, "single").pools) == (6, [4])
    assert game.turns(22 * HOUR, state) == ((4, LIGHT), (5, LIGHT))


@pytest.mark.parametrize(("wounds", "category", "dice", "after"), [(1, HEAVY, PASS, 2), (4, LIGHT, PASS + "D3=2", 6)])
def test_a_pool_saved_with_nothing_but_its_w_has_had_no_first_aid(wounds, category, dice, after):
    game = Game()
    game.hans.pools = [msgspec.convert({"wounds": wounds}, Pool)]
    assert game.hans.category is category
    assert game.aid(dice=dice).state == (after, LIGHT)
