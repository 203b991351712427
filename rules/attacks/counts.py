"""The counts of a round: attacks spent, parries made, and the one dodge."""

from rules.campaign.character import Character
from rules.campaign.current import attacks_per_round


def attacks_left(character: Character) -> int:
    """In this round, whether or not anything keeps them from making them."""
    return max(0, attacks_per_round(character) - character.spent_attacks)


def spent_after(character: Character, *, takes_all: bool) -> int:
    """Their count of spent attacks after one more act. A shot, or a parry with a shield, `takes_all` that are left."""
    return max(character.spent_attacks + 1, attacks_per_round(character) if takes_all else 0)


def has_round_state(character: Character) -> bool:
    return bool(
        character.spent_attacks or character.parries or character.dodged or character.took_turn or character.hits
    )


def begin_rounds(character: Character, rounds: int) -> None:
    if character.spent_attacks:
        # Someone with A 0 still shakes off a stagger.
        character.spent_attacks = max(0, character.spent_attacks - rounds * max(1, attacks_per_round(character)))
    character.begin_round()
