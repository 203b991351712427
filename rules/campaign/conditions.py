"""What a character can suffer from: injuries that await treatment, clocks that run, and effects."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.body import Location
from rules.gametime import Seconds
from rules.profile import MAX_MODIFIER, Stat
from rules.record import Id, Note, Record, Tally

BloodLoss = Literal["1", "D4", "D6"]


class EffectKind(StrEnum):
    MIGRAINES = "migraines"
    LOW_BLOOD_PRESSURE = "low blood pressure"
    CLOT = "clot on the lung"
    LOCKING = "locking joint"
    STIFF = "stiff limb"
    DISABLED = "disabled limb"
    USELESS = "useless limb"
    MISSING = "missing limb"
    OLD_BREAK = "old break"
    MIGRAINE_ATTACK = "migraine attack"
    GROGGY = "groggy"
    LOCKED = "locked joint"
    CUSTOM = "custom"


LIMB_EFFECTS = frozenset(
    EffectKind[name] for name in ("LOCKING", "STIFF", "DISABLED", "USELESS", "MISSING", "OLD_BREAK", "LOCKED")
)


class Effect(Record):
    """Permanent, unless it has an end. Only the GM's own effects carry a note and changes."""

    kind: EffectKind
    location: Location | None = None
    note: Note = ""
    changes: dict[Stat, Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]] = {}
    starts: Seconds = 0
    ends: Seconds | None = None


class Infection(Record):
    location: Location | None = None
    retry_at: Seconds = 0


class _Injury(Record, tag_field="kind", kw_only=True):
    id: Id
    starts: Seconds
    location: Location | None = None
    critical: Tally = 0
    note: Note = ""


class UnnamedCritical(_Injury, tag="unnamed critical", kw_only=True):
    """The GM has yet to say what the critical chart gave."""


class MinorCritical(_Injury, tag="minor critical", kw_only=True):
    """A critical that gave no injury to treat."""


class Bleeding(_Injury, tag="bleeding", kw_only=True):
    ends: Seconds
    loss: BloodLoss
    stump: bool = False
    staunched: bool = False
    tried_by: list[Id] = []
    tried_at: Seconds = 0


class Fracture(_Injury, tag="fracture", kw_only=True):
    ends: Seconds
    dislocated: bool = False
    field_treatment: Literal["untried", "failed", "worked"] = "untried"
    failures: Tally = 0


class Condemned(_Injury, tag="condemned limb", kw_only=True):
    """A limb so badly set that it must come off. It remembers the roll that failed."""

    physician: Id
    modifier: Annotated[int, Meta(ge=-(10**12), le=10**12)]


class OtherInjury(_Injury, tag="other", kw_only=True):
    retry_at: Seconds = 0


Injury = UnnamedCritical | MinorCritical | Bleeding | Fracture | Condemned | OtherInjury


class _Clock(Record, tag_field="kind", kw_only=True):
    starts: Seconds
    ends: Seconds
    location: Location | None = None


class Sleep(_Clock, tag="sleep", kw_only=True):
    """It includes the hours of the operation."""


class Coma(_Clock, tag="coma", kw_only=True):
    next_roll: Seconds
    chance: Annotated[int, Meta(ge=0, le=100)] = 0
    visits: Tally = 0


class Convalescence(_Clock, tag="convalescence", kw_only=True):
    """While an infection holds it, it keeps its length and does not run."""

    held: bool = False


class Strapping(_Clock, tag="strapping", kw_only=True):
    leaves: EffectKind | None = None
    secret: bool = False


class Blackout(_Clock, tag="blackout", kw_only=True):
    """Knocked out, or fainted if grogginess is to follow."""

    groggy_for: Annotated[int, Meta(ge=0, le=10**6)] = 0


class ComplicationKind(StrEnum):
    INTERNAL_BLEEDING = "internal bleeding"
    GANGRENE = "gangrene"
    INFECTION = "infection"
    STUMP_INFECTION = "stump infection"


class Complication(_Clock, tag="complication", kw_only=True):
    """The truth behind a seeming success. No rule reads it until it falls due, so it can be kept secret."""

    what: ComplicationKind
    secret: bool = False
    condemns: Condemned | None = None


Unconsciousness = Sleep | Coma | Blackout
Clock = Sleep | Coma | Convalescence | Strapping | Blackout | Complication


class Cause(StrEnum):
    CRITICAL = "critical"
    BLOOD_LOSS = "blood loss"
    NO_OPERATION = "no operation"
    OPERATION = "operation"
    INTERNAL_BLEEDING = "internal bleeding"
    COMA = "coma"


class Death(Record):
    at: Seconds
    cause: Cause
    location: Location | None = None
    note: Note = ""


Condition = Injury | Clock | Effect | Infection
