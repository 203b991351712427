"""What must hold for a campaign that came from outside, beyond the types and ranges of its fields."""

from collections.abc import Iterator

from rules.body import LIMBS, Location
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import (
    LIMB_EFFECTS,
    Bleeding,
    Complication,
    ComplicationKind,
    Condemned,
    Condition,
    Convalescence,
    Effect,
    EffectKind,
    Fracture,
    Injury,
    Strapping,
)
from rules.errors import Refusal
from rules.gametime import YEAR
from rules.profile import Stat, check_profile
from rules.timeline.clocks import due_at
from rules.wounds import awaits_treatment

_LEFT_BY_STRAPPING = (None, EffectKind.DISABLED, EffectKind.STIFF, EffectKind.LOCKING)


def faults(campaign: Campaign, character: Character) -> Iterator[tuple[str, str]]:
    """Each field of this character that the rules could not run on, and why."""
    try:
        check_profile(character.profile)
    except Refusal as refusal:
        yield "profile", str(refusal)
        return
    locations = list(Location) if campaign.settings.pools == "distributed" else [None]
    if [pool.location for pool in character.pools] != locations:
        yield "pools", f"these are not the pools of the setting {campaign.settings.pools}"
        return
    for index, pool in enumerate(character.pools):
        if pool.wounds > character.maximum(pool):
            yield f"pools[{index}].wounds", f"{pool.wounds} is above the maximum of {character.maximum(pool)}"
        if pool.recovery and not (character.death or character.laid_up or awaits_treatment(character, pool)):
            yield f"pools[{index}].recovery", "it waits on a sleep, coma, convalescence or injury, and there is none"
    if character.bed and character.bed.carer:
        carer = campaign.characters.get(character.bed.carer)
        if not carer or carer.hidden:
            yield "bed.carer", "no visible character has this id"
    for field in ("injuries", "clocks", "effects"):
        for index, condition in enumerate(getattr(character, field)):
            if cause := _fault(condition, campaign.now, alive=not character.death):
                yield f"{field}[{index}]", cause


def _fault(condition: Condition, now: int, alive: bool) -> str | None:
    due = due_at(condition)
    if _needs_limb(condition) and condition.location not in LIMBS:
        return "its location must be an arm or a leg"
    if alive and due is not None and due <= now:
        return "it has already run out"
    if max(getattr(condition, "starts", 0), getattr(condition, "ends", 0) or 0) > now + 100 * YEAR:
        return "it lies more than a century ahead"
    if isinstance(condition, Convalescence) and condition.held and condition.ends < condition.starts:
        return "it ends before it starts"
    if isinstance(condition, Injury) and condition.starts > now:
        return "it starts in the future"
    if isinstance(condition, Effect) and Stat.W in condition.changes:
        return "an effect cannot change W"
    if isinstance(condition, Strapping) and condition.leaves not in _LEFT_BY_STRAPPING:
        return f"strapping cannot leave {condition.leaves}"
    if isinstance(condition, Complication):
        expected = condition.location if condition.what is ComplicationKind.GANGRENE else None
        if bool(condition.condemns) != bool(expected) or (
            condition.condemns and condition.condemns.location != expected
        ):
            return "gangrene, and nothing else, condemns its own limb"
    return None


def _needs_limb(condition: Condition) -> bool:
    match condition:
        case Effect():
            return condition.kind in LIMB_EFFECTS
        case Bleeding():
            return condition.stump
        case Complication():
            return condition.what is ComplicationKind.GANGRENE
    return isinstance(condition, Fracture | Condemned | Strapping)
