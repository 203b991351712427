"""Rolling an operation and applying its outcomes, whether they came from a table or a basic test."""

from msgspec.structs import replace

from rules.campaign.character import Character
from rules.campaign.conditions import (
    Complication,
    ComplicationKind,
    Condemned,
    Convalescence,
    Fracture,
    Injury,
    Sleep,
    Strapping,
)
from rules.campaign.death import Cause
from rules.checks import take_test, trigger_lasting_effects
from rules.dice import D6, Roll
from rules.events import Began, BonusPromised, Died, InsanityGained, OperationRolled, Purpose, Source
from rules.gametime import DAY, HOUR, WEEK
from rules.injuries.recording import close_fracture
from rules.lasting import begin_afterwards, gain_effect, gain_insanity, lose_limb
from rules.profile import Stat
from rules.scene import Scene
from rules.settling import make_uncancellable, settle
from rules.tables.treatment import Outcome, Procedure
from rules.treatment.coma import fall_into_coma
from rules.treatment.plan import Plan
from rules.wounds import add_pending_recovery, heal, kill, wound

OPERATION_TIME = 2 * HOUR
# The Insanity Points for being awake while a limb comes off.
AMPUTATION_INSANITY = D6


def operate(
    scene: Scene, plan: Plan, roll: int | None = None, bleeding_roll: int | None = None, *, secret: bool = False
) -> None:
    """Roll the operation. `roll` is its last D100, and `bleeding_roll` an amputation's first. No time passes."""
    scene.secret, logged = secret, len(scene.log)
    outcomes = _roll_tables(scene, plan, [bleeding_roll, roll] if len(plan.tables) == 2 else [roll])
    if outcomes[-1].try_again and isinstance(plan.site.injury, Fracture):
        plan.site.injury.failures += 1
        make_uncancellable(plan.patient, plan.site.injury.id)
    else:
        treated = _remove_treated(scene, plan)
        if any(outcome.dies for outcome in outcomes):
            kill(scene, plan.patient, Cause.OPERATION, location=plan.site.location)
        else:
            _apply(scene, plan, outcomes, treated=treated)
    scene.secret = False
    # A death or Insanity is obvious to anyone present, so it is public even after a secret roll.
    for entry in scene.log[logged:]:
        if isinstance(entry.event, Died | InsanityGained):
            entry.secret = False
    logged = len(scene.log)
    settle(scene, plan.patient)
    for entry in scene.log[logged:]:
        entry.secret = secret


def _roll_tables(scene: Scene, plan: Plan, typed: list[int | None]) -> list[Outcome]:
    outcomes = []
    for table, face in zip(plan.tables, typed, strict=True):
        roll = scene.d100(face)
        total = roll.total + plan.added_to_die
        row = table.row_for(total)
        scene.record(
            plan.patient, OperationRolled(table=table, roll=roll, total=total, row=row, veiled=plan.healer.veiled)
        )
        outcomes.append(row.outcome)
        if row.outcome.dies:
            break
    if plan.basic and not plan.patient.hidden:
        for _ in outcomes:
            trigger_lasting_effects(scene, plan.healer, Stat.INT, margin=0)
    return outcomes


def _remove_treated(scene: Scene, plan: Plan) -> list[Injury]:
    """Remove the treated injury or the limb, which happens on any result. Returns the injuries removed."""
    patient, site = plan.patient, plan.site
    if site.procedure is Procedure.AMPUTATION:
        if site.injury is None:
            pool = patient.pool_at(site.location)
            wound(patient, pool, pool.wounds)
        if plan.causes_insanity:
            gain_insanity(scene, patient, scene.roll(AMPUTATION_INSANITY))
        return lose_limb(patient, site.location)
    if isinstance(site.injury, Fracture):
        close_fracture(patient, site.injury)
    elif site.injury:
        patient.remove(site.injury)
    return [site.injury] if site.injury else []


def _apply(scene: Scene, plan: Plan, outcomes: list[Outcome], treated: list[Injury]) -> None:
    patient, location = plan.patient, plan.site.location
    finished = scene.now + (0 if plan.site.procedure is Procedure.FRACTURE else OPERATION_TIME)
    coma = any(outcome.coma for outcome in outcomes)
    wakes = finished + max(outcome.sleep_hours for outcome in outcomes) * HOUR
    if coma:
        fall_into_coma(scene, patient, location, starts=finished, toughness=plan.toughness)
    elif wakes > finished:
        scene.begin_or_extend(patient, Sleep(starts=scene.now, ends=wakes, location=location))
    for outcome in outcomes:
        _begin_recovery_times(scene, plan, outcome, wakes=wakes)
    begin_afterwards(scene, patient, treated, wakes=wakes)
    owed = patient.pool_at(location).recovery
    heavy = coma or bool(owed and owed.heavy)
    bonus = 0 if heavy else sum(_bonus(scene, plan, outcome) for outcome in outcomes)
    add_pending_recovery(patient, location, bonus=bonus, heavy=heavy)
    # If both rolls give an infection, keep only the stump's.
    stump_infected = outcomes[-1].complication is ComplicationKind.STUMP_INFECTION
    for outcome in outcomes:
        if outcome.complication and not (stump_infected and outcome.complication is ComplicationKind.INFECTION):
            _start_complication(scene, plan, outcome, finished=finished)


def _begin_recovery_times(scene: Scene, plan: Plan, outcome: Outcome, wakes: int) -> None:
    patient, location = plan.patient, plan.site.location
    if outcome.convalescence_days:
        days = scene.roll(outcome.convalescence_days)
        scene.begin(patient, Convalescence(starts=wakes, ends=wakes + days.total * DAY, location=location), days)
    if outcome.strapped_weeks:
        weeks = scene.roll(outcome.strapped_weeks)
        ends = scene.now + weeks.total * WEEK
        strapping = Strapping(starts=scene.now, ends=ends, location=location, leaves=outcome.lasting)
        _strap(scene, patient, strapping, weeks=weeks)
    elif outcome.lasting:
        gain_effect(scene, patient, outcome.lasting, location=location)


def _strap(scene: Scene, patient: Character, strapping: Strapping, weeks: Roll) -> None:
    """Strap the limb. Merge with any existing strapping there, keeping the later end and the effects of both."""
    secret = scene.secret
    for old in patient.all_of(Strapping):
        if old.location is strapping.location:
            patient.remove(old)
            strapping.ends, strapping.earlier = max(strapping.ends, old.ends), strapping.earlier + old.lasting_effects
            secret = secret or old.secret
    strapping.secret = secret and bool(strapping.lasting_effects)
    patient.add(strapping)
    # A public operation must not reveal the effects that an earlier secret one left.
    told = replace(strapping, earlier=()) if strapping.secret and not scene.secret else strapping
    scene.record(patient, Began(told, weeks))


def _bonus(scene: Scene, plan: Plan, outcome: Outcome) -> int:
    """Roll the outcome's bonus W, if it has any and the physician earns them."""
    patient = plan.patient
    if not outcome.bonus:
        return 0
    if outcome.bonus_needs_test:
        test = take_test(scene, plan.healer, Stat.INT, purpose=Purpose.BONUS, patient=patient)
        if not test.passed:
            return 0
    roll = scene.roll(outcome.bonus)
    if outcome.bonus_at_once:
        heal(scene, patient, patient.pool_at(plan.site.location), amount=roll.total, source=Source.BONUS, roll=roll)
    else:
        scene.record(patient, BonusPromised(roll))
    return roll.total


def _start_complication(scene: Scene, plan: Plan, outcome: Outcome, finished: int) -> None:
    """Start the complication that will show some hours after the operation is `finished`."""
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
