"""Removing from the fight's record what a change did to someone."""

from rules.attacks.counts import attacks_used
from rules.attacks.taking_back import remove_suffered, suffered_between
from rules.attacks.taking_part import take_part
from tests.rules.attacks.kit import MISS, Fight
from tests.rules.kit import HEAD, MINUTE


def suffered_by(fight, change):
    before = fight.campaign.world.copy()
    change()
    return suffered_between(before, fight.campaign.world)


def test_only_that_hit_is_dropped_and_its_attack_stays_spent():
    fight = Fight()
    first, second, third = (suffered_by(fight, lambda: fight.is_struck(by=fight.foe("Rat"))) for _ in range(3))
    assert remove_suffered(fight.campaign.world, second) == {fight.hans.id}
    assert {hit.id for hit in fight.hits} == first[fight.hans.id].hits | third[fight.hans.id].hits
    rats = fight.campaign.those(lambda each: each.name == "Rat")
    assert [attacks_used(fight.campaign, each) for each in rats] == [1, 1, 1]


def test_nobody_suffers_their_own_attack_or_a_miss():
    fight = Fight()
    assert suffered_by(fight, lambda: fight.strikes(MISS).is_struck(MISS)) == {}


def test_a_hit_that_was_answered_or_whose_fight_is_over_is_not_there_to_drop():
    fight = Fight()
    suffered = suffered_by(fight, fight.is_struck)
    assert remove_suffered(fight.answers(None, "D6=1").campaign.world, suffered) == set()
    assert remove_suffered(fight.advance(MINUTE).campaign.world, suffered) == set()
    assert fight.campaign.world.fight is None


def test_a_foe_fights_on_once_the_critical_that_made_it_flee_is_taken_back():
    fight = Fight()
    remove_suffered(fight.campaign.world, suffered_by(fight, lambda: fight.gives_critical(fight.orc, HEAD, 8)))
    assert not fight.campaign.sits_out(fight.orc)


def test_a_doctor_who_was_brought_in_takes_part_again_once_sitting_out_is_taken_back():
    fight = Fight(WS=None, BS=None)
    take_part(fight.campaign, fight.hans)
    suffered = suffered_by(fight, lambda: setattr(fight.campaign.enlist(fight.hans), "sits_out", True))
    remove_suffered(fight.campaign.world, suffered)
    assert not fight.campaign.sits_out(fight.hans)


def test_someone_sits_out_again_once_bringing_them_in_is_taken_back():
    fight = Fight()
    fight.campaign.enlist(fight.orc).sits_out = True
    remove_suffered(fight.campaign.world, suffered_by(fight, lambda: take_part(fight.campaign, fight.orc)))
    assert fight.campaign.sits_out(fight.orc)


def test_joining_in_by_attacking_is_their_own_doing():
    fight = Fight()
    fight.campaign.enlist(fight.hans).sits_out = True
    assert suffered_by(fight, lambda: fight.strikes(MISS)) == {}
