"""The end of a fight: clearing the field, and first aid all round."""

from bot.actions.characters.names import rename_if_taken
from bot.actions.core.context import Context, run_action
from bot.actions.treatment.healers import chooser_of
from bot.cards.core.card import Card
from bot.cards.time.aftermath import aftermath_card, first_aid_card
from bot.orders.time import FirstAidAllRound
from rules import roster
from rules.errors import Refusal
from rules.needs import urgency
from rules.treatment.aftermath import dead_to_clear, give_all_first_aid
from rules.treatment.first_aid import Aid, open_tasks


def close_fight(context: Context) -> Card:
    """Clear away the dead foes and extras. Returns the aftermath's card."""
    card = aftermath_card(context.players_view(), began=context.hosted.view.world.fight_began)
    draft = context.draft
    dead = dead_to_clear(draft)
    roster.remove_characters(draft, [each for each in dead if not each.fate])
    # A foe who is kept for their Fate must look to the players like one who is removed.
    kept = [each for each in dead if each.fate and not each.hidden]
    for each in kept:
        roster.set_hidden(draft, each, hidden=True)
    rename_if_taken(context, kept)
    context.scene.log = [entry for entry in context.scene.log if entry.who in draft.characters]
    return card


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
    card = first_aid_card(context.players_view(), [each.id for each in treated], left=left)
    return await context.commit(card)
