"""Orders that only show something."""

import heapq

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import find
from bot.actions.treatment.healers import may_employ
from bot.cards.characters.sheets import sheet_buttons
from bot.cards.core.card import Button, Card, Menu
from bot.cards.core.prompts import MOST_OPTIONS, character_options
from bot.cards.needs.buttons import buttons_for
from bot.cards.overview.party import party_card
from bot.cards.overview.status import status_card
from bot.orders.overview import Cancel, ShowParty, ShowStatus
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.needs import needs_of, urgency
from rules.views import View


@run_action.register
async def show_status(order: ShowStatus, context: Context) -> list[Card]:
    if order.character is not None:
        character = find(context, order, "character")
    elif ids := _characters_of(context, context.server.people.get(order.player) if order.player else context.person):
        character = find(context, order, "character", fits=lambda _, each: each.id in ids)
    elif order.player:
        raise Refusal("They have no character in this campaign. `/party` lists everyone.")
    else:
        return [_party_with_menu(order, context)]
    private = order.private or character.hidden or (context.is_gm and character.veiled)
    view = _seen(context, private=private)
    card = status_card(view, character.id, private)
    if context.controls(character):
        card.controls += sheet_buttons([character])
    if private and not context.is_gm:
        card.controls = _for_a_player(context, character, card.controls)
    return [card]


def _for_a_player(context: Context, patient: Character, controls: list[Button | Menu]) -> list[Button | Menu]:
    """Those that the caller may press: a treatment if they may use one of its healers, and else only for their own."""
    view = context.callers_view
    may_treat = {
        button.order: any(may_employ(context, healer, patient) for healer in need.healers)
        for need in needs_of(view, patient)
        for button in buttons_for(view, need)
        if need.healers
    }
    return [each for each in controls if not each.for_gm and may_treat.get(each.order, context.owns(patient))]


def _seen(context: Context, *, private: bool) -> View:
    """The campaign to build a card from. A public card uses the players' view, even when the GM asks for it."""
    return context.callers_view if private else context.hosted.view


def _characters_of(context: Context, person: int | None) -> set[int]:
    """The ids of someone's characters, without their extras, and without the dead while any lives."""
    own = context.callers_view.those(lambda each: person and each.owner == person and not each.extra)
    return {each.id for each in [each for each in own if not each.death] or own}


def _party_with_menu(order: ShowStatus, context: Context) -> Card:
    campaign = _seen(context, private=order.private)
    card = party_card(campaign, context.hosted.name, private=order.private)
    if first := heapq.nsmallest(
        MOST_OPTIONS, campaign.characters.values(), key=lambda each: (not each.in_party, urgency(each))
    ):
        card.controls.append(
            Menu("Look closer at", order, field="character", options=character_options(first), replaces=False)
        )
    return card


@run_action.register
async def show_party(order: ShowParty, context: Context) -> list[Card]:
    campaign = _seen(context, private=order.private)
    return [party_card(campaign, context.hosted.name, first=order.first, private=order.private)]


@run_action.register
async def cancel(order: Cancel, context: Context) -> list[Card]:
    if not order.private:
        context.require_gm("cancel that")
    return [Card("", ["Cancelled."], private=order.private, is_fight_card=context.hosted.view.in_a_fight)]
