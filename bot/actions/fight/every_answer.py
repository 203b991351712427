"""What a fight adds to the answer to any order."""

from bot.actions.core.context import Context
from bot.cards.core.card import Card
from bot.cards.fight.controls import add_fight_controls
from bot.cards.gm.screen import fate_note
from rules.events import Died


def with_fight_controls(cards: list[Card], context: Context) -> list[Card]:
    """While a fight is on, the public card of every change has the fight's buttons, unless it is a question."""
    newest, view = next((card for card in reversed(cards) if not card.private), None), context.hosted.view
    if not newest or any(control.replaces for control in newest.controls):
        return cards
    if newest.is_fight_card or (context.acted and view.in_a_fight):
        return [*cards, *add_fight_controls(newest, view)]
    return cards


def fate_notes(context: Context) -> list[Card]:
    """A card for the GM, if their command has killed a veiled foe in view who has Fate."""
    if not (context.is_gm and context.acted):
        return []
    view = context.gm_view()
    dead = [view.characters[entry.who] for entry in view.log if isinstance(entry.event, Died)]
    fallen = [each for each in dead if each.veiled and each.fate and each.id in context.hosted.view.characters]
    return [fate_note(view, fallen)] if fallen else []
