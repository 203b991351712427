"""What each order does: find who is meant, check who asks, run the rule, commit, and return cards."""

from importlib import import_module
from pkgutil import walk_packages

from bot.actions.core.context import Context, run_action
from bot.actions.core.workload import without_blocking
from bot.actions.fight.every_answer import fate_notes, with_fight_controls
from bot.cards.core.card import Card
from bot.orders.base import Order

# Importing a module of actions registers its orders.
for module in walk_packages(__path__, prefix=f"{__name__}."):
    import_module(module.name)


async def carry_out(order: Order, context: Context) -> list[Card]:
    context.order = order

    async def work() -> list[Card]:
        return [*with_fight_controls(await run_action(order, context), context), *fate_notes(context)]

    return await without_blocking(work, order, context.hosted.campaign)
