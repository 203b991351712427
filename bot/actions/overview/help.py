"""`/help`, and the numbered steps of its first fight."""

from bot.actions.core.context import Context, run_action
from bot.cards.core.card import Card
from bot.cards.overview.help import FIRST_STEPS, help_card, step_buttons
from bot.orders.overview import FirstStep, ShowHelp


@run_action.register
async def show_help(order: ShowHelp, context: Context) -> list[Card]:
    return [help_card(order.topic, context.callers_view, is_gm=context.is_gm)]


@run_action.register
async def take_first_step(order: FirstStep, context: Context) -> list[Card]:
    context.require_gm("take the steps of `/help`")
    cards = await run_action(FIRST_STEPS[order.number].order, context)
    next_step = step_buttons(context.hosted.view, after=order.number)[:1]
    cards[0].controls = [*next_step, *cards[0].controls]
    return cards
