import msgspec
import pytest

from rules.campaign import World
from rules.campaign.afflictions import Afflictions
from rules.campaign.character import Bed, FreshCritical, Pool, Recovery
from rules.campaign.conditions import (
    Afterwards,
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Condemned,
    Convalescence,
    Effect,
    Fracture,
    OtherInjury,
    Sleep,
    Strapping,
    Stun,
)
from rules.campaign.effects import EffectKind
from rules.campaign.equipment import Armour
from rules.campaign.fight import Fighter
from rules.campaign.handicaps import Handicap
from rules.campaign.state import Template
from rules.injuries.bleeding import open_wounds
from rules.profile import Stat
from rules.validation import faults, world_faults
from tests.rules.attacks.kit import Fight
from tests.rules.kit import BODY, DAY, HEAD, LEFT_ARM, LEFT_LEG, START, YEAR, Game
from tests.rules.random_play import reload

RUNNING = {"starts": START, "ends": START + DAY}
GANGRENE = RUNNING | {"what": ComplicationKind.GANGRENE}
LEG = Condemned(id=9, starts=START, location=LEFT_LEG, physician=3, modifier=0)
STRAY = Effect(EffectKind.STIFF, HEAD)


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
        (Effect(EffectKind.CUSTOM, loses="lots"), "effects", "not a number or dice"),
        (Effect(EffectKind.CUSTOM, loses="99D999"), "effects", "at most 10 dice"),
        (Effect(EffectKind.CUSTOM, fatal=True), "effects", "runs out"),
        (Effect(EffectKind.CUSTOM, secret=True), "effects", "secret"),
        (Effect(EffectKind.STIFF, LEFT_ARM, secret=True), "effects", "secret"),
        (Stun(handicap=Handicap(limb="useless"), **RUNNING), "clocks", "arm or a leg"),
        (Stun(handicap=Handicap(halves=(Stat.W,)), **RUNNING), "clocks", "change W"),
        (Stun(handicap=Handicap(caps={Stat.M: -1}), **RUNNING), "clocks", "below 0"),
        (OtherInjury(id=9, starts=START, afterwards=Afterwards(EffectKind.CUSTOM)), "injuries", "cannot leave"),
        (Bleeding(id=9, kills_at=START, **RUNNING), "injuries", "run out"),
        (Convalescence(starts=START + 2 * DAY, ends=START + DAY), "clocks", "before it starts"),
        (Convalescence(starts=0, ends=100 * YEAR + 1, held=True), "clocks", "century"),
        (Fracture(id=9, location=LEFT_ARM, failures=10**9, **RUNNING), "injuries", "too large"),
        (Coma(next_roll=START + DAY, visits=10**9, **RUNNING), "clocks", "too large"),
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
        (lambda hans: setattr(hans, "ordinal", 10**9), "ordinal"),
        (lambda hans: setattr(hans, "lost_attacks", 10**9), "lost_attacks"),
        (lambda hans: setattr(hans, "armour", Armour(leather=(HEAD, HEAD))), "armour.leather"),
        (lambda hans: setattr(hans, "armour", Armour({HEAD: 1}, leather=(HEAD,))), "armour.leather"),
        (
            lambda hans: hans.fresh_criticals.append(FreshCritical(9, displaced=Afflictions(effects=[STRAY]))),
            "fresh_criticals[0].displaced",
        ),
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


@pytest.mark.parametrize(
    "condition",
    [
        OtherInjury(id=9, starts=START),
        Strapping(location=LEFT_LEG, leaves=EffectKind.STIFF, **RUNNING),
        Strapping(location=LEFT_LEG, leaves=EffectKind.USELESS, **RUNNING),
        Complication(location=LEFT_LEG, condemns=LEG, **GANGRENE),
        Complication(what=ComplicationKind.INFECTION, **RUNNING),
        Convalescence(starts=START + DAY, ends=START + DAY, held=True),
        Effect(EffectKind.CLOT, secret=True),
        Effect(EffectKind.CUSTOM, loses="D4", fatal=True, ends=START + DAY),
        Effect(EffectKind.CUSTOM, changes={Stat.T: 1}),
    ],
)
def test_conditions_that_are_sound(condition):
    game = Game()
    game.hans.add(condition)
    assert fields(game) == []


def test_a_held_convalescence_cannot_have_a_length_below_nothing():
    game = Game()
    game.hans.add(Convalescence(starts=START + 1, ends=START, held=True))
    assert fields(game) == ["clocks[0]"]


@pytest.mark.parametrize(
    ("prepare", "found"),
    [
        (lambda game: game, ["pools[0].recovery"]),
        (lambda game: game.injure("fatal"), []),
        (lambda game: game.injure("other"), []),
        (lambda game: game.injure("bleeding").operate("bleeding", 140), []),
    ],
)
def test_a_recovery_must_wait_on_something(prepare, found):
    game = prepare(Game())
    game.hans.pools[0].recovery = Recovery(wounds=1)
    assert fields(game) == found


@pytest.mark.parametrize("carer", [None, 2])
def test_a_bed_is_sound_with_a_visible_carer_or_none(carer):
    game = Game().hurt(1)
    game.hans.bed = Bed(carer)
    assert fields(game) == []


def test_the_wrong_pools_are_not_examined_further():
    game = Game(pools="distributed")
    game.hans.pools = [Pool(99)]
    assert fields(game) == ["pools"]


@pytest.mark.parametrize(
    ("fill", "most"),
    [
        (lambda hans, length: setattr(hans, "name", "x" * length), 60),
        (lambda hans, length: hans.add(Effect(EffectKind.CUSTOM, note="x" * length)), 200),
    ],
)
def test_the_longest_name_and_note_that_load(fill, most):
    game = Game()
    fill(game.hans, most)
    assert reload(game.campaign) == game.campaign
    fill(game.hans, most + 1)
    with pytest.raises(msgspec.ValidationError, match="length"):
        reload(game.campaign)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda hans: setattr(hans, "id", 0),
        lambda hans: setattr(hans, "fate", -1),
        lambda hans: setattr(hans.pools[0], "wounds", -1),
        lambda hans: setattr(hans.pools[0], "week", -1),
        lambda hans: hans.add(Sleep(starts=-1, ends=DAY)),
    ],
)
def test_numbers_below_their_range_do_not_load(spoil):
    game = Game()
    spoil(game.hans)
    with pytest.raises(msgspec.ValidationError, match=">="):
        reload(game.campaign)


@pytest.mark.parametrize("saved", ['{"mana": 1}', '{"settings": {"mana": 1}}'])
def test_unknown_fields_do_not_load(saved):
    with pytest.raises(msgspec.ValidationError, match="mana"):
        msgspec.json.decode(saved, type=World)


def test_the_largest_pools_and_ids_that_play_can_give_load():
    game = Game(W=999, pools="distributed")
    game.campaign.last_id = 10**9
    game.add("Anna")
    assert reload(game.campaign) == game.campaign


def test_a_countdown_of_0_is_as_good_as_none():
    game = Game().injure("bleeding").injure("bleeding")
    game.hans.injuries[0].kills_at = 0
    assert (fields(game), len(open_wounds(game.hans))) == ([], 2)


def test_a_recovery_cannot_owe_more_than_can_be_counted():
    game = Game().injure("other")
    game.hans.pools[0].recovery = Recovery(wounds=10**9)
    assert fields(game) == ["pools[0].recovery"]


def test_an_injury_that_makes_a_limb_useless_must_be_on_one():
    game = Game()
    game.hans.add(OtherInjury(id=9, starts=START, location=HEAD, until_treated=Handicap(limb="useless")))
    assert list(faults(game.campaign, game.hans)) == [("injuries[0]", "its location must be an arm or a leg")]


def test_the_limb_that_gangrene_will_condemn_is_examined_too():
    game = Game()
    limb = Condemned(id=9, starts=START + 1, location=LEFT_LEG, physician=3, modifier=0)
    game.hans.add(Complication(location=LEFT_LEG, condemns=limb, **GANGRENE))
    assert list(faults(game.campaign, game.hans)) == [("clocks[0]", "it starts in the future")]


def test_a_characteristic_may_be_held_at_0():
    game = Game()
    game.hans.add(Stun(handicap=Handicap(caps={Stat.WS: 0}), **RUNNING))
    assert fields(game) == []


def test_a_held_convalescence_may_last_a_whole_century():
    game = Game()
    game.hans.add(Convalescence(starts=START, ends=START + 100 * YEAR, held=True))
    assert fields(game) == []


def test_more_than_five_effects_that_drain_are_a_fault():
    game = Game()
    game.hans.effects = [Effect(EffectKind.CUSTOM, loses="1") for _ in range(6)]
    assert fields(game) == ["effects"]


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda fight, template: template.profile.pop(Stat.W), "templates[0].profile"),
        (lambda fight, template: template.profile.update({Stat.WS: 101}), "templates[0].profile"),
        (lambda fight, template: setattr(template.armour, "leather", (HEAD,)), "templates[0].armour.leather"),
        (lambda fight, template: fight.campaign.fighters.update({99: Fighter()}), "fight.fighters.99"),
        (
            lambda fight, template: setattr(fight.hans, "death", Game().injure("fatal").hans.death),
            "fight.fighters.1.hits",
        ),
        (
            lambda fight, template: setattr(fight.campaign.enlist(fight.hans), "spent_attacks", 10**9),
            "fight.fighters.1.spent_attacks",
        ),
    ],
)
def test_remembered_extras_and_fights_that_the_rules_could_not_run(spoil, field):
    fight = Fight().is_struck()
    fight.orc.armour = Armour({HEAD: 1})
    fight.campaign.world.templates = (template := Template.of("Orc", fight.orc),)
    assert list(world_faults(fight.campaign)) == []
    spoil(fight, template)
    assert [found for found, _ in world_faults(fight.campaign)] == [field]
