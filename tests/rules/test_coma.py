import pytest

from rules.care import put_to_bed
from rules.conditions import Cause, Coma
from rules.events import ComaWeek
from tests.rules.kit import DAY, DEAD, FAIL, HEAVY, HOUR, ROUND, SEVERE, START, WEEK, YEAR, Game, state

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
