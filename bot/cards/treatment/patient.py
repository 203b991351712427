"""The card for a treatment or a correction: what happened, what is running, and what to do next."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Card, Section
from bot.cards.needs.buttons import next_steps
from bot.cards.needs.resting import advise_with_rest, rest_buttons
from bot.cards.wording.descriptions import brief, describe, details
from bot.cards.wording.standing import risk_lines, risk_of_death, running
from bot.cards.wording.story import by_character, moment
from rules.campaign.character import Character
from rules.campaign.conditions import Condition, UnnamedCritical
from rules.events import Began, Entry, Event
from rules.needs import urgency
from rules.views import View


def _beginning_of(condition: Condition, log: Sequence[Entry]) -> Began | None:
    return next((e.event for e in log if isinstance(e.event, Began) and e.event.condition == condition), None)


def worth_telling(patient: Character, log: list[Entry]) -> list[Event]:
    """Their events, without the `Began` of running conditions, which the card lists with their dice anyway."""
    own, listed = [entry.event for entry in log if entry.who == patient.id], running(patient)
    return [event for event in own if not (isinstance(event, Began) and event.condition in listed)]


def side_effects(view: View, subjects: Collection[int]) -> list[str]:
    """What happened to anyone but the subjects, such as a healer's migraine."""
    lines = []
    for entry in view.log:
        if entry.who not in subjects:
            other = view.characters[entry.who]
            lines += [f"{text.name(other)}: {line}" for line in moment(other, [entry.event])]
    return lines


def patient_card(view: View, who: int, title: str, lines: list[str]) -> Card:
    """The `lines`, and then the patient's conditions and advice."""
    patient, now = view.characters[who], view.now
    advice, own = advise_with_rest(view, patient), [entry for entry in view.log if entry.who == who]
    conditions = [
        describe(patient, each, now, _beginning_of(each, own))
        for each in running(patient)
        if not isinstance(each, UnnamedCritical)
    ]
    if impaired := [str(pool.location) for pool in patient.pools if patient.impaired(pool) and not patient.death]:
        conditions.append(f"⚠️ Impaired, at a penalty of the GM's choosing: {', '.join(impaired)}")
    lines = [*risk_lines(patient, now), *lines]
    card = Card(title, lines, controls=advice.controls, colour=text.colour(patient), private=view.for_gm)
    card.footer, card.covers = view.date(), frozenset([who])
    if conditions:
        card.sections = [Section(text.standing(patient), conditions), Section("Next", advice.lines)]
    elif advice.lines:
        card.sections = [Section(text.standing(patient), advice.lines)]
    elif not (patient.death and lines):
        card.lines = [*lines, text.standing(patient)]
    return card


def card_of_events(view: View, who: int, title: str, opening: Sequence[str]) -> Card:
    """`opening` says what no event does, so history keeps it."""
    patient = view.characters[who]
    events = moment(patient, worth_telling(patient, view.log))
    card = patient_card(view, who, title, [*opening, *events, *side_effects(view, [who])])
    return replace(card, notes=list(opening))


def group_card(view: View, who: list[int], title: str, openings: Mapping[int, Sequence[str]]) -> Card:
    """One card for several patients. `openings` has the first lines about each, by id."""
    patients, stories = [view.characters[id] for id in who], by_character(view.log)
    card = Card(title, footer=view.date(), private=view.for_gm)
    for patient in patients:
        own = stories.get(patient.id, [])
        events = moment(patient, worth_telling(patient, own))
        for begun in (each for each in running(patient) if _beginning_of(each, own)):
            events.append(" · ".join([text.sentence(brief(patient, begun, view.now)), *details(patient, begun)]))
        facts = filter(None, [risk_of_death(patient, view.now), *openings.get(patient.id, ()), *events])
        card.lines.append("\n↳ ".join([f"{text.name(patient)} {text.standing(patient)}", *facts]))
        card.notes += openings.get(patient.id, ())
    patients.sort(key=urgency)
    card.controls = next_steps(view, patients) + rest_buttons(view, patients)
    return card
