"""Moving time: the warning before it kills, the report, and the remainder."""

import asyncio

from msgspec.structs import replace

from bot import orders
from bot.actions.context import Context, carry_out
from bot.actions.finding import find
from bot.actions.naming import named_in_list
from bot.cards.advice import next_round
from bot.cards.card import Button, Card
from bot.cards.party import NOBODY_YET
from bot.cards.prompts import warning_card
from bot.cards.report import report_card
from rules.campaign import Campaign
from rules.campaign.secrecy import players_view
from rules.errors import Refusal
from rules.events import players_log
from rules.gametime import ROUND, WEEK, span
from rules.injuries.bleeding import open_wounds
from rules.timeline.loop import Pace, Passage, check_step, dangers, pass_time
from rules.treatment.healers import require_carer


def _takes_a_moment(campaign: Campaign, seconds: int) -> bool:
    """Too little work to be worth a thread. Rest costs an event a day, and bleeding one a round."""
    everyone = campaign.characters.values()
    return len(everyone) <= 12 and seconds <= (3 * ROUND if any(map(open_wounds, everyone)) else 4 * WEEK)


@carry_out.register
async def move_time(order: orders.PassTime, context: Context) -> list[Card]:
    context.require_gm("move time")
    campaign = context.hosted.campaign
    if order.since not in (None, campaign.now):
        raise Refusal(f"Time has moved since that button was made. Use the newest card, or type `/{order.pace}`.")
    carer = None
    if order.carer is not None:
        attendant = find(context, order, "carer")
        # One who died on the way simply gives no more care.
        if order.since is None or attendant.hidden:
            require_carer(attendant)
        carer = attendant.id
    named = named_in_list(context.known.characters.values(), order.active) if isinstance(order.active, str) else []
    active = order.active if isinstance(order.active, tuple) else tuple(each.id for each in named)
    order = replace(order, since=campaign.now, carer=carer, active=active)
    passage = Passage(order.pace, carer, frozenset(active))
    check_step(campaign, order.seconds, passage)
    # Discord shows a command's options beside its first answer, which must be private if they name the hidden.
    discreet = any(each.hidden for each in named)
    if order.pace is not Pace.ROUNDS:
        ahead = dangers(context.hosted.view, campaign.now + order.seconds)
        if any(danger.injury.id > order.accepted for danger in ahead):
            return [warning_card(context.hosted.view, ahead, order, discreet)]
    if _takes_a_moment(campaign, order.seconds):
        cards = _pass(order, context, passage, discreet)
    else:
        cards = await asyncio.to_thread(_pass, order, context, passage, discreet)
    return await context.commit(*cards)


def _pass(order: orders.PassTime, context: Context, passage: Passage, discreet: bool) -> list[Card]:
    scene, before = context.scene, context.hosted.campaign
    left = pass_time(scene, order.seconds, passage)
    after, view = scene.campaign, players_view(scene.campaign)
    public = report_card(before, view, players_log(after, scene.log), passage, list(view.characters.values()))
    if left:
        public.lines.append(f"Time stops here, with {span(left)} still to pass.")
        rest = replace(order, seconds=left, since=after.now)
        public.controls.insert(0, Button(f"Continue: {span(left)}", rest, "main"))
    elif order.pace is Pace.ROUNDS:
        public.controls.insert(0, next_round(after))
    if not view.characters:
        public.lines = [NOBODY_YET]
    hidden = [each for each in after.characters.values() if each.hidden]
    unseen = [entry for entry in scene.log if after.characters[entry.who].hidden] if hidden else []
    if not unseen and not discreet:
        return [public]
    private = replace(report_card(before, after, unseen, passage, hidden), title="Out of sight", private=True)
    return [private, public] if discreet else [public, private]
