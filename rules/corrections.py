"""The GM's word: overruling W, consciousness, clocks and conditions."""

from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import (
    LIMB_EFFECTS,
    Coma,
    Condition,
    Convalescence,
    Effect,
    EffectKind,
    Sleep,
    Strapping,
    Unconsciousness,
)
from rules.errors import Refusal
from rules.gametime import YEAR
from rules.injuries.recording import gain_effect, infect, lose_limb, require_limb
from rules.injuries.shock import knock_out
from rules.profile import MAX_MODIFIER, Profile, Stat
from rules.scene import Scene
from rules.timeline.clocks import Timed, end_of, run_clocks, run_out
from rules.wounds import settle, wound

OLD_INJURIES = (
    EffectKind.MIGRAINES,
    EffectKind.LOW_BLOOD_PRESSURE,
    EffectKind.CLOT,
    EffectKind.LOCKING,
    EffectKind.STIFF,
    EffectKind.DISABLED,
    EffectKind.USELESS,
    EffectKind.MISSING,
    EffectKind.OLD_BREAK,
)


def set_wounds(scene: Scene, character: Character, wounds: int, location: Location | None = None) -> None:
    character.require_alive()
    pool = character.pool_at(location)
    if not 0 <= wounds <= character.maximum(pool):
        place = f" in the {pool.location}" if pool.location else ""
        raise Refusal(
            f"{{}} has at most {character.maximum(pool)} W{place}. `/character edit` changes the maximum.",
            character.name,
        )
    if wounds < pool.wounds:
        wound(character, pool, pool.wounds - wounds)
    pool.wounds = wounds
    settle(scene, character)


def set_conscious(scene: Scene, character: Character, conscious: bool) -> None:
    character.require_alive()
    if conscious:
        for clock in list(character.clocks):
            if isinstance(clock, Unconsciousness):
                set_time_left(scene, character, clock, 0)
    elif character.conscious:
        knock_out(scene, character)


def set_time_left(scene: Scene, character: Character, condition: Condition, seconds: int) -> None:
    """With none left, the clock runs out now."""
    character.require_alive()
    _check_length(seconds)
    if isinstance(condition, Convalescence) and not seconds:
        run_out(scene, character, condition)
    elif isinstance(condition, Convalescence) and (condition.held or condition.starts > scene.now):
        # It has not begun, so what is left is its length.
        condition.ends = condition.starts + seconds
    elif isinstance(condition, Timed) and end_of(condition):
        if isinstance(condition, Sleep):
            _move_what_follows(character, condition, scene.now + seconds - condition.ends)
        condition.ends = scene.now + seconds
    else:
        raise Refusal("That has no clock. `/gm clear` removes it.")
    run_clocks(scene, character)


def _move_what_follows(character: Character, sleep: Sleep, shift: int) -> None:
    for convalescence in character.all_of(Convalescence):
        if convalescence.starts == sleep.ends:
            convalescence.starts += shift
            convalescence.ends += shift


def clear(scene: Scene, character: Character, condition: Condition) -> None:
    """Remove something without its consequences, except that sleepers wake and a set limb stays as it was set."""
    if isinstance(condition, Sleep | Coma) and not character.death:
        set_time_left(scene, character, condition, 0)
    elif isinstance(condition, Strapping):
        run_out(scene, character, condition)
    else:
        character.remove(condition)
    settle(scene, character)


def add_own_effect(scene: Scene, character: Character, note: str, changes: Profile, seconds: int | None) -> None:
    if Stat.W in changes:
        raise Refusal("An effect cannot change W. Use `/gm set` for current W, or `/character edit` for the maximum.")
    if any(abs(change) > MAX_MODIFIER for change in changes.values()):
        raise Refusal(f"A change must be within ±{MAX_MODIFIER}.")
    effect = Effect(EffectKind.CUSTOM, note=note, changes=changes)
    if seconds:
        _check_length(seconds)
        effect.starts, effect.ends = scene.now, scene.now + seconds
    scene.begin(character, effect)


def add_old_injury(scene: Scene, character: Character, kind: EffectKind, location: Location | None) -> None:
    if kind in LIMB_EFFECTS:
        require_limb(character, location)
    if kind is EffectKind.MISSING:
        lose_limb(character, location)
    else:
        gain_effect(scene, character, kind, location)
    settle(scene, character)


def add_infection(scene: Scene, character: Character, location: Location | None) -> None:
    infect(scene, character, location)
    settle(scene, character)


def _check_length(seconds: int) -> None:
    if not 0 <= seconds <= YEAR:
        raise Refusal("A clock runs for at most a year (365 days).")
