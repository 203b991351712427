"""History, undo and redo."""

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import find
from bot.actions.history.reversals import reversal_cards
from bot.actions.history.taking_back import take_back
from bot.cards.core.card import Card
from bot.cards.history.entries import PAGE, HistoryReader, history_card
from bot.orders.history import ShowHistory, Undo
from bot.storage import history
from bot.storage.history import Author, UndoStep
from rules.errors import Refusal


@run_action.register
async def show_history(order: ShowHistory, context: Context) -> list[Card]:
    database, campaign_id = context.store.database, context.hosted.id
    page = history.Page(for_gm=context.is_gm, skip=order.skip, most=PAGE + 1)
    if order.character is None:
        character, entries = None, await history.entries(database, campaign_id, page)
    else:
        character = find(context, order, "character")
        entries = await history.entries_about(database, campaign_id, character_id=character.id, page=page)
    return [
        history_card(
            HistoryReader(context.callers_view, context.server.discord_ids()),
            entries,
            character=character,
            skip=order.skip,
        )
    ]


@run_action.register
async def undo(order: Undo, context: Context) -> list[Card]:
    if order.character is not None:
        return await take_back(order, context)
    before, step = context.hosted, await _step_to_reverse(order, context)
    after = before.patched(step.patch)
    cards = reversal_cards(step, before, after, list(step.patch.characters), "Redone" if order.redo else "Undone")
    way_back = "/undo takes it back again" if order.redo else "/redo puts it back"
    cards[0].footer = f"{after.campaign.date()} · {way_back}"
    # Taking back a fight's first act ends the fight, but its players still need a card to act from.
    cards[0].is_fight_card = before.view.in_a_fight and not order.redo
    await context.reverse(step)
    return [card for card in cards if context.is_gm or not card.private]


async def _step_to_reverse(order: Undo, context: Context) -> UndoStep:
    verb = "redo" if order.redo else "undo"
    depth = context.hosted.undo_depth + 1 if order.redo else context.hosted.undo_depth
    step = await history.step_at(context.store.database, context.hosted.id, depth)
    # A player always gets the same refusal, since the reason could reveal a secret step.
    if not context.is_gm and not (step and _player_may_reverse(step, context.person)):
        raise Refusal(
            f"You can {verb} only the campaign's last change, if you made it as a player, no die decided anything"
            " in it, and the GM has not undone or redone it. Ask the GM."
        )
    if not step:
        if order.redo:
            raise Refusal("There is nothing to redo. A new change clears it, and `/undo character:` counts as one.")
        raise Refusal(f"There is nothing to undo. Undo goes {history.UNDO_DEPTH} changes back.")
    return step


def _player_may_reverse(step: UndoStep, person: int | None) -> bool:
    entry = step.entry
    as_a_player = Author(person or 0, is_gm=False)
    is_theirs = entry.author == as_a_player and entry.reversed_by in (None, as_a_player)
    return is_theirs and not step.facts.rolled and bool(entry.accounts.public)
