"""Hits that wait, parries and dodges."""

import pytest

from rules.attacks.defences import answer, cannot_choose_defence, land_waiting_hits, open_defences
from rules.campaign.character import Side
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Armour, Weapon
from rules.campaign.strikes import Visibility
from rules.corrections import set_conscious
from rules.errors import Refusal
from rules.events import Defence, Defended, HitsDropped, Overwhelmed, StunRolled
from rules.fate import spend_fate
from rules.injuries import InjuryKind, record_injury
from rules.injuries.criticals import resolve_critical, sudden_critical
from rules.roster import remove_characters
from rules.scene import Scene
from tests.rules.attacks.kit import Fight, lost
from tests.rules.kit import BODY, HOUR, LEFT_ARM, LEFT_LEG, RIGHT_ARM, ROUND


def shielded(*arguments, **options):
    fight = Fight(*arguments, **options)
    fight.hans.armour = Armour(shield=True)
    return fight


def chances(fight):
    return {str(defence): option.chance for defence, option in open_defences(fight.campaign, fight.hans).items()}


@pytest.mark.parametrize(
    ("fight", "expected"),
    [
        (lambda: Fight(), {"parry": 50}),
        *((lambda weapon=weapon: Fight(weapon), {"parry": 30}) for weapon in ("dagger", "lance", "whip")),
        *((lambda weapon=weapon: Fight(weapon), {"parry": 40}) for weapon in ("flail", "two-handed flail")),
        *((lambda weapon=weapon: Fight(weapon), {}) for weapon in ("fists", "knuckle-duster", "bite", "bow", "dart")),
        (lambda: shielded("dagger", "Dodge Blow"), {"parry": 30, "shield": 70, "dodge": 35}),
        (lambda: shielded("sling"), {"shield": 70}),
        (lambda: shielded("halberd"), {"parry": 50}),
        (lambda: shielded("dagger", WS=10), {"shield": 30}),
        (lambda: shielded(WS=90), {"parry": 90, "shield": 100}),
        (lambda: shielded().have(EffectKind.USELESS, RIGHT_ARM), {"parry": 40}),
        (lambda: Fight("halberd").have(EffectKind.USELESS, LEFT_ARM), {}),
        (lambda: Fight(None, "Dodge Blow").have(EffectKind.MISSING, LEFT_LEG), {"parry": 50, "dodge": 15}),
        (lambda: Fight(None, "Dodge Blow").critical(BODY, result=1), {"parry": 50, "dodge": 35}),
        (lambda: shielded(None, "Dodge Blow").critical(BODY, result=2), {}),
        (lambda: shielded(None, "Dodge Blow", WS=None, I=None), {}),
    ],
)
def test_each_stated_chance_is_the_count_of_the_faces_that_pass(fight, expected):
    assert chances(fight()) == expected
    for defence, chance in expected.items():
        passes = 0
        for face in range(1, 101):
            trial = fight().is_struck()
            scene = Scene(trial.campaign, lambda sides, face=face: face if sides == 100 else 1)
            answer(scene, trial.hans, trial.hits[0], Defence(defence))
            passes += scene.log[0].event.test.passed
        assert passes == chance


def test_a_hit_waits_and_costs_nothing_until_it_is_answered():
    fight = Fight().is_struck()
    assert (lost(fight.hans), [hit.location for hit in fight.hits]) == (0, [BODY])
    assert (lost(fight.answers(None, "D6=4").hans), fight.hits, fight.attacks_left) == (6, [], 1)


@pytest.mark.parametrize(("dice", "loss"), [("D100=50 D6=4 D6=2", 4), ("D100=50 D6=1 D6=6", 0), ("D100=51 D6=4", 6)])
def test_a_parry_stops_d6_wounds(dice, loss):
    assert lost(Fight().is_struck().answers("parry", dice).hans) == loss


def test_a_parry_takes_from_what_is_left_after_leather():
    fight = Fight()
    fight.hans.armour = Armour(leather=(BODY,))
    assert lost(fight.is_struck().answers("parry", "D100=1 D6=3 D6=2").hans) == 3


@pytest.mark.parametrize(("dice", "loss"), [("D100=35", 0), ("D100=36 D6=4", 6)])
def test_a_dodge_avoids_the_blow_once_a_round_and_costs_no_attack(dice, loss):
    fight = Fight(None, "Dodge Blow").is_struck().answers("dodge", dice)
    assert (lost(fight.hans), fight.attacks_left, chances(fight)) == (loss, 1, {"parry": 50})
    assert "dodge" in chances(fight.rounds())


def test_a_badly_failed_dodge_locks_a_joint():
    fight = Fight(None, "Dodge Blow").have(EffectKind.LOCKING, LEFT_LEG).is_struck()
    assert EffectKind.LOCKED in fight.answers("dodge", "D100=65 D4=1 D6=1").effects


@pytest.mark.parametrize(
    ("defence", "attacks", "before", "after"),
    [("parry", 3, 0, 1), ("parry", 1, 1, 2), ("shield", 3, 0, 3), ("shield", 3, 2, 3), ("shield", 3, 3, 4)],
)
def test_what_a_parry_adds_to_the_count(defence, attacks, before, after):
    fight = shielded(A=attacks)
    fight.campaign.enlist(fight.hans).spent_attacks = before
    assert open_defences(fight.campaign, fight.hans)[defence].cost == after - before
    assert fight.is_struck().answers(defence, "D100=100 D6=1").count == after


def test_someone_with_one_attack_who_attacks_and_parries_has_none_in_the_next_round():
    fight = Fight().strikes("D100=100").is_struck().answers("parry", "D100=100 D6=1")
    assert [fight.rounds().attacks_left for _ in range(2)] == [0, 1]


def test_the_last_parry_of_a_round_lets_the_other_hits_land():
    fight = shielded(A=2)
    for number in range(4):
        fight.is_struck(by=fight.foe(f"Orc {number}"))
    fight.answers("shield", "D100=100 D6=1")
    assert len(fight.hits) == 3
    fight.answers("parry", "D100=100 D6=1 D6=2 D6=3")
    assert (fight.hits, lost(fight.hans), chances(fight)) == ([], 2 + 2 + 3 + 4, {})
    assert chances(fight.rounds()) == {"parry": 50, "shield": 70}


def test_a_defence_that_is_not_open_is_refused():
    with pytest.raises(Refusal, match="no longer use"):
        Fight().is_struck().answers("dodge", "")


def test_no_hit_waits_for_an_extra_or_against_a_missile():
    extra, shot = Fight(None, "Dodge Blow"), Fight(None, "Dodge Blow")
    extra.hans.extra, shot.orc.weapons = True, (Weapon("javelin"),)
    assert [lost(fight.is_struck("D100=6 D6=4").hans) for fight in (extra, shot)] == [6, 6]


def test_a_stun_can_be_parried():
    fight = Fight().is_struck(stun=True).answers("parry", "D100=1 D6=4 D6=2 D100=21")
    assert (fight.events(StunRolled)[0].chance, fight.hans.conscious, lost(fight.hans)) == (20, True, 0)


def test_a_waiting_hit_lands_undoubled_on_someone_who_has_gone_down():
    fight = Fight().is_struck()
    assert not cannot_choose_defence(fight.campaign, fight.hans)
    fight.do(set_conscious, False)
    assert cannot_choose_defence(fight.campaign, fight.hans)
    fight.do(land_waiting_hits, dice="D6=4")
    assert (lost(fight.hans), fight.hits) == (6, [])


@pytest.mark.parametrize("passes", [lambda fight: fight.rounds(dice="D6=4"), lambda fight: fight.advance(HOUR, "D6=4")])
def test_a_waiting_hit_lands_when_time_moves(passes):
    fight = passes(Fight().is_struck())
    assert (lost(fight.hans), fight.hits, fight.left_over) == (6, [], 0)


def test_a_hit_that_kills_as_time_moves_stops_it():
    fight = Fight(W=1, criticals="roll").is_struck().advance(HOUR, "D6=5 D100=100")
    assert (bool(fight.hans.death), fight.left_over) == (True, HOUR - ROUND)


def test_a_waiting_hit_outlives_its_attacker():
    fight = Fight().is_struck()
    fight.run(record_injury, fight.orc, InjuryKind.FATAL)
    remove_characters(fight.campaign, [fight.orc])
    assert lost(fight.answers(None, "D6=6 D100=45 D6=1").hans) == 9


def test_the_victims_death_drops_a_waiting_hit_for_good():
    fight = Fight().is_struck().injure("fatal")
    fight.do(spend_fate, on_credit=True)
    assert (fight.hits, fight.rounds().state[0]) == ([], 1)


def test_past_ten_waiting_hits_a_new_one_lands():
    fight = Fight()
    troll = fight.foe("Troll", A=11)
    for _ in range(10):
        assert not fight.is_struck(by=troll).events(Overwhelmed)
    assert (lost(fight.is_struck("D100=6 D6=4", by=troll).hans), len(fight.hits)) == (6, 10)
    assert fight.events(Overwhelmed) == [Overwhelmed()]


def test_a_named_foe_dodges_by_itself_and_otherwise_takes_the_blow():
    fight = Fight(A=2)
    knud = fight.foe("Knud", "Dodge Blow", extra=False)
    assert lost(fight.strikes("D100=6 D100=40", knud) and knud) == 0
    fighter = fight.strikes("D100=6 D6=4", knud).campaign.fighter(knud)
    assert (lost(knud), fighter.hits, fighter.this_round.parries) == (6, [], 0)


@pytest.mark.parametrize(("shield", "target"), [(False, 45), (True, 65)])
def test_a_named_foe_parries_while_limited_to_parrying(shield, target):
    fight = Fight()
    knud = fight.foe("Knud", extra=False)
    knud.armour = Armour(shield=shield)
    fight.run(lambda scene: resolve_critical(scene, knud, sudden_critical(scene, knud, 1, BODY), result=1))
    fight.strikes("D100=6 D100=45 D6=1 D6=6", knud)
    assert [(each.test.target, each.test.passed) for each in fight.events(Defended)] == [(target, True)]


def test_a_named_foe_with_nothing_to_parry_with_takes_the_blow():
    fight = Fight()
    knud = fight.foe("Knud", extra=False)
    knud.weapons = (Weapon("fists"),)
    fight.run(lambda scene: resolve_critical(scene, knud, sudden_critical(scene, knud, 1, BODY), result=1))
    knud.pools[0].wounds = 90
    assert lost(fight.strikes("D100=6 D6=1", knud) and knud) == 1 + 4 - 2


@pytest.mark.parametrize(("defence", "dice"), [(None, "D6=1"), (Defence.PARRY, "D100=100 D6=1")])
def test_an_answer_says_whose_hit_it_met_and_where(defence, dice):
    (met,) = Fight().is_struck().answers(defence, dice).events(Defended)
    assert (met.attacker, met.location, met.defence, met.visibility) == ("Orc", BODY, defence, Visibility.OPEN)


def test_hits_that_a_death_drops_are_reported():
    fight = Fight(W=1, criticals="roll")
    for _ in range(3):
        fight.is_struck(by=fight.foe("Rat"))
    assert (fight.answers(None, "D6=5 D100=100").events(HitsDropped), fight.hits) == ([HitsDropped(2)], [])


def test_the_hits_of_someone_who_goes_away_are_dropped():
    fight = Fight().is_struck()
    fight.hans.side = Side.AWAY
    assert cannot_choose_defence(fight.campaign, fight.hans)
    fight.do(land_waiting_hits)
    assert (fight.events(HitsDropped), fight.hits, lost(fight.hans)) == ([HitsDropped(1)], [], 0)


def test_death_and_fate_give_no_attack_or_defence_back():
    fight = Fight().strikes("D100=100").is_struck().answers("parry", "D100=100 D6=1").injure("fatal")
    fight.do(spend_fate, on_credit=True)
    assert (fight.count, chances(fight)) == (2, {})


def test_one_count_holds_attacks_parries_and_stagger():
    fight = shielded(A=3, shock="stagger").strikes("D100=100").hurt(15, shock_roll=10)
    assert (fight.count, fight.attacks_left) == (2, 1)
    assert fight.is_struck().answers("shield", "D100=100 D6=1").count == 3
    assert fight.hurt(7, shock_roll=30).count == 3 + 2 + 1
    assert "parry" in chances(fight)
    assert [(fight.rounds().count, fight.attacks_left) for _ in range(2)] == [(3, 0), (0, 3)]
