"""The count of attacks that a character has spent, or lost to stagger."""

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.current import attacks_per_round
from rules.campaign.fight import ThisRound


def attacks_used(campaign: Campaign, character: Character) -> int:
    return campaign.fighter(character).spent_attacks + character.lost_attacks


def attacks_left(campaign: Campaign, character: Character) -> int:
    """The attacks not yet used in this round, even if a restraint stops them being made."""
    return max(0, attacks_per_round(character) - attacks_used(campaign, character))


def cost_in_attacks(campaign: Campaign, character: Character, *, takes_all: bool) -> int:
    """What one more attack or parry spends. A shot or a shield's parry `takes_all` the attacks left."""
    return max(1, attacks_left(campaign, character)) if takes_all else 1


def begin_rounds(campaign: Campaign, character: Character, rounds: int) -> None:
    # At least 1 a round, or someone with A 0 would stay staggered for ever.
    regained = rounds * max(1, attacks_per_round(character))
    # Spent attacks go first, so that their count stays right if the staggering blow is taken back.
    if fighter := campaign.fighters.get(character.id):
        repaid = min(regained, fighter.spent_attacks)
        fighter.spent_attacks -= repaid
        fighter.this_round = ThisRound()
        regained -= repaid
    character.lost_attacks = max(0, character.lost_attacks - regained)
