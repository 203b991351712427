"""Orders that only show something."""

from bot import orders
from bot.actions.finding import find
from bot.actions.turn import Turn, carry_out
from bot.cards.card import Card
from bot.cards.help import help_card
from bot.cards.party import party_card
from bot.cards.status import status_card


@carry_out.register
async def show_status(order: orders.ShowStatus, turn: Turn) -> list[Card]:
    if order.character is None:
        own = [each for each in turn.known.characters.values() if turn.owns(each) and not each.extra]
        if not own:
            return await show_party(orders.ShowParty(private=order.private), turn)
        living = [each for each in own if not each.death] or own
        character = find(turn, order, "character", lambda _, each: any(each is mine for mine in living))
    else:
        character = find(turn, order, "character")
    private = order.private or character.hidden
    campaign = turn.known if private else turn.game.view
    return [status_card(campaign, campaign.characters[character.id], private)]


@carry_out.register
async def show_party(order: orders.ShowParty, turn: Turn) -> list[Card]:
    return [party_card(turn.known if order.private else turn.game.view, turn.game.name, order.first, order.private)]


@carry_out.register
async def show_help(order: orders.ShowHelp, turn: Turn) -> list[Card]:
    return [help_card(order.topic)]


@carry_out.register
async def cancel(order: orders.Cancel, turn: Turn) -> list[Card]:
    if not order.private:
        turn.require_gm("cancel that")
    return [Card("", ["Cancelled. Nothing has changed."], private=order.private)]
