"""The end of a fight: how long it takes, who is removed, and first aid for everyone."""

from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.gametime import MINUTE
from rules.scene import Scene
from rules.settling import settle
from rules.treatment.choosing import Chooser, ready_for, score
from rules.treatment.first_aid import Aid, attempt, open_tasks

AFTERMATH = 10 * MINUTE


def can_be_cleared_away(character: Character) -> bool:
    """Whether they are an NPC whom the GM is done with after a fight: any foe, or an extra who has no Fate Point."""
    return not character.owner and (character.side is Side.FOE or (character.extra and not character.fate))


def dead_to_clear(campaign: Campaign) -> list[Character]:
    """The dead whom the aftermath takes out of view. It removes them, but only hides a foe who has Fate."""
    return campaign.those(lambda each: each.death and can_be_cleared_away(each))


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
