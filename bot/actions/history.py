"""History, undo and redo, and the GM's secrets."""

from bot import orders
from bot.actions.finding import find
from bot.actions.turn import Turn, carry_out
from bot.cards import text
from bot.cards.card import Card, Section
from bot.cards.history import PAGE, history_card, reversal_card, secrets_card
from bot.storage import history
from rules.errors import Refusal


@carry_out.register
async def show_history(order: orders.ShowHistory, turn: Turn) -> list[Card]:
    character = None if order.character is None else find(turn, order, "character")
    about = character.id if character else None
    order = orders.ShowHistory(about, order.skip)
    audience: history.Audience = "gm" if turn.is_gm else "players"
    lines = await turn.store.database.read(history.lines, turn.game.id, audience, about, order.skip, PAGE + 1)
    title = f"History of {text.escape(character.name)}" if character else "History"
    return [history_card(title, order, lines, turn.server.discord_ids(), turn.is_gm)]


@carry_out.register
async def show_secrets(order: orders.ShowSecrets, turn: Turn) -> list[Card]:
    turn.require_gm("see the secrets")
    recent = await turn.store.database.read(history.lines, turn.game.id, "secrets", None, 0, PAGE)
    return [secrets_card(turn.game.campaign, recent, turn.server.discord_ids())]


@carry_out.register
async def undo(order: orders.Undo, turn: Turn) -> list[Card]:
    verb, game = "redo" if order.redo else "undo", turn.game
    depth = game.undo_depth + 1 if order.redo else game.undo_depth
    step = await turn.store.database.read(history.step_at, game.id, depth)
    # A player gets the same words whatever the step is, or is not, since it may be a secret.
    if not turn.is_gm and (not step or step.rolled or step.line.person != turn.person or not step.line.public_line):
        raise Refusal(
            f"You can {verb} only the campaign's last change, if it was yours and rolled no dice. Ask the GM."
        )
    if not step:
        limit = "A new change clears redo." if order.redo else f"Undo goes {history.UNDO_DEPTH} changes back."
        raise Refusal(f"There is nothing to {verb}. {limit}")
    line = step.line
    card = reversal_card(line.public_line or line.gm_line, order.redo, step.patch.now, private=not line.public_line)
    await turn.save(game, (card,), step.patch, reverses=step)
    # Those who changed only in secret look no different, and are left out.
    before, after = game.view.characters, turn.game.view.characters
    restored = [after[id] for id in step.patch.characters if id in after and after[id] != before.get(id)]
    card.sections.append(Section("Now", [f"{text.name(each)} {text.standing(each)}" for each in restored[:6]]))
    return [card]
