import pytest

from rules.character import Bed
from rules.conditions import (
    Bleeding,
    Complication,
    ComplicationKind,
    Condemned,
    Effect,
    EffectKind,
    Fracture,
    OtherInjury,
    Sleep,
    Strapping,
)
from rules.profile import Stat
from rules.validation import faults
from tests.rules.kit import BODY, DAY, HEAD, LEFT_ARM, LEFT_LEG, START, YEAR, Game

RUNNING = {"starts": START, "ends": START + DAY}
GANGRENE = RUNNING | {"what": ComplicationKind.GANGRENE}
LEG = Condemned(id=9, starts=START, location=LEFT_LEG, physician=3, modifier=0)


def fields(game):
    return [field for field, _ in faults(game.campaign, game.hans)]


@pytest.mark.parametrize(
    ("condition", "field", "why"),
    [
        (Fracture(id=9, location=HEAD, **RUNNING), "injuries", "arm or a leg"),
        (Bleeding(id=9, loss="1", stump=True, **RUNNING), "injuries", "arm or a leg"),
        (Condemned(id=9, starts=START, physician=3, modifier=0), "injuries", "arm or a leg"),
        (OtherInjury(id=9, starts=START + 1), "injuries", "future"),
        (Strapping(location=BODY, **RUNNING), "clocks", "arm or a leg"),
        (Strapping(location=LEFT_LEG, leaves=EffectKind.MISSING, **RUNNING), "clocks", "cannot leave"),
        (Sleep(starts=0, ends=START), "clocks", "run out"),
        (Sleep(starts=0, ends=START + 100 * YEAR + 1), "clocks", "century"),
        (Sleep(starts=START + 100 * YEAR + 1, ends=START + 1), "clocks", "century"),
        (Complication(**GANGRENE), "clocks", "arm or a leg"),
        (Complication(location=LEFT_LEG, **GANGRENE), "clocks", "condemns"),
        (Complication(location=LEFT_ARM, condemns=LEG, **GANGRENE), "clocks", "condemns"),
        (Complication(what=ComplicationKind.INFECTION, condemns=LEG, **RUNNING), "clocks", "condemns"),
        (Effect(EffectKind.STIFF), "effects", "arm or a leg"),
        (Effect(EffectKind.CUSTOM, changes={Stat.W: 1}), "effects", "change W"),
    ],
)
def test_conditions_that_the_rules_could_not_run(condition, field, why):
    game = Game()
    game.hans.add(condition)
    ((found, cause),) = faults(game.campaign, game.hans)
    assert found == f"{field}[0]"
    assert why in cause


@pytest.mark.parametrize("ends", [START + 1, START + 100 * YEAR])
def test_clocks_at_the_limits_are_sound(ends):
    game = Game()
    game.hans.add(Sleep(starts=START, ends=ends))
    assert fields(game) == []


def test_the_dead_may_have_clocks_that_ran_out():
    assert fields(Game().injure("bleeding").injure("fatal").advance(YEAR)) == []


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda hans: hans.profile.pop(Stat.W), "profile"),
        (lambda hans: hans.profile.update({Stat.INT: 101}), "profile"),
        (lambda hans: hans.pools.pop(), "pools"),
        (lambda hans: hans.pools.reverse(), "pools"),
        (lambda hans: setattr(hans.pools[3], "wounds", 13), "pools[3].wounds"),
        (lambda hans: setattr(hans, "bed", Bed(99)), "bed.carer"),
        (lambda hans: setattr(hans, "bed", Bed(2)), "bed.carer"),
    ],
)
def test_characters_that_the_rules_could_not_run(spoil, field):
    game = Game(pools="distributed")
    game.healer.hidden = True
    spoil(game.hans)
    assert fields(game) == [field]
