"""What players may read of a fight with a veiled or hidden foe."""

from rules.events import Attacked, Defended, Purpose, Struck, Verdict
from rules.reporting import players_log
from tests.rules.attacks.kit import Fight
from tests.rules.kit import BODY, HEAD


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
