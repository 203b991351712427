"""The demo on standard input and output."""

import shutil
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from bot.actions.core.naming import matching
from bot.demo.guide import Step
from bot.demo.lines import Mistake, one_of, quote
from bot.demo.plain_text import in_brackets, post_as_text, wrap
from bot.demo.posts import Form, FormField
from bot.demo.table import DemoTable, Outcome, open_table

_WIDEST = 100
_WELCOME = "This is the real Sawbones, in a simulated Discord. Nothing is kept. Type ? for all that a line can be."
_INSTRUCTIONS = """\
/rest days:7     a command, with its options
press Roll       a button
choose Broken    an entry of a menu, or several: choose Send off: Hans, Greta
@Player Wounds   a person's context menu
as player        take another seat: {people}
save NAME        keep a file that the bot sent
quit             end the demo, as Ctrl-D does"""
_END_OF_TEXT = "."
_CLEAR = "-"


class Terminal:
    """Its reads block the event loop, which is harmless: the simulator finishes the bot's work with each line."""

    def __init__(self, table: DemoTable) -> None:
        self._table = table
        self._viewer = table.guild.gm
        self._unread: list[str] = []
        self._advice: Step | None = None
        self._width = min(shutil.get_terminal_size().columns, _WIDEST)

    async def play(self) -> None:
        """Play until the input ends."""
        self._say(_WELCOME)
        await self._show(Outcome(self._viewer, answers=self._table.last_answers(self._viewer)))
        with suppress(EOFError):
            while (line := self._read(f"\n{self._viewer.name}> ").strip()).lower() not in ("quit", "exit"):
                try:
                    await self._act(line)
                except Mistake as mistake:
                    self._say(f"Not sent. {mistake}")
        print()

    async def _act(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        if line == "?":
            self._say(_INSTRUCTIONS.format(people=", ".join(self._table.guild.people)))
            self._say(f"\nThe commands: {', '.join(f'/{name}' for name in sorted(self._table.guild.commands))}")
            await self._advise()
        elif verb.lower() == "save":
            await self._save(rest)
        elif line:
            outcome = await self._table.send(self._viewer, line, _read_file)
            while outcome.form:
                outcome = await self._table.submit(self._viewer, self._fill_in(outcome.form))
            self._viewer = outcome.viewer
            await self._show(outcome)

    def _read(self, prompt: str) -> str:
        if self._unread:
            print(prompt + self._unread[-1])
            return self._unread.pop()
        line = input(prompt)
        if not sys.stdin.isatty():
            self._say(line)  # Nothing else echoes a piped line.
        return line

    def _say(self, text: str) -> None:
        print(*wrap(text, self._width), sep="\n")

    async def _show(self, outcome: Outcome) -> None:
        for post in outcome.answers:
            print(post_as_text(post, self._width))
        for post in outcome.edited:
            print("An earlier message has changed:")
            print(post_as_text(post, self._width))
        if await self._table.advice(self._viewer) != self._advice:
            await self._advise()

    async def _advise(self) -> None:
        self._advice = await self._table.advice(self._viewer)
        self._say(f"\n{self._advice.hint}")
        print("Try:", "  or  ".join(self._advice.lines))

    def _fill_in(self, form: Form) -> dict[str, str]:
        self._say(f"Form: {form.title}. An empty line skips a field, and “cancel” closes the form.")
        return {field.id: self._ask_menu(field) if field.entries else self._ask_text(field) for field in form.fields}

    def _ask_menu(self, field: FormField) -> str:
        labels = {entry.value: entry.label for entry in field.entries}
        self._say(f"One of: {in_brackets(list(labels.values()))}")
        if field.value:
            self._say(f"(An empty line keeps {quote(labels[field.value])})")
        while True:
            typed = self._read_field(field)
            if not typed and (field.value or not field.required):
                return field.value
            found = matching(typed, labels)
            if len({labels[value] for value in found}) == 1:
                return found[0]
            self._say(f"Type one of: {', '.join(labels.values())}.")

    def _ask_text(self, field: FormField) -> str:
        notes = [field.placeholder]
        if field.value:
            notes.append(f"An empty line keeps {quote(field.value)}, and “{_CLEAR}” clears it")
        if field.multiline:
            notes.append(f"Any number of lines, ended by one with only “{_END_OF_TEXT}”")
        if any(notes):
            self._say(f"({' · '.join(filter(None, notes))})")
        while True:
            typed = self._read_field(field)
            text = "" if typed == _CLEAR else typed or field.value
            if field.required and not text:
                self._say("This box cannot be left empty.")
            elif len(text) > field.max_length:
                self._say(f"This box takes at most {field.max_length:,} characters.")
            else:
                return text

    def _read_field(self, field: FormField) -> str:
        first = self._read(f"{field.label}: ").strip()
        if first.startswith("/"):
            self._unread.append(first)
        if first.startswith("/") or first.lower() == "cancel":
            raise Mistake("The form was closed.")
        if not field.multiline or first in ("", _CLEAR):
            return first
        lines = [first]
        while lines[-1].strip() != _END_OF_TEXT:
            lines.append(self._read("… "))
        return "\n".join(lines[:-1])

    async def _save(self, name: str) -> None:
        newest_by_name = {file.name: file for post in self._table.posts(self._viewer) for file in post.files}
        if not newest_by_name:
            raise Mistake("The bot has sent you no file. /campaign export makes one.")
        file = newest_by_name[one_of(newest_by_name, name or list(newest_by_name)[-1], complaint="The files are")]
        attachment = self._table.attachment(self._viewer, file.id)
        assert attachment, "the file was on a message a moment ago"
        self._say(f"Saved as {_write_new_file(file.name, await attachment.read())}")


def _read_file(path: str) -> bytes:
    try:
        return Path(path).expanduser().read_bytes()
    except (OSError, ValueError, RuntimeError):
        raise Mistake(f"There is no file {quote(path)} that can be read.") from None


def _write_new_file(name: str, data: bytes) -> Path:
    path = Path.cwd() / Path(name).name
    try:
        with path.open("xb") as file:
            file.write(data)
    except OSError as error:
        raise Mistake(f"Cannot write {path}: {error.strerror}.") from None
    return path


async def play_in_terminal(ambush: bool) -> None:
    for stream in (sys.stdin, sys.stdout):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    if sys.stdin.isatty():
        with suppress(ImportError):
            import_module("readline")  # Gives `input` its arrow keys, where there is one.
    async with open_table(ambush) as table:
        # asyncio's own handler would leave `input` waiting after Ctrl-C.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        await Terminal(table).play()
