"""The odds against icepool, with the tables typed afresh."""

from fractions import Fraction
from functools import cache

import icepool
import pytest
from icepool import d, d100

from rules.injuries.bleeding import chance_of_dying_next_round
from rules.tables.treatment import TABLES, Procedure
from rules.treatment.odds import odds_of
from tests.rules.kit import BODY, HEAD, LEFT_ARM, PASS, Game

# Each row's lowest total, from the second row on.
BLEEDING = (56, 71, 86, 96, 106, 131, 156, 166, 176)
FRACTURE = (46, 61, 71, 81, 96, 146, 156, 166)
STUMP = (46, 61, 106, 156, 166, 176)
ROWS = {"bleeding": [BLEEDING], "fracture": [FRACTURE], "amputation": [BLEEDING[:6], STUMP]}
DIES, COMA, LIVES = range(3)


def row_of(lowests, modifier):
    return (d100 + modifier).map(lambda total: sum(total >= lowest for lowest in lowests))


@cache
def wakes(toughness, flat):
    alive = icepool.Die([True])
    for week in range(1, max(1, 10 - toughness) + 1):
        alive &= d100 > (10 if flat else 10 * week)
    return alive


@pytest.mark.parametrize("procedure", ROWS)
def test_the_chance_of_each_row(procedure):
    for modifier in range(-60, 181):
        odds = odds_of(TABLES[Procedure(procedure)], modifier, toughness=3, flat_coma=False)
        found = [[(row.lowest, many) for row, many in rows] for rows in odds.faces]
        expected = [
            [((None, *lowests)[row], many) for row, many in row_of(lowests, modifier).items()]
            for lowests in ROWS[procedure]
        ]
        assert found == expected, modifier


def survives(procedure, modifier, toughness, flat):
    """On both tables the first row is death and the second a coma."""
    worst = icepool.lowest([*(row_of(lowests, modifier) for lowests in ROWS[procedure]), icepool.Die([LIVES])])
    return worst.map({DIES: False, COMA: wakes(toughness, flat), LIVES: True})


@pytest.mark.parametrize("procedure", ["bleeding", "amputation"])
@pytest.mark.parametrize("flat", [False, True])
def test_the_chance_of_surviving(procedure, flat):
    for modifier in (-999, *range(-56, 72, 5), 55, 60, 70, 999):
        for toughness in (0, 1, 3, 5, 8, 9, 12):
            lives = survives(procedure, modifier, toughness, flat)
            odds = odds_of(TABLES[Procedure(procedure)], modifier, toughness=toughness, flat_coma=flat)
            assert odds.survives == lives.probability(True), (modifier, toughness)


@pytest.mark.parametrize("modifier", [-999, -56, -55, -54, -22, 0, 30, 44, 45, 999])
@pytest.mark.parametrize(("toughness", "flat"), [(3, False), (3, True), (9, False)])
def test_the_chance_of_surviving_a_setting_counts_the_amputation_that_a_botch_brings(modifier, toughness, flat):
    amputation = survives("amputation", modifier + 10, toughness, flat)
    lives = (d100 + modifier <= 45).if_else(amputation, True)
    odds = odds_of(TABLES[Procedure.FRACTURE], modifier, toughness=toughness, flat_coma=flat)
    assert odds.survives == lives.probability(True)


@pytest.mark.parametrize("modifier", [-99, -55, -54, 0, 34, 35, 44, 45, 99])
def test_basic_treatment(modifier):
    def odds(kind, procedure):
        game = Game(treatment="basic").injure(kind, LEFT_ARM, loss="1").aid("staunch", dice=PASS)
        plan = game.plan(procedure, modifier=modifier)
        return odds_of(plan.tables, plan.added_to_die, toughness=plan.toughness, flat_coma=False)

    passes = d100 <= 55 + modifier
    assert odds("bleeding", "bleeding").survives == passes.probability(True)
    assert odds("severed", "amputation").survives == (passes & passes).probability(True)
    (rows,), survives = odds("broken", "fracture")
    is_set = Fraction(sum(many for row, many in rows if row.outcome.strapped_weeks), 100)
    assert (is_set, survives) == ((d100 <= 65 + modifier).probability(True), 1)


def bleeds_out(losses, left):
    def dies(excess):
        return excess > 0 and d100 >= {1: 51, 2: 41, 3: 31, 4: 21, 5: 10}.get(excess, 1)

    return (sum(d(int(loss.removeprefix("D"))) for loss in losses) - left).map(dies)


@pytest.mark.parametrize("losses", ["1", "D4", "D6", "1 1", "1 D6", "D4 D6", "D6 D6 D4"])
def test_the_chance_of_bleeding_out(losses):
    game = Game()
    for loss in losses.split():
        game.injure("bleeding", loss=loss)
    for left in range(9):
        game.hans.pools[0].wounds = left
        assert chance_of_dying_next_round(game.hans, game.campaign.now) == bleeds_out(losses.split(), left).probability(
            True
        ), left


def test_each_bleeding_pool_is_a_risk_of_its_own_until_staunched():
    game = Game(pools="distributed").injure("bleeding", HEAD, loss="D4").injure("bleeding", BODY, loss="D6")
    head, body = bleeds_out(["D4"], 0), bleeds_out(["D6"], 0)
    assert chance_of_dying_next_round(game.hans, game.campaign.now) == (head | body).probability(True)
    assert chance_of_dying_next_round(
        game.aid("staunch", at=BODY, dice=PASS).hans, game.campaign.now
    ) == head.probability(True)
    assert chance_of_dying_next_round(game.aid("staunch", dice=PASS).hans, game.campaign.now) == 0


@pytest.mark.parametrize("modifier", [-41, -40, -39, 0, 59, 60])
def test_a_limb_is_saved_from_61_up(modifier):
    odds = odds_of(TABLES[Procedure.FRACTURE], modifier, toughness=3, flat_coma=False)
    assert odds.limb_saved == (d100 + modifier >= 61).probability(True)
