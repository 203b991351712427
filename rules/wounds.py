"""How a pool gains and loses W, and what that means for first aid and rest."""

from rules.body import Location
from rules.campaign.character import Category, Character, Pool, Recovery, Rest
from rules.campaign.conditions import Coma, MinorCritical
from rules.campaign.death import Cause, Death
from rules.dice import Roll
from rules.events import Change, Died, Healed, HitsDropped, Source
from rules.scene import Scene


def heal(
    scene: Scene, character: Character, pool: Pool, *, amount: int, source: Source, roll: Roll | None = None
) -> None:
    before, maximum = pool.wounds, character.maximum(pool)
    pool.wounds = min(maximum, before + amount)
    scene.record(character, Healed(source, Change(pool.location, before, after=pool.wounds, maximum=maximum), roll))


def wound(character: Character, pool: Pool, loss: int) -> Change:
    """Take W from a pool. New damage also resets its first aid and its progress in rest."""
    before = pool.wounds
    pool.wounds = max(0, before - loss)
    pool.treated = pool.aid_awaits_damage = False
    pool.aid_retry_at = 0
    if pool.recovery and not pool.recovery.wounds and not pool.recovery.heavy:
        pool.recovery = None
    break_rest(character)
    reset_rest_progress(pool)
    return Change(pool.location, before, after=pool.wounds, maximum=character.maximum(pool))


def kill(scene: Scene, character: Character, cause: Cause, *, location: Location | None, note: str = "") -> None:
    """They keep their bed and their carer, in case Fate brings them back."""
    character.death = Death(at=scene.now, cause=cause, location=location, note=note)
    scene.record(character, Died(character.death))
    drop_waiting_hits(scene, character)


def drop_waiting_hits(scene: Scene, victim: Character) -> None:
    if hits := scene.campaign.fighter(victim).hits:
        scene.record(victim, HitsDropped(len(hits)))
        hits.clear()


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


def add_pending_recovery(
    character: Character, location: Location | None, *, bonus: int = 0, heavy: bool = False
) -> None:
    """Record the W that a treatment gives once the patient is up: 1, plus any bonus.

    Bonuses from several treatments add up, but all are lost if any leaves the patient heavily wounded.
    """
    pool = character.pool_at(location)
    owed = pool.recovery or Recovery()
    heavy |= owed.heavy
    pool.recovery = Recovery(location, 1 if heavy else max(1, owed.wounds) + bonus, heavy)
    spend_first_aid(pool)


def reset_rest_progress(pool: Pool) -> None:
    pool.day = pool.week = 0
    pool.lost_a_day = False


def break_rest(character: Character) -> None:
    """Reset progress in rest. Distributed pools lose only the week, since their daily W needs no rest."""
    # In a coma the day only times the carer's visits, which continue.
    if not character.has_clock(Coma):
        character.rest = Rest(character.rest.begun_as)
    for pool in character.pools:
        if character.distributed:
            pool.week = 0
        else:
            reset_rest_progress(pool)


def needs_rest(character: Character) -> bool:
    """Whether days of rest or care could change anything."""
    if character.death:
        return False
    if character.category is not Category.UNHURT or character.infections:
        return True
    return any(clock.traits.recovery_time for clock in character.clocks)


def awaits_treatment(character: Character, pool: Pool) -> bool:
    """Whether the pool has an injury that first aid cannot deal with."""
    return any(not isinstance(injury, MinorCritical) for injury in character.injuries_in(pool))
