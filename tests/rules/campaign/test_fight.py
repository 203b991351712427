"""When a fight begins and ends."""

import msgspec
import pytest

from rules.attacks.attack import attack
from rules.attacks.taking_part import take_part
from rules.attacks.wielding import change_weapon
from rules.campaign.character import Side
from rules.campaign.equipment import Weapon
from rules.campaign.fight import Fighter, ThisRound
from rules.injuries import InjuryKind, record_injury
from rules.injuries.blows import damage, hit
from rules.injuries.hazards import fall
from rules.roster import remove_characters
from rules.timeline.until_fit import plan_rest
from rules.views import players_view
from tests.rules.attacks.kit import MISS, Fight
from tests.rules.kit import BODY, HEAD, MINUTE, PASS, ROUND

ALWAYS = {
    "a miss": lambda fight: fight.strikes(MISS, fight.healer),
    "a change of weapon": lambda fight: change_weapon(fight.campaign, fight.hans, Weapon("bow")),
    "taking part": lambda fight: take_part(fight.campaign, fight.add("Doctor", WS=None, BS=None)),
}
BEFORE_A_FOE = {
    "a round": lambda fight: fight.rounds(),
    "damage": lambda fight: fight.hurt(1),
    "a blow that costs nothing": lambda fight: fight.do(hit, 1, location=BODY),
    "a fall": lambda fight: fight.do(fall, 3, dice="D6=1"),
    "an injury": lambda fight: fight.injure("other"),
    "a critical": lambda fight: fight.critical(BODY, result=1),
}


@pytest.mark.parametrize("act", ALWAYS)
def test_what_begins_a_fight_even_with_no_foe(act):
    fight = Fight()
    remove_characters(fight.campaign, [fight.orc])
    assert not fight.campaign.in_a_fight
    ALWAYS[act](fight)
    assert fight.campaign.in_a_fight


@pytest.mark.parametrize("act", BEFORE_A_FOE)
@pytest.mark.parametrize("foe", ["in view", "hidden", "away", "dead"])
def test_what_begins_a_fight_only_while_a_living_foe_is_in_view(act, foe):
    fight = Fight()
    fight.orc.hidden, fight.orc.side = foe == "hidden", Side.AWAY if foe == "away" else Side.FOE
    if foe == "dead":
        fight.run(record_injury, fight.orc, InjuryKind.FATAL)
    BEFORE_A_FOE[act](fight.advance(MINUTE))
    assert fight.campaign.in_a_fight is (foe == "in view")


def test_the_blow_that_kills_the_last_foe_begins_a_fight():
    fight = Fight()
    fight.run(record_injury, fight.orc, InjuryKind.FATAL)
    assert fight.campaign.in_a_fight


def test_first_aid_before_a_foe_begins_none():
    assert not Fight().hurt(2).advance(MINUTE).aid(dice=PASS + "D3=1").campaign.in_a_fight


@pytest.mark.parametrize(
    "act",
    [
        lambda fight, one, other: fight.run(damage, one, 3),
        lambda fight, one, other: fight.run(record_injury, one, InjuryKind.OTHER),
        lambda fight, one, other: fight.gives_critical(one, HEAD, 8),
        lambda fight, one, other: fight.run(attack, one, other, dice="D100=6 D6=4"),
        lambda fight, one, other: fight.run(attack, other, one, dice="D100=6 D100=1"),
        lambda fight, one, other: fight.run(attack, one, fight.hans, dice=MISS),
        lambda fight, one, other: change_weapon(fight.campaign, one, Weapon("bow")),
    ],
)
def test_players_notice_nothing_that_is_done_among_the_hidden(act):
    fight = Fight()
    one, other = fight.foe("Knud", "Dodge Blow", extra=False), fight.foe("Rat")
    one.hidden = other.hidden = True
    before = players_view(fight.advance(MINUTE).campaign)
    act(fight, one, other)
    assert (fight.campaign.in_a_fight, players_view(fight.campaign, fight.scene.log)) == (False, before)


def test_a_hit_from_hiding_begins_a_fight():
    fight = Fight()
    fight.orc.hidden = True
    assert fight.is_struck().campaign.in_a_fight


@pytest.mark.parametrize("passes", [Fight.advance, Fight.rest])
def test_all_of_a_fighter_ends_when_time_moves_other_than_by_a_round(passes):
    fight = Fight()
    used = Fighter(
        spent_attacks=9,
        this_round=ThisRound(parries=1, dodged=True, took_turn=True),
        opponent=fight.orc.id,
        hits=fight.is_struck().hits,
        weapon=Weapon("pistol"),
        loaded_in=9,
        sits_out=True,
    )
    assert all(getattr(used, name) != getattr(Fighter(), name) for name in Fighter.__struct_fields__)
    fight.campaign.fighters[fight.hans.id] = used
    passes(fight, ROUND, dice="D6=1")
    assert (fight.campaign.in_a_fight, fight.campaign.fighter(fight.hans)) == (False, Fighter())


def test_a_fight_outlasts_rounds_and_its_foes_and_no_rest_is_offered_in_it():
    fight = Fight().hurt(2)
    remove_characters(fight.campaign, [fight.orc])
    assert (fight.rounds(60).campaign.in_a_fight, plan_rest(fight.campaign, fight.hans)) == (True, None)
    assert plan_rest(fight.advance(MINUTE).campaign, fight.hans)


def test_the_rounds_number_and_stagger_work_without_a_fight():
    fight = Fight(shock="stagger")
    fight.orc.hidden = True
    fight.hurt(15, shock_roll=30).rounds()
    assert (fight.campaign.in_a_fight, fight.campaign.world.round, fight.count) == (False, 2, 1)


def test_a_stun_from_hiding_begins_a_fight_though_it_costs_no_w():
    fight = Fight()
    fight.hans.hidden = True
    assert fight.strikes("D100=6 D6=1 D100=100", stun=True).campaign.in_a_fight


def test_a_saved_fighter_may_spell_out_what_they_start_with():
    saved = '{"spent_attacks": 0, "this_round": {"parries": 0}, "hits": [], "weapon": null, "loaded_in": 0}'
    assert msgspec.json.decode(saved, type=Fighter) == Fighter()
