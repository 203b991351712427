"""Prints Markdown, and exits with 1 if a target is not met."""

import argparse
import asyncio
import gc
import os
import platform
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bot.orders.fight import FoesAttack
from tests.benchmark import campaigns, cases, slow_disk, timing
from tests.benchmark.cases import DAMAGE, PING, UNDO, step
from tests.benchmark.heavy import HEAVY
from tests.standin.host import Host
from tests.standin.server import Discord
from tests.standin.table import Table

SERVERS, IN_FLIGHT = 500, 50
WORST_DELAY_MS = 100


class Target(NamedTuple):
    work: str
    figure: float
    limit: float
    unit: str = "×"
    detail: str = ""
    at_least: bool = False

    @property
    def met(self):
        return self.figure >= self.limit if self.at_least else self.figure <= self.limit

    @property
    def cells(self):
        measured = f"{self.figure:.2f} {self.unit}" + (f" ({self.detail})" if self.detail else "")
        limit = f"at {'least' if self.at_least else 'most'} {self.limit} {self.unit}"
        return self.work, measured, limit, "met" if self.met else "**short**"


class Bench(NamedTuple):
    """One process. Each is in the same number of servers."""

    host: Host
    tables: list


async def open_bench(stack, folder, module):
    discord = await stack.enter_async_context(Discord(strict=False))
    host = await stack.enter_async_context(Host(discord, Path(tempfile.mkdtemp(dir=folder)), module, forks=False))
    tables = [await Table(discord).invite() for _ in range(SERVERS)]
    await host.start()
    return Bench(host, tables)


def print_table(heads, rows):
    print("", *(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)), sep="\n", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.2f} ms"


async def print_sample(floor, small, large):
    """The floor takes a run beside each row."""
    works = [work for case in cases.SAMPLE for work in ((PING, floor), (case, small), (case, large))]
    seconds = await timing.medians(works)
    ping = median(seconds[::3])
    cells = [f"{ms(each)} · {each / ping:.1f}×" for each in seconds]
    print(f"\nMedian time to the first card, and its ratio to the floor's {ms(ping)}.")
    names = [case.name for case in cases.SAMPLE]
    print_table(("Command", "6 characters", "500 characters"), zip(names, cells[1::3], cells[2::3], strict=True))


async def latency_targets(floor, bench):
    await campaigns.six(small := bench.tables[0])
    await campaigns.fight(fight := bench.tables[1], party=4, foes=6)
    limits = {
        (cases.AUTOCOMPLETE, small): 1.25,
        (cases.PARTY, small): 2.25,
        (cases.PREVIEW, small): 3,
        (cases.FIGHT, fight): 3,
        (cases.SCREEN, fight): 3,
        (cases.STATUS, small): 4.5,
        (DAMAGE, small): 4.5,
        (cases.DAMAGE_IN_A_FIGHT, fight): 4.5,
        (cases.ATTACK, fight): 6,
    }
    floors = [(case, floor.tables[0]) for case in (cases.FLOOR_AUTOCOMPLETE, PING)]
    completing, ping, *ours = await timing.medians([*floors, *limits])
    # An autocomplete is less work for discord.py than a message, so it can beat the floor. This is like for like.
    yield Target("Autocomplete, to the floor's own autocomplete", ours[0] / completing, 1.25)
    for ((case, _), limit), seconds in zip(limits.items(), ours, strict=True):
        yield Target(f"{case.name}, to the floor", seconds / ping, limit, detail=f"{ms(seconds)} to {ms(ping)}")


async def size_targets(floor, *benches):
    small, large, long = (bench.tables[0] for bench in benches)
    await campaigns.six(small)
    await campaigns.five_hundred(large)
    await campaigns.six(long)
    await campaigns.lengthen_history(benches[-1].host)
    await print_sample(floor.tables[0], small, large)
    few, many = await timing.medians([(DAMAGE, small), (DAMAGE, large)])
    yield Target("`/damage` in a campaign of 500, to one of 6", many / few, 1.5)
    for case in (cases.HISTORY, cases.NEWCOMERS_HISTORY):
        short, deep = await timing.medians([(case, small), (case, long)])
        yield Target(f"{case.name}, with {campaigns.HISTORY:,} more lines, to without", deep / short, 1.5)


async def battle_targets(bench):
    await campaigns.fight(table := bench.tables[0], party=200, foes=200)
    (seconds,) = await timing.medians([(cases.DAMAGE_IN_A_FIGHT, table)])
    yield Target("`/damage` in a fight of 200 a side", seconds * 1000, 10, "ms")
    # The foes' turn fills the fight's record.
    await step("fight", then=FoesAttack)(table)
    (seconds,) = await timing.medians([(cases.ATTACK, table)])
    yield Target("One tap in a fight of 200 a side", seconds * 1000, 10, "ms")
    await cases.ATTACK.timed(table)
    ((size,),) = bench.host.query("SELECT length(patch) FROM undo ORDER BY depth DESC LIMIT 1")
    yield Target("The undo step of that tap", size / 1024, 100, "KiB")


async def slow_disk_targets(bench):
    if not slow_disk.can_be_made():
        print("The slow disk is not measured, since it needs a C compiler.")
        return
    shared, wait = await slow_disk.measure(bench.host, bench.tables)
    work = f"With a flush of {slow_disk.FLUSH * 1000:.0f} ms and {slow_disk.WRITERS} servers writing"
    yield Target(work, shared, 10, "writes a flush", at_least=True)
    yield Target("A read meanwhile, in a server that is not in memory", wait, 4, "flushes")


async def load_targets(floor, lone, crowded):
    for table in (lone.tables[0], *crowded.tables[:IN_FLIGHT]):
        await campaigns.six(table)
    # One at a time: a burst would leave memory behind, and the floor gets no such burst.
    for table in crowded.tables[IN_FLIGHT:]:
        await campaigns.twenty(table)
    for table in crowded.tables[-2:]:
        await campaigns.fill(table, 370, ["Soldier 1"])
    assert crowded.host.query("SELECT count(*) FROM characters") == [(10_000,)]
    alone, among_many = await timing.medians([(DAMAGE, lone.tables[0]), (DAMAGE, crowded.tables[0])])
    yield Target("`/damage` with 10,000 characters stored, to with 6", among_many / alone, 1.5)

    reads, pings = [step("party")] * 60, [PING.timed] * 60
    hurt, mend = step("damage", character="Hans", wounds=1), step("gm set", character="Hans", wounds=15)
    mixed = [(([hurt] * 9 + [mend]) * 6 if n % 2 else reads, each) for n, each in enumerate(crowded.tables[:IN_FLIGHT])]
    idle = [(pings, table) for table in floor.tables[:IN_FLIGHT]]
    rates = [(await timing.rate(idle), await timing.rate(mixed)) for _ in range(timing.TURNS)]
    theirs, ours = map(median, zip(*rates, strict=True))
    work = f"The floor's commands a second, to ours: half writes, {IN_FLIGHT} in flight"
    yield Target(work, theirs / ours, 3.5, detail=f"{theirs:,.0f} to {ours:,.0f}")

    for idle_table, table in zip(floor.tables, crowded.tables, strict=True):
        await PING.timed(idle_table)
        await table.gm("status", character="Doc" if table in crowded.tables[:IN_FLIGHT] else "Soldier 1")
    theirs, ours = (timing.memory_mib(bench.host.bot) for bench in (floor, crowded))
    yield Target(f"Memory with {SERVERS} servers in use", ours / theirs, 1.85, detail=f"{ours:.0f} to {theirs:.0f} MiB")


async def rest_targets(bench):
    few, many = bench.tables[:2]
    for table, patients in ((few, 20), (many, 200)):
        await campaigns.ward(table, patients, wounds=20)
    for_few, for_many = await timing.medians([(cases.YEAR_OF_REST, few), (cases.YEAR_OF_REST, many)])
    yield Target("`/rest days:365`, 200 attended patients who recover", for_many * 1000, 100, "ms")
    yield Target("The same, to 20 patients", for_many / for_few, 12, detail=f"20 take {ms(for_few)}")


async def delay_targets(bench):
    await campaigns.six(neighbour := bench.tables[0])
    for (name, prepare), table in zip(HEAVY.items(), bench.tables[1:], strict=False):
        heavy = await prepare(table)
        worst, reply = await timing.worst_delay(heavy(table), [cases.PARTY.timed, DAMAGE.timed, UNDO], neighbour)
        outcome = f"answered in {ms(reply.seconds)}" + (f", privately: {reply.text[:60]!r}" if reply.private else "")
        yield Target(f"Worst delay to another server from {name}", worst * 1000, WORST_DELAY_MS, "ms", outcome)
        if "too much" in reply.text:
            yield Target(f"Time to refuse {name}", reply.seconds, 1.5, "s")


# Each group of targets, and the processes that are started for it.
BOT, FLOOR = "bot", "tests.benchmark.floor"
GROUPS = {
    "latency": (latency_targets, FLOOR, BOT),
    "size": (size_targets, FLOOR, BOT, BOT, BOT),
    "battle": (battle_targets, BOT),
    "load": (load_targets, FLOOR, BOT, BOT),
    "rest": (rest_targets, BOT),
    "delay": (delay_targets, BOT),
    "disk": (slow_disk_targets, BOT),
}


async def measure(folder, group, *modules):
    async with AsyncExitStack() as stack:
        return [target async for target in group(*[await open_bench(stack, folder, module) for module in modules])]


async def main(arguments):
    gc.disable()  # A collection here would be counted against the bot.
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        machine = f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}"
        print(f"{machine}. A flush of this disk takes {ms(timing.flush_seconds(Path(folder)))}.")
        targets = [target for name in arguments.only for target in await measure(folder, *GROUPS[name])]
    print_table(("Work", "Measured", "Target", "Verdict"), [target.cells for target in targets])
    return all(target.met for target in targets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=GROUPS, default=GROUPS, help="measure only these groups of targets"
    )
    parser.add_argument("--folder", help="where the databases go, and so which disk is measured")
    sys.exit(not asyncio.run(main(parser.parse_args())))
