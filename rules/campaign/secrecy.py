"""What players may know of a character and of the world: no secret results, and none of a veiled foe's figures."""

from collections.abc import Mapping
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from rules.campaign.afflictions import Afflictions
from rules.campaign.character import Category, Character, FreshCritical, Pool
from rules.campaign.conditions import Coma, Complication, Condemned, Condition, Effect, Injury, Strapping
from rules.campaign.fight import Fight, Fighter
from rules.campaign.state import World
from rules.campaign.strikes import Strike
from rules.gametime import END_OF_TIME

Afflicted = TypeVar("Afflicted", bound=Afflictions)
_UNKNOWN_STRIKE = Strike(attacker="Someone", strength=0)


class Masked(Character, kw_only=True):
    """A veiled foe as players see them. The profile is empty, so code that tries to show a number from it raises."""

    masked: ClassVar[bool] = True

    # Each pool's category, keyed by location. The single pool's key is "".
    categories: dict[str, Category]

    def category_of(self, pool: Pool) -> Category:
        return self.categories[pool.location or ""]

    def lost(self, pool: Pool) -> int:
        return int(self.category_of(pool) is not Category.UNHURT)

    def impaired(self, pool: Pool) -> bool:
        return False

    def severity_of(self, pool: Pool) -> tuple[Category, float]:
        return self.category_of(pool), 0


def _masked(foe: Character) -> Masked:
    """Copy only the fields that players may see, so that a new field of `Character` is private by default."""
    afflictions = Afflictions.of(map(masked_condition, foe.conditions))
    return Masked(
        id=foe.id,
        name=foe.name,
        profile={},
        pools=[replace(pool, wounds=0) for pool in foe.pools],
        categories={pool.location or "": foe.category_of(pool) for pool in foe.pools},
        injuries=afflictions.injuries,
        clocks=afflictions.clocks,
        effects=afflictions.effects,
        infections=afflictions.infections,
        left_handed=foe.left_handed,
        insanity=foe.insanity,
        bed=foe.bed,
        death=foe.death,
        side=foe.side,
        left_as_foe=foe.left_as_foe,
        ordinal=foe.ordinal,
        fresh_criticals=[FreshCritical(each.id) for each in foe.fresh_criticals],
    )


def masked_condition(condition: Condition) -> Condition:
    """With a blow's damage, a Critical Value would give away a veiled foe's W, and so would a modifier from it."""
    match condition:
        case Condemned():
            return replace(condition, critical=0, modifier=0)
        case Complication():
            return replace(condition, condemns=None)
        case Coma():  # Its length would give T away.
            return replace(condition, ends=END_OF_TIME)
    return replace(condition, critical=0) if isinstance(condition, Injury) else condition


def is_secret(condition: Condition) -> bool:
    """Whether players may not even know that it exists."""
    return isinstance(condition, Complication | Effect) and condition.secret


def secrets_of(afflicted: Afflictions) -> list[Condition]:
    """The conditions that are wholly or partly hidden from players."""
    return [each for each in afflicted.conditions if is_secret(each) or (isinstance(each, Strapping) and each.secret)]


def as_players_see(character: Character) -> Character:
    """The character without their secrets. The result shares state with the original, so treat it as read-only."""
    seen = _without_secrets(character)
    if character.veiled and not character.masked:
        return _masked(seen)
    if any(secrets_of(critical.displaced) for critical in character.fresh_criticals):
        criticals = [replace(each, displaced=_without_secrets(each.displaced)) for each in character.fresh_criticals]
        return replace(seen, fresh_criticals=criticals)
    return seen


def _without_secrets(afflicted: Afflicted) -> Afflicted:
    if not secrets_of(afflicted):
        return afflicted
    clocks = [
        replace(clock, leaves=None, earlier=(), secret=False)
        if isinstance(clock, Strapping) and clock.secret
        else clock
        for clock in afflicted.clocks
        if not is_secret(clock)
    ]
    return replace(afflicted, clocks=clocks, effects=[each for each in afflicted.effects if not is_secret(each)])


def world_as_players_see(world: World, in_view: Mapping[int, Character]) -> World:
    """The world without the GM's remembered extras, or the secrets of the fight."""
    fight = None
    if world.fight and world.fight.is_noticed:
        fighters = world.fight.fighters.items()
        fight = Fight({id: _fighter_seen(each, in_view[id]) for id, each in fighters if id in in_view}, is_noticed=True)
    return replace(world, templates=(), fight=fight)


def _fighter_seen(fighter: Fighter, character: Character) -> Fighter:
    if character.masked:
        # A masked foe counts as having one attack, which the foes' turn spends.
        return Fighter(int(fighter.this_round.took_turn), opponent=fighter.opponent, sits_out=fighter.sits_out)
    if fighter.hits:
        return replace(fighter, hits=[replace(hit, strike=_UNKNOWN_STRIKE) for hit in fighter.hits])
    return fighter
