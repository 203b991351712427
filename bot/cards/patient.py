"""The card for a treatment or a correction: what happened, what is running, and what to do next."""

from collections.abc import Sequence

from bot.cards.advice import advise, days_until_fit, forecast_line
from bot.cards.card import Card, Section
from bot.cards.wording import text
from bot.cards.wording.descriptions import describe
from bot.cards.wording.standing import risk_lines, running
from bot.cards.wording.story import moment
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Coma, UnnamedCritical
from rules.campaign.secrecy import for_card
from rules.events import Began, Entry


def worth_telling(patient: Character, log: list[Entry]) -> list[Entry]:
    """The log without what began with no dice and is still running, since the card shows that with its clock."""
    shown = [each for each in running(patient) if not isinstance(each, Coma)]

    def is_shown(entry: Entry) -> bool:
        event = entry.event
        return isinstance(event, Began) and not event.roll and any(event.condition is each for each in shown)

    return [entry for entry in log if not is_shown(entry)]


def side_effects(campaign: Campaign, log: list[Entry], subjects: Sequence[Character]) -> list[str]:
    """What befell anyone but the subjects, such as a healer's migraine."""
    ids, lines = {each.id for each in subjects}, []
    for entry in log:
        if entry.who not in ids and not (other := campaign.characters[entry.who]).hidden:
            lines += [f"{text.name(other)}: {line}" for line in moment(other, [entry.event])]
    return lines


def events_in_words(campaign: Campaign, patient: Character, log: list[Entry]) -> list[str]:
    own = [entry.event for entry in worth_telling(patient, log) if entry.who == patient.id]
    return moment(patient, own) + side_effects(campaign, log, [patient])


def patient_card(campaign: Campaign, patient: Character, title: str, lines: list[str]) -> Card:
    advice, now = advise(campaign, patient), campaign.now
    if days := days_until_fit(campaign, patient):
        advice.lines.append(forecast_line(campaign, patient, days))
    conditions = [describe(patient, each, now) for each in running(patient) if not isinstance(each, UnnamedCritical)]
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
    return patient_card(campaign, seen, title, lines=[*opening, *events_in_words(campaign, seen, log)])
