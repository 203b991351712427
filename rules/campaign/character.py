"""A character, and what follows directly from their state."""

from enum import IntEnum, StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta, field

from rules.body import Location, pool_size
from rules.campaign.conditions import (
    Blackout,
    Clock,
    Coma,
    Condition,
    Convalescence,
    Death,
    Effect,
    EffectKind,
    Infection,
    Injury,
    Sleep,
)
from rules.errors import Refusal
from rules.gametime import DAY, HOUR, WEEK, Seconds
from rules.profile import Profile, Skill, Stat
from rules.record import Id, Record, Tally

MAX_NAME = 60
MAX_POINTS = 999

Kind = TypeVar("Kind", bound=Condition)
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]


class Category(IntEnum):
    UNHURT = 0
    LIGHT = 1
    HEAVY = 2
    SEVERE = 3
    DEAD = 4


class Side(StrEnum):
    """Only the party is present, and so treats, is treated and is attended without being named."""

    PARTY = "party"
    FOE = "foe"
    AWAY = "away"


class Armour(Record):
    """What a character wears. `points` leaves out the shield, and `leather` lists only where leather counts."""

    points: dict[Location, Points] = {}
    leather: tuple[Location, ...] = ()
    shield: bool = False


class Recovery(Record):
    """What a treatment owes its patient once they are up: the "then 1 W, lightly wounded"."""

    location: Location | None = None
    wounds: Tally = 0
    heavy: bool = False


class Pool(Record):
    """The single W, which has no location, or one location's share."""

    wounds: Tally
    location: Location | None = None
    treated: bool = False
    recovery: Recovery | None = None
    aid_awaits_damage: bool = False
    aid_awaits_time: bool = False
    aid_retry_at: Seconds = 0
    day: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    week: Annotated[int, Meta(ge=0, lt=WEEK)] = 0
    lost_a_day: bool = False


class Rest(Record):
    """Progress through the present day of rest, which a change of category starts afresh."""

    begun_as: Category = Category.UNHURT
    rested: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    active: Annotated[int, Meta(ge=0, lt=HOUR)] = 0


class Bed(Record):
    carer: Id | None = None
    location: Location | None = None


class Character(Record):
    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    profile: Profile
    pools: list[Pool]
    skills: tuple[Skill, ...] = ()
    owner: Id | None = None
    extra: bool = False
    hidden: bool = False
    left_handed: bool = False
    fate: Points = 0
    insanity: Points = 0
    lost_attacks: Tally = 0
    injuries: list[Injury] = []
    clocks: list[Clock] = []
    effects: list[Effect] = []
    infections: list[Infection] = []
    rest: Rest = field(default_factory=Rest)
    bed: Bed | None = None
    death: Death | None = None
    side: Side = Side.PARTY
    armour: Armour = field(default_factory=Armour)
    # Characters are listed by this number, the lowest first.
    ordinal: Tally = 0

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
        if pool.recovery or (self.injuries and self.injuries_in(pool)):
            return Category.SEVERE
        if pool.wounds >= self.maximum(pool):
            return Category.UNHURT
        return Category.LIGHT if pool.wounds >= 2 or pool.treated else Category.HEAVY

    @property
    def category(self) -> Category:
        if self.death:
            return Category.DEAD
        if self.injuries:
            return Category.SEVERE
        return max(map(self.category_of, self.pools)) if len(self.pools) > 1 else self.category_of(self.pools[0])

    def hurt_of(self, pool: Pool) -> tuple[Category, float]:
        """A key by which the worst pool is the greatest."""
        return self.category_of(pool), self.lost(pool) / self.maximum(pool)

    @property
    def conditions(self) -> list[Condition]:
        return [*self.injuries, *self.clocks, *self.infections, *self.effects]

    def all_of(self, kind: type[Kind]) -> list[Kind]:
        return [condition for condition in self.conditions if isinstance(condition, kind)]

    def has_clock(self, *kinds: type[Clock]) -> bool:
        return bool(self.clocks) and any(isinstance(clock, kinds) for clock in self.clocks)

    def effect(self, kind: EffectKind, location: Location | None = None) -> Effect | None:
        return next((effect for effect in self.effects if effect.kind is kind and effect.location is location), None)

    def add(self, condition: Condition) -> None:
        if isinstance(condition, Effect):
            self.effects.append(condition)
        elif isinstance(condition, Infection):
            self.infections.append(condition)
        elif isinstance(condition, Injury):
            self.injuries.append(condition)
        else:
            self.clocks.append(condition)

    def remove(self, condition: Condition) -> None:
        for kept in (self.injuries, self.clocks, self.infections, self.effects):
            for index, candidate in enumerate(kept):
                if candidate is condition:
                    del kept[index]
                    return

    @property
    def conscious(self) -> bool:
        return not self.death and not self.has_clock(Sleep, Coma, Blackout)

    @property
    def laid_up(self) -> bool:
        return self.has_clock(Sleep, Coma, Convalescence)

    @property
    def stops_time(self) -> bool:
        return not self.extra and not self.hidden and self.side is not Side.FOE

    @property
    def present(self) -> bool:
        return self.side is Side.PARTY

    def require_alive(self) -> None:
        if self.death:
            raise Refusal("{} is dead. Only `/fate` or `/undo` can change that.", self.name)
