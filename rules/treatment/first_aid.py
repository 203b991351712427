"""Treatments that are one Int test: first aid, field treatment, staunching, cures and lesser injuries."""

from enum import StrEnum

from rules.body import Location
from rules.campaign.character import Category, Character, Pool
from rules.campaign.conditions import Bleeding, Fracture, Infection, OtherInjury, UnnamedCritical
from rules.checks import discretion, take_test
from rules.dice import D3
from rules.errors import Refusal
from rules.events import Purpose, Source
from rules.gametime import DAY, HOUR, span
from rules.injuries.bleeding import open_wounds, staunch
from rules.lasting import begin_afterwards
from rules.profile import Skill, Stat
from rules.scene import Scene
from rules.settling import settle
from rules.treatment.healers import CURING, MEDICAL, has_any, require_healer
from rules.wounds import add_pending_recovery, awaits_treatment, heal, mark_treated, spend_first_aid

FIELD_TREATMENT_WINDOW = HOUR
FIRST_AID_DICE = D3


class Aid(StrEnum):
    FIRST_AID = "first-aid"
    STAUNCH = "staunch"
    INFECTION = "infection"
    OTHER = "other"


Task = Pool | Fracture | Bleeding | Infection | OtherInjury
"""What an attempt treats. A pool means first aid, and a fracture means field treatment."""

_PURPOSES = {
    Pool: Purpose.FIRST_AID,
    Fracture: Purpose.FIELD_TREATMENT,
    Bleeding: Purpose.STAUNCH,
    Infection: Purpose.CURE,
    OtherInjury: Purpose.OTHER,
}
_AIDS: dict[type, Aid] = {Bleeding: Aid.STAUNCH, Infection: Aid.INFECTION, OtherInjury: Aid.OTHER}
_NOTHING_TO_DO = {
    Aid.FIRST_AID: "has lost no W",
    Aid.STAUNCH: "has no bleeding to staunch",
    Aid.INFECTION: "shows no infection",
    Aid.OTHER: "has no injury of kind `other`",
}


def aid_for(task: Task) -> Aid:
    return _AIDS.get(type(task), Aid.FIRST_AID)


def skills_for(task: Task) -> tuple[Skill, ...]:
    if isinstance(task, Fracture):
        return (Skill.HEAL_WOUNDS,)
    return CURING if isinstance(task, Infection) else MEDICAL


def tasks_for(aid: Aid, patient: Character) -> list[Task]:
    """Everything that this kind of aid treats, the worst first, even if it cannot be tried now."""
    match aid:
        case Aid.STAUNCH:
            return [*open_wounds(patient)]
        case Aid.INFECTION:
            return [*patient.infections]
        case Aid.OTHER:
            return [*patient.all_of(OtherInjury)]
    hurt = [pool for pool in patient.pools if patient.category_of(pool) is not Category.UNHURT]
    return [*patient.all_of(Fracture), *sorted(hurt, key=patient.severity_of, reverse=True)]


def obstacle(task: Task, patient: Character, now: int, healer: Character | None = None) -> str | None:
    """Why this may not be tried now, as a `Refusal` template with `{}` for the patient's name. None if it may."""
    match task:
        case Pool():
            return _first_aid_obstacle(task, patient, now)
        case Fracture():
            if task.field_treatment != "untried" or now >= task.starts + FIELD_TREATMENT_WINDOW:
                return "Field treatment is one attempt, within the hour. {} now needs `/treat fracture`."
        case Bleeding():
            if healer and task.tried_at == now and healer.id in task.tried_by:
                return "That healer has tried on {} this round. Another may try now, or wait for `/round`."
        case _ if now < task.retry_at:
            return f"One attempt a day: {{}} can be treated again in {span(task.retry_at - now)}."
    return None


def _first_aid_obstacle(pool: Pool, patient: Character, now: int) -> str | None:
    if any(isinstance(injury, UnnamedCritical) for injury in patient.injuries_in(pool)):
        return "{}'s critical has not been resolved yet. Roll it with `/critical`, or name it with `/injury`."
    if pool.recovery or awaits_treatment(patient, pool):
        return "First aid restores nothing while {} is severely wounded. `/status` shows what is needed."
    if patient.category_of(pool) is not Category.LIGHT:
        if now < pool.aid_retry_at:
            return f"First aid on {{}} has failed. It can be tried again in {span(pool.aid_retry_at - now)}."
    elif pool.aid_awaits_damage:
        return "{} has had this fight's first aid. What is left takes rest."
    elif pool.aid_awaits_time:
        return "{} has had this fight's first aid. The GM ends the fight with `/aftermath`."
    return None


def open_tasks(aid: Aid, patient: Character, now: int, location: Location | None = None) -> list[Task]:
    """The tasks that may be tried now, the worst first."""
    tasks = [] if patient.death else tasks_for(aid, patient)
    return [task for task in tasks if _is_at(task, patient, location) and not obstacle(task, patient, now)]


def choose_task(
    aid: Aid, patient: Character, now: int, location: Location | None = None, healer: Character | None = None
) -> Task:
    """The worst task that may be tried now, preferring one that this healer has the skill for. Refuses if none may."""
    patient.require_alive()
    tasks = [task for task in tasks_for(aid, patient) if _is_at(task, patient, location)]
    if not tasks:
        raise Refusal(f"{{}} {_NOTHING_TO_DO[aid]}{' there' if location else ''}.", patient.name)
    if healer:
        tasks.sort(key=lambda task: not has_any(healer, skills_for(task)))
    obstacles = [obstacle(task, patient, now, healer=healer) for task in tasks]
    if None not in obstacles:
        raise Refusal(str(obstacles[0]), patient.name)
    return tasks[obstacles.index(None)]


def _is_at(task: Task, patient: Character, location: Location | None) -> bool:
    if not location:
        return True
    if isinstance(task, Pool):
        return task is patient.pool_at(location)
    return (task.location or Location.BODY) is location


def give_aid(
    scene: Scene,
    aid: Aid,
    patient: Character,
    healer: Character,
    location: Location | None = None,
    modifier: int = 0,
    roll: int | None = None,
) -> Task:
    task = choose_task(aid, patient, scene.now, location=location, healer=healer)
    require_healer(healer, skills_for(task))
    attempt(scene, task, patient, healer=healer, modifier=modifier, roll=roll)
    settle(scene, patient)
    return task


def attempt(
    scene: Scene, task: Task, patient: Character, healer: Character, modifier: int = 0, roll: int | None = None
) -> None:
    """Roll the healer's Int test for this task, and apply its result."""
    modifiers, purpose = discretion(modifier), _PURPOSES[type(task)]
    passed = take_test(scene, healer, Stat.INT, modifiers=modifiers, roll=roll, purpose=purpose, patient=patient).passed
    match task:
        case Pool():
            _first_aid(scene, task, patient, healer=healer, passed=passed)
        case Fracture():
            task.field_treatment = "worked" if passed else "failed"
        case Bleeding() if passed:
            staunch(scene, patient, task)
        case Bleeding():
            task.tried_by = [*(task.tried_by if task.tried_at == scene.now else ()), healer.id]
            task.tried_at = scene.now
        case _ if passed:
            scene.end(patient, task)
            if isinstance(task, OtherInjury):
                add_pending_recovery(patient, task.location)
                begin_afterwards(scene, patient, [task], wakes=scene.now)
        case _:
            task.retry_at = scene.now + DAY


def _first_aid(scene: Scene, pool: Pool, patient: Character, healer: Character, passed: bool) -> None:
    light = patient.category_of(pool) is Category.LIGHT
    spend_first_aid(pool)
    if passed:
        roll = scene.roll(FIRST_AID_DICE) if light or Skill.SURGERY in healer.skills else None
        heal(scene, patient, pool, amount=roll.total if roll else 1, source=Source.FIRST_AID, roll=roll)
        mark_treated(patient, pool)
    elif not light:
        pool.aid_retry_at = scene.now + DAY
