"""The limit on the work of one step of time. The figures are scaled down to a fiftieth."""

import re

import pytest

from rules.corrections import add_own_effect
from rules.errors import Refusal
from rules.scene import Scene
from rules.timeline import Pace, Passage, loop, pass_time
from rules.timeline.until_fit import rest_until_fit
from tests.rules.kit import DAY, ROUND, YEAR, Game


@pytest.fixture(autouse=True)
def scaled_down(monkeypatch):
    monkeypatch.setattr(loop, "MAX_WORK", loop.MAX_WORK // 50)
    monkeypatch.setattr(loop, "WORK_PER_DAY", loop.WORK_PER_DAY // 50)


def ward(patients, **settings):
    """Nobody recovers within a year, since every test of Greta's fails."""
    game = Game(**settings)
    for number in range(patients):
        game.patient = game.add(f"Patient {number}", W=999, T=1)
        for pool in game.patient.pools:
            pool.wounds = 2
    game.scene, game.passage = Scene(game.campaign, lambda sides: sides), Passage(Pace.REST, game.healer.id)
    return game


def rest(game, seconds):
    pass_time(game.scene, seconds, game.passage)
    return game


def rest_for_the_last_patient(game, seconds):
    rest_until_fit(game.scene, game.patient, seconds, game.passage)
    return game


@pytest.mark.parametrize(
    ("patients", "pools", "step"),
    [(10, "single", rest), (4, "distributed", rest), (4, "single", rest_for_the_last_patient)],
)
def test_a_full_ward_can_rest_for_a_year(patients, pools, step):
    assert step(ward(patients, pools=pools), YEAR).elapsed == YEAR


@pytest.mark.parametrize("step", [rest, rest_for_the_last_patient])
def test_a_heavier_rest_is_refused_early_with_a_number_of_days_that_works(step):
    game = ward(10, pools="distributed")
    with pytest.raises(Refusal, match=r"by \d+ days or less") as refusal:
        step(game, YEAR)
    assert game.scene.work < 1.1 * loop.MAX_WORK
    seconds = int(re.search(r"\d+", str(refusal.value))[0]) * DAY
    assert step(ward(10, pools="distributed"), seconds).elapsed == seconds


@pytest.mark.parametrize(("pools", "promised"), [("single", 38_000), ("distributed", 13_000)])
def test_the_promised_rounds_of_losing_w_fit_and_a_tenth_more_do_not(pools, promised):
    def burn(rounds):
        game = Game(W=999, pools=pools)
        game.do(add_own_effect, "Fire", {}, None, loses="1")
        return game.rounds(rounds)

    assert burn(promised // 50).elapsed == promised // 50 * ROUND
    with pytest.raises(Refusal, match="too much"):
        burn(promised // 45)
