"""The end of a fight: how long it takes, who is removed, and first aid for everyone."""

from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.gametime import MINUTE
from rules.scene import Scene
from rules.settling import settle
from rules.treatment.choosing import Chooser, ready_for, score
from rules.treatment.first_aid import Aid, attempt, open_tasks

AFTERMATH = 10 * MINUTE


def dead_to_clear(campaign: Campaign) -> list[Character]:
    """The dead NPCs whom the aftermath removes. A foe who has Fate is among them, but is only hidden."""
    dead = campaign.those(lambda each: each.death and not each.owner)
    return [each for each in dead if each.side is Side.FOE or (each.extra and not each.fate)]


def can_have_first_aid(campaign: Campaign, patient: Character) -> bool:
    return any(ready_for(campaign, patient, task) for task in open_tasks(Aid.FIRST_AID, patient, campaign.now))


def give_all_first_aid(scene: Scene, patient: Character, chooser: Chooser) -> list[Character]:
    """Make each attempt that is open to the patient, by the most skilled healer allowed. Returns those healers."""
    campaign, used = scene.campaign, []
    for task in open_tasks(Aid.FIRST_AID, patient, scene.now):
        if healers := [each for each in ready_for(campaign, patient, task) if chooser.may_employ(each, patient)]:
            used.append(max(healers, key=lambda each: score(campaign, each, task) or 0))
            attempt(scene, task, patient, healer=used[-1])
    settle(scene, patient)
    return used
