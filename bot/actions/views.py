"""Orders that only show something."""

import heapq

from bot import orders
from bot.actions.context import Context, carry_out
from bot.actions.finding import find
from bot.cards.card import Card, Menu
from bot.cards.help import help_card
from bot.cards.party import party_card, urgency
from bot.cards.prompts import MOST_OPTIONS, character_options
from bot.cards.status import status_card


@carry_out.register
async def show_status(order: orders.ShowStatus, context: Context) -> list[Card]:
    if order.character is None:
        own = [each for each in context.known.characters.values() if context.owns(each) and not each.extra]
        if not own:
            return [_party_with_menu(order, context)]
        living = [each for each in own if not each.death] or own
        character = find(context, order, "character", fits=lambda _, each: any(each is mine for mine in living))
    else:
        character = find(context, order, "character")
    private = order.private or character.hidden
    campaign = context.known if private else context.hosted.view
    return [status_card(campaign, campaign.characters[character.id], private)]


def _party_with_menu(order: orders.ShowStatus, context: Context) -> Card:
    campaign = context.known if order.private else context.hosted.view
    card = party_card(campaign, context.hosted.name, private=order.private)
    if first := heapq.nsmallest(MOST_OPTIONS, campaign.characters.values(), key=urgency):
        card.controls.append(Menu("Look closer at", order, "character", character_options(first), replaces=False))
    return card


@carry_out.register
async def show_party(order: orders.ShowParty, context: Context) -> list[Card]:
    return [
        party_card(
            context.known if order.private else context.hosted.view, context.hosted.name, order.first, order.private
        )
    ]


@carry_out.register
async def show_help(order: orders.ShowHelp, context: Context) -> list[Card]:
    return [help_card(order.topic)]


@carry_out.register
async def cancel(order: orders.Cancel, context: Context) -> list[Card]:
    if not order.private:
        context.require_gm("cancel that")
    return [Card("", ["Cancelled. Nothing has changed."], private=order.private)]
