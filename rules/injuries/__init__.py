"""The rules for getting hurt: blows, criticals, bleeding, shock and hazards."""

from rules.injuries.recording import record_injury
from rules.tables.criticals import InjuryKind

__all__ = ["InjuryKind", "record_injury"]
