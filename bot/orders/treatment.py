"""Orders for first aid, magic and care."""

from typing import Literal

from bot.orders.base import Order, Several, Who
from rules.body import Location
from rules.treatment.first_aid import Aid


class GiveAid(Order, frozen=True, tag=10):
    """`injury` is the id of the injury that a button was made for."""

    aid: Aid
    patient: Who = None
    healer: Who = None
    location: Location | None = None
    injury: int | None = None
    modifier: int | None = None
    roll: int | None = None


class Heal(Order, frozen=True, tag=12):
    means: Literal["potion", "spell"]
    character: Several = None
    location: Location | None = None
    amount: str | None = None


class Care(Order, frozen=True, tag=14):
    patient: Several = None
    carer: Who = None
    location: Location | None = None
    stop: bool = False
    everyone: bool = False
    # The patient and the carer are also sent away together.
    in_town: bool = False


class HireDoctor(Order, frozen=True, tag=71):
    """Adds a doctor to attend this patient. With no `name`, a form asks who they are."""

    patient: int
    name: str | None = None
    dex: int = 0
    intelligence: int = 0
