"""The weapon in hand, and reloading."""

import pytest

from rules.attacks.attack import weapons_for
from rules.attacks.wielding import change_weapon, is_reloading, spare_weapons
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Weapon
from rules.campaign.state import MAX_ROUND
from rules.corrections import set_conscious
from rules.errors import Refusal
from rules.events import Attacked
from rules.tables.weapons import WEAPONS
from tests.rules.attacks.kit import MISS, Fight
from tests.rules.kit import BODY, LEFT_ARM, MINUTE
from tests.rules.random_play import reload

RELOADS = {"crossbow": 1, "crossbow pistol": 1, "staff sling": 1, "pistol": 2, "blunderbuss": 3}


def takes(fight, weapon):
    change_weapon(fight.campaign, fight.hans, Weapon(weapon))
    return fight


@pytest.mark.parametrize("weapon", ["halberd", "fists", "crossbow"])
def test_a_weapon_is_in_hand_until_the_fight_ends_and_the_attacker_never_changes(weapon):
    fight = Fight("axe")
    before = fight.hans.copy()
    assert takes(fight, weapon).count == 0
    fight.strikes("D100=6 D6=5").rounds()
    assert (fight.hans, fight.campaign.in_hand(fight.hans)) == (before, Weapon(weapon))
    assert fight.advance(MINUTE).campaign.in_hand(fight.hans) == Weapon("axe")


@pytest.mark.parametrize(("weapon", "is_picked_up"), [("dagger", False), ("fists", False), ("halberd", True)])
def test_only_a_weapon_that_is_not_carried_is_picked_up(weapon, is_picked_up):
    fight = Fight()
    fight.hans.weapons = (Weapon("axe"), Weapon("dagger"))
    assert takes(fight, weapon).strikes(MISS).events(Attacked)[0].is_picked_up is is_picked_up


@pytest.mark.parametrize(
    ("fight", "why"),
    [
        (lambda: Fight("halberd"), "already"),
        (lambda: Fight().have(EffectKind.USELESS, LEFT_ARM), "takes both"),
        (lambda: Fight().critical(BODY, result=2), "no state"),
    ],
)
def test_a_change_of_weapon_that_is_refused(fight, why):
    with pytest.raises(Refusal, match=why):
        takes(fight(), "halberd")


@pytest.mark.parametrize("weapon", WEAPONS)
def test_the_whole_rounds_that_a_weapon_takes_to_reload(weapon):
    fight, rounds = Fight(weapon).rounds(2).strikes(MISS), RELOADS.get(weapon, 0)
    reloading = [is_reloading(fight.rounds().campaign, fight.hans) for _ in range(4)]
    assert reloading == [True] * rounds + [False] * (4 - rounds)


def test_taking_another_weapon_ends_reloading():
    fight = takes(takes(Fight("pistol").strikes(MISS).rounds(), "sword"), "pistol")
    assert not is_reloading(fight.campaign, fight.hans)


def test_nobody_reloads_a_sword_that_an_edit_has_put_in_their_hand():
    fight = Fight("pistol").strikes(MISS).rounds()
    fight.hans.weapons = (Weapon("sword"),)
    assert not is_reloading(fight.campaign, fight.hans)


def test_reloading_does_not_bind_an_attack_by_name():
    assert Fight("pistol").strikes(MISS).rounds().strikes(MISS).count == 1


def test_a_shot_in_the_last_round_that_can_be_counted_can_be_saved():
    fight = Fight("blunderbuss")
    fight.campaign.world.round = MAX_ROUND
    assert reload(fight.strikes(MISS).campaign) == fight.campaign


@pytest.mark.parametrize(("lacks", "usable"), [("S", ["bow"]), ("WS", ["sword", "bow", "fists"])])
def test_a_blow_on_the_helpless_needs_s_but_no_ws(lacks, usable):
    fight = Fight(**{lacks: None})
    fight.hans.weapons = (Weapon("sword"), Weapon("bow"))
    fight.run(set_conscious, fight.orc, False)
    assert [each.name for each in weapons_for(fight.campaign, fight.hans, fight.orc)] == usable


def test_the_spare_weapons_are_those_not_in_hand_that_suit_their_arms():
    fight = Fight().have(EffectKind.USELESS, LEFT_ARM)
    fight.hans.weapons = tuple(map(Weapon, ("sword", "dagger", "halberd")))
    assert [each.name for each in spare_weapons(fight.campaign, fight.hans)] == ["dagger", "fists"]
