"""Cards for blows, falls and criticals, cut down to what matters in a melee."""

from itertools import islice

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Menu
from bot.cards.fight.controls import urgent_steps
from bot.cards.needs.advice import advise, next_round
from bot.cards.needs.criticals import shared_critical_controls
from bot.cards.treatment.patient import side_effects
from bot.cards.wording.standing import risk_lines, risk_of_death
from bot.cards.wording.story import begins_minor_critical, by_character, moment
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Side
from rules.campaign.secrecy import for_card
from rules.events import Damaged, DamageRolled, Entry, Struck
from rules.injuries.bleeding import is_bleeding_or_drained

_MOST_URGENT_STEPS = 4


def _lines(victim: Character, entries: list[Entry]) -> list[str]:
    """The dice and what they did. Unless the victim is severely wounded, the damage line ends with their category."""
    events = [entry.event for entry in entries if not begins_minor_critical(entry.event)]
    blows = [index for index, event in enumerate(events) if isinstance(event, Damaged | Struck)]
    if not blows or victim.category >= Category.SEVERE:
        return moment(victim, events)
    lines = moment(victim, events[: blows[0] + 1])
    lines[-1] += f" · {text.category(victim)}"
    if any(isinstance(event, Damaged) and victim.impaired(victim.pool_at(event.location)) for event in events):
        lines[-1] += ", impaired"
    return lines + moment(victim, events[blows[0] + 1 :])


def blow_card(campaign: Campaign, victim: Character, log: list[Entry], title: str) -> Card:
    victim = for_card(victim)
    lines = risk_lines(victim, campaign.now)
    lines += _lines(victim, by_character(log).get(victim.id, [])) + side_effects(campaign, log, [victim])
    return Card(title, lines, controls=_controls(campaign, victim), colour=text.colour(victim), private=victim.hidden)


def _controls(campaign: Campaign, victim: Character) -> list[Button | Menu]:
    """Buttons only for what is urgent. Light wounds wait for the aftermath, and no treatment is offered for a foe."""
    dying = is_bleeding_or_drained(victim)
    if victim.side is Side.FOE and not victim.death and not victim.fate:
        return shared_critical_controls([victim]) + ([next_round(campaign)] if dying else [])
    return advise(campaign, victim).controls if dying or victim.category >= Category.HEAVY else []


def group_blow_card(campaign: Campaign, victims: list[Character], log: list[Entry], title: str) -> Card:
    """One card for several victims. They must all be hidden, or all be visible."""
    seen, stories = [for_card(each) for each in victims], by_character(log)
    lines = []
    for victim in seen:
        first, *rest = _lines(victim, stories.get(victim.id, [])) or [text.standing(victim)]
        risk = risk_of_death(victim, campaign.now)
        lines.append("\n".join([f"{text.name(victim)} {first}", *(f"↳ {line}" for line in (*rest, risk) if line)]))
    worst = max(seen, key=lambda each: each.category)
    urgent = urgent_steps(campaign, seen, just_died=[each.id for each in seen])
    controls = [*shared_critical_controls(seen), *islice(urgent, _MOST_URGENT_STEPS)]
    return Card(title, lines, controls=controls, colour=text.colour(worst), private=worst.hidden)


def hidden_attacker_card(victims: list[Character], log: list[Entry], title: str) -> Card:
    """The dice of a hidden attacker, for the GM alone."""
    swings = by_character([entry for entry in log if isinstance(entry.event, DamageRolled)])
    lines = [
        f"{text.name(victim)} {line}"
        for victim in victims
        for line in moment(victim, [entry.event for entry in swings.get(victim.id, [])])
    ]
    return Card(title, lines, footer="The table is not told who struck.", private=True)
