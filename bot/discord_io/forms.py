"""Forms that have been opened and wait for their answers. They are held in memory, so a restart closes them."""

import time
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ui

from bot.cards.card import Form
from bot.cards.wording.text import clip
from bot.discord_io.presses import Press
from bot.discord_io.recent import Recent
from bot.storage.state import random_id
from rules.errors import Refusal

SECONDS_OPEN = 60 * 60

_MOST_OPEN = 500
_TITLE, _LABEL, _PLACEHOLDER, _ANSWER = 45, 45, 100, 4000


@dataclass
class OpenForm:
    """`press` is the button that asked for it, if one did. `answers` are the last that were sent."""

    form: Form
    user: int
    press: Press | None
    opened_at: float
    answers: dict[str, str] = field(default_factory=dict)
    id: str = field(default_factory=lambda: f"form:{random_id()}")

    def as_modal(self) -> ui.Modal:
        modal = ui.Modal(title=clip(self.form.title, _TITLE), custom_id=self.id)
        for each in self.form.fields:
            box: ui.TextInput[ui.Modal] = ui.TextInput(
                custom_id=each.key,
                style=discord.TextStyle.paragraph if each.long else discord.TextStyle.short,
                placeholder=clip(each.placeholder, _PLACEHOLDER) or None,
                default=self.answers.get(each.key) or None,
                required=each.required,
                max_length=_ANSWER,
            )
            modal.add_item(ui.Label(text=clip(each.label, _LABEL), component=box))
        # Stopped, so that discord.py does not keep it. The dispatcher takes every form that is sent, known or not.
        modal.stop()
        return modal

    def read_answers(self, interaction: discord.Interaction) -> None:
        """Every field gets an answer, which is empty if it was left blank."""
        data: dict[str, Any] = dict(interaction.data or {})
        boxes = [label["component"] for label in data["components"]]
        given = {box["custom_id"]: box.get("value") or "" for box in boxes}
        self.answers = {each.key: given.get(each.key, "").strip() for each in self.form.fields}


class OpenForms:
    def __init__(self) -> None:
        self._forms: Recent[str, OpenForm] = Recent(_MOST_OPEN)

    def open(self, form: Form, user: int, press: Press | None) -> OpenForm:
        opened = OpenForm(form, user=user, press=press, opened_at=time.monotonic())
        self._forms.put(opened.id, opened)
        return opened

    def find(self, form_id: str, user: int) -> OpenForm:
        opened = self._forms.get(form_id)
        if not opened or opened.user != user or time.monotonic() - opened.opened_at > SECONDS_OPEN:
            raise Refusal(
                "That form has closed: it was already sent, it is over an hour old, or I have restarted."
                " Nothing was changed. Please open it again."
            )
        return opened

    def close(self, opened: OpenForm) -> None:
        self._forms.discard(opened.id)
