"""A blow before its damage is rolled, and a hit that waits for its victim's defence."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.body import Location
from rules.record import FrozenRecord, Id, Name, Note, Points

MAX_WAITING_HITS = 10


class Visibility(StrEnum):
    """How much the players may know of a character."""

    OPEN = "open"
    VEILED = "veiled"
    HIDDEN = "hidden"


class Strike(FrozenRecord, frozen=True, kw_only=True):
    """The attacker's numbers for rolling damage. It is a snapshot, so a hit can land after its attacker is gone."""

    attacker: Name
    strength: Points
    # Damage bonuses, as (label, value).
    bonuses: Annotated[tuple[tuple[Note, Annotated[int, Meta(ge=-999, le=999)]], ...], Meta(max_length=4)] = ()
    # The characteristic tested for extra damage on a 6. `target` is its value, or None if it was never entered.
    tested: Literal["WS", "BS"] = "WS"
    target: Points | None = None
    # Armour points count double against fists.
    fists: bool = False
    visibility: Visibility = Visibility.OPEN


class PendingHit(FrozenRecord, frozen=True, kw_only=True):
    """An attack that has hit, before any defence. `stun_bonus` is set only for an attempt to stun."""

    id: Id
    strike: Strike
    location: Location
    stun_bonus: Points | None = None
