"""Forms that have been opened and wait for their answers. They are held in memory, so a restart closes them."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import TTLCache
from discord import ui

from bot.cards.core.card import LONGEST_ANSWER, Form, FormField
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.core.text import clip
from bot.discord_io.components import select_option
from bot.discord_io.presses import Press
from bot.storage.state import random_id
from rules.errors import Refusal

SECONDS_OPEN = 60 * 60
CLOSED = (
    "That form has closed: it was already sent, it is over an hour old, or I have restarted."
    " Nothing was changed. Please open it again."
)
FORM_BUTTON_ID = re.compile(r"form:[0-9]+")

_MOST_OPEN = 500
_TITLE, _LABEL, _PLACEHOLDER = 45, 45, 100


@dataclass
class OpenForm:
    """`press` is the control that opened the form, if any. `answers` are the latest submitted, to refill it."""

    form: Form
    user: int
    press: Press | None
    answers: dict[str, str] = field(default_factory=dict)
    # Whether it has done its work. It stays open until its answer arrives, since its user may have to send it again.
    is_spent: bool = False
    id: str = field(default_factory=lambda: f"form:{random_id()}")

    def as_modal(self) -> ui.Modal:
        # A phone shows a form as it first saw that custom id, so each opening has a new one.
        modal = ui.Modal(title=clip(self.form.title, _TITLE), custom_id=f"{self.id}/{random_id()}")
        for each in self.form.fields:
            component = _input_for(each, self.answers.get(each.key, each.default))
            modal.add_item(ui.Label(text=clip(each.label, _LABEL), component=component))
        # Stopped, so that discord.py does not keep it. The dispatcher takes every form that is sent, known or not.
        modal.stop()
        return modal

    def as_it_was_sent(self) -> Form:
        return self.form._replace(fields=[each._replace(default=self.answers[each.key]) for each in self.form.fields])

    def read_answers(self, interaction: discord.Interaction) -> None:
        """Every field gets an answer, which is empty if it was left blank."""
        data: dict[str, Any] = dict(interaction.data or {})
        inputs = {label["component"]["custom_id"]: label["component"] for label in data["components"]}
        self.answers = {each.key: _answer_to(each, inputs.get(each.key, {})) for each in self.form.fields}


def _input_for(form_field: FormField, answer: str) -> ui.Item[Any]:
    """The menu or text box for a field, with `answer` already chosen or typed."""
    placeholder = clip(form_field.placeholder, _PLACEHOLDER) or None
    if form_field.options:
        options = [select_option(each, str(each.value), str(each.value) == answer) for each in form_field.options]
        return ui.Select(
            custom_id=form_field.key,
            placeholder=placeholder,
            options=options[:MOST_OPTIONS],
            required=form_field.required,
            min_values=int(form_field.required),
        )
    return ui.TextInput(
        custom_id=form_field.key,
        style=discord.TextStyle.paragraph if form_field.long else discord.TextStyle.short,
        placeholder=placeholder,
        default=answer[:LONGEST_ANSWER] or None,
        required=form_field.required,
        max_length=LONGEST_ANSWER,
    )


def _answer_to(form_field: FormField, sent: dict[str, Any]) -> str:
    """A client can send any value for a menu, so one that was not offered counts as no choice."""
    if not form_field.options:
        return str(sent.get("value") or "").strip()
    offered = (str(option.value) for option in form_field.options)
    return next((value for value in offered if value in (sent.get("values") or ())), "")


class OpenForms:
    def __init__(self) -> None:
        self._forms: TTLCache[str, OpenForm] = TTLCache(_MOST_OPEN, SECONDS_OPEN, timer=asyncio.get_running_loop().time)

    def open(self, form: Form, user: int, press: Press | None) -> OpenForm:
        opened = OpenForm(form, user=user, press=press)
        self._forms[opened.id] = opened
        return opened

    def find(self, custom_id: str, user: int) -> OpenForm:
        """`custom_id` is that of the modal, or of a button that opens it."""
        opened = self._forms.get(custom_id.partition("/")[0])
        if not opened or opened.user != user:
            raise Refusal(CLOSED)
        return opened

    def close(self, opened: OpenForm) -> None:
        self._forms.pop(opened.id, None)
