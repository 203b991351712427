"""What happens when a condition's time runs out. Any kind without its own case here simply ends."""

from operator import itemgetter

from msgspec.structs import replace

from rules.campaign.character import Character
from rules.campaign.conditions import (
    Blackout,
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Condition,
    Convalescence,
    Effect,
    Fracture,
    Sleep,
    Strapping,
)
from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.checks import suffer
from rules.injuries.recording import expire_fracture
from rules.lasting import gain_effect, infect
from rules.scene import Scene
from rules.settling import settle
from rules.treatment.coma import roll_for_week
from rules.wounds import kill, wound


def next_due(character: Character) -> tuple[int, Condition] | None:
    due = [(at, condition) for condition in character.conditions if (at := condition.due_at) is not None]
    return min(due, key=itemgetter(0), default=None)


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
            cause = Cause.NO_OPERATION if condition.ends <= scene.now else Cause.BLOOD_LOSS
            kill(scene, character, cause, location=condition.location)
        case Effect(fatal=True):
            character.remove(condition)
            kill(scene, character, Cause.HAZARD, location=condition.location, note=condition.note)
        case Fracture():
            expire_fracture(scene, character, condition)
        case Complication():
            character.remove(condition)
            _reveal_complication(scene, character, condition)
        case Sleep() | Coma() | Blackout():
            _wake(scene, character, condition)
        case Strapping():
            scene.end(character, condition)
            for kind in condition.lasting_effects:
                gain_effect(scene, character, kind, location=condition.location)
        case _:
            scene.end(character, condition)


def _wake(scene: Scene, character: Character, clock: Sleep | Coma | Blackout) -> None:
    character.remove(clock)
    if character.conscious:
        scene.end(character, clock)
    if isinstance(clock, Blackout) and clock.groggy_for:
        suffer(scene, character, Effect(EffectKind.GROGGY, starts=scene.now, ends=scene.now + clock.groggy_for))


def _reveal_complication(scene: Scene, character: Character, complication: Complication) -> None:
    location = complication.location
    if complication.what is ComplicationKind.INTERNAL_BLEEDING:
        kill(scene, character, Cause.INTERNAL_BLEEDING, location=location)
    elif complication.condemns:
        for strapping in character.all_of(Strapping):
            if strapping.location is location:
                character.remove(strapping)
        pool = character.pool_at(location)
        wound(character, pool, pool.wounds)
        scene.begin(character, replace(complication.condemns, starts=scene.now))
    else:
        infect(scene, character, location)
        for convalescence in character.all_of(Convalescence):
            convalescence.held |= _will_hold(complication, convalescence)


def _will_hold(complication: Complication, convalescence: Convalescence) -> bool:
    return complication.what is ComplicationKind.STUMP_INFECTION and complication.location is convalescence.location


def waits_for_cure(character: Character, convalescence: Convalescence) -> bool:
    """Whether an infection has paused this convalescence, or will once it shows."""
    return convalescence.held or any(_will_hold(each, convalescence) for each in character.all_of(Complication))
