"""Rolling an operation and applying its outcomes, whether they came from a table or a basic test."""

from rules.campaign.character import MAX_POINTS, Character
from rules.campaign.conditions import (
    Cause,
    Complication,
    ComplicationKind,
    Condemned,
    Convalescence,
    Fracture,
    Sleep,
    Strapping,
)
from rules.checks import set_off_old_wounds, take_test
from rules.dice import D6
from rules.events import Began, Died, Maddened, Promised, Purpose, Source, Thrown
from rules.gametime import DAY, HOUR, WEEK
from rules.injuries.recording import close_fracture, gain_effect, lose_limb
from rules.profile import Stat
from rules.scene import Scene
from rules.tables.treatment import Outcome, Procedure
from rules.treatment.coma import fall_into_coma
from rules.treatment.plan import Plan
from rules.wounds import heal, kill, owe_recovery, settle, wound

OPERATION_TIME = 2 * HOUR


def operate(
    scene: Scene, plan: Plan, roll: int | None = None, bleeding_roll: int | None = None, *, secret: bool = False
) -> None:
    """`roll` is the last D100 and `bleeding_roll` an amputation's first. The game's clock does not move."""
    scene.secret, logged = secret, len(scene.log)
    outcomes = _throw(scene, plan, [bleeding_roll, roll] if len(plan.tables) == 2 else [roll])
    if outcomes[-1].try_again and isinstance(plan.site.injury, Fracture):
        plan.site.injury.failures += 1
    else:
        _cut(scene, plan)
        if any(outcome.dies for outcome in outcomes):
            kill(scene, plan.patient, Cause.OPERATION, plan.site.location)
        else:
            _apply(scene, plan, outcomes)
        settle(scene, plan.patient)
    scene.secret = False
    # Anyone in the room can see a death, or hear the screams.
    for entry in scene.log[logged:]:
        entry.secret &= not isinstance(entry.event, Died | Maddened)


def _throw(scene: Scene, plan: Plan, typed: list[int | None]) -> list[Outcome]:
    outcomes = []
    for table, face in zip(plan.tables, typed, strict=True):
        roll = scene.d100(face)
        total = roll.total + plan.added_to_die
        row = table.row_for(total)
        scene.record(plan.patient, Thrown(table, roll, total, row))
        outcomes.append(row.outcome)
        if row.outcome.dies:
            break
    if plan.basic and not plan.patient.hidden:
        for _ in outcomes:
            set_off_old_wounds(scene, plan.healer, Stat.INT, margin=0)
    return outcomes


def _cut(scene: Scene, plan: Plan) -> None:
    """What the operation does whatever its result."""
    patient, site = plan.patient, plan.site
    if site.procedure is Procedure.AMPUTATION:
        if site.injury is None:
            pool = patient.pool_at(site.location)
            wound(patient, pool, pool.wounds)
        lose_limb(patient, site.location)
        if plan.conscious and not plan.basic:
            madness = scene.roll(D6)
            patient.insanity = min(MAX_POINTS, patient.insanity + madness.total)
            scene.record(patient, Maddened(madness))
    elif isinstance(site.injury, Fracture):
        close_fracture(patient, site.injury)
    elif site.injury:
        patient.remove(site.injury)


def _apply(scene: Scene, plan: Plan, outcomes: list[Outcome]) -> None:
    patient, location = plan.patient, plan.site.location
    finished = scene.now + (0 if plan.site.procedure is Procedure.FRACTURE else OPERATION_TIME)
    coma = any(outcome.coma for outcome in outcomes)
    wakes = finished + max(outcome.sleep_hours for outcome in outcomes) * HOUR
    if coma:
        fall_into_coma(scene, patient, location, finished, plan.toughness)
    elif wakes > finished:
        _sleep(scene, patient, Sleep(starts=scene.now, ends=wakes, location=location))
    for outcome in outcomes:
        _leave_marks(scene, plan, outcome, wakes)
    owed = patient.pool_at(location).recovery
    heavy = coma or bool(owed and owed.heavy)
    bonus = 0 if heavy else sum(_bonus(scene, plan, outcome) for outcome in outcomes)
    owe_recovery(patient, location, bonus=bonus, heavy=heavy)
    # Two infections are one, and it is the stump's.
    stump_infected = outcomes[-1].complication is ComplicationKind.STUMP_INFECTION
    for outcome in outcomes:
        if outcome.complication and not (stump_infected and outcome.complication is ComplicationKind.INFECTION):
            _brew(scene, plan, outcome, finished)


def _sleep(scene: Scene, patient: Character, sleep: Sleep) -> None:
    """Two sleeps are one, which lasts until the later end."""
    if running := patient.all_of(Sleep):
        running[0].ends = max(running[0].ends, sleep.ends)
        scene.record(patient, Began(running[0]))
    else:
        scene.begin(patient, sleep)


def _leave_marks(scene: Scene, plan: Plan, outcome: Outcome, wakes: int) -> None:
    patient, location = plan.patient, plan.site.location
    if outcome.convalescence_days:
        days = scene.roll(outcome.convalescence_days)
        scene.begin(patient, Convalescence(starts=wakes, ends=wakes + days.total * DAY, location=location), days)
    if outcome.strapped_weeks:
        weeks = scene.roll(outcome.strapped_weeks)
        ends, secret = scene.now + weeks.total * WEEK, scene.secret and bool(outcome.lasting)
        strapping = Strapping(starts=scene.now, ends=ends, location=location, leaves=outcome.lasting, secret=secret)
        scene.begin(patient, strapping, weeks)
    elif outcome.lasting:
        gain_effect(scene, patient, outcome.lasting, location)


def _bonus(scene: Scene, plan: Plan, outcome: Outcome) -> int:
    patient = plan.patient
    if not outcome.bonus or (
        outcome.bonus_needs_test
        and not take_test(scene, plan.healer, Stat.INT, purpose=Purpose.BONUS, patient=patient).passed
    ):
        return 0
    roll = scene.roll(outcome.bonus)
    if outcome.bonus_at_once:
        heal(scene, patient, patient.pool_at(plan.site.location), roll.total, Source.BONUS, roll)
    else:
        scene.record(patient, Promised(roll))
    return roll.total


def _brew(scene: Scene, plan: Plan, outcome: Outcome, finished: int) -> None:
    assert outcome.complication
    hours, injury = scene.roll(outcome.complication_hours), plan.site.injury
    complication = Complication(
        starts=scene.now,
        ends=finished + hours.total * HOUR,
        location=plan.site.location,
        what=outcome.complication,
        secret=scene.secret,
    )
    if outcome.complication is ComplicationKind.GANGRENE and injury:
        complication.condemns = Condemned(
            id=injury.id,
            starts=scene.now,
            location=injury.location,
            critical=injury.critical,
            physician=plan.healer.id,
            modifier=plan.net,
        )
    scene.begin(plan.patient, complication, hours)
