"""The base classes and field types of saved state."""

from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

MAX_NAME = 60
MAX_NOTE = 200
MAX_POINTS = 999

Id = Annotated[int, Meta(ge=1, le=2**53)]
Tally = Annotated[int, Meta(ge=0, le=10**9)]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Note = Annotated[str, Meta(max_length=MAX_NOTE)]


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Saved state. Field names and defaults are the saved format, so changing either needs a migration."""

    def copy(self) -> Self:
        """A deep copy."""
        return msgspec.json.decode(msgspec.json.encode(self), type=type(self))


class FrozenRecord(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable saved value, which characters and the rule tables can safely share."""
