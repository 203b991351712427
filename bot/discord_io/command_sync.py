"""Keeping Discord's list of commands the same as ours, and learning their ids."""

import asyncio
import hashlib
import logging
import sqlite3

import discord
import msgspec
from discord import app_commands

from bot.discord_io.failures import NO_ANSWER
from bot.storage.store import Store

_FIRST_PAUSE, _LONGEST_PAUSE = 2, 300

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[discord.Client], store: Store) -> dict[str, int]:
    """Sync if the commands have changed, retrying through an outage. Returns each slash command's id by full name."""
    pause = _FIRST_PAUSE
    while True:
        try:
            return _ids(tree, await _registered(tree, store))
        except (discord.DiscordServerError, *NO_ANSWER) as error:
            log.warning("The commands were not synced, and will be tried again in %d seconds: %r", pause, error)
        except (discord.DiscordException, sqlite3.Error) as error:
            log.error("The commands were not synced. Restart to try again: %s", error)
            return {}
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


async def _registered(tree: app_commands.CommandTree[discord.Client], store: Store) -> list[app_commands.AppCommand]:
    """Syncing is rate-limited, at times for minutes, so it is done only when something differs."""
    application, theirs = tree.client.application_id or 0, await tree.fetch_commands()
    if _checksum(tree, theirs) != await store.synced_checksum(application):
        await tree.sync()
        theirs = await tree.fetch_commands()  # Fetched as it will be at the next start, so that the checksums agree.
        await store.note_sync(application, _checksum(tree, theirs))
    return theirs


def _checksum(tree: app_commands.CommandTree[discord.Client], theirs: list[app_commands.AppCommand]) -> str:
    """It covers Discord's commands as well as ours, since another release may have synced after a backup was made."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    registered = [command.to_dict() for command in sorted(theirs, key=lambda command: command.name)]
    return hashlib.sha256(msgspec.json.encode([ours, registered])).hexdigest()


def _ids(tree: app_commands.CommandTree[discord.Client], registered: list[app_commands.AppCommand]) -> dict[str, int]:
    """A subcommand has the id of its group."""
    ids = {command.name: command.id for command in registered if command.type is discord.AppCommandType.chat_input}
    commands = (command for command in tree.walk_commands() if isinstance(command, app_commands.Command))
    return {command.qualified_name: ids[(command.root_parent or command).name] for command in commands}
