import asyncio
import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from bot.storage import database as database_module
from bot.storage import files
from bot.storage.database import once, open_database


@pytest.fixture
def path(tmp_path):
    files.prepare(path := tmp_path / "bot.db")
    return path


@pytest.fixture
async def database(path):
    async with open_database(path) as database:
        yield database


class Disk:
    """Counts the commits, and holds each back while it is not `free`."""

    def __init__(self):
        self.commits, self.settings, self.reached, self.free = 0, None, asyncio.Event(), asyncio.Event()
        self.free.set()


@pytest.fixture
def disk(monkeypatch):
    disk, commit = Disk(), aiosqlite.Connection.commit

    async def held(connection):
        disk.settings = await connection.execute_fetchall("SELECT * FROM pragma_journal_mode, pragma_synchronous")
        disk.reached.set()
        await disk.free.wait()
        await commit(connection)
        disk.commits += 1

    monkeypatch.setattr(aiosqlite.Connection, "commit", held)
    return disk


def add(id):
    return once("INSERT INTO servers (id) VALUES (?)", id)


async def ids(database):
    return [id for (id,) in await database.read("SELECT id FROM servers ORDER BY id")]


async def test_every_commit_is_flushed(database, disk):
    await database.write(add(1))
    assert disk.settings == [("wal", 2)]


async def test_both_connections_ask_macos_for_a_full_flush(path, monkeypatch):
    flushes, close = [], aiosqlite.Connection.close

    async def noting(connection):
        flushes.extend(await connection.execute_fetchall("SELECT * FROM pragma_fullfsync, pragma_checkpoint_fullfsync"))
        await close(connection)

    monkeypatch.setattr(aiosqlite.Connection, "close", noting)
    async with open_database(path):
        pass
    assert flushes == [(1, 1), (1, 1)]


async def test_writes_that_arrive_during_a_flush_share_the_next_and_none_is_answered_early(database, disk):
    disk.free.clear()
    writes = [asyncio.create_task(database.write(add(0)))]
    await disk.reached.wait()
    writes += [asyncio.create_task(database.write(add(id))) for id in range(1, 50)]
    assert await ids(database) == [], "a read neither waits nor sees what is not yet on disk"
    assert not any(write.done() for write in writes)
    disk.free.set()
    await asyncio.gather(*writes)
    assert (disk.commits, await ids(database)) == (2, list(range(50)))


async def test_a_failing_write_is_undone_whole_and_spoils_no_other(database):
    good = [database.write(add(id), add(id + 100)) for id in range(8)]
    bad = database.write(add(50), add(50))
    results = await asyncio.gather(*good[:3], bad, *good[3:], return_exceptions=True)
    assert isinstance(results.pop(3), sqlite3.IntegrityError)
    assert results == [None] * 8
    assert await ids(database) == [*range(8), *range(100, 108)]


async def test_each_write_keeps_the_order_of_its_own_statements(database):
    remove = "DELETE FROM servers WHERE id = ?"
    await asyncio.gather(database.write(add(1), once(remove, 1)), database.write(once(remove, 2), add(2)))
    assert await ids(database) == [2]


async def test_a_cancelled_caller_waits_until_its_write_is_over(database, disk):
    disk.free.clear()
    write = asyncio.create_task(database.write(add(1)))
    await disk.reached.wait()
    write.cancel()
    await ids(database)
    assert not write.done()
    disk.free.set()
    with pytest.raises(asyncio.CancelledError):
        await write
    assert await ids(database) == [1]


async def test_another_programs_lock_fails_all_who_wait_and_nobody_after(path, monkeypatch):
    monkeypatch.setattr(database_module, "SECONDS_TO_WAIT_FOR_A_LOCK", 0)
    async with open_database(path) as database:
        with closing(sqlite3.connect(path)) as other:
            other.execute("BEGIN IMMEDIATE")
            results = await asyncio.gather(*(database.write(add(id)) for id in range(3)), return_exceptions=True)
        assert all("locked" in database_module.trouble(error) for error in results)
        await database.write(add(7))
        assert await ids(database) == [7]
