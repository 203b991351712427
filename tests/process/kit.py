"""What the process tests share."""

import sys
from contextlib import asynccontextmanager

import pytest

from tests.standin.host import query
from tests.standin.table import Table
from tests.standin.waiting import until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it caps a running process with prlimit")


async def seat(host):
    """A new server, in which Ann plays Hans."""
    table = await Table(host.discord).invite()
    await table.gm("character add", name="Hans", wounds=20, toughness=3, player=table.ann)
    return table


async def wounds(table, name="Hans"):
    return (await table.gm.campaign())["characters"][name]["pools"][0]["wounds"]


async def preview_fracture(table):
    """A card whose Roll is sure to set Hans's arm."""
    await table.gm("character add", name="Doc", wounds=6, toughness=3, dex=60, int=60, skills="Heal Wounds, Surgery")
    await table.gm("injury", kind="broken", character="Hans", location="left arm")
    return await table.gm("treat fracture", modifier=200)


@asynccontextmanager
async def busy(table):
    """An import is under way, waiting for its download, until the block ends. Yields the import's reply."""
    discord, file = table.discord, await table.gm.export()
    with discord.stalled():
        earlier, reply = discord.downloads, await table.gm.send("campaign import", file=file)
        await until(lambda: discord.downloads > earlier, "the download")
        yield reply


def assert_whole(database):
    assert query(database, "PRAGMA integrity_check") == [("ok",)]
    assert query(database, "PRAGMA foreign_key_check") == []


def assert_gave_up(process, *words):
    """It failed, and its last few lines say why."""
    message = [line for line in process.log.splitlines() if " INFO " not in line]
    assert process.code == 1, process
    assert len(message) <= 4, process
    assert all(word in "\n".join(message) for word in words), process


def damage_table(database, name):
    """Overwrite the root page of one table."""
    query(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    ((page, size),) = query(
        database, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", name
    )
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
