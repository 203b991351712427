"""The card for a treatment or a correction: what happened, what is running, and what to do next."""

from collections.abc import Mapping, Sequence

from bot.cards.core import text
from bot.cards.core.card import Card, Section
from bot.cards.needs.advice import next_steps
from bot.cards.needs.resting import advise_with_rest, rest_buttons
from bot.cards.wording.descriptions import brief, describe, details
from bot.cards.wording.standing import risk_lines, risk_of_death, running, urgency
from bot.cards.wording.story import by_character, moment
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Condition, UnnamedCritical
from rules.campaign.secrecy import for_card
from rules.events import Began, Entry


def _beginning_of(condition: Condition, log: Sequence[Entry]) -> Began | None:
    return next((e.event for e in log if isinstance(e.event, Began) and e.event.condition is condition), None)


def worth_telling(patient: Character, log: list[Entry]) -> list[Entry]:
    """The log without the `Began` events of running conditions, which the card lists with their dice anyway."""
    listed = [_beginning_of(each, log) for each in running(patient)]
    return [entry for entry in log if not any(entry.event is each for each in listed)]


def side_effects(campaign: Campaign, log: list[Entry], subjects: Sequence[Character]) -> list[str]:
    """What happened to anyone but the subjects, such as a healer's migraine."""
    ids, lines = {each.id for each in subjects}, []
    for entry in log:
        if entry.who not in ids and not (other := campaign.characters[entry.who]).hidden:
            lines += [f"{text.name(other)}: {line}" for line in moment(other, [entry.event])]
    return lines


def patient_card(campaign: Campaign, patient: Character, title: str, *, lines: list[str], log: list[Entry]) -> Card:
    """The `lines`, and then the patient's conditions and advice. `log` has the dice of clocks that have just begun."""
    advice, now = advise_with_rest(campaign, patient), campaign.now
    conditions = [
        describe(patient, each, now, _beginning_of(each, log))
        for each in running(patient)
        if not isinstance(each, UnnamedCritical)
    ]
    if impaired := [str(pool.location) for pool in patient.pools if patient.impaired(pool) and not patient.death]:
        conditions.append(f"⚠️ Impaired, at a penalty of the GM's choosing: {', '.join(impaired)}")
    lines = [*risk_lines(patient, now), *lines]
    card = Card(title, lines, controls=advice.controls, colour=text.colour(patient), private=patient.hidden)
    card.footer = campaign.date()
    if conditions:
        card.sections = [Section(text.standing(patient), conditions), Section("Next", advice.lines)]
    elif advice.lines:
        card.sections = [Section(text.standing(patient), advice.lines)]
    elif not (patient.death and lines):
        card.lines = [*lines, text.standing(patient)]
    return card


def card_of_events(
    campaign: Campaign, patient: Character, log: list[Entry], *, title: str, opening: Sequence[str]
) -> Card:
    seen = for_card(patient)
    own = [entry.event for entry in worth_telling(seen, log) if entry.who == seen.id]
    lines = [*opening, *moment(seen, own), *side_effects(campaign, log, [seen])]
    return patient_card(campaign, seen, title, lines=lines, log=log)


def group_card(
    campaign: Campaign, patients: list[Character], log: list[Entry], title: str, openings: Mapping[int, Sequence[str]]
) -> Card:
    """One card for several patients, who must all be hidden or all be visible.

    `openings` has the first lines about each, by id.
    """
    seen, stories = [for_card(each) for each in patients], by_character(log)
    card = Card(title, footer=campaign.date(), private=seen[0].hidden)
    for patient in seen:
        own = stories.get(patient.id, [])
        events = moment(patient, [entry.event for entry in worth_telling(patient, own)])
        for begun in (each for each in running(patient) if _beginning_of(each, own)):
            events.append(" · ".join([text.sentence(brief(patient, begun, campaign.now)), *details(patient, begun)]))
        facts = filter(None, [risk_of_death(patient, campaign.now), *openings.get(patient.id, ()), *events])
        card.lines.append("\n↳ ".join([f"{text.name(patient)} {text.standing(patient)}", *facts]))
    seen.sort(key=urgency)
    card.controls = next_steps(campaign, seen) + rest_buttons(campaign, seen)
    return card
