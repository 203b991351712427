"""Discord turns a line such as `/rest days:7` into a command. The simulator posts it as chat, so this runs it."""

import asyncio
import re
from contextlib import suppress
from typing import Any, cast

import discord
import simcord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands
from simcord.preview import Preview

from bot.demo.tavern import Tavern

_SECONDS_BETWEEN_LOOKS = 0.1


def read_line(tree: app_commands.CommandTree[Any], line: str, people: dict[str, object]) -> tuple[str, dict[str, Any]]:
    """The command's name and its options. Raises ValueError, with the reason, for a line that is not one."""
    name, *pairs = re.split(r" +([a-z_]+): *(?!//)", line.strip().removeprefix("/"))
    command = next((each for each in tree.walk_commands() if each.qualified_name == name.lower()), None)
    if not isinstance(command, app_commands.Command):
        raise ValueError("there is no such command, or an option lacks its name, as in days:7")
    known = {option.display_name: option for option in command.parameters}
    options: dict[str, Any] = {}
    for option, typed in zip(pairs[::2], pairs[1::2], strict=True):
        if option not in known:
            raise ValueError(f"it has no option {option}")
        choices: dict[str, object] = {choice.name.lower(): choice.value for choice in known[option].choices}
        if known[option].type is AppCommandOptionType.boolean:
            choices = {"true": True, "false": False}
        elif known[option].type is AppCommandOptionType.user:
            choices = people
        if choices and typed.lower().lstrip("@") not in choices:
            raise ValueError(f"{option} is one of {', '.join(choices)}")
        as_typed = int(typed) if known[option].type is AppCommandOptionType.integer else typed
        options[option] = choices[typed.lower().lstrip("@")] if choices else as_typed
    return command.qualified_name, options


async def run_typed_lines(tavern: Tavern, page: Preview) -> None:
    people = {person.id: person for person in (tavern.gm, tavern.player)}
    while True:
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        # The simulator does one thing at a time. While the page is busy, the line waits for the next look.
        with suppress(simcord.SetupError):
            last = tavern.channel.last_message
            if last and last.author.id in people and last.content.startswith("/"):
                await _run(tavern, people[last.author.id], last)
                await page.refresh()


async def _run(tavern: Tavern, person: simcord.MemberActor, message: discord.Message) -> None:
    await person.delete(message)
    people: dict[str, object] = {each.name.lower(): each for each in (tavern.gm, tavern.player)}
    try:
        name, options = read_line(cast(commands.Bot, tavern.env.bot).tree, message.content, people)
        await person.slash(tavern.channel, name, **options)
    except (ValueError, simcord.SetupError) as error:
        await person.send(tavern.channel, f"Not sent, because {error}:\n{message.content}"[:2000])
