"""Carrying out a heavy order in a thread, so that other servers are answered meanwhile."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bot.actions.core.naming import means_several
from bot.orders.base import Order
from bot.orders.history import Undo
from bot.orders.time import EndFight, PassTime
from rules.campaign import Campaign
from rules.gametime import ROUND, WEEK
from rules.injuries.bleeding import drains

Result = TypeVar("Result")

# The most characters plus conditions in a small campaign, for which a thread costs more than it saves.
_SMALL_CAMPAIGN = 40
# The event loop gives up the GIL at every system call. At Python's default it then waits 5 ms for a busy thread.
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0005
# Not asyncio's default executor: host names are resolved there, so filling it would hold up every reply.
_THREADS = ThreadPoolExecutor(max_workers=8, thread_name_prefix="order")


async def without_blocking(work: Callable[[], Coroutine[Any, Any, Result]], order: Order, campaign: Campaign) -> Result:
    """Await the work of an order. Heavy work gets a thread with its own event loop, and may share only the `Store`."""
    if _is_light(order, campaign):
        return await work()
    return await in_thread(lambda: asyncio.run(work()))


async def in_thread(work: Callable[[], Result]) -> Result:
    """Run a function in a worker thread. If cancelled after it has started, wait for it to end first."""
    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
    job = _THREADS.submit(work)
    result = asyncio.wrap_future(job)
    try:
        return await asyncio.shield(result)
    except asyncio.CancelledError:
        # A running thread cannot be stopped and may still commit, so the caller must keep its server's lock.
        if not job.cancel():
            await asyncio.gather(result, return_exceptions=True)
        raise


def _is_small(campaign: Campaign) -> bool:
    everyone = campaign.characters.values()
    return len(everyone) <= _SMALL_CAMPAIGN and sum(1 + len(each.conditions) for each in everyone) <= _SMALL_CAMPAIGN


def _is_light(order: Order, campaign: Campaign) -> bool:
    everyone = campaign.characters.values()
    match order:
        case Undo() if order.character is not None:
            return False
        case PassTime():
            # Rest costs an event a day, and bleeding one a round.
            return _is_small(campaign) and order.seconds <= (3 * ROUND if any(map(drains, everyone)) else WEEK)
        case EndFight():
            return _is_small(campaign) and not any(map(drains, everyone))
    who = getattr(order, "character", None)
    is_about_one = isinstance(who, int) or (isinstance(who, str) and not means_several(everyone, who))
    # An order about one character is light, except in a fight, where the card's buttons depend on everyone.
    return (is_about_one and not campaign.in_a_fight) or _is_small(campaign)
