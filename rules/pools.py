"""Pools of W: creating them, resizing them, and converting between a single pool and one for each location."""

from msgspec.structs import replace

from rules.body import Location, pool_size
from rules.campaign.character import Category, Character, Pool
from rules.campaign.conditions import Convalescence, Strapping
from rules.profile import Stat
from rules.settling import close_recovery


def full_pools(wounds: int, distributed: bool) -> list[Pool]:
    return [Pool(pool_size(wounds, location), location) for location in (Location if distributed else [None])]


def resize(character: Character, wounds: int) -> None:
    """Change maximum W. Current W is kept, except that an unhurt pool stays full."""
    unhurt = [not character.death and character.category_of(pool) is Category.UNHURT for pool in character.pools]
    character.profile[Stat.W] = wounds
    for pool, stays_full in zip(character.pools, unhurt, strict=True):
        pool.wounds = character.maximum(pool) if stays_full else min(pool.wounds, character.maximum(pool))


def distribute(character: Character) -> None:
    (single,) = character.pools
    places = [each.location for each in character.injuries]
    places += [clock.location for clock in character.all_of(Convalescence)]
    places += [single.recovery.location] if single.recovery else []
    places = places or [clock.location for clock in character.all_of(Strapping)] or [None]
    injured = {place or Location.BODY for place in places}
    character.pools = [
        _with_same_share(character, single, full.location) if full.location in injured else full
        for full in full_pools(character.profile[Stat.W], distributed=True)
    ]
    for pool in character.pools:
        if single.recovery and pool.location in injured:
            pool.recovery = replace(single.recovery, location=pool.location)
            if not character.laid_up:
                close_recovery(character, pool)


def merge(character: Character) -> None:
    single = _with_same_share(character, max(character.pools, key=character.severity_of), None)
    if owed := [pool.recovery for pool in character.pools if pool.recovery]:
        single.recovery = max(owed, key=lambda recovery: (recovery.heavy, recovery.wounds))
    # A distributed pool's day also counts active hours, but the single pool's counts only rest.
    single.day = min(single.day, character.rest.rested)
    character.pools = [single]


def _with_same_share(character: Character, source: Pool, location: Location | None) -> Pool:
    """A pool that has lost the same fraction of its W as `source`, adjusted so that its category is the same."""
    old, new = character.maximum(source), pool_size(character.profile[Stat.W], location)
    pool = replace(source, location=location, wounds=(2 * source.wounds * new + old) // (2 * old))
    if source.wounds < old:
        pool.wounds = min(pool.wounds, new - 1)
        if source.wounds >= 2 or source.treated:
            pool.wounds = max(pool.wounds, min(source.wounds, 2, new - 1))
            pool.treated |= pool.wounds < 2
        else:
            pool.wounds = min(pool.wounds, 1)
    return pool
