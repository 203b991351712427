"""The rest that lasts until a patient is fit."""

import pytest

from rules.campaign.character import Side
from rules.campaign.conditions import Complication, Condemned
from rules.corrections import set_time_left
from rules.injuries import InjuryKind, record_injury
from rules.timeline import Pace, Passage
from rules.timeline.until_fit import plan_rest, rest_until_fit
from rules.treatment.care import put_to_bed
from tests.rules.kit import DAY, LEFT_ARM, LEFT_LEG, START, WEEK, Game


def test_gangrene_that_shows_exactly_as_a_day_ends_stops_the_rest_at_that_moment():
    game = Game().injure("broken", LEFT_LEG)
    game.operate("fracture", 45, dice="D4=1 D4=1")
    game.do(set_time_left, game.hans.all_of(Complication)[0], DAY)
    game.do(rest_until_fit, WEEK, Passage(Pace.REST))
    assert (game.campaign.now, len(game.hans.all_of(Condemned))) == (START + DAY, 1)


def test_the_plan_keeps_the_patients_own_carer_and_gives_none_to_someone_away():
    game = Game().hurt(2)
    assert plan_rest(game.campaign, game.hans)[1:] == (game.surgeon, game.surgeon.id, DAY, True)
    game.hans.side = Side.AWAY
    assert plan_rest(game.campaign, game.hans)[1:] == (None, None, 2 * DAY, True)
    game.hans.side = Side.PARTY
    put_to_bed(game.hans, game.healer)
    assert plan_rest(game.campaign, game.hans).carer is game.healer


@pytest.mark.parametrize(("gretas_arm_is_broken", "days"), [(False, 9), (True, 2)])
def test_a_rest_runs_past_its_forecast_only_if_nobody_would_come_to_harm(gretas_arm_is_broken, days):
    """With T 5, 14 W take 9 days: 1 a day, and 5 more on the seventh. An unset arm is lost after 7."""
    game = Game(W=30, T=5).hurt(14)
    if gretas_arm_is_broken:
        game.run(record_injury, game.healer, InjuryKind.BROKEN, location=LEFT_ARM, critical=1)
    game.do(rest_until_fit, 2 * DAY, Passage(Pace.REST))
    assert game.campaign.now == START + days * DAY
