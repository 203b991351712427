"""What a person sees of the bot's messages and forms, as plain data for the page and the terminal."""

from collections.abc import Mapping
from typing import Any

import discord
from msgspec import Struct

from bot.demo.markup import Span, spans


class Button(Struct, tag="button"):
    id: str
    label: str
    emoji: str
    style: str
    disabled: bool


class Entry(Struct):
    label: str
    value: str
    description: str = ""
    emoji: str = ""


class Menu(Struct, tag="menu"):
    id: str
    label: str
    entries: list[Entry]
    disabled: bool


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
    """Who brought a message about, and how: "GM", "used", "/rest days:7"."""

    person: str
    verb: str
    what: str


class Post(Struct):
    id: str
    """Discord's ids are too long for JavaScript's numbers."""
    cause: Cause | None
    private: bool
    content: list[Span]
    embeds: list[Embed]
    files: list[File]
    rows: list[list[Button | Menu]]

    @property
    def buttons(self) -> list[Button]:
        return [each for row in self.rows for each in row if isinstance(each, Button) and not each.disabled]

    @property
    def menus(self) -> list[Menu]:
        return [each for row in self.rows for each in row if isinstance(each, Menu) and not each.disabled]


class FormField(Struct):
    id: str
    label: str
    description: str
    placeholder: str
    value: str
    required: bool
    multiline: bool
    max_length: int


class Form(Struct):
    title: str
    fields: list[FormField]


def read_post(message: discord.Message, cause: Cause | None, names: Mapping[int, str]) -> Post:
    files = {each.filename: File(str(each.id), each.filename, each.size) for each in message.attachments}
    embeds = [_read_embed(embed, files, names) for embed in message.embeds]
    pictures = [embed.picture for embed in embeds]
    rows = [row.children for row in message.components if isinstance(row, discord.ActionRow)]
    return Post(
        id=str(message.id),
        cause=cause,
        private=message.flags.ephemeral,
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
        return Button(
            id=control.custom_id or "",
            label=control.label or "",
            emoji=str(control.emoji or ""),
            style=control.style.name,
            disabled=control.disabled,
        )
    assert isinstance(control, discord.SelectMenu), "a row holds buttons or a menu"
    entries = [
        Entry(label=each.label, value=each.value, description=each.description or "", emoji=str(each.emoji or ""))
        for each in control.options
    ]
    return Menu(id=control.custom_id, label=control.placeholder or "Choose", entries=entries, disabled=control.disabled)


def read_form(modal: Mapping[str, Any]) -> Form:
    """Read the payload of a modal, whose text boxes each stand in a label or in a row of their own."""
    fields = []
    for holder in modal["components"]:
        box = holder.get("component") or holder["components"][0]
        field = FormField(
            id=box["custom_id"],
            label=holder.get("label") or box["label"],
            description=holder.get("description") or "",
            placeholder=box.get("placeholder") or "",
            value=box.get("value") or "",
            required=box.get("required", True),
            multiline=box["style"] == discord.TextStyle.paragraph.value,
            max_length=box.get("max_length") or 4000,
        )
        fields.append(field)
    return Form(modal["title"], fields)
