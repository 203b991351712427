"""The Discord client: its commands, and what it does when servers come and go."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Coroutine
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.cogs import COGS
from bot.cogs.context_menu import wounds_menu
from bot.dice import FAIR_DICE
from bot.discord_io.clock import DiscordClock
from bot.discord_io.command_sync import sync_commands
from bot.discord_io.dispatcher import Dispatcher
from bot.storage.store import Store
from rules.dice import Dice
from rules.errors import Refusal

log = logging.getLogger(__name__)


class Sawbones(commands.Bot):
    """The client, with a single shard, which serves up to 2,500 servers. `AutoShardedBot` exits in some outages."""

    def __init__(self, store: Store, dice: Dice = FAIR_DICE) -> None:
        clock = DiscordClock()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=clock.http_trace(),
            enable_debug_events=True,  # For `on_socket_raw_receive`.
        )
        self.store = store
        self.dispatcher = Dispatcher(self, store, dice, clock)
        self.tree.error(self._on_command_error)
        self._background_tasks: set[asyncio.Task[None]] = set()
        self._connected = False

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
        self.tree.add_command(wounds_menu(self.dispatcher))
        self._in_background(self._sync_commands())

    async def finish_work(self) -> None:
        """Refuse new commands, wait for those under way, and cancel the background tasks."""
        await self.dispatcher.close()
        self._sweep.cancel()
        for task in self._background_tasks:
            task.cancel()

    async def close(self) -> None:
        await self.finish_work()
        await super().close()

    async def on_socket_raw_receive(self, message: str) -> None:
        self.dispatcher.callers.note_roles(message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """discord.py routes the commands, and leaves forms and presses to the dispatcher."""
        if interaction.type is discord.InteractionType.modal_submit:
            await self.dispatcher.take_form(interaction)
        elif interaction.type is discord.InteractionType.component:
            await self.dispatcher.take_press(interaction)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        self.dispatcher.boards.resume_in(event.thread_id)

    async def on_disconnect(self) -> None:
        self._connected = False

    async def on_resumed(self) -> None:
        self._connected = True

    async def on_ready(self) -> None:
        self._connected = True
        if not self._sweep.is_running():
            self._sweep.start()
            self._in_background(self.dispatcher.boards.refresh_all())

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.note_departure(guild.id, time.time())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.note_return(guild.id)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        # While the bot reconnects, the list of servers cannot be trusted.
        if self._connected:
            try:
                await self.store.sweep({guild.id for guild in self.guilds}, time.time())
            except sqlite3.Error as error:
                log.error("Old data was not swept, and will be next time: %s", error)

    async def _sync_commands(self) -> None:
        self.dispatcher.command_ids.update(await sync_commands(self.tree, self.store))

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        self._background_tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background_tasks.discard)

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that failed before it reached the dispatcher."""
        cause: BaseException = error.__cause__ or error
        if isinstance(error, app_commands.TransformerError):
            cause = Refusal("I cannot use “{}” there. Pick from what the option offers.", str(error.value)[:60])
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Restart Discord to fetch the new one.")
        if interaction.type is discord.InteractionType.application_command:
            await self.dispatcher.fail(interaction, cause)
