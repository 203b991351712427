"""What all orders share."""

from collections.abc import Mapping
from enum import Enum
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple, fields

Who = str | int | None
"""A character: a name as typed, an id from a button, or None for the only one who fits."""

Several = Who | tuple[int, ...]
"""As `Who`, but the text may be a list, a range of extras or `party`, and a button may hold several ids."""

_NAME_FIELDS = ("character", "patient", "healer", "carer", "attacker", "target", "active")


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
    # The field that names whom an option is about, or None if it tells nothing about anyone. An option that is not
    # listed is about everyone whom the order names.
    about: ClassVar[Mapping[str, str | None]] = {}

    def gives_figures_for(self, name_field: str) -> bool:
        """Whether it gives a figure, a die or a weapon for the characters whom this field names."""
        return any(
            _is_figure(value) and value != option.default and self.about.get(option.name, name_field) == name_field
            for option, value in zip(fields(self), astuple(self), strict=True)
            if option.name not in _NAME_FIELDS
        )


def _is_figure(value: object) -> bool:
    """Any number or free text counts, and a fixed choice does not."""
    if isinstance(value, Struct):
        return any(map(_is_figure, astuple(value)))
    return isinstance(value, int | str) and not isinstance(value, bool | Enum)
