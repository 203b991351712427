"""Comas: how long they last, and the weekly roll to survive."""

import math
from fractions import Fraction

from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import Coma
from rules.campaign.death import Cause
from rules.events import ComaWeek
from rules.gametime import DAY, WEEK
from rules.scene import Scene
from rules.wounds import kill

_DAYS = WEEK // DAY
# The weeks of a coma at T 0.
LONGEST_COMA = 10


def weeks_of_coma(toughness: int) -> int:
    return max(1, LONGEST_COMA - toughness)


def weekly_risk(*, attended: bool) -> int:
    return 5 if attended else 10


def next_chance(last_chance: int, *, attended: bool, flat: bool) -> int:
    return min(100, (0 if flat else last_chance) + weekly_risk(attended=attended))


def chance_of_waking(weeks: int, flat: bool) -> Fraction:
    """The chance of living through a coma that nobody attends."""
    chances = [0]
    for _ in range(weeks):
        chances.append(next_chance(chances[-1], attended=False, flat=flat))
    return Fraction(math.prod(100 - chance for chance in chances), 100 ** len(chances))


def fall_into_coma(scene: Scene, patient: Character, location: Location | None, *, starts: int, toughness: int) -> None:
    ends = starts + weeks_of_coma(toughness) * WEEK
    patient.pool_at(location).wounds = 0
    scene.begin_or_extend(patient, Coma(starts=starts, ends=ends, location=location, next_roll=starts + WEEK))


def can_still_be_attended(patient: Character, coma: Coma, now: int) -> bool:
    """Whether this week of the coma can still get all seven daily visits."""
    return coma.visits + (coma.next_roll - now + patient.rest.rested) // DAY >= _DAYS


def roll_for_week(scene: Scene, patient: Character, coma: Coma) -> None:
    attended = coma.visits >= _DAYS
    coma.chance = next_chance(coma.chance, attended=attended, flat=scene.campaign.settings.coma == "flat")
    coma.visits = 0
    coma.next_roll = scene.now + WEEK
    roll = scene.d100()
    scene.record(patient, ComaWeek(roll, coma.chance, attended))
    if roll.total <= coma.chance:
        kill(scene, patient, Cause.COMA, location=coma.location)
