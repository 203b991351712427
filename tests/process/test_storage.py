"""The database as a file: migrations, and files that are not what they should be."""

import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostError
from bot.storage import files
from tests.process.kit import assert_whole, damage_table
from tests.standin.host import query

FORMAT = len(files.MIGRATIONS)


@pytest.fixture
def database(tmp_path):
    with closing(files.connect(path := tmp_path / "bot.db")) as sql:
        sql.execute("INSERT INTO departures VALUES (1, 2)")
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


def upgrade(monkeypatch, database, *scripts):
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, *scripts])
    files.connect(database).close()


def test_every_commit_is_flushed(database):
    with closing(files.connect(database)) as sql:
        assert sql.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchall() == [("wal", 2)]


def test_no_backup_is_taken_when_nothing_migrates(database):
    files.connect(database).close()
    assert list(database.parent.iterdir()) == [database]


def test_a_migration_takes_a_backup_first(database, monkeypatch):
    before = contents(database)
    upgrade(monkeypatch, database, "UPDATE departures SET unix_time = 3", "UPDATE departures SET server = unix_time")
    (backup,) = database.parent.glob("bot.db.*")
    assert contents(backup) == before
    assert query(database, "SELECT * FROM departures, pragma_user_version") == [(3, 3, FORMAT + 2)]


def test_a_failing_migration_leaves_nothing_half_applied(database, monkeypatch):
    before = contents(database)
    with pytest.raises(HostError):
        upgrade(monkeypatch, database, "CREATE TABLE half (done); DELETE FROM departures; SELECT * FROM nowhere")
    assert contents(database) == before
    assert_whole(database)


def _noise(path):
    path.write_bytes(b"Not a database. " * 100)


def _cut_short(path):
    path.write_bytes(path.read_bytes()[:10_000])


def _foreign(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


SPOILT = {
    "noise": (_noise, "damaged"),
    "cut short": (_cut_short, "damaged"),
    "a bad page": (lambda path: damage_table(path, "history"), "damaged"),
    "another program's": (_foreign, "other program"),
    "newer": (lambda path: query(path, f"PRAGMA user_version = {FORMAT + 1}"), "newer"),
}


@pytest.mark.parametrize(("spoil", "word"), SPOILT.values(), ids=SPOILT)
def test_a_bad_file_is_neither_opened_nor_copied_nor_restored(database, spoil, word):
    bad, copy = database.with_name("bad.db"), database.with_name("copy.db")
    files.back_up(database, bad)
    spoil(bad)
    before = {path: path.read_bytes() for path in (database, bad)}
    for attempt in (lambda: files.connect(bad), lambda: files.back_up(bad, copy), lambda: files.restore(database, bad)):
        with pytest.raises(HostError, match=word):
            attempt()
    assert {path: path.read_bytes() for path in database.parent.glob("*.db")} == before


def test_a_backup_replaces_a_damaged_database(database):
    files.back_up(database, backup := database.with_name("copy.db"))
    _noise(database)
    replaced = files.restore(database, backup)
    assert query(database, "SELECT * FROM departures") == [(1, 2)]
    assert replaced.read_bytes().startswith(b"Not a database.")


def test_missing_files_and_folders_are_explained_and_not_created(database):
    absent = database.with_name("absent.db")
    with pytest.raises(HostError, match="no database"):
        files.back_up(absent, database.with_name("copy.db"))
    with pytest.raises(HostError, match="folder exists"):
        files.back_up(database, absent / "copy.db")
    assert list(database.parent.iterdir()) == [database]
