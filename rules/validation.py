"""Consistency checks for an imported campaign, beyond the types and ranges that decoding checks."""

from collections.abc import Iterator

from rules.body import LIMBS, Location
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Coma,
    Complication,
    ComplicationKind,
    Condition,
    Convalescence,
    Effect,
    Fracture,
    Injury,
    Strapping,
)
from rules.campaign.effects import LASTING_EFFECTS, LIMB_EFFECTS, EffectKind
from rules.campaign.equipment import Armour
from rules.errors import Refusal
from rules.gametime import YEAR
from rules.injuries.hazards import check_drains, check_effect
from rules.profile import Stat, check_profile
from rules.wounds import awaits_treatment

# A treatment may leave any lasting effect but a missing limb, which only `lose_limb` adds.
_ALLOWED_LASTING_EFFECTS = set(LASTING_EFFECTS) - {EffectKind.MISSING}
_CENTURY = 100 * YEAR
# Play increases these counts, so an import must leave room below the largest value that can be saved.
_MAX_COUNT = 10**8
_TOO_LARGE = "its count is too large"


def faults(campaign: Campaign, character: Character) -> Iterator[tuple[str, str]]:
    """Yield the path of each invalid field of this character, with the reason."""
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
        elif pool.recovery and pool.recovery.wounds > _MAX_COUNT:
            yield f"pools[{index}].recovery", _TOO_LARGE
    for field, count in (("ordinal", character.ordinal), ("lost_attacks", character.lost_attacks)):
        if count > _MAX_COUNT:
            yield field, _TOO_LARGE
    yield from _armour_faults(character.armour)
    if character.bed and character.bed.carer:
        carer = campaign.characters.get(character.bed.carer)
        if not carer or carer.hidden:
            yield "bed.carer", "no visible character has this id"
    try:
        check_drains(character)
    except Refusal as refusal:
        yield "effects", str(refusal)
        return
    yield from _condition_faults(character, campaign.now)


def world_faults(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """As `faults`, for the remembered extras and the fight."""
    for index, template in enumerate(campaign.world.templates):
        try:
            check_profile(template.profile)
        except Refusal as refusal:
            yield f"templates[{index}].profile", str(refusal)
        for field, cause in _armour_faults(template.armour or Armour()):
            yield f"templates[{index}].{field}", cause
    for id, fighter in campaign.fighters.items():
        if id not in campaign.characters:
            yield f"fight.fighters.{id}", "no character has this id"
        elif fighter.hits and campaign.characters[id].death:
            yield f"fight.fighters.{id}.hits", "no hit waits for the dead"
        elif fighter.spent_attacks > _MAX_COUNT:
            yield f"fight.fighters.{id}.spent_attacks", _TOO_LARGE


def _armour_faults(armour: Armour) -> Iterator[tuple[str, str]]:
    if len(set(armour.leather)) < len(armour.leather) or any(map(armour.points.get, armour.leather)):
        yield "armour.leather", "leather counts once, and only where there are no points"


def _condition_faults(character: Character, now: int) -> Iterator[tuple[str, str]]:
    for field in ("injuries", "clocks", "effects"):
        for index, condition in enumerate(getattr(character, field)):
            cause = _fault(condition, now)
            if not character.death and condition.due_at is not None and condition.due_at <= now:
                cause = cause or "it has already run out"
            if cause:
                yield f"{field}[{index}]", cause
    for index, critical in enumerate(character.fresh_criticals):
        for condition in critical.displaced.conditions:
            if cause := _fault(condition, now):
                yield f"fresh_criticals[{index}].displaced", cause


def _fault(condition: Condition, now: int) -> str | None:
    if (condition.traits.needs_limb or condition.handicap.limb) and condition.location not in LIMBS:
        return "its location must be an arm or a leg"
    if max(getattr(condition, "starts", 0), getattr(condition, "ends", 0) or 0) > now + _CENTURY:
        return "it lies more than a century ahead"
    handicap = condition.handicap
    if Stat.W in (*handicap.changes, *handicap.sword_arm, *handicap.halves, *handicap.caps):
        return "an effect cannot change W"
    if any(value < 0 for value in handicap.caps.values()):
        return "a characteristic cannot be held below 0"
    if isinstance(condition, Injury):
        return _injury_fault(condition, now)
    match condition:
        case Convalescence() if condition.ends < condition.starts:
            return "it ends before it starts"
        case Convalescence(held=True) if condition.ends - condition.starts > _CENTURY:
            return "it lasts more than a century"
        case Coma() if condition.visits > _MAX_COUNT:
            return _TOO_LARGE
        case Effect():
            return _effect_fault(condition)
        case Strapping() if wrong := [
            kind for kind in condition.lasting_effects if kind not in _ALLOWED_LASTING_EFFECTS
        ]:
            return f"strapping cannot leave {wrong[0]}"
        case Complication():
            condemned = condition.condemns and condition.condemns.location
            gangrenous = condition.location if condition.what is ComplicationKind.GANGRENE else None
            if condemned != gangrenous or (condition.condemns and not gangrenous):
                return "gangrene, and nothing else, condemns its own limb"
            return _fault(condition.condemns, now) if condition.condemns else None
    return None


def _injury_fault(injury: Injury, now: int) -> str | None:
    if injury.starts > now:
        return "it starts in the future"
    if isinstance(injury, Fracture) and injury.failures > _MAX_COUNT:
        return _TOO_LARGE
    if injury.afterwards and injury.afterwards.lasting not in {None, *_ALLOWED_LASTING_EFFECTS} - LIMB_EFFECTS:
        return f"an injury cannot leave {injury.afterwards.lasting}"
    return None


def _effect_fault(effect: Effect) -> str | None:
    if effect.secret and (effect.kind is EffectKind.CUSTOM or effect.traits.needs_limb):
        return f"{effect.kind} cannot be kept secret"
    try:
        check_effect(effect)
    except Refusal as refusal:
        return str(refusal)
    return None
