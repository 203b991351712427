"""What harms: blows, criticals, bleeding, shock and hazards."""

from rules.injuries.recording import InjuryKind, record_injury

__all__ = ["InjuryKind", "record_injury"]
