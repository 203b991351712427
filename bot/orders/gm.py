"""Orders for the GM's corrections."""

import zlib

import msgspec

from bot.orders.base import Order, Who
from rules.body import Location
from rules.campaign.conditions import Condition
from rules.campaign.death import Death
from rules.campaign.effects import EffectKind


def mark_of_held(held: Condition | Death) -> int:
    """Which condition a control is for. Not all have an id, so this is a checksum of the whole."""
    return zlib.crc32(msgspec.json.encode(held))


class Correct(Order, frozen=True, tag=22):
    character: Who
    wounds: int | None = None
    location: Location | None = None
    insanity: int | None = None
    fate: int | None = None
    conscious: bool | None = None


class Overrule(Order, frozen=True, tag=23):
    """Set the time left on a condition, or with no `seconds` clear it. `what` is its label, or a menu's mark for it."""

    character: Who
    what: str | int | None = None
    seconds: int | None = None


class AddEffect(Order, frozen=True, tag=24):
    character: Who
    kind: EffectKind | None = None
    infection: bool = False
    location: Location | None = None
    seconds: int | None = None
    changes: str | None = None
    note: str | None = None
    loses: str | None = None
    fatal: bool = False
