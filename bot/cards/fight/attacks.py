"""The cards for attacks, defences, and hits that land undefended."""

from typing import NamedTuple

from bot.cards.core import text
from bot.cards.core.card import Card, Colour
from bot.cards.fight.controls import defence_rows, urgent_controls
from bot.cards.time.report import keep_deaths_if_long
from bot.cards.wording.blows import headline, roll_line
from bot.cards.wording.standing import risk_of_death
from bot.cards.wording.story import begins_minor_critical, moment
from rules.campaign import Campaign
from rules.campaign.character import Category, Character
from rules.campaign.secrecy import for_card
from rules.campaign.strikes import Visibility
from rules.events import Attacked, Damaged, Defended, Entry, Event, Struck
from rules.reporting import players_log


class _Exchange(NamedTuple):
    """An attack, or the answer to a waiting hit, with all that followed from it."""

    victim: Character
    opening: Attacked | Defended
    events: list[Event]
    # A veiled foe's defence is made at once, and so belongs to the attack.
    defence: Defended | None = None


def attack_cards(campaign: Campaign, log: list[Entry], title: str = "") -> list[Card]:
    """A private card if the log involves a hidden NPC, and then the public card.

    With no `title`, a card takes the heading of its first exchange as its title.
    """
    cards = []
    if any(campaign.characters[entry.who].hidden or _has_hidden_attacker(entry.event) for entry in log):
        cards.append(_card(campaign, log, title, private=True))
    seen = players_log(campaign, log)
    if any(isinstance(entry.event, Attacked | Defended) for entry in seen):
        cards.append(_card(campaign, seen, title, private=False))
    return cards


def _has_hidden_attacker(event: Event) -> bool:
    return isinstance(event, Attacked) and event.visibility is Visibility.HIDDEN


def _exchanges(campaign: Campaign, log: list[Entry], private: bool) -> list[_Exchange]:
    found: list[_Exchange] = []
    for entry in log:
        event, victim = entry.event, campaign.characters[entry.who]
        if found and isinstance(event, Defended) and victim.veiled and event.defence:
            found[-1] = found[-1]._replace(defence=event)
        elif isinstance(event, Attacked | Defended):
            found.append(_Exchange(victim if private else for_card(victim), event, []))
        elif found and not begins_minor_critical(event):
            found[-1].events.append(event)
    return found


def _card(campaign: Campaign, log: list[Entry], title: str, *, private: bool) -> Card:
    exchanges = _exchanges(campaign, log, private)
    last_of = {each.victim.id: each for each in exchanges}
    card = Card(title, private=private)
    for exchange in exchanges:
        heading = headline(exchange.defence or exchange.opening, text.escape(exchange.victim.name))
        lines = _lines(exchange, campaign.now, is_last=last_of[exchange.victim.id] is exchange)
        if card.title:
            card.lines.append("\n↳ ".join([" · ".join(filter(None, [f"**{heading}**", lines[0]])), *lines[1:]]))
        else:
            card.title, card.lines = heading, list(filter(None, lines))
    victims = [each.victim for each in last_of.values()]
    card.colour = text.colour(max(victims, key=lambda each: each.category))
    if any(each.hits for each in victims):
        card.colour = Colour.POOR
    keep_deaths_if_long(card, campaign, log, "Attacks")
    with_buttons = [each for each in victims if each.hidden == private]
    card.controls = urgent_controls(campaign, with_buttons, just_died=last_of)
    if private:
        card.controls += [button for row in defence_rows(with_buttons) for button in row]
    return card


def _lines(exchange: _Exchange, now: int, *, is_last: bool) -> list[str]:
    """Up to three lines: the roll, the damage and the consequences.

    `is_last` is true for the last exchange with this victim, which also gives their wound category and risk of death.
    """
    victim, opening, events, defence = exchange
    roll = roll_line(opening)
    if isinstance(opening, Attacked) and opening.location and not (events or defence):
        roll += " · ⏳ waits for a defence"
    harm, *after = moment(victim, [opening, *events])[1:] or [""]
    if is_last and any(isinstance(event, Damaged | Struck) for event in events):
        if victim.category < Category.SEVERE:
            harm += f" · {text.category(victim)}"
        after.append(risk_of_death(victim, now))
    return [roll, *filter(None, [harm, " · ".join(filter(None, after))])]
