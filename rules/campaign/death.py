"""How and when someone died."""

from enum import StrEnum

from rules.body import Location
from rules.gametime import Seconds
from rules.record import Note, Record


class Cause(StrEnum):
    CRITICAL = "critical"
    BLOOD_LOSS = "blood loss"
    NO_OPERATION = "no operation"
    OPERATION = "operation"
    INTERNAL_BLEEDING = "internal bleeding"
    COMA = "coma"
    HAZARD = "hazard"


class Death(Record):
    at: Seconds
    cause: Cause
    location: Location | None = None
    note: Note = ""
