"""What the rules report. Events keep every die and modifier, so that a card can show its working."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from rules.body import Location
from rules.campaign import Campaign
from rules.campaign.conditions import Bleeding, Condition, Convalescence, Death, Strapping
from rules.dice import Roll
from rules.profile import Stat
from rules.tables.treatment import Row, Table


class Modifier(NamedTuple):
    label: str
    value: int


class _Value(Struct, gc=False):
    pass


class Change(_Value):
    """One pool's W, before and after."""

    location: Location | None
    before: int
    after: int
    maximum: int


class Purpose(StrEnum):
    TEST = "Test"
    SHOCK = "Shock"
    FIRST_AID = "First aid"
    FIELD_TREATMENT = "Field treatment"
    STAUNCH = "Staunching"
    CURE = "Cure"
    OTHER = "Treatment"
    CARE = "Care"
    BONUS = "Finishing touch"


class Tested(_Value):
    __test__ = False

    purpose: Purpose
    tester: str
    stat: Stat
    value: int
    modifiers: tuple[Modifier, ...]
    target: int
    roll: Roll

    @property
    def margin(self) -> int:
        return self.target - self.roll.total

    @property
    def passed(self) -> bool:
        return self.roll.total <= self.target


class Located(_Value):
    """`roll` is a fresh D100, or a typed attack roll that `number` reverses."""

    location: Location
    roll: Roll
    number: int


class Blow(_Value):
    damage: int
    toughness: int | None
    armour: int


class Damaged(_Value):
    location: Location | None
    blow: Blow | None
    loss: int
    change: Change
    critical: int


class Staggered(_Value):
    attacks: int


class Source(StrEnum):
    REST = "rest"
    CARE = "care"
    WEEK = "a week's rest"
    FIRST_AID = "first aid"
    POTION = "potion"
    SPELL = "spell"
    BONUS = "bonus"
    RECOVERY = "recovery"


class Healed(_Value):
    source: Source
    change: Change
    roll: Roll | None = None


class Bled(_Value):
    losses: tuple[Roll, ...]
    change: Change
    excess: int
    deadly_from: int | None
    roll: Roll | None


class Staunched(_Value):
    bleeding: Bleeding


class Began(_Value):
    """`roll` decided how long it lasts."""

    condition: Condition
    roll: Roll | None = None


class Ended(_Value):
    condition: Condition


class Hastened(_Value):
    clock: Convalescence | Strapping
    seconds: int


class ComaWeek(_Value):
    roll: Roll
    chance: int
    attended: bool


class Thrown(_Value):
    """One roll of an operation."""

    table: Table
    roll: Roll
    total: int
    row: Row


class Promised(_Value):
    """Bonus W that come when the patient is up."""

    roll: Roll


class Fainted(_Value):
    """Turns out cold, then turns groggy."""

    out: Roll
    groggy: Roll


class Maddened(_Value):
    roll: Roll


class Died(_Value):
    death: Death


Event = (
    Tested
    | Located
    | Damaged
    | Staggered
    | Healed
    | Bled
    | Staunched
    | Began
    | Ended
    | Hastened
    | ComaWeek
    | Thrown
    | Promised
    | Fainted
    | Maddened
    | Died
)


class Entry(_Value):
    """An event, with when and to whom it happened."""

    at: int
    who: int
    event: Event
    secret: bool = False


def players_log(campaign: Campaign, log: list[Entry]) -> list[Entry]:
    """The entries that players may read."""
    return [entry for entry in log if not entry.secret and not campaign.characters[entry.who].hidden]
