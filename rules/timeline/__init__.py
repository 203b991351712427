"""Passing time: clocks that run out, days of rest and care, warnings and forecasts."""

from rules.timeline.loop import pass_time, rerun_rounds
from rules.timeline.passage import Pace, Passage

__all__ = ["Pace", "Passage", "pass_time", "rerun_rounds"]
