"""The critical chart, Sudden Death and the 64 entries, as data. `rules.injuries.criticals` applies them."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.body import ARMS, LEGS, Location
from rules.campaign.conditions import BloodLoss
from rules.campaign.effects import EffectKind
from rules.campaign.handicaps import (
    ALL_DOWN_A_STEP,
    ALL_HALVED,
    NO_HANDICAP,
    OUT_COLD,
    USELESS_LIMB,
    Handicap,
    Restraint,
)
from rules.dice import D4, D6, D10, Formula, formula
from rules.profile import Stat


class InjuryKind(StrEnum):
    BLEEDING = "bleeding"
    BROKEN = "broken"
    DISLOCATED = "dislocated"
    SEVERED = "severed"
    OTHER = "other"
    NONE = "none"
    FATAL = "fatal"


class Region(StrEnum):
    """Which of the four tables a location is read in."""

    ARM = "Arm"
    HEAD = "Head"
    BODY = "Body"
    LEG = "Leg"


class Stake(StrEnum):
    """What is lost by failing an entry's test."""

    GRIP = "grip"
    FOOTING = "footing"
    BRAIN = "brain"
    SPINE = "spine"


class Save(NamedTuple):
    """A test that the victim takes. If they fail it, they lose the `stake`."""

    stake: Stake
    stat: Stat
    halved: bool = False


class ForRounds(NamedTuple):
    handicap: Handicap
    rounds: Formula


class ChartEntry(Struct, frozen=True):
    injury: InjuryKind = InjuryKind.NONE
    loss: BloodLoss | None = None
    # Rounds until it kills, unless it is staunched.
    countdown: Formula | None = None
    # These run one after another.
    stuns: tuple[ForRounds, ...] = ()
    down: bool = False
    save: Save | None = None
    until_treated: Handicap = NO_HANDICAP
    at_most_hours: Formula | None = None
    sudden_death: bool = False
    # A permanent effect that starts at once.
    lasting: EffectKind | None = None
    # These two start with the treatment.
    halved_weeks: Formula | None = None
    convalescence_weeks: int = 0


MAX_CRITICAL_VALUE = 6
MUST_FLEE = range(8, 15)

# A row for each ten of the D100, and a column for each Critical Value from +1 to +6.
CHART = (
    (1, 3, 5, 7, 11, 14),
    (2, 4, 6, 9, 13, 15),
    (3, 5, 8, 14, 16, 16),
    (4, 7, 10, 13, 15, 15),
    (5, 9, 14, 16, 16, 16),
    (7, 12, 15, 15, 15, 15),
    (9, 16, 16, 16, 16, 16),
    (11, 15, 15, 15, 15, 15),
    (16, 16, 16, 16, 16, 16),
    (15, 15, 15, 15, 15, 15),
)
# Indexed by the excess, from 0.
_LOWEST_DEADLY_ROLL = (101, 51, 41, 31, 21, 10, 1)

_ONE, _TEN, _3D6 = map(formula, ("1", "10", "3D6"))
_PARRY, _HELPLESS = Handicap(restraint=Restraint.PARRY), Handicap(restraint=Restraint.HELPLESS)
_WS_AND_BS = Handicap(changes={Stat.WS: -10, Stat.BS: -10})
_I_HALVED = Handicap(halves=(Stat.I,))

_PARRY_1, _PARRY_D4 = (ForRounds(_PARRY, _ONE),), (ForRounds(_PARRY, D4),)
_HELPLESS_1, _HELPLESS_D4 = (ForRounds(_HELPLESS, _ONE),), (ForRounds(_HELPLESS, D4),)

# A victim who is knocked `down` tests Dex to keep hold of things, and may only parry while getting up.
KEEP_GRIP, GETTING_UP = Save(Stake.GRIP, Stat.DEX), _PARRY_D4
_AVOID_BRAIN_DAMAGE = Save(Stake.BRAIN, Stat.T)

_BLEEDING, _BROKEN, _DISLOCATED = InjuryKind.BLEEDING, InjuryKind.BROKEN, InjuryKind.DISLOCATED
_SEVERED, _OTHER = InjuryKind.SEVERED, InjuryKind.OTHER
_DEAD = ChartEntry(InjuryKind.FATAL)

_ARM = {
    1: ChartEntry(),
    2: ChartEntry(),
    3: ChartEntry(stuns=(ForRounds(USELESS_LIMB, _ONE),)),
    4: ChartEntry(_DISLOCATED),
    5: ChartEntry(_BROKEN),
    6: ChartEntry(stuns=(ForRounds(USELESS_LIMB, D6),)),
    7: ChartEntry(_DISLOCATED),
    8: ChartEntry(_OTHER, until_treated=USELESS_LIMB),
    9: ChartEntry(_BROKEN),
    10: ChartEntry(_BROKEN),
    11: ChartEntry(_BROKEN, "1", sudden_death=True),
    12: ChartEntry(_SEVERED, "D4", until_treated=OUT_COLD, sudden_death=True),
    13: ChartEntry(_SEVERED, "D4", until_treated=_HELPLESS, sudden_death=True),
    14: ChartEntry(_SEVERED, "D6", until_treated=_HELPLESS, sudden_death=True),
    15: _DEAD,
    16: _DEAD,
}
_HEAD = {
    1: ChartEntry(stuns=_PARRY_1),
    2: ChartEntry(stuns=_PARRY_1),
    3: ChartEntry(stuns=_PARRY_D4),
    4: ChartEntry(stuns=_HELPLESS_1),
    5: ChartEntry(stuns=_HELPLESS_D4),
    6: ChartEntry(stuns=_PARRY_D4),
    7: ChartEntry(_OTHER, until_treated=_WS_AND_BS),
    8: ChartEntry(_OTHER, stuns=_PARRY_1, until_treated=_WS_AND_BS),
    9: ChartEntry(_OTHER, stuns=_HELPLESS_1, until_treated=_WS_AND_BS, lasting=EffectKind.LOST_EYE),
    10: ChartEntry(_OTHER, until_treated=_HELPLESS, at_most_hours=D4),
    11: ChartEntry(_OTHER, until_treated=_HELPLESS, at_most_hours=D10, save=_AVOID_BRAIN_DAMAGE),
    12: ChartEntry(_BLEEDING, countdown=D4, until_treated=_HELPLESS),
    13: ChartEntry(_BLEEDING, countdown=D6, until_treated=_HELPLESS, save=_AVOID_BRAIN_DAMAGE),
    14: _DEAD,
    15: _DEAD,
    16: _DEAD,
}
_BODY = {
    1: ChartEntry(stuns=_PARRY_1),
    2: ChartEntry(stuns=_HELPLESS_1),
    3: ChartEntry(stuns=_PARRY_D4),
    4: ChartEntry(stuns=_PARRY_D4),
    5: ChartEntry(stuns=_HELPLESS_D4 + _PARRY_D4),
    6: ChartEntry(_OTHER, stuns=_HELPLESS_1, until_treated=_WS_AND_BS),
    7: ChartEntry(_OTHER, until_treated=Handicap(changes=ALL_DOWN_A_STEP)),
    8: ChartEntry(_OTHER, until_treated=Handicap(changes=ALL_DOWN_A_STEP, halves=(Stat.M,))),
    9: ChartEntry(_BLEEDING, "1", until_treated=OUT_COLD),
    10: ChartEntry(_BLEEDING, "D4", until_treated=OUT_COLD, lasting=EffectKind.COLLAPSED_LUNG, convalescence_weeks=10),
    11: ChartEntry(_OTHER, until_treated=_PARRY, halved_weeks=_3D6),
    12: ChartEntry(_OTHER, until_treated=_HELPLESS, save=Save(Stake.SPINE, Stat.T)),
    13: ChartEntry(_BLEEDING, "D4", until_treated=replace(ALL_HALVED, restraint=Restraint.PARRY), halved_weeks=_TEN),
    14: _DEAD,
    15: _DEAD,
    16: _DEAD,
}
_LEG = {
    1: ChartEntry(save=KEEP_GRIP),
    2: ChartEntry(stuns=_PARRY_1),
    3: ChartEntry(down=True),
    4: ChartEntry(stuns=(ForRounds(Handicap(halves=(Stat.M, Stat.I)), D4),)),
    5: ChartEntry(_DISLOCATED, save=Save(Stake.FOOTING, Stat.I), until_treated=_I_HALVED),
    6: ChartEntry(_DISLOCATED, save=Save(Stake.FOOTING, Stat.I, halved=True), until_treated=_I_HALVED),
    7: ChartEntry(_BROKEN, down=True, until_treated=_I_HALVED),
    8: ChartEntry(_BLEEDING, "1", down=True, sudden_death=True),
    9: ChartEntry(_BROKEN, "1", down=True, sudden_death=True),
    10: ChartEntry(_BROKEN, "D4", stuns=_PARRY_D4, sudden_death=True),
    11: ChartEntry(_SEVERED, "D4", until_treated=OUT_COLD, sudden_death=True),
    12: ChartEntry(_SEVERED, "D4", until_treated=_HELPLESS, sudden_death=True),
    13: ChartEntry(_BLEEDING, "D4", down=True, until_treated=ALL_HALVED, sudden_death=True, halved_weeks=_TEN),
    14: ChartEntry(_SEVERED, "D6", until_treated=_HELPLESS, sudden_death=True),
    15: _DEAD,
    16: _DEAD,
}
ENTRIES = {Region.ARM: _ARM, Region.HEAD: _HEAD, Region.BODY: _BODY, Region.LEG: _LEG}


def region_of(location: Location) -> Region:
    if location in ARMS:
        return Region.ARM
    if location in LEGS:
        return Region.LEG
    return Region.HEAD if location is Location.HEAD else Region.BODY


def chart_number(roll: int, value: int) -> int:
    """The entry that a D100 gives at this Critical Value.

    >>> chart_number(61, 1), chart_number(10, 9)
    (9, 14)
    """
    return CHART[(roll - 1) // 10][min(max(value, 1), MAX_CRITICAL_VALUE) - 1]


def deadly_from(excess: int) -> int:
    """The lowest D100 that kills by Sudden Death. `excess` is a Critical Value, or the W bled below 0."""
    return _LOWEST_DEADLY_ROLL[max(0, min(excess, MAX_CRITICAL_VALUE))]
