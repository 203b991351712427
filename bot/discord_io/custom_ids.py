"""The `custom_id` of a button or a menu, which carries its order and so outlives restarts and upgrades.

It is: the control's place on the card, `=` if it replaces the card or else `+`, the field that a menu fills (`-` for
a button), a tag for the campaign, and the order in base64. An order too long for that is saved in the database, and
the id has `#` and its number. Posted buttons hold these ids, so the format never changes.
"""

import base64
import functools
import operator
import re
from collections.abc import Callable

import msgspec

from bot.cards.core.card import Button, Menu, Option
from bot.orders.base import Order
from rules.errors import Refusal

TEMPLATE = re.compile(
    r"[0-9a-z](?P<effect>[=+])(?P<field>[-0-9a-z])(?P<campaign>[0-9a-f]{4})(?:#(?P<kept>[0-9]{1,18})|(?P<packed>[-\w]+))"
)
STALE = "That button is too old to use. Type the command again."

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_NO_FIELD = "-"
_ROOM_FOR_ORDER = 93


@functools.cache
def _decoders() -> tuple[Callable[[bytes], Order], Callable[[str], Order]]:
    """Built at first use, when every module of orders has been imported."""
    any_order = functools.reduce(operator.or_, Order.__subclasses__())
    return msgspec.msgpack.Decoder(any_order).decode, msgspec.json.Decoder(any_order).decode


def campaign_tag(campaign_id: int) -> str:
    return f"{campaign_id & 0xFFFF:04x}"


def packed(order: Order) -> str | None:
    """The order as the end of an id, or None if it does not fit."""
    text = base64.urlsafe_b64encode(msgspec.msgpack.encode(order)).rstrip(b"=").decode()
    return text if len(text) <= _ROOM_FOR_ORDER else None


def custom_id(control: Button | Menu, *, place: int, campaign_id: int, payload: str) -> str:
    effect = "=" if control.replaces else "+"
    field = _NO_FIELD if isinstance(control, Button) else _DIGITS[control.order.__struct_fields__.index(control.field)]
    return f"{_DIGITS[place]}{effect}{field}{campaign_tag(campaign_id)}{payload}"


def entry_value(menu: Menu, option: Option) -> str:
    """A menu's entry as JSON. Where several can be chosen it is a list of one, so that even one choice is a tuple."""
    return msgspec.json.encode([option.value] if menu.several else option.value).decode()


def chosen_value(choices: tuple[str, ...]) -> object:
    """The value for a menu's field, given the `entry_value` of each chosen entry."""
    if len(choices) == 1 and not choices[0].startswith("["):
        return msgspec.json.decode(choices[0])
    if not choices:
        raise ValueError("Nothing was chosen.")
    return tuple(value for choice in choices for value in msgspec.json.decode(choice, type=list))


def order_in(parts: re.Match[str], kept: str | None, choices: tuple[str, ...]) -> Order:
    """The order that an id carries, with a menu's choice filled in. `kept` is a long order, from the database."""
    from_bytes, from_json = _decoders()
    try:
        order = from_json(kept) if kept else from_bytes(base64.urlsafe_b64decode(f"{parts['packed'] or ''}=="))
        if parts["field"] == _NO_FIELD:
            return order
        field = order.__struct_fields__[_DIGITS.index(parts["field"])]
        chosen = msgspec.structs.replace(order, **{field: chosen_value(choices)})
        # A client can send any value, and only decoding checks it against the field's type.
        return from_bytes(msgspec.msgpack.encode(chosen))
    except (ValueError, IndexError, OverflowError, msgspec.DecodeError):
        raise Refusal(STALE) from None


def is_fight_button(custom_id: str) -> bool:
    """The orders of such buttons are short, so the id always holds the whole of one."""
    parts = TEMPLATE.fullmatch(custom_id)
    try:
        return bool(parts and order_in(parts, kept=None, choices=()).is_fight_button)
    except Refusal:
        return False
