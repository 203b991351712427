"""Checks that a database is ours, is not corrupt, and holds only records that can be decoded."""

import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec

from bot.account import Account, Part
from bot.errors import HostError
from bot.storage import upgrade
from bot.storage.state import GMs
from rules.campaign import World
from rules.campaign.character import Character
from rules.campaign.draft import Patch

OLDEST_SQLITE = (3, 26)

_RECORDS: list[tuple[str, str, type]] = [
    ("campaigns", "world", World),
    ("campaigns", "gms", GMs),
    ("characters", "state", Character),
    ("history", "public_account", Account),
    ("history", "gm_account", Account),
    ("concerns", "public_part", Part),
    ("concerns", "gm_part", Part),
    ("undo", "patch", Patch),
]


class DamagedFile(Exception):
    """The file is corrupt or truncated. The message says how."""


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise HostError(
            f"Sawbones needs SQLite {oldest} or later, and this Python has {sqlite3.sqlite_version}."
            " Install a Python that has a later one, such as python.org's or uv's."
        )


def format_of(sql: sqlite3.Connection, path: Path) -> int:
    """The file's format number, or 0 if it is empty. Raises if it is another program's, corrupt, or too new."""
    version, application, page_size, tables = sql.execute(
        """SELECT user_version, application_id, page_size, (SELECT count(*) FROM sqlite_master)
        FROM pragma_user_version, pragma_application_id, pragma_page_size"""
    ).fetchone()
    if tables and application != upgrade.APPLICATION_ID:
        raise HostError(f"{path} is some other program's database, and was left untouched. Name another file.")
    if version > len(upgrade.MIGRATIONS):
        raise HostError(f"{path} was written by a newer version of Sawbones, and was left untouched. Upgrade Sawbones.")
    # SQLite reads the missing end of a last page as zeros. If there is a log, it repairs that page.
    if path.stat().st_size % page_size and not has_log(path):
        raise DamagedFile("it is cut short")
    if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamagedFile("its pages do not fit together")
    return int(version)


def has_log(path: Path) -> bool:
    """Whether some of the database is in a write-ahead log beside it."""
    log = Path(f"{path.resolve()}-wal")
    return log.exists() and log.stat().st_size > 0


def check_records(sql: sqlite3.Connection, version: int) -> None:
    """Read every record. Those of an older format are read as they would be once upgraded, in a scratch copy."""
    if version < len(upgrade.MIGRATIONS):
        with closing(sqlite3.connect("", isolation_level=None)) as scratch:
            sql.backup(scratch)
            upgrade.migrate(scratch, version)
            check_records(scratch, len(upgrade.MIGRATIONS))
        return
    if sql.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedFile("its indexes do not match its tables")
    for table, column, kind in _RECORDS:
        for (written,) in sql.execute(f"SELECT CAST({column} AS BLOB) FROM {table} WHERE {column} IS NOT NULL"):
            try:
                msgspec.json.decode(written, type=kind)
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                raise DamagedFile(f"a record in its table of {table} cannot be read ({error})") from None
