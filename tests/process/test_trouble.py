"""When the disk, the database or Discord fails, the bot says what is true and the data stays whole."""

import sqlite3
from contextlib import closing

import pytest

from tests.process.kit import (
    assert_gave_up,
    assert_whole,
    busy,
    damage_table,
    linux_only,
    seat,
    wounds,
)
from tests.standin.waiting import until


def assert_apology(reply, cause):
    assert reply.private and cause in reply and "nothing was changed" in reply, reply


async def assert_carries_on(host, table, left):
    """Hans has `left` W, can lose one more, and the file agrees."""
    assert f"{left}/20" in await table.gm("status", character="Hans")
    await table.gm("damage", character="Hans", wounds=1)
    await host.restart()
    assert await wounds(table) == left - 1
    assert_whole(host.database)


@linux_only
async def test_a_full_disk(host, table):
    # The log has room for a part of the next change only.
    host.bot.cap("FSIZE", host.database.with_name("bot.db-wal").stat().st_size + 5000)
    assert_apology(await table.gm("damage", character="Hans", wounds=5), "disk is full")
    assert await wounds(table) == 20
    host.bot.cap("FSIZE", None)
    await assert_carries_on(host, table, 20)


async def test_a_locked_database(host, table):
    with closing(sqlite3.connect(host.database, timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert_apology(await table.gm("damage", character="Hans", wounds=5), "locked")
        assert await wounds(table) == 20
    await assert_carries_on(host, table, 20)


async def test_a_database_damaged_while_running(host, table):
    damage_table(host.database, "undo")
    assert_apology(await table.gm("damage", character="Hans", wounds=5), "damaged")
    assert host.query("SELECT state ->> '$.pools[0].wounds' FROM characters") == [(20,)]
    assert host.query("SELECT count(*) FROM history") == [(1,)]
    assert await host.bot.stop() == 0
    assert "damaged" in host.bot.log


async def test_an_unreadable_record_spoils_only_its_own_server(host, table):
    host.query("UPDATE characters SET state = '{\"id\": 1}'")
    other = await seat(host)
    await host.restart()
    assert_apology(await table.gm("damage", character="Hans", wounds=5), "cannot read")
    assert await wounds(other) == 20


async def test_a_database_damaged_before_the_start_is_left_alone(host, table):
    await host.bot.stop()
    damage_table(host.database, "characters")
    before = host.database.read_bytes()
    assert_gave_up(await host.run(), "damaged", "sawbones restore")
    assert host.database.read_bytes() == before


async def test_a_newer_database_is_left_alone(host, table):
    await host.bot.stop()
    host.query("PRAGMA user_version = 999")
    before = host.database.read_bytes()
    assert_gave_up(await host.run(), "newer")
    assert host.database.read_bytes() == before


async def test_a_second_copy_is_turned_away_even_by_another_path(host, table):
    (link := host.folder / "link.db").symlink_to(host.database)
    for path in (host.database, link):
        host.settings["SAWBONES_DB"] = str(path)
        assert_gave_up(await host.run(), "already running")
    await assert_carries_on(host, table, 20)


async def test_a_rejected_card_is_owned_up_to_at_once(host, table):
    host.discord.rejections = 1
    reply = await table.gm("damage", character="Hans", wounds=5)
    assert reply.private and "saved" in reply
    assert await wounds(table) == 15


@pytest.mark.parametrize("polite", [False, True], ids=["cut", "closed"])
async def test_a_dropped_gateway_loses_neither_the_command_under_way_nor_the_next(host, table, polite):
    gateway = host.discord.gateway
    async with busy(table) as importing:
        await gateway.hang_up(4000) if polite else gateway.cut()
        await until(lambda: gateway.sessions == 2, host.bot)
    await until(lambda: importing.button("Confirm"), importing)
    await table.gm("damage", character="Hans", wounds=1)
    assert await wounds(table) == 19
