"""The card for anything that happens to one character: what happened, what is running, and what to do next."""

from collections.abc import Sequence

from bot.cards.advice import advise
from bot.cards.card import Card, Section
from bot.cards.wording import text
from bot.cards.wording.conditions import describe
from bot.cards.wording.narration import narrate
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Coma, Condition, Effect, UnnamedCritical
from rules.campaign.secrecy import for_card
from rules.events import Began, Entry
from rules.gametime import date


def running(patient: Character) -> list[Condition]:
    """All but the permanent effects."""
    return [] if patient.death else [c for c in patient.conditions if not isinstance(c, Effect) or c.ends]


def story(campaign: Campaign, patient: Character, log: list[Entry], *, whole: bool = False) -> list[str]:
    """Unless it is told `whole`, what began without dice has no line of its own: the card shows it running."""
    shown = set() if whole else {id(each) for each in running(patient) if not isinstance(each, Coma)}
    lines = []
    for entry in log:
        event = entry.event
        if entry.who != patient.id:
            lines.append(f"{narrate(event)}: {text.name(campaign.characters[entry.who])}")
        elif not (isinstance(event, Began) and not event.roll and id(event.condition) in shown):
            lines.append(narrate(event))
    return lines


def patient_card(campaign: Campaign, patient: Character, title: str, lines: list[str]) -> Card:
    advice, now = advise(campaign, patient), campaign.now
    conditions = [describe(patient, each, now) for each in running(patient) if not isinstance(each, UnnamedCritical)]
    if patient.distributed and not patient.death:
        impaired = [pool.location for pool in patient.pools if pool.location and patient.impaired(pool)]
        conditions += [f"⚠️ Impaired, at a penalty of the GM's choosing: {', '.join(impaired)}"] * bool(impaired)
    if conditions:
        sections = [Section(text.standing(patient), conditions), Section("Next", advice.lines)]
    elif advice.lines:
        sections = [Section(text.standing(patient), advice.lines)]
    else:
        sections, lines = [], lines if patient.death and lines else [*lines, text.standing(patient)]
    return Card(title, lines, sections, advice.controls, text.colour(patient), footer=date(now), private=patient.hidden)


def card_of_events(
    campaign: Campaign, patient: Character, log: list[Entry], *, title: str, opening: Sequence[str]
) -> Card:
    seen = for_card(patient)
    return patient_card(campaign, seen, title, [*opening, *story(campaign, seen, log)])
