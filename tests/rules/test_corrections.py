import pytest

from rules.campaign.conditions import Bleeding, Coma, Complication, Convalescence, OtherInjury, Sleep, Strapping
from rules.campaign.effects import EffectKind
from rules.corrections import (
    add_infection,
    add_old_injury,
    add_own_effect,
    clear,
    set_conscious,
    set_time_left,
    set_wounds,
)
from rules.errors import Refusal
from rules.profile import Stat
from tests.rules.kit import (
    DAY,
    DEAD,
    HEAD,
    HEAVY,
    HOUR,
    LEFT_LEG,
    LIGHT,
    PASS,
    ROUND,
    SEVERE,
    START,
    UNHURT,
    WEEK,
    YEAR,
    Game,
    awake,
    changed,
    state,
)

UP = (0, SEVERE), (1, LIGHT)


def amputee(stump=140, dice="D6=1"):
    return Game().injure("severed", LEFT_LEG).operate("amputation", 140, stump, dice=dice)


@pytest.mark.parametrize(("wounds", "category"), [(0, HEAVY), (1, HEAVY), (2, LIGHT), (3, LIGHT), (8, UNHURT)])
def test_setting_w(wounds, category):
    game = Game().hurt(7).aid(dice=PASS)
    game.do(set_wounds, wounds)
    assert game.state == (wounds, category)


@pytest.mark.parametrize(("pools", "wounds"), [("single", 9), ("single", -1), ("distributed", 7)])
def test_w_stays_within_its_pool(pools, wounds):
    with pytest.raises(Refusal, match="at most"):
        Game(pools=pools).do(set_wounds, wounds, HEAD)


def test_setting_w_raises_nobody_from_the_dead():
    game = Game().injure("fatal")
    with pytest.raises(Refusal, match="dead"):
        game.do(set_wounds, 8)
    assert game.state == (0, DEAD)


def test_knocking_out_lasts_an_hour_and_leaves_a_sleeper_as_they_are():
    game = Game()
    game.do(set_conscious, False)
    game.advance(ROUND).do(set_conscious, False)
    assert game.turns(HOUR - ROUND, awake) == (False, True)


@pytest.mark.parametrize(("total", "kind", "category"), [(140, Sleep, LIGHT), (60, Coma, HEAVY)])
def test_waking_or_clearing_brings_what_was_due_on_waking(total, kind, category):
    woken, cleared = (Game().injure("bleeding").operate("bleeding", total) for _ in range(2))
    woken.do(set_conscious, True)
    cleared.do(clear, cleared.the(kind))
    assert woken.state == cleared.state == (1, category)


@pytest.mark.parametrize("hours", [1, 100])
def test_a_convalescence_follows_its_sleep(hours):
    game = amputee()
    game.do(set_time_left, game.the(Sleep), hours * HOUR)
    assert game.turns(hours * HOUR, awake) == (False, True)
    assert game.turns(7 * DAY, state) == UP


@pytest.mark.parametrize(("waited", "left"), [(HOUR, 25 * HOUR + DAY), (2 * DAY, DAY)])
def test_a_convalescence_that_has_not_begun_takes_a_length(waited, left):
    game = amputee().advance(waited)
    game.do(set_time_left, game.the(Convalescence), DAY)
    assert game.turns(left, state) == UP


@pytest.mark.parametrize(("seconds", "after"), [(0, (1, LIGHT)), (HOUR, (0, SEVERE))])
def test_a_held_convalescence_ends_only_when_set_to_nothing(seconds, after):
    game = amputee(100, "D6=1 D4=1").advance(2 * DAY)
    game.do(set_time_left, game.the(Convalescence), seconds)
    assert game.advance(HOUR).state == after


def test_a_deadline_can_be_moved_or_run_out():
    game = Game().injure("bleeding").aid("staunch", dice=PASS)
    game.do(set_time_left, game.the(Bleeding), YEAR)
    assert game.advance(YEAR - ROUND).hans.category is SEVERE
    game.do(set_time_left, game.the(Bleeding), 0)
    assert game.hans.category is DEAD


@pytest.mark.parametrize(
    ("kind", "seconds", "why"), [("other", 1, "no clock"), ("broken", YEAR + 1, "365 days"), ("broken", -1, "365 days")]
)
def test_clocks_that_cannot_be_set(kind, seconds, why):
    game = Game().injure(kind, LEFT_LEG)
    with pytest.raises(Refusal, match=why):
        game.do(set_time_left, game.hans.injuries[0], seconds)


def test_clearing_an_injury_restores_no_w():
    game = Game().injure("other")
    game.do(clear, game.the(OtherInjury))
    assert game.state == (0, HEAVY)


def test_clearing_a_complication_averts_it():
    game = Game().injure("bleeding").operate("bleeding", 55, dice="D4=1")
    game.do(clear, game.the(Complication))
    assert game.turns(26 * HOUR, state) == UP


def test_clearing_a_strapping_leaves_the_limb_as_it_was_set():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 75, dice="D4=1")
    game.do(clear, game.the(Strapping))
    assert game.changed == {"M": 3, "I": 30}


@pytest.mark.parametrize(("seconds", "after"), [(HOUR, {}), (None, {"WS": 30, "S": 4})])
def test_an_effect_of_the_gms_own(seconds, after):
    game = Game()
    game.do(add_own_effect, "Cursed", {Stat.WS: -10, Stat.S: 1}, seconds)
    assert game.turns(HOUR, changed) == ({"WS": 30, "S": 4}, after)


def test_an_effect_stops_at_the_floors():
    game = Game()
    game.do(add_own_effect, "", {Stat.WS: -999, Stat.S: -999}, None)
    assert game.changed == {"WS": 0, "S": 1}


@pytest.mark.parametrize(
    ("changes", "seconds", "why"),
    [({Stat.W: 1}, None, "cannot change W"), ({Stat.I: -1000}, None, "999"), ({}, YEAR + 1, "365 days")],
)
def test_effects_that_are_refused(changes, seconds, why):
    with pytest.raises(Refusal, match=why):
        Game().do(add_own_effect, "", changes, seconds)


def test_an_old_injury_costs_no_w_and_needs_a_limb():
    game = Game()
    game.do(add_old_injury, EffectKind.MISSING, LEFT_LEG)
    assert game.state == (8, UNHURT)
    for at, reason in ((None, "arm or a leg"), (HEAD, "arm or a leg"), (LEFT_LEG, "left leg")):
        with pytest.raises(Refusal, match=reason):
            game.do(add_old_injury, EffectKind.STIFF, at)


def test_a_location_is_infected_once():
    game = Game()
    for at in (HEAD, HEAD, LEFT_LEG):
        game.do(add_infection, at)
    assert [infection.location for infection in game.hans.infections] == [HEAD, LEFT_LEG]


def test_a_permanent_effect_has_no_clock_to_set():
    game = Game().have(EffectKind.CLOT)
    with pytest.raises(Refusal, match="no clock"):
        game.do(set_time_left, game.hans.effects[0], HOUR)


def test_setting_w_to_what_it_is_does_not_undo_first_aid():
    game = Game().hurt(8).aid(dice=PASS)
    game.do(set_wounds, 1)
    assert game.state == (1, LIGHT)


@pytest.mark.parametrize(
    "overrule",
    [
        lambda game: game.do(set_conscious, False),
        lambda game: game.do(set_time_left, game.the(Sleep), HOUR),
    ],
)
def test_the_dead_have_no_consciousness_or_clock_to_set(overrule):
    with pytest.raises(Refusal, match="dead"):
        overrule(amputee().injure("fatal"))


def test_clearing_the_sleep_of_the_dead_brings_nothing():
    game = Game().injure("bleeding").operate("bleeding", 140).injure("fatal")
    game.do(clear, game.the(Sleep))
    assert (game.state, game.hans.clocks, game.hans.conscious) == ((0, DEAD), [], False)


def test_clearing_a_sleep_starts_the_convalescence():
    game = amputee()
    game.do(clear, game.the(Sleep))
    assert game.turns(WEEK, state) == UP


def test_clearing_a_convalescence_gets_the_patient_up():
    game = amputee().advance(2 * DAY)
    game.do(clear, game.the(Convalescence))
    assert game.state == (1, LIGHT)


def test_a_held_convalescence_stays_held_however_short():
    game = amputee(100, "D6=1 D4=1").advance(2 * DAY)
    game.do(set_time_left, game.the(Convalescence), 1)
    assert game.advance(DAY).state == (0, SEVERE)


def test_waking_leaves_the_other_clocks_running():
    game = amputee()
    game.do(set_conscious, True)
    assert (game.hans.conscious, game.turns(WEEK, state)) == (True, UP)


def test_moving_a_sleep_leaves_a_convalescence_that_has_begun():
    game = amputee().advance(2 * DAY).injure("bleeding").operate("bleeding", 140)
    game.do(set_time_left, game.the(Sleep), HOUR)
    assert game.the(Convalescence).ends == START + 26 * HOUR + WEEK


def test_a_limb_declared_missing_takes_the_last_injury_with_it():
    game = Game().injure("broken", LEFT_LEG).injure("other").aid("other", dice=PASS)
    game.do(add_old_injury, EffectKind.MISSING, LEFT_LEG)
    assert game.state == (1, LIGHT)
