"""The roll to hit, and what each weapon and skill makes of it."""

import pytest

from rules.attacks.attack import cannot_attack, could_still_attack
from rules.attacks.wielding import Range, at_hand, strike_with_bonus, take_in_hand
from rules.campaign.conditions import Blackout
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Armour, Weapon
from rules.corrections import set_conscious
from rules.errors import Refusal
from rules.events import Attacked, DamageRolled, StunRolled, SuddenDeath
from rules.injuries.blows import armour_points
from rules.injuries.hazards import fall
from rules.tables.weapons import WEAPONS
from tests.rules.attacks.kit import Fight, lost
from tests.rules.kit import BODY, HEAD, HOUR, LEFT_ARM, MINUTE, RIGHT_ARM, RIGHT_LEG

# Each weapon's figure to hit, its damage, and whether it takes both arms.
HAND_TO_HAND = {
    "hand weapon, sword, axe, mace, hammer, club, pick, cutlass, spear": (0, 0, False),
    "dagger, knife": (0, -2, False),
    "rapier, foil": (0, -1, False),
    "sword-breaker, left-hand dagger": (0, -2, False),
    "bastard sword": (0, 1, False),
    "two-handed sword, two-handed axe, two-handed mace, two-handed hammer": (0, 2, True),
    "halberd": (-10, 2, True),
    "quarterstaff": (0, -1, True),
    "flail": (-10, 1, False),
    "two-handed flail": (-20, 3, True),
    "lance": (10, 2, False),
    "whip": (-10, -2, False),
    "knuckle-duster": (-10, -1, False),
    "fists": (-20, -2, False),
    "natural, bite, claws, horns, tail, sting, stomp, gore, tusks, beak, fangs, hooves, tentacles": (0, 0, False),
}
# Each missile's Strength in the hands of someone with S 7, and whether it takes both arms.
MISSILES = {
    "crossbow pistol, blowpipe": (1, False),
    "repeating crossbow": (1, True),
    "sling, pistol": (3, False),
    "bow, short bow, long bow, blunderbuss": (3, True),
    "elf bow, crossbow, staff sling": (4, True),
    "javelin, dart, throwing knife, throwing axe": (7, False),
}


def rows(table):
    return [(name, *figures) for names, figures in table.items() for name in names.split(", ")]


def needs_both_arms(weapon):
    try:
        Fight(weapon).have(EffectKind.USELESS, LEFT_ARM).strikes("D100=100")
    except Refusal as refusal:
        assert "takes both" in str(refusal)
        return True
    return False


def test_the_tables_hold_no_other_weapon():
    assert set(WEAPONS) == {name for name, *_ in rows(HAND_TO_HAND) + rows(MISSILES)}


@pytest.mark.parametrize(("weapon", "to_hit", "damage", "both_arms"), rows(HAND_TO_HAND))
def test_hand_to_hand_weapons(weapon, to_hit, damage, both_arms):
    assert lost(Fight(weapon).strikes(f"D100={51 + to_hit}").orc) == 0
    assert lost(Fight(weapon).strikes(f"D100={50 + to_hit} D6=5").orc) == 5 + 4 + damage - 2
    assert needs_both_arms(weapon) is both_arms


@pytest.mark.parametrize(("weapon", "strength", "both_arms"), rows(MISSILES))
def test_missiles(weapon, strength, both_arms):
    assert lost(Fight(weapon).strikes("D100=61").orc) == 0
    assert lost(Fight(weapon, "Strike Mighty Blow", S=7).strikes("D100=60 D6=5").orc) == 5 + strength - 2
    assert needs_both_arms(weapon) is both_arms


@pytest.mark.parametrize(
    ("weapon", "skill", "manner", "target", "strength"),
    [
        (None, "Acrobatics", {}, 50, 4),
        (None, "Strike Mighty Blow", {"modifier": 10}, 60, 5),
        ("fists", "Street Fighter", {}, 50, 4),
        ("fists", "Strike Mighty Blow", {}, 30, 3),
        ("knuckle-duster", "Street Fighter", {}, 40, 3),
        ("sword", "Marksmanship", {}, 50, 4),
        ("bow", "Marksmanship", {}, 70, 3),
        ("bow", "Marksmanship", {"range": Range.LONG}, 60, 2),
        ("crossbow", "Acrobatics", {"range": Range.EXTREME, "modifier": -5}, 35, 2),
    ],
)
def test_skills_range_and_modifiers(weapon, skill, manner, target, strength):
    fight = Fight(weapon, skill).strikes("D100=1 D6=5", **manner)
    assert (fight.target, lost(fight.orc)) == (target, 5 + strength - 2)


@pytest.mark.parametrize(
    ("weapon", "loss"), [(Weapon("Runefang", 3), 10), (Weapon("dagger", 1), 6), (Weapon("bow", -1), 5)]
)
def test_a_weapons_own_bonus_adds_to_damage(weapon, loss):
    fight = Fight()
    fight.hans.weapons = (weapon,)
    assert lost(fight.strikes("D100=1 D6=5").orc) == loss


@pytest.mark.parametrize(("roll", "location"), [(10, HEAD), (2, RIGHT_ARM), (24, LEFT_ARM), (27, BODY), (9, RIGHT_LEG)])
def test_the_roll_to_hit_reversed_is_the_location(roll, location):
    assert Fight().strikes("D6=1", roll=roll).events(Attacked)[0].location is location


@pytest.mark.parametrize(
    ("weapon", "roll", "dice"), [("flail", 50, 9), ("flail", 51, 6), ("bow", 60, 9), ("bow", 61, 6)]
)
def test_more_damage_on_a_six_is_a_test_without_the_attacks_modifiers(weapon, roll, dice):
    more = " D6=3" if dice > 6 else ""
    fight = Fight(weapon).strikes(f"D100=1 D6=6 D100={roll}{more}", modifier=-20)
    assert lost(fight.orc) == dice + {"flail": 5, "bow": 3}[weapon] - 2


def test_wounds_lower_the_roll_to_hit():
    assert Fight().have(EffectKind.STIFF, RIGHT_ARM).strikes("D100=100").target == 40
    assert Fight("sling").have(EffectKind.USELESS, LEFT_ARM).strikes("D100=100").target == 30


@pytest.mark.parametrize(
    ("weapon", "arm", "left_handed", "target"),
    [
        ("sword", RIGHT_ARM, False, 40),
        ("sword", LEFT_ARM, False, 50),
        ("sword", LEFT_ARM, True, 40),
        ("sword", RIGHT_ARM, True, 50),
        ("fists", RIGHT_ARM, False, 20),
        ("bite", RIGHT_ARM, False, 50),
        ("pistol", RIGHT_ARM, False, 30),
    ],
)
def test_the_wrong_hand(weapon, arm, left_handed, target):
    fight = Fight(weapon).have(EffectKind.MISSING, arm)
    fight.hans.left_handed = left_handed
    assert fight.strikes("D100=100").target == target


def test_with_neither_arm_only_natural_weapons_are_left():
    def armless(weapon):
        return Fight(weapon).have(EffectKind.USELESS, LEFT_ARM).have(EffectKind.USELESS, RIGHT_ARM)

    assert armless("bite").strikes("D100=100").target == 50
    for weapon in ("fists", "sword", "pistol"):
        with pytest.raises(Refusal, match="only natural"):
            armless(weapon).strikes("")


@pytest.mark.parametrize(("armour", "loss"), [(Armour({BODY: 1}, shield=True), 1), (Armour(leather=(BODY,)), 5)])
def test_armour_counts_double_against_fists(armour, loss):
    fight = Fight("fists")
    fight.orc.armour = armour
    assert lost(fight.strikes("D100=6 D6=5").orc) == loss


def test_a_shield_needs_a_free_arm_and_a_bearer_who_can_raise_it():
    def counts(fight):
        fight.hans.armour = Armour(shield=True)
        return armour_points(fight.campaign, fight.hans)[BODY]

    asleep = Fight()
    asleep.do(set_conscious, False)
    helpless, parrying = Fight().critical(BODY, result=2), Fight().critical(BODY, result=1)
    assert [*map(counts, (Fight("sling"), parrying))] == [1, 1]
    assert [*map(counts, (asleep, helpless, Fight("halberd"), Fight("bow")))] == [0, 0, 0, 0]


def knocked_out(fight):
    fight.run(set_conscious, fight.orc, False)
    return fight


def test_the_helpless_are_hit_without_a_test_for_double_the_wounds():
    fight = knocked_out(Fight(WS=None))
    fight.orc.armour = Armour({BODY: 1})
    assert lost(fight.strikes("D100=96 D6=3").orc) == 2 * (3 + 4 - 2 - 1)


def test_a_missile_at_the_helpless_is_rolled_as_usual():
    assert lost(knocked_out(Fight("bow")).strikes("D100=61").orc) == 0
    assert lost(knocked_out(Fight("bow")).strikes("D100=60 D6=3").orc) == 4


@pytest.mark.parametrize(("skill", "target", "chance"), [("Acrobatics", 30, 25), ("Strike to Stun", 50, 45)])
def test_a_stun_is_five_percent_for_each_wound_that_it_would_cost_on_the_head(skill, target, chance):
    for roll, is_out in ((chance, True), (chance + 1, False)):
        fight = Fight(None, skill)
        fight.orc.armour = Armour({HEAD: 2})
        fight.strikes(f"D100=6 D6=5 D100={roll}", stun=True)
        assert (fight.target, lost(fight.orc), not fight.orc.conscious) == (target, 0, is_out)
        assert [each.ends - each.starts for each in fight.orc.all_of(Blackout)] == [HOUR] * is_out


def test_strike_to_stun_counts_even_where_the_blow_would_cost_nothing():
    for skill, dice, chance in (("Strike to Stun", "D100=20", 20), ("Acrobatics", "", 0)):
        fight = Fight(None, skill)
        fight.strikes(f"D100=6 D6=1 {dice}", fight.foe("Troll", T=9), stun=True)
        assert [(each.chance, each.stuns) for each in fight.events(StunRolled)] == [(chance, bool(chance))]


def test_a_stuns_chance_follows_the_doubling_and_stops_at_certainty():
    for strength, chance in ((4, 30), (20, 100)):
        fight = knocked_out(Fight(S=strength)).strikes("D6=1 D100=100", stun=True)
        assert fight.events(StunRolled)[0].chance == chance


@pytest.mark.parametrize(("roll", "dies"), [(40, False), (41, True)])
def test_the_critical_of_a_foes_extra_is_sudden_death_at_once(roll, dies):
    fight = Fight()
    rat = fight.foe("Rat", W=5)
    fight.strikes(f"D100=6 D6=5 D100={roll}", rat)
    assert ([each.value for each in fight.events(SuddenDeath)], bool(rat.death)) == ([2], dies)


def test_anyone_elses_critical_waits():
    fight = Fight()
    chief, guard = fight.foe("Chief", W=5, extra=False), fight.add("Guard", W=4)
    guard.extra = True
    for victim in (chief, guard):
        fight.strikes("D100=6 D6=5", victim).rounds()
        assert [injury.critical for injury in victim.injuries] == [2]


def test_an_attack_causes_shock_and_strikes_one_pool():
    fight = Fight(shock="on", pools="distributed")
    rat = fight.foe("Rat", W=8)
    fight.strikes("D100=24 D6=2 D100=21", rat)
    assert ([pool.wounds for pool in rat.pools], rat.conscious) == ([6, 8, 4, 12, 9, 9], False)


def test_attacks_run_out_and_come_back_with_the_round():
    fight = Fight(A=2).strikes("D100=100")
    assert fight.attacks_left == 1
    with pytest.raises(Refusal, match="no attack left"):
        fight.strikes("D100=100").strikes("")
    assert fight.rounds().attacks_left == 2


@pytest.mark.parametrize(("attacks", "before", "after"), [(3, 0, 3), (3, 2, 3), (1, 0, 1)])
def test_a_shot_takes_every_attack(attacks, before, after):
    fight = Fight("bow", A=attacks)
    fight.campaign.enlist(fight.hans).spent_attacks = before
    assert fight.strikes("D100=100").count == after


def test_stagger_shares_the_count():
    fight = Fight(shock="stagger", A=2).hurt(15, shock_roll=30)
    assert cannot_attack(fight.campaign, fight.hans) == "has no attack left in this round"
    assert cannot_attack(fight.rounds().campaign, fight.hans) is None


def test_other_time_clears_the_count_and_the_opponent():
    fight = Fight().strikes("D100=100")
    fight.campaign.enlist(fight.hans).spent_attacks = 50
    assert (fight.opponent(fight.orc), fight.opponent(fight.hans)) == (fight.hans, fight.orc)
    fight.advance(MINUTE)
    assert (fight.count, fight.opponent(fight.hans), fight.opponent(fight.orc)) == (0, None, None)


@pytest.mark.parametrize(
    ("fight", "manner", "why"),
    [
        (lambda: Fight().injure("fatal"), {}, "Hans is dead"),
        (lambda: Fight().critical(BODY, result=9), {}, "is unconscious"),
        (lambda: Fight().critical(BODY, result=2), {}, "is helpless"),
        (lambda: Fight().critical(BODY, result=1), {}, "may only parry"),
        (lambda: Fight(A=0), {}, "no attack left"),
        (lambda: Fight(WS=None), {}, "Hans's WS"),
        (lambda: Fight(WS=None, S=None), {}, "Hans's WS and S"),
        (lambda: Fight("bow", BS=None), {}, "Hans's BS"),
        (lambda: Fight("dart", S=None), {}, "Hans's S"),
        (lambda: Fight("bow"), {"stun": True}, "hand to hand"),
        (lambda: Fight(), {"range": Range.LONG}, "for a missile"),
    ],
)
def test_an_attack_that_the_rules_forbid(fight, manner, why):
    with pytest.raises(Refusal, match=why):
        fight().strikes("", **manner)


def test_nobody_attacks_themselves_or_the_dead():
    fight = Fight()
    with pytest.raises(Refusal, match="themselves"):
        fight.strikes("", fight.hans)
    with pytest.raises(Refusal, match="Hans is dead"):
        fight.injure("fatal").is_struck("")


def test_a_bow_needs_no_strength():
    assert lost(Fight("bow", S=None).strikes("D100=1 D6=1").orc) == 2


def test_taking_a_weapon_in_hand_keeps_the_others_at_hand():
    fight = Fight("axe")
    for name in ("hand weapon", "bow", "fists", "bow"):
        take_in_hand(fight.campaign, fight.hans, Weapon(name))
    assert [each.name for each in at_hand(fight.campaign, fight.hans)] == ["bow", "axe", "fists"]


@pytest.mark.parametrize(("skill", "yards", "loss"), [("Acrobatics", 5, 5), ("Dodge Blow", 5, 7), ("Acrobatics", 2, 0)])
def test_acrobatics_softens_a_fall(skill, yards, loss):
    fight = Fight(None, skill)
    fight.do(fall, yards, dice="D6=3")
    assert lost(fight.hans) == loss


def test_stunning_someone_who_is_knocked_out_leaves_one_knock_out_with_the_later_end():
    fight = knocked_out(Fight())
    fight.campaign.world.now += 10 * MINUTE
    fight.strikes("D6=1 D100=1", stun=True)
    assert [each.ends - fight.campaign.now for each in fight.orc.all_of(Blackout)] == [HOUR]


def test_a_typed_roll_gives_the_location_of_a_blow_on_the_helpless():
    assert knocked_out(Fight()).strikes("D6=3", roll=50).events(Attacked)[0].location is HEAD


@pytest.mark.parametrize(("weapon", "tested"), [("sword", ("WS", 50)), ("bow", ("BS", 60))])
def test_a_six_is_followed_by_a_test_of_the_characteristic_that_hit(weapon, tested):
    (damage,) = Fight(weapon).strikes("D100=6 D6=6 D100=100").events(DamageRolled)
    assert (damage.test.stat, damage.test.target) == tested


def test_a_shot_names_each_of_its_figures():
    fight = Fight("bow").strikes("D100=6 D6=2", range=Range.EXTREME, modifier=10)
    assert fight.events(Attacked)[0].test.modifiers == (("extreme range", -20), ("modifier", 10))
    assert fight.events(DamageRolled)[0].strike.bonuses == (("range", -2),)


def test_a_typed_bonus_stands_in_for_the_weapon_and_the_skills():
    strike = strike_with_bonus(Fight("halberd", "Strike Mighty Blow").hans, 5)
    assert (strike.attacker, strike.strength, strike.bonuses, strike.target) == ("Hans", 4, (("", 5),), 50)


@pytest.mark.parametrize(
    ("carried", "arms", "can"),
    [("halberd", [LEFT_ARM], True), ("axe", [LEFT_ARM, RIGHT_ARM], False), ("bite", [LEFT_ARM, RIGHT_ARM], True)],
)
def test_someone_could_still_attack_while_any_weapon_at_hand_suits_their_arms(carried, arms, can):
    fight = Fight(carried)
    for arm in arms:
        fight.have(EffectKind.USELESS, arm)
    assert could_still_attack(fight.campaign, fight.hans) is can


@pytest.mark.parametrize(("skill", "can"), [(0, False), (1, True)])
def test_someone_could_still_attack_only_if_some_roll_would_hit(skill, can):
    fight = Fight(WS=skill)
    assert could_still_attack(fight.campaign, fight.hans) is can


def test_with_no_attack_left_someone_could_still_strike_only_a_free_blow():
    fight = Fight().strikes("D100=100")
    assert not could_still_attack(fight.campaign, fight.hans)
    assert could_still_attack(fight.campaign, fight.hans, free=True)


def test_the_dead_cannot_attack():
    with pytest.raises(Refusal, match="Hans is dead, and cannot attack"):
        Fight().injure("fatal").strikes("")
