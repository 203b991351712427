"""The end of a fight: clearing the field, and first aid all round."""

from bot.actions.core.context import Context, run_action
from bot.actions.treatment.healers import chooser_of
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.time.aftermath import aftermath_card, cleared_line, first_aid_card
from bot.cards.wording.standing import urgency
from bot.orders.time import ClearField, FirstAidAllRound
from rules import roster
from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.errors import Refusal
from rules.events import Entry
from rules.gametime import count
from rules.treatment.aftermath import can_be_cleared_away, give_all_first_aid
from rules.treatment.first_aid import Aid, open_tasks


def _is_cleared_away(character: Character) -> bool:
    return bool(character.death) and can_be_cleared_away(character)


def close_fight(context: Context, view: Campaign, seen: list[Entry], began: int) -> tuple[Card, list[str]]:
    """Remove the dead foes and extras. Returns the aftermath's card, and notes for history."""
    # To name a veiled foe here would tell the players which of them have Fate.
    cleared = view.those(lambda each: _is_cleared_away(each) and not each.veiled)
    card = aftermath_card(view, seen, began=began, cleared=cleared)
    roster.remove_characters(context.draft, context.draft.those(_is_cleared_away))
    # A veiled foe who is kept for their Fate must look to the players like one who is removed.
    for each in context.draft.those(lambda each: each.death and each.veiled and each.side is Side.FOE):
        roster.set_hidden(context.draft, each, hidden=True)
    context.scene.log = [entry for entry in context.scene.log if entry.who in context.draft.characters]
    return card, [cleared_line(cleared)] if cleared else []


@run_action.register
async def clear_field(order: ClearField, context: Context) -> list[Card]:
    context.require_gm("clear the extras")
    ids = set(order.extras)
    extras = context.draft.those(lambda each: each.id in ids and each.side is Side.FOE and not each.hidden)
    extras = list(filter(can_be_cleared_away, extras))
    if not extras:
        raise Refusal("Those extras have been cleared away already.")
    roster.remove_characters(context.draft, extras)
    lines = [text.listed(extras)]
    return await context.commit(Card(f"{count(len(extras), 'extra')} cleared away", lines), notes=lines)


@run_action.register
async def first_aid_all_round(order: FirstAidAllRound, context: Context) -> list[Card]:
    """Make every first aid attempt that the party can have now, each by the best healer whom the caller may use."""
    now = context.callers_view.now
    if order.since != now:
        raise Refusal("Time has moved since that button was made. `/treat first-aid` treats one patient.")
    wounded = context.hosted.view.those(lambda each: each.in_party and open_tasks(Aid.FIRST_AID, each, now))
    if not wounded:
        raise Refusal("Everyone has had all the first aid that can be given now.")
    treated, left = [], []
    for each in sorted(wounded, key=urgency):
        if healers := give_all_first_aid(context.scene, context.draft.characters[each.id], chooser_of(context)):
            treated.append(context.subject(each))
            for healer in healers:
                context.subject(healer)
        else:
            left.append(each)
    if not treated:
        raise Refusal(
            "Nobody here whom you may use can give that first aid. It takes Heal Wounds or Surgery, and an Int."
        )
    card = first_aid_card(context.draft.as_it_stands(), treated, context.scene.log, left=left)
    return await context.commit(card)
