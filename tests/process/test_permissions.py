"""Files and folders that the host's user may not read or write. Root may do anything, so root takes another uid."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.config import load_config
from bot.errors import HostError
from bot.storage import files
from tests.process.kit import assert_whole

NOBODY = 65534

pytestmark = pytest.mark.skipif(not hasattr(os, "setresuid"), reason="it needs POSIX users")


@contextmanager
def unprivileged():
    if os.getuid():
        yield
        return
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@pytest.fixture
def database():
    """In a folder of its own, since pytest's may be closed to another user. `copy.db` beside it is a backup."""
    with unprivileged():
        folder = Path(tempfile.mkdtemp()).resolve()
        start(database := folder / "data" / "bot.db")
        files.back_up(database, folder / "copy.db")
        yield database
        database.parent.chmod(0o700)
        shutil.rmtree(folder)


def start(database):
    with files.claim(database):
        files.prepare(database)


def complaint(attempt, *arguments):
    with pytest.raises(HostError) as caught:
        attempt(*arguments)
    return str(caught.value)


def test_a_read_only_lock_admits_no_second_copy(database):
    with files.claim(database):
        Path(f"{database}.lock").chmod(0o400)
        assert f"{database}.lock: it cannot be written" in complaint(start, database)


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm", ".lock"])
@pytest.mark.parametrize(("mode", "words"), [(0o400, "it cannot be written"), (0, "this user may not read it")])
def test_a_start_names_the_file_at_fault_and_leaves_nothing_to_block_the_next(database, suffix, mode, words):
    (file := Path(f"{database}{suffix}")).touch()
    file.chmod(mode)
    before = set(database.parent.iterdir())
    assert f"{file}: {words}" in complaint(start, database)
    assert set(database.parent.iterdir()) == before
    file.chmod(0o600)
    start(database)


@pytest.mark.parametrize(("mode", "words"), [(0o500, "may not write in"), (0, "may not open the folder")])
def test_a_closed_folder_is_named(database, mode, words):
    database.parent.chmod(mode)
    assert f"{words} {database.parent}" in complaint(start, database)
    assert f"{words} {database.parent}" in complaint(files.restore, database, database.parents[1] / "copy.db")


def test_a_backup_blames_the_right_side(database):
    outer = database.parents[1]
    (closed := outer / "closed").mkdir(0)
    assert f"Cannot use {closed / 'new.db'}" in complaint(files.back_up, database, closed / "new.db")
    assert f"the folder {closed}" in complaint(files.back_up, closed / "bot.db", outer / "new.db")
    assert f"the folder {closed}" in complaint(files.restore, database, closed / "copy.db")
    closed.rmdir()
    database.chmod(0)
    assert f"{database}: this user may not read it" in complaint(files.back_up, database, outer / "new.db")


def test_an_unreadable_backup_is_named_and_changes_nothing(database):
    (backup := database.parents[1] / "copy.db").chmod(0)
    before = set(database.parent.iterdir())
    assert f"{backup}: this user may not read it" in complaint(files.restore, database, backup)
    assert set(database.parent.iterdir()) == before


@pytest.mark.parametrize("closed", ["file", "folder"])
def test_a_read_only_database_is_backed_up_and_nothing_is_left_beside_it(database, closed):
    before = set(database.parent.iterdir())
    (database if closed == "file" else database.parent).chmod(0o500)
    files.back_up(database, backup := database.parents[1] / "new.db")
    assert set(database.parent.iterdir()) == before
    assert_whole(backup)


def test_a_read_only_backup_restores_to_a_database_that_can_be_written(database):
    (backup := database.parents[1] / "copy.db").chmod(0o400)
    files.restore(database, backup)
    start(database)
    with closing(sqlite3.connect(database)) as sql, sql:
        assert sql.execute("INSERT INTO servers (id) VALUES (1)").rowcount == 1


@pytest.mark.parametrize("closed", [".env", "."])
def test_an_unreadable_env_file_is_named(database, monkeypatch, closed):
    (database.parent / ".env").write_text("SAWBONES_DB=elsewhere.db")
    monkeypatch.chdir(database.parent)
    (database.parent / closed).chmod(0)
    assert "Cannot read .env" in complaint(load_config)
