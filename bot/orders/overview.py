"""Orders that only show something."""

from bot.orders.base import Order, Who


class ShowStatus(Order, frozen=True, tag=17):
    character: Who = None
    private: bool = False
    # The Discord id of a player, whose character is meant.
    player: int | None = None


class ShowParty(Order, frozen=True, tag=18):
    first: int = 0
    private: bool = False


class ShowHelp(Order, frozen=True, tag=20):
    needs_campaign = False

    topic: str = "start"


class FirstStep(Order, frozen=True, tag=35):
    """One of the numbered steps of `/help`. Its answer offers the next."""

    number: int


class Cancel(Order, frozen=True, tag=33):
    """Dismisses a question. If that is not `private`, only the GM may."""

    needs_campaign = False

    private: bool = True
