"""The end of a fight: how long it takes, who is removed, and first aid for everyone."""

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.gametime import MINUTE
from rules.scene import Scene
from rules.settling import settle
from rules.treatment.choosing import Chooser, ready_for, score
from rules.treatment.first_aid import Aid, attempt, open_tasks

AFTERMATH = 10 * MINUTE


def can_be_cleared_away(character: Character) -> bool:
    """Whether the aftermath may remove them: a foe or extra who has no owner and no Fate Points."""
    return not character.is_companion and not character.owner and not character.fate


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
