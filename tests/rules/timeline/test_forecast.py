import pytest

from rules.campaign.conditions import Blackout, Convalescence
from rules.campaign.effects import EffectKind
from rules.corrections import add_infection, add_own_effect, set_conscious, set_time_left, set_wounds
from rules.dice import Formula
from rules.injuries.blows import damage
from rules.injuries.recording import record_injury
from rules.profile import Stat
from rules.tables.criticals import InjuryKind
from rules.timeline import Pace, Passage
from rules.timeline import forecast as forecasting
from rules.timeline.clocks import waits_for_cure
from rules.treatment.care import put_to_bed
from rules.treatment.coma import fall_into_coma
from rules.treatment.magic import cast_spell
from rules.wounds import needs_rest
from tests.rules.kit import (
    BODY,
    CURE_DISEASE,
    DAY,
    FAIL,
    HEAD,
    HEAL_WOUNDS,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    PASS,
    START,
    SURGERY,
    WEEK,
    YEAR,
    Game,
)
from tests.rules.random_play import reload


def outlook(campaign, patient):
    return forecasting.forecast(campaign, patient, Passage(Pace.REST))


def fit_at(campaign, patient):
    found = outlook(campaign, patient)
    return found.ends if found and found.fit else None


def forecast(game):
    return fit_at(game.campaign, game.hans)


def knocked_out(game):
    game.hurt(4, BODY).do(set_conscious, False)
    return game


CASES = {
    "scratched": lambda game: game.hurt(1, BODY),
    "a week and a bit": lambda game: game.hurt(11, BODY).hurt(2, HEAD),
    "part rested": lambda game: game.hurt(17, BODY).rest(3 * DAY + 5 * HOUR),
    "off the road": lambda game: game.hurt(17, BODY).advance(DAY + 5 * HOUR),
    "asleep": lambda game: game.injure("bleeding").operate("bleeding", 176, dice="D3=1"),
    "asleep and hurt elsewhere": lambda game: game.hurt(19, BODY).injure("bleeding", HEAD).operate("bleeding", 140),
    "knocked out": knocked_out,
    "strapped": lambda game: game.injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=4"),
    "convalescing": lambda game: game.operate("amputation", 140, 180, at=LEFT_LEG, dice="D4=1 D3=3"),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_unattended_it_agrees_with_the_timeline(case, pools):
    game = CASES[case](Game(W=20, pools=pools))
    assert game.turns(forecast(game) - game.campaign.now, lambda game: needs_rest(game.hans)) == (True, False)


def test_the_unhurt_need_no_forecast():
    assert forecast(Game()) is None


def test_no_forecast_while_something_waits_on_treatment():
    infected = Game().hurt(1)
    infected.do(add_infection, None)
    comatose = Game().injure("bleeding").operate("bleeding", 60)
    games = Game().hurt(7), Game().injure("other"), Game().injure("fatal"), infected, comatose
    assert [forecast(game) for game in games] == [None] * 5


@pytest.mark.parametrize(
    ("skill", "intelligence", "days"), [(HEAL_WOUNDS, 30, 6), (HEAL_WOUNDS, 29, 8), (SURGERY, 50, 2), (SURGERY, 49, 3)]
)
def test_a_carers_tests_go_their_likelier_way(skill, intelligence, days):
    game = Game(W=20).hurt(18)
    put_to_bed(game.hans, game.add("Anna", skill, Int=intelligence))
    assert forecast(game) == START + days * DAY
    assert not needs_rest(game.advance(days * DAY, dice=(PASS if intelligence % 10 == 0 else FAIL) * days).hans)


def test_a_surgeon_hastens_strapping_and_convalescence():
    strapped = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=2")
    amputee = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 140, dice="D6=3")
    for game in (strapped, amputee):
        put_to_bed(game.hans, game.surgeon)
    assert (forecast(strapped), forecast(amputee)) == (START + WEEK, START + 26 * HOUR + 4 * DAY)


@pytest.mark.parametrize("loss", [2, 10])
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_it_agrees_with_the_timeline_on_waking_just_as_a_day_ends(pools, loss):
    game = Game(W=20, pools=pools).hurt(loss, BODY).rest(23 * HOUR)
    game.do(set_conscious, False)
    assert game.turns(forecast(game) - game.campaign.now, lambda game: needs_rest(game.hans)) == (True, False)


def test_the_days_already_rested_count_towards_the_week():
    assert forecast(Game(W=20).hurt(10).rest(3 * DAY)) == START + WEEK


def test_one_pools_week_runs_on_through_a_sleep_for_another():
    """The body's 19 W take two weeks. The head's 14 take 11 days from the end of the sleep."""
    game = Game(W=20, pools="distributed").hurt(19, BODY)
    game.do(set_conscious, False)
    game.injure("bleeding", HEAD).operate("bleeding", 140)
    assert forecast(game) == START + 2 * WEEK


def test_no_forecast_for_one_heavily_wounded_pool_or_for_the_dead():
    bled_inside = Game().injure("bleeding").operate("bleeding", 55, dice="D4=1").advance(DAY)
    assert [forecast(game) for game in (Game(pools="distributed").hurt(6, HEAD), bled_inside)] == [None, None]


def test_a_carer_who_gives_no_care_does_not_count():
    game = Game().hurt(6)
    game.run(record_injury, game.healer, InjuryKind.OTHER)
    for carer in (game.healer, game.add("Anna", CURE_DISEASE)):
        put_to_bed(game.hans, carer)
        assert forecast(game) == START + 6 * DAY


def test_a_healer_does_not_hasten_strapping():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=2")
    put_to_bed(game.hans, game.healer)
    assert forecast(game) == START + 3 * WEEK


@pytest.mark.parametrize("named", [None, BODY])
@pytest.mark.parametrize(("body_loss", "days"), [(3, 2), (9, 3)])
def test_one_pool_is_attended_and_the_others_heal_by_themselves(named, body_loss, days):
    game = Game(pools="distributed").hurt(2, HEAD).hurt(body_loss, BODY)
    put_to_bed(game.hans, game.healer, named)
    assert forecast(game) == START + days * DAY


@pytest.mark.parametrize("toughness", [0, 3])
@pytest.mark.parametrize("loss", [6, 7, 8, 9, 10, 11, 14, 20, 21, 31])
def test_whole_weeks_agree_with_the_timeline(loss, toughness):
    game = Game(W=40, T=toughness).hurt(loss)
    assert game.turns(forecast(game) - START, lambda game: needs_rest(game.hans)) == (True, False)


def test_a_carer_moves_on_from_the_pool_named_once_it_is_full():
    game = Game(pools="distributed").hurt(2, HEAD).hurt(7, BODY)
    put_to_bed(game.hans, game.healer, HEAD)
    assert forecast(game) == START + 3 * DAY


def test_a_forecast_ends_where_a_complication_kills_or_condemns():
    inside = Game().injure("bleeding").operate("bleeding", 55, dice="D4=1")
    gangrene = Game().injure("broken", LEFT_LEG).operate("fracture", 45, dice="D4=1 D4=2")
    assert outlook(inside.campaign, inside.hans) == (START + 4 * HOUR, False, 4 * HOUR)
    assert outlook(gangrene.campaign, gangrene.hans) == (START + 3 * HOUR, False, 3 * HOUR)


def test_a_coma_with_no_carer_is_forecast_up_to_the_waking():
    game = Game().injure("bleeding").operate("bleeding", 60)
    assert outlook(game.campaign, game.hans) == (START + 2 * HOUR + 7 * WEEK, False, 7 * WEEK + DAY)


@pytest.mark.parametrize(("intelligence", "days"), [(50, 1), (10, 2)])
def test_a_failed_treatment_is_assumed_to_work_at_the_second_try(intelligence, days):
    game = Game()
    game.do(add_infection, None)
    put_to_bed(game.hans, game.add("Anna", CURE_DISEASE, Int=intelligence))
    assert forecast(game) == START + days * DAY


def test_a_forecast_under_care_changes_nothing():
    game = Game().injure("bleeding").operate("bleeding", 140)
    put_to_bed(game.hans, game.healer)
    before = reload(game.campaign)
    assert (forecast(game), game.campaign) == (START + 26 * HOUR + 3 * DAY, before)


def test_a_forecast_runs_on_past_the_carers_death():
    game = Game(W=200).hurt(198)
    game.run(record_injury, game.healer, InjuryKind.BLEEDING)
    put_to_bed(game.hans, game.healer)
    game.healer.injuries[0].staunched = True
    assert forecast(game) == START + 20 * WEEK


def test_the_carers_own_recovery_is_not_the_patients():
    game = Game().hurt(3)
    game.healer.pools[0].wounds = 2
    put_to_bed(game.hans, game.healer)
    assert forecast(game) == START + DAY


def test_a_passing_effect_does_not_put_off_being_fit():
    game = Game().hurt(3)
    game.do(add_own_effect, "Cursed", {}, WEEK)
    put_to_bed(game.hans, game.healer)
    assert forecast(game) == START + DAY


def test_no_forecast_of_care_beyond_a_year_or_the_calendar():
    slow, late = Game(W=999, T=1).hurt(990), Game().hurt(3)
    for game in (slow, late):
        put_to_bed(game.hans, game.healer)
    late.campaign.world.now = 10_000 * YEAR - DAY
    assert (forecast(slow), forecast(late)) == (None, 10_000 * YEAR)
    for late.campaign.world.now in (10_000 * YEAR - DAY + 1, 10_000 * YEAR):
        assert forecast(late) is None


def test_a_carer_in_a_coma_is_assumed_to_wake():
    """Seven weeks unattended give 70 W, the eighth 8 × T, and two more days the last 6."""
    game = Game(W=200).hurt(100)
    game.run(fall_into_coma, game.healer, None, starts=START + 2 * HOUR, toughness=3)
    put_to_bed(game.hans, game.healer)
    assert forecast(game) == START + 8 * WEEK + 2 * DAY


def test_an_effect_that_expires_counts_only_while_it_lasts():
    """With T 5 the week would give 12. It gives 10, so the last 2 W take two days more."""
    game = Game(W=20).hurt(12)
    game.do(add_own_effect, "Blessed", changes={Stat.T: 2}, seconds=DAY)
    assert forecast(game) == START + 9 * DAY


@pytest.mark.parametrize("effect", [{"loses": "1"}, {"fatal": True}])
def test_no_forecast_under_an_effect_that_drains_or_kills(effect):
    game = Game().hurt(1)
    game.do(add_own_effect, "Poisoned", changes={}, seconds=WEEK, **effect)
    assert forecast(game) is None


def test_a_sleep_that_ends_under_a_blackout_still_counts():
    game = Game().injure("bleeding")
    game.do(set_conscious, False)
    game.do(set_time_left, game.the(Blackout), 2 * DAY)
    game.operate("bleeding", 140).do(set_wounds, 8)
    assert forecast(game) == START + 26 * HOUR


@pytest.mark.parametrize(
    "drain",
    [
        lambda game: game.run(record_injury, game.healer, InjuryKind.BLEEDING),
        lambda game: game.run(add_own_effect, game.healer, "Leeches", changes={}, seconds=WEEK, loses="D4-3"),
    ],
)
def test_a_carers_lost_blood_is_not_played_out_round_by_round(drain, monkeypatch):
    game, thrown, roll = Game().hurt(3), [], Formula.roll
    put_to_bed(game.hans, game.healer)
    drain(game)
    monkeypatch.setattr(Formula, "roll", lambda formula, dice: thrown.append(formula) or roll(formula, dice))
    assert forecast(game)
    assert len(thrown) <= 1


@pytest.mark.parametrize(("totals", "waits"), [((140, 100), True), ((100, 140), False)])
def test_only_an_infected_stump_holds_a_convalescence_back_even_before_it_shows(totals, waits):
    game = Game().injure("severed", LEFT_LEG).operate("amputation", *totals, dice="D6=1 D4=1")
    assert waits_for_cure(game.hans, game.the(Convalescence)) is waits
    assert waits_for_cure(game.advance(3 * HOUR).hans, game.the(Convalescence)) is waits


@pytest.mark.parametrize(
    "harm",
    [
        lambda game: game.hurt(3, HEAD).critical(BODY, 7),
        lambda game: game.hurt(3, HEAD).do(add_infection, HEAD),
        lambda game: game.hurt(6, HEAD),
        lambda game: game.injure("bleeding", HEAD).operate("bleeding", 60),
    ],
    ids=["another injury", "an infection", "heavy wounds", "a coma"],
)
def test_only_a_carer_makes_fit_someone_who_awaits_a_simple_treatment(harm):
    game = Game(pools="distributed").have(EffectKind.MISSING, LEFT_ARM)
    harm(game)
    assert forecast(game) is None
    put_to_bed(game.hans, game.add("Anna", HEAL_WOUNDS, Int=90))
    assert forecast(game) > START


def test_there_is_none_while_an_injury_waits_on_a_pool_that_magic_has_refilled():
    game = Game().injure("broken", LEFT_LEG)
    game.do(cast_spell, dice="D6=6")
    assert forecast(game) is None


def test_a_carer_is_assumed_to_live_through_the_last_week_of_a_coma():
    game = Game().injure("bleeding").operate("bleeding", 60).advance(6 * WEEK + 2 * HOUR, dice=FAIL * 6)
    game.hans.skills = (HEAL_WOUNDS,)
    patient = game.add("Anna", W=30)
    game.run(damage, patient, 19)
    put_to_bed(patient, game.hans)
    # A week unattended gives 7 + 3, and three days of care give 3 each.
    assert fit_at(game.campaign, patient) == game.campaign.now + 10 * DAY
