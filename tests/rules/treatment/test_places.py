"""Those who are away are in one place and everyone else in another, and care never spans the two."""

import pytest

from rules.campaign.character import Bed, Side
from rules.corrections import add_infection
from rules.fate import spend_fate
from rules.needs import Wait, needs_of
from rules.roster import change_side
from rules.timeline.until_fit import plan_rest
from rules.treatment.care import carer_left_with, put_to_bed
from rules.treatment.choosing import Chooser, choose_healer
from rules.treatment.plan import site_of
from tests.rules.kit import DAY, HEAVY, HOUR, LEFT_LEG, LIGHT, PASS, Game

apart = pytest.mark.parametrize(("patient", "healers"), [(Side.PARTY, Side.AWAY), (Side.AWAY, Side.PARTY)])


def placed(game, patient, healers):
    game.hans.side, game.healer.side, game.surgeon.side = patient, healers, healers
    return game


@apart
@pytest.mark.parametrize(
    "hurt",
    [
        lambda game: game.hurt(8),
        lambda game: game.injure("other"),
        lambda game: game.injure("bleeding"),
        lambda game: game.injure("broken", LEFT_LEG),
        lambda game: game.do(add_infection, None),
    ],
)
def test_no_healer_is_picked_from_the_other_place(patient, healers, hurt):
    game = placed(Game(), patient, healers)
    hurt(game)
    game.hans.bed = Bed(game.surgeon.id)
    assert {each.wait for each in needs_of(game.campaign, game.hans)} == {Wait.FOR_A_HEALER}
    assert {each.wait for each in needs_of(placed(game, patient, patient).campaign, game.hans)} == {None}


def test_a_physician_who_botched_a_limb_and_went_away_is_not_picked_to_take_it_off():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 45, dice="D4=1 D4=1").rest(2 * HOUR)
    change_side(game.campaign, [game.surgeon], Side.AWAY)
    assert choose_healer(game.campaign, game.hans, site_of(game.hans.injuries[0]), Chooser()) is game.healer


@apart
def test_a_healer_who_is_named_may_still_treat(patient, healers):
    assert placed(Game().hurt(8), patient, healers).aid(dice=PASS).state == (1, LIGHT)


@apart
def test_neither_a_carer_nor_a_stand_in_attends_from_the_other_place(patient, healers):
    game = placed(Game().hurt(5), patient, healers)
    game.hans.bed = Bed(game.healer.id)
    assert plan_rest(game.campaign, game.hans).carer is None
    assert game.rest(DAY, game.surgeon).state == (4, LIGHT)


def test_a_patient_whom_fate_saves_keeps_their_bed_and_their_carer():
    game = placed(Game().hurt(5), Side.AWAY, Side.AWAY)
    put_to_bed(game.hans, game.healer)
    game.injure("fatal").rest(DAY).do(spend_fate, on_credit=True)
    assert (game.state, game.hans.bed) == ((1, HEAVY), Bed(game.healer.id))
    assert game.rest(DAY, dice=PASS).state == (2, LIGHT)


def test_a_carer_who_leaves_a_dead_patient_is_dismissed_unreported():
    game = Game().hurt(5)
    put_to_bed(game.hans, game.healer)
    assert (change_side(game.injure("fatal").campaign, [game.healer], Side.AWAY), game.hans.bed) == ([], Bed())


def test_the_carer_who_was_left_with_a_patient_is_known_after_the_recovery_until_they_come_back():
    game = placed(Game().hurt(1), Side.AWAY, Side.AWAY)
    put_to_bed(game.hans, game.healer)
    game.rest(DAY, dice=PASS)
    assert (game.hans.bed, carer_left_with(game.campaign, game.hans)) == (None, game.healer)
    change_side(game.campaign, [game.healer], Side.PARTY)
    assert carer_left_with(game.campaign, game.hans) is None
