"""Starting, stopping and starting again."""

import asyncio
import re
import signal
import socket
import ssl
import stat
from unittest.mock import Mock

import aiohttp
import pytest

from bot import serve
from bot.config import Config
from bot.errors import HostError
from tests.process.kit import assert_gave_up, assert_whole, busy, linux_only, preview_fracture, seat, wounds
from tests.standin.payloads import APPLICATION, TOKEN
from tests.standin.reply import text
from tests.standin.waiting import PATIENCE, until


async def test_a_first_start_prints_the_invite_link_and_keeps_the_database_private(host, table):
    link = await until(lambda: re.search(r"https://discord\.com/oauth2/authorize\S+", host.bot.log), host.bot)
    assert f"client_id={APPLICATION}" in link[0] and "applications.commands" in link[0]
    assert {stat.S_IMODE(file.stat().st_mode) for file in host.folder.iterdir()} == {0o600}


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=lambda how: how.name)
async def test_a_signal_lets_commands_under_way_finish(host, table, how):
    async with busy(table) as importing:
        await table.gm("damage", character="Hans", wounds=5)
        host.bot.send(how)
        while "restarting" not in await table.gm("party"):
            assert host.bot.code is None
    assert (await host.bot.ended()).code == 0
    assert importing.button("Confirm")
    assert not host.database.with_name("bot.db-wal").exists(), "the database should have been closed"
    assert_whole(host.database)
    await host.start()
    assert await wounds(table) == 15


async def test_an_answer_that_outlasts_a_stop_is_dropped_without_an_error(host, table):
    host.discord.mishaps = ["silence"]
    await table.gm.complete("damage", "character", "H")
    assert await host.bot.stop() == 0
    assert " ERROR " not in host.bot.log


async def test_buttons_and_the_board_outlive_a_restart(host, table):
    file = await table.gm.export()
    preview = await preview_fracture(table)
    long_order = await table.gm("campaign import", file=file)
    await table.gm("party", live=True)
    ((board,),) = host.query("SELECT board_message FROM campaigns")
    await host.restart()
    assert "strapped" in await table.gm.press(preview, "Roll")
    await table.gm.press(long_order, "Confirm")
    assert await table.gm.export() == file
    await until(lambda: "20/20" in text(host.discord.messages[str(board)]), "the board")


async def test_a_roll_that_was_made_before_a_restart_is_not_made_again(host, table):
    preview = await preview_fracture(table)
    roll = preview.button("Roll")
    await table.gm.press(preview, "Roll")
    before = await table.gm.export()
    await host.restart()
    again = await table.gm.click(*roll)
    await until(lambda: again.messages)
    assert again.private and await table.gm.export() == before


async def test_commands_are_synced_only_when_they_differ(host, table):
    discord = host.discord
    await until(lambda: host.query("SELECT * FROM synced_commands"))
    await host.restart()
    await until(lambda: discord.looks_at_commands)
    await table.gm("party")
    assert await host.bot.stop() == 0
    assert discord.syncs == 1

    host.query("UPDATE synced_commands SET digest = 'of an older version'")
    await host.start()
    await until(lambda: host.query("SELECT * FROM synced_commands WHERE digest != 'of an older version'"))
    assert discord.syncs == 2

    discord.commands.pop()
    await host.restart()
    await until(lambda: discord.syncs == 3, "a sync, since Discord has lost a command")


@pytest.mark.parametrize(
    ("token", "word"),
    [(None, ".env"), ("two\nlines-of-token", "characters"), ("wröng.token", "characters"), ("re.vok.ed", "rejected")],
    ids=["missing", "line break", "accent", "rejected"],
)
async def test_a_bad_token(host, token, word):
    host.settings["DISCORD_TOKEN"] = token
    process = await host.run()
    assert_gave_up(process, "DISCORD_TOKEN", word)
    assert not token or token not in process.log


async def test_a_token_revoked_while_running(host, table):
    await host.discord.gateway.hang_up(4004)
    await host.bot.ended()
    assert host.bot.code == 1
    assert "DISCORD_TOKEN" in host.bot.log.splitlines()[-1]


async def test_the_token_is_kept_out_of_a_logged_error(host, table):
    host.discord.rejections, host.discord.rejection = 1, f"Bad header: Bot {TOKEN}"
    await table.gm("party")
    await until(lambda: "Bad header" in host.bot.log, host.bot)
    assert TOKEN not in host.bot.log


async def test_an_unreachable_discord_is_reported_and_waited_for_until_a_signal(host):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        host.port = reserved.getsockname()[1]
        process = await host.spawn()
        await until(lambda: "Cannot reach Discord" in process.log, process)
        assert await process.stop() == 0


async def test_an_outage_at_the_start_is_outlasted(host):
    host.discord.logins_to_drop = 2  # aiohttp sends a dropped request once more by itself.
    await host.start()
    assert "Trying again" in host.bot.log
    assert await wounds(await seat(host)) == 20


@pytest.mark.parametrize("trouble", [503, 1001])
async def test_a_gateway_that_fails_the_first_connection_is_outlasted(host, trouble):
    host.discord.gateway.troubles = [trouble]
    await host.start()
    assert await wounds(await seat(host)) == 20


async def test_a_retry_that_gets_a_503_and_then_no_hello_is_outlasted(host, table):
    gateway = host.discord.gateway
    gateway.troubles = [503, 1001]
    gateway.cut()
    await until(lambda: gateway.sessions == 2 or host.bot.code is not None, host.bot)
    assert host.bot.code is None and not gateway.troubles
    assert await wounds(table) == 20


async def test_a_missing_root_certificate_is_not_called_a_network_fault(tmp_path, monkeypatch):
    async def log_in(bot, token):
        cause = ssl.SSLCertVerificationError(1, "unable to get local issuer certificate")
        raise aiohttp.ClientConnectorCertificateError(Mock(), cause)

    monkeypatch.setattr(serve.Sawbones, "login", log_in)
    monkeypatch.setattr(serve, "stop_signal", asyncio.Event)
    with pytest.raises(HostError, match=r"(?s)local issuer.*root certificates.*Install Certificates\.command"):
        await serve.serve(Config(database=tmp_path / "bot.db", raw_token=TOKEN))


async def test_commands_are_tappable_after_a_restart_that_does_not_sync(host, table):
    await until(lambda: host.query("SELECT * FROM synced_commands"))
    await host.restart()
    (id,) = (command["id"] for command in host.discord.commands if command["name"] == "campaign")
    await table.gm("campaign gm", user=table.gm)
    async with asyncio.timeout(PATIENCE):
        while f"</campaign gm:{id}>" not in str((await table.ann("rest")).messages):
            pass
    assert host.discord.syncs == 1


@pytest.mark.parametrize("path", ["file/bot.db", "folder"])
async def test_a_database_that_cannot_be_made(host, path):
    (host.folder / "file").touch()
    (host.folder / "folder").mkdir()
    host.settings["SAWBONES_DB"] = path
    assert_gave_up(await host.run(), path, "SAWBONES_DB")


@linux_only
async def test_a_disk_that_is_full_from_the_start(host):
    host.settings["PYTHONDONTWRITEBYTECODE"] = "1"
    process = await host.spawn()
    process.cap("FSIZE", 0)
    assert_gave_up(await process.ended(), "disk is full")
    await host.start()
    assert await wounds(await seat(host)) == 20


async def test_the_demo_serves_its_page_and_ends_on_ctrl_c(host):
    host.settings = dict.fromkeys(host.settings)
    demo = await host.spawn("demo", "--no-browser")
    await until(lambda: "Ctrl-C" in demo.log or demo.code is not None, demo)
    address = re.search(r"http://127\.0\.0\.1:\d+\S*", demo.log)
    assert address, demo
    async with aiohttp.ClientSession() as browser, browser.get(address[0], allow_redirects=False) as page:
        assert (page.status, page.content_type) == (200, "text/html")
    assert await demo.stop(signal.SIGINT) == 0
    assert not list(host.folder.iterdir())
