"""The GM's manual corrections to W, consciousness, clocks and conditions."""

from msgspec.structs import replace

from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Bleeding,
    Clock,
    Coma,
    Condition,
    Convalescence,
    Effect,
    Fracture,
    Sleep,
    Strapping,
)
from rules.campaign.effects import LIMB_EFFECTS, EffectKind
from rules.campaign.handicaps import Restraint
from rules.errors import Refusal
from rules.events import Began
from rules.gametime import YEAR
from rules.injuries.hazards import check_drains, check_effect
from rules.injuries.recording import require_limb
from rules.injuries.shock import knock_out
from rules.lasting import gain_effect, infect, lose_limb
from rules.profile import Profile
from rules.scene import Scene
from rules.settling import settle
from rules.timeline.clocks import run_clocks, run_out
from rules.wounds import wound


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
    """Wake the character, whatever made them unconscious, or knock them out for an hour."""
    character.require_alive()
    if not conscious:
        if character.conscious:
            knock_out(scene, character)
        return
    for injury in character.injuries:
        if injury.handicap.restraint is Restraint.UNCONSCIOUS:
            injury.until_treated = replace(injury.until_treated, restraint=None)
    for clock in list(character.clocks):
        if clock.handicap.restraint is Restraint.UNCONSCIOUS:
            set_time_left(scene, character, clock, seconds=0)


def set_time_left(scene: Scene, character: Character, condition: Condition, seconds: int) -> None:
    """Set the time left on a clock or a deadline. With none left, it runs out now."""
    character.require_alive()
    _check_length(seconds)
    if isinstance(condition, Convalescence) and not seconds:
        run_out(scene, character, condition)
    elif isinstance(condition, Convalescence) and (condition.held or condition.starts > scene.now):
        # It has not begun, so the time left is its whole length.
        condition.ends = condition.starts + seconds
    elif isinstance(condition, Bleeding) and condition.kills_at:
        condition.kills_at = scene.now + seconds
    elif isinstance(condition, Clock | Bleeding | Fracture | Effect) and condition.ends:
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
    """Remove a condition without applying its consequences.

    A sleep, coma or strapping ends normally instead, so the patient wakes and the limb keeps any lasting effect.
    """
    if isinstance(condition, Sleep | Coma) and not character.death:
        set_time_left(scene, character, condition, seconds=0)
    elif isinstance(condition, Strapping):
        run_out(scene, character, condition)
    else:
        character.remove(condition)
    settle(scene, character)


def add_own_effect(
    scene: Scene,
    character: Character,
    note: str,
    changes: Profile,
    seconds: int | None,
    *,
    loses: str = "",
    fatal: bool = False,
    location: Location | None = None,
) -> None:
    """Add a custom effect. `loses` is the W lost each round at `location`. A `fatal` effect kills when it ends."""
    effect = Effect(EffectKind.CUSTOM, location, note=note, changes=changes, loses=loses, fatal=fatal)
    effect.id = scene.campaign.new_id()
    if seconds:
        _check_length(seconds)
        effect.starts, effect.ends = scene.now, scene.now + seconds
    check_effect(effect)
    if loses or fatal:
        character.require_alive()
    scene.begin(character, effect)
    check_drains(character)


def add_old_injury(scene: Scene, character: Character, kind: EffectKind, location: Location | None) -> None:
    if kind in LIMB_EFFECTS:
        require_limb(character, location)
    if kind is EffectKind.MISSING:
        lose_limb(character, location)
        scene.record(character, Began(character.effects[-1]))
    else:
        gain_effect(scene, character, kind, location=location)
    settle(scene, character)


def add_infection(scene: Scene, character: Character, location: Location | None) -> None:
    infect(scene, character, location)
    settle(scene, character)


def _check_length(seconds: int) -> None:
    if not 0 <= seconds <= YEAR:
        raise Refusal("A clock runs for at most 365 days.")
