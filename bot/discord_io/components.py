"""Buttons and menus that carry their own order, and so outlive restarts.

A `custom_id` is: its place on the card, `=` if it replaces the card or `+`, the field that a menu fills, a mark for
the campaign, and the order in base64. An order too long for that waits in the database, under `#` and a number.
"""

import base64
import functools
import operator
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple

import discord
import msgspec

from bot.cards.card import Button, Menu, Option
from bot.cards.wording.text import clip
from bot.orders import Order
from bot.storage.state import HostedCampaign
from rules.errors import Refusal

_PLACES = "0123456789abcdefghijklmnopqrstuvwxyz"
_STYLES = {"main": 1, "plain": 2, "danger": 4}
_ROWS, _BUTTONS_IN_A_ROW, _ROOM_FOR_ORDER = 5, 5, 93

_ANY_ORDER = functools.reduce(operator.or_, Order.__subclasses__())
_from_bytes: Callable[[bytes], Order] = msgspec.msgpack.Decoder(_ANY_ORDER).decode
_from_json: Callable[[str], Order] = msgspec.json.Decoder(_ANY_ORDER).decode

STALE = "That button is too old to use. Type the command again."


class Components(discord.ui.View):
    """Hands ready-made rows to discord.py. It counts as finished, so the library keeps no state and routes nothing."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def is_finished(self) -> bool:
        return True


def campaign_mark(campaign_id: int) -> str:
    return f"{campaign_id & 0xFFFF:04x}"


def packed(order: Order) -> str | None:
    """None if it does not fit."""
    text = base64.urlsafe_b64encode(msgspec.msgpack.encode(order)).rstrip(b"=").decode()
    return text if len(text) <= _ROOM_FOR_ORDER else None


def rows(controls: list[Button | Menu], payloads: list[str], campaign_id: int) -> list[dict[str, Any]]:
    """Buttons first, then a row for each menu."""
    buttons, menus, mark = [], [], campaign_mark(campaign_id)
    for place, control, payload in zip(_PLACES, controls, payloads, strict=False):
        field = "-" if isinstance(control, Button) else _PLACES[control.order.__struct_fields__.index(control.field)]
        custom_id = f"{place}{'=' if control.replaces else '+'}{field}{mark}{payload}"
        if isinstance(control, Button):
            buttons.append({"type": 2, "style": _STYLES[control.style], "label": control.label, "custom_id": custom_id})
        else:
            options = list(map(_option, control.options))
            menus.append([{"type": 3, "placeholder": control.placeholder, "options": options, "custom_id": custom_id}])
    grouped = [buttons[start : start + _BUTTONS_IN_A_ROW] for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)]
    return [{"type": 1, "components": row} for row in [*grouped, *menus][:_ROWS]]


@functools.lru_cache(maxsize=512)
def _option(option: Option) -> dict[str, str]:
    entry = {"label": clip(option.label, 100), "value": msgspec.json.encode(option.value).decode()}
    return entry | {"description": option.description} if option.description else entry


class Press(NamedTuple):
    """A click or a choice, as its `custom_id` describes it."""

    message: int
    user: int
    place: str
    replaces: bool
    field: str
    mark: str
    payload: str
    choice: str | None

    @classmethod
    def read(cls, interaction: discord.Interaction) -> "Press":
        assert interaction.message
        data: dict[str, Any] = dict(interaction.data or {})
        id, choice = data["custom_id"], next(iter(data.get("values", ())), None)
        return cls(
            interaction.message.id, interaction.user.id, id[:1], id[1:2] == "=", id[2:3], id[3:7], id[7:], choice
        )

    @property
    def kept_as(self) -> int | None:
        return int(self.payload[1:]) if self.payload.startswith("#") else None

    def order(self, kept: str | None) -> Order:
        """A chosen value is checked against its field's type, since a client can send any."""
        try:
            order = _from_json(kept) if kept else _from_bytes(base64.urlsafe_b64decode(self.payload + "=="))
            if self.field == "-":
                return order
            choice = {order.__struct_fields__[_PLACES.index(self.field)]: msgspec.json.decode(self.choice or "")}
            return _from_bytes(msgspec.msgpack.encode(msgspec.structs.replace(order, **choice)))
        except (ValueError, IndexError, OverflowError, msgspec.DecodeError):
            raise Refusal(STALE) from None


class SpentPresses:
    """Makes a double click act once. Beyond that, it is each order's own situation that keeps a button honest."""

    _REMEMBERED = 2000

    def __init__(self) -> None:
        self._history_lengths: OrderedDict[Press, int] = OrderedDict()

    @staticmethod
    def _key(press: Press) -> Press:
        """A card that gives way to its answer is spent for everyone, whatever they choose."""
        return press._replace(user=0 if press.replaces else press.user, choice=None)

    def require_fresh(self, press: Press, hosted: HostedCampaign) -> None:
        """Any other card may be used again, once something else has happened."""
        spent_at = self._history_lengths.get(self._key(press))
        if spent_at is not None and (press.replaces or spent_at == hosted.history_length):
            raise Refusal("That has just been done. See the newest card.")

    def spend(self, press: Press, hosted: HostedCampaign) -> None:
        self._history_lengths[self._key(press)] = hosted.history_length
        if len(self._history_lengths) > self._REMEMBERED:
            self._history_lengths.popitem(last=False)
