"""The reader of typed lines, which the page and the terminal share."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass

from discord import AppCommandOptionType
from discord.app_commands import Argument

from bot.demo.tavern import Command, Person, Tavern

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


@dataclass(frozen=True)
class Press:
    label: str


@dataclass(frozen=True)
class Choose:
    label: str


@dataclass(frozen=True)
class UserMenu:
    name: str
    target: Person


@dataclass(frozen=True)
class Switch:
    person: Person


Line = Slash | Press | Choose | UserMenu | Switch


def read_line(tavern: Tavern, typed: str, read_file: FileReader) -> Line:
    """Read a command, or `press Roll`, `choose Broken`, `as player` or `@Player Wounds`."""
    typed = typed.strip().strip("`")
    first, rest = _first_word(typed)
    match first.casefold():
        case "press":
            return Press(rest)
        case "choose":
            return Choose(rest)
        case "as":
            return Switch(_person(tavern, rest))
        case _ if first.startswith("@"):
            name = one_of(tavern.user_menus, rest, complaint=f"After {quote(first)} comes one of")
            return UserMenu(name, _person(tavern, first))
        case _:
            return _read_slash(tavern, typed, read_file)


def quote(typed: str) -> str:
    if len(typed) > _LONGEST_QUOTE:
        return f"“{typed[:_LONGEST_QUOTE]}…”"
    return f"“{typed}”"


def tidy(typed: str) -> str:
    return " ".join(typed.casefold().split())


def matching(names: Collection[str], typed: str) -> list[str]:
    """The name that was typed, or else those that begin so. A beginning never ends inside a number.

    >>> matching(["Goblin 10", "Goblin 2", "Greta"], "goblin 1"), matching(["Roll", "Roll again"], "roll")
    ([], ['Roll'])
    """
    wanted = tidy(typed)
    if not wanted:
        return []
    if exact := [name for name in names if tidy(name) == wanted]:
        return exact
    beginning = re.compile(re.escape(wanted) + r"(?!(?<=\d)\d)")
    return [name for name in names if beginning.match(tidy(name))]


def one_of(names: Collection[str], typed: str, complaint: str) -> str:
    found = matching(names, typed)
    if len(found) != 1:
        raise Mistake(f"{complaint}: {', '.join(names)}.")
    return found[0]


def split_command(tavern: Tavern, typed: str) -> tuple[Command | None, str]:
    """The command whose whole name begins the line, and all that follows the name."""
    for command in tavern.commands.values():
        name = r"\s+".join(map(re.escape, command.name.split()))
        if found := re.match(rf"/?\s*{name}(?!\S)", typed, re.IGNORECASE):
            return command, typed[found.end() :]
    return None, typed


def split_options(command: Command, typed: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands before the first option, and each option's name with its text."""
    names: list[re.Match[str]] = []
    for found in _WORD_AND_COLON.finditer(typed):
        word, space = found.groups()
        # A phone may capitalise an option, but "Skills: …" inside a pasted stat block is only text.
        if word.islower() or not names or (word.lower() in command.options and not space):
            names.append(found)
    starts = [found.start() for found in names] + [len(typed)]
    pairs = [(found[1].lower(), typed[found.end() : end]) for found, end in zip(names, starts[1:], strict=True)]
    return typed[: starts[0]], pairs


def fixed_values(tavern: Tavern, option: Argument) -> dict[str, object]:
    """All that an option can be, by the name that is typed. It is empty where the option takes free text."""
    match option.type:
        case AppCommandOptionType.boolean:
            return {"True": True, "False": False}
        case AppCommandOptionType.user:
            return dict(tavern.people)
        case AppCommandOptionType.role:
            return {role.name: role for role in tavern.roles}
        case _:
            return {choice.name: choice.value for choice in option.choices}


def read_value(tavern: Tavern, option: Argument, typed: str) -> object:
    """Hold a value to what its option takes, as Discord does before it sends a command."""
    typed = typed.strip()
    if values := fixed_values(tavern, option):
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


def _first_word(typed: str) -> tuple[str, str]:
    first, *rest = typed.split(maxsplit=1) or [""]
    return first, "".join(rest)


def _person(tavern: Tavern, typed: str) -> Person:
    return tavern.people[one_of(tavern.people, typed.removeprefix("@"), complaint="The people at this table are")]


def _read_slash(tavern: Tavern, typed: str, read_file: FileReader) -> Slash:
    command, rest = _find_command(tavern, typed)
    stray, pairs = split_options(command, rest)
    if not command.options and rest.strip():
        raise Mistake(f"/{command.name} takes no options.")
    if stray.strip():
        hint = _name_the_value(tavern, command, stray.strip()) or _list_options(command)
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
            options[name] = read_value(tavern, option, text)
    for option in command.options.values():
        if option.required and option.name not in options:
            raise Mistake(f"/{command.name} needs the option {option.name} ({option.description}).")
    return Slash(command.name, options, typed=f"/{command.name}{rest}")


def _find_command(tavern: Tavern, typed: str) -> tuple[Command, str]:
    """After a slash, the beginning of a name will do, if only one command begins so."""
    command, rest = split_command(tavern, typed)
    if command:
        return command, rest
    if not typed.startswith("/"):
        raise Mistake("That is not a command. Try /help, or a line such as “press Roll” or “as player”.")
    first_option = _WORD_AND_COLON.search(typed)
    end = first_option.start() if first_option else len(typed)
    name = typed[:end].strip()
    commands = {f"/{each.name}": each for each in tavern.commands.values()}
    found = matching(commands, name)
    if len(found) == 1:
        return commands[found[0]], f" {typed[end:]}".rstrip()
    if found:
        raise Mistake(f"{quote(name)} could be {', '.join(found)}.")
    raise Mistake(f"There is no command {quote(name)}. {_did_you_mean(name, commands) or 'Try /help.'}")


def _name_the_value(tavern: Tavern, command: Command, value: str) -> str:
    """An example, with the first option that would take a value that was typed alone."""
    if len(value) <= _LONGEST_QUOTE:
        for option in command.options.values():
            with suppress(Mistake):
                read_value(tavern, option, value)
                return f"For example: /{command.name} {option.name}:{value}"
    return ""


def _list_options(command: Command) -> str:
    return f"The options are {', '.join(command.options)}."


def _did_you_mean(typed: str, names: Iterable[str]) -> str:
    near = difflib.get_close_matches(typed[:_LONGEST_QUOTE].lower(), names, n=1)
    return f"Did you mean {near[0]}?" if near else ""
