"""What each order does: find who is meant, check who asks, run the rule, commit, and return cards."""

from importlib import import_module
from pkgutil import walk_packages

from bot.actions.core import context
from bot.actions.core.workload import without_blocking
from bot.actions.fight.attacks import with_fight_controls
from bot.cards.core.card import Card
from bot.orders.base import Order

# Importing a module of actions registers its orders.
for module in walk_packages(__path__, prefix=f"{__name__}."):
    import_module(module.name)


async def carry_out(order: Order, given: context.Context) -> list[Card]:
    async def work() -> list[Card]:
        return with_fight_controls(await context.run_action(order, given), given)

    return await without_blocking(work, order, given.hosted.campaign)
