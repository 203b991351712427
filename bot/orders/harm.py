"""Orders for blows, criticals, tests and Fate."""

from bot.orders.base import Order, Several, Who
from rules.body import Location
from rules.injuries import InjuryKind
from rules.injuries.recording import StatedLoss
from rules.profile import Stat


class Damage(Order, frozen=True, tag=5):
    character: Several
    wounds: int
    location: Location | None = None
    roll: int | None = None


class Hit(Order, frozen=True, tag=6):
    """With no `damage`, it is rolled for the `attacker`. `armour` overrides what the victim wears."""

    about = {"damage": None, "armour": "character", "roll": "character", "bonus": "attacker", "attack_roll": "attacker"}

    character: Several
    damage: int | str | None = None
    armour: int | None = None
    location: Location | None = None
    attack_roll: int | None = None
    roll: int | None = None
    attacker: Who = None
    bonus: int | None = None


class EnterDamage(Order, frozen=True, tag=96):
    """Opens a form for a blow whose damage was rolled at the table."""


class Fall(Order, frozen=True, tag=50):
    character: Several
    yards: int


class ResolveCritical(Order, frozen=True, tag=51):
    """`critical_id` is the critical that a button was made for. With `own_dice`, a form asks for the `roll`."""

    character: Several = None
    critical_id: int | None = None
    sudden_death: bool = False
    own_dice: bool = False
    roll: int | None = None
    result: int | None = None
    location: Location | None = None
    value: int | None = None
    knock_out: bool = False


class ResolveCriticals(Order, frozen=True, tag=52):
    """One button for the criticals, by id, of several characters."""

    criticals: tuple[int, ...]
    sudden_death: bool = False
    knock_out: bool = False


class Injure(Order, frozen=True, tag=7):
    """`critical_id` is the unnamed critical that a menu was made for."""

    character: Who
    kind: InjuryKind
    location: Location | None = None
    critical: int | None = None
    bleeding: StatedLoss | None = None
    critical_id: int | None = None
    note: str | None = None


class NameCritical(Order, frozen=True, tag=8):
    character: int
    critical_id: int
    outcome: tuple[InjuryKind, StatedLoss | None] = (InjuryKind.NONE, None)


class TakeTest(Order, frozen=True, tag=13):
    stat: Stat
    character: Several = None
    modifier: int = 0
    roll: int | None = None


class SpendFate(Order, frozen=True, tag=16):
    """A button is for the death at `died_at`, or for the critical with this id."""

    character: Who = None
    died_at: int | None = None
    critical: int | None = None
