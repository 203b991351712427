"""What time does: clocks that run out, days of rest and care, warnings and forecasts."""

from rules.timeline.loop import Pace, Passage, pass_time

__all__ = ["Pace", "Passage", "pass_time"]
