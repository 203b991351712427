"""When a character will be fit, found by letting a copy of them rest."""

from rules.campaign import Campaign
from rules.campaign.character import Category, Character
from rules.campaign.conditions import Bleeding, Coma, Complication, Sleep
from rules.events import Ended, Event, Healed
from rules.gametime import END_OF_TIME, YEAR
from rules.injuries.bleeding import drains, kills_at
from rules.scene import Scene
from rules.timeline.loop import pass_time
from rules.timeline.passage import Pace, Passage
from rules.wounds import needs_rest


def fit_at(campaign: Campaign, patient: Character) -> int | None:
    """When complete rest, under their present carer, leaves them on full W with no recovery time left.

    It assumes that they live, and that each of the carer's tests goes its likelier way. It is None if they wait on a
    treatment, or would need more than a year.
    """
    if patient.death or _waits_on_treatment(patient) or campaign.now >= END_OF_TIME:
        return None
    carer = campaign.carer_of(patient)
    cast = [patient, carer] if carer else [patient]
    trial = Campaign(campaign.world.copy(), {each.id: _without_risks(each) for each in cast})
    scene = Scene(trial, dice=lambda sides: (sides + 1) // 2)
    pass_time(scene, min(YEAR, END_OF_TIME - campaign.now), Passage(Pace.REST))
    if needs_rest(trial.characters[patient.id]):
        return None
    gains = [entry.at for entry in scene.log if entry.who == patient.id and _is_progress(entry.event)]
    # The end of a sleep is not logged if something else keeps the sleeper under.
    wakings = [clock.ends for clock in patient.clocks if isinstance(clock, Sleep | Coma)]
    return max([campaign.now, *gains, *wakings])


def _waits_on_treatment(patient: Character) -> bool:
    if patient.injuries or patient.infections or drains(patient) or any(map(kills_at, patient.effects)):
        return True
    return any(
        pool.recovery.heavy if pool.recovery else patient.category_of(pool) is Category.HEAVY for pool in patient.pools
    )


def _without_risks(character: Character) -> Character:
    """A copy who suffers no complication, survives any coma and loses no W by the round."""
    copy = character.copy()
    copy.extra = True  # So that nothing stops time.
    copy.clocks = [clock for clock in copy.clocks if not isinstance(clock, Complication)]
    for coma in copy.all_of(Coma):
        coma.next_roll = coma.ends + 1
    for bleeding in copy.all_of(Bleeding):
        bleeding.loss = None
    for effect in copy.effects:
        effect.loses = ""
    return copy


def _is_progress(event: Event) -> bool:
    if isinstance(event, Ended):
        return event.condition.traits.lays_up or event.condition.traits.recovery_time
    return isinstance(event, Healed)
