"""Criticals from fists, and knock-outs."""

import pytest

from rules.campaign.conditions import UnnamedCritical
from rules.campaign.equipment import Weapon
from rules.errors import Refusal
from rules.fate import spend_fate
from rules.injuries.criticals import call_knock_out
from tests.rules.attacks.kit import Fight
from tests.rules.kit import HEAVY, HOUR, SEVERE, awake


def punched(extra=False, **options):
    """The orc's 5 + 5 - 2, less T 3, is a critical of +2 on W 3. Hans has nothing to parry with."""
    fight = Fight("fists", W=3, **options)
    fight.orc.weapons, fight.hans.extra = (Weapon("fists"),), extra
    return fight.is_struck("D100=6 D6=5")


@pytest.mark.parametrize("criticals", ["ask", "roll"])
@pytest.mark.parametrize("extra", [False, True])
def test_a_knock_out_lasts_an_hour_on_0_w_and_is_no_critical(criticals, extra):
    fight = punched(extra, criticals=criticals)
    assert (fight.the(UnnamedCritical).critical, fight.state) == (2, (0, SEVERE))
    fight.do(call_knock_out, fight.the(UnnamedCritical))
    assert (fight.state, fight.hans.injuries, fight.hans.insanity) == ((0, HEAVY), [], 0)
    with pytest.raises(Refusal, match="nothing to cancel"):
        fight.do(spend_fate, on_credit=True)
    assert fight.turns(HOUR, awake) == (False, True)


@pytest.mark.parametrize("criticals", ["ask", "roll"])
def test_even_the_critical_of_a_foes_extra_waits(criticals):
    fight = Fight("fists", criticals=criticals)
    drunk = fight.foe("Drunk", W=3)
    fight.strikes("D100=6 D6=5", drunk).rounds()
    assert [each.critical for each in drunk.all_of(UnnamedCritical)] == [2]


def test_it_may_be_rolled_as_usual():
    fight = punched().resolve(roll=81)
    assert fight.hans.death


def test_no_other_critical_is_a_knock_out():
    fight = Fight("fists", W=3)
    fight.orc.weapons = (Weapon("knuckle-duster"),)
    with pytest.raises(Refusal, match="Only a critical from fists"):
        fight.is_struck("D100=6 D6=5").do(call_knock_out, fight.the(UnnamedCritical))


def test_the_dead_are_not_knocked_out():
    fight = punched()
    critical = fight.the(UnnamedCritical)
    fight.gives_critical(fight.hans, critical.location, 16)
    with pytest.raises(Refusal, match="is dead"):
        fight.do(call_knock_out, critical)
