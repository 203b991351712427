"""How a pool gains and loses W, and the bookkeeping that follows any change to a character."""

from rules.body import Location
from rules.campaign.character import Category, Character, Pool, Recovery, Rest
from rules.campaign.conditions import Cause, Coma, Convalescence, Death, MinorCritical, Strapping
from rules.dice import Roll
from rules.events import Change, Died, Healed, Source
from rules.scene import Scene


def heal(scene: Scene, character: Character, pool: Pool, amount: int, source: Source, roll: Roll | None = None) -> None:
    before, maximum = pool.wounds, character.maximum(pool)
    pool.wounds = min(maximum, before + amount)
    scene.record(character, Healed(source, Change(pool.location, before, pool.wounds, maximum), roll))


def wound(character: Character, pool: Pool, loss: int) -> Change:
    """Take W from a pool, with all that new damage means for first aid and rest."""
    before = pool.wounds
    pool.wounds = max(0, before - loss)
    pool.treated = pool.aid_awaits_damage = False
    pool.aid_retry_at = 0
    if pool.recovery and not pool.recovery.wounds and not pool.recovery.heavy:
        pool.recovery = None
    break_rest(character)
    restart_count(pool)
    return Change(pool.location, before, pool.wounds, character.maximum(pool))


def kill(scene: Scene, character: Character, cause: Cause, location: Location | None, note: str = "") -> None:
    character.death = Death(scene.now, cause, location, note)
    character.bed = None
    character.lost_attacks = 0
    scene.record(character, Died(character.death))


def spend_first_aid(pool: Pool) -> None:
    pool.aid_awaits_damage = pool.aid_awaits_time = True


def mark_treated(character: Character, pool: Pool) -> None:
    """What successful first aid does besides restoring W."""
    pool.treated = True
    pool.aid_retry_at = 0
    if pool.recovery:
        pool.recovery.heavy = False
    spend_first_aid(pool)
    for injury in character.injuries_in(pool):
        if isinstance(injury, MinorCritical):
            character.remove(injury)


def owe_recovery(character: Character, location: Location | None, *, bonus: int = 0, heavy: bool = False) -> None:
    """Promise "then 1 W". Bonuses add up, but the worse category holds, and the heavily wounded have only 1."""
    pool = character.pool_at(location)
    owed = pool.recovery or Recovery()
    heavy |= owed.heavy
    pool.recovery = Recovery(location, 1 if heavy else max(1, owed.wounds) + bonus, heavy)
    spend_first_aid(pool)


def restart_count(pool: Pool) -> None:
    pool.day = pool.week = 0
    pool.lost_a_day = False


def break_rest(character: Character) -> None:
    """Distributed pools lose only the week, since their daily point needs no rest."""
    if not character.has_clock(Coma):  # There the days count only the carer's visits, which go on.
        character.rest = Rest(character.rest.begun_as)
    for pool in character.pools:
        if character.distributed:
            pool.week = 0
        else:
            restart_count(pool)


def needs_rest(character: Character) -> bool:
    """Whether days of rest or care could change anything."""
    if character.death:
        return False
    return character.category is not Category.UNHURT or bool(character.infections) or character.has_clock(Strapping)


def awaits_treatment(character: Character, pool: Pool) -> bool:
    """Whether the pool has an injury that first aid cannot deal with."""
    return any(not isinstance(injury, MinorCritical) for injury in character.injuries_in(pool))


def settle(scene: Scene, character: Character) -> None:
    """Every rule ends with this, so that none has to know what the others were waiting for."""
    if character.death:
        return
    for clock in character.clocks:
        if isinstance(clock, Convalescence) and clock.held:
            _release(scene, character, clock)
    for pool in character.pools:
        if pool.recovery and not character.laid_up:
            _recover(scene, character, pool, pool.recovery)
        if (pool.day or pool.week or pool.lost_a_day) and character.category_of(pool) is not Category.LIGHT:
            restart_count(pool)
    category = character.category
    if category is not character.rest.begun_as:
        character.rest = Rest(category)
    if not needs_rest(character):
        character.rest = Rest()
        character.bed = None


def _release(scene: Scene, character: Character, convalescence: Convalescence) -> None:
    if not any(infection.location is convalescence.location for infection in character.infections):
        delay = max(0, scene.now - convalescence.starts)
        convalescence.starts += delay
        convalescence.ends += delay
        convalescence.held = False


def _recover(scene: Scene, character: Character, pool: Pool, owed: Recovery) -> None:
    if owed.wounds > pool.wounds:
        heal(scene, character, pool, owed.wounds - pool.wounds, Source.RECOVERY)
    owed.wounds = 0
    close_recovery(character, pool)


def close_recovery(character: Character, pool: Pool) -> None:
    """The category waits for the pool's last injury, so that the worst of its treatments holds."""
    if pool.recovery and not awaits_treatment(character, pool):
        pool.treated = not pool.recovery.heavy
        pool.recovery = None
