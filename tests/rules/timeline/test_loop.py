import pytest
from msgspec.structs import replace

from rules.campaign.character import Side
from rules.corrections import set_conscious
from rules.errors import Refusal
from rules.gametime import END_OF_TIME
from rules.injuries.bleeding import pools_at_risk
from rules.injuries.recording import record_injury
from rules.tables.criticals import InjuryKind
from rules.timeline import Pace, Passage, pass_time, rerun_rounds
from rules.timeline.warnings import dangers
from tests.rules.kit import (
    DAY,
    DEAD,
    FAIL,
    HEAD,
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
    assert bool(ahead(game, YEAR)) is (flag == "extra"), "an extra of the party is still asked about"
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


def test_a_fight_starts_in_round_1_and_any_other_time_ends_it():
    game = Game()
    world = game.campaign.world
    assert (world.round, game.rounds().rounds(3).campaign.world.round, world.fight_began) == (1, 5, START)
    for move in (game.advance, game.rest):
        game.rounds(2)
        move(ROUND)
        assert (world.round, world.fight_began) == (1, world.now)


def test_rounds_that_a_death_cut_short_are_not_counted():
    assert Game().injure("bleeding").rounds(5, dice=PASS + FAIL).campaign.world.round == 3


def test_the_highest_round_that_loads_can_be_played_on_from():
    game = Game()
    game.campaign.world.round = END_OF_TIME // ROUND
    assert game.rounds().campaign.world.copy() == game.campaign.world


@pytest.mark.parametrize(("side", "elapsed"), [(Side.PARTY, ROUND), (Side.AWAY, ROUND), (Side.FOE, DAY)])
def test_a_foes_death_never_stops_time(side, elapsed):
    game = Game().injure("bleeding")
    game.hans.side = side
    assert (game.advance(DAY, dice=FAIL).elapsed, game.hans.category) == (elapsed, DEAD)


@pytest.mark.parametrize(("roll", "category"), [(50, SEVERE), (51, DEAD)])
def test_a_sudden_death_roll_thrown_at_the_table(roll, category):
    game = Game().injure("bleeding")
    assert pools_at_risk(game.hans) == game.hans.pools
    game.run(pass_time, ROUND, Passage(Pace.ROUNDS, typed_roll=(game.hans.id, roll)))
    assert game.hans.category is category


def test_a_pool_that_can_bear_the_worst_loss_is_not_at_risk():
    game = Game().injure("bleeding", loss="D4")
    for game.hans.pools[0].wounds, at_risk in ((3, 1), (4, 0)):
        assert len(pools_at_risk(game.hans)) == at_risk


def test_rounds_run_again_for_one_character_alone():
    game = Game().injure("bleeding").critical(HEAD, 2)
    game.run(record_injury, game.healer, InjuryKind.BLEEDING)
    earlier, then = game.hans.copy(), game.campaign.world.copy()
    game.rounds(2, dice=PASS * 4)
    world, others, played = game.campaign.world.copy(), game.healer.copy(), game.hans
    game.campaign.characters[earlier.id] = earlier
    game.run(rerun_rounds, [earlier], then=then, until=world.now, throws=game.scene.throws)
    assert (earlier, game.healer, game.campaign.world) == (played, others, world)


def test_a_death_in_rounds_that_run_again_leaves_the_clock_where_it_was():
    game = Game().injure("bleeding")
    earlier, then = game.hans.copy(), game.campaign.world.copy()
    game.rounds(3, dice=PASS * 3).campaign.characters[earlier.id] = earlier
    deadly = [replace(throw, faces=(100,)) for throw in game.scene.throws]
    game.run(rerun_rounds, [earlier], then=then, until=game.campaign.now, throws=deadly)
    assert (earlier.death.at, game.elapsed, game.campaign.world.round) == (START + ROUND, 3 * ROUND, 4)


def test_a_roll_thrown_at_the_table_counts_for_one_character_only():
    game = Game().injure("bleeding")
    game.run(record_injury, game.healer, InjuryKind.BLEEDING)
    game.run(pass_time, ROUND, Passage(Pace.ROUNDS, typed_roll=(game.hans.id, 51)), dice="D100=50")
    assert (game.hans.category, game.healer.category) == (DEAD, SEVERE)


def test_of_those_named_as_active_only_a_patient_who_cannot_be_woken_still_rests():
    asleep, convalescing = (Game().operate("amputation", 140, 140, at=LEFT_LEG, dice="D6=1") for _ in range(2))
    convalescing.advance(26 * HOUR)
    knocked_out = Game()
    knocked_out.do(set_conscious, False)
    passage = Passage(Pace.REST, active=frozenset([asleep.hans.id]))
    assert [passage.rests(game.hans) for game in (asleep, convalescing, knocked_out)] == [True, False, False]
