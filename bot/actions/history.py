"""History, undo and redo, and the GM's secrets."""

from bot import orders
from bot.account import Account, Accounts
from bot.actions.context import Context, carry_out
from bot.actions.finding import find
from bot.cards.card import Card, Section
from bot.cards.history import PAGE, history_card, reversal_card, secrets_card
from bot.cards.wording import text
from bot.storage import history
from rules.errors import Refusal


@carry_out.register
async def show_history(order: orders.ShowHistory, context: Context) -> list[Card]:
    character = None if order.character is None else find(context, order, "character")
    about = character.id if character else None
    order = orders.ShowHistory(about, order.skip)
    audience: history.Audience = "gm" if context.is_gm else "players"
    lines = await context.store.database.read(history.lines, context.hosted.id, audience, about, order.skip, PAGE + 1)
    title = f"History of {text.escape(character.name)}" if character else "History"
    return [history_card(title, order, lines, context.server.discord_ids(), context.is_gm)]


@carry_out.register
async def show_secrets(order: orders.ShowSecrets, context: Context) -> list[Card]:
    context.require_gm("see the secrets")
    recent = await context.store.database.read(history.lines, context.hosted.id, "secrets", None, 0, PAGE)
    return [secrets_card(context.hosted.campaign, recent, context.server.discord_ids())]


@carry_out.register
async def undo(order: orders.Undo, context: Context) -> list[Card]:
    verb, hosted = "redo" if order.redo else "undo", context.hosted
    depth = hosted.undo_depth + 1 if order.redo else hosted.undo_depth
    step = await context.store.database.read(history.step_at, hosted.id, depth)
    # A player gets the same words whatever the step is, or is not, since it may be a secret.
    if not context.is_gm and (
        not step or step.rolled or step.line.person != context.person or not step.line.public_line
    ):
        raise Refusal(
            f"You can {verb} only the campaign's last change, if it was yours and rolled no dice. Ask the GM."
        )
    if not step:
        limit = "A new change clears redo." if order.redo else f"Undo goes {history.UNDO_DEPTH} changes back."
        raise Refusal(f"There is nothing to {verb}. {limit}")
    line = step.line
    card = reversal_card(
        line.public_line or line.gm_line, order.redo, step.patch.world.now, private=not line.public_line
    )
    await context.save(
        hosted,
        Accounts(None, Account(card.headline)) if card.private else Accounts(Account(card.headline)),
        step.patch,
        reverses=step,
    )
    # Those who changed only in secret look no different, and are left out.
    before, after = hosted.view.characters, context.hosted.view.characters
    restored = [after[id] for id in step.patch.characters if id in after and after[id] != before.get(id)]
    card.sections.append(Section("Now", [f"{text.name(each)} {text.standing(each)}" for each in restored[:6]]))
    return [card]
