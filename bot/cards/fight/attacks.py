"""The cards for attacks, defences, and hits that land undefended."""

from typing import NamedTuple

from bot.account import abridged
from bot.cards.core import text
from bot.cards.core.card import Card, Colour
from bot.cards.fight.controls import controls_for_the_hidden
from bot.cards.treatment.patient import side_effects
from bot.cards.wording.blows import headline, roll_line
from bot.cards.wording.deaths import keep_deaths_if_long
from bot.cards.wording.standing import risk_of_death
from bot.cards.wording.story import begins_minor_critical, moment
from rules.attacks.foes import Hindrance, weapon_for_turn
from rules.attacks.wielding import cannot_wield, stats_lacking
from rules.campaign.character import Category, Character
from rules.campaign.strikes import Visibility
from rules.events import Attacked, Damaged, Defended, Event, HitsDropped, Struck
from rules.views import GMView, PlayersView, View

_HINDRANCES = {
    Hindrance.SITS_OUT: "sits out, until **Bring in** on the GM screen",
    Hindrance.CRITICAL_WAITS: "has a critical waiting",
    Hindrance.RELOADING: "reloading",
}


class _Exchange(NamedTuple):
    """An attack, or the answer to a waiting hit, with all that followed from it."""

    victim: Character
    opening: Attacked | Defended
    events: list[Event]
    # A veiled foe's defence is made at once, and so belongs to the attack.
    defence: Defended | None = None


def attack_cards(players: PlayersView, gm: GMView, title: str = "") -> list[Card]:
    """A private card if the attacks involve a hidden NPC, and then the public card.

    With no `title`, a card takes the heading of its first exchange as its title.
    """
    cards = []
    if any(gm.characters[entry.who].hidden or _has_hidden_attacker(entry.event) for entry in gm.log):
        cards.append(_card(gm, title))
    if any(isinstance(entry.event, Attacked | Defended | HitsDropped) for entry in players.log):
        cards.append(_card(players, title))
    return cards


def _has_hidden_attacker(event: Event) -> bool:
    return isinstance(event, Attacked) and event.visibility is Visibility.HIDDEN


def _exchanges(view: View) -> list[_Exchange]:
    found: list[_Exchange] = []
    for entry in view.log:
        event, victim = entry.event, view.characters[entry.who]
        if found and isinstance(event, Defended) and victim.veiled and event.defence:
            found[-1] = found[-1]._replace(defence=event)
        elif isinstance(event, Attacked | Defended):
            found.append(_Exchange(victim, event, []))
        elif found and not begins_minor_critical(event):
            found[-1].events.append(event)
    return found


def _card(view: View, title: str) -> Card:
    if not (exchanges := _exchanges(view)):  # Someone has gone away from their waiting hits.
        return Card("", side_effects(view, ()), private=view.for_gm)
    last_of = {each.victim.id: each for each in exchanges}
    card = Card(title, private=view.for_gm)
    for exchange in exchanges:
        heading = headline(exchange.defence or exchange.opening, text.escape(exchange.victim.name))
        lines = _lines(exchange, view.now, is_last=last_of[exchange.victim.id] is exchange)
        if card.title:
            card.lines.append("\n↳ ".join([" · ".join(filter(None, [f"**{heading}**", lines[0]])), *lines[1:]]))
        else:
            card.title, card.lines = heading, list(filter(None, lines))
    victims = [each.victim for each in last_of.values()]
    card.colour = text.colour(max(victims, key=lambda each: each.category))
    if any(view.fighter(each).hits for each in victims):
        card.colour = Colour.POOR
    keep_deaths_if_long(card, view, "Attacks")
    card.controls = controls_for_the_hidden(view, victims)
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


def passed_over_card(view: GMView, passed_over: list[tuple[Character, Hindrance]]) -> Card:
    """Tells the GM who made no attack in the foes' turn, and why."""
    by_reason: dict[str, list[Character]] = {}
    for foe, hindrance in passed_over:
        by_reason.setdefault(_HINDRANCES.get(hindrance) or _why_no_weapon(view, foe), []).append(foe)
    lines = [f"{text.listed(foes)}: {reason}." for reason, foes in by_reason.items()]
    return Card("", ["These foes made no attack:", *abridged(lines)], private=True)


def _why_no_weapon(view: GMView, foe: Character) -> str:
    weapon = weapon_for_turn(view, foe)
    if lacking := stats_lacking(foe, weapon):
        return f"has no {' or '.join(lacking)} entered. `/character edit` takes a `profile` for one or a range"
    return str(cannot_wield(foe, weapon))
