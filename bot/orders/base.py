"""What all orders share."""

from typing import ClassVar

from msgspec import Struct

Who = str | int | None
"""A name as typed, an id from a button, or nothing: the only one who fits."""

Several = Who | tuple[int, ...]
"""As `Who`, but the text may be a list, a range of extras or `party`, and a button may hold several ids."""


class Order(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A request. Posted buttons hold these, so a tag is never reused and a new field goes last, with a default."""

    # Whether its button works only in the campaign that it was posted in.
    needs_campaign: ClassVar[bool] = True
    # Whether each user may press only one such button on a message. A second press is a double tap.
    once_per_user: ClassVar[bool] = False
