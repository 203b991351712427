"""Orders for blows, criticals, tests and Fate."""

from bot.orders.base import Order, Several, Who
from rules.body import Location
from rules.campaign.conditions import BloodLoss
from rules.injuries.recording import InjuryKind
from rules.profile import Stat


class Damage(Order, frozen=True, tag=5):
    character: Several
    wounds: int
    location: Location | None = None
    roll: int | None = None


class Hit(Order, frozen=True, tag=6):
    character: Several
    damage: int
    armour: int = 0
    location: Location | None = None
    attack_roll: int | None = None
    roll: int | None = None


class Injure(Order, frozen=True, tag=7):
    """`names` is the id of the unnamed critical that a menu was made for."""

    character: Who
    kind: InjuryKind
    location: Location | None = None
    critical: int | None = None
    bleeding: BloodLoss | None = None
    names: int | None = None
    note: str | None = None


class NameCritical(Order, frozen=True, tag=8):
    character: int
    names: int
    outcome: tuple[InjuryKind, BloodLoss | None] = (InjuryKind.NONE, None)


class TakeTest(Order, frozen=True, tag=13):
    stat: Stat
    character: Several = None
    modifier: int = 0
    roll: int | None = None


class SpendFate(Order, frozen=True, tag=16):
    character: Who = None
    died_at: int | None = None
