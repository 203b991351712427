"""The servers in use, kept in memory, and changes written to disk before they are published there."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.storage import boards, campaigns, files, pending, quota, retention
from bot.storage.boards import Stop, StoppedBoard
from bot.storage.commits import Commit
from bot.storage.database import Database, Statement, once, open_database
from bot.storage.state import WHOLE_SERVER, GMs, HostedCampaign, Server, random_id

SECONDS_BETWEEN_CHORES = 60
CHARACTERS_IN_MEMORY = 4000
# Past this many in memory, a server keeps only the campaign in use there, so that it cannot evict all other servers.
CHARACTERS_OF_ONE_SERVER = 1000
# Even an empty server takes as much memory as a few characters.
_SIZE_OF_AN_EMPTY_SERVER = 4

log = logging.getLogger(__name__)


Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_Method = Callable[Concatenate["Store", Arguments], Coroutine[Any, Any, Result]]


def _on_the_main_loop(method: _Method[Arguments, Result]) -> _Method[Arguments, Result]:
    """Run the method on the main event loop, even when a heavy action calls it from a worker thread.

    Every method that an action can reach needs this if it writes or uses the cache.
    """

    @wraps(method)
    async def call(store: "Store", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        work = method(store, *args, **kwargs)
        if asyncio.get_running_loop() is store.loop:
            return await work
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, store.loop))

    return call


class Store:
    """Whoever changes a server holds its lock from loading it until the change is published.

    A query that needs neither the lock nor the cache is called directly, with `database`.
    """

    def __init__(self, database: Database) -> None:
        self.database, self.loop = database, asyncio.get_running_loop()
        self.cache: LRUCache[int, Server] = LRUCache(CHARACTERS_IN_MEMORY, getsizeof=_cache_size)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unsaved_uses: dict[int, float] = {}
        self._log_holds_erased_rows = False

    def lock(self, server_id: int) -> asyncio.Lock:
        return self._locks.setdefault(server_id, asyncio.Lock())

    @_on_the_main_loop
    async def load(self, server_id: int, *places: int) -> Server:
        """Load a server, and the characters of the campaign played in these channels. The caller holds its lock."""
        server = self.cache.get(server_id) or await campaigns.load_server(self.database, server_id)
        await self.with_characters(server, server.campaign_in(*places))
        return server

    async def peek(self, server_id: int, *places: int) -> Server:
        """As `load`, but read-only and without the lock. It waits for the lock only if the campaign is not cached."""
        server = self.cache.get(server_id)
        if server and server.campaign_in(*places).is_loaded:
            return server
        async with self.lock(server_id):
            return await self.load(server_id, *places)

    @_on_the_main_loop
    async def with_characters(self, server: Server, hosted: HostedCampaign) -> HostedCampaign:
        """Load a campaign's characters, which may unload those of the server's others. The caller holds its lock."""
        loaded = hosted if hosted.is_loaded else await campaigns.load_characters(self.database, hosted)
        server.campaigns[loaded.channel] = loaded
        if server.characters_loaded > CHARACTERS_OF_ONE_SERVER:
            for channel, other in server.campaigns.items():
                if other is not loaded and other.saved:
                    server.campaigns[channel] = other.unloaded(len(other.campaign.characters))
        self.cache[server.id] = server
        return loaded

    async def commit(self, server: Server, change: Commit, *also: Statement) -> HostedCampaign:
        """Save a change, with any further statements in the same transaction, and then publish it."""
        outcome = change.outcome()
        await self._publish(server, outcome, change.newcomers, [*change.statements(outcome), *also])
        return outcome

    @_on_the_main_loop
    async def _publish(
        self, server: Server, outcome: HostedCampaign, newcomers: dict[int, int], statements: list[Statement]
    ) -> None:
        await self._write(server.id, *statements)
        server.people |= newcomers
        server.campaigns[outcome.channel] = outcome
        self.cache[server.id] = server  # Storing it again makes the cache recompute its size.
        server.bytes_to_spare -= quota.most_added_by(statements)
        if server.bytes_to_spare < 0:
            with suppress(sqlite3.Error):  # The change stands, and the next one tries again.
                server.bytes_to_spare = await quota.enforce(self.database, server.id)

    async def keep_orders(self, server: Server, hosted: HostedCampaign, payloads: Mapping[int, str]) -> None:
        """Keep orders that are too long for their buttons, each under the number that its button carries."""
        await self.commit(server, Commit(hosted), *pending.keep_orders(hosted.id, payloads))

    async def keep_import(self, hosted: HostedCampaign, file: str) -> int:
        """Keep a file until its question is answered, and return the number that the buttons are to carry."""
        id = random_id()
        await self._write(hosted.server, pending.keep_import(hosted.id, id, file))
        return id

    async def discard_import(self, hosted: HostedCampaign) -> None:
        await self._write(hosted.server, pending.delete_import(hosted.id))
        await self.scrub()

    @_on_the_main_loop
    async def delete(self, server: Server, hosted: HostedCampaign) -> None:
        """Delete a campaign, which leaves `server` stale. The server-wide campaign's GMs carry over to the next."""
        statements = [campaigns.detach_campaign(hosted.id)]
        if hosted.board:
            statements.append(boards.note_stopped(StoppedBoard(hosted.board, Stop.DELETED)))
        staying = hosted.gms if hosted.channel == WHOLE_SERVER else GMs()
        if staying.anyone:
            statements.append(campaigns.save_campaign(HostedCampaign(server.id, gms=staying)))
        if not any(other.saved and other.id != hosted.id for other in server.campaigns.values()):
            leaving = [discord_id for discord_id, person in server.people.items() if person not in staying.people]
            statements.append(campaigns.delete_people(server.id, leaving))
        await self._write(server.id, *statements)
        self.cache.pop(server.id, None)
        with suppress(sqlite3.Error):  # The deletion stands, and the next sweep clears what is left.
            await campaigns.clear_detached(self.database, hosted.id)
        await self.scrub()

    @_on_the_main_loop
    async def forget(self, server: Server, discord_id: int) -> None:
        """Remove a Discord id from all of a server's records, which leaves `server` stale."""
        person = server.people.get(discord_id)
        statements = [
            campaigns.delete_people(server.id, [discord_id]),
            *pending.delete_mentions([hosted.id for hosted in server.campaigns.values()], discord_id),
        ]
        for hosted in server.campaigns.values():
            if person in hosted.gms.people:
                gms = GMs(hosted.gms.people - {person}, hosted.gms.roles)
                statements.append(campaigns.save_campaign(replace(hosted, gms=gms)))
        await self._write(server.id, *statements)
        self.cache.pop(server.id, None)
        await self.scrub()

    @_on_the_main_loop
    async def scrub(self) -> None:
        """Remove deleted rows from the write-ahead log. If a backup or an error prevents it, `do_chores` retries."""
        self._log_holds_erased_rows = True
        with suppress(sqlite3.Error):
            self._log_holds_erased_rows = not await self.database.empty_log()

    def note_use(self, server_id: int) -> None:
        """Record the time of a command. `do_chores` saves it later, so that a read never waits for a disk flush."""
        self._unsaved_uses[server_id] = time.time()

    async def note_departure(self, server_id: int, unix_time: float) -> None:
        async with self.lock(server_id):
            await self.database.write(retention.note_departures({server_id}, unix_time))

    async def note_return(self, server_id: int) -> None:
        async with self.lock(server_id):
            await self.database.write(retention.note_members({server_id}))

    async def sweep(self, present: set[int], unix_time: float) -> None:
        """Delete expired data. `present` is every server that has the bot user, including those in an outage."""
        await self._save_uses()
        members = await retention.members(self.database)
        await self.database.write(
            retention.note_members(present - members),
            retention.note_departures(members - present, unix_time),
            *pending.delete_expired(unix_time),
            boards.delete_expired(unix_time),
        )
        for server_id in await retention.expired(self.database, unix_time):
            await self._detach_if_still_expired(server_id, unix_time)
        for campaign_id in await campaigns.detached_campaigns(self.database):
            await campaigns.clear_detached(self.database, campaign_id)
        await self.scrub()

    async def synced_checksum(self, application: int) -> str | None:
        rows = await self.database.read("SELECT digest FROM synced_commands WHERE application = ?", application)
        return rows[0][0] if rows else None

    async def note_sync(self, application: int, digest: str) -> None:
        await self.database.write(once("INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", application, digest))

    async def do_chores(self) -> None:
        """The background writes: the times of last use, and any scrub that could not finish."""
        try:
            await self._save_uses()
        except sqlite3.Error as error:
            log.warning("The times of the latest commands were not saved, and will be tried again: %s", error)
        if self._log_holds_erased_rows:
            await self.scrub()

    @_on_the_main_loop
    async def _write(self, server_id: int, *statements: Statement) -> None:
        try:
            await self.database.write(*statements)
        except BaseException:
            # After an error or a cancellation the write may or may not be on disk, so drop the cached copy.
            self.cache.pop(server_id, None)
            raise

    async def _save_uses(self) -> None:
        if uses := dict(self._unsaved_uses):
            await self.database.write(retention.note_uses(uses))
            self._unsaved_uses = {id: used for id, used in self._unsaved_uses.items() if used != uses.get(id)}

    async def _detach_if_still_expired(self, server_id: int, unix_time: float) -> None:
        """Check again under the lock, since a command may have come since the sweep began."""
        async with self.lock(server_id):
            await self._save_uses()
            if await retention.expired(self.database, unix_time, only=server_id):
                self.cache.pop(server_id, None)
                await self.database.write(*retention.detach_server(server_id))


def _cache_size(server: Server) -> int:
    return min(CHARACTERS_IN_MEMORY, _SIZE_OF_AN_EMPTY_SERVER + server.characters_loaded)


async def _keep_doing_chores(store: Store) -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_CHORES)
        await store.do_chores()


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    with files.claim(path):
        files.prepare(path)
        async with open_database(path) as database:
            store = Store(database)
            chores = asyncio.create_task(_keep_doing_chores(store))
            try:
                yield store
            finally:
                chores.cancel()
                await store.do_chores()
