"""Upgrades that are cut short, restored databases, and stopping under load."""

import asyncio
import signal
import sqlite3

import pytest

from bot.storage import files, upgrade
from tests.fixtures.kit import Saved
from tests.standin.host import query
from tests.standin.waiting import until


class Killed(BaseException):
    pass


@pytest.mark.parametrize("migrated", [False, True])
def test_interrupted_upgrades_leave_one_copy(tmp_path, monkeypatch, migrated):
    database, migrate = Saved(2).copy_database(tmp_path / "bot[1].db"), upgrade.migrate

    def cut_short(sql, version):
        if migrated:
            migrate(sql, version)
        raise Killed

    for second in range(3):
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(files.time, "strftime", lambda _, second=second: str(second))
            patch.setattr(upgrade, "migrate", cut_short)
            files.prepare(database)
    files.prepare(database)
    (copy,) = set(tmp_path.iterdir()) - {database}
    assert copy.name.removeprefix("bot[1].db.format2-")[:8].isdigit()
    assert query(copy, "PRAGMA user_version") == [(2,)]


def test_a_second_upgrade_keeps_the_copy_from_the_first(tmp_path, monkeypatch):
    for second in range(2):
        monkeypatch.setattr(files.time, "strftime", lambda _, second=second: str(second))
        files.prepare(Saved(2).copy_database(tmp_path / "bot.db"))
    assert sorted(copy.name for copy in tmp_path.glob("bot.db.*")) == ["bot.db.format2-0", "bot.db.format2-1"]


def test_upgrades_and_backups_are_flushed_fully(tmp_path, monkeypatch):
    written = []

    class Watched(sqlite3.Connection):
        def close(self):
            if self.execute("PRAGMA database_list").fetchone()[2].endswith(watched):
                written.append(self.execute("PRAGMA fullfsync").fetchone()[0])
            super().close()

    database, connect = Saved(2).copy_database(tmp_path / "bot.db"), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *given, **named: connect(*given, **named, factory=Watched))
    watched = ("bot.db", ".partial")
    files.prepare(database)
    watched = ".partial"
    files.back_up(database, tmp_path / "backup.db")
    assert written == [1, 1, 1]


async def test_commands_are_synced_after_an_older_database_is_restored(host, table):
    await until(lambda: host.query("SELECT * FROM synced_commands"))
    assert await host.bot.stop() == 0
    # A newer release has synced since this database last did, and changed only an option.
    party = next(command for command in host.discord.commands if command["name"] == "party")
    party["options"][0]["name"] = "newer"
    await host.start()
    await until(lambda: host.discord.syncs == 2, "a second sync")


async def test_a_signal_under_load_stops_cleanly(host, table):
    async def flood():
        while host.bot.code is None:
            try:
                sent.append(await table.gm.send("gm set", character="Hans", insanity=len(sent) % 5))
                await table.gm._interact(4, table.gm._data("damage", {"character": "H"}, "character"))
            except ConnectionError:
                return
            await asyncio.sleep(0.002)

    sent = []
    flooding = asyncio.create_task(flood())
    await until(lambda: len(sent) > 20 and sent[20].messages)
    assert await host.bot.stop(signal.SIGTERM) == 0
    await flooding
    complaints = [line for line in host.bot.log.splitlines() if "Session is closed" in line or " ERROR " in line]
    assert not complaints
