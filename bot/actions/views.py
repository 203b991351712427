"""Orders that only show something."""

import heapq

from bot import orders
from bot.actions.finding import find
from bot.actions.turn import Turn, carry_out
from bot.cards.card import Card, Menu
from bot.cards.help import help_card
from bot.cards.party import party_card, urgency
from bot.cards.prompts import MOST_OPTIONS, character_options
from bot.cards.status import status_card


@carry_out.register
async def show_status(order: orders.ShowStatus, turn: Turn) -> list[Card]:
    if order.character is None:
        own = [each for each in turn.known.characters.values() if turn.owns(each) and not each.extra]
        if not own:
            return [_party_with_menu(order, turn)]
        living = [each for each in own if not each.death] or own
        character = find(turn, order, "character", lambda _, each: any(each is mine for mine in living))
    else:
        character = find(turn, order, "character")
    private = order.private or character.hidden
    campaign = turn.known if private else turn.game.view
    return [status_card(campaign, campaign.characters[character.id], private)]


def _party_with_menu(order: orders.ShowStatus, turn: Turn) -> Card:
    campaign = turn.known if order.private else turn.game.view
    card = party_card(campaign, turn.game.name, private=order.private)
    if first := heapq.nsmallest(MOST_OPTIONS, campaign.characters.values(), key=urgency):
        card.controls.append(Menu("Look closer at", order, "character", character_options(first), replaces=False))
    return card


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
