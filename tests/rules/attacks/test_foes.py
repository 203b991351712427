"""The order of Initiative, and whom the foes attack."""

import pytest

from rules.attacks.attack import attack
from rules.attacks.foes import Hindrance, foes_attack, foes_can_attack
from rules.attacks.taking_part import take_part
from rules.campaign.character import Side
from rules.campaign.conditions import OtherInjury
from rules.campaign.current import by_initiative
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Weapon
from rules.corrections import set_conscious
from rules.events import Attacked
from rules.injuries.blows import damage
from rules.injuries.criticals import resolve_critical, sudden_critical
from rules.scene import Scene
from rules.views import players_view
from tests.rules.attacks.kit import MISS, Fight
from tests.rules.kit import BODY, LEFT_ARM, LEFT_LEG, MINUTE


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


def armed(character, *weapons):
    character.weapons = tuple(map(Weapon, weapons))
    return character


def sit_out(fight, *characters):
    for each in characters:
        fight.campaign.enlist(each).sits_out = True


def test_a_foe_who_sits_out_is_passed_over_until_brought_in():
    fight = Fight()
    sit_out(fight, fight.orc)
    assert not foes_can_attack(fight.campaign)
    assert (turn(fight, ""), fight.passed_over) == ([], {"Orc": Hindrance.SITS_OUT})
    take_part(fight.campaign, fight.orc)
    assert turn(fight, MISS) == ["Orc>Hans"]


def test_a_foe_with_a_critical_waiting_is_passed_over_but_may_attack_by_name():
    fight = Fight()
    fight.run(damage, fight.orc, 91)
    assert (turn(fight, ""), fight.passed_over) == ([], {"Orc": Hindrance.CRITICAL_WAITS})
    assert fight.is_struck(MISS).target == 45


def test_a_crossbow_shoots_every_other_round_and_only_once():
    fight = Fight()
    armed(fight.orc, "crossbow").profile["A"] = 2
    assert (turn(fight, MISS), fight.passed_over) == (["Orc>Hans"], {})
    assert (turn(fight.rounds(), ""), fight.passed_over) == ([], {"Orc": Hindrance.RELOADING})
    assert turn(fight.rounds(), MISS) == ["Orc>Hans"]


@pytest.mark.parametrize("entry", range(1, 15))
def test_a_foe_who_must_flee_sits_out_for_the_rest_of_the_fight_and_one_of_the_party_does_not(entry):
    fight = Fight()
    scene = Scene(fight.campaign, lambda sides: 1)
    for victim in (fight.orc, fight.hans):
        resolve_critical(scene, victim, sudden_critical(scene, victim, 1, LEFT_ARM), result=entry)
    assert (fight.campaign.sits_out(fight.orc), fight.campaign.sits_out(fight.hans)) == (entry >= 8, False)


def test_nobody_who_sits_out_is_picked_even_as_an_opponent():
    fight = Fight().strikes(MISS)
    del fight.healer.profile["WS"], fight.healer.profile["BS"]
    sit_out(fight, fight.hans)
    assert turn(fight, MISS) == ["Orc>Erich"]
    sit_out(fight, fight.surgeon)
    assert (foes_can_attack(fight.rounds().campaign), turn(fight, "")) == (False, [])


def test_someone_limited_to_parrying_is_still_standing():
    assert turn(Fight().critical(BODY, result=1), MISS) == ["Orc>Hans"]


@pytest.mark.parametrize(
    ("then", "opponent"),
    [
        (lambda fight: None, "Hans"),
        (lambda fight: sit_out(fight, fight.hans), "Erich"),
        (lambda fight: fight.critical(BODY, result=2), "Erich"),
        (lambda fight: setattr(fight.hans, "side", Side.AWAY), "Erich"),
        (lambda fight: setattr(fight.hans, "hidden", True), "Erich"),
        (lambda fight: fight.advance(MINUTE), "Erich"),
    ],
)
def test_a_foe_keeps_its_opponent_while_that_one_is_standing_and_takes_part(then, opponent):
    fight = Fight().strikes(MISS)
    then(fight)
    fight.run(attack, fight.surgeon, fight.orc, dice=MISS)
    assert turn(fight, MISS) == [f"Orc>{opponent}"]


def test_a_foes_own_attack_changes_its_opponent():
    fight = Fight().strikes(MISS)
    fight.run(attack, fight.orc, fight.surgeon, dice=MISS)
    assert turn(fight.rounds(), MISS) == ["Orc>Erich"]


def test_a_shot_makes_no_opponents():
    fight = Fight("bow").strikes(MISS)
    assert (fight.opponent(fight.orc), fight.opponent(fight.hans)) == (None, None)


def test_nobody_hidden_becomes_an_opponent():
    fight = Fight()
    fight.hans.hidden = True
    assert fight.strikes(MISS).is_struck(MISS).opponent(fight.orc) is None


@pytest.mark.parametrize(("carried", "drawn"), [(["sling", "dagger", "axe"], "dagger"), ([], "hand weapon")])
@pytest.mark.parametrize("has_shot", [False, True])
def test_a_foe_with_an_opponent_gives_up_its_missile_weapon_even_while_reloading(carried, drawn, has_shot):
    fight = Fight()
    before = armed(fight.orc, "pistol", *carried).copy()
    if has_shot:
        turn(fight, MISS)
    fight.rounds().run(attack, fight.surgeon, fight.orc, dice=MISS)
    assert turn(fight, MISS) == ["Orc>Erich"]
    assert (fight.events(Attacked)[0].weapon, fight.orc) == (Weapon(drawn), before)


def test_those_who_shoot_at_someone_count_as_being_on_them_for_this_turn_only():
    fight = Fight()
    armed(fight.foe("Elf", I=60), "bow"), armed(fight.foe("Rat", I=5), "sling")
    assert turn(fight, MISS * 3) == ["Elf>Hans", "Orc>Greta", "Rat>Erich"]
    sit_out(fight, fight.orc)
    assert turn(fight.rounds(), MISS * 2) == ["Elf>Hans", "Rat>Greta"]


def test_hand_to_hand_an_archer_is_taken_only_if_there_is_nobody_else():
    fight = Fight("bow")
    armed(fight.healer, "sling"), fight.foe("Rat", I=5), armed(fight.foe("Slug", I=1), "bow")
    assert turn(fight, MISS * 3) == ["Orc>Erich", "Rat>Erich", "Slug>Hans"]
    sit_out(fight, fight.surgeon)
    assert turn(fight.rounds(), MISS * 3) == ["Orc>Hans", "Rat>Greta", "Slug>Hans"]


def test_the_foes_turn_makes_an_attack_that_cannot_hit():
    fight = Fight()
    armed(fight.orc, "fists").profile["WS"] = 20
    assert turn(fight, "D100=1") == ["Orc>Hans"]


def test_a_veiled_foe_who_sat_out_of_the_turn_is_still_offered_once_brought_in():
    fight = Fight()
    fight.orc.extra, fight.campaign.enlist(fight.orc).sits_out = False, True
    assert turn(fight, "") == []
    take_part(fight.campaign, fight.orc)
    assert foes_can_attack(players_view(fight.campaign))
