"""A campaign: its world and its characters."""

from collections.abc import Callable, Iterable, MutableMapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import gametime
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Armour, Weapons
from rules.gametime import DAY, END_OF_TIME, FIRST_MORNING, ROUND
from rules.profile import Profile, Skill
from rules.record import FrozenRecord, Name, Record, Tally

MAX_ROUND = END_OF_TIME // ROUND
MAX_TEMPLATES = 25


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    treatment: Literal["tables", "basic"] = "tables"
    pools: Literal["single", "distributed"] = "single"
    shock: Literal["off", "on", "stagger"] = "off"
    toughness: Literal["on", "off"] = "on"
    coma: Literal["rising", "flat"] = "rising"
    secret_rolls: bool = False
    criticals: Literal["ask", "roll"] = "ask"


class Template(FrozenRecord, frozen=True):
    """The sheet of the last extras that the GM added under this name. It is shared, so treat it as read-only."""

    name: Name
    profile: Profile
    # The ordinal of the first of those extras, to distinguish them from older ones of the same name.
    first_ordinal: Tally = 0
    skills: tuple[Skill, ...] = ()
    armour: Armour | None = None
    weapons: Weapons = ()

    @classmethod
    def of(cls, name: str, first: Character) -> Self:
        armour = None if first.armour == Armour() else first.armour.copy()
        return cls(name, dict(first.profile), first.ordinal, first.skills, armour, first.weapons)


class World(Record):
    """A campaign's state apart from its characters. It is stored, undone and exported as one value."""

    now: Annotated[int, Meta(ge=0, le=END_OF_TIME)] = FIRST_MORNING
    settings: Settings = Settings()
    # The current combat round. Passing time in any other way than by rounds resets it to 1.
    round: Annotated[int, Meta(ge=1, le=MAX_ROUND)] = 1
    # The Imperial day number of Day 1, if the GM has given a date.
    calendar: Annotated[int, Meta(ge=-(10**8), le=10**8)] | None = None
    # The newest first. Only the GM may see them, since some may be of hidden extras.
    templates: Annotated[tuple[Template, ...], Meta(max_length=MAX_TEMPLATES)] = msgspec.field(default=(), name="kinds")

    def copy(self) -> Self:
        """A shallow copy is enough, since no field's value is ever changed in place."""
        return replace(self)

    @property
    def fight_began(self) -> int:
        return self.now - (self.round - 1) * ROUND

    def set_date(self, today: int | None) -> None:
        """Set today's Imperial day number, or with None go back to counting days. No time passes."""
        self.calendar = None if today is None else today - self.now // DAY


@dataclass
class Campaign:
    world: World = field(default_factory=World)
    characters: MutableMapping[int, Character] = field(default_factory=dict)
    last_id: int = 0

    @property
    def now(self) -> int:
        return self.world.now

    @property
    def settings(self) -> Settings:
        return self.world.settings

    def date(self, instant: int | None = None) -> str:
        """The day and the time, by default now, in this campaign's calendar. Every card's dates come from here."""
        return gametime.date(self.now if instant is None else instant, self.world.calendar)

    def day(self, instant: int, *, with_year: bool = True) -> str:
        return gametime.day(instant, self.world.calendar, with_year=with_year)

    def those(self, test: Callable[[Character], object]) -> list[Character]:
        """The characters for whom `test` is true. On a draft, only those are copied."""
        return list(filter(test, self.characters.values()))

    @property
    def in_a_fight(self) -> bool:
        """Whether a visible foe is alive, and a round, attack or critical has happened since other time last passed."""
        here = self.those(lambda each: not each.death and not each.hidden)
        if not any(each.side is Side.FOE for each in here):
            return False
        return self.world.round > 1 or any(each.opponent or each.fresh_criticals for each in here)

    def carer_of(self, patient: Character) -> Character | None:
        """The patient's assigned carer, even if they cannot give care now."""
        return self.characters.get(patient.bed.carer) if patient.bed and patient.bed.carer else None

    def new_id(self) -> int:
        """A new id for a character, injury, effect or hit. Do not use ids for ordering."""
        self.last_id += 1
        while self.last_id in self.characters:
            self.last_id += 1
        return self.last_id


def in_order(characters: Iterable[Character]) -> dict[int, Character]:
    """Characters by id, in the order in which they joined."""
    return {each.id: each for each in sorted(characters, key=lambda each: (each.ordinal, each.id))}
