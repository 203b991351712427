"""The state of a fight. It is one record, so dropping it ends everything that belongs to the fight."""

from typing import Annotated

from msgspec import Meta, field

from rules.campaign.equipment import Weapon
from rules.campaign.strikes import MAX_WAITING_HITS, PendingHit
from rules.gametime import END_OF_TIME
from rules.record import Id, Points, Record, Tally


class ThisRound(Record):
    """What a fighter has used up in the current round. Each new round replaces it."""

    parries: Points = 0
    dodged: bool = False
    # Whether this veiled foe is done with the foes' turn. Players may know this, but not its A.
    took_turn: bool = False


class Fighter(Record):
    """One character's part in a fight."""

    # Attacks and parries not yet paid for. Each new round subtracts A from it.
    spent_attacks: Tally = 0
    this_round: ThisRound = field(default_factory=ThisRound)
    opponent: Id | None = None
    # The hits that wait for their defence, the oldest first.
    hits: Annotated[list[PendingHit], Meta(max_length=MAX_WAITING_HITS)] = []
    # None until they change from their first weapon.
    weapon: Weapon | None = None
    # The first round in which that weapon can shoot again.
    loaded_in: Annotated[int, Meta(ge=0, le=END_OF_TIME)] = 0
    # None until something decides it. `Campaign.sits_out` has the default.
    sits_out: bool | None = None


class Fight(Record):
    fighters: dict[Id, Fighter] = {}
    # False while all of it has happened among the hidden.
    is_noticed: bool = False
