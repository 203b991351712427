"""The bookkeeping that follows any change to a character."""

from rules.campaign.character import Category, Character, Pool, Rest
from rules.campaign.conditions import Convalescence, Stun
from rules.events import Source
from rules.lasting import gain_effect
from rules.scene import Scene
from rules.wounds import awaits_treatment, heal, needs_rest, reset_rest_progress


def settle(scene: Scene, character: Character) -> None:
    """Bring dependent state up to date, such as W that are due now that a sleep is over. Every rule ends with this."""
    if character.death:
        return
    _end_stuns_of_treated_injuries(character)
    _forget_treated_criticals(character)
    for clock in character.clocks:
        if isinstance(clock, Convalescence) and clock.held:
            _resume_if_cured(scene, character, clock)
    if not character.laid_up:
        _get_up(scene, character)
    for pool in character.pools:
        category = character.category_of(pool)
        if category is not Category.LIGHT:
            reset_rest_progress(pool)
        if category < Category.HEAVY:
            pool.aid_retry_at = 0
    if not needs_rest(character):
        character.rest, character.bed = Rest(), None
    elif (category := character.category) is not character.rest.begun_as:
        character.rest = Rest(category)


def _end_stuns_of_treated_injuries(character: Character) -> None:
    untreated = {injury.id for injury in character.injuries}
    for clock in list(character.clocks):
        if isinstance(clock, Stun) and clock.injury and clock.injury not in untreated:
            character.remove(clock)


def _forget_treated_criticals(character: Character) -> None:
    """Make treated criticals uncancellable.

    A missing injury counts as treated, unless a later critical removed it and a Fate Point could restore it.
    """
    untreated = {injury.id for injury in character.injuries}
    for critical in reversed(character.fresh_criticals):
        if treated := set(critical.injuries) - untreated:
            make_uncancellable(character, treated.pop())
            return
        untreated.update(injury.id for injury in critical.displaced.injuries)


def make_uncancellable(character: Character, injury_id: int) -> None:
    """Stop Fate cancelling this injury's critical, and all earlier ones, since Fate cancels only the newest."""
    while any(injury_id in critical.injuries for critical in character.fresh_criticals):
        del character.fresh_criticals[0]


def _resume_if_cured(scene: Scene, character: Character, convalescence: Convalescence) -> None:
    if not any(infection.location is convalescence.location for infection in character.infections):
        delay = max(0, scene.now - convalescence.starts)
        convalescence.starts += delay
        convalescence.ends += delay
        convalescence.held = False


def _get_up(scene: Scene, character: Character) -> None:
    for effect in [each for each in character.effects if each.secret]:
        character.remove(effect)
        gain_effect(scene, character, effect.kind)
    for pool in character.pools:
        if owed := pool.recovery:
            if owed.wounds > pool.wounds:
                heal(scene, character, pool, amount=owed.wounds - pool.wounds, source=Source.RECOVERY)
            owed.wounds = 0
            close_recovery(character, pool)


def close_recovery(character: Character, pool: Pool) -> None:
    """Once the pool has no injury left to treat, make it lightly or heavily wounded, as its treatments decided."""
    if pool.recovery and not awaits_treatment(character, pool):
        pool.treated = not pool.recovery.heavy
        pool.recovery = None
