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

from tests.benchmark import campaigns, cases, slow_disk, timing
from tests.benchmark.cases import CASES, DAMAGE, PING, UNDO, step
from tests.standin.host import Host
from tests.standin.server import Discord
from tests.standin.table import Table

SERVERS, IN_FLIGHT = 500, 50
COLUMNS = ("6 characters", "500 characters", f"6, and {campaigns.HISTORY:,} lines of history")
YEAR_OF_REST = cases.change("rest", days=365, carer="Doc")


class Target(NamedTuple):
    work: str
    figure: float
    limit: float | None
    unit: str = "×"
    detail: str = ""
    at_least: bool = False

    @property
    def met(self):
        if self.limit is None:
            return True
        return self.figure >= self.limit if self.at_least else self.figure <= self.limit

    @property
    def cells(self):
        measured = f"{self.figure:.2f} {self.unit}" + (f" ({self.detail})" if self.detail else "")
        if self.limit is None:
            return self.work, measured, "none", ""
        limit = f"at {'least' if self.at_least else 'most'} {self.limit} {self.unit}"
        return self.work, measured, limit, "met" if self.met else "**short**"


class Bench(NamedTuple):
    """One process. Each is in the same number of servers."""

    host: Host
    tables: list


async def open_bench(stack, folder, module="bot"):
    discord = await stack.enter_async_context(Discord(strict=False))
    host = await stack.enter_async_context(Host(discord, Path(tempfile.mkdtemp(dir=folder)), module))
    tables = [await Table(discord).invite() for _ in range(SERVERS)]
    await host.start()
    return Bench(host, tables)


def print_table(heads, rows):
    print("", *(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows)), sep="\n", flush=True)


def ms(seconds):
    return f"{seconds * 1000:.2f} ms"


async def time_commands(floor, benches, chosen):
    """Prints a row for each case. The floor takes a run beside each row."""
    tables = [bench.tables[0] for bench in benches]
    if missing := tables[0].discord.typeable.keys() - {case.command for case in CASES}:
        sys.exit(f"There is no case for: {', '.join(sorted(missing))}")
    for table, build in zip(tables, (campaigns.six, campaigns.five_hundred, campaigns.six), strict=True):
        await build(table)
        table.file = await table.gm.export()
    await campaigns.lengthen_history(benches[2].host)
    rows = [[(PING, floor.tables[0]), *((case, table) for table in tables)] for case in chosen]
    seconds = await timing.medians([work for row in rows for work in row])
    assert all([await table.gm.export() == table.file for table in tables]), "a case has left its change behind"
    width = len(rows[0])
    ping = median(seconds[::width])
    cells = [f"{ms(each)} · {each / ping:.1f}×" for each in seconds]
    print(f"\nMedian time to the first card, and its ratio to the floor's {ms(ping)}.")
    lines = [(case.name, *cells[width * index + 1 : width * (index + 1)]) for index, case in enumerate(chosen)]
    print_table(("Command", *COLUMNS), lines)


async def latency_targets(floor, lone, crowded):
    limits = [(cases.AUTOCOMPLETE, 1.25), (cases.PARTY, 1.75), (cases.PREVIEW, 2.25), (cases.STATUS, 3.5), (DAMAGE, 4)]
    works = [(PING, floor.tables[0]), *((case, lone.tables[0]) for case, _ in limits), (DAMAGE, crowded.tables[0])]
    completing, ping, *ours, among_many = await timing.medians([(cases.FLOOR_AUTOCOMPLETE, floor.tables[0]), *works])
    # An autocomplete is less work for discord.py than a message, so it can beat the floor. This is like for like.
    yield Target("Autocomplete, to the floor's own autocomplete", ours[0] / completing, 1.25)
    for (case, limit), seconds in zip(limits, ours, strict=True):
        yield Target(f"{case.name}, to the floor", seconds / ping, limit, detail=f"{ms(seconds)} to {ms(ping)}")
    yield Target("`/damage` with 10,000 characters stored, to with 6", among_many / ours[-1], 1.25)


async def size_targets(small, large, long):
    """The campaigns of the three columns."""
    few, many = await timing.medians([(DAMAGE, small), (DAMAGE, large)])
    yield Target("`/damage` in a campaign of 500, to one of 6", many / few, 1.25)
    for case in (cases.HISTORY, cases.NEWCOMERS_HISTORY):
        short, deep = await timing.medians([(case, small), (case, long)])
        yield Target(f"{case.name}, with {campaigns.HISTORY:,} more lines, to without", deep / short, 1.5)


async def slow_disk_targets(bench):
    if not slow_disk.can_be_made():
        print("The slow disk is not measured, since it needs a C compiler.")
        return
    shared, wait = await slow_disk.measure(bench.host, bench.tables)
    work = f"With a flush of {slow_disk.FLUSH * 1000:.0f} ms and {slow_disk.WRITERS} servers writing"
    yield Target(work, shared, 10, "writes a flush", at_least=True)
    yield Target("A read meanwhile, in a server that is not in memory", wait, 4, "flushes")


async def load_targets(floor, crowded):
    reads, pings = [step("party")] * 60, [PING.timed] * 60
    hurt, mend = step("damage", character="Hans", wounds=1), step("gm set", character="Hans", wounds=15)
    mixed = [(([hurt] * 9 + [mend]) * 6 if n % 2 else reads, each) for n, each in enumerate(crowded.tables[:IN_FLIGHT])]
    idle = [(pings, table) for table in floor.tables[:IN_FLIGHT]]
    rates = [(await timing.rate(idle), await timing.rate(mixed)) for _ in range(timing.TURNS)]
    theirs, ours = map(median, zip(*rates, strict=True))
    work = f"The floor's commands a second, to ours: half writes, {IN_FLIGHT} in flight"
    yield Target(work, theirs / ours, 3, detail=f"{theirs:,.0f} to {ours:,.0f}")

    for idle_table, table in zip(floor.tables, crowded.tables, strict=True):
        await PING.timed(idle_table)
        await table.gm("status", character="Doc" if table in crowded.tables[:IN_FLIGHT] else "Soldier 1")
    theirs, ours = (timing.memory_mib(bench.host.bot) for bench in (floor, crowded))
    yield Target(f"Memory with {SERVERS} servers in use", ours / theirs, 1.75, detail=f"{ours:.0f} to {theirs:.0f} MiB")


async def rest_targets(bench):
    neighbour, few, many, *full = bench.tables[:5]
    for table, patients in ((few, 20), (many, 200)):
        await campaigns.ward(table, patients, wounds=20)
    for_few, for_many = await timing.medians([(YEAR_OF_REST, few), (YEAR_OF_REST, many)])
    yield Target("`/rest days:365`, 200 attended patients who recover", for_many * 1000, 100, "ms")
    yield Target("The same, to 20 patients", for_many / for_few, 12, detail=f"20 take {ms(for_few)}")

    steps = [cases.PARTY.timed, DAMAGE.timed, UNDO]
    for table, wounds in zip(full, (20, 999), strict=True):
        await campaigns.ward(table, 499, wounds)
        worst, lengths = 0, []

        async def rest(table=table, lengths=lengths):
            await YEAR_OF_REST.check(reply := await YEAR_OF_REST.timed(table))
            lengths.append(reply.seconds)
            await UNDO(table)

        for _ in range(3):
            worst = max(worst, await timing.worst_delay(rest(), steps, neighbour))
        work = f"Worst delay to another server while a full ward with W {wounds} rests a year"
        yield Target(work, worst * 1000, None, "ms", f"the rest takes {ms(median(lengths))}")


async def measure_targets(floor, lone, crowded):
    for table in crowded.tables[:IN_FLIGHT]:
        await campaigns.six(table)
    # One at a time: a burst would leave memory behind, and the floor gets no such burst.
    for table in crowded.tables[IN_FLIGHT:]:
        await campaigns.twenty(table)
    for table in crowded.tables[-2:]:
        await campaigns.fill(table, 370, ["Soldier 1"])
    assert crowded.host.query("SELECT count(*) FROM characters") == [(10_000,)]
    groups = (latency_targets(floor, lone, crowded), load_targets(floor, crowded), rest_targets(lone))
    return [target for group in groups async for target in group]


async def main(arguments):
    gc.disable()  # A collection here would be counted against the bot.
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=arguments.folder)))
        machine = f"{os.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}"
        print(
            f"{machine}. A flush of this disk takes {ms(timing.flush_seconds(folder))}, and each write waits for one."
        )
        floor = await open_bench(stack, folder, "tests.benchmark.floor")
        benches = [await open_bench(stack, folder) for _ in COLUMNS]
        chosen = [case for case in CASES if (arguments.only or "") in case.name]
        await time_commands(floor, benches, chosen or sys.exit(f"No row has {arguments.only!r} in its name."))
        if arguments.only:
            return True
        targets = [target async for target in size_targets(*(bench.tables[0] for bench in benches))]
        targets += await measure_targets(floor, benches[0], await open_bench(stack, folder))
        targets += [target async for target in slow_disk_targets(await open_bench(stack, folder))]
    print_table(("Work", "Measured", "Target", "Verdict"), [target.cells for target in targets])
    return all(target.met for target in targets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
    parser.add_argument("--only", metavar="WORDS", help="time only the rows whose name holds this, and no targets")
    parser.add_argument("--folder", help="where the databases go, and so which disk is measured")
    sys.exit(not asyncio.run(main(parser.parse_args())))
