"""What each order does: find who is meant, check who asks, run the rule, commit, and return cards."""

from importlib import import_module
from pkgutil import iter_modules

from bot.actions import context
from bot.actions.fight import with_fight_controls
from bot.actions.workload import without_blocking
from bot.cards.card import Card
from bot.orders.base import Order

# Importing a module of actions registers its orders.
for module in iter_modules(__path__, prefix=f"{__name__}."):
    import_module(module.name)


async def carry_out(order: Order, given: context.Context) -> list[Card]:
    async def work() -> list[Card]:
        return with_fight_controls(await context.carry_out(order, given), given)

    return await without_blocking(work, order, given.hosted.campaign)
