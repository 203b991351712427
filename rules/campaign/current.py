"""Current characteristics: the profile after the handicaps of every condition."""

from collections import defaultdict
from collections.abc import Iterable

from rules.body import ARMS, LEGS, LIMBS, Location, sword_arm
from rules.campaign.character import Character
from rules.campaign.handicaps import Handicap
from rules.errors import Refusal, Verbatim
from rules.profile import SMALL, Profile, Stat
from rules.record import MAX_POINTS

# The change to I with none, one and both legs missing.
I_FOR_LEGS_MISSING = (0, -20, -50)
M_WITHOUT_LEGS = 1


def unusable_limbs(character: Character) -> dict[Location, str]:
    """Each limb that is "missing", or "useless" for good or for now."""
    limbs: dict[Location, str] = {}
    for condition in character.conditions:
        if (state := condition.handicap.limb) and condition.location and limbs.get(condition.location) != "missing":
            limbs[condition.location] = state
    return limbs


def missing_limbs(character: Character) -> set[Location]:
    return {limb for limb, state in unusable_limbs(character).items() if state == "missing"}


def limbs_left(character: Character) -> list[Location]:
    missing = missing_limbs(character)
    return [limb for limb in LIMBS if limb not in missing]


def changes_of(handicap: Handicap, location: Location | None, left_handed: bool) -> Profile:
    """What this handicap adds or subtracts, when it is at this location."""
    return handicap.sword_arm | handicap.changes if location is sword_arm(left_handed) else handicap.changes


class Penalties:
    """The combined handicaps of a character. Sums apply first and then halvings, but a cap overrides both."""

    def __init__(self, character: Character) -> None:
        self.sums: defaultdict[Stat, int] = defaultdict(int)
        self.halvings: defaultdict[Stat, int] = defaultdict(int)
        self.caps: Profile = {}
        self._profile = character.profile
        floored = []
        for condition in character.conditions:
            handicap = condition.handicap
            for stat, change in changes_of(handicap, condition.location, character.left_handed).items():
                if stat in handicap.floors and stat in self._profile:
                    floored.append((handicap.floors[stat], stat, change))
                else:
                    self.sums[stat] += change
            for stat in handicap.halves:
                self.halvings[stat] += 1
            self.caps |= handicap.caps
        if floored:
            self._add_floored(floored)
        if limbs := unusable_limbs(character):
            self._add_limbs(limbs)

    def _add_floored(self, floored: list[tuple[int, Stat, int]]) -> None:
        """Add the changes that have a floor, the highest floor first, so that the conditions' order is irrelevant."""
        values = dict(self._profile)
        for floor, stat, change in sorted(floored, reverse=True):
            allowed = max(change, min(0, floor - values[stat]))
            values[stat] += allowed
            self.sums[stat] += allowed

    def _add_limbs(self, limbs: dict[Location, str]) -> None:
        for limb in limbs:
            for stat in (Stat.M,) if limb in LEGS else (Stat.BS, Stat.DEX):
                self.halvings[stat] += 1
        missing = {limb for limb, state in limbs.items() if state == "missing"}
        self.sums[Stat.I] += I_FOR_LEGS_MISSING[len(missing.intersection(LEGS))]
        if missing.issuperset(LEGS):
            self.caps[Stat.M] = M_WITHOUT_LEGS
        if missing.issuperset(ARMS):
            self.caps |= dict.fromkeys((Stat.WS, Stat.BS, Stat.DEX), 0)

    def value(self, stat: Stat) -> int:
        base = self._profile[stat]
        if stat in self.caps:
            return min(base, self.caps[stat])
        floor = min(base, 1 if stat in SMALL else 0)
        changed = (base + self.sums.get(stat, 0)) >> self.halvings.get(stat, 0)
        # Effects add up without limit, and a waiting hit saves these values as `Points`.
        return min(MAX_POINTS, max(floor, changed))


def require_stat(character: Character, *stats: Stat) -> None:
    """Refuse if any of these characteristics was never entered, and say how to enter them."""
    if missing := [stat for stat in stats if stat not in character.profile]:
        examples = ", ".join(f"{stat} {3 if stat in SMALL else 30}" for stat in missing)
        raise Refusal(
            f"That needs {{}}'s {' and '.join(missing)}, which {'is' if len(missing) == 1 else 'are'} not entered."
            f" Their player or the GM can type `/character edit character:{{}} profile:{examples}`."
            + (" A range of extras takes one edit." if character.extra else ""),
            character.name,
            Verbatim(character.name),
        )


def current(character: Character, stat: Stat) -> int:
    """The characteristic after all handicaps. Refuses if it was never entered."""
    require_stat(character, stat)
    return Penalties(character).value(stat) if character.conditions else character.profile[stat]


def current_or_none(character: Character, stat: Stat) -> int | None:
    """The current value, if one was entered."""
    return current(character, stat) if stat in character.profile else None


def attacks_per_round(character: Character) -> int:
    """Current A, or 1 if none was entered."""
    return current(character, Stat.A) if Stat.A in character.profile else 1


def by_initiative(characters: Iterable[Character]) -> list[Character]:
    """The highest current I first, and last those who have none entered. Ties keep their order."""
    return sorted(characters, key=lambda each: -current(each, Stat.I) if Stat.I in each.profile else 1)
