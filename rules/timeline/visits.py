"""A carer's daily visit."""

from rules.campaign.character import Category, Character, Pool
from rules.campaign.conditions import Clock, Coma, OtherInjury
from rules.campaign.current import current
from rules.checks import take_test
from rules.events import Hastened, Modifier, Purpose
from rules.gametime import DAY
from rules.profile import Skill, Stat
from rules.scene import Scene
from rules.timeline.rest import gain_from_care
from rules.treatment.first_aid import attempt, obstacle
from rules.wounds import awaits_treatment

HEALER_BONUS = Modifier("Healer's care", 20)


def surgeon_pace(passed: bool) -> int:
    """How many days one day under a surgeon is worth."""
    return 3 if passed else 2


def daily_care(patient: Character, carer: Character, passed: bool) -> int:
    toughness = current(patient, Stat.T)
    if Skill.SURGERY in carer.skills:
        return max(1, surgeon_pace(passed) * toughness)
    return max(1, toughness if passed else (toughness + 1) // 2)


def visit(scene: Scene, patient: Character, carer: Character) -> None:
    """Attend to one pool at the end of a day of rest."""
    for clock in patient.clocks:
        if isinstance(clock, Coma) and scene.now > clock.starts:
            clock.visits += 1
    pool = _attended_pool(patient, carer, scene.now)
    if pool is None:
        return
    if task := blocking_treatment(patient, pool):
        if not obstacle(task, patient, scene.now):
            attempt(scene, task, patient, healer=carer)
        return
    modifiers = () if Skill.SURGERY in carer.skills else (HEALER_BONUS,)
    passed = take_test(scene, carer, Stat.INT, modifiers=modifiers, purpose=Purpose.CARE, patient=patient).passed
    if patient.category_of(pool) is Category.LIGHT:
        gain_from_care(scene, patient, pool, amount=daily_care(patient, carer, passed))
    for clock in _clocks_to_hasten(patient, carer, pool, now=scene.now):
        saved = min(clock.ends - scene.now, (surgeon_pace(passed) - 1) * DAY)
        clock.ends -= saved
        scene.record(patient, Hastened(clock, saved))


def try_cures(scene: Scene, patient: Character, carer: Character) -> None:
    for infection in list(patient.infections):
        if not obstacle(infection, patient, scene.now):
            attempt(scene, infection, patient, healer=carer)


def blocking_treatment(patient: Character, pool: Pool) -> Pool | OtherInjury | None:
    """What needs a successful Int test before this pool can heal: the pool itself (first aid), or a lesser injury."""
    if patient.category_of(pool) < Category.HEAVY:
        return None
    if not pool.recovery and not awaits_treatment(patient, pool):
        return pool
    return next((injury for injury in patient.injuries_in(pool) if isinstance(injury, OtherInjury)), None)


def _clocks_to_hasten(patient: Character, carer: Character, pool: Pool, now: int) -> list[Clock]:
    """The recovery times of this pool that have been running, if the carer is a surgeon."""
    if Skill.SURGERY not in carer.skills:
        return []
    return [
        clock
        for clock in patient.clocks
        if clock.traits.recovery_time
        and clock.ends_at
        and clock.starts < now
        and patient.pool_at(clock.location) is pool
    ]


def _attended_pool(patient: Character, carer: Character, now: int) -> Pool | None:
    """Choose among the pools that care can help: the one named, else one that needs first aid, else the worst loss."""
    helped = [
        pool
        for pool in patient.pools
        if patient.category_of(pool) is Category.LIGHT
        or blocking_treatment(patient, pool)
        or _clocks_to_hasten(patient, carer, pool, now=now)
    ]
    named = patient.bed.location if patient.bed else None
    return max(
        helped,
        key=lambda pool: (pool.location is named, bool(blocking_treatment(patient, pool)), patient.lost(pool)),
        default=None,
    )
