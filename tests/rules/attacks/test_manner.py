"""Aimed attacks, charges and free blows, and attacks that could not hit."""

import pytest

from rules.campaign.character import Side
from rules.campaign.equipment import Armour
from rules.corrections import set_conscious
from rules.errors import Refusal
from rules.events import Attacked
from tests.rules.attacks.kit import MISS, Fight, lost
from tests.rules.kit import BODY, HEAD, LEFT_ARM, LEFT_LEG, RIGHT_ARM, RIGHT_LEG

AIMING = {HEAD: -20, RIGHT_ARM: -20, LEFT_ARM: -20, BODY: -10, RIGHT_LEG: -10, LEFT_LEG: -10}


@pytest.mark.parametrize("place", AIMING)
@pytest.mark.parametrize(("weapon", "skill"), [("sword", 50), ("bow", 60)])
def test_an_aimed_attack_is_harder_and_lands_where_it_was_aimed(weapon, skill, place):
    target = skill + AIMING[place]
    assert Fight(weapon).strikes(f"D100={target} D6=1", aim=place).events(Attacked)[0].location is place
    assert Fight(weapon).strikes(f"D100={target + 1}", aim=place).events(Attacked)[0].location is None


def test_an_aimed_blow_on_the_helpless_needs_no_roll_and_meets_the_armour_there():
    fight = Fight()
    fight.orc.armour = Armour({LEFT_LEG: 2})
    fight.run(set_conscious, fight.orc, False)
    assert lost(fight.strikes("D6=3", aim=LEFT_LEG).orc) == 2 * (3 + 4 - 2 - 2)


@pytest.mark.parametrize(("manner", "target"), [({}, 60), ({"aim": HEAD}, 40), ({"stun": True, "modifier": 5}, 45)])
def test_a_charge_adds_ten(manner, target):
    assert Fight().strikes(MISS, charge=True, **manner).target == target


@pytest.mark.parametrize("weapon", ["sword", "bow"])
def test_a_free_blow_needs_no_attack_left_and_spends_none(weapon):
    fight = Fight(weapon)
    assert [fight.strikes(MISS, free=free).count for free in (True, False, True)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("fight", "manner", "why"),
    [
        (lambda: Fight(), {"stun": True, "aim": HEAD}, "cannot be aimed"),
        (lambda: Fight("bow"), {"charge": True}, "hand to hand"),
        (lambda: Fight().critical(BODY, result=1), {"free": True}, "may only parry"),
        (lambda: Fight().critical(BODY, result=2), {"free": True}, "helpless"),
        (lambda: Fight(), {"modifier": -50}, "could not hit"),
        (lambda: Fight("fists", WS=40), {"stun": True}, "could not hit"),
        (lambda: Fight("bow", BS=20), {"aim": HEAD, "roll": 1}, "could not hit"),
    ],
)
def test_a_refused_attack_is_not_spent(fight, manner, why):
    fight = fight()
    before = fight.campaign.world.copy()
    with pytest.raises(Refusal, match=why):
        fight.strikes("", **manner)
    assert fight.campaign.world == before


def test_an_attack_that_only_a_one_would_hit_is_made():
    assert Fight().strikes(MISS, modifier=-49).target == 1


def test_no_penalty_stops_a_blow_on_the_helpless():
    fight = Fight()
    fight.run(set_conscious, fight.orc, False)
    assert lost(fight.strikes("D100=6 D6=1", modifier=-99).orc) == 2 * (1 + 4 - 2)


@pytest.mark.parametrize("free", [False, True])
def test_someone_who_is_away_makes_no_attack(free):
    fight = Fight()
    fight.hans.side = Side.AWAY
    with pytest.raises(Refusal, match="is away"):
        fight.strikes("", free=free)
