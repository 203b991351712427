"""Which criticals a Fate Point could still cancel."""

from rules.campaign.character import Character, FreshCritical
from rules.campaign.conditions import Fracture


def cancellable(character: Character) -> FreshCritical | None:
    """The living character's critical that a Fate Point would cancel now."""
    return character.fresh_criticals[-1] if character.fresh_criticals and not character.death else None


def could_save_a_limb(character: Character) -> bool:
    """Whether their Fate Points could still cancel a critical that broke or took off a limb."""
    if not character.fate or not cancellable(character):
        return False
    within_reach = {critical.id for critical in character.fresh_criticals[-character.fate :]}
    return any(
        each.handicap.limb == "missing" or (isinstance(each, Fracture) and not each.dislocated)
        for each in character.conditions
        if each.source in within_reach
    )
