import pytest

from rules.campaign import Settings
from rules.errors import Refusal
from rules.profile import Stat
from tests.rules.kit import Game


def test_default_settings():
    assert Settings() == Settings("tables", "single", "off", "on", "rising", False)


def test_a_is_1_unless_given():
    assert [Game(A=attacks).hans.profile[Stat.A] for attacks in (None, 3)] == [1, 3]


@pytest.mark.parametrize(("stat", "least", "most"), [("W", 1, 999), ("T", 0, 20), ("M", 0, 20), ("Int", 0, 100)])
def test_bounds(stat, least, most):
    assert [Game(**{stat: value}).hans.profile[stat] for value in (least, most)] == [least, most]
    for value in (least - 1, most + 1):
        with pytest.raises(Refusal, match=f"{stat} must be"):
            Game(**{stat: value})


@pytest.mark.parametrize(
    ("stats", "why"), [({"T": 45}, "later edition"), ({"T": None}, "needs T"), ({"W": None}, "needs W")]
)
def test_profiles_that_are_refused(stats, why):
    with pytest.raises(Refusal, match=why):
        Game(**stats)


def test_a_campaign_holds_500():
    game = Game()
    for number in range(497):
        game.add(f"Goblin {number}")
    with pytest.raises(Refusal, match="500"):
        game.add("One too many")


def test_a_new_id_is_never_one_in_use():
    game = Game()
    game.campaign.last_id = 0
    assert game.add("Anna").id == 4
