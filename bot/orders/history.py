"""Orders that read history, or take some of it back."""

from bot.orders.base import Order, Who


class ShowHistory(Order, frozen=True, tag=19):
    character: Who = None
    skip: int = 0


class Undo(Order, frozen=True, tag=21):
    redo: bool = False
    character: Who = None
    # The history number of the change that the GM has agreed to take back, where that needs Confirm.
    confirmed: int | None = None
