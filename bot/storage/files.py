"""The database as a file: claiming it, checking it, migrating it, backing it up and restoring it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path

from bot.errors import HostError
from bot.storage.database import trouble

_APPLICATION_ID = int.from_bytes(b"SAWB")
_SECONDS_TO_WAIT_FOR_A_LOCK = 2

MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
]


@contextmanager
def _explained(path: Path, advice: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = trouble(error)
        advice = "Restore a backup with `sawbones restore FILE`." if "damaged" in cause else advice
        raise HostError(f"Cannot use {path}: {cause}. {advice}") from None
    except OSError as error:
        raise HostError(f"Cannot use {path}: {error.strerror}. {advice}") from None


_CHECK_THE_PLACE = "Check that its folder is writable and has room, or set SAWBONES_DB to another file."


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Keep a second bot off this file. SQLite's own lock works on every system, and dies with the process."""
    with _explained(path, _CHECK_THE_PLACE):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{path.resolve()}.lock", timeout=0, isolation_level=None)
    with closing(lock):
        with _explained(path, _CHECK_THE_PLACE):
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise HostError(f"Another Sawbones is already running on {path}. Stop that one first.") from None
                raise
        yield


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed, for one other thread to use."""
    with _explained(path, _CHECK_THE_PLACE):
        sql = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None, check_same_thread=False)
        try:
            version = _check(sql, path)
            if 0 < version < len(MIGRATIONS):
                _copy(sql, path.with_name(f"{path.name}.format{version}-{_stamp()}"))
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                sql.execute(f"PRAGMA {pragma}")
            for number, script in enumerate(MIGRATIONS[version:], version + 1):
                marks = f"PRAGMA user_version = {number}; PRAGMA application_id = {_APPLICATION_ID};"
                sql.executescript(f"BEGIN IMMEDIATE; {script}; {marks} COMMIT;")
            # Find out now, not at the first command, if the file is read-only.
            sql.executescript("BEGIN IMMEDIATE; DELETE FROM departures WHERE 0; COMMIT;")
        except BaseException:
            sql.close()
            raise
    return sql


def _check(sql: sqlite3.Connection, path: Path) -> int:
    """The file's format version, if it is ours, whole, and not from the future."""
    version, application, tables = sql.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > len(MIGRATIONS):
        raise HostError(f"{path} was written by a newer version of Sawbones, and was left untouched. Upgrade Sawbones.")
    if tables and application != _APPLICATION_ID:
        raise HostError(f"{path} is some other program's database, and was left untouched. Name another file.")
    if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise HostError(f"{path} is damaged. Restore a backup with `sawbones restore FILE`.")
    return int(version)


def _stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")


def _copy(sql: sqlite3.Connection, target: Path) -> None:
    """The copy takes its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            sql.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy_checked(source: Path, target: Path) -> None:
    if not source.is_file():
        raise HostError(f"There is no database at {source}. Check the path, or SAWBONES_DB.")
    with closing(sqlite3.connect(source)) as sql:
        with _explained(source, "Check that it can be read."):
            if not _check(sql, source):
                raise HostError(f"{source} is empty.")
        with _explained(target, "Check that its folder exists, is writable and has room."):
            _copy(sql, target)


def back_up(path: Path, target: Path) -> None:
    if target.exists():
        raise HostError(f"{target} already exists. Give the backup a new name.")
    _copy_checked(path, target)


def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the replaced database now lies. Its log goes with it, or SQLite would replay it into the copy."""
    with claim(path):
        incoming, aside = (path.with_name(f"{path.name}.{word}-{_stamp()}") for word in ("incoming", "replaced"))
        if aside.exists():
            raise HostError(f"{path} has only just been restored. Try again in a second.")
        _copy_checked(backup, incoming)
        with _explained(path, _CHECK_THE_PLACE):
            for suffix in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{suffix}")).exists():
                    old.replace(f"{aside}{suffix}")
            incoming.replace(path)
    return aside if aside.exists() else None
