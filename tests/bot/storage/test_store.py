import asyncio
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

import pytest

from bot.account import Account, Accounts, Part
from bot.storage import campaigns, history, quota
from bot.storage import store as store_module
from bot.storage.boards import Stop, StoppedBoard, stopped_boards
from bot.storage.commits import Commit
from bot.storage.database import once
from bot.storage.history import Author, Concern, NewEntry
from bot.storage.pending import kept_order
from bot.storage.state import Board, HostedCampaign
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


async def add(store, server_id, *names, newcomers=(), channel=0, words=""):
    """One change, which adds these characters to the server's campaign."""
    async with store.lock(server_id):
        server = await store.load(server_id, channel)
        hosted = server.campaigns.get(channel) or HostedCampaign(server_id, channel)
        draft = Draft(hosted.campaign)
        ids = [add_character(draft, name, {Stat.W: 5, Stat.T: 3}).id for name in names]
        account = Account(f"Added{words}", parts={id: Part("Someone", ["is added"]) for id in ids})
        entry = NewEntry(Author(1, True), Accounts(account), dict.fromkeys(ids, Concern(True, True)))
        return await store.commit(server, Commit(hosted, dict(newcomers), entry, draft.patch()))


async def count(store, table):
    return (await store.database.read(f"SELECT count(*) FROM {table}"))[0][0]


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


async def test_the_cap_on_memory_holds_as_servers_grow(tmp_path, monkeypatch):
    monkeypatch.setattr(store_module, "CHARACTERS_IN_MEMORY", 30)
    async with open_store(tmp_path / "bot.db") as store:
        for server_id in range(1, 6):
            await store.peek(server_id)
        for server_id in range(1, 6):
            await add(store, server_id, *"ABCDEFGH")
        assert sorted(store.cache) == [4, 5]
        await store.peek(4)
        assert len((await store.peek(1)).campaign_in().campaign.characters) == 8
        assert sorted(store.cache) == [1, 4], "a read counts as a use"


async def test_a_server_of_full_campaigns_evicts_no_other_and_is_read_a_campaign_at_a_time(store):
    await add(store, 2, "Hans")
    for channel in range(1, 10):
        await add(store, 1, *[f"Rat {channel}"] * 500, channel=channel)
    assert sorted(store.cache) == [1, 2]

    store.cache.clear()
    server = await store.peek(1, 7)
    assert [channel for channel, hosted in server.campaigns.items() if hosted.is_loaded] == [7]
    assert len(server.campaign_in(8).campaign.characters) == 500
    with pytest.raises(RuntimeError, match="not in memory"):
        list(server.campaign_in(8).view.characters.values())
    for channel in range(1, 10):
        server = await store.peek(1, channel)
        assert {each.name for each in server.campaign_in(channel).view.characters.values()} == {f"Rat {channel}"}
        assert server.characters_loaded <= 1000


async def column(store, sql, *parameters):
    return [value for (value,) in await store.database.read(sql, *parameters)]


async def bytes_held(store, hosted):
    """The bytes of a campaign's undo steps and of its history, counted from the rows themselves."""
    sizes = {}
    for table in ("undo", "history", "concerns"):
        rows = await store.database.read(f"SELECT * FROM {table} WHERE campaign = ?", hosted.id)
        sizes[table] = sum(50 + sum(len(each.encode()) for each in row if isinstance(each, str)) for row in rows)
    return sizes["undo"], sizes["history"] + sizes["concerns"]


async def undo(store, server_id):
    server = await store.load(server_id)
    hosted = server.campaign_in()
    step = await history.step_at(store.database, hosted.id, hosted.undo_depth)
    entry = NewEntry(Author(1, True), Accounts(None), {})
    return await store.commit(server, Commit(hosted, entry=entry, patch=step.patch, reverses=step))


@pytest.fixture
def small_quota(monkeypatch):
    monkeypatch.setattr(quota, "BYTES_FOR_A_SERVER", 100_000)
    monkeypatch.setattr(quota, "BYTES_OF_UNDO_SPARED", 1000)


async def test_past_its_quota_a_server_loses_its_oldest_undo_steps_and_then_its_oldest_history(store, small_quota):
    elsewhere, modest = await add(store, 2, "Greta"), await add(store, 1, "Hans", channel=5)
    lost = []
    for length in range(1, 100):
        hosted = await add(store, 1, "Rat", words="ż" * 1000)
        assert sum(await bytes_held(store, hosted) + await bytes_held(store, modest)) <= 100_000
        steps = await column(store, "SELECT depth FROM undo WHERE campaign = ?", hosted.id)
        entries = await column(store, "SELECT number FROM history WHERE campaign = ? ORDER BY 1", hosted.id)
        assert len(steps) >= min(length, 3)
        for kept in (steps, entries):
            assert kept == list(range(length + 1 - len(kept), length + 1)), "the newest stay"
        lost.append((len(steps) < length, len(entries) < length))
    assert list(dict.fromkeys(lost)) == [(False, False), (True, False), (True, True)]
    assert len(hosted.campaign.characters) == 99
    assert await count(store, "concerns") == len(entries) + 2
    assert all([await history.step_at(store.database, other.id, 1) for other in (elsewhere, modest)])


async def test_the_count_of_bytes_follows_every_kind_of_write(store, small_quota):
    for _ in range(3):
        for _ in range(20):
            await add(store, 1, *"ABCDEFGH", words="ż" * 1000)
        hosted = await undo(store, 1)
        assert await store.database.read("SELECT undo, history FROM usage") == [await bytes_held(store, hosted)]


@pytest.mark.parametrize(("spared", "left"), [(0, [1, 2]), (10**6, [])])
async def test_the_quota_never_makes_redo_skip_a_step(store, monkeypatch, spared, left):
    for name in "ABC":
        await add(store, 1, name)
    for _ in "ABC":
        hosted = await undo(store, 1)
    monkeypatch.setattr(quota, "_ENTRIES_AT_A_TIME", 1)
    monkeypatch.setattr(quota, "BYTES_FOR_A_SERVER", sum(await bytes_held(store, hosted)) - 1)
    monkeypatch.setattr(quota, "BYTES_OF_UNDO_SPARED", spared)
    await quota.enforce(store.database, 1)
    assert await column(store, "SELECT depth FROM undo") == left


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
    await deleting
    assert not (await store.load(1)).campaign_in().saved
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
        await store.forget(await store.load(1), ANN)
        assert not (await store.load(1)).people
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
    assert [id for id in range(400) if await kept_order(store.database, hosted.id, id)] == list(range(400 - kept, 400))
    assert await kept_order(store.database, other.id, 1)


async def test_a_stopped_board_is_tried_for_a_week(store, calendar):
    board = Board(channel=7, message=8)
    server = await store.load(1)
    hosted = await store.commit(server, Commit(replace(server.campaign_in(), board=board)))
    await store.delete(await store.load(1), hosted)
    await calendar.keeps(6)
    assert await stopped_boards(store.database) == [StoppedBoard(board, Stop.DELETED)]
    await calendar.keeps(1)
    assert await count(store, "stopped_boards") == 0
