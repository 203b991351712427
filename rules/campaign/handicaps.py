"""The penalties that a condition can impose. `rules.campaign.current` adds them up."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.profile import MAX_MODIFIER, SMALL, Stat
from rules.record import FrozenRecord

Changes = dict[Stat, Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]]

ALL_BUT_W = tuple(stat for stat in Stat if stat is not Stat.W)
ALL_DOWN_A_STEP: Changes = {stat: -1 if stat in SMALL else -10 for stat in ALL_BUT_W}


class Restraint(StrEnum):
    """A limit on what a character can do. The most severe is listed first."""

    UNCONSCIOUS = "unconscious"
    HELPLESS = "helpless"
    PARRY = "parry only"


class Handicap(FrozenRecord, frozen=True, kw_only=True):
    restraint: Restraint | None = None
    changes: Changes = {}
    # Changes that count only if the condition is on the sword arm.
    sword_arm: Changes = {}
    # The lowest values to which `changes` can reduce these characteristics.
    floors: Changes = {}
    halves: tuple[Stat, ...] = ()
    caps: Changes = {}
    limb: Literal["useless", "missing"] | None = None
    # Every further critical is Sudden Death.
    sudden_death: bool = False


NO_HANDICAP = Handicap()
OUT_COLD = Handicap(restraint=Restraint.UNCONSCIOUS)
USELESS_LIMB = Handicap(limb="useless")
ALL_HALVED = Handicap(halves=ALL_BUT_W)
