"""Measuring: medians taken in turns, rates, delays, and the machine itself."""

import asyncio
import gc
import os
import time
import timeit
from pathlib import Path
from statistics import median

from tests.benchmark.cases import UNDO

TURNS = 5
_MOST_IN_A_RUN, _SECONDS_A_RUN = 40, 0.08


async def _play(steps, table):
    for step in steps:
        await step(table)


async def _sample(case, table):
    reply = await case.timed(table)
    assert case.shows in reply.text, (case.name, reply)
    seconds = reply.seconds
    await _play(case.after, table)
    return seconds


async def _run(case, table):
    """The first sample only warms up."""
    await _play(case.given, table)
    await _sample(case, table)
    samples, deadline = [], time.perf_counter() + _SECONDS_A_RUN
    while not samples or (len(samples) < _MOST_IN_A_RUN and time.perf_counter() < deadline):
        samples.append(await _sample(case, table))
    await _play([UNDO] * len(case.given), table)
    return samples


async def medians(works):
    """The median seconds to the first card for each (case, table). All meet the same swings of load."""
    samples = [[] for _ in works]
    for _ in range(TURNS):
        gc.collect()
        for work, seconds in zip(works, samples, strict=True):
            seconds += await _run(*work)
    return [median(seconds) for seconds in samples]


async def rate(works):
    """Commands a second, with one in flight for each (steps, table)."""
    start = time.perf_counter()
    await asyncio.gather(*(_play(steps, table) for steps, table in works))
    return sum(len(steps) for steps, _ in works) / (time.perf_counter() - start)


async def worst_delay(work, steps, table):
    """The slowest of these steps, played over and over for as long as `work` takes, and the work's reply."""
    task, worst = asyncio.create_task(work), 0
    while not task.done():
        for step in steps:
            worst = max(worst, (await step(table)).seconds)
    return worst, await task


def memory_mib(process):
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def flush_seconds(folder):
    with (folder / "flushed").open("wb", buffering=0) as file:

        def flush():
            os.pwrite(file.fileno(), os.urandom(4096), 0)
            os.fdatasync(file.fileno())

        return median(timeit.repeat(flush, number=1, repeat=200))
