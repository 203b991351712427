import asyncio
import sqlite3
import time
from contextlib import closing

import pytest

from bot.account import Account, Accounts
from bot.storage import cache, campaigns
from bot.storage.boards import Stop, StoppedBoard
from bot.storage.commits import Commit
from bot.storage.database import once
from bot.storage.history import Author, Concern, NewEntry
from bot.storage.state import Board
from bot.storage.store import open_store
from rules.campaign.draft import Draft
from rules.gametime import DAY
from rules.profile import Stat
from rules.roster import add_character

ANN = 1234567890123456789


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "bot.db") as store:
        yield store


async def add(store, server_id, *names, newcomers=()):
    """One change, which adds these characters to the server's campaign."""
    async with store.lock(server_id):
        server = await store.load(server_id)
        draft = Draft(server.campaign_in().campaign)
        ids = [add_character(draft, name, {Stat.W: 5, Stat.T: 3}).id for name in names]
        entry = NewEntry(Author(1, True), Accounts(Account("Added")), dict.fromkeys(ids, Concern(True, True)))
        return await store.commit(server, Commit(server.campaign_in(), dict(newcomers), entry, draft.patch()))


async def count(store, table):
    return (await store.database.read(f"SELECT count(*) FROM {table}"))[0][0]


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


async def test_the_cap_on_memory_holds_as_servers_grow(store, monkeypatch):
    monkeypatch.setattr(cache, "CHARACTERS_IN_MEMORY", 30)
    for server_id in range(1, 6):
        await store.peek(server_id)
    for server_id in range(1, 6):
        await add(store, server_id, *"ABCDEFGH")
        assert store.cache.weight <= 30
    assert [id for id in range(1, 6) if store.cache.get(id)] == [4, 5]
    await store.peek(4)
    assert len((await store.peek(1)).campaign_in().campaign.characters) == 8
    assert [id for id in range(1, 6) if store.cache.get(id)] == [1, 4], "a read counts as a use"


async def long_history(store, server_id):
    hosted = await add(store, server_id, "Zacharias")
    with_numbers = "WITH RECURSIVE n(number) AS (SELECT 2 UNION SELECT number + 1 FROM n WHERE number < 5000)"
    for insert in (
        "INSERT INTO history SELECT * FROM ({} SELECT ?, number, 1, 1, 0, 0, 0, NULL, NULL, NULL FROM n)",
        "INSERT INTO concerns SELECT * FROM ({} SELECT ?, number % 7 + 10, number, 1, 1, NULL, NULL FROM n)",
    ):
        await store.database.write(once(insert.format(with_numbers), hosted.id))
    return hosted


async def test_other_servers_write_while_a_long_history_is_deleted(store, tmp_path):
    hosted = await long_history(store, 1)
    deleting = asyncio.create_task(store.delete(await store.load(1), hosted))
    await add(store, 2, "Hans")
    await add(store, 2, "Greta")
    assert await count(store, "history") > 2, "they were answered before the deletion had ended"
    assert not (await deleting).campaigns
    assert [await count(store, table) for table in ("campaigns", "history", "concerns", "undo")] == [1, 2, 2, 2]
    assert b"Zacharias" not in on_disk(tmp_path)


async def test_a_deletion_that_a_crash_cut_short_stands_and_is_finished_by_the_sweep(store):
    hosted = await long_history(store, 1)
    await store.database.write(campaigns.detach_campaign(hosted.id))
    assert not (await campaigns.load_server(store.database, 1)).campaigns
    await store.sweep({1}, time.time())
    assert [await count(store, table) for table in ("campaigns", "history", "characters")] == [0, 0, 0]


async def test_forgetting_does_not_wait_for_a_backup_and_is_scrubbed_after_it(store, tmp_path):
    await add(store, 1, "Hans", newcomers={ANN: 5})
    with closing(sqlite3.connect(tmp_path / "bot.db")) as backup:
        backup.executescript("BEGIN")
        backup.execute("SELECT * FROM people").fetchall()
        assert not (await store.forget(await store.load(1), ANN)).people
        await add(store, 2, "Greta")
    await store.do_chores()
    assert ANN.to_bytes(8) not in on_disk(tmp_path)


class Calendar:
    """The wall clock, which a test moves on by days."""

    def __init__(self, store):
        self.store, self.now = store, 1_800_000_000

    async def keeps(self, days, present=()):
        """Whether server 1 still has its campaign after so many more days and a sweep."""
        self.now += days * DAY
        await self.store.sweep(set(present), self.now)
        return (await self.store.peek(1)).campaign_in().saved


@pytest.fixture
async def calendar(store, monkeypatch):
    calendar = Calendar(store)
    monkeypatch.setattr(time, "time", lambda: calendar.now)
    store.note_use(1)
    await add(store, 1, "Hans", newcomers={ANN: 5})
    return calendar


async def test_a_server_without_the_bot_user_is_kept_for_a_year_after_its_last_command(store, calendar):
    assert await calendar.keeps(0) and await calendar.keeps(364)
    store.note_use(1)
    assert await calendar.keeps(364)
    assert not await calendar.keeps(1)
    assert [await count(store, table) for table in ("campaigns", "people", "servers")] == [0, 0, 0]


async def test_a_server_with_the_bot_user_is_kept_however_idle_and_for_30_days_after(calendar):
    assert await calendar.keeps(1000, present={1})
    assert await calendar.keeps(0) and await calendar.keeps(29)
    assert not await calendar.keeps(1)


async def test_a_server_that_kicks_the_bot_user_and_plays_on_is_kept(store, calendar):
    await store.note_departure(1, calendar.now)
    calendar.now += 60
    store.note_use(1)
    assert await calendar.keeps(364)
    assert not await calendar.keeps(1)


async def test_a_change_counts_as_a_use_even_if_a_crash_lost_the_note(store, calendar):
    await store.note_departure(1, calendar.now)
    assert await calendar.keeps(29)
    await add(store, 1, "Greta")
    assert await calendar.keeps(100)


async def test_a_use_costs_no_write_and_is_saved_on_closing(tmp_path):
    async with open_store(tmp_path / "bot.db") as store:
        store.note_use(1)
        assert await count(store, "servers") == 0
    async with open_store(tmp_path / "bot.db") as store:
        assert await count(store, "servers") == 1


@pytest.mark.parametrize(("size", "kept"), [(100, 300), (2**14, 32)])
async def test_a_campaign_keeps_its_newest_300_long_orders_or_a_mebibyte_of_them(store, size, kept):
    other, hosted = await add(store, 2, "Greta"), await add(store, 1, "Hans")
    await store.keep_orders(await store.load(2), other, {1: "another campaign's"})
    await store.keep_orders(await store.load(1), hosted, dict.fromkeys(range(400), "ż" * size))
    assert [id for id in range(400) if await store.kept_order(hosted.id, id)] == list(range(400 - kept, 400))
    assert await store.kept_order(other.id, 1)


async def test_a_stopped_board_is_tried_for_a_week(store, calendar):
    board = Board(channel=7, message=8)
    hosted = await store.set_board(1, (await store.load(1)).campaign_in().id, board)
    await store.delete(await store.load(1), hosted)
    await calendar.keeps(6)
    assert await store.stopped_boards() == [StoppedBoard(board, Stop.DELETED)]
    await calendar.keeps(1)
    assert await count(store, "stopped_boards") == 0
