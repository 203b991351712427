"""The conditions that a character can have: untreated injuries, clocks (timed states), effects and infections.

Each class declares its own `traits`, `handicap` and end time, so that most rules need no list of classes.
"""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta

from rules.body import Location
from rules.campaign.effects import LIMB_EFFECTS, EffectKind, handicap_of
from rules.campaign.handicaps import ALL_HALVED, NO_HANDICAP, OUT_COLD, USELESS_LIMB, Changes, Handicap
from rules.gametime import Seconds
from rules.record import FrozenRecord, Id, Note, Record, Tally

BloodLoss = Literal["1", "D4", "D6"]
Weeks = Annotated[int, Meta(ge=0, le=52)]


class Traits(NamedTuple):
    # A Fate Point that cancels a death ends it.
    cancelled_by_fate: bool
    # Losing the limb that it is on ends it.
    goes_with_limb: bool
    # It can only be on an arm or a leg.
    needs_limb: bool = False
    # It keeps the patient in bed, so a pending `Recovery` waits until it ends.
    lays_up: bool = False
    # It is a recovery time: the patient is not fit until it ends, and a surgeon's care shortens it.
    recovery_time: bool = False


_ON_A_LIMB = Traits(cancelled_by_fate=False, goes_with_limb=True, needs_limb=True)


class _Condition(Record, kw_only=True):
    # The id of the critical that caused it, so that a Fate Point can remove it.
    source: Id | None = None

    @property
    def ends_at(self) -> int | None:
        """When it runs out, if it is running."""
        return None

    @property
    def due_at(self) -> int | None:
        """When the timeline must next process it."""
        return self.ends_at


class Effect(_Condition):
    """A permanent or temporary effect. Only a custom one has `id`, `note`, `changes`, `loses` or `fatal`."""

    kind: EffectKind
    location: Location | None = None
    note: Note = ""
    changes: Changes = {}
    starts: Seconds = 0
    ends: Seconds | None = None
    id: Id | None = None
    # The W lost each round, as a dice formula.
    loses: Note = ""
    # It kills when it runs out.
    fatal: bool = False
    # It came from a secret operation. Until the patient is up, it is not shown and does not affect rolls.
    secret: bool = False

    @property
    def is_gms_own(self) -> bool:
        return self.kind is EffectKind.CUSTOM

    @property
    def traits(self) -> Traits:
        if self.kind in LIMB_EFFECTS:
            return _ON_A_LIMB
        return Traits(cancelled_by_fate=bool(self.loses or self.fatal), goes_with_limb=False)

    @property
    def handicap(self) -> Handicap:
        if self.is_gms_own:
            return Handicap(changes=self.changes)
        return NO_HANDICAP if self.secret else handicap_of(self.kind, self.location)

    @property
    def ends_at(self) -> int | None:
        return self.ends


class Infection(_Condition):
    traits: ClassVar[Traits] = Traits(cancelled_by_fate=False, goes_with_limb=True)
    handicap: ClassVar[Handicap] = NO_HANDICAP

    location: Location | None = None
    retry_at: Seconds = 0


class Afterwards(FrozenRecord, frozen=True):
    """What a critical brings once its injury has been treated."""

    lasting: EffectKind | None = None
    halved_weeks: Weeks = 0
    convalescence_weeks: Weeks = 0


class _Injury(_Condition, tag_field="kind", kw_only=True):
    id: Id
    starts: Seconds
    location: Location | None = None
    critical: Tally = 0
    note: Note = ""
    # The chart's entry that gave it, such as "Leg 9".
    entry: Note = ""
    until_treated: Handicap = NO_HANDICAP
    afterwards: Afterwards | None = None

    @property
    def handicap(self) -> Handicap:
        return self.until_treated


class UnnamedCritical(_Injury, tag="unnamed critical", kw_only=True):
    """A critical that has been neither rolled nor named. It is `mended` if magic has restored W since its blow."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=False, goes_with_limb=False)

    mended: bool = False
    # It may be called a knock-out, and so is never resolved by itself.
    from_fists: bool = False


class MinorCritical(_Injury, tag="minor critical", kw_only=True):
    """A critical that gave no injury to treat."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=True, goes_with_limb=True)


class Bleeding(_Injury, tag="bleeding", kw_only=True):
    """It kills at `ends` without an operation. A cut artery costs no W, but kills at `kills_at` unless staunched."""

    ends: Seconds
    loss: BloodLoss | None = None
    stump: bool = False
    staunched: bool = False
    # The ids of the healers who failed to staunch it in the round at `tried_at`.
    tried_by: list[Id] = []
    tried_at: Seconds = 0
    kills_at: Seconds | None = None

    @property
    def traits(self) -> Traits:
        return Traits(cancelled_by_fate=True, goes_with_limb=True, needs_limb=self.stump)

    @property
    def ends_at(self) -> int:
        return self.ends

    @property
    def due_at(self) -> int:
        return min(self.ends, self.kills_at or self.ends)


class Fracture(_Injury, tag="fracture", kw_only=True):
    """A broken or dislocated limb, which is useless for good if it is not set by `ends`."""

    traits: ClassVar[Traits] = _ON_A_LIMB

    ends: Seconds
    dislocated: bool = False
    field_treatment: Literal["untried", "failed", "worked"] = "untried"
    failures: Tally = 0
    until_treated: Handicap = USELESS_LIMB

    @property
    def ends_at(self) -> int:
        return self.ends


class Condemned(_Injury, tag="condemned limb", kw_only=True):
    """A limb so badly set that it must come off, with the physician and net modifier of the failed setting."""

    traits: ClassVar[Traits] = _ON_A_LIMB

    physician: Id
    modifier: Annotated[int, Meta(ge=-(10**12), le=10**12)]
    until_treated: Handicap = USELESS_LIMB


class OtherInjury(_Injury, tag="other", kw_only=True):
    """Ribs, a jaw or concussion, which one Int test treats."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=False, goes_with_limb=True)

    retry_at: Seconds = 0


Injury = UnnamedCritical | MinorCritical | Bleeding | Fracture | Condemned | OtherInjury


class _Clock(_Condition, tag_field="kind", kw_only=True):
    starts: Seconds
    ends: Seconds
    location: Location | None = None

    @property
    def ends_at(self) -> int | None:
        return self.ends


class Sleep(_Clock, tag="sleep", kw_only=True):
    """The sleep after an operation, together with the operation's own hours."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=True, goes_with_limb=False, lays_up=True)
    handicap: ClassVar[Handicap] = OUT_COLD


class Coma(_Clock, tag="coma", kw_only=True):
    """`chance` was last week's chance of death, and `visits` counts this week's days of care."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=True, goes_with_limb=False, lays_up=True)
    handicap: ClassVar[Handicap] = OUT_COLD

    next_roll: Seconds
    chance: Annotated[int, Meta(ge=0, le=100)] = 0
    visits: Tally = 0

    @property
    def due_at(self) -> int:
        return min(self.ends, self.next_roll)


class Convalescence(_Clock, tag="convalescence", kw_only=True):
    """Days in bed. While an infection pauses it (`held`), it keeps its length."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=True, goes_with_limb=False, lays_up=True, recovery_time=True)
    handicap: ClassVar[Handicap] = NO_HANDICAP

    held: bool = False

    @property
    def ends_at(self) -> int | None:
        return None if self.held else self.ends


class Strapping(_Clock, tag="strapping", kw_only=True):
    """A set limb. When it ends, the limb gains the effect in `leaves` and those of any `earlier` settings."""

    traits: ClassVar[Traits] = _ON_A_LIMB._replace(recovery_time=True)
    handicap: ClassVar[Handicap] = USELESS_LIMB

    leaves: EffectKind | None = None
    secret: bool = False
    earlier: tuple[EffectKind, ...] = ()

    @property
    def lasting_effects(self) -> tuple[EffectKind, ...]:
        return (*self.earlier, self.leaves) if self.leaves else self.earlier


class Blackout(_Clock, tag="blackout", kw_only=True):
    """A knock-out or a faint. Only a faint has `groggy_for`, the seconds of grogginess that follow it."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=True, goes_with_limb=False)
    handicap: ClassVar[Handicap] = OUT_COLD

    groggy_for: Annotated[int, Meta(ge=0, le=10**6)] = 0


class Stun(_Clock, tag="stun", kw_only=True):
    """A critical's handicap that wears off by itself. If it belongs to an `injury`, it also ends with that."""

    handicap: Handicap
    injury: Id | None = None

    @property
    def traits(self) -> Traits:
        on_a_limb = bool(self.handicap.limb)
        return Traits(cancelled_by_fate=not self.injury, goes_with_limb=on_a_limb, needs_limb=on_a_limb)


class Weakness(_Clock, tag="weakness", kw_only=True):
    """The weeks after some criticals, in which every characteristic but W is halved."""

    traits: ClassVar[Traits] = Traits(cancelled_by_fate=False, goes_with_limb=False, recovery_time=True)
    handicap: ClassVar[Handicap] = ALL_HALVED

    # The chart's entry that brought it, such as "Body 11".
    entry: Note = ""


class ComplicationKind(StrEnum):
    INTERNAL_BLEEDING = "internal bleeding"
    GANGRENE = "gangrene"
    INFECTION = "infection"
    STUMP_INFECTION = "stump infection"


class Complication(_Clock, tag="complication", kw_only=True):
    """A delayed bad result of an operation. No rule reads it until it ends, so it can be kept secret."""

    handicap: ClassVar[Handicap] = NO_HANDICAP

    what: ComplicationKind
    secret: bool = False
    condemns: Condemned | None = None

    @property
    def traits(self) -> Traits:
        inside, gangrene = self.what is ComplicationKind.INTERNAL_BLEEDING, self.what is ComplicationKind.GANGRENE
        return Traits(cancelled_by_fate=inside or gangrene, goes_with_limb=not inside, needs_limb=gangrene)


Clock = Sleep | Coma | Convalescence | Strapping | Blackout | Stun | Weakness | Complication
Condition = Injury | Clock | Effect | Infection
