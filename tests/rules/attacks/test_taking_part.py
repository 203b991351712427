"""Sitting out, sending off and bringing in."""

import pytest

from rules.attacks.taking_part import can_be_brought_in, can_be_sent_off, can_sit_out, send_off, take_part
from rules.campaign.character import Side
from rules.roster import bring_back, remove_characters
from rules.treatment.care import put_to_bed
from tests.rules.attacks.kit import MISS, Fight
from tests.rules.kit import MINUTE


def names(characters):
    return [each.name for each in characters]


def test_who_is_in_each_menu():
    fight = Fight().injure("fatal")
    fight.hans.hidden, fight.healer.side, fight.foe("Lurker").hidden = True, Side.AWAY, True
    fight.add("Doctor", WS=None, BS=None)
    assert names(can_sit_out(fight.campaign)) == ["Erich", "Orc"]
    assert names(can_be_sent_off(fight.campaign)) == ["Erich", "Orc", "Doctor"]
    assert names(can_be_brought_in(fight.campaign)) == ["Greta", "Lurker", "Doctor"]


def test_with_no_foe_and_no_fight_nobody_is_to_sit_out_or_take_part():
    fight = Fight(WS=None, BS=None)
    remove_characters(fight.campaign, [fight.orc])
    assert (can_sit_out(fight.campaign), can_be_brought_in(fight.campaign)) == ([], [])


@pytest.mark.parametrize(
    ("stats", "owner", "side", "sits_out"),
    [
        ({"WS": None, "BS": None}, None, Side.PARTY, True),
        ({"WS": None}, None, Side.PARTY, False),
        ({"BS": None}, None, Side.PARTY, False),
        ({"WS": None, "BS": None}, 7, Side.PARTY, False),
        ({"WS": None, "BS": None}, None, Side.FOE, False),
    ],
)
def test_an_npc_of_the_party_with_neither_ws_nor_bs_sits_out(stats, owner, side, sits_out):
    fight = Fight(**stats)
    fight.hans.owner, fight.hans.side = owner, side
    assert fight.campaign.sits_out(fight.hans) is sits_out


def test_a_doctor_who_is_brought_in_sits_out_of_the_next_fight_again():
    fight = Fight(WS=None, BS=None)
    take_part(fight.campaign, fight.hans)
    assert not fight.rounds().campaign.sits_out(fight.hans)
    assert fight.advance(MINUTE).campaign.sits_out(fight.hans)


def test_sitting_out_outlasts_a_round_and_being_attacked_but_not_attacking():
    fight = Fight()
    fight.campaign.enlist(fight.hans).sits_out = True
    assert fight.rounds().is_struck(MISS).campaign.sits_out(fight.hans)
    assert not fight.strikes(MISS).campaign.sits_out(fight.hans)


def test_sending_off_removes_an_extra_hides_a_named_foe_and_sends_the_party_away():
    fight = Fight().strikes(MISS)
    knud = fight.foe("Knud", extra=False)
    send_off(fight.campaign, [fight.orc, knud, fight.hans])
    assert fight.orc.id not in {*fight.campaign.characters, *fight.campaign.fighters}
    assert [(each.side, each.hidden) for each in (knud, fight.hans)] == [(Side.FOE, True), (Side.AWAY, False)]


def test_sending_off_a_carer_reports_only_the_patients_who_remain():
    fight = Fight().hurt(3)
    shaman = fight.foe("Shaman", "Heal Wounds", extra=False)
    fight.orc.pools[0].wounds = 5
    for patient in (fight.hans, fight.orc):
        put_to_bed(patient, shaman)
    assert (names(send_off(fight.campaign, [shaman, fight.orc])), fight.hans.bed.carer) == (["Hans"], None)


def test_a_players_foe_goes_away_and_comes_back_to_the_side_that_they_left():
    fight = Fight()
    fight.hans.side, fight.hans.owner = Side.FOE, 7
    send_off(fight.campaign, both := [fight.hans, fight.healer])
    assert [(each.side, each.hidden) for each in both] == [(Side.AWAY, False)] * 2
    bring_back(fight.campaign, both)
    assert [each.side for each in both] == [Side.FOE, Side.PARTY]


def test_an_arrival_begins_no_fight():
    fight = Fight()
    fight.orc.hidden, fight.hans.side = True, Side.AWAY
    for each in (fight.orc, fight.hans):
        take_part(fight.campaign, each)
    assert fight.campaign.world.fight is None


def test_a_foe_who_sat_out_and_was_sent_off_takes_part_when_brought_in():
    fight = Fight()
    knud = fight.foe("Knud", extra=False)
    fight.campaign.enlist(knud).sits_out = True
    send_off(fight.campaign, [knud])
    take_part(fight.campaign, knud)
    assert not fight.campaign.sits_out(knud)


def test_someone_who_sits_out_of_a_fight_with_no_foe_can_be_brought_in():
    fight = Fight()
    remove_characters(fight.campaign, [fight.orc])
    fight.campaign.enlist(fight.hans).sits_out = True
    assert names(can_be_brought_in(fight.campaign)) == ["Hans"]
