"""The two SQLite connections: a reader, and a writer that batches waiting writes into one transaction."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

SECONDS_TO_WAIT_FOR_A_LOCK = 2
_MILLISECONDS_TO_WAIT_FOR_READERS = 50

# On macOS, only `fullfsync` makes a flush reach the disk itself.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON"

Row = Sequence[Any]

_LOCKED = "another program has the database locked"
_TROUBLE = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_NOTADB: "the database is damaged",
    sqlite3.SQLITE_READONLY: "the database cannot be written",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for an error that did not come from SQLite itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def trouble(error: sqlite3.Error) -> str:
    return _TROUBLE.get(error_code(error), "the database failed")


class Statement(NamedTuple):
    """SQL that changes something, to be run once for each row of parameters."""

    sql: str
    rows: Sequence[Row]


def once(sql: str, *parameters: object) -> Statement:
    return Statement(sql, [parameters])


@dataclass
class _Write:
    statements: list[Statement]
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    error: Exception | None = None


class Database:
    """Group commit: a disk flush is slow, so all the writes that arrive during one flush share the next."""

    def __init__(self, writer: aiosqlite.Connection, queued: list[Statement], reader: aiosqlite.Connection) -> None:
        """The writer's `commit` runs the `queued` statements."""
        self._writer, self._queued, self._reader = writer, queued, reader
        self._writer_lock = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._writing: asyncio.Task[None] | None = None

    async def read(self, sql: str, *parameters: object) -> list[Row]:
        """The rows as last committed. It never waits for a write."""
        return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, *statements: Statement) -> None:
        """All of the statements are on disk when this returns, and none of them if it raises an error."""
        write = _Write([statement for statement in statements if statement.rows])
        self._waiting.append(write)
        if not self._writing:
            self._writing = asyncio.create_task(self._write_all())
        try:
            await write.finished.wait()
        finally:
            # Even a cancelled caller must keep its server's lock until the write is over.
            await write.finished.wait()
        if write.error:
            raise write.error

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, which keeps deleted rows for a while. False if a long read is in the way."""
        async with self._writer_lock:
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {_MILLISECONDS_TO_WAIT_FOR_READERS}")
            try:
                ((busy, _, _),) = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {1000 * SECONDS_TO_WAIT_FOR_A_LOCK}")
        return not busy

    async def finish(self) -> None:
        """Wait for the writes that are under way."""
        while self._writing:
            await self._writing

    async def _write_all(self) -> None:
        while self._waiting:
            async with self._writer_lock:
                batch, self._waiting = self._waiting, []
                await self._write_batch(batch)
        self._writing = None

    async def _write_batch(self, batch: list[_Write]) -> None:
        """Commit a batch. If it fails, retry each half separately, so that one bad write does not fail the others."""
        try:
            self._queued[:] = [statement for write in batch for statement in write.statements]
            await self._writer.commit()
        except Exception as error:
            # A locked database fails every write, and each retry would wait for the lock again.
            if len(batch) > 1 and error_code(error) != sqlite3.SQLITE_BUSY:
                middle = len(batch) // 2
                await self._write_batch(batch[:middle])
                await self._write_batch(batch[middle:])
                return
            for write in batch:
                write.error = error
        for write in batch:
            write.finished.set()


def _writer_class(queued: list[Statement]) -> type[sqlite3.Connection]:
    """A call to aiosqlite's thread costs more than most statements, so a whole transaction is run within one call."""

    class Writer(sqlite3.Connection):
        def commit(self) -> None:
            """Run the queued statements as one transaction, which begins implicitly."""
            try:
                for statement in queued:
                    self.executemany(statement.sql, statement.rows)
                super().commit()
            except Exception:
                self.rollback()
                raise
            finally:
                queued.clear()

    return Writer


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Connect to a file that `files.prepare` has made ready."""
    queued: list[Statement] = []
    connect = partial(aiosqlite.connect, path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK)
    async with (
        connect(isolation_level="IMMEDIATE", factory=_writer_class(queued)) as writer,
        connect(isolation_level=None) as reader,
    ):
        await writer.executescript(f"{DURABLE}; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        # Whichever connection closes last writes the log back into the database, so the reader flushes too.
        await reader.executescript(f"{DURABLE}; PRAGMA query_only = ON")
        database = Database(writer, queued, reader)
        try:
            yield database
        finally:
            await database.finish()
