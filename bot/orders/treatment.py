"""Orders for first aid, operations, magic and care."""

from enum import IntEnum
from typing import Literal

from bot.orders.base import Order, Who
from rules.body import Location
from rules.tables.treatment import Procedure
from rules.treatment.first_aid import Aid
from rules.treatment.modifiers import Hygiene


class Step(IntEnum):
    PREVIEW = 0
    SET_CONSCIOUSNESS = 1
    ROLL = 2


class Operate(Order, frozen=True, tag=9):
    """On a preview, `made_for` marks the injury, and Roll's `situation` sums up all that was shown.

    By making that preview, the healer's player has `offered` them, or the patient's player has `consented`.
    """

    procedure: Procedure
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    hygiene: Hygiene = Hygiene.AVERAGE
    conscious: bool | None = None
    modifier: int | None = None
    secret: bool | None = None
    made_for: int | None = None
    offered: bool = False
    consented: bool = False
    step: Step = Step.PREVIEW
    situation: int = 0
    roll: int | None = None
    bleeding_roll: int | None = None


class GiveAid(Order, frozen=True, tag=10):
    """`injury` is the id of the one that a button was made for."""

    aid: Aid
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    injury: int | None = None
    modifier: int | None = None
    roll: int | None = None


class RollTable(Order, frozen=True, tag=11):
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


class Heal(Order, frozen=True, tag=12):
    means: Literal["potion", "spell"]
    character: Who = None
    location: Location | None = None
    amount: str | None = None


class Care(Order, frozen=True, tag=14):
    patient: Who = None
    carer: Who = None
    location: Location | None = None
    stop: bool = False
    everyone: bool = False
