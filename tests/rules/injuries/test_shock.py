import pytest

from rules.campaign.conditions import Blackout
from rules.corrections import set_conscious
from rules.events import Ended, Staggered, Tested
from rules.profile import Stat
from tests.rules.kit import BODY, FAIL, HEAD, HOUR, LEFT_ARM, PASS, Game, awake


@pytest.mark.parametrize("shock", ["on", "stagger"])
@pytest.mark.parametrize(
    ("left", "blow", "due"),
    [(8, 3, False), (8, 4, True), (7, 3, False), (7, 4, True), (1, 1, True), (0, 1, True), (0, 0, False), (2, 9, True)],
)
def test_due_at_half_of_current_w(shock, left, blow, due):
    game = Game(shock=shock)
    game.hans.pools[0].wounds = left
    assert game.hurt(blow, dice=FAIL * due).hans.conscious is not due


def test_off_by_default():
    assert not Game().hurt(20).events(Tested)


@pytest.mark.parametrize(("at", "due"), [(HEAD, True), (BODY, False)])
def test_the_struck_pool_is_what_counts(at, due):
    assert Game(shock="on", pools="distributed").hurt(3, at, dice=FAIL * due).hans.conscious is not due


@pytest.mark.parametrize(("roll", "conscious"), [(30, True), (31, False)])
def test_it_is_a_toughness_test(roll, conscious):
    game = Game(shock="on").hurt(4, shock_roll=roll)
    assert (game.hans.conscious, game.hans.lost_attacks) == (conscious, 0)


def test_taken_every_time_but_not_by_the_unconscious():
    game = Game(shock="on").hurt(4, dice=PASS).hurt(2, dice=FAIL)
    assert not game.hurt(2).events(Tested)


def test_bleeding_causes_none():
    game = Game(shock="on").injure("bleeding")
    game.hans.pools[0].wounds = 1
    assert not game.rounds().events(Tested)


def test_out_for_an_hour():
    assert Game(shock="on").hurt(4, dice=FAIL).turns(HOUR, awake) == (False, True)


def test_the_gm_may_wake_them_sooner():
    game = Game(shock="on").hurt(4, dice=FAIL)
    game.do(set_conscious, True)
    assert game.hans.conscious


@pytest.mark.parametrize(("attacks", "half"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
@pytest.mark.parametrize("margin", [29, 20, 19, 10, 9, 0])
def test_stagger(attacks, half, margin):
    lost = {29: 1, 20: 1, 19: half, 10: half, 9: half + 1, 0: half + 1}[margin]
    game = Game(shock="stagger", A=attacks).hurt(4, shock_roll=30 - margin)
    assert (game.hans.lost_attacks, game.events(Staggered)) == (lost, [Staggered(lost)])


def test_the_knocked_out_do_not_stagger():
    assert Game(shock="stagger").hurt(4, shock_roll=31).hans.lost_attacks == 0


def test_losses_add_up_and_carry_into_later_rounds():
    game = Game(shock="stagger", A=2).hurt(4, shock_roll=30).hurt(2, shock_roll=30).hurt(1, shock_roll=1)
    assert game.hans.lost_attacks == 5
    assert [game.rounds().hans.lost_attacks for _ in range(3)] == [3, 1, 0]


def test_an_unknown_a_counts_as_one():
    game = Game(shock="stagger")
    del game.hans.profile[Stat.A]
    assert game.hurt(4, shock_roll=30).rounds().hans.lost_attacks == 1


def test_coming_round_is_reported_and_leaves_no_grogginess():
    game = Game(shock="on").hurt(4, dice=FAIL)
    blackout = game.the(Blackout)
    assert [entry.event for entry in game.advance(HOUR).scene.log] == [Ended(blackout)]


@pytest.mark.parametrize(("attacks", "left"), [(0, 3), (2, 1)])
def test_lost_attacks_come_back_round_by_round_even_to_the_unhurt(attacks, left):
    game = Game(A=attacks)
    game.hans.lost_attacks = 5
    assert game.rounds(2).hans.lost_attacks == left


def test_death_gives_no_lost_attack_back():
    game = Game(shock="stagger").hurt(4, dice="D100=30")
    assert (game.hans.lost_attacks, game.injure("fatal").hans.lost_attacks) == (2, 2)


def test_someone_whom_a_critical_keeps_under_is_not_said_to_come_round():
    game = Game(shock="on").hurt(9, LEFT_ARM, dice=FAIL).resolve(result=12).aid("staunch", dice=PASS)
    assert (game.advance(HOUR).hans.all_of(Blackout), game.events(Ended), game.hans.conscious) == ([], [], False)
