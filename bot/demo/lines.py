"""Reading a typed command and its options, for both the page and the terminal."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

from discord import AppCommandOptionType
from discord.app_commands import Argument

from bot.actions.core.naming import matching
from bot.demo.guild import Command, Guild, Person
from bot.parsing.names import fold

FileReader = Callable[[str], bytes]

_WORD_AND_COLON = re.compile(r"(?<!\S)([A-Za-z_]+):(?!//)(\s*)")
_WHOLE_NUMBER = re.compile(r"[+-]?\d{1,15}")
_LONGEST_QUOTE = 60


class Mistake(Exception):
    """A line that cannot be sent. Its text tells whoever typed it why, and nobody else sees it."""


@dataclass(frozen=True)
class Slash:
    name: str
    options: dict[str, object]
    typed: str


def quote(typed: str) -> str:
    if len(typed) > _LONGEST_QUOTE:
        return f"“{typed[:_LONGEST_QUOTE]}…”"
    return f"“{typed}”"


def names_matching(names: Iterable[str], typed: str) -> list[str]:
    return matching(typed, {name: name for name in names})


def one_of(names: Collection[str], typed: str, complaint: str) -> str:
    found = names_matching(names, typed)
    if len(found) != 1:
        raise Mistake(f"{complaint}: {', '.join(names)}.")
    return found[0]


def commands_starting(guild: Guild, typed: str) -> list[str]:
    """The commands that have a word starting with this text, as in Discord: `/amp` finds `treat amputation`."""
    wanted = fold(typed.removeprefix("/"))
    found = [name for name in guild.commands if f" {wanted}" in f" {name}"]
    return sorted(found, key=lambda name: (not name.startswith(wanted), name))


def split_command(guild: Guild, typed: str) -> tuple[Command | None, str]:
    """The command whose whole name begins the line, and all that follows the name."""
    for command in guild.commands.values():
        name = r"\s+".join(map(re.escape, command.name.split()))
        if found := re.match(rf"/?\s*{name}(?!\S)", typed, re.IGNORECASE):
            return command, typed[found.end() :]
    return None, typed


def split_options(command: Command, typed: str) -> tuple[str, list[tuple[str, str]]]:
    """Returns the text before the first option, and the (name, value) pair of each option."""
    names: list[re.Match[str]] = []
    for found in _WORD_AND_COLON.finditer(typed):
        word, space = found.groups()
        # A phone may capitalise an option, but "Skills: …" inside a pasted stat block is only text.
        if word.islower() or not names or (word.lower() in command.options and not space):
            names.append(found)
    starts = [found.start() for found in names] + [len(typed)]
    pairs = [(found[1].lower(), typed[found.end() : end]) for found, end in zip(names, starts[1:], strict=True)]
    return typed[: starts[0]], pairs


def fixed_values(guild: Guild, option: Argument) -> dict[str, object]:
    """The values that an option allows, by the name that is typed. Empty if it takes free text or a number."""
    match option.type:
        case AppCommandOptionType.boolean:
            return {"True": True, "False": False}
        case AppCommandOptionType.user:
            return dict(guild.people)
        case AppCommandOptionType.role:
            return {role.name: role for role in guild.roles}
        case _:
            return {choice.name: choice.value for choice in option.choices}


def read_value(guild: Guild, option: Argument, typed: str) -> object:
    """Convert and validate an option's value, as Discord does before it sends a command."""
    typed = typed.strip()
    if values := fixed_values(guild, option):
        return values[one_of(values, typed.removeprefix("@"), complaint=f"The option {option.name} is one of")]
    if not typed:
        raise Mistake(f"The option {option.name} needs a value after its colon.")
    if option.type is AppCommandOptionType.integer:
        return _read_number(option, typed)
    if option.max_length and len(typed) > option.max_length:
        raise Mistake(f"The option {option.name} takes at most {option.max_length:,} characters.")
    return typed


def _read_number(option: Argument, typed: str) -> int:
    digits = typed.replace("−", "-")
    if not _WHOLE_NUMBER.fullmatch(digits):
        raise Mistake(f"The option {option.name} takes a whole number, and {quote(typed)} is not one.")
    number = int(digits)
    if option.min_value is not None and number < option.min_value:
        raise Mistake(f"The option {option.name} is at least {option.min_value:,}.")
    if option.max_value is not None and number > option.max_value:
        raise Mistake(f"The option {option.name} is at most {option.max_value:,}.")
    return number


def read_person(guild: Guild, typed: str) -> Person:
    return guild.people[one_of(guild.people, typed.removeprefix("@"), complaint="The people at this table are")]


def read_slash(guild: Guild, typed: str, read_file: FileReader) -> Slash:
    command, rest = _find_command(guild, typed)
    stray, pairs = split_options(command, rest)
    if not command.options and rest.strip():
        raise Mistake(f"/{command.name} takes no options.")
    if stray.strip():
        hint = _example(guild, command, stray.strip()) or _list_options(command)
        raise Mistake(f"{quote(stray.strip())} needs an option’s name and a colon before it. {hint}")
    options: dict[str, object] = {}
    for name, text in pairs:
        if name not in command.options:
            hint = _did_you_mean(name, command.options) or _list_options(command)
            raise Mistake(f"/{command.name} has no option {quote(name)}. {hint}")
        if name in options:
            raise Mistake(f"The option {name} is given twice.")
        option = command.options[name]
        if option.type is AppCommandOptionType.attachment:
            options[name] = (text.strip(), read_file(text.strip()))
        else:
            options[name] = read_value(guild, option, text)
    for option in command.options.values():
        if option.required and option.name not in options:
            raise Mistake(f"/{command.name} needs the option {option.name} ({option.description}).")
    return Slash(command.name, options, typed=f"/{command.name}{rest}")


def _find_command(guild: Guild, typed: str) -> tuple[Command, str]:
    """The command and the text after its name. After a slash, part of a name is enough if only one command fits."""
    command, rest = split_command(guild, typed)
    if command:
        return command, rest
    if not typed.startswith("/"):
        raise Mistake("That is not a command. Try /help, or a line such as “press Roll” or “as player”.")
    first_option = _WORD_AND_COLON.search(typed)
    end = first_option.start() if first_option else len(typed)
    name = typed[:end].strip()
    found = names_matching(guild.commands, name.removeprefix("/")) or commands_starting(guild, name)
    if len(found) == 1:
        return guild.commands[found[0]], f" {typed[end:]}".rstrip()
    if found:
        raise Mistake(f"{quote(name)} could be {', '.join(f'/{each}' for each in found)}.")
    hint = _did_you_mean(name, [f"/{each}" for each in guild.commands])
    raise Mistake(f"There is no command {quote(name)}. {hint or 'Try /help.'}")


def _example(guild: Guild, command: Command, typed: str) -> str:
    """Show how to write a value that was typed with no option, such as `Hans`, or with no colon, such as `7 days`."""
    if len(typed) > _LONGEST_QUOTE:
        return ""
    options, value = list(command.options.values()), typed
    for word in typed.split():
        if option := command.options.get(word.lower()) or command.options.get(f"{word.lower()}s"):
            options, value = [option], typed.replace(word, "", 1).strip()
    if value[:1].isdigit():
        options = [option for option in options if option.type is AppCommandOptionType.integer]
    for option in options:
        with suppress(Mistake):
            read_value(guild, option, value)
            return f"For example: /{command.name} {option.name}:{value}"
    return ""


def _list_options(command: Command) -> str:
    return f"The options are {', '.join(command.options)}."


def _did_you_mean(typed: str, names: Iterable[str]) -> str:
    near = difflib.get_close_matches(typed[:_LONGEST_QUOTE].lower(), names, n=1)
    return f"Did you mean {near[0]}?" if near else ""
