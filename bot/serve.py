"""Running the bot for real, from logging in to a clean stop."""

import asyncio
import gc
import logging
import signal
import sys

import aiohttp
import discord

from bot.app import Sawbones
from bot.config import WHERE_TOKENS_ARE, Config
from bot.errors import HostError
from bot.storage.store import open_store

_SECONDS_TO_LOG_IN = 60
_AUTHENTICATION_FAILED = 4004


class _WithoutToken(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C. Windows has no `add_signal_handler`, so this uses the plain kind."""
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
    quieten_voice_warnings()
    # A long rest runs in a thread. Short turns at the interpreter keep everyone else's commands quick meanwhile.
    sys.setswitchinterval(0.0005)
    stopped = asyncio.create_task(stop_signal().wait())
    async with open_store(config.database) as store, Sawbones(store) as bot:
        running = asyncio.create_task(_run(bot, config))
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        await bot.dispatcher.close()
        running.cancel()


async def _run(bot: Sawbones, config: Config) -> None:
    try:
        await asyncio.wait_for(bot.login(config.token), _SECONDS_TO_LOG_IN)
        print(f"Sawbones is running on {config.database.resolve()}. Invite it with:\n{bot.invite_link}", flush=True)
        gc.freeze()  # Start-up's objects live for ever, and need not be scanned again.
        await bot.connect()
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        revoked = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
        if revoked or isinstance(error, discord.LoginFailure):
            raise HostError(f"Discord rejected DISCORD_TOKEN. Get a new one at {WHERE_TOKENS_ARE}.") from None
        raise HostError(
            f"Cannot reach Discord ({type(error).__name__}). Check this machine's connection and"
            " https://discordstatus.com, then try again."
        ) from None
