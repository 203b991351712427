"""The Discord client: its commands, and what it does when servers come and go."""

import asyncio
import hashlib
import logging
import random
import sqlite3
import time
from collections.abc import Coroutine
from functools import partial
from typing import Any, NoReturn

import discord
import msgspec
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs import COGS
from bot.discord_io.dispatcher import Dispatcher
from bot.storage.store import Store
from rules.dice import Dice
from rules.errors import Refusal

FAIR_DICE: Dice = partial(random.SystemRandom().randint, 1)

log = logging.getLogger(__name__)


class Sawbones(commands.AutoShardedBot):
    def __init__(self, store: Store, dice: Dice = FAIR_DICE, shard_count: int | None = None) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.store = store
        self.dispatcher = Dispatcher(self, store, dice)
        self.tree.error(self._on_command_error)
        self._chores: set[asyncio.Task[None]] = set()

    @property
    def invite_link(self) -> str:
        """The permissions are for the live board. Replies need none."""
        needed = discord.Permissions(
            view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
        )
        return discord.utils.oauth_url(self.application_id or 0, permissions=needed)

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.dispatcher))
        self._in_background(self._sync_if_changed())

    async def close(self) -> None:
        await self.dispatcher.close()
        self._sweep.cancel()
        for chore in self._chores:
            chore.cancel()
        await super().close()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # A listener for "interaction" would cost every slash command a task of its own.
        pressed = event == "interaction" and args[0].type is discord.InteractionType.component
        super().dispatch("press" if pressed else event, *args, **kwargs)

    async def on_press(self, interaction: discord.Interaction) -> None:
        await self.dispatcher.press(interaction)

    async def on_ready(self) -> None:
        if not self._sweep.is_running():
            self._sweep.start()
            self._in_background(self.dispatcher.boards.refresh_all())

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.note_departure(guild.id, time.time())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.note_return(guild.id)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        # While a shard reconnects, the list of servers cannot be trusted.
        if self.is_ready() and not any(shard.is_closed() for shard in self.shards.values()):
            try:
                await self.store.sweep({guild.id for guild in self.guilds}, time.time())
            except sqlite3.Error as error:
                log.error("Old data was not swept, and will be next time: %s", error)

    async def _sync_if_changed(self) -> None:
        """Syncing is rate-limited, at times for minutes, so it is rare and nothing waits for it."""
        ours, application = self.tree.get_commands(), self.application_id or 0
        digest = hashlib.sha256(msgspec.json.encode([command.to_dict(self.tree) for command in ours])).hexdigest()
        try:
            if digest == await self.store.synced_digest(application):
                theirs = await self.http.get_global_commands(application)
                if {command["name"] for command in theirs} == {command.name for command in ours}:
                    return
            await self.tree.sync()
            await self.store.note_sync(application, digest)
        except (discord.DiscordException, OSError, sqlite3.Error) as error:
            log.error("The commands were not synced. Restart to try again: %s", error)

    def _in_background(self, chore: Coroutine[Any, Any, None]) -> None:
        self._chores.add(task := asyncio.create_task(chore))
        task.add_done_callback(self._chores.discard)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Whatever went wrong before an order reached the dispatcher is answered there all the same."""
        cause: BaseException = error.__cause__ or error
        if isinstance(error, app_commands.TransformerError):
            cause = Refusal("I cannot use “{}” there. Pick from what the option offers.", str(error.value)[:60])
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Restart Discord to fetch the new one.")

        async def fail(_: object) -> NoReturn:
            raise cause

        if interaction.type is discord.InteractionType.application_command:
            await self.dispatcher.run(interaction, fail)
