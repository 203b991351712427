import pytest

from rules.campaign.character import Side
from rules.corrections import add_infection, add_own_effect, set_conscious
from rules.injuries.blows import damage
from rules.timeline import Pace, Passage
from rules.timeline.warnings import Danger, HarderSetting, Help, Unresolved, Untended, warnings
from rules.treatment.care import put_to_bed
from rules.treatment.choosing import best_carer, carers_in_party
from tests.rules.kit import CURE_DISEASE, DAY, HEAL_WOUNDS, HOUR, LEFT_LEG, PASS, ROUND, START, WEEK, Game


def asked(game, seconds=DAY, pace=Pace.REST, **passage):
    return warnings(game.campaign, seconds, Passage(pace, **passage))


def kinds(game, seconds=DAY, pace=Pace.REST, **passage):
    return [type(warning) for warning in asked(game, seconds, pace, **passage)]


def infected(game):
    game.do(add_infection, None)
    return game


NEEDS = {
    "first aid": lambda game: game.hurt(7),
    "a critical with no injury": lambda game: game.injure("none"),
    "another injury": lambda game: game.injure("other"),
    "an infection": infected,
    "two things": lambda game: infected(game.hurt(7)),
}


def test_a_rest_that_heals_asks_nothing():
    assert asked(Game().hurt(3).injure("bleeding").operate("bleeding", 140), WEEK) == []


@pytest.mark.parametrize(
    ("pace", "expected"), [(Pace.REST, [Unresolved]), (Pace.ADVANCE, [Unresolved]), (Pace.ROUNDS, [])]
)
def test_an_unnamed_critical_is_asked_about_unless_the_fight_goes_on(pace, expected):
    assert kinds(Game().hurt(9), ROUND, pace) == expected


@pytest.mark.parametrize(("seconds", "perils"), [(ROUND, ["drain"]), (HOUR, ["drain", "death"])])
def test_an_effect_that_drains_and_kills(seconds, perils):
    game = Game()
    game.do(add_own_effect, "Poisoned", changes={}, seconds=HOUR, loses="1", fatal=True)
    game.do(add_own_effect, "Drunk", changes={}, seconds=ROUND)
    assert [danger.peril for danger in asked(game, seconds, Pace.ADVANCE)] == perils


def test_the_nearest_danger_comes_first():
    game = Game().injure("broken", LEFT_LEG, loss="1").aid("staunch", dice=PASS)
    assert [(each.peril, each.at - START) for each in asked(game, WEEK)] == [("death", DAY), ("lost limb", WEEK)]


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [
        ("side", Side.FOE, []),
        ("hidden", True, []),
        ("extra", True, [Danger, Unresolved, Untended, HarderSetting]),
        ("side", Side.AWAY, [Danger]),
    ],
)
def test_only_the_party_is_asked_about_and_those_away_only_for_a_danger(field, value, expected):
    game = infected(Game().injure("broken", LEFT_LEG, loss="1").hurt(1))
    assert kinds(game) == [Danger, Unresolved, Untended, HarderSetting]
    setattr(game.hans, field, value)
    assert kinds(game) == expected


@pytest.mark.parametrize("need", NEEDS)
def test_a_day_of_rest_with_no_carer_is_asked_about_once(need):
    game = NEEDS[need](Game())
    (warning,) = asked(game)
    assert (warning.character, warning.carers) == (game.hans, [game.healer, game.surgeon])
    assert asked(game, DAY - ROUND) == asked(game, WEEK, Pace.ADVANCE) == []
    assert asked(game, carer=game.healer.id) == asked(game, active=frozenset([game.hans.id])) == []
    put_to_bed(game.hans, game.healer)
    assert asked(game) == []


def test_a_carer_who_cannot_do_what_is_needed_is_no_carer():
    game = Game().hurt(7)
    put_to_bed(game.hans, game.add("Anna", CURE_DISEASE))
    assert kinds(game) == [Untended]


@pytest.mark.parametrize(
    "unfit",
    [
        lambda game, each: setattr(each, "side", Side.AWAY),
        lambda game, each: setattr(each, "side", Side.FOE),
        lambda game, each: setattr(each, "hidden", True),
        lambda game, each: setattr(each, "skills", (CURE_DISEASE,)),
        lambda game, each: game.run(set_conscious, each, False),
    ],
)
def test_nothing_is_asked_if_nobody_present_could_help(unfit):
    for game in (Game().hurt(7), Game().injure("broken", LEFT_LEG)):
        for each in (game.healer, game.surgeon):
            unfit(game, each)
        assert asked(game) == []


def test_an_extra_of_the_partys_could_help():
    for game, kind in ((Game().hurt(7), Untended), (Game().injure("broken", LEFT_LEG), HarderSetting)):
        game.healer.extra = game.surgeon.extra = True
        assert kinds(game) == [kind]


def test_the_best_carer_helps_the_most_and_then_has_the_highest_int():
    game = infected(Game())
    herbalist, nurse = game.add("Anna", CURE_DISEASE, Int=90), game.add("Berta", HEAL_WOUNDS, Int=70)
    assert best_carer(carers_in_party(game.campaign), [game.hans]) is herbalist
    game.run(damage, game.surgeon, 7)
    assert best_carer(carers_in_party(game.campaign), [game.hans, game.surgeon]) is nurse


def test_a_surgeon_is_the_best_carer_for_someone_who_only_has_to_mend():
    game = Game().hurt(3)
    game.add("Berta", HEAL_WOUNDS, Int=90)
    assert best_carer(carers_in_party(game.campaign), [game.hans]) is game.surgeon


def comatose(**settings):
    return Game(**settings).injure("bleeding").operate("bleeding", 60)


@pytest.mark.parametrize("coma", ["rising", "flat"])
@pytest.mark.parametrize("seconds", [DAY, WEEK, 7 * WEEK])
def test_a_coma_is_asked_about(coma, seconds):
    game = comatose(coma=coma)
    game.add("Anna", CURE_DISEASE)
    assert asked(game, seconds) == [Untended(game.hans, Help.SURVIVAL, [game.healer, game.surgeon])]
    assert asked(game, seconds, carer=game.healer.id) == []


def test_a_comas_week_that_has_already_missed_a_visit_is_not_asked_about():
    game = comatose().advance(2 * DAY)
    assert (kinds(game, 4 * DAY), kinds(game, 6 * DAY)) == ([], [Untended])


@pytest.mark.parametrize("totals", [(140, 100), (100, 140)])
def test_a_brewing_infection_is_asked_about_if_a_cure_would_be_tried(totals):
    game = Game().injure("severed", LEFT_LEG).operate("amputation", *totals, dice="D6=1 D4=1")
    assert [each.missed for each in asked(game, 8 * WEEK)] == [Help.CURE]
    assert asked(game, 12 * HOUR) == []


def test_the_second_half_of_a_days_rest_is_asked_about():
    game = Game().hurt(7)
    assert (kinds(game, 12 * HOUR), kinds(game.rest(12 * HOUR), 12 * HOUR)) == ([], [Untended])


def test_healing_that_would_only_be_faster_is_not_asked_about():
    strapped = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=2")
    amputee = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 140, dice="D6=3")
    assert asked(strapped, 8 * WEEK) == asked(amputee, 8 * WEEK) == []


@pytest.mark.parametrize(
    ("seconds", "expected"), [(DAY - ROUND, []), (DAY, [HarderSetting]), (6 * DAY, [HarderSetting]), (WEEK, [Danger])]
)
def test_a_setting_that_would_get_harder(seconds, expected):
    assert kinds(Game().injure("broken", LEFT_LEG), seconds) == expected


def test_no_setting_gets_harder_under_basic_treatment_or_waits_on_the_patient_to_operate():
    alone = Game().injure("broken", LEFT_LEG)
    alone.hans.skills, alone.surgeon.skills = alone.surgeon.skills, ()
    assert asked(alone) == asked(Game(treatment="basic").injure("broken", LEFT_LEG)) == []


def test_nothing_is_asked_about_the_dead():
    assert asked(Game().injure("broken", LEFT_LEG).hurt(1).hurt(1).injure("fatal")) == []


def test_only_a_rest_asks_about_a_setting_that_would_get_harder():
    assert asked(Game().injure("broken", LEFT_LEG), DAY, Pace.ADVANCE) == []
