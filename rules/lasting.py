"""The long-term results of injuries: lasting effects, infections, lost limbs, Insanity and recovery times."""

from collections.abc import Iterable

from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import Convalescence, Effect, Infection, Injury, Weakness
from rules.campaign.effects import CUMULATIVE_EFFECTS, LIMB_EFFECTS, EffectKind
from rules.dice import Roll
from rules.events import Began, InsanityGained
from rules.gametime import WEEK
from rules.record import MAX_POINTS
from rules.scene import Scene


def gain_effect(scene: Scene, character: Character, kind: EffectKind, location: Location | None = None) -> None:
    """Add a permanent effect. After a secret roll it stays secret until the patient is up, unless it is on a limb."""
    on_a_limb = kind in LIMB_EFFECTS
    location = location if on_a_limb else None
    if kind in CUMULATIVE_EFFECTS or not character.effect(kind, location):
        scene.begin(character, Effect(kind, location, secret=scene.secret and not on_a_limb))


def infect(scene: Scene, character: Character, location: Location | None) -> None:
    if not any(infection.location is location for infection in character.infections):
        scene.begin(character, Infection(location))


def lose_limb(character: Character, limb: Location | None) -> list[Injury]:
    """Remove the limb, with its injuries, infection, strapping and penalties. Returns the injuries removed."""
    lost = [each for each in character.conditions if each.location is limb and each.traits.goes_with_limb]
    for condition in lost:
        character.remove(condition)
    character.add(Effect(EffectKind.MISSING, limb))
    return [each for each in lost if isinstance(each, Injury)]


def gain_insanity(scene: Scene, character: Character, roll: Roll | None = None) -> None:
    """Gain the points that were rolled, or else one."""
    character.insanity = min(MAX_POINTS, character.insanity + (roll.total if roll else 1))
    scene.record(character, InsanityGained(roll, character.insanity))


def begin_afterwards(scene: Scene, character: Character, injuries: Iterable[Injury], wakes: int) -> None:
    """Start the `afterwards` of injuries that have just ended. `wakes` is when any convalescence begins."""
    for injury in injuries:
        if not (afterwards := injury.afterwards):
            continue
        if afterwards.lasting:
            gain_effect(scene, character, afterwards.lasting)
        if afterwards.halved_weeks:
            _weaken(scene, character, scene.now + afterwards.halved_weeks * WEEK, injury)
        if afterwards.convalescence_weeks:
            ends = wakes + afterwards.convalescence_weeks * WEEK
            scene.begin(character, Convalescence(starts=wakes, ends=ends, location=injury.location))


def _weaken(scene: Scene, character: Character, ends: int, injury: Injury) -> None:
    """Start the weeks of halved characteristics. If some are already running, keep whichever end later."""
    for running in character.all_of(Weakness):
        if running.ends >= ends:
            scene.record(character, Began(running))
            return
        character.remove(running)
    scene.begin(character, Weakness(starts=scene.now, ends=ends, location=injury.location, entry=injury.entry))
