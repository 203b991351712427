"""The treatment tables and the basic rules, as data. Rolls, odds and cards all read these rows."""

from enum import StrEnum
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from rules.campaign.conditions import ComplicationKind
from rules.campaign.effects import EffectKind
from rules.dice import D3, D4, Formula, formula


class Procedure(StrEnum):
    BLEEDING = "bleeding"
    FRACTURE = "fracture"
    AMPUTATION = "amputation"


class Outcome(Struct, frozen=True):
    """The effects of one row. `name` is the key of the flavour text on its card."""

    name: str
    dies: bool = False
    try_again: bool = False
    coma: bool = False
    sleep_hours: int = 0
    convalescence_days: Formula | None = None
    strapped_weeks: Formula | None = None
    lasting: EffectKind | None = None
    complication: ComplicationKind | None = None
    complication_hours: Formula = D4
    bonus: Formula | None = None
    bonus_at_once: bool = False
    bonus_needs_test: bool = False

    @property
    def fatal(self) -> bool:
        return self.dies or self.complication is ComplicationKind.INTERNAL_BLEEDING

    @property
    def harms(self) -> bool:
        return bool(self.dies or self.coma or self.complication or self.lasting)

    @property
    def condemns_limb(self) -> bool:
        return self.complication is ComplicationKind.GANGRENE

    @property
    def saves_limb(self) -> bool:
        return bool(self.strapped_weeks) and not self.condemns_limb


class Row(Struct, frozen=True):
    """The first row has no lowest total, and the last no highest."""

    lowest: int | None
    highest: int | None
    outcome: Outcome


class Table(Struct, frozen=True):
    """A table read with D100 plus the modifier. With `is_test`, it has a pass and a fail, read with D100 alone."""

    name: str
    rows: tuple[Row, ...]
    is_test: bool = False

    def row_for(self, total: int) -> Row:
        return next(row for row in self.rows if row.highest is None or total <= row.highest)


def _rows(*tops: tuple[int | None, Outcome]) -> tuple[Row, ...]:
    lowests = [None, *(top + 1 for top, _ in tops if top is not None)]
    return tuple(Row(lowest, top, outcome) for lowest, (top, outcome) in zip(lowests, tops, strict=True))


D3_1, D4_1, D4_4, D6_4, D6_6 = map(formula, ("D3+1", "D4+1", "D4+4", "D6+4", "D6+6"))

_DIES = Outcome("dies", dies=True)
_COMA = Outcome("coma", coma=True)
_DROPPED = Outcome("dropped")
_RECOVERS = Outcome("recovers", sleep_hours=24)
_SET = Outcome("set", strapped_weeks=D4_1)
_SET_WELL = Outcome("set well", strapped_weeks=D3)
_CLOSED = Outcome("closed", sleep_hours=24, convalescence_days=D6_6)

BLEEDING = Table("Bleeding", _rows(
    (55, replace(_RECOVERS, name="internal bleeding", complication=ComplicationKind.INTERNAL_BLEEDING,
                 complication_hours=D4_1)),
    (70, _COMA),
    (85, replace(_RECOVERS, name="migraines", lasting=EffectKind.MIGRAINES)),
    (95, replace(_RECOVERS, name="low blood pressure", lasting=EffectKind.LOW_BLOOD_PRESSURE)),
    (105, replace(_RECOVERS, name="infection", complication=ComplicationKind.INFECTION)),
    (130, replace(_RECOVERS, name="clot", lasting=EffectKind.CLOT)),
    (155, _RECOVERS),
    (165, replace(_RECOVERS, name="recovers with luck", bonus=D3, bonus_at_once=True, bonus_needs_test=True)),
    (175, replace(_RECOVERS, name="recovers well", bonus=D3, bonus_at_once=True)),
    (None, Outcome("recovers quickly", sleep_hours=12, bonus=D3_1, bonus_at_once=True)),
))  # fmt: skip

FRACTURE = Table("Fracture", _rows(
    (45, replace(_SET, name="gangrene", complication=ComplicationKind.GANGRENE, complication_hours=D4_1)),
    (60, Outcome("useless", lasting=EffectKind.USELESS)),
    (70, replace(_SET, name="disabled", lasting=EffectKind.DISABLED)),
    (80, replace(_SET, name="stiff", lasting=EffectKind.STIFF)),
    (95, replace(_SET, name="locking", lasting=EffectKind.LOCKING)),
    (145, _SET),
    (155, _SET_WELL),
    (165, replace(_SET_WELL, name="set very well", bonus=D3)),
    (None, replace(_SET_WELL, name="set perfectly", bonus=D3_1)),
))  # fmt: skip

STUMP = Table("Stump", _rows(
    (45, _DIES),
    (60, _COMA),
    (105, replace(_CLOSED, name="stump infection", complication=ComplicationKind.STUMP_INFECTION)),
    (155, _CLOSED),
    (165, replace(_CLOSED, name="closed well", convalescence_days=D6_4)),
    (175, replace(_CLOSED, name="closed very well", convalescence_days=D4_4)),
    (None, replace(_CLOSED, name="closed perfectly", convalescence_days=D4_4, bonus=D3)),
))  # fmt: skip

# An amputation's first roll uses the bleeding table's harmful rows. Any higher total has no effect.
STUMP_BLEEDING = Table("Bleeding", _rows(
    *((row.highest, row.outcome) for row in takewhile(lambda row: row.outcome.harms, BLEEDING.rows)),
    (None, _DROPPED),
))  # fmt: skip

TABLES = {
    Procedure.BLEEDING: (BLEEDING,),
    Procedure.FRACTURE: (FRACTURE,),
    Procedure.AMPUTATION: (STUMP_BLEEDING, STUMP),
}

_BASIC = {
    Procedure.BLEEDING: (("Bleeding", _RECOVERS, _DIES),),
    Procedure.FRACTURE: (("Fracture", _SET, Outcome("try again", try_again=True)),),
    Procedure.AMPUTATION: (("Bleeding", _DROPPED, _DIES), ("Stump", _CLOSED, _DIES)),
}


def basic_tests(procedure: Procedure, target: int, second_target: int) -> tuple[Table, ...]:
    return tuple(
        Table(name, _rows((highest, passed), (None, failed)), is_test=True)
        for (name, passed, failed), highest in zip(_BASIC[procedure], (target, second_target), strict=False)
    )
