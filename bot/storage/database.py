"""The connection, and whole transactions run on its thread."""

import sqlite3
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_TROUBLE = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "another program has the database locked",
    sqlite3.SQLITE_LOCKED: "another program has the database locked",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_NOTADB: "the database is damaged",
    sqlite3.SQLITE_READONLY: "the database cannot be written",
    sqlite3.SQLITE_CANTOPEN: "the database cannot be opened",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
}


def trouble(error: sqlite3.Error) -> str:
    return _TROUBLE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "the database failed")


class Database(aiosqlite.Connection):
    """A transaction is one job for the connection's thread, so two can never interleave, and each costs one await."""

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)

    async def read(
        self,
        work: Callable[Concatenate[sqlite3.Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Run `work` on the connection's thread, outside any transaction."""
        return cast(Result, await self._execute(work, self._conn, *args, **kwargs))  # type: ignore[no-untyped-call]

    async def write(
        self,
        work: Callable[Concatenate[sqlite3.Connection, Arguments], Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """All of `work` is on disk when this returns, and none of it if this raises."""

        def transaction(sql: sqlite3.Connection) -> Result:
            with sql:
                sql.execute("BEGIN IMMEDIATE")
                return work(sql, *args, **kwargs)

        return await self.read(transaction)
