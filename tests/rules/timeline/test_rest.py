import pytest

from rules.campaign.effects import EffectKind
from rules.corrections import add_infection, set_conscious
from rules.events import Healed
from tests.rules.kit import (
    BODY,
    DAY,
    FAIL,
    HEAD,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LIGHT,
    MINUTE,
    PASS,
    ROUND,
    START,
    UNHURT,
    WEEK,
    YEAR,
    Game,
    state,
)


def hurt(**options):
    """Lightly wounded, on 10 of 60 W."""
    return Game(W=60, **options).hurt(50)


def wounds(game):
    return game.pools[0]


def test_a_day_is_24_hours():
    assert hurt().turns(DAY, wounds) == (10, 11)


@pytest.mark.parametrize("toughness", [0, 1, 3, 5])
def test_an_unattended_week_is_7_plus_t(toughness):
    game = hurt(T=toughness)
    assert game.turns(WEEK, wounds) == (16, 17 + toughness)
    assert game.turns(WEEK, wounds) == (23 + toughness, 24 + 2 * toughness)


def test_the_week_gives_current_t():
    assert wounds(hurt().have(EffectKind.GROGGY).rest(WEEK)) == 19


@pytest.mark.parametrize("slices", [1, 7, 14])
def test_time_is_one_line(slices):
    game = hurt()
    for _ in range(slices):
        game.rest(WEEK // slices)
    assert game.state == (20, LIGHT)


@pytest.mark.parametrize("loss", [7, 8, 9])
def test_healing_stops_at_the_maximum(loss):
    game = Game(W=12).hurt(loss).rest(WEEK)
    assert game.state == (12, UNHURT)
    assert all(healed.change.after > healed.change.before for healed in game.events(Healed))


def test_the_heavily_wounded_start_only_once_treated():
    game = Game().hurt(8).rest(YEAR - HOUR)
    assert game.state == (0, HEAVY)
    assert game.aid(dice=PASS).turns(DAY, state) == ((1, LIGHT), (2, LIGHT))


def test_those_who_do_not_rest_do_not_heal():
    game = hurt()
    assert wounds(game.advance(WEEK).rest(WEEK, active=[game.hans])) == 10


@pytest.mark.parametrize(
    ("activity", "still_needed"),
    [([HOUR - ROUND], 4 * HOUR), ([HOUR], DAY), ([30 * MINUTE, 29 * MINUTE], 4 * HOUR), ([30 * MINUTE] * 2, DAY)],
)
def test_an_hour_of_activity_breaks_the_rest_and_less_pauses_it(activity, still_needed):
    game = hurt().rest(20 * HOUR)
    for seconds in activity:
        game.advance(seconds)
    assert game.turns(still_needed, wounds) == (10, 11)


def test_activity_is_counted_day_by_day():
    game = hurt()
    for _ in range(7):
        game.rest(12 * HOUR).advance(59 * MINUTE).rest(12 * HOUR)
    assert wounds(game) == 20


def test_activity_before_the_rest_begins_does_not_count_against_it():
    assert wounds(hurt().advance(50 * MINUTE).rest(12 * HOUR).advance(50 * MINUTE).rest(12 * HOUR)) == 11


@pytest.mark.parametrize("rested", [0, 3 * DAY, 6 * DAY + 23 * HOUR])
@pytest.mark.parametrize("woken", [False, True])
def test_waking_restarts_nothing(rested, woken):
    game = hurt().rest(rested) if rested else hurt()
    game.do(set_conscious, False)
    if woken:
        game.do(set_conscious, True)
    assert game.turns(WEEK - rested, wounds) == (16, 20)


@pytest.mark.parametrize("upset", [lambda game: game.advance(HOUR), lambda game: game.hurt(1)])
@pytest.mark.parametrize("rested", [6 * DAY, 6 * DAY + 20 * HOUR])
def test_days_and_the_week_are_counted_afresh(upset, rested):
    game = hurt().rest(rested)
    upset(game)
    before = wounds(game)
    assert game.turns(WEEK, wounds) == (before + 6, before + 10)


def test_infection_lets_only_every_second_day_heal_but_the_week_still_comes():
    game = hurt()
    game.do(add_infection, None)
    assert [wounds(game.rest(DAY)) for _ in range(8)] == [10, 11, 11, 12, 12, 13, 16, 17]
    game.aid("infection", dice=PASS)
    assert [wounds(game.rest(DAY)) for _ in range(2)] == [18, 19]


def spread():
    """The head on 5 of 15, the left arm on 5 of 20 and the body on 0 of 30."""
    return Game(W=20, pools="distributed").hurt(10, HEAD).hurt(15, LEFT_ARM).hurt(30, BODY)


def test_every_lightly_wounded_pool_gains_the_days_and_the_week():
    assert spread().rest(WEEK).pools == [15, 20, 15, 0, 22, 22]


def test_pools_heal_on_the_road_but_lose_the_week():
    game = spread().advance(DAY - ROUND)
    assert wounds(game) == 5
    assert game.advance(6 * DAY + ROUND).pools == [12, 20, 12, 0, 22, 22]


def test_exertion_loses_only_that_weeks_t():
    game = spread().rest(6 * DAY + 12 * HOUR).advance(HOUR).rest(11 * HOUR)
    assert game.pools[2] == 12
    assert game.turns(WEEK - 11 * HOUR, lambda game: game.pools[2]) == (18, 20)


def test_a_pool_heals_while_another_is_severely_wounded():
    assert spread().injure("other", BODY).rest(2 * DAY).pools == [7, 20, 7, 0, 22, 22]


def test_damage_elsewhere_costs_a_pool_its_week_but_not_its_day():
    assert spread().rest(12 * HOUR).hurt(1, LEFT_ARM).turns(12 * HOUR, wounds) == (5, 6)
    assert spread().rest(DAY).hurt(1, LEFT_ARM).turns(6 * DAY, wounds) == (11, 12)


def test_damage_restarts_the_struck_pools_own_day():
    assert spread().rest(12 * HOUR).hurt(1, HEAD).turns(DAY, wounds) == (4, 5)


def test_care_is_worth_the_same_when_a_pools_day_ends_at_another_hour():
    game = Game(W=20, pools="distributed").hurt(10, HEAD).advance(5 * HOUR)
    assert wounds(game.rest(DAY, game.surgeon, dice=PASS)) == 5 + 9


def test_treating_one_pool_does_not_restart_anothers_day():
    assert spread().rest(12 * HOUR).aid(dice=PASS).turns(12 * HOUR, wounds) == (5, 6)


def test_damage_restarts_the_count_of_every_second_day_while_infected():
    game = Game().hurt(3)
    game.do(add_infection, None)
    game.rest(DAY).hurt(1)
    assert [game.rest(DAY).pools[0] for _ in range(2)] == [4, 5]


def test_each_day_allows_activity_up_to_the_last_second_of_an_hour():
    game = Game().hurt(3).rest(DAY + HOUR).advance(HOUR - 1)
    assert game.rest(23 * HOUR).state == (7, LIGHT)


def test_no_week_ends_a_second_early():
    game = Game(W=40, pools="distributed").hurt(40, BODY).hurt(1, HEAD)
    for before in (20 + 6, 20 + 10 + 6):
        assert [game.rest(seconds).pools[3] for seconds in (WEEK - 1, 1)] == [before, before + 1 + 3]


def test_activity_breaks_one_pools_week_though_another_has_only_begun_to_heal():
    game = Game(W=40, pools="distributed").hurt(30, HEAD).hurt(30, BODY).rest(6 * DAY).aid(at=HEAD, dice=PASS)
    assert game.advance(HOUR).rest(DAY).pools[3] == 30 + 7


def test_on_the_road_each_pool_gains_at_its_own_hour():
    game = Game(pools="distributed").hurt(3, BODY).advance(12 * HOUR).hurt(3, HEAD)
    game.advance(DAY)
    assert [(entry.at - START, entry.event.change.location) for entry in game.scene.log] == [
        (DAY, BODY),
        (DAY + 12 * HOUR, HEAD),
    ]


def test_care_at_another_hour_than_a_pools_own_also_loses_every_second_day_to_infection():
    game = Game(W=20, pools="distributed").hurt(20, BODY).advance(12 * HOUR)
    game.do(add_infection, BODY)
    assert game.rest(2 * DAY, game.healer, dice=(PASS + FAIL) * 2).pools[3] == 10 + 3


def test_an_infection_slows_only_its_own_pool():
    game = Game(pools="distributed").hurt(4, HEAD).hurt(4, BODY)
    game.do(add_infection, HEAD)
    assert game.rest(2 * DAY).pools == [3, 8, 8, 10, 9, 9]


def test_spells_of_activity_add_up_though_there_is_rest_between_them():
    game = hurt().rest(6 * HOUR).advance(30 * MINUTE).rest(6 * HOUR).advance(30 * MINUTE)
    assert game.turns(DAY, wounds) == (10, 11)


def test_a_pool_whose_category_changes_without_damage_counts_its_day_afresh():
    game = Game(pools="distributed").have(EffectKind.MISSING, LEFT_ARM).hurt(5, BODY).rest(12 * HOUR)
    game.critical(LEFT_ARM, 7).aid("other", dice=PASS)
    assert game.turns(DAY, lambda game: game.pools[3]) == (7, 8)
