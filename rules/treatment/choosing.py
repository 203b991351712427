"""Choosing a healer, a physician or a carer when nobody is named."""

from collections.abc import Callable
from typing import NamedTuple

from rules.campaign import Campaign
from rules.campaign.character import Category, Character
from rules.campaign.conditions import Bleeding, Complication, Fracture
from rules.campaign.current import current, current_or_none
from rules.profile import Skill, Stat
from rules.treatment.first_aid import Task, obstacle, skills_for
from rules.treatment.healers import CURING, MEDICAL, can_treat, has_any, inability_to_care, is_at_hand
from rules.treatment.modifiers import basic_setting
from rules.treatment.plan import Site, ability, same_physician, skills_to_operate

Job = Task | Site
"""A treatment that is one Int test, or an operation."""


class Chooser(NamedTuple):
    """The asking user's rights: whether they own a character, and whether they may have a healer treat a patient."""

    owns: Callable[[Character], bool] = lambda character: False
    may_employ: Callable[[Character, Character], bool] = lambda healer, patient: True


def skills_needed(campaign: Campaign, job: Job) -> tuple[Skill, ...]:
    return skills_to_operate(campaign) if isinstance(job, Site) else skills_for(job)


def score(campaign: Campaign, healer: Character, job: Job) -> int | None:
    """The healer's skill at this job, for ranking. None if the characteristics for it were never entered."""
    return ability(campaign, healer) if isinstance(job, Site) else current_or_none(healer, Stat.INT)


def healers_for(campaign: Campaign, patient: Character, job: Job) -> list[Character]:
    """The candidates for this job: the skilled who are at hand, and the carer of a foe or of someone away.

    If there are none and the operation needs no skill, anyone at hand whose Dex and Int are known may try.
    """
    skills, carer = skills_needed(campaign, job), campaign.carer_of(patient)
    own_carer = carer.id if carer and not patient.in_party and carer.side is patient.side else None

    def is_available(each: Character) -> bool:
        if each.id == patient.id and isinstance(job, Site):
            return False
        return each.id == own_carer or is_at_hand(each, patient)

    skilled = campaign.those(lambda each: each.skills and is_available(each) and can_treat(each, skills or MEDICAL))
    if skilled or skills:
        return skilled
    return campaign.those(
        lambda each: is_available(each) and can_treat(each, ()) and ability(campaign, each) is not None
    )


def ready_for(campaign: Campaign, patient: Character, job: Job) -> list[Character]:
    """Those of `healers_for` who could roll for the job right now."""
    return [
        each
        for each in healers_for(campaign, patient, job)
        if _has_a_chance(campaign, each, job) and not _must_wait(campaign, each, patient, job)
    ]


def _has_a_chance(campaign: Campaign, healer: Character, job: Job) -> bool:
    """Under basic treatment each failure makes a limb harder to set, until no roll would do it."""
    points, injury = score(campaign, healer, job), job.injury if isinstance(job, Site) else None
    if points is not None and isinstance(injury, Fracture) and campaign.settings.treatment == "basic":
        return points + sum(each.value for each in basic_setting(injury)) > 0
    return points is not None


def have_all_tried(campaign: Campaign, patient: Character, wound: Bleeding) -> bool:
    """Whether there are healers, and each has had this round's attempt to staunch the wound."""
    healers = healers_for(campaign, patient, wound)
    return bool(healers) and all(_must_wait(campaign, each, patient, wound) for each in healers)


def _must_wait(campaign: Campaign, healer: Character, patient: Character, job: Job) -> bool:
    return not isinstance(job, Site) and bool(obstacle(job, patient, campaign.now, healer=healer))


def choose_healer(campaign: Campaign, patient: Character, job: Job, chooser: Chooser) -> Character | None:
    """The chooser's own character, else the patient's carer, else the most skilled.

    Whoever botched a limb is the first choice to take it off. Someone who cannot do the job now, or whom the chooser
    may not employ, is returned only as a last resort, so that the refusal can name them.
    """
    physician = same_physician(campaign, job) if isinstance(job, Site) else None
    is_allowed = physician and (chooser.owns(patient) or chooser.may_employ(physician, patient))
    if physician and is_allowed and is_at_hand(physician, patient):
        return physician
    carer = patient.bed.carer if patient.bed else None

    def rank(each: Character) -> tuple[object, ...]:
        points = score(campaign, each, job)
        can_start = chooser.may_employ(each, patient), not _must_wait(campaign, each, patient, job), points is not None
        return *can_start, chooser.owns(each), each.id == carer, points, Skill.SURGERY in each.skills

    healers = healers_for(campaign, patient, job)
    return max(healers, key=rank, default=None)


def carers_in_party(campaign: Campaign) -> list[Character]:
    """Those of the party who could attend a patient now."""
    return campaign.those(lambda each: each.skills and each.in_party and not inability_to_care(each))


def best_carer(carers: list[Character], patients: list[Character]) -> Character | None:
    """Whoever has the skills for the most patients; then a surgeon, if that speeds anyone; then the highest Int."""

    def rank(carer: Character) -> tuple[int, bool, int]:
        served = len(patients) if has_any(carer, MEDICAL) else only_infected
        return served, mending and Skill.SURGERY in carer.skills, current(carer, Stat.INT)

    infected = [each for each in patients if each.infections or each.has_clock(Complication)]
    only_infected = sum(each.category is Category.UNHURT for each in infected)
    mending = any(each.clocks or each.category is Category.LIGHT for each in patients)
    return max((each for each in carers if has_any(each, CURING if infected else MEDICAL)), key=rank, default=None)
