import pytest

from rules.errors import Refusal
from rules.gametime import END_OF_TIME
from rules.injuries.recording import record_injury
from rules.tables.criticals import InjuryKind
from rules.timeline.warnings import dangers
from tests.rules.kit import (
    DAY,
    DEAD,
    FAIL,
    HOUR,
    LEFT_LEG,
    LIGHT,
    PASS,
    ROUND,
    SEVERE,
    START,
    WEEK,
    YEAR,
    Game,
)


def ahead(game, seconds):
    return [danger.at - game.campaign.now for danger in dangers(game.campaign, game.campaign.now + seconds)]


def doomed():
    """Hans has four hours to live."""
    return Game().injure("bleeding").operate("bleeding", 55, dice="D4=1")


@pytest.mark.parametrize(
    ("prepare", "due"),
    [
        (lambda game: game.injure("bleeding"), ROUND),
        (lambda game: game.injure("severed", LEFT_LEG).aid("staunch", dice=PASS), DAY),
        (lambda game: game.injure("dislocated", LEFT_LEG), WEEK),
    ],
)
def test_a_danger_counts_from_the_instant_that_it_falls(prepare, due):
    game = prepare(Game())
    assert (ahead(game, due - 1), ahead(game, due)) == ([], [due])


def test_dangers_come_earliest_first():
    assert ahead(Game().injure("broken", LEFT_LEG, loss="1"), YEAR) == [ROUND, WEEK]


def test_what_cannot_be_prevented_is_no_danger():
    games = doomed(), Game().injure("other"), Game().injure("bleeding").injure("fatal")
    assert [ahead(game, YEAR) for game in games] == [[], [], []]


@pytest.mark.parametrize("flag", ["extra", "hidden"])
def test_extras_and_the_hidden_never_stop_time(flag):
    game = Game().injure("bleeding")
    setattr(game.hans, flag, True)
    assert ahead(game, YEAR) == []
    assert (game.rest(DAY, dice=FAIL).elapsed, game.left_over, game.hans.death.at) == (DAY, 0, START + ROUND)


def test_time_stops_at_a_death_and_the_others_lose_no_rest():
    game = doomed()
    game.healer.pools[0].wounds = 2
    assert (game.rest(DAY).elapsed, game.left_over, game.hans.category) == (4 * HOUR, 20 * HOUR, DEAD)
    assert (game.rest(game.left_over).left_over, game.healer.pools[0].wounds) == (0, 3)


def test_time_stops_when_a_limb_is_condemned():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 45, dice="D4=1 D4=2").rest(DAY)
    assert (game.elapsed, game.left_over, game.hans.category) == (3 * HOUR, 21 * HOUR, SEVERE)


def test_time_runs_on_through_an_infection_and_a_lost_week():
    game = Game().injure("broken", LEFT_LEG, loss="1").operate("bleeding", 100, dice="D4=1")
    assert game.rest(YEAR).elapsed == YEAR


def test_all_that_falls_due_at_the_stopping_instant_happens():
    game = Game().injure("bleeding")
    game.run(record_injury, game.healer, InjuryKind.BLEEDING)
    assert (game.rest(DAY, dice=FAIL * 2).hans.category, game.healer.category) == (DEAD, DEAD)


def test_clocks_run_for_the_active():
    game = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 140, dice="D6=1")
    assert game.rest(2 * WEEK, active=[game.hans]).state == (1, LIGHT)


def test_sleepers_and_convalescents_rest_as_time_advances():
    game = Game(W=40, pools="distributed").hurt(30, dice="D100=60").injure("severed", LEFT_LEG)
    game.operate("amputation", 140, 140, dice="D6=1")
    assert game.advance(26 * HOUR + WEEK).pools[3] == 30 + 1 + 7 + 3


def test_the_clocks_of_the_dead_stand_still():
    game = doomed().injure("fatal")
    before = game.hans.copy()
    assert game.rest(YEAR).hans == before


@pytest.mark.parametrize(("seconds", "why"), [(0, "No time"), (-1, "No time"), (YEAR + 1, "365 days")])
def test_steps_that_are_refused(seconds, why):
    with pytest.raises(Refusal, match=why):
        Game().rest(seconds)


def test_the_calendar_ends():
    game = Game()
    game.campaign.world.now = END_OF_TIME - ROUND
    with pytest.raises(Refusal, match="calendar"):
        game.rounds(2)
    assert game.rounds().campaign.now == END_OF_TIME


def test_the_calendar_has_10000_years():
    assert END_OF_TIME == 10_000 * YEAR
