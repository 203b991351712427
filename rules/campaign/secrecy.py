"""The players' view: the campaign without its hidden NPCs and secret results."""

from msgspec.structs import replace

from rules.campaign.character import Character
from rules.campaign.conditions import Clock, Complication, Condition, Strapping
from rules.campaign.draft import Patch
from rules.campaign.state import Campaign


def is_secret(condition: Condition) -> bool:
    """Whether players may not even know that it exists."""
    return isinstance(condition, Complication) and condition.secret


def holds_secret(clock: Clock) -> bool:
    return isinstance(clock, Complication | Strapping) and clock.secret


def as_players_see(character: Character) -> Character:
    if not character.clocks or not any(map(holds_secret, character.clocks)):
        return character
    clocks = [
        replace(clock, leaves=None, secret=False) if isinstance(clock, Strapping) and clock.secret else clock
        for clock in character.clocks
        if not is_secret(clock)
    ]
    return replace(character, clocks=clocks)


def for_card(character: Character) -> Character:
    """What a card about them may show. One about a hidden NPC goes to the GM alone, and may show everything."""
    return character if character.hidden else as_players_see(character)


def players_view(campaign: Campaign) -> Campaign:
    """It shares its characters with the campaign, so it is for reading only."""
    visible = {id: as_players_see(character) for id, character in campaign.characters.items() if not character.hidden}
    return Campaign(campaign.world, visible)


def players_patch(patch: Patch) -> Patch:
    """What a change does to the players' view."""
    seen = {id: as_players_see(each) if each and not each.hidden else None for id, each in patch.characters.items()}
    return Patch(patch.world, seen)
