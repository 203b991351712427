"""Fate Points, which cancel a death, or a critical from the current fight."""

from rules.body import Location
from rules.campaign.character import Character, FreshCritical
from rules.campaign.conditions import Bleeding, Injury
from rules.campaign.current import missing_limbs
from rules.errors import Refusal
from rules.injuries.cancelling import cancellable
from rules.scene import Scene
from rules.timeline.clocks import run_clocks
from rules.wounds import wound


def spend_fate(scene: Scene, character: Character, *, on_credit: bool = False) -> None:
    """Cancel a death, or else the newest critical. `on_credit` lets the GM do so for someone with no Fate Points."""
    critical = cancellable(character)
    if not character.death and not critical:
        raise Refusal(
            "{} is alive, and Fate has nothing to cancel. It cancels a death,"
            " or the newest critical until that is treated or the fight is over.",
            character.name,
        )
    if not character.fate and not on_credit:
        raise Refusal("{} has no Fate Point. Only the GM can spend one for them.", character.name)
    if critical:
        _cancel(scene, character, critical)
    else:
        revive(scene, character)
    character.fate = max(0, character.fate - 1)


def revive(scene: Scene, character: Character) -> None:
    """Bring a dead character back on 1 W, and remove every condition that Fate cancels."""
    if not character.death:
        raise Refusal("{} is alive.", character.name)
    places = [character.death.location]
    character.death, character.fresh_criticals = None, []
    for condition in character.conditions:
        if condition.traits.cancelled_by_fate:
            character.remove(condition)
        if isinstance(condition, Bleeding):
            places.append(condition.location)
    for pool in character.pools:
        if pool.recovery or not pool.wounds or any(character.pool_at(place) is pool for place in places):
            wound(character, pool, pool.wounds)
            pool.wounds, pool.recovery = 1, None
    run_clocks(scene, character)


def _cancel(scene: Scene, character: Character, critical: FreshCritical) -> None:
    """Remove the conditions that the critical caused, and restore those that it removed."""
    character.fresh_criticals.pop()
    # A critical on a missing limb empties that limb's pool, and injures the body.
    places: list[Location | None] = [critical.location] if critical.location else []
    for condition in character.conditions:
        if condition.source == critical.id:
            character.remove(condition)
            if isinstance(condition, Injury):
                places.append(condition.location)
    missing = missing_limbs(character)
    for condition in critical.displaced.conditions:
        if not (condition.location in missing and condition.traits.goes_with_limb):
            character.add(condition)
    character.insanity = max(0, character.insanity - critical.insanity)
    for pool in map(character.pool_at, places):
        pool.wounds = max(1, pool.wounds)
        pool.treated = False
    run_clocks(scene, character)
