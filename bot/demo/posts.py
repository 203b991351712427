"""What a person sees of the bot's messages and forms, as plain data for the page and the terminal."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import chain
from typing import Any

import discord
from msgspec import Struct

from bot.demo.markup import Span, spans
from bot.orders.base import Order


class Button(Struct, tag="button"):
    id: str
    label: str
    style: str
    order: Order | None = None  # `DemoTable.posts` fills it in. A button that reopens a form has none.


class Entry(Struct):
    label: str
    value: str
    description: str = ""


class Menu(Struct, tag="menu"):
    id: str
    label: str
    entries: list[Entry]
    several: bool


class File(Struct):
    id: str
    name: str
    size: int


class Section(Struct):
    heading: list[Span]
    text: list[Span]


class Embed(Struct):
    colour: str
    author: str
    title: list[Span]
    description: list[Span]
    sections: list[Section]
    picture: File | None
    footer: str


class Cause(Struct):
    """The line above a reply, which says who did what: "GM", "used", "/rest days:7"."""

    person: str
    verb: str
    what: str


class Post(Struct):
    # A string, because Discord's ids are too long for JavaScript's numbers.
    id: str
    cause: Cause | None
    private: bool
    mentions_viewer: bool
    content: list[Span]
    embeds: list[Embed]
    files: list[File]
    rows: list[list[Button | Menu]]

    @property
    def buttons(self) -> dict[str, Button]:
        """The buttons by the name that `press` takes. A repeated label is numbered, as in "Take it (2)"."""
        named, seen = {}, Counter[str]()
        for each in chain(*self.rows):
            if isinstance(each, Button):
                seen[each.label] += 1
                named[each.label if seen[each.label] == 1 else f"{each.label} ({seen[each.label]})"] = each
        return named

    @property
    def menus(self) -> list[Menu]:
        return [each for each in chain(*self.rows) if isinstance(each, Menu)]

    @property
    def entries(self) -> dict[str, tuple[Menu, Entry]]:
        """By the name that `choose` takes. Menus of several may list the same people, so their titles go in front."""
        named: dict[str, tuple[Menu, Entry]] = {}
        for menu in self.menus:
            title = re.split(r"[^\w ]", menu.label)[0].strip()
            # With only one entry, such a menu looks like any other.
            prefix = f"{title}: " if menu.several or len(menu.entries) == 1 else ""
            named |= {prefix + entry.label: (menu, entry) for entry in menu.entries}
        return named


class FormField(Struct):
    """A text box, or a menu if it has `entries`. `value` is the default: its text, or the chosen entry's value."""

    id: str
    label: str
    placeholder: str
    value: str
    required: bool
    multiline: bool
    max_length: int
    entries: list[Entry]


class Form(Struct):
    title: str
    fields: list[FormField]


def read_post(message: discord.Message, viewer_id: int, cause: Cause | None, names: Mapping[int, str]) -> Post:
    files = {each.filename: File(str(each.id), each.filename, each.size) for each in message.attachments}
    embeds = [_read_embed(embed, files, names) for embed in message.embeds]
    pictures = [embed.picture for embed in embeds]
    rows = [row.children for row in message.components if isinstance(row, discord.ActionRow)]
    return Post(
        id=str(message.id),
        cause=cause,
        private=message.flags.ephemeral,
        mentions_viewer=viewer_id in message.raw_mentions,
        content=spans(message.content, names),
        embeds=embeds,
        files=[file for file in files.values() if file not in pictures],
        rows=[[_read_control(each) for each in row] for row in rows],
    )


def _read_embed(embed: discord.Embed, files: Mapping[str, File], names: Mapping[int, str]) -> Embed:
    return Embed(
        colour=str(embed.colour or ""),
        author=embed.author.name or "",
        title=spans(embed.title or "", names),
        description=spans(embed.description or "", names),
        sections=[Section(spans(each.name or "", names), spans(each.value or "", names)) for each in embed.fields],
        picture=files.get((embed.image.url or "").removeprefix("attachment://")),
        footer=embed.footer.text or "",
    )


def _read_control(control: discord.Component) -> Button | Menu:
    if isinstance(control, discord.Button):
        return Button(control.custom_id or "", control.label or "", control.style.name)
    assert isinstance(control, discord.SelectMenu), "a row holds buttons or a menu"
    entries = list(map(_read_entry, control.options))
    return Menu(control.custom_id, control.placeholder or "Choose", entries, control.max_values > 1)


def _read_entry(option: discord.SelectOption) -> Entry:
    return Entry(option.label, option.value, option.description or "")


def read_form(modal: Mapping[str, Any]) -> Form:
    """Read a modal's payload, in which each text box or menu is wrapped in a label."""
    return Form(modal["title"], [_read_field(each["label"], each["component"]) for each in modal["components"]])


def _read_field(label: str, component: Mapping[str, Any]) -> FormField:
    options = [discord.SelectOption.from_dict(each) for each in component.get("options", [])]
    return FormField(
        id=component["custom_id"],
        label=label,
        placeholder=component.get("placeholder") or "",
        value=component.get("value") or next((each.value for each in options if each.default), ""),
        required=component.get("required", True),
        multiline=component.get("style") == discord.TextStyle.paragraph.value,
        max_length=component.get("max_length") or 4000,
        entries=list(map(_read_entry, options)),
    )
