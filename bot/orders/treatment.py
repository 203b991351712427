"""Orders for first aid, magic, care and operations. Tag 9 is retired."""

from enum import IntEnum
from typing import Literal, TypeVar

from msgspec import Struct

from bot.orders.base import Order, Several, Who
from rules.body import Location
from rules.campaign.conditions import Injury
from rules.tables import Procedure
from rules.treatment.first_aid import Aid
from rules.treatment.modifiers import Hygiene

_Stage = TypeVar("_Stage", bound="Operation")


class GiveAid(Order, frozen=True, tag=10):
    """`injury` is the id of the injury that a button was made for."""

    about = {"modifier": "healer", "roll": "healer"}

    aid: Aid
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    injury: int | None = None
    modifier: int | None = None
    roll: int | None = None


class Heal(Order, frozen=True, tag=12):
    about = {"means": None}

    means: Literal["potion", "spell"]
    character: Several = None
    location: Location | None = None
    amount: str | None = None


class Care(Order, frozen=True, tag=14):
    patient: Several = None
    carer: Who = None
    location: Location | None = None
    stop: bool = False
    everyone: bool = False
    # The patient and the carer are also sent away together.
    in_town: bool = False
    # The GM has agreed to move the carer to the patient.
    moves_carer: bool = False


class HireDoctor(Order, frozen=True, tag=71):
    """Adds a doctor to attend this patient. With no `name`, a form asks who they are."""

    patient: int
    name: str | None = None
    dex: int = 0
    intelligence: int = 0


def short_id(injury: Injury | None) -> int:
    """The injury's id, shortened to fit in a button. It is 0 for a healthy limb that is taken off by choice."""
    return injury.id % 65535 + 1 if injury else 0


class Operation(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The fields that `Operate`, `PreviewOperation` and `RollOperation` all begin with."""

    procedure: Procedure
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    hygiene: Hygiene = Hygiene.AVERAGE
    conscious: bool | None = None
    modifier: int | None = None
    secret: bool | None = None

    def as_order(self, stage: type[_Stage]) -> _Stage:
        """Copy these fields into an order of another class."""
        return stage(**{name: getattr(self, name) for name in Operation.__struct_fields__})


class Operate(Order, Operation, frozen=True, tag=56):
    """The command. With dice it operates at once, and without them it shows a preview."""

    roll: int | None = None
    bleeding_roll: int | None = None


class PreviewOperation(Order, Operation, frozen=True, tag=57):
    """A control that shows a preview, for the injury whose short id is `made_for`."""

    made_for: int = 0
    sets_consciousness: bool = False


class Consent(Struct, frozen=True, array_like=True):
    """Who agreed by asking for the preview: the healer's player (`offered`), or the patient's (`consented`)."""

    offered: bool = False
    consented: bool = False


class RollOperation(Order, Operation, frozen=True, tag=58):
    """The Roll button of a preview.

    `situation` is a checksum of what the preview showed, and the button is stale once that changes. With `own_dice`, a
    form asks for the rolls.
    """

    made_for: int = 0
    situation: int = 0
    consent: Consent = Consent()
    own_dice: bool = False
    roll: int | None = None
    bleeding_roll: int | None = None


class Step(IntEnum):
    """How far `/table` has got. Posted buttons hold these numbers."""

    PREVIEW = 0
    ROLL = 2
    OWN_DICE = 3


class RollTable(Order, frozen=True, tag=11):
    needs_campaign = False

    procedure: Procedure
    skill: int | None = None
    toughness: int | None = None
    critical: int = 0
    modifier: int = 0
    private: bool = False
    training: Literal["both", "healer", "surgeon", "neither"] = "both"
    hygiene: Hygiene = Hygiene.AVERAGE
    conscious: bool = False
    step: Step = Step.PREVIEW
    roll: int | None = None
    bleeding_roll: int | None = None
