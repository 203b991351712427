"""The servers in use, kept in memory, and changes written to disk before they are published there."""

import asyncio
import sqlite3
from collections import OrderedDict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec import Struct

from bot.storage import campaigns, files, history, housekeeping
from bot.storage.database import Database
from bot.storage.history import Line, UndoStep
from bot.storage.state import Board, GMs, HostedCampaign, Server
from rules.campaign.draft import Patch

CHARACTERS_IN_MEMORY = 4000


class Commit(Struct):
    """One transaction. `hosted` is as it was, but for any change to its GMs or its board."""

    hosted: HostedCampaign
    newcomers: dict[int, int]
    line: Line | None = None
    patch: Patch | None = None
    rolled: bool = False
    reverses: UndoStep | None = None


class Store:
    """Whoever changes a server holds its lock from loading it until the change is published."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._servers: OrderedDict[int, Server] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, server_id: int) -> asyncio.Lock:
        return self._locks.setdefault(server_id, asyncio.Lock())

    async def load(self, server_id: int) -> Server:
        """For the holder of the lock."""
        if server_id not in self._servers:
            server = await self.database.read(campaigns.load_server, server_id)
            held = sum(map(_weight, self._servers.values()))
            while held > CHARACTERS_IN_MEMORY:
                held -= _weight(self._servers.popitem(last=False)[1])
            self._servers[server_id] = server
        self._servers.move_to_end(server_id)
        return self._servers[server_id]

    async def peek(self, server_id: int) -> Server:
        """For readers, who need not wait for a change under way."""
        if server := self._servers.get(server_id):
            return server
        async with self.lock(server_id):
            return await self.load(server_id)

    async def commit(self, server: Server, change: Commit) -> HostedCampaign:
        before = change.hosted
        patched, depth = before, before.undo_depth
        if change.patch:
            patched = before.patched(change.patch)
            undoing = change.reverses and not change.reverses.line.undone
            depth += -1 if undoing else 1
        length = before.history_length + bool(change.line)
        after = replace(patched, undo_depth=depth, history_length=length, saved=True)
        try:
            await self.database.write(_write, change, after)
        except BaseException:
            # After a failing disk or a cancelled wait, only the file knows whether the change is in it.
            self._servers.pop(server.id, None)
            raise
        server.people |= change.newcomers
        server.campaigns[after.channel] = after
        return after

    async def keep_order(self, server: Server, hosted: HostedCampaign, payload: str) -> int:
        id = await self.database.write(housekeeping.keep_order, hosted, payload)
        if not hosted.saved:
            server.campaigns[hosted.channel] = replace(hosted, saved=True)
        return id

    async def delete(self, hosted: HostedCampaign) -> None:
        await self.database.write(campaigns.delete_campaign, hosted)
        await self._erased(hosted.server)

    async def forget(self, server: Server, discord_id: int) -> None:
        person = server.people.get(discord_id)
        without = [
            replace(hosted, gms=GMs(hosted.gms.people - {person}, hosted.gms.roles))
            for hosted in server.campaigns.values()
            if person in hosted.gms.people
        ]
        await self.database.write(campaigns.forget, server.id, discord_id, without)
        await self._erased(server.id)

    async def sweep(self, present: set[int], unix_time: float) -> None:
        for server_id in await self.database.write(housekeeping.sweep, present, unix_time):
            await self._erased(server_id)

    async def kept_order(self, campaign_id: int, id: int) -> str | None:
        return await self.database.read(housekeeping.kept_order, campaign_id, id)

    async def campaigns_with_boards(self) -> list[tuple[int, int]]:
        """The server and channel of each."""
        return await self.database.read(campaigns.campaigns_with_boards)

    async def set_board(self, server_id: int, campaign_id: int, board: Board | None) -> HostedCampaign | None:
        """For the holder of the lock. Returns the campaign with its new board, or None if the campaign is gone."""
        server = await self.load(server_id)
        for hosted in server.campaigns.values():
            if hosted.id == campaign_id:
                return await self.commit(server, Commit(replace(hosted, board=board), {}))
        return None

    async def synced_digest(self, application: int) -> str | None:
        return await self.database.read(housekeeping.synced_digest, application)

    async def note_sync(self, application: int, digest: str) -> None:
        await self.database.write(housekeeping.note_sync, application, digest)

    async def note_departure(self, server_id: int, unix_time: float) -> None:
        await self.database.write(housekeeping.note_departure, server_id, unix_time)

    async def note_return(self, server_id: int) -> None:
        await self.database.write(housekeeping.note_return, server_id)

    async def _erased(self, server_id: int) -> None:
        self._servers.pop(server_id, None)
        with suppress(sqlite3.Error):  # The deletion stands, and the log is overwritten in time.
            await self.database.read(campaigns.scrub)


def _weight(server: Server) -> int:
    """In characters. A server takes as much room as a few of them, even when it is empty."""
    return 4 + sum([len(hosted.campaign.characters) for hosted in server.campaigns.values()])


def _write(sql: sqlite3.Connection, change: Commit, after: HostedCampaign) -> None:
    before, patch = change.hosted.campaign, change.patch
    if not patch or not change.hosted.saved or patch.world != before.world:
        campaigns.save_campaign(sql, after)
    campaigns.save_people(sql, after.server, change.newcomers)
    if change.line:
        history.add_line(sql, after, change.line)
    if patch:
        campaigns.save_characters(sql, after.id, patch.characters)
        if change.reverses:
            history.reverse(sql, after.id, change.reverses, patch.inverse(before))
        else:
            history.push(sql, after, change.rolled, patch.inverse(before))


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    with files.claim(path):
        connection = files.connect(path)
        async with Database(lambda: connection) as database:
            assert isinstance(database, Database)
            yield Store(database)
