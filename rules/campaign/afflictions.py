"""A collection of conditions, which is the base class of a character."""

from collections.abc import Iterable
from typing import TypeVar

from rules.body import Location
from rules.campaign.conditions import Clock, Condition, Effect, Infection, Injury
from rules.campaign.effects import EffectKind
from rules.record import Record

SomeCondition = TypeVar("SomeCondition", bound=Condition)


class Afflictions(Record, kw_only=True):
    injuries: list[Injury] = []
    clocks: list[Clock] = []
    effects: list[Effect] = []
    infections: list[Infection] = []

    @staticmethod
    def of(conditions: Iterable[Condition]) -> "Afflictions":
        afflictions = Afflictions()
        for condition in conditions:
            afflictions.add(condition)
        return afflictions

    @property
    def conditions(self) -> list[Condition]:
        return [*self.injuries, *self.clocks, *self.infections, *self.effects]

    def all_of(self, kind: type[SomeCondition]) -> list[SomeCondition]:
        return [condition for condition in self.conditions if isinstance(condition, kind)]

    def has_clock(self, *kinds: type[Clock]) -> bool:
        return any(isinstance(clock, kinds) for clock in self.clocks)

    def has(self, condition: Condition) -> bool:
        """Whether this object is among the conditions, by identity rather than equality."""
        return any(each is condition for each in self.conditions)

    def effect(self, kind: EffectKind, location: Location | None = None) -> Effect | None:
        """The first effect of this kind at this location. Secret effects are ignored."""
        found = (each for each in self.effects if each.kind is kind and each.location is location and not each.secret)
        return next(found, None)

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
