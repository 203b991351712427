"""What a character needs next, whether it can be done now, and by whom."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rules.attacks.defences import open_defences
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, FreshCritical, Pool, Side
from rules.campaign.conditions import Bleeding, Effect, Fracture, Infection, MinorCritical, OtherInjury, UnnamedCritical
from rules.campaign.death import Death
from rules.campaign.strikes import PendingHit
from rules.gametime import END_OF_TIME, ROUND
from rules.injuries.bleeding import is_bleeding_or_drained, kills_at, open_wounds
from rules.injuries.cancelling import cancellable, could_save_a_limb
from rules.profile import Skill
from rules.treatment.choosing import Job, have_all_tried, ready_for
from rules.treatment.first_aid import Aid, obstacle, open_tasks
from rules.treatment.plan import Operable, Site, must_be_staunched_first, site_of

NO_DEADLINE = 3 * END_OF_TIME


class Wait(Enum):
    """Why a need cannot be met now."""

    FOR_A_HEALER = auto()
    FOR_THE_FIGHT_TO_END = auto()
    # It has been tried in this round, or on this day.
    FOR_ANOTHER_TRY = auto()
    FOR_STAUNCHING = auto()


class Need(NamedTuple):
    """One thing to be done for a patient. The type of `what` says which.

    Fate cancels a `Death` or a `FreshCritical`. A `PendingHit` is to be answered, and an `UnnamedCritical` rolled.
    An `Effect` drains or kills until the GM ends it. A `Job` is a treatment, which any of the `healers` could give.
    """

    patient: Character
    what: Death | FreshCritical | PendingHit | UnnamedCritical | Effect | Job
    deadline: int = NO_DEADLINE
    wait: Wait | None = None
    healers: tuple[Character, ...] = ()

    @property
    def wants_a_doctor(self) -> bool:
        """Whether hiring a doctor would help. Nobody hires one for a foe, and staunching cannot wait for one."""
        if self.patient.side is Side.FOE or self.patient.hidden or isinstance(self.what, Bleeding):
            return False
        if isinstance(self.what, Site) and not self.wait:
            return not any(Skill.SURGERY in each.skills for each in self.healers)
        return self.wait is Wait.FOR_A_HEALER


def needs_of(campaign: Campaign, patient: Character, *, after_the_fight: bool = False) -> list[Need]:
    """Their needs, the nearest deadline first. Rest comes after all of these, and `plan_rest` plans it."""
    needs = urgent_needs(campaign, patient)
    if patient.death:
        return needs
    if not patient.is_hostile_extra:  # Nobody nurses one.
        later = [*_operations(campaign, patient), *(() if is_bleeding_or_drained(patient) else _aid(campaign, patient))]
        must_wait = campaign.in_a_fight and not after_the_fight
        needs += [need._replace(wait=Wait.FOR_THE_FIGHT_TO_END) for need in later] if must_wait else later
    critical = cancellable(patient)
    if patient.fate and critical and _gave_an_injury(patient, critical) and not could_save_a_limb(patient):
        needs.append(Need(patient, critical))
    return sorted(needs, key=lambda need: (need.deadline, isinstance(need.what, FreshCritical)))


def urgent_needs(campaign: Campaign, patient: Character) -> list[Need]:
    """Those of their needs that cannot wait for the end of a fight."""
    now, next_round = campaign.now, campaign.now + ROUND
    if patient.death:
        # The GM may allow Fate to a companion who has none entered.
        has_a_chance = patient.fate or (patient.is_companion and not patient.masked)
        return [Need(patient, patient.death, now)] if has_a_chance else []
    needs = [Need(patient, hit, now) for hit in campaign.fighter(patient).hits[:1] if open_defences(campaign, patient)]
    needs += [Need(patient, critical, now) for critical in patient.all_of(UnnamedCritical)[:1]]
    if (wounds := open_wounds(patient)) and patient.side is not Side.FOE:
        each_wound = (_treatment(campaign, patient, each, next_round) for each in wounds)
        wait = Wait.FOR_ANOTHER_TRY if have_all_tried(campaign, patient, wounds[0]) else Wait.FOR_A_HEALER
        needs.append(next((need for need in each_wound if not need.wait), Need(patient, wounds[0], next_round, wait)))
    for effect in patient.effects:
        if deadline := next_round if effect.loses else kills_at(effect):
            needs.append(Need(patient, effect, deadline))
    if could_save_a_limb(patient):
        needs.append(Need(patient, patient.fresh_criticals[-1]))
    return needs


def urgency(character: Character) -> tuple[int, int]:
    """A sort key: those who are losing W, then by nearest deadline, then by worst category, and last the dead."""
    if character.death:
        return 3, 0
    deadlines = [injury.due_at or NO_DEADLINE for injury in character.injuries]
    deadlines += filter(None, map(kills_at, character.effects))
    if is_bleeding_or_drained(character):
        return 0, min(deadlines, default=NO_DEADLINE)
    return (1, min(deadlines)) if deadlines else (2, -character.category)


def _gave_an_injury(patient: Character, critical: FreshCritical) -> bool:
    """A Fate Point is not worth offering for a mere stun."""
    real = (each for each in patient.injuries if not isinstance(each, UnnamedCritical | MinorCritical))
    return any(each.id in critical.injuries for each in real)


def _treatment(campaign: Campaign, patient: Character, job: Job, deadline: int = NO_DEADLINE) -> Need:
    healers = tuple(ready_for(campaign, patient, job))
    return Need(patient, job, deadline, None if healers else Wait.FOR_A_HEALER, healers)


def _operations(campaign: Campaign, patient: Character) -> Iterator[Need]:
    for injury in patient.injuries:
        if not isinstance(injury, Operable):
            continue
        site, deadline = site_of(injury), injury.ends_at or NO_DEADLINE
        if isinstance(injury, Fracture) and campaign.settings.treatment == "tables":
            # It shares the deadline for setting the limb, so that it is listed just before that.
            field_treatment = _treatment(campaign, patient, injury, deadline)
            if field_treatment.healers:
                yield field_treatment
        if must_be_staunched_first(campaign, patient, site):
            can_staunch = ready_for(campaign, patient, open_wounds(patient)[0])
            yield Need(patient, site, deadline, Wait.FOR_STAUNCHING if can_staunch else Wait.FOR_A_HEALER)
        else:
            yield _treatment(campaign, patient, site, deadline)


def _aid(campaign: Campaign, patient: Character) -> Iterator[Need]:
    now = campaign.now
    daily: tuple[Sequence[OtherInjury | Infection], ...] = patient.all_of(OtherInjury), patient.infections
    for conditions in filter(None, daily):
        soonest = min(conditions, key=lambda each: each.retry_at)
        if obstacle(soonest, patient, now):
            yield Need(patient, soonest, wait=Wait.FOR_ANOTHER_TRY)
        else:
            yield _treatment(campaign, patient, soonest)
    if pool := next((task for task in open_tasks(Aid.FIRST_AID, patient, now) if isinstance(task, Pool)), None):
        need = _treatment(campaign, patient, pool)
        if need.healers or patient.category_of(pool) is not Category.LIGHT:  # Light wounds heal without it.
            yield need
    elif failed := [each for each in patient.pools if each.aid_retry_at > now]:
        yield Need(patient, min(failed, key=lambda each: each.aid_retry_at), wait=Wait.FOR_ANOTHER_TRY)
