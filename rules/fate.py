"""Cancelling a death."""

from rules.campaign.character import Character
from rules.campaign.conditions import (
    Blackout,
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Convalescence,
    MinorCritical,
    Sleep,
)
from rules.errors import Refusal
from rules.scene import Scene
from rules.timeline.clocks import run_clocks
from rules.wounds import wound

_CANCELLED = Bleeding | MinorCritical | Sleep | Coma | Convalescence | Blackout
_FAILED_OPERATIONS = (ComplicationKind.INTERNAL_BLEEDING, ComplicationKind.GANGRENE)


def spend_fate(scene: Scene, character: Character, *, on_credit: bool = False) -> None:
    """`on_credit` is the GM's word that there is a point to spend, though none is entered."""
    if character.death and not character.fate and not on_credit:
        raise Refusal("{} has no Fate Point entered. The GM can still use `/fate`.", character.name)
    revive(scene, character)
    character.fate = max(0, character.fate - 1)


def revive(scene: Scene, character: Character) -> None:
    if not character.death:
        raise Refusal("{} is alive. A Fate Point cancels only a death.", character.name)
    places = [character.death.location]
    character.death = None
    for condition in character.conditions:
        failure = isinstance(condition, Complication) and condition.what in _FAILED_OPERATIONS
        if failure or isinstance(condition, _CANCELLED):
            character.remove(condition)
        if isinstance(condition, Bleeding):
            places.append(condition.location)
    for pool in character.pools:
        if pool.recovery or not pool.wounds or any(character.pool_at(place) is pool for place in places):
            wound(character, pool, pool.wounds)
            pool.wounds, pool.recovery = 1, None
    run_clocks(scene, character)
