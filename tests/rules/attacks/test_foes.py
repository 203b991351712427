"""The order of Initiative, and whom the foes attack."""

import pytest

from rules.attacks.attack import attack
from rules.attacks.foes import Hindrance, foes_attack, foes_can_attack
from rules.campaign.character import Side
from rules.campaign.conditions import OtherInjury
from rules.campaign.current import by_initiative
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Weapon
from rules.corrections import set_conscious
from rules.events import Attacked
from rules.views import players_view
from tests.rules.attacks.kit import Fight
from tests.rules.kit import LEFT_LEG

MISS = "D100=100 "


def turn(fight, dice):
    """Who attacked whom, in order."""
    fight.passed_over = {foe.name: why for foe, why in fight.run(foes_attack, dice=dice)}
    attacks = [entry for entry in fight.scene.log if isinstance(entry.event, Attacked)]
    return [f"{entry.event.attacker}>{fight.campaign.characters[entry.who].name}" for entry in attacks]


def test_the_order_is_by_current_initiative():
    fight = Fight(I=55).have(EffectKind.MISSING, LEFT_LEG)
    fight.foe("Slug", I=None), fight.foe("Snail", I=0), fight.foe("Elf", I=60)
    order = [each.name for each in by_initiative(fight.campaign.characters.values())]
    assert order == ["Elf", "Greta", "Erich", "Orc", "Hans", "Snail", "Slug"]


def test_foes_spread_out_the_quickest_first_and_keep_their_opponents():
    fight = Fight()
    fight.foe("Elf", I=60, A=2), fight.foe("Rat", I=5), fight.foe("Slug", I=1)
    expected = ["Elf>Hans", "Elf>Hans", "Orc>Greta", "Rat>Erich", "Slug>Hans"]
    assert turn(fight, MISS * 5) == expected
    assert turn(fight, "") == []
    assert turn(fight.rounds(), MISS * 5) == expected


def test_a_foe_turns_on_whoever_attacked_it_and_counts_as_being_on_them():
    fight = Fight()
    slug = fight.foe("Slug", I=1)
    assert turn(fight.strikes(MISS, slug), MISS * 2) == ["Orc>Greta", "Slug>Hans"]


def test_a_foe_that_changes_its_opponent_no_longer_counts_on_the_first():
    fight = Fight()
    rat, slug = fight.foe("Rat", I=5), fight.foe("Slug", I=1)
    for foe in (fight.orc, rat, slug):
        fight.campaign.enlist(foe).opponent = fight.hans.id
    fight.do(set_conscious, False)
    assert turn(fight, MISS * 3) == ["Orc>Greta", "Rat>Erich", "Slug>Greta"]


def test_an_attack_between_foes_changes_no_opponent():
    fight = Fight().strikes(MISS)
    rat = fight.foe("Rat")
    fight.run(lambda scene: attack(scene, rat, fight.orc), dice=MISS)
    assert (fight.opponent(fight.orc), fight.opponent(rat)) == (fight.hans, None)


def test_nobody_who_is_down_hidden_or_away_is_attacked():
    fight = Fight()
    fight.do(set_conscious, False)
    fight.healer.hidden, fight.surgeon.side = True, Side.AWAY
    assert turn(fight, "") == []


def test_a_foe_moves_on_when_its_victim_goes_down():
    fight = Fight("fists", shock="on", W=8)
    fight.orc.profile["A"] = 2
    assert turn(fight, "D100=6 D6=4 D100=100 " + MISS) == ["Orc>Hans", "Orc>Greta"]


def test_only_the_gms_foes_in_view_attack():
    fight = Fight()
    fight.orc.hidden, fight.foe("Turncoat").owner, fight.foe("Deserter").side = True, 7, Side.AWAY
    assert (turn(fight, ""), fight.passed_over) == ([], {})


def test_a_foe_that_lacks_what_its_weapon_needs_is_passed_over():
    fight = Fight()
    fight.foe("Rat", WS=None), fight.foe("Bat", S=None)
    fight.foe("Archer", WS=None, S=None).weapons = (Weapon("bow"),)
    assert turn(fight, MISS * 2) == ["Orc>Hans", "Archer>Greta"]
    assert fight.passed_over == dict.fromkeys(["Rat", "Bat"], Hindrance.CANNOT_USE_WEAPON)


def test_one_turn_makes_at_most_400_attacks_and_the_next_makes_the_rest():
    fight = Fight()
    for number in range(20):
        fight.foe(f"Hydra {number}", A=20)
    assert [len(turn(fight, MISS * many)) for many in (400, 1)] == [400, 1]


@pytest.mark.parametrize(("injuries", "victim"), [(19, "Hans"), (20, "Greta")])
def test_someone_with_twenty_injuries_is_left_alone(injuries, victim):
    fight = Fight()
    fight.hans.injuries = [OtherInjury(id=id + 1, starts=0) for id in range(injuries)]
    assert turn(fight, MISS) == [f"Orc>{victim}"]


def test_foes_go_on_spreading_out_when_all_have_one_on_them():
    fight = Fight()
    for number in range(6):
        fight.foe(f"Rat {number}", I=1)
    assert [each.partition(">")[2] for each in turn(fight, MISS * 7)] == ["Hans", "Greta", "Erich"] * 2 + ["Hans"]


def test_a_foe_who_is_down_or_hidden_does_not_count_as_being_on_anyone():
    fight = Fight()
    sleeper, lurker = fight.foe("Sleeper"), fight.foe("Lurker")
    for foe in (sleeper, lurker):
        fight.campaign.enlist(foe).opponent = fight.hans.id
    lurker.hidden = True
    fight.run(lambda scene: set_conscious(scene, sleeper, conscious=False))
    assert turn(fight, MISS) == ["Orc>Hans"]


@pytest.mark.parametrize(("profile", "dice"), [({}, MISS), ({"WS": None}, "")])
def test_a_named_foe_seems_able_until_the_foes_turn_even_if_it_could_not_attack(profile, dice):
    fight = Fight()
    fight.foe("Knud", extra=False, **profile)
    fight.orc.hidden = True
    assert foes_can_attack(players_view(fight.campaign))
    turn(fight, dice)
    assert not foes_can_attack(players_view(fight.campaign))
    fight.rounds()
    assert foes_can_attack(players_view(fight.campaign))
