"""A character, and what follows directly from their state."""

from enum import IntEnum, StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.body import Location, pool_size
from rules.campaign.afflictions import Afflictions
from rules.campaign.conditions import Injury
from rules.campaign.death import Death
from rules.campaign.equipment import HAND_WEAPON, Armour, Weapon, Weapons
from rules.campaign.handicaps import Restraint
from rules.campaign.strikes import Visibility
from rules.errors import Refusal
from rules.gametime import DAY, HOUR, WEEK, Seconds
from rules.profile import Profile, Skill, Stat
from rules.record import Id, Name, Points, Record, Tally

_WORST_FIRST = tuple(Restraint)


class Category(IntEnum):
    UNHURT = 0
    LIGHT = 1
    HEAVY = 2
    SEVERE = 3
    DEAD = 4


class Side(StrEnum):
    """Only the party are default healers and patients. Anyone else must be named."""

    PARTY = "party"
    FOE = "foe"
    AWAY = "away"


class Recovery(Record):
    """A treatment's result, applied once the patient is up: at least `wounds` W, and `heavy` or light wounds."""

    location: Location | None = None
    wounds: Tally = 0
    heavy: bool = False


class Pool(Record):
    """A pool of W. A character has one with no location, or with distributed wounds one for each location."""

    wounds: Tally
    location: Location | None = None
    # Successfully treated since the last damage, and so only lightly wounded even under 2 W.
    treated: bool = False
    recovery: Recovery | None = None
    # This fight's first aid is used up. Another attempt needs both new damage and the end of the fight.
    aid_awaits_damage: bool = False
    aid_awaits_time: bool = False
    # When failed first aid on heavy wounds may be tried again.
    aid_retry_at: Seconds = 0
    # Seconds of rest towards the next day's W, and towards the next week's T.
    day: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    week: Annotated[int, Meta(ge=0, lt=WEEK)] = 0
    # An infection prevented the previous day's healing, so the next day heals.
    lost_a_day: bool = False


class Rest(Record):
    """Seconds of rest and of activity in the current day. It is reset when the category is no longer `begun_as`."""

    begun_as: Category = Category.UNHURT
    rested: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    active: Annotated[int, Meta(ge=0, lt=HOUR)] = 0


class Bed(Record):
    """A patient's bed rest: their carer's id and, with distributed wounds, the location to attend."""

    carer: Id | None = None
    location: Location | None = None


class FreshCritical(Record):
    """A critical from the current fight, with what is needed to cancel it with a Fate Point.

    The conditions that it caused have its id as their `source`. Those that it removed, with a severed limb for
    instance, are kept in `displaced`. It counts as treated once any of its `injuries` is gone.
    """

    id: Id
    location: Location | None = None
    injuries: list[Id] = []
    insanity: Points = 0
    displaced: Afflictions = field(default_factory=Afflictions)


class Character(Afflictions):
    # True only for `secrecy.Masked`, the players' copy of a veiled foe.
    masked: ClassVar[bool] = False

    id: Id
    name: Name
    profile: Profile
    pools: list[Pool]
    skills: tuple[Skill, ...] = ()
    owner: Id | None = None
    # A minor NPC, usually one of a numbered group.
    extra: bool = False
    # Players do not know that they exist.
    hidden: bool = False
    left_handed: bool = False
    fate: Points = 0
    insanity: Points = 0
    # Attacks lost to stagger. Like `fresh_criticals`, they work without a fight, and so are not in its record.
    lost_attacks: Tally = 0
    rest: Rest = field(default_factory=Rest)
    bed: Bed | None = None
    death: Death | None = None
    side: Side = Side.PARTY
    armour: Armour = field(default_factory=Armour)
    # Characters are listed by this number, the lowest first.
    ordinal: Tally = 0
    fresh_criticals: list[FreshCritical] = []
    weapons: Weapons = ()
    # Whether they were a foe when they were sent away, and so stay veiled.
    left_as_foe: bool = False
    # Whoever last attended them, even if they have recovered since.
    last_carer: Id | None = None

    def __post_init__(self) -> None:
        # An export that was edited by hand may have moved a foe who was away into the party.
        self.left_as_foe &= self.side is Side.AWAY

    @property
    def distributed(self) -> bool:
        return len(self.pools) > 1

    def maximum(self, pool: Pool) -> int:
        return pool_size(self.profile[Stat.W], pool.location)

    def lost(self, pool: Pool) -> int:
        return self.maximum(pool) - pool.wounds

    @property
    def has_lost_wounds(self) -> bool:
        return not self.death and any(map(self.lost, self.pools))

    def impaired(self, pool: Pool) -> bool:
        return self.distributed and self.lost(pool) >= pool.wounds

    def pool_at(self, location: Location | None) -> Pool:
        if not self.distributed:
            return self.pools[0]
        return next(pool for pool in self.pools if pool.location is (location or Location.BODY))

    def injuries_in(self, pool: Pool) -> list[Injury]:
        return [injury for injury in self.injuries if self.pool_at(injury.location) is pool]

    def category_of(self, pool: Pool) -> Category:
        if pool.recovery or self.injuries_in(pool):
            return Category.SEVERE
        if pool.wounds >= self.maximum(pool):
            return Category.UNHURT
        return Category.LIGHT if pool.wounds >= 2 or pool.treated else Category.HEAVY

    @property
    def category(self) -> Category:
        if self.death:
            return Category.DEAD
        return max(map(self.category_of, self.pools))

    def severity_of(self, pool: Pool) -> tuple[Category, float]:
        """A sort key: the worse a pool is hurt, the greater."""
        return self.category_of(pool), self.lost(pool) / self.maximum(pool)

    @property
    def restraint(self) -> Restraint | None:
        """The most severe restraint among their conditions."""
        held = [restraint for condition in self.conditions if (restraint := condition.handicap.restraint)]
        return min(held, key=_WORST_FIRST.index) if held else None

    @property
    def conscious(self) -> bool:
        return not self.death and self.restraint is not Restraint.UNCONSCIOUS

    @property
    def laid_up(self) -> bool:
        """Whether a sleep, coma or convalescence keeps them in bed. Otherwise they are said to be up."""
        return any(clock.traits.lays_up for clock in self.clocks)

    @property
    def is_companion(self) -> bool:
        """Whether they are neither a foe nor an extra."""
        return not self.extra and self.side is not Side.FOE

    @property
    def is_hostile_extra(self) -> bool:
        return self.extra and self.side is Side.FOE

    @property
    def stops_time(self) -> bool:
        """Whether passing time stops early if they die or a limb of theirs is condemned."""
        return self.is_companion and not (self.left_as_foe or self.hidden)

    @property
    def in_party(self) -> bool:
        return self.side is Side.PARTY

    @property
    def is_away(self) -> bool:
        return self.side is Side.AWAY

    @property
    def is_alive_and_here(self) -> bool:
        return not self.death and not self.is_away

    def is_with(self, other: "Character") -> bool:
        """Those who are away are in one place, and everyone else is in another."""
        return self.is_away == other.is_away

    @property
    def is_foe_in_view(self) -> bool:
        """Whether they are a living foe whom the players know of."""
        return self.side is Side.FOE and not self.hidden and not self.death

    @property
    def veiled(self) -> bool:
        """Whether they are a foe whose W, profile and equipment players may not see. Extras are never veiled."""
        return (self.side is Side.FOE or self.left_as_foe) and not self.extra and not self.owner

    @property
    def visibility(self) -> Visibility:
        if self.hidden:
            return Visibility.HIDDEN
        return Visibility.VEILED if self.veiled else Visibility.OPEN

    @property
    def first_weapon(self) -> Weapon:
        return self.weapons[0] if self.weapons else HAND_WEAPON

    @property
    def is_down(self) -> bool:
        """Whether they are dead, unconscious or helpless."""
        return bool(self.death) or self.restraint in (Restraint.UNCONSCIOUS, Restraint.HELPLESS)

    @property
    def is_standing(self) -> bool:
        """Whether they are of the party, in view and not down."""
        return self.in_party and not self.hidden and not self.is_down

    def require_alive(self) -> None:
        if self.death:
            raise Refusal("{} is dead. Only `/fate` or `/undo` can change that.", self.name)
