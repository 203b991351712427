"""Orders that move time, and those of a fight's end. Tags 15 and 55 are retired."""

from bot.orders.base import Order, Who
from rules.timeline import Pace


class PassTime(Order, frozen=True, tag=70):
    """`since` is the game time at which a button was posted. The button is stale at any other time."""

    about = {"seconds": None, "roll": "roller"}

    pace: Pace
    seconds: int
    since: int | None = None
    carer: Who = None
    active: str | tuple[int, ...] = ()
    # The checksums of the warnings that the GM has seen and accepted.
    shown: tuple[int, ...] = ()
    ends_fight: bool = False
    # A D100 thrown at the table, for a round's one sudden death.
    roll: int | None = None
    # Whether a card suggested the `carer`, as opposed to the GM typing their name.
    carer_was_offered: bool = False
    # A patient's id. The rest then lasts until they are fit, and `seconds` is only the forecast.
    until_fit: int | None = None
    # The GM has agreed to bring the `carer` back to the party.
    moves_carer: bool = False


class NextRound(Order, frozen=True, tag=72):
    is_fight_button = True

    since: int


class EndFight(Order, frozen=True, tag=53):
    is_fight_button = True

    since: int | None = None


class FirstAidAllRound(Order, frozen=True, tag=54):
    since: int
