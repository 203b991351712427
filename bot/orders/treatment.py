"""Orders for first aid, magic and care."""

from typing import Literal

from bot.orders.base import Order, Who
from rules.body import Location
from rules.treatment.first_aid import Aid


class GiveAid(Order, frozen=True, tag=10):
    """`injury` is the id of the one that a button was made for."""

    aid: Aid
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    injury: int | None = None
    modifier: int | None = None
    roll: int | None = None


class Heal(Order, frozen=True, tag=12):
    means: Literal["potion", "spell"]
    character: Who = None
    location: Location | None = None
    amount: str | None = None


class Care(Order, frozen=True, tag=14):
    patient: Who = None
    carer: Who = None
    location: Location | None = None
    stop: bool = False
    everyone: bool = False
