"""Cards that refuse or ask."""

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour, Menu, Option
from bot.orders.base import Order
from bot.orders.gm import ShowScreen
from bot.orders.overview import Cancel
from rules.campaign.character import Character
from rules.errors import Refusal, Verbatim

MOST_OPTIONS = 25
SCREEN_BUTTON = Button("GM screen", ShowScreen(), for_gm=True)


def error_card(message: str) -> Card:
    return Card("", [message], private=True, refusal=True)


def refusal_card(refusal: Refusal) -> Card:
    return error_card(refusal.template.format(*map(_quoted, refusal.quoted)))


def _quoted(words: str) -> str:
    """Escape a user's text.

    `Verbatim` text goes in a code span, where only a backtick needs replacing. It becomes an apostrophe, which matches
    a backtick when a name is looked up.
    """
    return words.replace("`", "'") if isinstance(words, Verbatim) else text.escape(words)


def character_options(characters: list[Character]) -> list[Option]:
    return [Option(each.name, each.id, _about(each)) for each in characters]


def _about(character: Character) -> str:
    facts = [text.CATEGORIES[character.category].words]
    if not character.in_party:
        facts.append(character.side)
    if character.hidden:
        facts.append("hidden")
    return ", ".join(facts)


def picker(question: str, order: Order, field: str, options: list[Option]) -> Card:
    card = Card(question, controls=[Menu("Choose", order, field=field, options=options[:MOST_OPTIONS])], private=True)
    if len(options) > MOST_OPTIONS:
        card.lines.append(f"These are {MOST_OPTIONS} of {len(options)}. For another, type the command with its name.")
    return card


def confirmation(question: str, consequence: str, order: Order, *, private: bool = True) -> Card:
    """A public one is for the GM to answer."""
    buttons: list[Button | Menu] = [
        Button("Confirm" if private else "Confirm (GM)", order, "danger", replaces=True),
        Button("Cancel", Cancel(private), replaces=True),
    ]
    return Card(question, [consequence], controls=buttons, colour=Colour.GRAVE, private=private)


def private_first(cards: list[Card]) -> list[Card]:
    """Put a private card first, adding one if need be.

    Discord shows what was typed beside the first reply, and that may name a hidden NPC.
    """
    if any(card.private for card in cards):
        return sorted(cards, key=lambda card: not card.private)
    return [Card("", ["The table does not see what you typed."], private=True), *cards]
