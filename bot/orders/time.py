"""Orders that move time."""

from bot.orders.base import Order, Who
from rules.timeline.loop import Pace


class PassTime(Order, frozen=True, tag=15):
    """A button holds only at the game time `since`. The GM has accepted the dangers of injuries up to `accepted`."""

    pace: Pace
    seconds: int
    since: int | None = None
    accepted: int = 0
    carer: Who = None
    active: str | tuple[int, ...] = ()
