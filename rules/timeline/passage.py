"""How a stretch of time is spent: who rests, and who attends whom."""

from enum import StrEnum
from typing import NamedTuple

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.profile import Skill
from rules.treatment.healers import MEDICAL, has_any, inability_to_care


class Pace(StrEnum):
    REST = "rest"
    ADVANCE = "advance"
    ROUNDS = "round"


class Passage(NamedTuple):
    """How time passes. In a rest, everyone rests but the `active`, and `carer` is the party's fallback carer."""

    pace: Pace
    carer: int | None = None
    active: frozenset[int] = frozenset()
    # A character's id, and the D100 that was thrown at the table for their sudden death.
    typed_roll: tuple[int, int] | None = None

    def rests(self, character: Character) -> bool:
        if character.id in self.active:
            return character.laid_up and not character.conscious
        return self.pace is Pace.REST or bool(character.bed) or character.laid_up

    def carers_of(self, campaign: Campaign, patient: Character) -> list[Character]:
        """Their own carer and then the fallback, if in the same place, even if they cannot give care now."""
        stand_in = campaign.characters[self.carer] if self.carer and patient.in_party else None
        return [each for each in (campaign.carer_of(patient), stand_in) if each and each.is_with(patient)]

    def attending(
        self, campaign: Campaign, patient: Character, skills: tuple[Skill, ...] = MEDICAL
    ) -> Character | None:
        """The first of their carers who is able, and has one of these skills."""
        able = (
            each for each in self.carers_of(campaign, patient) if has_any(each, skills) and not inability_to_care(each)
        )
        return next(able, None)
