"""Who takes part in a fight, and the GM's three ways to change that."""

from rules import roster
from rules.campaign import Campaign
from rules.campaign.character import Character, Side


def can_be_sent_off(campaign: Campaign) -> list[Character]:
    return campaign.those(lambda each: each.is_alive_and_here and not each.hidden)


def can_sit_out(campaign: Campaign) -> list[Character]:
    here = can_be_sent_off(campaign) if campaign.has_foe_in_view else []
    return [each for each in here if not campaign.sits_out(each)]


def can_be_brought_in(campaign: Campaign) -> list[Character]:
    """The hidden and those away. Those who sit out count only while there is a fight to take part in."""
    is_fighting = campaign.in_a_fight or campaign.has_foe_in_view
    return campaign.those(
        lambda each: not each.death and (each.hidden or each.is_away or (is_fighting and campaign.sits_out(each)))
    )


def send_off(campaign: Campaign, characters: list[Character]) -> list[Character]:
    """Remove a foe's extra, hide a named foe, and send anyone else away. Returns the patients left unattended."""
    foes = [each for each in characters if each.side is Side.FOE and not each.owner]
    unattended = roster.remove_characters(campaign, [each for each in foes if each.extra])
    for foe in foes:
        unattended += [] if foe.extra else roster.set_hidden(campaign, foe, True)
    return unattended + roster.change_side(campaign, [each for each in characters if each not in foes], Side.AWAY)


def take_part(campaign: Campaign, character: Character) -> None:
    """Stop them sitting out. Someone who only arrives goes back to their default, and begins no fight."""
    if not character.hidden and not character.is_away:
        campaign.enlist(character).sits_out = False
    elif campaign.fighter(character).sits_out:
        campaign.enlist(character).sits_out = None
