"""Putting a patient to bed, and getting them up."""

from rules.body import Location
from rules.campaign import Campaign
from rules.campaign.character import Bed, Character
from rules.errors import Refusal
from rules.treatment.healers import require_carer
from rules.wounds import needs_rest


def put_to_bed(patient: Character, carer: Character | None = None, location: Location | None = None) -> None:
    patient.require_alive()
    if not needs_rest(patient):
        raise Refusal("{} is unhurt, and needs no bed.", patient.name)
    if carer:
        require_carer(carer)
        patient.last_carer = carer.id
    patient.bed = Bed(carer.id if carer else None, location)


def get_up(patient: Character) -> None:
    if not patient.bed:
        raise Refusal("{} is not in bed.", patient.name)
    patient.bed = None


def carer_left_with(campaign: Campaign, patient: Character) -> Character | None:
    """Whoever last attended this patient, if they are still away and could come back with them."""
    carer = campaign.characters.get(patient.last_carer or 0)
    is_there = carer and carer.is_away and not (carer.death or carer.hidden or carer.left_as_foe)
    return carer if is_there and carer is not patient else None
