"""What the GM is offered and told in a correction, and which clocks move together."""

import pytest

from rules.campaign.conditions import Convalescence, Effect
from rules.campaign.effects import LASTING_EFFECTS, EffectKind
from rules.corrections import add_old_injury, add_own_effect, set_time_left, set_wounds
from rules.errors import Refusal
from rules.events import Began
from tests.rules.kit import DAY, HEAD, HOUR, LEFT_ARM, LEFT_LEG, LIGHT, PASS, SEVERE, START, WEEK, Game, state


@pytest.mark.parametrize(
    ("pools", "why"), [("single", r"at most 8 W\. "), ("distributed", r"at most 6 W in the head\. ")]
)
def test_too_many_w_are_refused_with_the_pools_maximum(pools, why):
    with pytest.raises(Refusal, match=why):
        Game(pools=pools).do(set_wounds, 9, HEAD)


def test_a_limb_declared_missing_is_reported():
    game = Game().have(EffectKind.MIGRAINES)
    game.do(add_old_injury, EffectKind.MISSING, LEFT_ARM)
    assert [began.condition for began in game.events(Began)] == [Effect(EffectKind.MISSING, LEFT_ARM)]


def test_a_held_convalescence_takes_a_length_which_runs_from_the_cure():
    game = Game().operate("amputation", 140, 100, at=LEFT_LEG, dice="D6=1 D4=1").advance(3 * DAY)
    game.do(set_time_left, game.the(Convalescence), 2 * DAY)
    assert game.advance(DAY).aid("infection", dice=PASS).turns(2 * DAY, state) == ((0, SEVERE), (1, LIGHT))


def test_a_convalescence_does_not_follow_another_clock_that_ends_with_the_sleep():
    game = Game().operate("amputation", 140, 140, at=LEFT_LEG, dice="D6=1")
    game.do(add_own_effect, "Drugged", changes={}, seconds=26 * HOUR)
    game.do(set_time_left, game.hans.effects[-1], HOUR)
    assert game.the(Convalescence).ends == START + 26 * HOUR + WEEK


def test_the_old_injuries_on_offer_are_those_that_last_for_good():
    passing = {"migraine attack", "groggy", "locked joint", "custom"}
    assert set(EffectKind) - set(LASTING_EFFECTS) == passing
