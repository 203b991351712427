"""The database as a file: locking it, migrating it, backing it up and restoring it."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import HostError
from bot.storage import upgrade
from bot.storage.checks import DamagedFile, check_records, format_of, has_log, require_recent_sqlite
from bot.storage.database import DURABLE, SECONDS_TO_WAIT_FOR_A_LOCK, error_code, trouble

_LOG_SUFFIXES = ("-wal", "-shm")

_CHECK_THE_PLACE = "Check that its folder is writable and has room, or set SAWBONES_DB to another file."
_CHECK_THE_FOLDER = "Check that its folder exists, is writable and has room."
_CHECK_THE_OWNER = "Give it to the user who runs Sawbones, with chown or chmod."
_RESTORE = "Restore a backup with `sawbones restore FILE`."


@contextmanager
def _explained(path: Path, advice: str, if_damaged: str = _RESTORE) -> Iterator[None]:
    """Turn any error with this file into a `HostError` that names it and says what to do."""
    try:
        yield
    except DamagedFile as damage:
        raise HostError(f"{path} is damaged: {damage}. {if_damaged}") from None
    except sqlite3.Error as error:
        if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            advice = if_damaged
        raise HostError(f"Cannot use {path}: {trouble(error)}. {advice}") from None
    except OSError as error:
        raise HostError(f"Cannot use {path}: {error.strerror}. {advice}") from None


def _real(path: Path) -> Path:
    """The file behind any symbolic links. SQLite keeps its log beside that, so the lock and the copies go there too."""
    return Path(os.path.realpath(path))


def _require_access(path: Path, suffixes: tuple[str, ...], *, to_write: bool) -> None:
    """Raise a `HostError` for the first of these files that this user may not open.

    SQLite would instead fall back to reading only, blame the database for its log, or leave a log that blocks it.
    """
    for folder in reversed(path.parents):
        if folder.is_dir() and not os.access(folder, os.X_OK):
            raise HostError(f"Cannot use {path}: this user may not open the folder {folder}. {_CHECK_THE_OWNER}")
    for file in (Path(f"{path}{suffix}") for suffix in suffixes):
        if file.is_dir():
            raise HostError(f"Cannot use {file}: it is a folder. SAWBONES_DB, or a backup, must be a file.")
        if file.exists() and not os.access(file, os.R_OK):
            raise HostError(f"Cannot use {file}: this user may not read it. {_CHECK_THE_OWNER}")
        if file.exists() and to_write and not os.access(file, os.W_OK):
            raise HostError(f"Cannot use {file}: it cannot be written by this user. {_CHECK_THE_OWNER}")


@contextmanager
def claim(path: Path) -> Iterator[None]:
    """Keep a second bot off this file. SQLite's own lock works on every system, and dies with the process."""
    require_recent_sqlite()
    with _explained(path, _CHECK_THE_PLACE):
        path = _real(path)
        _require_access(path, (".lock",), to_write=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(path.parent, os.W_OK):
            raise HostError(f"Cannot use {path}: this user may not write in {path.parent}. {_CHECK_THE_PLACE}")
        lock_file = Path(f"{path}.lock")
        lock = sqlite3.connect(lock_file, timeout=0, isolation_level=None)
    with closing(lock):
        with _explained(lock_file, _CHECK_THE_PLACE, if_damaged="It holds nothing, so delete it."):
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error_code(error) == sqlite3.SQLITE_BUSY:
                    raise HostError(f"Another Sawbones is already running on {path}. Stop that one first.") from None
                raise
        yield


def prepare(path: Path) -> None:
    """Check the database, and create or migrate it as needed. A copy is kept of one that is migrated."""
    with _explained(path, _CHECK_THE_PLACE):
        path = _real(path)
        _require_access(path, ("", *_LOG_SUFFIXES), to_write=True)
        with closing(sqlite3.connect(path, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)) as sql:
            version = format_of(sql, path)
            # The copy has a fixed name until the upgrade is done, so each interrupted attempt overwrites the last.
            unfinished = {old: Path(f"{path}.format{old}-upgrading") for old in range(1, len(upgrade.MIGRATIONS))}
            if version in unfinished:
                with _copy_of(sql, unfinished[version]):
                    pass
            sql.executescript(f"{DURABLE}; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
            upgrade.migrate(sql, version)
            for old, copy in unfinished.items():
                if copy.exists():
                    copy.replace(_with_time(path, f"format{old}"))
            # Find out now, and not at the first command, if another program has it locked.
            sql.executescript("BEGIN IMMEDIATE; COMMIT")


def _with_time(path: Path, word: str) -> Path:
    return path.with_name(f"{path.name}.{word}-{time.strftime('%Y%m%d-%H%M%S')}")


@contextmanager
def _copy_of(sql: sqlite3.Connection, target: Path) -> Iterator[sqlite3.Connection]:
    """Copy a database to a temporary file, which is renamed to `target` if the block raises nothing."""
    partial = target.with_name(f"{target.name}.partial")
    with _explained(target, _CHECK_THE_FOLDER):
        partial.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(partial)) as copy:
                copy.executescript(DURABLE)
                sql.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                yield copy
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _open_to_copy(path: Path) -> sqlite3.Connection:
    path = _real(path)
    _require_access(path, ("", *_LOG_SUFFIXES), to_write=False)
    if not path.exists():
        raise HostError(f"There is no database at {path}. Check the path, or SAWBONES_DB.")
    if has_log(path) or (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        return sqlite3.connect(path)
    # A reader who may not write would leave a log behind that the bot could not write either.
    return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)


def _copy_checked(source: Path, target: Path, if_damaged: str) -> None:
    advice = "Check that it can be read."
    with _explained(source, advice, if_damaged), closing(_open_to_copy(source)) as sql:
        version = format_of(sql, source)
        if not version:
            raise HostError(f"{source} is empty.")
        with _copy_of(sql, target) as copy, _explained(source, advice, if_damaged):
            check_records(copy, version)


def back_up(path: Path, target: Path) -> None:
    require_recent_sqlite()
    if os.path.lexists(target):
        raise HostError(f"{target} already exists. Give the backup a new name.")
    _copy_checked(path, target, if_damaged=f"No backup was made. {_RESTORE}")


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place, and return the new path of the replaced database, if there was one."""
    with claim(path), _explained(path, _CHECK_THE_PLACE):
        path = _real(path)
        if path.is_dir():
            raise HostError(f"Cannot use {path}: it is a folder. Set SAWBONES_DB to a file.")
        incoming, aside = Path(f"{path}.incoming"), _with_time(path, "replaced")
        if aside.exists():
            raise HostError(f"{path} has only just been restored. Try again in a second.")
        _copy_checked(backup, incoming, if_damaged="Nothing was changed. Restore another backup.")
        # The old log goes aside too, or SQLite would replay it into the restored file.
        for suffix in ("", *_LOG_SUFFIXES):
            if (old := Path(f"{path}{suffix}")).exists():
                old.replace(f"{aside}{suffix}")
        incoming.replace(path)
        return aside if aside.exists() else None
