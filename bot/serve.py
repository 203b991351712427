"""Running the bot for real, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal

import aiohttp
import discord

from bot.app import Sawbones
from bot.config import WHERE_TOKENS_ARE, Config
from bot.discord_io.failures import REQUEST_FAILED
from bot.errors import HostError
from bot.storage.store import Store, open_store

_SECONDS_TO_LOG_IN = 60
_SECONDS_FOR_LAST_ANSWERS = 3
# Discord resets the token after 1,000 logins in a day, and these pauses allow at most about 720.
_FIRST_PAUSE, _LONGEST_PAUSE = 2, 120
_AUTHENTICATION_FAILED, _SHARDING_REQUIRED = 4004, 4011

_BAD_TOKEN = f"Discord rejected DISCORD_TOKEN. Get a new one at {WHERE_TOKENS_ARE}."

log = logging.getLogger(__name__)


class _WithoutToken(logging.Formatter):
    """Keeps the token out of the log."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _outage_in_one_line(record: logging.LogRecord) -> bool:
    """Drop the traceback from a failed reconnection or a late autocomplete, where it would look like a crash."""
    if record.exc_info and isinstance(error := record.exc_info[1], REQUEST_FAILED):
        record.msg, record.args, record.exc_info = "%s (%s)", (record.getMessage(), type(error).__name__), None
    return True


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. Windows has no `add_signal_handler`, so this uses `signal.signal`."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    return stop


def quieten_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def serve(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutToken(config.token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    for name in ("discord.client", "discord.app_commands.tree"):
        logging.getLogger(name).addFilter(_outage_in_one_line)
    quieten_voice_warnings()
    stopped = asyncio.create_task(stop_signal().wait())
    async with open_store(config.database) as store:
        pause = _FIRST_PAUSE
        while outage := await _run_until_stopped(store, config, stopped):
            log.warning(
                "Cannot reach Discord (%s). Check this machine's connection and https://discordstatus.com."
                " Trying again in %d seconds.",
                type(outage).__name__,
                pause,
            )
            await asyncio.wait([stopped], timeout=pause)
            if stopped.done():
                return
            pause = min(2 * pause, _LONGEST_PAUSE)


async def _run_until_stopped(store: Store, config: Config, stopped: asyncio.Task[bool]) -> Exception | None:
    """Returns the outage that kept the bot from connecting, if one did. Once connected, it reconnects by itself."""
    earlier_tasks = asyncio.all_tasks()
    async with Sawbones(store) as bot:
        running = asyncio.create_task(_connect(bot, config))
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            return running.result()
        await bot.finish_work()
        running.cancel()
        # Nothing more arrives now. Answers that are still being sent need the HTTP session, which closes next.
        await asyncio.wait(asyncio.all_tasks() - earlier_tasks | {running}, timeout=_SECONDS_FOR_LAST_ANSWERS)
        # Discord has given up on the rest, which would crash on the closed session. A write is never cancelled.
        await store.database.finish()
        for task in asyncio.all_tasks() - earlier_tasks:
            task.cancel()
        return None


async def _connect(bot: Sawbones, config: Config) -> Exception | None:
    try:
        await asyncio.wait_for(bot.login(config.token), _SECONDS_TO_LOG_IN)
    except discord.LoginFailure:
        raise HostError(_BAD_TOKEN) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise HostError(
            f"This machine does not trust Discord's certificate ({error.certificate_error}).\n"
            "Its root certificates are probably missing. On macOS, run Install Certificates.command in Python's folder"
            " under Applications; on Linux, install ca-certificates. If they are there, check the machine's clock."
        ) from None
    except REQUEST_FAILED as outage:
        return outage
    print(f"Sawbones is running on {config.database.resolve()}. Invite it with:\n{bot.invite_link}", flush=True)
    gc.freeze()  # Start-up's objects live for ever, and need not be scanned again.
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise HostError(_BAD_TOKEN) from None
        if error.code == _SHARDING_REQUIRED:
            raise HostError("This bot is in 2,500 servers or more, which is beyond what Sawbones supports.") from None
        return error
    except AttributeError as error:
        # When the very first connection fails, discord.py 2.7 tries to resume the one that it never had.
        if bot.ws is not None:
            raise
        return ConnectionError(error)
    return None
