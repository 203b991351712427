"""What the rules report. Events keep every die and modifier, so that a card can show its working."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from rules.body import Location
from rules.campaign.conditions import Bleeding, Clock, Condition, Effect
from rules.campaign.death import Death
from rules.campaign.equipment import Weapon
from rules.campaign.strikes import Strike, Visibility
from rules.dice import Roll
from rules.profile import Stat
from rules.tables.criticals import ENTRIES, InjuryKind, Region, Save, region_of
from rules.tables.treatment import Row, Table


class Modifier(NamedTuple):
    label: str
    value: int


class _Value(Struct, gc=False):
    """The base of events and their parts, which the garbage collector need not track."""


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
    ADDITIONAL_DAMAGE = "Additional damage"
    SAVE = "Save"
    ATTACK = "Attack"
    DEFENCE = "Defence"


class Tested(_Value):
    __test__ = False

    purpose: Purpose
    tester: str
    stat: Stat
    value: int
    modifiers: tuple[Modifier, ...]
    target: int
    roll: Roll
    # Whether the tester is a veiled foe (see `Character.veiled`).
    veiled: bool = False

    @property
    def margin(self) -> int:
        return self.target - self.roll.total

    @property
    def passed(self) -> bool:
        return self.roll.total <= self.target


class Verdict(_Value):
    """A veiled foe's test as the players see it, without its figures."""

    purpose: Purpose
    tester: str
    stat: Stat
    passed: bool


class Attacked(_Value):
    """A roll to hit. A miss has no `location`, and a hit on someone helpless has no `test`.

    In the players' view, a veiled attacker has no `weapon` or `test`, and a hidden one has no name either.
    """

    attacker: str
    weapon: Weapon | None
    test: Tested | None
    location: Location | None
    visibility: Visibility
    is_picked_up: bool = False
    is_free: bool = False


class Defence(StrEnum):
    PARRY = "parry"
    SHIELD = "shield"
    DODGE = "dodge"


class Defended(_Value):
    """The victim's response to a hit. `defence` is None if they just took it.

    In the players' view, a veiled victim's has no `test`.
    """

    attacker: str
    location: Location
    defence: Defence | None
    test: Tested | None
    visibility: Visibility


class Overwhelmed(_Value):
    """A hit landed at once, since no more could wait for a defence."""


class HitsDropped(_Value):
    """Waiting hits that will never land, since their victim has died or gone away."""

    hits: int


class DamageThrown(_Value):
    """Damage that was given as dice, with no attacker."""

    roll: Roll


class Located(_Value):
    """A hit location, found from `number`. That is a fresh D100, or a typed attack roll with its digits reversed."""

    location: Location
    roll: Roll
    number: int


class DamageRolled(_Value):
    """A blow's damage dice. A 6 brings a `test` for extra damage, unless the attacker's WS or BS was never entered."""

    faces: tuple[int, ...]
    strike: Strike
    test: Tested | None

    @property
    def total(self) -> int:
        return max(0, sum(self.faces) + self.strike.strength + sum(bonus for _, bonus in self.strike.bonuses))


class Fell(_Value):
    yards: int
    roll: Roll
    acrobatics: int = 0

    @property
    def loss(self) -> int:
        return max(0, 2 * self.yards - self.roll.total - self.acrobatics)


class Blow(_Value):
    """A blow's damage and what reduces it. `toughness` is None if the `toughness` setting is off."""

    damage: int
    toughness: int | None
    armour: int
    leather: bool = False
    # The attack was with fists, so `armour` has already been doubled.
    fists: bool = False
    # The W that a parry stops.
    parried: Roll | None = None
    # The victim was helpless, so the W lost are doubled.
    doubled: bool = False

    @property
    def loss(self) -> int:
        through = self.damage - (self.toughness or 0) - self.armour - int(self.leather)
        return max(0, through - (self.parried.total if self.parried else 0)) * (2 if self.doubled else 1)


class Damaged(_Value):
    location: Location | None
    blow: Blow | None
    loss: int
    change: Change
    critical: int


class Struck(_Value):
    """`Damaged` as players see it for a veiled foe. `damage` is None if W were taken off without a blow."""

    location: Location | None
    damage: int | None
    is_critical: bool
    # Whether an attempt to stun worked. None for any other blow.
    stuns: bool | None = None


class StunRolled(_Value):
    """An attempt to stun, which costs no W. There is no `roll` if `chance` is 0."""

    blow: Blow
    bonus: int
    chance: int
    roll: Roll | None

    @property
    def stuns(self) -> bool:
        return bool(self.roll and self.roll.total <= self.chance)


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


class ChartRead(_Value):
    """A critical's entry, rolled for or given by the GM. `location` differs from `struck` if that limb is missing."""

    number: int
    struck: Location
    location: Location
    value: int
    roll: Roll | None

    @property
    def region(self) -> Region:
        return region_of(self.location)

    @property
    def kills(self) -> bool:
        return ENTRIES[self.region][self.number].injury is InjuryKind.FATAL

    @property
    def name(self) -> str:
        return f"{self.region} {self.number}"


class SaveTested(_Value):
    """The test that a critical's entry calls for. `test` is None if the characteristic was never entered."""

    save: Save
    test: Tested | None


class SuddenDeath(_Value):
    """In the players' view, a veiled foe's has no `roll`, and its `value` is 0."""

    value: int
    roll: Roll | None
    kills: bool


class Bled(_Value):
    """One round's W lost from a pool, and the roll for sudden death if there was an excess."""

    losses: tuple[tuple[Bleeding | Effect, Roll], ...]
    change: Change
    excess: int
    roll: Roll | None


class Staunched(_Value):
    bleeding: Bleeding


class Began(_Value):
    """A condition started. `roll` is the roll for its duration, if there was one."""

    condition: Condition
    roll: Roll | None = None


class Ended(_Value):
    condition: Condition


class Hastened(_Value):
    """A surgeon's care took `seconds` off a recovery time."""

    clock: Clock
    seconds: int


class ComaWeek(_Value):
    roll: Roll
    chance: int
    attended: bool


class OperationRolled(_Value):
    """One roll of an operation."""

    table: Table
    roll: Roll
    total: int
    row: Row
    # Whether the physician is a veiled foe.
    veiled: bool = False


class BonusPromised(_Value):
    """Bonus W that the patient will get once they are out of bed."""

    roll: Roll


class Fainted(_Value):
    """The rolls for how many turns they are unconscious, and then how many they are groggy."""

    out: Roll
    groggy: Roll


class InsanityGained(_Value):
    """Insanity Points gained: `roll` for being awake in an amputation, or 1 (with no roll) for a critical."""

    roll: Roll | None
    total: int


class Died(_Value):
    death: Death


Event = (
    Tested
    | Verdict
    | Attacked
    | Defended
    | Overwhelmed
    | HitsDropped
    | DamageThrown
    | Struck
    | StunRolled
    | DamageRolled
    | Fell
    | ChartRead
    | SaveTested
    | SuddenDeath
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
    | OperationRolled
    | BonusPromised
    | Fainted
    | InsanityGained
    | Died
)


class Entry(_Value):
    """An event, with when and to whom it happened."""

    at: int
    who: int
    event: Event
    secret: bool = False
