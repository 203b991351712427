"""A character, and what follows directly from their state."""

from enum import IntEnum, StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules.body import Location, pool_size, sword_arm
from rules.campaign.afflictions import Afflictions
from rules.campaign.conditions import Injury
from rules.campaign.death import Death
from rules.campaign.equipment import HAND_WEAPON, Armour, Weapon, Weapons
from rules.campaign.handicaps import Restraint
from rules.campaign.strikes import MAX_WAITING_HITS, PendingHit, Visibility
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
    """Only the party is present, and so treats, is treated and is attended without being named."""

    PARTY = "party"
    FOE = "foe"
    AWAY = "away"


class Recovery(Record):
    """What a treatment owes its patient once they are up: the "then 1 W, lightly wounded"."""

    location: Location | None = None
    wounds: Tally = 0
    heavy: bool = False


class Pool(Record):
    """The single W, which has no location, or one location's share."""

    wounds: Tally
    location: Location | None = None
    # Successfully treated since the last damage, and so only lightly wounded even under 2 W.
    treated: bool = False
    recovery: Recovery | None = None
    # This fight's first aid is used up. Another attempt waits both for new damage and for the fight to end.
    aid_awaits_damage: bool = False
    aid_awaits_time: bool = False
    # When failed first aid on heavy wounds may be tried again.
    aid_retry_at: Seconds = 0
    # Seconds of rest towards the next day's W, and towards the next week's T.
    day: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    week: Annotated[int, Meta(ge=0, lt=WEEK)] = 0
    # An infection took the last day's W, so the next day heals.
    lost_a_day: bool = False


class Rest(Record):
    """Progress through the present day of rest, which a change of category starts afresh."""

    begun_as: Category = Category.UNHURT
    rested: Annotated[int, Meta(ge=0, lt=DAY)] = 0
    active: Annotated[int, Meta(ge=0, lt=HOUR)] = 0


class Bed(Record):
    """Being put to bed, with who attends and, among distributed pools, to which location."""

    carer: Id | None = None
    location: Location | None = None


class FreshCritical(Record):
    """A critical of this fight, and what a Fate Point must know to cancel it.

    The conditions that it brought have its id as their `source`. Those that it took away, with a limb for instance,
    are kept in `displaced`. It counts as treated once any of its `injuries` is gone.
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
    extra: bool = False
    hidden: bool = False
    left_handed: bool = False
    fate: Points = 0
    insanity: Points = 0
    # Attacks used, or lost to stagger. Each new round takes A off it.
    spent_attacks: Tally = field(default=0, name="lost_attacks")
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
    # Whom they last attacked or were attacked by in this fight.
    opponent: Id | None = None
    # The defences that they have used in this round.
    parries: Points = 0
    dodged: bool = False
    # Whether the table has seen this veiled foe use up its attacks in this round's turn of the foes.
    took_turn: bool = False
    # The hits that wait for their defence, the oldest first.
    hits: Annotated[list[PendingHit], Meta(max_length=MAX_WAITING_HITS)] = []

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
        """A key by which the worst pool is the greatest."""
        return self.category_of(pool), self.lost(pool) / self.maximum(pool)

    @property
    def restraint(self) -> Restraint | None:
        """The worst that holds them back now."""
        held = [restraint for condition in self.conditions if (restraint := condition.handicap.restraint)]
        return min(held, key=_WORST_FIRST.index) if held else None

    @property
    def conscious(self) -> bool:
        return not self.death and self.restraint is not Restraint.UNCONSCIOUS

    @property
    def laid_up(self) -> bool:
        return any(clock.traits.lays_up for clock in self.clocks)

    @property
    def is_foe_or_extra(self) -> bool:
        """Whether the story goes on past their death."""
        return self.extra or self.side is Side.FOE

    @property
    def stops_time(self) -> bool:
        return not self.is_foe_or_extra and not self.hidden

    @property
    def present(self) -> bool:
        return self.side is Side.PARTY

    @property
    def veiled(self) -> bool:
        """Whether this is a named foe, whose figures the players may not see."""
        return (self.side is Side.FOE or self.left_as_foe) and not self.extra and not self.owner

    @property
    def visibility(self) -> Visibility:
        if self.hidden:
            return Visibility.HIDDEN
        return Visibility.VEILED if self.veiled else Visibility.OPEN

    @property
    def in_hand(self) -> Weapon:
        return self.weapons[0] if self.weapons else HAND_WEAPON

    @property
    def sword_arm(self) -> Location:
        return sword_arm(self.left_handed)

    @property
    def is_down(self) -> bool:
        """Whether they are dead, unconscious or helpless."""
        return bool(self.death) or self.restraint in (Restraint.UNCONSCIOUS, Restraint.HELPLESS)

    def begin_round(self) -> None:
        self.parries, self.dodged, self.took_turn = 0, False, False

    def leave_fight(self) -> None:
        self.begin_round()
        self.spent_attacks, self.opponent = 0, None

    def require_alive(self) -> None:
        if self.death:
            raise Refusal("{} is dead. Only `/fate` or `/undo` can change that.", self.name)
