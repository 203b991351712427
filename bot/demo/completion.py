"""What a half-typed line may go on to be: commands, options, and the names that the bot itself suggests."""

from contextlib import suppress

from discord.app_commands import Argument
from msgspec import Struct

from bot.demo.lines import Mistake, fixed_values, read_value, split_command, split_options, tidy
from bot.demo.table import DemoTable
from bot.demo.tavern import Command, Person


class Completion(Struct):
    label: str
    description: str
    line: str
    """The whole line, once this is picked."""


class Completions(Struct):
    heading: str
    entries: list[Completion]


async def complete(table: DemoTable, person: Person, typed: str) -> Completions:
    typed = typed.lstrip()
    command, rest = split_command(table.tavern, typed)
    if not command or not rest:
        return Completions("", _other_lines(table, person, typed) + _commands(table, typed))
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


def _commands(table: DemoTable, typed: str) -> list[Completion]:
    """Any word of a name may be typed first, as in Discord: `/amp` finds `/treat amputation`."""
    wanted = tidy(typed.removeprefix("/"))
    found = [each for each in table.tavern.commands.values() if f" {wanted}" in f" {each.name}"]
    found.sort(key=lambda each: (not each.name.startswith(wanted), each.name))
    return [Completion(f"/{each.name}", each.description, f"/{each.name} ") for each in found]


def _other_lines(table: DemoTable, person: Person, typed: str) -> list[Completion]:
    if typed.startswith("/"):
        return []
    people = table.tavern.people
    lines = {f"as {name}": "See the table as they do" for name in people}
    lines |= {f"@{name} {menu}": "From their context menu" for name in people for menu in table.tavern.user_menus}
    for post in table.posts_at_hand(person)[:1]:
        lines |= {f"press {button.label}": "" for button in post.buttons}
        lines |= {f"choose {entry.label}": entry.description for menu in post.menus for entry in menu.entries}
    return [Completion(line, about, line) for line, about in lines.items() if tidy(line).startswith(tidy(typed))]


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
    """The values that fit the last of the pairs, by their labels."""
    *earlier, (_, text) = pairs
    if not option.autocomplete:
        return {name: name for name in fixed_values(table.tavern, option) if tidy(text) in tidy(name)}
    filled = {}
    for name, earlier_text in earlier:
        if name in command.options and name != option.name:
            with suppress(Mistake):
                filled[name] = read_value(table.tavern, command.options[name], earlier_text)
    choices = await table.autocomplete(person, command=command.name, option=option.name, typed=text, filled=filled)
    return {choice["name"]: str(choice["value"]) for choice in choices}
