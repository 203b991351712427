"""What players may read of a fight with a veiled or hidden foe."""

import pytest

from rules.attacks.wielding import take_in_hand
from rules.campaign.character import Side
from rules.campaign.conditions import Coma
from rules.campaign.equipment import Weapon
from rules.events import (
    Attacked,
    Began,
    ChartRead,
    DamageRolled,
    Defended,
    InsanityGained,
    OperationRolled,
    Purpose,
    Struck,
    Verdict,
)
from rules.reporting import players_log
from tests.rules.attacks.kit import Fight
from tests.rules.kit import BODY, HEAD, LEFT_ARM, Game


def seen(fight, kind):
    return [each.event for each in players_log(fight.campaign, fight.scene.log) if isinstance(each.event, kind)]


def test_a_veiled_foes_dodge_has_no_figures():
    fight = Fight()
    fight.strikes("D100=6 D100=1", fight.foe("Knud", "Dodge Blow", extra=False))
    assert [(each.defence, each.test) for each in seen(fight, Defended)] == [("dodge", None)]


def test_a_blow_on_a_veiled_foe_shows_its_damage_and_no_critical_value():
    fight = Fight(A=2)
    knud = fight.foe("Knud", extra=False, W=3)
    assert seen(fight.strikes("D100=6 D6=4 D100=100", knud, stun=True), Struck) == [
        Struck(HEAD, 8, is_critical=False, stuns=False)
    ]
    assert seen(fight.strikes("D100=6 D6=4", knud), Struck) == [Struck(BODY, 8, is_critical=True)]


def test_a_veiled_healers_test_shows_only_how_it_went():
    fight = Fight().hurt(2)
    fight.aid(by=fight.foe("Knud", "Heal Wounds", extra=False, Int=50), dice="D100=51")
    assert seen(fight, Verdict) == [Verdict(Purpose.FIRST_AID, "Knud", "Int", False)]


def test_a_hidden_attacker_has_no_name_weapon_or_roll():
    fight = Fight()
    fight.orc.hidden = True
    assert [(each.attacker, each.weapon, each.test) for each in seen(fight.is_struck(), Attacked)] == [("", None, None)]
    assert [each.attacker for each in seen(fight.answers(None, "D6=1"), Defended)] == [""]


@pytest.mark.parametrize(
    ("extra", "hidden", "is_open"), [(True, False, True), (False, False, False), (True, True, False)]
)
def test_only_an_open_attacker_shows_their_damage_dice_and_that_their_weapon_was_picked_up(extra, hidden, is_open):
    fight = Fight()
    fight.hans.extra, fight.orc.extra, fight.orc.hidden = True, extra, hidden
    take_in_hand(fight.campaign, fight.orc, Weapon("flail"))
    fight.is_struck("D100=6 D6=1")
    assert (len(fight.events(DamageRolled)), fight.events(Attacked)[0].is_picked_up) == (1, True)
    assert (bool(seen(fight, DamageRolled)), seen(fight, Attacked)[0].is_picked_up) == (is_open, is_open)


def test_a_veiled_surgeons_operation_shows_its_result_and_not_its_roll():
    game = Game().injure("bleeding")
    game.surgeon.side = Side.FOE
    game.operate("bleeding", 140)
    assert (len(game.events(OperationRolled)), seen(game, OperationRolled)) == (1, [])
    assert seen(game, Began) == game.events(Began) != []


def test_the_length_of_a_veiled_foes_coma_is_not_told():
    game = Game().injure("bleeding")
    game.hans.side = Side.FOE
    game.operate("bleeding", 60)
    assert ([type(each.condition) for each in game.events(Began)], seen(game, Began)) == ([Coma], [])


def test_a_veiled_foes_critical_shows_its_entry_and_no_value_or_die():
    game = Game()
    game.hans.side = Side.FOE
    game.critical(LEFT_ARM, value=2, roll=41)
    assert [(each.name, each.value, each.roll) for each in seen(game, ChartRead)] == [("Arm 9", 0, None)]
    assert [each.condition.critical for each in seen(game, Began)] == [0]
    assert seen(game, InsanityGained) == game.events(InsanityGained) != []
