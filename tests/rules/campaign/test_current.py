import pytest

from rules.campaign.current import current, limbs_left
from rules.campaign.effects import EffectKind
from rules.corrections import add_old_injury, add_own_effect
from rules.errors import Refusal
from rules.profile import Stat
from tests.rules.kit import LEFT_ARM, LEFT_LEG, RIGHT_ARM, RIGHT_LEG, Game

PLACES = {"la": LEFT_ARM, "ra": RIGHT_ARM, "ll": LEFT_LEG, "rl": RIGHT_LEG, "": None}


def having(effects, **stats):
    """Effects are written like `stiff:ll`, for a stiff left leg."""
    game = Game(**stats)
    for kind, _, place in (effect.partition(":") for effect in effects.split()):
        game.do(add_old_injury, EffectKind[kind.upper()], PLACES[place])
    return game


@pytest.mark.parametrize(
    ("effects", "changed"),
    [
        ("migraines low_blood_pressure locking:ll old_break:la", {}),
        ("useless:ll", {"M": 2}),
        ("useless:ll useless:ll", {"M": 2}),
        ("useless:ll useless:rl", {"M": 1}),
        ("useless:ra", {"Dex": 20, "BS": 20}),
        ("useless:ra useless:la", {"Dex": 10, "BS": 10}),
        ("missing:ra", {"Dex": 20, "BS": 20}),
        ("missing:la useless:ra", {"Dex": 10, "BS": 10}),
        ("missing:la missing:ra", {"Dex": 0, "BS": 0, "WS": 0}),
        ("missing:rl", {"M": 2, "I": 20}),
        ("useless:rl missing:rl", {"M": 2, "I": 20}),
        ("missing:rl missing:ll", {"M": 1, "I": 0}),
        ("clot clot", {"I": 20}),
        ("stiff:ll stiff:rl", {"M": 2, "I": 20}),
        ("stiff:ll disabled:rl", {"M": 1, "I": 10}),
        ("disabled:rl stiff:ll", {"M": 1, "I": 10}),
        ("useless:la stiff:ra", {"Dex": 15, "BS": 15, "WS": 30}),
        ("disabled:ra disabled:la stiff:la", {"Dex": 0, "BS": 0, "WS": 20}),
    ],
)
def test_lasting_effects(effects, changed):
    assert having(effects).changed == changed


@pytest.mark.parametrize(
    ("effects", "stat", "base", "value"),
    [
        ("missing:rl missing:ll", "I", 70, 20),
        ("missing:rl missing:ll", "M", 12, 1),
        ("missing:rl missing:ll", "M", 0, 0),
        ("useless:ll", "M", 5, 2),
        ("useless:ll", "M", 1, 1),
        ("useless:ll", "M", 0, 0),
        ("useless:la", "Dex", 31, 15),
        ("useless:la", "Dex", 1, 0),
        ("useless:ll disabled:rl", "M", 7, 2),
        ("stiff:ll", "M", 3, 2),
        ("stiff:ll", "M", 2, 2),
        ("stiff:ll", "M", 1, 1),
        ("stiff:ll stiff:rl", "M", 3, 2),
        ("disabled:ll", "M", 3, 1),
        ("disabled:ll", "M", 2, 1),
        ("disabled:ll", "M", 0, 0),
        ("clot", "I", 5, 0),
    ],
)
def test_subtract_then_halve_down_to_a_floor_that_never_raises(effects, stat, base, value):
    assert current(having(effects, **{stat: base}).hans, Stat(stat)) == value


@pytest.mark.parametrize(("effects", "costs_ws"), [("stiff:la", True), ("stiff:ra", False)])
def test_the_left_handed_fight_with_the_left(effects, costs_ws):
    game = having(effects)
    game.hans.left_handed = True
    assert ("WS" in game.changed) is costs_ws


@pytest.mark.parametrize(("limb", "changed"), [(LEFT_LEG, {"M": 2}), (RIGHT_ARM, {"Dex": 20, "BS": 20})])
def test_an_untreated_limb_is_useless_and_halves_once(limb, changed):
    assert Game().injure("dislocated", limb).injure("broken", limb).changed == changed


def test_an_unknown_characteristic_is_asked_for_by_name():
    game = having("stiff:ll", M=None)
    assert game.changed == {"I": 30}
    with pytest.raises(Refusal, match="Hans's M"):
        current(game.hans, Stat.M)


def test_a_disabled_leg_takes_m_no_lower_than_1_before_a_later_gain():
    game = Game(M=2).have(EffectKind.DISABLED, LEFT_LEG)
    game.do(add_own_effect, "Hasted", {Stat.M: 2}, None)
    assert game.changed["M"] == 3


def test_a_useless_limb_is_left_and_a_missing_one_is_not():
    game = Game().have(EffectKind.MISSING, LEFT_ARM).have(EffectKind.USELESS, LEFT_LEG)
    assert limbs_left(game.hans) == [RIGHT_ARM, RIGHT_LEG, LEFT_LEG]


def test_a_strapped_dislocation_is_useless_though_it_leaves_no_mark():
    game = Game().injure("dislocated", LEFT_LEG).operate("fracture", 100, dice="D4=1")
    assert (game.effects, game.changed) == ([], {"M": 2})


@pytest.mark.parametrize("kinds", [("missing limb", "useless limb"), ("useless limb", "missing limb")])
def test_a_limb_that_is_both_missing_and_useless_is_missing(kinds):
    game = Game()
    for kind in kinds:
        game.have(EffectKind(kind), LEFT_LEG)
    assert game.changed == {"M": 2, "I": 20}


@pytest.mark.parametrize(("stat", "example"), [("M", r"profile:M \d`"), ("Int", r"profile:Int \d\d`")])
def test_the_example_for_an_unknown_characteristic_is_of_its_size(stat, example):
    with pytest.raises(Refusal, match=example):
        current(Game(**{stat: None}).hans, Stat(stat))
