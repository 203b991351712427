"""When each condition falls due, and what happens then."""

from msgspec.structs import replace

from rules.campaign.character import Character
from rules.campaign.conditions import (
    Blackout,
    Bleeding,
    Cause,
    Clock,
    Coma,
    Complication,
    ComplicationKind,
    Condition,
    Convalescence,
    Effect,
    EffectKind,
    Fracture,
    Sleep,
    Strapping,
    Unconsciousness,
)
from rules.checks import suffer
from rules.injuries.recording import gain_effect, infect, lapse
from rules.scene import Scene
from rules.treatment.coma import roll_for_week
from rules.wounds import break_rest, kill, settle, wound

Timed = Clock | Bleeding | Fracture | Effect


def end_of(condition: Condition) -> int | None:
    """When it runs out, if it is running."""
    if isinstance(condition, Convalescence) and condition.held:
        return None
    return condition.ends if isinstance(condition, Timed) else None


def due_at(condition: Condition) -> int | None:
    return min(condition.ends, condition.next_roll) if isinstance(condition, Coma) else end_of(condition)


def next_due(character: Character) -> tuple[int, Condition] | None:
    earliest = None
    for condition in character.conditions:
        due = due_at(condition)
        if due is not None and (earliest is None or due < earliest[0]):
            earliest = due, condition
    return earliest


def run_clocks(scene: Scene, character: Character) -> None:
    """Resolve all that has fallen due, earliest first. Nothing falls due for the dead until they are revived."""
    while not character.death and (due := next_due(character)) and due[0] <= scene.now:
        condition = due[1]
        if isinstance(condition, Coma) and condition.next_roll <= scene.now:
            roll_for_week(scene, character, condition)
        else:
            run_out(scene, character, condition)
    settle(scene, character)


def run_out(scene: Scene, character: Character, condition: Condition) -> None:
    match condition:
        case Bleeding():
            kill(scene, character, Cause.NO_OPERATION, condition.location)
        case Fracture():
            lapse(scene, character, condition)
        case Complication():
            character.remove(condition)
            _come_to_light(scene, character, condition)
        case Sleep() | Coma() | Blackout():
            _wake(scene, character, condition)
        case _:
            scene.end(character, condition)
            if isinstance(condition, Strapping) and condition.leaves:
                gain_effect(scene, character, condition.leaves, condition.location)


def _wake(scene: Scene, character: Character, clock: Unconsciousness) -> None:
    character.remove(clock)
    if character.conscious:
        scene.end(character, clock)
        break_rest(character)
    if isinstance(clock, Blackout) and clock.groggy_for:
        suffer(scene, character, Effect(EffectKind.GROGGY, starts=scene.now, ends=scene.now + clock.groggy_for))


def _come_to_light(scene: Scene, character: Character, complication: Complication) -> None:
    location = complication.location
    if complication.what is ComplicationKind.INTERNAL_BLEEDING:
        kill(scene, character, Cause.INTERNAL_BLEEDING, location)
    elif complication.condemns:
        for strapping in character.all_of(Strapping):
            if strapping.location is location:
                character.remove(strapping)
        pool = character.pool_at(location)
        wound(character, pool, pool.wounds)
        scene.begin(character, replace(complication.condemns, starts=scene.now))
    else:
        infect(scene, character, location)
        if complication.what is ComplicationKind.STUMP_INFECTION:
            for convalescence in character.all_of(Convalescence):
                convalescence.held |= convalescence.location is location
