"""The rest that lasts until a patient is fit."""

from rules.campaign.conditions import Complication, Condemned
from rules.corrections import set_time_left
from rules.timeline import Pace, Passage
from rules.timeline.until_fit import rest_until_fit
from tests.rules.kit import DAY, LEFT_LEG, START, WEEK, Game


def test_gangrene_that_shows_exactly_as_a_day_ends_stops_the_rest_at_that_moment():
    game = Game().injure("broken", LEFT_LEG)
    game.operate("fracture", 45, dice="D4=1 D4=1")
    game.do(set_time_left, game.hans.all_of(Complication)[0], DAY)
    game.do(rest_until_fit, WEEK, Passage(Pace.REST))
    assert (game.campaign.now, len(game.hans.all_of(Condemned))) == (START + DAY, 1)
