import msgspec
import pytest

from rules.body import LIMBS
from rules.campaign import Campaign
from rules.campaign.conditions import Bleeding, Coma, Fracture, Strapping
from rules.campaign.effects import EffectKind
from rules.corrections import add_infection, set_conscious
from rules.errors import Refusal
from rules.events import BonusPromised, OperationRolled
from rules.roster import remove_characters
from rules.scene import Scene
from rules.tables.treatment import Procedure
from rules.treatment.modifiers import Hygiene, next_day_lost
from rules.treatment.operation import operate
from rules.treatment.plan import ability, same_physician, sites
from rules.treatment.untracked import plan_untracked
from tests.rules.kit import (
    BODY,
    DAY,
    FAIL,
    HEAD,
    HEAL_WOUNDS,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    PASS,
    RIGHT_LEG,
    ROUND,
    SEVERE,
    START,
    SURGERY,
    WEEK,
    Game,
    Script,
)

# Erich's skill, and Hans's T 3.
BASE = 58 + 15


def net(game, procedure="bleeding", at=None, **options):
    return game.plan(procedure, at, **{"conscious": False} | options).net


def test_the_printed_example():
    game = Game(T=5).hurt(11).injure("bleeding")
    game.do(set_conscious, False)
    plan = game.plan("bleeding")
    assert [modifier.value for modifier in plan.modifiers if modifier.value] == [58, 25, -15]
    game.run(operate, plan, dice="D100=62")
    assert (plan.net, [thrown.total for thrown in game.events(OperationRolled)]) == (68, [130])


@pytest.mark.parametrize(
    ("skills", "penalty"), [((HEAL_WOUNDS, SURGERY), 0), ((SURGERY,), -100), ((HEAL_WOUNDS,), -50), ((), -150)]
)
def test_skill_is_rounded_down_and_anyone_may_try(skills, penalty):
    game = Game().injure("bleeding")
    anna = game.add("Anna", *skills, Dex=30, Int=41)
    assert (net(game, by=anna), ability(game.campaign, anna)) == (35 + 15 + penalty, 35 + penalty)
    assert game.plan("bleeding", by=anna).needs_consent is (SURGERY not in skills)


def test_current_values_count():
    game = Game().have(EffectKind.GROGGY).injure("bleeding")
    game.surgeon.effects = game.hans.effects
    assert net(game) == 48 + 10


def test_a_patient_is_conscious_unless_something_says_otherwise():
    assert Game().injure("bleeding").plan("bleeding").net == BASE - 20


@pytest.mark.parametrize(("critical", "penalty"), list(enumerate([0, -5, -10, -15, -25, -40, -40, -40])))
def test_critical_value(critical, penalty):
    assert net(Game().injure("bleeding", critical=critical)) == BASE + penalty


@pytest.mark.parametrize(
    ("room", "value"), [("clean", 5), ("average", 0), ("dirty", -5), ("open air", -10), ("sewer", -15)]
)
def test_hygiene(room, value):
    assert net(Game().injure("bleeding"), hygiene=Hygiene(room)) == BASE + value


@pytest.mark.parametrize("modifier", [-999, 7, 999])
def test_discretion(modifier):
    assert net(Game().injure("bleeding"), modifier=modifier) == BASE + modifier


@pytest.mark.parametrize(("dice", "bonus"), [(PASS, 10), (FAIL, 0)])
def test_field_treatment(dice, bonus):
    assert net(Game().injure("broken", LEFT_LEG).aid(dice=dice), "fracture") == BASE + bonus


@pytest.mark.parametrize(("waited", "days"), [(DAY - ROUND, 0), (DAY, 1), (2 * DAY, 2), (WEEK - ROUND, 6)])
def test_each_full_day_since_the_break(waited, days):
    game = Game().injure("broken", LEFT_LEG).advance(waited)
    assert net(game, "fracture") == BASE - 10 * days
    assert next_day_lost(game.the(Fracture), game.campaign.now) == START + (days + 1) * DAY


@pytest.mark.parametrize(
    ("earlier", "limb", "penalty"),
    [
        ("broken", LEFT_LEG, -20),
        ("broken broken", LEFT_LEG, -20),
        ("dislocated", LEFT_LEG, 0),
        ("broken", RIGHT_LEG, 0),
    ],
)
def test_the_same_limb_broken_before(earlier, limb, penalty):
    game = Game()
    for kind in earlier.split():
        game.injure(kind, limb).operate("fracture", 100, dice="D4=1")
    assert net(game.injure("broken", LEFT_LEG), "fracture") == BASE + penalty


@pytest.mark.parametrize(("earlier", "penalty"), [("broken", -20), ("dislocated", 0)])
def test_an_earlier_break_counts_though_it_was_never_set(earlier, penalty):
    game = Game().injure(earlier, LEFT_LEG).injure("broken", LEFT_LEG, critical=1)
    assert net(game, "fracture") == BASE - 5 + penalty


def condemned():
    """Erich set the leg at a net modifier of +39."""
    game = Game().injure("broken", LEFT_LEG, critical=2).operate("fracture", 40, dice="D4=1 D4=1")
    return game.advance(2 * HOUR).advance(2 * WEEK)


def test_the_same_physician_takes_a_condemned_limb_at_the_failed_modifier_plus_10():
    game = condemned()
    assert net(game, "amputation", hygiene=Hygiene.SEWER, conscious=True) == 49
    assert net(game, "amputation", modifier=-3) == 46
    assert not game.plan("amputation").surroundings_count
    game.throw("amputation", "D100=82 D100=57 D6=1", conscious=False)
    assert [thrown.total for thrown in game.events(OperationRolled)] == [131, 106]
    assert (game.hans.injuries, game.effects) == ([], [EffectKind.MISSING])


def test_another_physician_works_it_out_afresh():
    game = condemned()
    assert net(game, "amputation", by=game.healer, hygiene=Hygiene.SEWER) == 45 - 50 + 15 - 10 - 15 + 10
    assert game.plan("amputation", by=game.healer).surroundings_count


@pytest.mark.parametrize(("kind", "value"), [(None, 10), ("severed", -15), ("broken", 10 - 15), ("bleeding", 10 - 15)])
def test_only_a_deliberate_amputation_adds_10_and_the_limbs_injury_gives_the_critical(kind, value):
    game = Game().injure("other", HEAD, critical=5)
    if kind:
        game.injure(kind, LEFT_LEG, critical=3)
    assert net(game, "amputation", LEFT_LEG) == BASE + value
    assert game.plan("amputation", LEFT_LEG).needs_consent is (kind != "severed")


def test_taking_a_limb_ends_its_infection_strapping_and_penalties_and_no_others():
    game = Game().have(EffectKind.STIFF, LEFT_ARM).have(EffectKind.STIFF, LEFT_LEG)
    game.injure("broken", LEFT_LEG).operate("fracture", 65, dice="D4=4")
    game.do(add_infection, LEFT_LEG)
    game.do(add_infection, BODY)
    assert game.operate("amputation", 140, 140, at=LEFT_LEG, dice="D6=1").state == (0, SEVERE)
    assert [infection.location for infection in game.hans.infections] == [BODY]
    assert game.rest(6 * WEEK).changed == {"M": 2, "I": 20, "Dex": 30, "BS": 30}


def test_the_worst_injury_comes_first_and_bleeding_on_a_stump_leads_to_amputation():
    game = Game().injure("severed", LEFT_ARM, critical=5).injure("bleeding", HEAD).injure("bleeding", BODY, critical=1)
    found = [(site.location, site.procedure) for site in sites(Procedure.BLEEDING, game.hans)]
    assert found == [(BODY, "bleeding"), (HEAD, "bleeding"), (LEFT_ARM, "amputation")]
    assert game.plan("bleeding", HEAD).site.location is HEAD


@pytest.mark.parametrize(
    ("procedure", "at", "why"),
    [
        ("bleeding", HEAD, "no bleeding to operate on there"),
        ("fracture", None, "no broken"),
        ("amputation", None, "name it"),
        ("amputation", HEAD, "arm or a leg"),
    ],
)
def test_nothing_to_operate_on(procedure, at, why):
    with pytest.raises(Refusal, match=why):
        Game().injure("bleeding").plan(procedure, at)


def test_there_is_one_roll_and_no_retry():
    with pytest.raises(Refusal, match="no bleeding"):
        Game().injure("bleeding").operate("bleeding", 20, dice="D4=1").plan("bleeding")


def test_who_may_not_operate():
    game = Game().injure("bleeding")
    game.run(set_conscious, game.surgeon, False)
    clumsy = game.add("Anna", SURGERY, Dex=None)
    assert ability(game.campaign, clumsy) is None
    for healer, why in ((game.hans, "themselves"), (game.surgeon, "not awake"), (clumsy, "Anna's Dex")):
        with pytest.raises(Refusal, match=why):
            game.plan("bleeding", by=healer)


def untracked(procedure, dice, **options):
    usual = {"skill": None, "skills": (HEAL_WOUNDS, SURGERY), "toughness": None, "conscious": False, "critical": 0}
    scratch, script = Campaign(), Script(dice)
    options = usual | {"hygiene": Hygiene.AVERAGE, "modifier": 0} | options
    plan = plan_untracked(scratch, Procedure(procedure), **options)
    scene = Scene(scratch, script)
    operate(scene, plan)
    assert not script.left
    return plan, [entry.event for entry in scene.log]


def test_an_untracked_patient_takes_the_same_modifiers():
    assert untracked("bleeding", "D100=62", skill=58, toughness=5, critical=3)[0].net == 68
    poor = {"skills": (), "conscious": True, "hygiene": Hygiene.SEWER, "modifier": 200}
    assert untracked("fracture", "D100=35", **poor)[0].net == 15


@pytest.mark.parametrize(("toughness", "roll", "weeks"), [(None, 60, 7), (0, 60, 10), (5, 35, 5)])
def test_an_untracked_coma_assumes_t_3(toughness, roll, weeks):
    plan, _ = untracked("bleeding", f"D100={roll}", toughness=toughness)
    assert plan.patient.all_of(Coma)[0].ends == START + 2 * HOUR + weeks * WEEK


def test_an_untracked_roll_throws_every_die_that_its_result_calls_for():
    _, events = untracked("amputation", "D100=90 D100=90 D6=1 D4=1 D3=2", skill=100, conscious=True, modifier=10)
    assert [event.roll.total for event in events if isinstance(event, BonusPromised)] == [2]


def test_a_break_in_another_limb_is_no_earlier_break():
    game = Game().injure("broken", LEFT_ARM).injure("broken", LEFT_LEG)
    assert game.plan("fracture", LEFT_LEG).net == 58 + 15 - 20


def test_a_limb_taken_off_by_choice_takes_its_worst_critical():
    game = Game().injure("broken", LEFT_LEG, critical=1).injure("other", LEFT_LEG, critical=4)
    assert game.plan("amputation", LEFT_LEG).net == 58 + 15 - 20 - 25 + 10


def test_bleeding_without_a_location_is_in_the_body():
    game = Game().injure("bleeding")
    assert game.plan("bleeding", BODY).site.injury is game.the(Bleeding)


def test_a_lesser_injury_calls_for_no_operation():
    hans = Game().injure("other", LEFT_LEG).hans
    assert [sites(procedure, hans) for procedure in Procedure] == [[], [], []]


def test_the_dead_are_not_operated_on():
    game = Game().injure("bleeding").injure("fatal")
    assert sites(Procedure.BLEEDING, game.hans) == []
    with pytest.raises(Refusal, match="dead"):
        game.plan("amputation", LEFT_LEG)


def test_ability_is_unknown_without_int():
    game = Game()
    assert ability(game.campaign, game.add("Anna", SURGERY, Int=None)) is None


def test_whoever_botched_a_limb_is_the_default_for_as_long_as_they_can_operate():
    game = Game().injure("broken", LEFT_LEG)
    assert same_physician(game.campaign, game.plan("fracture").site) is None
    site = game.operate("fracture", 45, dice="D4=1 D4=1").advance(2 * HOUR).plan("amputation").site
    assert same_physician(game.campaign, site) is game.surgeon
    game.run(set_conscious, game.surgeon, False)
    assert same_physician(game.campaign, site) is None
    remove_characters(game.campaign, [game.surgeon])
    assert same_physician(game.campaign, site) is None


@pytest.mark.parametrize(
    ("skill", "modifier", "dice", "wounds"), [(60, 0, "D100=60 D3=2", 2), (60, 0, "D100=61", 0), (None, 60, PASS, 0)]
)
def test_an_untracked_physicians_skill_stands_for_int(skill, modifier, dice, wounds):
    plan, _ = untracked("bleeding", "D100=100 " + dice, skill=skill, modifier=modifier)
    assert plan.patient.pools[0].wounds == wounds


def test_an_untracked_fracture_is_in_a_limb():
    plan, _ = untracked("fracture", "D100=100 D4=1")
    assert plan.patient.all_of(Strapping)[0].location in LIMBS


def test_an_operation_takes_its_own_injurys_critical_value_and_not_the_limbs_worst():
    game = Game().injure("bleeding", LEFT_LEG, critical=1).injure("broken", LEFT_LEG, critical=5)
    assert (net(game, "bleeding"), net(game, "fracture")) == (58 + 15 - 5, 58 + 15 - 40)


def test_a_broken_limb_is_no_site_for_the_operation_for_bleeding():
    assert sites(Procedure.BLEEDING, Game().injure("broken", LEFT_LEG).hans) == []


def test_of_the_operations_on_a_conscious_patient_only_an_amputation_maddens():
    game = Game().injure("broken", LEFT_LEG, loss="1")
    plans = [game.plan(procedure, LEFT_LEG) for procedure in ("bleeding", "fracture", "amputation")]
    assert [plan.causes_insanity for plan in plans] == [False, False, True]


@pytest.mark.parametrize(("treatment", "values"), [("tables", [58, 15, 0]), ("basic", [10])])
def test_no_critical_value_and_no_earlier_failure_take_no_line(treatment, values):
    plan = Game(treatment=treatment).injure("broken", LEFT_LEG).plan("fracture", conscious=False)
    assert [modifier.value for modifier in plan.modifiers] == values


def test_an_untracked_patients_bleeding_is_on_no_limb():
    plan, _ = untracked("bleeding", "D100=40 D4=1")
    assert plan.site.location is None


def test_a_saved_fracture_that_says_no_more_is_a_break_with_no_critical_value():
    game = Game()
    saved = {"kind": "fracture", "id": 9, "starts": START, "ends": START + WEEK, "location": "left leg"}
    game.hans.add(msgspec.convert(saved, Fracture))
    assert (game.the(Fracture).dislocated, net(game, "fracture")) == (False, 58 + 15)


def test_a_physician_is_asked_for_dex_and_int_at_once():
    game = Game().injure("bleeding")
    with pytest.raises(Refusal, match="Dex and Int"):
        game.plan("bleeding", by=game.add("Anna", SURGERY, Dex=None, Int=None))
