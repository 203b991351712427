import pytest

from rules.campaign.conditions import Coma
from rules.campaign.death import Cause
from rules.events import Began, ComaWeek
from rules.profile import Stat
from rules.treatment.care import put_to_bed
from rules.treatment.coma import can_still_be_attended, next_chance
from tests.rules.kit import DAY, DEAD, FAIL, HEAVY, HOUR, LEFT_LEG, PASS, ROUND, SEVERE, START, WEEK, YEAR, Game, state

LIVES = FAIL


def comatose(**options):
    """The operation is just over."""
    return Game(**options).injure("bleeding").operate("bleeding", 60).advance(2 * HOUR)


def chances(game):
    return [week.chance for week in game.events(ComaWeek)]


@pytest.mark.parametrize(("toughness", "weeks"), [(1, 9), (3, 7), (8, 2), (9, 1), (10, 1), (15, 1)])
def test_it_lasts_10_minus_t_weeks_with_a_roll_for_each(toughness, weeks):
    game = comatose(T=toughness).advance(weeks * WEEK - ROUND, dice=LIVES * (weeks - 1))
    assert (game.state, game.hans.conscious) == ((0, SEVERE), False)
    assert (game.advance(ROUND, dice=LIVES).state, game.hans.conscious) == ((1, HEAVY), True)
    assert game.rest(YEAR).state == (1, HEAVY)


@pytest.mark.parametrize(
    ("coma", "carer", "expected"),
    [
        ("rising", None, [10, 20, 30]),
        ("rising", "healer", [5, 10, 15]),
        ("rising", "surgeon", [5, 10, 15]),
        ("flat", None, [10, 10, 10]),
        ("flat", "healer", [5, 5, 5]),
    ],
)
def test_the_chance_of_death(coma, carer, expected):
    game = comatose(coma=coma)
    put_to_bed(game.hans, carer and getattr(game, carer))
    game.advance(3 * WEEK, dice=f"D100={expected[0] + 1} D100={expected[1] + 1} D100={expected[2]}")
    assert (chances(game), game.hans.death.cause, game.left_over) == (expected, Cause.COMA, 0)


def test_the_last_week_can_kill():
    assert comatose(T=9).turns(WEEK, state, "D100=10") == ((0, SEVERE), (0, DEAD))


def test_the_tenth_unattended_week_always_kills():
    assert comatose(T=0).advance(YEAR, dice=LIVES * 10).hans.category is DEAD


def test_a_week_is_attended_only_if_every_day_was():
    game = comatose()
    assert chances(game.rest(WEEK, game.surgeon, dice=LIVES)) == [5]
    assert chances(game.rest(DAY).rest(6 * DAY, game.surgeon, dice=LIVES)) == [15]
    assert chances(game.rest(WEEK, game.surgeon, dice=LIVES)) == [20]
    assert game.the(Coma).ends == START + 2 * HOUR + 7 * WEEK


@pytest.mark.parametrize("hours_before", [22, 23])
def test_a_visit_during_the_operation_is_no_part_of_the_first_week(hours_before):
    game = Game().injure("bleeding").aid("staunch", roll=1).rest(hours_before * HOUR).operate("bleeding", 60)
    assert chances(game.rest(6 * DAY + 2 * HOUR, game.healer).rest(DAY, dice=LIVES)) == [10]


def test_the_comatose_cannot_be_active():
    game = comatose()
    assert chances(game.rest(WEEK, game.healer, active=[game.hans], dice=LIVES)) == [5]


def test_a_second_coma_lengthens_the_first():
    game = Game().injure("bleeding").injure("bleeding").operate("bleeding", 60).aid("staunch", roll=1).advance(HOUR)
    assert game.operate("bleeding", 60).the(Coma).ends == START + 3 * HOUR + 7 * WEEK


def test_the_chance_of_death_stops_at_100():
    assert next_chance(95, attended=False, flat=False) == 100


def test_a_second_coma_is_reported_as_the_first_with_the_later_end():
    game = Game().injure("bleeding").injure("bleeding").operate("bleeding", 60).aid("staunch", dice=PASS)
    game.advance(HOUR).operate("bleeding", 60)
    assert [began.condition.ends for began in game.events(Began)] == [START + 3 * HOUR + 7 * WEEK]


@pytest.mark.parametrize(("missed", "possible"), [(0, True), (DAY, False)])
def test_a_week_can_count_as_attended_until_a_visit_is_missed(missed, possible):
    game = Game().injure("bleeding").operate("bleeding", 60).advance(12 * HOUR + missed)
    for _ in range(3):
        assert can_still_be_attended(game.hans, game.the(Coma), game.campaign.now) is possible
        game.rest(DAY + 7 * HOUR, game.healer)


def test_a_blow_to_the_comatose_costs_no_visit():
    game = Game().injure("bleeding").operate("bleeding", 60)
    put_to_bed(game.hans, game.healer)
    game.advance(12 * HOUR).injure("broken", LEFT_LEG).advance(WEEK - 10 * HOUR, dice=FAIL)
    assert [(week.attended, week.chance) for week in game.events(ComaWeek)] == [(True, 5)]


def test_a_shorter_second_coma_does_not_cut_the_first_short():
    game = comatose()
    game.hans.profile[Stat.T] = 9
    assert game.injure("bleeding").operate("bleeding", 60).the(Coma).ends == START + 2 * HOUR + 7 * WEEK
