"""Forecasting a rest, by simulating it on a copy of the patient."""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Infection,
    OtherInjury,
    Sleep,
    UnnamedCritical,
)
from rules.events import Ended, Event, Healed, Purpose, Tested
from rules.gametime import DAY, END_OF_TIME, YEAR
from rules.injuries.bleeding import drains, kills_at
from rules.scene import Scene
from rules.timeline.loop import pass_time
from rules.timeline.passage import Passage
from rules.treatment.plan import Operable
from rules.wounds import needs_rest

_ENDS_FORECAST = (ComplicationKind.INTERNAL_BLEEDING, ComplicationKind.GANGRENE)


class Forecast(NamedTuple):
    """`ends` is when rest stops helping. `fit` is whether the patient will then be fully recovered."""

    ends: int
    fit: bool
    # The length of rest to offer: whole days, unless a complication comes first.
    seconds: int


def forecast(campaign: Campaign, patient: Character, passage: Passage) -> Forecast | None:
    """Simulate up to a year of rest. None if it would not help, or if something else must be dealt with first.

    It assumes that the patient survives a coma, that each test has its likelier result, and that a failed treatment
    works at the second try. A complication that kills or condemns a limb ends the forecast.
    """
    longest = min(YEAR, END_OF_TIME - campaign.now)
    if not is_mending(patient) or longest <= 0:
        return None
    carer = campaign.carer_of(patient)
    # A forecast would reveal a veiled foe's profile.
    if patient.veiled or (carer and carer.veiled):
        return None
    if grave := [each.ends for each in patient.all_of(Complication) if each.what in _ENDS_FORECAST]:
        return Forecast(min(grave), fit=False, seconds=min(longest, min(grave) - campaign.now))
    trial = scratch_campaign(campaign, patient, passage)
    _assume_survival(trial.characters[patient.id])
    scene: Scene = Scene(trial, dice=lambda sides: 1 if _has_just_failed(scene) else (sides + 1) // 2)
    pass_time(scene, longest, passage)
    gains = [entry.at for entry in scene.log if entry.who == patient.id and _is_progress(entry.event)]
    # The end of a sleep is not logged if the patient stays unconscious for another reason.
    gains += [clock.ends for clock in patient.clocks if isinstance(clock, Sleep | Coma)]
    gains = gains or [at for at in _next_tries(patient) if at > campaign.now]
    if not gains:
        return None
    whole_days = -((campaign.now - max(gains)) // DAY) * DAY
    return Forecast(max(gains), fit=not needs_rest(trial.characters[patient.id]), seconds=min(longest, whole_days))


def is_mending(patient: Character) -> bool:
    """Whether they need rest, and have no operation, critical, fire or poison that must be dealt with first."""
    if any(isinstance(injury, Operable | UnnamedCritical) for injury in patient.injuries):
        return False
    return needs_rest(patient) and not drains(patient) and not any(map(kills_at, patient.effects))


def scratch_campaign(campaign: Campaign, patient: Character, passage: Passage) -> Campaign:
    """A scratch campaign with copies of the patient and their carers, in which nobody loses W or stops time."""
    carers = filter(None, [campaign.carer_of(patient), campaign.characters.get(passage.carer or 0)])
    cast = {each.id: each.copy() for each in (patient, *carers)}
    for copy in cast.values():
        copy.extra = True
        for bleeding in copy.all_of(Bleeding):
            bleeding.loss = None
        for effect in copy.effects:
            effect.loses = ""
        if copy.id != patient.id:
            copy.clocks = [clock for clock in copy.clocks if not isinstance(clock, Complication)]
            _assume_survival(copy)
    return Campaign(replace(campaign.world, fight=None), cast)


def _next_tries(patient: Character) -> list[int]:
    """When each treatment that has failed may be tried again. Rest may do no more than reach that time."""
    daily: list[OtherInjury | Infection] = [*patient.all_of(OtherInjury), *patient.infections]
    return [pool.aid_retry_at for pool in patient.pools] + [each.retry_at for each in daily]


def _assume_survival(character: Character) -> None:
    for coma in character.all_of(Coma):
        coma.next_roll = coma.ends + 1


def _has_just_failed(scene: Scene) -> bool:
    """Whether first aid, a cure or the like has failed within the last day."""
    recent = (entry.event for entry in takewhile(lambda entry: entry.at >= scene.now - DAY, reversed(scene.log)))
    return any(isinstance(test, Tested) and test.purpose is not Purpose.CARE and not test.passed for test in recent)


def _is_progress(event: Event) -> bool:
    if isinstance(event, Ended):
        traits = event.condition.traits
        return traits.lays_up or traits.recovery_time or isinstance(event.condition, Infection)
    return isinstance(event, Healed)
