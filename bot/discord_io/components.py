"""Buttons and menus as discord.py's views. No view is kept: the dispatcher routes a press by its id alone."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import ui

from bot.cards.core.card import BUTTONS_IN_A_ROW, LONGEST_LABEL, MOST_ROWS, Button, Card, Menu, Option
from bot.cards.core.text import clip
from bot.discord_io import custom_ids
from bot.orders.time import EndFight, NextRound

_STYLES = {
    "main": discord.ButtonStyle.primary,
    "plain": discord.ButtonStyle.secondary,
    "danger": discord.ButtonStyle.danger,
}
_OPTION_TEXT, _PLACEHOLDER = 100, 150


def is_on_its_card(interaction: discord.Interaction, custom_id: str) -> bool:
    rows = interaction.message.components if interaction.message else []
    controls = [control for row in rows if isinstance(row, discord.ActionRow) for control in row.children]
    return any(control.custom_id == custom_id for control in controls)


def has_fight_buttons(cards: list[Card]) -> bool:
    """Whether an answer gives the table the buttons to go on with a fight."""
    orders = {type(control.order) for card in cards if not card.private for control in card.controls}
    return {NextRound, EndFight} <= orders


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
            label = clip(control.label, LONGEST_LABEL)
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


def remove_fight_buttons(view: ui.View) -> bool:
    """Returns whether it had any."""
    buttons = [item for item in view.children if isinstance(item, ui.Button)]
    fight_buttons = [button for button in buttons if custom_ids.is_fight_button(button.custom_id or "")]
    for button in fight_buttons:
        view.remove_item(button)
    return bool(fight_buttons)


def _untracked_view(items: Iterable[ui.Item[Any]]) -> ui.View:
    """A view that is stopped before it is sent, so that discord.py does not keep it.

    It would keep a running one on a private card for 15 minutes.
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
