"""A campaign: its world and its characters."""

from collections.abc import Callable, Iterable, MutableMapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import gametime
from rules.campaign.character import Character
from rules.campaign.equipment import Armour, Weapon, Weapons
from rules.campaign.fight import Fight, Fighter
from rules.gametime import DAY, END_OF_TIME, FIRST_MORNING, ROUND
from rules.profile import Profile, Skill, Stat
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
    templates: Annotated[tuple[Template, ...], Meta(max_length=MAX_TEMPLATES)] = ()
    fight: Fight | None = None

    def copy(self) -> Self:
        """The fight is the only field whose value is changed in place."""
        return replace(self, fight=self.fight and self.fight.copy())

    @property
    def fight_began(self) -> int:
        return self.now - (self.round - 1) * ROUND

    def take_back_templates(self, before: "World", after: "World") -> None:
        """Reverse a change to the remembered extras, unless a later change has replaced what it saved."""
        saved = [each for each in after.templates if each not in before.templates]
        if all(each in self.templates for each in saved):
            kept = [each for each in self.templates if each not in saved]
            names = {each.name for each in kept}
            replaced = [each for each in before.templates if each not in after.templates and each.name not in names]
            self.templates = (*replaced, *kept)[:MAX_TEMPLATES]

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

    def as_it_stands(self) -> "Campaign":
        """The campaign for reading only, which on a draft copies no characters."""
        return self

    def those(self, test: Callable[[Character], object]) -> list[Character]:
        """The characters for whom `test` is true. On a draft, only those are copied."""
        return [self.characters[id] for id, each in self.as_it_stands().characters.items() if test(each)]

    @property
    def in_a_fight(self) -> bool:
        """Whether a fight is on. Nothing else decides this."""
        return bool(self.world.fight and self.world.fight.is_noticed)

    @property
    def has_foe_in_view(self) -> bool:
        return any(each.is_foe_in_view for each in self.as_it_stands().characters.values())

    def begin_fight(self, *, is_noticed: bool = True) -> Fight:
        """Begin a fight, unless one has begun, and return its record."""
        self.world.fight = fight = self.world.fight or Fight()
        fight.is_noticed |= is_noticed
        return fight

    def note_harm(self, victim: Character) -> None:
        """Any damage or injury that players can see begins a fight, if a foe is in view."""
        if not victim.hidden and not self.in_a_fight and self.has_foe_in_view:
            self.begin_fight()

    @property
    def fighters(self) -> dict[int, Fighter]:
        """By character id. Only those who have had some part in the fight are there."""
        return self.world.fight.fighters if self.world.fight else {}

    def fighter(self, character: Character) -> Fighter:
        """Their part in the fight, for reading. `enlist` returns it for changing."""
        return self.fighters.get(character.id) or Fighter()

    def enlist(self, character: Character) -> Fighter:
        """Their part in the fight, which this begins if need be."""
        return self.begin_fight(is_noticed=not character.hidden).fighters.setdefault(character.id, Fighter())

    def in_hand(self, character: Character) -> Weapon:
        return self.fighter(character).weapon or character.first_weapon

    def sits_out(self, character: Character) -> bool:
        """An NPC of the party with neither WS nor BS sits out of every fight until brought in."""
        if (decided := self.fighter(character).sits_out) is not None:
            return decided
        return character.in_party and not character.owner and character.profile.keys().isdisjoint((Stat.WS, Stat.BS))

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
