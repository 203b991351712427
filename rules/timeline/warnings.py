"""What the GM should hear before time passes: dangers that could be prevented, and time that would be wasted."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Condition, Effect, Fracture, UnnamedCritical
from rules.campaign.current import current
from rules.gametime import DAY, ROUND
from rules.profile import Skill, Stat
from rules.timeline.passage import Pace, Passage
from rules.timeline.visits import keeps_from_healing
from rules.treatment.first_aid import Task, skills_for
from rules.treatment.healers import CURING, can_treat, has_any, inability_to_care
from rules.treatment.modifiers import next_day_lost


class Peril(StrEnum):
    DRAIN = "drain"
    DEATH = "death"
    LOST_LIMB = "lost limb"


class Danger(NamedTuple):
    """Harm that the table knows of and could still prevent."""

    at: int
    character: Character
    cause: Bleeding | Fracture | Effect
    peril: Peril


class Unresolved(NamedTuple):
    """A critical that nobody has rolled or named, which may yet bleed or kill."""

    character: Character
    cause: UnnamedCritical


class Untended(NamedTuple):
    """A patient whom rest alone will not help, and who could have a carer."""

    character: Character
    task: Task
    carers: list[Character]


class HarderSetting(NamedTuple):
    """A limb that a surgeon could set now, and whose setting gets harder by the day."""

    character: Character
    cause: Fracture
    surgeon: Character


Warning = Danger | Unresolved | Untended | HarderSetting


def _is_of_the_party(character: Character) -> bool:
    return character.present and not character.hidden


def dangers(campaign: Campaign, until: int) -> list[Danger]:
    """The dangers that would strike by this time, the nearest first."""
    found = [
        danger
        for character in campaign.those(lambda each: (each.stops_time or _is_of_the_party(each)) and not each.death)
        for condition in character.conditions
        for danger in _dangers_of(character, condition, campaign.now)
    ]
    return sorted((danger for danger in found if danger.at <= until), key=lambda danger: danger.at)


def _dangers_of(character: Character, condition: Condition, now: int) -> list[Danger]:
    match condition:
        case Bleeding(staunched=False):
            return [Danger(at=now + ROUND, character=character, cause=condition, peril=Peril.DRAIN)]
        case Bleeding():
            return [Danger(at=condition.ends, character=character, cause=condition, peril=Peril.DEATH)]
        case Fracture():
            return [Danger(at=condition.ends, character=character, cause=condition, peril=Peril.LOST_LIMB)]
        case Effect():
            found = []
            if condition.loses:
                found.append(Danger(at=now + ROUND, character=character, cause=condition, peril=Peril.DRAIN))
            if condition.fatal and condition.ends:
                found.append(Danger(at=condition.ends, character=character, cause=condition, peril=Peril.DEATH))
            return found
    return []


def warnings(campaign: Campaign, seconds: int, passage: Passage) -> list[Warning]:
    """All that is worth asking about before this much time passes. Combat rounds never wait."""
    if passage.pace is Pace.ROUNDS:
        return []
    until = campaign.now + seconds
    party = campaign.those(lambda each: _is_of_the_party(each) and not each.death)
    found: list[Warning] = [*dangers(campaign, until)]
    found += [
        Unresolved(each, injury) for each in party for injury in each.injuries if isinstance(injury, UnnamedCritical)
    ]
    if passage.pace is Pace.REST and seconds >= DAY:
        healers = campaign.those(lambda each: each.present and has_any(each, CURING))
        found += _untended(campaign, passage, party=party, healers=healers)
        found += _harder_settings(campaign, until, party=party, healers=healers)
    return found


def _untended(campaign: Campaign, passage: Passage, party: list[Character], healers: list[Character]) -> list[Untended]:
    able = [each for each in healers if not inability_to_care(each)]
    found = []
    for patient in party if able else ():
        tasks = [*filter(None, (keeps_from_healing(patient, pool) for pool in patient.pools)), *patient.infections]
        for task in tasks:
            skills = skills_for(task)
            carers = [each for each in able if has_any(each, skills)]
            if carers and passage.rests(patient) and not passage.attending(campaign, patient, skills):
                found.append(Untended(patient, task, carers))
                break
    return found


def _harder_settings(
    campaign: Campaign, until: int, party: list[Character], healers: list[Character]
) -> list[HarderSetting]:
    """The settings that would get harder by this time. A limb that would be lost is a danger, and is left out."""
    if campaign.settings.treatment != "tables":
        return []
    surgeons = [each for each in healers if can_treat(each, (Skill.SURGERY,))]
    found = []
    for patient in party:
        for injury in patient.injuries:
            if isinstance(injury, Fracture) and next_day_lost(injury, campaign.now) <= until < injury.ends:
                surgeon = next((each for each in surgeons if each.id != patient.id), None)
                if surgeon:
                    found.append(HarderSetting(patient, injury, surgeon))
    return found


def best_carer(untended: list[Untended]) -> Character:
    """Of those who could attend, whoever helps the most patients, and then is likeliest to pass the tests."""
    carers = [carer for warning in untended for carer in warning.carers]
    patients_helped = Counter(carer.id for carer in carers)
    distinct = {carer.id: carer for carer in carers}.values()
    return max(distinct, key=lambda carer: (patients_helped[carer.id], current(carer, Stat.INT)))
