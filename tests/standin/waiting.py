"""Waiting for a condition, for long enough that only a real failure runs out of patience."""

import asyncio
import time

PATIENCE = 60


async def until(condition, what="a condition"):
    """Returns the condition's first true value. `what` is shown only on failure, so it may be a live object."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.005)
    return value
