"""The database as a file: migrations, and files that are not what they should be."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.storage import files, upgrade
from tests.process.kit import assert_whole, damage_table
from tests.standin.host import query

FORMAT = len(upgrade.MIGRATIONS)


@pytest.fixture
def database(tmp_path):
    files.prepare(path := tmp_path / "bot.db")
    query(path, "INSERT INTO synced_commands VALUES (1, '2')")
    return path


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())


def migrate(monkeypatch, database, *scripts):
    monkeypatch.setattr(upgrade, "MIGRATIONS", [*upgrade.MIGRATIONS, *scripts])
    files.prepare(database)


def test_no_backup_is_taken_when_nothing_migrates(database):
    files.prepare(database)
    assert list(database.parent.iterdir()) == [database]


def test_a_migration_takes_a_backup_first(database, monkeypatch):
    before = contents(database)
    scripts = ("UPDATE synced_commands SET digest = 3", "UPDATE synced_commands SET application = digest")
    migrate(monkeypatch, database, *scripts)
    (backup,) = database.parent.glob("bot.db.*")
    assert contents(backup) == before
    assert query(database, "SELECT * FROM synced_commands, pragma_user_version") == [(3, "3", FORMAT + 2)]


def test_a_failing_migration_leaves_nothing_half_applied(database, monkeypatch):
    before = contents(database)
    with pytest.raises(HostError, match="the database failed"):
        migrate(monkeypatch, database, "CREATE TABLE half (done); DELETE FROM synced_commands; SELECT * FROM nowhere")
    assert contents(database) == before
    assert_whole(database)


def test_too_old_an_sqlite_is_refused_before_anything_is_touched(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(HostError, match=r"needs SQLite 3\.26"), files.claim(tmp_path / "bot.db"):
        pass
    assert list(tmp_path.iterdir()) == []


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
    "a few bytes short": (lambda path: path.write_bytes(path.read_bytes()[:-3]), "damaged"),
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
    for attempt in (lambda: files.prepare(bad), lambda: files.back_up(bad, copy), lambda: files.restore(database, bad)):
        with pytest.raises(HostError, match=word):
            attempt()
    assert {path: path.read_bytes() for path in database.parent.glob("*.db")} == before


@pytest.mark.parametrize("is_upgraded", [False, True])
@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE characters SET state = replace(state, 'wounds', 'wounxs')",
        "UPDATE undo SET patch = substr(patch, 2) WHERE depth = 3",
        "UPDATE campaigns SET gms = CAST(x'ff' AS TEXT)",
    ],
)
def test_a_file_whose_records_cannot_be_read_is_neither_backed_up_nor_restored(database, spoil, is_upgraded):
    bad, copy = database.with_name("bad.db"), database.with_name("copy.db")
    shutil.copyfile(Path(__file__).parents[1] / "fixtures/format1/database.sqlite", bad)
    if is_upgraded:
        files.prepare(bad)
    files.back_up(bad, database.with_name("sound.db"))
    query(bad, spoil)
    before = database.read_bytes()
    for attempt in (lambda: files.back_up(bad, copy), lambda: files.restore(database, bad)):
        with pytest.raises(HostError, match=r"bad\.db is damaged: a record .* cannot be read"):
            attempt()
    assert database.read_bytes() == before
    assert not [*database.parent.glob("copy*"), *database.parent.glob("*incoming*")]


def test_restoring_onto_a_link_replaces_the_file_behind_it(database):
    files.back_up(database, backup := database.with_name("copy.db"))
    query(database, "DELETE FROM synced_commands")
    (link := database.with_name("link.db")).symlink_to(database)
    files.restore(link, backup)
    assert link.is_symlink()
    assert query(database, "SELECT * FROM synced_commands") == [(1, "2")]


def test_a_backup_replaces_a_damaged_database(database):
    files.back_up(database, backup := database.with_name("copy.db"))
    _noise(database)
    replaced = files.restore(database, backup)
    assert query(database, "SELECT * FROM synced_commands") == [(1, "2")]
    assert replaced.read_bytes().startswith(b"Not a database.")


def test_missing_files_and_folders_are_explained_and_not_created(database):
    absent = database.with_name("absent.db")
    with pytest.raises(HostError, match="no database"):
        files.back_up(absent, database.with_name("copy.db"))
    with pytest.raises(HostError, match="folder exists"):
        files.back_up(database, absent / "copy.db")
    assert list(database.parent.iterdir()) == [database]
