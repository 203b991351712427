"""Current characteristics: the profile after every lasting and passing effect."""

from collections import defaultdict

from rules.body import ARMS, LEGS, LIMBS, Location
from rules.campaign.character import Character
from rules.campaign.conditions import Condemned, Effect, EffectKind, Fracture, Strapping
from rules.errors import Refusal
from rules.profile import PERCENTAGES, SMALL, Profile, Stat

_CHANGES: dict[EffectKind, Profile] = {
    EffectKind.CLOT: {Stat.I: -10},
    EffectKind.MIGRAINE_ATTACK: dict.fromkeys(PERCENTAGES, -5),
    EffectKind.GROGGY: {stat: -1 if stat in SMALL else -10 for stat in Stat if stat is not Stat.W},
}
_LIMB_SEVERITY = {EffectKind.DISABLED: 2, EffectKind.STIFF: 1, EffectKind.LOCKED: 1}
_SLOWEST = {EffectKind.DISABLED: 1, EffectKind.STIFF: 2}
_NEED_LIMBS = (Stat.M, Stat.BS, Stat.DEX)
_LEGS_MISSING_I = (0, -20, -50)


def missing_limbs(character: Character) -> set[Location]:
    return {effect.location for effect in character.effects if effect.kind is EffectKind.MISSING and effect.location}


def limbs_left(character: Character) -> list[Location]:
    missing = missing_limbs(character)
    return [limb for limb in LIMBS if limb not in missing]


def useless_limbs(character: Character) -> set[Location]:
    """Those useless for good, and those untreated or strapped."""
    return {
        condition.location
        for condition in character.conditions
        if condition.location
        and (
            isinstance(condition, Fracture | Condemned | Strapping)
            or (isinstance(condition, Effect) and condition.kind is EffectKind.USELESS)
        )
    } - missing_limbs(character)


def changes_of(character: Character, effect: Effect) -> Profile:
    """What this effect adds or subtracts."""
    if not (severity := _LIMB_SEVERITY.get(effect.kind)):
        return _CHANGES.get(effect.kind, effect.changes)
    if effect.location in LEGS:
        return {Stat.M: -severity, Stat.I: -10 * severity}
    sword_arm = Location.LEFT_ARM if character.left_handed else Location.RIGHT_ARM
    stats = (Stat.WS, Stat.BS, Stat.DEX) if effect.location is sword_arm else (Stat.BS, Stat.DEX)
    return dict.fromkeys(stats, -10 * severity)


class Penalties:
    """All that changes a character's profile: sums first, then halvings, then values fixed outright."""

    def __init__(self, character: Character) -> None:
        self.sums: defaultdict[Stat, int] = defaultdict(int)
        self.halvings: defaultdict[Stat, int] = defaultdict(int)
        self.fixed: Profile = {}
        self._profile = character.profile
        self._add_effects(character)
        self._add_limbs(missing_limbs(character), useless_limbs(character))

    def _add_effects(self, character: Character) -> None:
        movement = self._profile.get(Stat.M)
        # Stiff legs have the higher floor, so they count first, whichever leg was set first.
        for effect in sorted(character.effects, key=lambda effect: effect.kind is not EffectKind.STIFF):
            for stat, change in changes_of(character, effect).items():
                if stat is Stat.M and movement is not None and effect.kind in _SLOWEST:
                    change = max(change, min(0, _SLOWEST[effect.kind] - movement))
                    movement += change
                self.sums[stat] += change

    def _add_limbs(self, missing: set[Location], useless: set[Location]) -> None:
        for limb in missing | useless:
            for stat in (Stat.M,) if limb in LEGS else (Stat.BS, Stat.DEX):
                self.halvings[stat] += 1
        self.sums[Stat.I] += _LEGS_MISSING_I[len(missing.intersection(LEGS))]
        if missing.issuperset(LEGS):
            self.fixed[Stat.M] = 1
        if missing.issuperset(ARMS):
            self.fixed |= dict.fromkeys((Stat.WS, Stat.BS, Stat.DEX), 0)

    def value(self, stat: Stat) -> int:
        base = self._profile[stat]
        if stat in self.fixed:
            return min(base, self.fixed[stat])
        floor = min(base, 1 if stat in SMALL else 0)
        return max(floor, (base + self.sums[stat]) >> self.halvings[stat])


def current(character: Character, stat: Stat) -> int:
    """The value to roll against. One that was never entered is asked for by name."""
    if stat not in character.profile:
        raise Refusal(
            f"That needs {{}}'s {stat}, which is not entered. Add it with `/character edit profile:{stat} …`.",
            character.name,
        )
    # Injuries and strapping touch only what a limb does, so most calls need no sums.
    if not character.effects and (not (character.injuries or character.clocks) or stat not in _NEED_LIMBS):
        return character.profile[stat]
    return Penalties(character).value(stat)


def known(character: Character, stat: Stat) -> int | None:
    """The current value, if one was entered."""
    return current(character, stat) if stat in character.profile else None
