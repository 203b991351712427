"""About when a character will be fit, given complete rest and their present carer."""

from rules.campaign import Campaign
from rules.care import care_modifiers, daily_care, surgeon_pace
from rules.character import Category, Character, Pool
from rules.conditions import Coma, Convalescence, Sleep, Strapping, Unconsciousness
from rules.effects import current
from rules.gametime import DAY, WEEK
from rules.healers import MEDICAL, has_any, inability_to_care
from rules.profile import Skill, Stat


def fit_at(campaign: Campaign, patient: Character) -> int | None:
    """Full W and no strapping, if the carer's tests go their likelier way. None if it waits on a treatment."""
    waiting = any(
        pool.recovery.heavy if pool.recovery else patient.category_of(pool) is Category.HEAVY for pool in patient.pools
    )
    if patient.death or patient.injuries or patient.infections or waiting:
        return None
    now, pace, daily = campaign.now, 1, 1
    carer = campaign.carer_of(patient)
    if carer and has_any(carer, MEDICAL) and not inability_to_care(carer):
        passes = current(carer, Stat.INT) + sum(modifier.value for modifier in care_modifiers(carer)) >= 50
        daily = daily_care(patient, carer, passes)
        pace = surgeon_pace(passes) if Skill.SURGERY in carer.skills else 1
    up = unstrapped = now
    for clock in patient.clocks:
        starts = max(now, clock.starts)
        if isinstance(clock, Sleep | Coma):
            up = max(up, clock.ends)
        elif isinstance(clock, Convalescence):
            up = max(up, starts + (clock.ends - starts) // pace)
        elif isinstance(clock, Strapping):
            unstrapped = max(unstrapped, now + (clock.ends - now) // pace)
    named = patient.bed.location if patient.bed else None
    hurt = filter(patient.lost, patient.pools)
    attended = max(hurt, key=lambda pool: (pool.location is named, patient.lost(pool)), default=None)
    wakes = max((clock.ends for clock in patient.clocks if isinstance(clock, Unconsciousness)), default=0)
    full = [
        _full_at(patient, pool, daily if pool is attended else 1, up if pool.recovery else now, wakes)
        for pool in patient.pools
    ]
    return max(up, unstrapped, *full)


def _full_at(patient: Character, pool: Pool, daily: int, starts: int, wakes: int) -> int:
    lost = patient.maximum(pool) - max(pool.wounds, pool.recovery.wounds if pool.recovery else 0)
    at, next_day, next_week = starts, starts + DAY - pool.day, starts + WEEK - pool.week
    toughness = current(patient, Stat.T)
    if wakes < starts and (weeks := (lost - 1) // (7 * daily + toughness)) > 0:
        lost -= weeks * (7 * daily + toughness)
        next_day, next_week = next_day + weeks * WEEK, next_week + weeks * WEEK
    while lost > 0:
        if at <= wakes < min(next_day, next_week):
            next_day = next_day if patient.distributed else wakes + DAY
            next_week = wakes + WEEK
        at = min(next_day, next_week)
        if at == next_day:
            lost, next_day = lost - daily, next_day + DAY
        else:
            lost, next_week = lost - toughness, next_week + WEEK
    return at
