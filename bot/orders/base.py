"""What all orders share."""

from typing import ClassVar

from msgspec import Struct

Who = str | int | None
"""A character: a name as typed, an id from a button, or None for the only one who fits."""

Several = Who | tuple[int, ...]
"""As `Who`, but the text may be a list, a range of extras or `party`, and a button may hold several ids."""


class Order(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A request.

    Posted buttons hold encoded orders, so never reuse a tag, and add a field only last, with a default.
    """

    # Whether its button works only in the campaign that it was posted in.
    needs_campaign: ClassVar[bool] = True
    # Whether a user's second press of such a button on one message is treated as a duplicate.
    once_per_user: ClassVar[bool] = False
    # Whether it is one of the buttons that only a fight's newest card keeps.
    is_fight_button: ClassVar[bool] = False
