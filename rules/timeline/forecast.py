"""About when a character will be fit, given complete rest and their present carer."""

from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Pool
from rules.campaign.conditions import Clock, Coma, Complication, Convalescence, Sleep, Strapping, Unconsciousness
from rules.campaign.current import current
from rules.events import Ended, Event, Healed
from rules.gametime import DAY, END_OF_TIME, WEEK, YEAR
from rules.profile import Stat
from rules.scene import Scene
from rules.timeline.loop import Pace, Passage, pass_time
from rules.wounds import needs_rest


def fit_at(campaign: Campaign, patient: Character) -> int | None:
    """Full W and no strapping, if they live. None if it waits on a treatment, or on over a year of care."""
    waiting = any(
        pool.recovery.heavy if pool.recovery else patient.category_of(pool) is Category.HEAVY for pool in patient.pools
    )
    if patient.death or patient.injuries or patient.infections or waiting:
        return None
    carer = campaign.carer_of(patient)
    return _attended(campaign, patient, carer) if carer else _unattended(campaign.now, patient)


def _attended(campaign: Campaign, patient: Character, carer: Character) -> int | None:
    """Care moves between pools and shortens clocks, so this plays it out, with each test going its likelier way."""
    if campaign.now + YEAR > END_OF_TIME:
        return None
    trial = Campaign(campaign.world.copy(), {each.id: each.copy() for each in (carer, patient)})
    for each in trial.characters.values():
        each.extra = True  # So that nothing stops time.
        each.clocks = [clock for clock in each.clocks if not isinstance(clock, Complication)]
        for coma in each.all_of(Coma):
            coma.next_roll = coma.ends + 1
    scene = Scene(trial, dice=lambda sides: (sides + 1) // 2)
    pass_time(scene, YEAR, Passage(Pace.REST))
    if needs_rest(trial.characters[patient.id]):
        return None
    gains = (entry for entry in reversed(scene.log) if entry.who == patient.id and _is_progress(entry.event))
    return next((entry.at for entry in gains), campaign.now)


def _is_progress(event: Event) -> bool:
    return isinstance(event, Healed) or (isinstance(event, Ended) and isinstance(event.condition, Clock))


def _unattended(now: int, patient: Character) -> int:
    """Worked out directly, since nearly every card asks."""
    up = max([now, *(clock.ends for clock in patient.clocks if isinstance(clock, Sleep | Coma | Convalescence))])
    unstrapped = [clock.ends for clock in patient.clocks if isinstance(clock, Strapping)]
    wakes = max((clock.ends for clock in patient.clocks if isinstance(clock, Unconsciousness)), default=0)
    return max(
        up, *unstrapped, *(_full_at(patient, pool, up if pool.recovery else now, wakes) for pool in patient.pools)
    )


def _full_at(patient: Character, pool: Pool, starts: int, wakes: int) -> int:
    lost = patient.maximum(pool) - max(pool.wounds, pool.recovery.wounds if pool.recovery else 0)
    at, next_day, next_week = starts, starts + DAY - pool.day, starts + WEEK - pool.week
    toughness = current(patient, Stat.T)
    if wakes < starts and (weeks := (lost - 1) // (7 + toughness)) > 0:
        lost -= weeks * (7 + toughness)
        next_day, next_week = next_day + weeks * WEEK, next_week + weeks * WEEK
    while lost > 0:
        if at <= wakes < min(next_day, next_week):
            next_day = next_day if patient.distributed else wakes + DAY
            next_week = wakes + WEEK
        at = min(next_day, next_week)
        if at == next_day:
            lost, next_day = lost - 1, next_day + DAY
        else:
            lost, next_week = lost - toughness, next_week + WEEK
    return at
