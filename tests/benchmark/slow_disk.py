"""A disk whose every flush is slow, as on an SD card, made by a library that is loaded into the bot."""

import asyncio
import shutil
import subprocess
import time
from statistics import median

FLUSH = 0.02
WRITERS, WRITES_EACH, READERS = 50, 10, 7

_LIBRARY = f"""
#include <time.h>
static int slowly(void) {{
    struct timespec wait = {{0, {FLUSH * 1e9:.0f}}};
    return nanosleep(&wait, 0);
}}
int fsync(int descriptor) {{ return slowly(); }}
int fdatasync(int descriptor) {{ return slowly(); }}
"""


def can_be_made():
    return bool(shutil.which("cc"))


async def measure(host, tables):
    """Writes that share a flush, and the flushes that a read waits meanwhile in a server that is not in memory."""
    writers, readers = tables[:WRITERS], tables[WRITERS : WRITERS + READERS]
    for table in (*writers, *readers):
        await table.gm("character add", name="Troll", wounds=500, toughness=5)
    host.settings["LD_PRELOAD"] = _compile(host.folder / "slow_disk.so")
    await host.restart()
    for table in writers:
        await table.gm("party")

    async def write(table):
        for _ in range(WRITES_EACH):
            assert (await table.gm("damage", character="Troll", wounds=1)).seconds >= FLUSH, "answered unflushed"

    start, waits = time.perf_counter(), []
    writing = asyncio.gather(*map(write, writers))
    for table in readers:
        await asyncio.sleep(FLUSH)
        waits.append((await table.gm("party")).seconds)
    await writing
    flushes = (time.perf_counter() - start) / FLUSH
    return WRITERS * WRITES_EACH / flushes, median(waits) / FLUSH


def _compile(path):
    subprocess.run(["cc", "-shared", "-fPIC", "-x", "c", "-o", path, "-"], input=_LIBRARY.encode(), check=True)
    return str(path)
