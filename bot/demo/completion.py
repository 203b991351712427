"""Completions for a half-typed line: commands, options, and the values from the bot's own autocomplete."""

from contextlib import suppress

from discord.app_commands import Argument
from msgspec import Struct

from bot.demo.guild import Command, Person
from bot.demo.lines import Mistake, commands_starting, fixed_values, read_value, split_command, split_options
from bot.demo.table import DemoTable
from bot.parsing.names import fold


class Completion(Struct):
    label: str
    description: str
    # The whole line, once this is picked.
    line: str


class Completions(Struct):
    heading: str
    entries: list[Completion]


async def complete(table: DemoTable, person: Person, typed: str) -> Completions:
    typed = typed.lstrip()
    command, rest = split_command(table.guild, typed)
    if not command or not rest:
        commands = [table.guild.commands[name] for name in commands_starting(table.guild, typed)]
        entries = [Completion(f"/{each.name}", each.description, f"/{each.name} ") for each in commands]
        return Completions("", _other_lines(table, person, typed) + entries)
    stray, pairs = split_options(command, rest)
    unused = [option for option in command.options.values() if option.name not in dict(pairs)]
    heading = f"/{command.name} · {command.description}"
    if not pairs:
        return Completions(heading, _options(unused, typed, begun=stray.lstrip()))
    name, text = pairs[-1]
    if name not in command.options:
        return Completions("", [])
    option = command.options[name]
    values = await _values(table, person, command=command, option=option, pairs=pairs)
    before_value = typed.removesuffix(text)
    entries = [Completion(label, "", f"{before_value}{value} ") for label, value in values.items()]
    entries = [entry for entry in entries if entry.line != typed]
    value_so_far, _, last_word = text.rpartition(" ")
    if value_so_far and (next_options := _options(unused, typed, begun=last_word)):
        return Completions(heading, entries + next_options)
    return Completions(f"{name} · {option.description}", entries)


def _other_lines(table: DemoTable, person: Person, typed: str) -> list[Completion]:
    if typed.startswith("/"):
        return []
    people = table.guild.people
    lines = {f"as {name}": "See the table as they do" for name in people}
    lines |= {f"@{name} {menu}": "From their context menu" for name in people for menu in table.guild.user_menus}
    for post in table.recent_posts(person)[:1]:
        lines |= {f"press {name}": "" for name in post.buttons}
        lines |= {f"choose {name}": entry.description for name, (_, entry) in post.entries.items()}
    return [Completion(line, about, line) for line, about in lines.items() if fold(line).startswith(fold(typed))]


def _options(options: list[Argument], typed: str, begun: str) -> list[Completion]:
    return [
        Completion(
            label=f"{option.name}:",
            description=f"{option.description} (required)" if option.required else option.description,
            line=f"{typed.removesuffix(begun)}{option.name}:",
        )
        for option in options
        if option.name.startswith(begun.lower())
    ]


async def _values(
    table: DemoTable, person: Person, command: Command, option: Argument, pairs: list[tuple[str, str]]
) -> dict[str, str]:
    """The values, by label, that complete the option being typed, which is the last of `pairs`."""
    *earlier, (_, text) = pairs
    if not option.autocomplete:
        return {name: name for name in fixed_values(table.guild, option) if fold(text) in fold(name)}
    filled = {}
    for name, earlier_text in earlier:
        if name in command.options and name != option.name:
            with suppress(Mistake):
                filled[name] = read_value(table.guild, command.options[name], earlier_text)
    choices = await table.autocomplete(person, command=command.name, option=option.name, typed=text, filled=filled)
    return {choice["name"]: str(choice["value"]) for choice in choices}
