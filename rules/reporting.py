"""Filtering a scene's log down to what players may see."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules import events
from rules.body import Location
from rules.campaign import Campaign
from rules.campaign.conditions import Coma
from rules.campaign.secrecy import masked_condition
from rules.campaign.strikes import Visibility
from rules.events import Entry, Event, Purpose

# A shock test would reveal how many W a blow cost. A save's result already shows in the events that follow it.
_GM_ONLY_TESTS = (Purpose.SHOCK, Purpose.SAVE)


def players_log(campaign: Campaign, log: Iterable[Entry]) -> list[Entry]:
    """The log without secret rolls, hidden NPCs, or any number that reveals a veiled foe's profile."""
    seen = []
    for entry in log:
        character = campaign.characters[entry.who]
        event = None if entry.secret or character.hidden else _without_the_actors_figures(entry.event)
        if event and character.veiled:
            event = _without_the_subjects_figures(event)
        if event:
            seen.append(entry if event is entry.event else replace(entry, event=event))
    return seen


def _without_the_actors_figures(event: Event) -> Event | None:
    """Redact the numbers of the attacker, tester or physician, if they are veiled or hidden. None drops the event."""
    match event:
        case events.Tested(veiled=True):
            verdict = events.Verdict(event.purpose, event.tester, event.stat, event.passed)
            return None if event.purpose in _GM_ONLY_TESTS else verdict
        case events.DamageRolled() if event.strike.visibility is not Visibility.OPEN:
            return None
        case events.OperationRolled(veiled=True):
            return None
        case events.Attacked(visibility=Visibility.VEILED):
            return replace(event, weapon=None, test=None, is_picked_up=False)
        case events.Attacked(visibility=Visibility.HIDDEN):
            return replace(event, attacker="", weapon=None, test=None, is_picked_up=False) if event.location else None
        case events.Defended(visibility=Visibility.HIDDEN):
            return replace(event, attacker="")
    return event


def _without_the_subjects_figures(event: Event) -> Event | None:
    """Redact whatever depends on the profile of the veiled foe to whom the event happened. None drops the event."""
    match event:
        case events.Damaged():
            return events.Struck(event.location, event.blow.damage if event.blow else None, bool(event.critical))
        case events.StunRolled():
            return events.Struck(Location.HEAD, event.blow.damage, is_critical=False, stuns=event.stuns)
        case events.ChartRead() | events.SuddenDeath():
            return replace(event, value=0, roll=None)
        case events.Began(condition=Coma()):  # Its length gives T away.
            return None
        case events.Began() | events.Ended():
            return replace(event, condition=masked_condition(event.condition))
        case events.Staunched():
            return replace(event, bleeding=masked_condition(event.bleeding))
        case events.Defended(test=events.Tested(passed=passed)):
            # Drop a failed defence, since even a failed dodge would reveal the Dodge Blow skill.
            return replace(event, test=None) if passed else None
        case (
            events.Fell()
            | events.Healed()
            | events.Bled()
            | events.Staggered()
            | events.SaveTested()
            | events.OperationRolled()
        ):
            return None
    return event
