"""The GM's screen, and its menus."""

from msgspec.structs import replace

from bot.actions.characters.extras import reveal
from bot.actions.characters.names import rename_if_taken
from bot.actions.core.context import Context, run_action
from bot.actions.core.groups import titled
from bot.cards.characters.sheets import unattended_lines
from bot.cards.core.card import Card
from bot.cards.fight.rounds import fight_card
from bot.cards.gm.screen import entries_for, screen_card
from bot.cards.history.entries import HistoryReader
from bot.orders.gm import Move, MoveCharacters, ShowScreen
from bot.storage import history
from rules import roster
from rules.attacks.taking_part import send_off, take_part
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.views import gm_view

# Few, since the menus are below them.
_RECENT_SECRETS = 3
_TITLES = {
    Move.SIT_OUT: titled("{} sits out", "{} sit out"),
    Move.SEND_OFF: titled("{} leaves", "{} leave"),
    Move.BRING_IN: titled("{} comes in", "{} come in"),
}


@run_action.register
async def show_screen(order: ShowScreen, context: Context) -> list[Card]:
    context.require_gm("see the GM's screen")
    view = gm_view(context.hosted.campaign)
    reader = HistoryReader(view, context.server.discord_ids())
    recent = await history.secret_entries(context.store.database, context.hosted.id, _RECENT_SECRETS)
    return [screen_card(view, [reader.section(entry) for entry in recent])]


@run_action.register
async def move_characters(order: MoveCharacters, context: Context) -> list[Card]:
    context.require_gm("say who takes part")
    entries, ids = entries_for(gm_view(context.hosted.campaign), order.move), set(order.chosen)
    chosen = [context.subject(each) for entry in entries if any(each.id in ids for each in entry) for each in entry]
    if not chosen:
        raise Refusal("Things have changed, and that no longer applies to any of them. Open the **GM screen** again.")
    title = _TITLES[order.move](chosen)
    lines = unattended_lines(_move(context, order.move, chosen))
    if not ids <= {each.id for each in chosen}:
        lines.append("It no longer applied to the others who were chosen.")
    card, view = Card(title, lines), context.players_view()
    if order.move is Move.BRING_IN:
        card.title = _TITLES[order.move](chosen)  # Revealing an extra may have given it another number.
        if view.has_foe_in_view:
            fight = fight_card(view)
            card = replace(fight, title=card.title, kicker=fight.title, lines=lines + fight.lines)
    cards = await context.commit(replace(card, notes=lines))
    return [*await show_screen(ShowScreen(), context), *cards] if order.on_screen else cards


def _move(context: Context, move: Move, chosen: list[Character]) -> list[Character]:
    """Returns the patients who lose their carer."""
    draft = context.draft
    if move is Move.SEND_OFF:
        unattended = send_off(draft, chosen)
        rename_if_taken(context, chosen)
        return unattended
    for character in chosen:
        if move is Move.SIT_OUT:
            draft.enlist(character).sits_out = True
        else:
            take_part(draft, character)
    reveal(context, chosen)
    return roster.bring_back(draft, [each for each in chosen if each.is_away])
