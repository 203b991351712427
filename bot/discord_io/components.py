"""Buttons and menus as discord.py's dynamic items, which are routed by their ids alone."""

import re
from collections.abc import Iterable
from typing import Any, Protocol, Self, cast

import discord
from discord import ui

from bot.cards.core.card import BUTTONS_IN_A_ROW, MOST_ROWS, Button, Menu, Option
from bot.cards.core.text import clip
from bot.discord_io import custom_ids
from bot.discord_io.presses import Press

_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "danger": discord.ButtonStyle.danger,
}
_FORM_ID = re.compile(r"form:[0-9]+")
_BUTTON_LABEL, _OPTION_TEXT, _PLACEHOLDER = 80, 100, 150


class _Dispatcher(Protocol):
    async def press(self, interaction: discord.Interaction, press: Press) -> None: ...

    async def reopen_form(self, interaction: discord.Interaction, form_id: str) -> None: ...


class _Client(Protocol):
    dispatcher: _Dispatcher


class OrderControl(ui.DynamicItem[ui.Item[Any]], template=custom_ids.TEMPLATE):
    """A button or a menu that carries an order."""

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        parts = self.template.fullmatch(self.custom_id)
        assert parts
        await cast(_Client, interaction.client).dispatcher.press(interaction, Press.read(interaction, parts))


class FormButton(ui.DynamicItem[ui.Item[Any]], template=_FORM_ID):
    """Opens a form that is still waiting for its answers. It has the same id as that form."""

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        await cast(_Client, interaction.client).dispatcher.reopen_form(interaction, self.custom_id)


def is_routed(interaction: discord.Interaction) -> bool:
    """Whether discord.py hands this press to a dynamic item. It ignores ids that are unknown or not on the card."""
    custom_id = str(dict(interaction.data or {}).get("custom_id"))
    rows = interaction.message.components if interaction.message else []
    controls = [control for row in rows if isinstance(row, discord.ActionRow) for control in row.children]
    known = custom_ids.TEMPLATE.fullmatch(custom_id) or _FORM_ID.fullmatch(custom_id)
    return bool(known) and any(control.custom_id == custom_id for control in controls)


def view_of(controls: list[Button | Menu], ids: list[str]) -> ui.View:
    """The controls in rows, as far as Discord's five rows reach.

    They keep their order if any button `starts_row`. Otherwise the buttons come before the menus.
    """
    pairs = list(zip(controls, ids, strict=True))
    if not any(isinstance(control, Button) and control.starts_row for control in controls):
        pairs.sort(key=lambda pair: isinstance(pair[0], Menu))
    items: list[ui.Item[Any]] = []
    row, room = -1, 0
    for control, custom_id in pairs:
        if isinstance(control, Menu) or control.starts_row or not room:
            row, room = row + 1, BUTTONS_IN_A_ROW
        if row == MOST_ROWS:
            break
        if isinstance(control, Button):
            label = clip(control.label, _BUTTON_LABEL)
            items.append(ui.Button(label=label, style=_STYLES[control.style], custom_id=custom_id, row=row))
            room -= 1
        else:
            options = [select_option(each, custom_ids.entry_value(control, each)) for each in control.options]
            text, most = clip(control.placeholder, _PLACEHOLDER), len(options) if control.several else 1
            items.append(ui.Select(placeholder=text, options=options, max_values=most, custom_id=custom_id, row=row))
            room = 0
    return _untracked_view(items)


def form_button_view(label: str, form_id: str) -> ui.View:
    return _untracked_view([ui.Button(label=label, style=_STYLES["main"], custom_id=form_id)])


def view_on(message: discord.Message) -> ui.View:
    """The controls that a message already has, to send again."""
    view = ui.View.from_message(message, timeout=None)
    view.stop()
    return view


def _untracked_view(items: Iterable[ui.Item[Any]]) -> ui.View:
    """A view that is stopped before it is sent, so that discord.py does not keep it.

    It would keep a running one on a private card for 15 minutes. Presses reach the dynamic items by their ids alone.
    """
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def select_option(option: Option, value: str, chosen: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, _OPTION_TEXT),
        value=value,
        default=chosen,
        description=clip(option.description, _OPTION_TEXT) or None,
    )
