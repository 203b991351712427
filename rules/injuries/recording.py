"""Recording what the critical chart gave, and losing limbs."""

from enum import StrEnum
from typing import TypedDict

from rules.body import LIMBS, Location
from rules.campaign.character import Character
from rules.campaign.conditions import (
    LIMB_EFFECTS,
    Bleeding,
    BloodLoss,
    Cause,
    Complication,
    ComplicationKind,
    Condition,
    Effect,
    EffectKind,
    Fracture,
    Infection,
    Injury,
    MinorCritical,
    OtherInjury,
    Strapping,
    UnnamedCritical,
)
from rules.errors import Refusal
from rules.events import Ended
from rules.gametime import DAY, WEEK
from rules.scene import Scene
from rules.wounds import kill, settle, wound


class InjuryKind(StrEnum):
    BLEEDING = "bleeding"
    BROKEN = "broken"
    DISLOCATED = "dislocated"
    SEVERED = "severed"
    OTHER = "other"
    NONE = "none"
    FATAL = "fatal"


LIMB_INJURIES = (InjuryKind.BROKEN, InjuryKind.DISLOCATED, InjuryKind.SEVERED)
_USUAL_LOSS: dict[InjuryKind, BloodLoss] = {InjuryKind.BLEEDING: "1", InjuryKind.SEVERED: "D4"}


class _Facts(TypedDict):
    starts: int
    location: Location | None
    critical: int
    note: str


def critical_to_name(character: Character, location: Location | None) -> UnnamedCritical | None:
    """The oldest unnamed critical; given a location, the oldest there or else in the same pool."""
    waiting = character.all_of(UnnamedCritical)
    if location:
        pool = character.pool_at(location)
        in_pool = [each for each in waiting if character.pool_at(each.location or location) is pool]
        waiting = [each for each in in_pool if each.location is location] or in_pool
    return waiting[0] if waiting else None


def record_injury(
    scene: Scene,
    character: Character,
    kind: InjuryKind,
    location: Location | None = None,
    critical: int | None = None,
    loss: BloodLoss | None = None,
    note: str = "",
    names: UnnamedCritical | None = None,
) -> None:
    """`names` is the critical that this injury explains, where that is not the oldest."""
    character.require_alive()
    unnamed = names or critical_to_name(character, location)
    if unnamed:
        location = location or unnamed.location
        critical = unnamed.critical if critical is None else critical
    if kind in LIMB_INJURIES:
        location = require_limb(character, location)
    if loss and kind in (InjuryKind.NONE, InjuryKind.FATAL):
        raise Refusal(f"An injury of kind `{kind}` does not bleed. Leave out `bleeding`, or use `kind:bleeding`.")
    if unnamed:
        character.remove(unnamed)
    pool = character.pool_at(location)
    facts = _Facts(starts=scene.now, location=location, critical=critical or 0, note=note)
    if kind is InjuryKind.NONE and unnamed:
        # The blow has done its damage, and magic may have dealt with it already.
        if not pool.treated:
            scene.begin(character, MinorCritical(id=scene.campaign.new_id(), **facts))
    else:
        wound(character, pool, pool.wounds)
        _inflict(scene, character, kind, loss or _USUAL_LOSS.get(kind), facts)
    settle(scene, character)


def _inflict(scene: Scene, character: Character, kind: InjuryKind, loss: BloodLoss | None, facts: _Facts) -> None:
    new_id, location, deadline = scene.campaign.new_id, facts["location"], scene.now + DAY
    if kind is InjuryKind.FATAL:
        kill(scene, character, Cause.CRITICAL, location, facts["note"])
    elif kind is InjuryKind.NONE:
        scene.begin(character, MinorCritical(id=new_id(), **facts))
    elif kind is InjuryKind.OTHER:
        scene.begin(character, OtherInjury(id=new_id(), **facts))
    elif kind is InjuryKind.SEVERED:
        # Losing the limb buys no time for a wound that was already bleeding there.
        deadline = min([deadline, *(old.ends for old in character.all_of(Bleeding) if old.location is location)])
        lose_limb(character, location)
    elif kind is not InjuryKind.BLEEDING:
        dislocated = kind is InjuryKind.DISLOCATED
        scene.begin(character, Fracture(id=new_id(), ends=scene.now + WEEK, dislocated=dislocated, **facts))
    if loss:
        stump = kind is InjuryKind.SEVERED
        scene.begin(character, Bleeding(id=new_id(), ends=deadline, loss=loss, stump=stump, **facts))


def require_limb(character: Character, location: Location | None) -> Location:
    if location is None or location not in LIMBS:
        place = f", not the {location}" if location else ""
        raise Refusal(f"That needs an arm or a leg as its `location`{place}. Ribs or a jaw are `/injury kind:other`.")
    if character.effect(EffectKind.MISSING, location):
        raise Refusal(f"{{}} has no {location} left.", character.name)
    return location


def lose_limb(character: Character, limb: Location | None) -> None:
    """The limb takes its injuries, infection, strapping and penalties with it."""
    for condition in character.conditions:
        if condition.location is limb and _goes_with_limb(condition):
            character.remove(condition)
    character.add(Effect(EffectKind.MISSING, limb))


def _goes_with_limb(condition: Condition) -> bool:
    if isinstance(condition, Effect):
        return condition.kind in LIMB_EFFECTS
    if isinstance(condition, Complication):
        return condition.what is not ComplicationKind.INTERNAL_BLEEDING
    return isinstance(condition, Injury | Infection | Strapping) and not isinstance(condition, UnnamedCritical)


def broken_before(character: Character, fracture: Fracture) -> bool:
    return bool(character.effect(EffectKind.OLD_BREAK, fracture.location)) or any(
        other.location is fracture.location and other.id < fracture.id and not other.dislocated
        for other in character.all_of(Fracture)
    )


def close_fracture(character: Character, fracture: Fracture) -> None:
    """Set or not, a break leaves its mark."""
    character.remove(fracture)
    if not fracture.dislocated and not character.effect(EffectKind.OLD_BREAK, fracture.location):
        character.add(Effect(EffectKind.OLD_BREAK, fracture.location))


def lapse(scene: Scene, character: Character, fracture: Fracture) -> None:
    """A week has passed, and nobody set the limb."""
    close_fracture(character, fracture)
    scene.record(character, Ended(fracture))
    gain_effect(scene, character, EffectKind.USELESS, fracture.location)


def gain_effect(scene: Scene, character: Character, kind: EffectKind, location: Location | None) -> None:
    """Penalties add up; a condition that one either has or has not is kept once."""
    location = location if kind in LIMB_EFFECTS else None
    if kind in (EffectKind.CLOT, EffectKind.STIFF, EffectKind.DISABLED) or not character.effect(kind, location):
        scene.begin(character, Effect(kind, location))


def infect(scene: Scene, character: Character, location: Location | None) -> None:
    if not any(infection.location is location for infection in character.infections):
        scene.begin(character, Infection(location))
