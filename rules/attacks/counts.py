"""What a character has used up in a round: attacks, parries and the dodge."""

from rules.campaign.character import Character
from rules.campaign.current import attacks_per_round


def attacks_left(character: Character) -> int:
    """The attacks not yet spent in this round, even if a restraint stops them being made."""
    return max(0, attacks_per_round(character) - character.spent_attacks)


def spent_after(character: Character, *, takes_all: bool) -> int:
    """`spent_attacks` after one more attack or parry. A shot or a shield parry `takes_all` the attacks left."""
    return max(character.spent_attacks + 1, attacks_per_round(character) if takes_all else 0)


def has_round_state(character: Character) -> bool:
    return bool(
        character.spent_attacks or character.parries or character.dodged or character.took_turn or character.hits
    )


def begin_rounds(character: Character, rounds: int) -> None:
    if character.spent_attacks:
        # Subtract at least 1 a round, or someone with A 0 would stay staggered for ever.
        character.spent_attacks = max(0, character.spent_attacks - rounds * max(1, attacks_per_round(character)))
    character.begin_round()
