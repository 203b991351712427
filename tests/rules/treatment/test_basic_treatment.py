import pytest

from rules.campaign.conditions import Effect, Strapping
from rules.campaign.current import current
from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.errors import Refusal
from rules.profile import Stat
from rules.scene import Scene
from rules.treatment.operation import operate
from rules.treatment.plan import ability
from tests.rules.kit import (
    DAY,
    DEAD,
    FAIL,
    HEAD,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    PASS,
    SEVERE,
    START,
    SURGERY,
    WEEK,
    Game,
    awake,
    state,
)


def staunched(kind, **options):
    return Game(treatment="basic").injure(kind, LEFT_ARM, **options).aid("staunch", dice=PASS)


def test_bleeding_passed():
    game = staunched("bleeding", critical=5).throw("bleeding", "D100=55")
    assert not game.hans.conscious
    assert game.turns(26 * HOUR, state) == ((0, SEVERE), (1, LIGHT))


@pytest.mark.parametrize(("modifier", "roll"), [(0, 56), (-10, 46), (10, 66)])
def test_bleeding_failed(modifier, roll):
    assert staunched("bleeding").throw("bleeding", f"D100={roll - 1}", modifier=modifier).hans.category is SEVERE
    game = staunched("bleeding").throw("bleeding", f"D100={roll}", modifier=modifier)
    assert (game.hans.death.cause, game.hans.death.at) == (Cause.OPERATION, START)


@pytest.mark.parametrize("failures", [0, 1, 2])
def test_a_limb_is_set_at_plus_10_less_10_for_each_failure(failures):
    game = Game(treatment="basic").injure("broken", LEFT_LEG).aid(dice=PASS).advance(3 * DAY)
    for failure in range(failures):
        assert game.throw("fracture", f"D100={66 - 10 * failure}").state == (0, SEVERE)
    assert game.throw("fracture", f"D100={65 - 10 * failures} D4=4").state == (1, LIGHT)
    assert game.the(Strapping).ends == START + 3 * DAY + 5 * WEEK


def test_a_failure_does_not_extend_the_week():
    game = Game(treatment="basic").injure("dislocated", LEFT_LEG).advance(DAY).throw("fracture", FAIL)
    assert game.turns(6 * DAY, state) == ((0, SEVERE), (0, HEAVY))


@pytest.mark.parametrize("severed", [True, False])
def test_a_stump_takes_two_tests_in_one_sitting(severed):
    game = staunched("severed") if severed else Game(treatment="basic")
    game.throw("amputation", "D100=55 D100=55 D6=3", LEFT_ARM)
    assert game.turns(26 * HOUR, awake) == (False, True)
    assert game.turns(9 * DAY, state) == ((0, SEVERE), (1, LIGHT))
    assert (game.effects, game.hans.insanity) == ([EffectKind.MISSING], 0)


@pytest.mark.parametrize("dice", ["D100=56", "D100=55 D100=56"])
def test_failing_either_test_on_a_stump_kills(dice):
    assert Game(treatment="basic").throw("amputation", dice, LEFT_ARM).hans.category is DEAD


def test_only_a_surgeon_operates_and_needs_no_dex():
    game = staunched("bleeding")
    with pytest.raises(Refusal, match="Surgery"):
        game.plan("bleeding", by=game.healer)
    barber = game.add("Barber", SURGERY, Dex=None)
    assert game.throw("bleeding", "D100=40", by=barber).hans.category is SEVERE
    assert [ability(game.campaign, each) for each in (barber, game.add("Anna", Int=None))] == [40, None]


@pytest.mark.parametrize(
    ("kind", "procedure"), [("bleeding", "bleeding"), ("broken", "fracture"), ("severed", "amputation")]
)
def test_bleeding_there_must_be_staunched_first(kind, procedure):
    game = Game(treatment="basic").injure(kind, LEFT_ARM, loss="1").injure("bleeding", HEAD)
    with pytest.raises(Refusal, match="staunched first"):
        game.plan(procedure, LEFT_ARM)
    assert game.aid("staunch", at=LEFT_ARM, dice=PASS).plan(procedure, LEFT_ARM).basic


def test_the_operation_sets_off_the_surgeons_migraine():
    game = staunched("bleeding")
    game.surgeon.add(Effect(EffectKind.MIGRAINES))
    game.throw("bleeding", "D100=55 D10=3")
    assert game.surgeon.effect(EffectKind.MIGRAINE_ATTACK).ends == START + 3 * HOUR


def test_a_migraine_from_the_first_test_on_a_stump_lowers_the_second():
    game = staunched("severed")
    game.surgeon.add(Effect(EffectKind.MIGRAINES))
    operate(Scene(game.campaign, lambda sides: 1), game.plan("amputation"), roll=51, bleeding_roll=55)
    assert game.hans.category is DEAD


@pytest.mark.parametrize(("treatment", "hidden"), [("basic", True), ("tables", False)])
def test_no_migraine_comes_of_a_hidden_patient_or_of_a_roll_on_a_table(treatment, hidden):
    game = Game(treatment=treatment).injure("broken", LEFT_LEG)
    game.hans.hidden = hidden
    game.surgeon.add(Effect(EffectKind.MIGRAINES))
    assert current(game.throw("fracture", "D100=50 D4=1").surgeon, Stat.INT) == 55


def test_a_migraine_already_under_way_costs_the_second_test_nothing_more():
    game = Game(treatment="basic")
    game.surgeon.effects += [Effect(EffectKind.MIGRAINES), Effect(EffectKind.MIGRAINE_ATTACK)]
    assert [table.rows[0].highest for table in game.plan("amputation", LEFT_LEG).tables] == [50, 50]
