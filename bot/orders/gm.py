"""Orders for the GM's screen and corrections."""

import zlib
from enum import StrEnum

import msgspec

from bot.orders.base import Order, Several, Who
from rules.body import Location
from rules.campaign.conditions import Condition
from rules.campaign.death import Death
from rules.campaign.effects import EffectKind


def checksum_of(subject: Condition | Death | str) -> int:
    """A checksum by which a button or a menu refers to a condition or a label, since not all conditions have an id."""
    return zlib.crc32(msgspec.json.encode(subject))


class Correct(Order, frozen=True, tag=22):
    character: Who
    wounds: int | None = None
    location: Location | None = None
    insanity: int | None = None
    fate: int | None = None
    conscious: bool | None = None


class Overrule(Order, frozen=True, tag=23):
    """Set the time left on a condition, or with no `seconds` clear it. `what` is typed text or a checksum."""

    about = {"what": None}

    character: Several
    what: str | int | None = None
    seconds: int | None = None


class AddEffect(Order, frozen=True, tag=24):
    character: Several
    kind: EffectKind | None = None
    infection: bool = False
    location: Location | None = None
    seconds: int | None = None
    changes: str | None = None
    note: str | None = None
    loses: str | None = None
    fatal: bool = False


class ShowScreen(Order, frozen=True, tag=25):
    is_fight_button = True


class Move(StrEnum):
    SIT_OUT = "Sit out"
    SEND_OFF = "Send off"
    BRING_IN = "Bring in"


class MoveCharacters(Order, frozen=True, tag=73):
    """In `BRING_IN`, the id of an extra stands for its whole band."""

    move: Move
    chosen: tuple[int, ...] = ()
    on_screen: bool = True
