"""A rest that lasts until a patient is fit, or until someone has to decide something."""

from typing import NamedTuple

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.gametime import DAY, END_OF_TIME, YEAR
from rules.scene import Scene
from rules.timeline.forecast import forecast, is_mending
from rules.timeline.loop import pass_time, stops_time
from rules.timeline.passage import Pace, Passage
from rules.timeline.warnings import dangers
from rules.treatment.choosing import best_carer, carers_in_party
from rules.treatment.healers import CURING
from rules.wounds import needs_rest


class RestPlan(NamedTuple):
    """A rest to offer. `stand_in` is the carer's id if they are with the party, and so can attend everyone else."""

    patient: Character
    carer: Character | None
    stand_in: int | None
    seconds: int
    fit: bool


def plan_rest(campaign: Campaign, patient: Character) -> RestPlan | None:
    """The rest to offer: under the patient's own carer, or else the party's best. None in a fight, or if useless."""
    if campaign.in_a_fight or patient.is_hostile_extra or not is_mending(patient):
        return None
    alone = Passage(Pace.REST)
    carer = alone.attending(campaign, patient)
    if not carer and patient.in_party:
        carer = best_carer(carers_in_party(campaign), [patient])
    carer = carer or alone.attending(campaign, patient, CURING)
    stand_in = carer.id if carer and carer.in_party else None
    outlook = forecast(campaign, patient, Passage(Pace.REST, stand_in))
    return outlook and RestPlan(patient, carer, stand_in, outlook.seconds, outlook.fit)


def rest_until_fit(scene: Scene, patient: Character, seconds: int, passage: Passage) -> None:
    """Rest a day at a time, for about `seconds`.

    It ends sooner if the patient is fit or time stops. It goes on longer while the patient is still expected to
    recover and nobody would come to harm, for at most a year in all.
    """
    campaign, latest = scene.campaign, min(scene.now + YEAR, END_OF_TIME)
    until = scene.now + seconds
    while scene.now < until and needs_rest(patient):
        logged = len(scene.log)
        pass_time(scene, min(DAY, until - scene.now), passage)
        if stops_time(campaign, scene.log[logged:]):
            return
        if scene.now == until and (outlook := forecast(campaign, patient, passage)) and outlook.fit:
            later = min(latest, until + outlook.seconds)
            until = until if dangers(campaign, later) else later


def doctor_to_stay_with(campaign: Campaign, patient: Character) -> Character | None:
    """The NPC who could stay in town with a patient of the party: their own carer, or else the best."""
    npcs = [each for each in carers_in_party(campaign) if not each.owner and each.id != patient.id]
    own = campaign.carer_of(patient)
    return (own if own in npcs else best_carer(npcs, [patient])) if patient.in_party else None
