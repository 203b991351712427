"""Moving time: warning of what is at stake, reporting what happened, and continuing after an early stop."""

from msgspec.structs import replace

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import find
from bot.actions.core.naming import named_in_list
from bot.actions.time.aftermath import close_fight
from bot.cards.core.card import Button, Card
from bot.cards.fight.rounds import fight_card
from bot.cards.overview.party import NOBODY_YET
from bot.cards.time.report import report_card
from bot.cards.time.warning import warning_card, warning_checksum
from bot.orders.time import EndFight, NextRound, PassTime
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.secrecy import players_patch
from rules.errors import Refusal
from rules.events import Entry
from rules.gametime import ROUND, span
from rules.injuries.bleeding import pools_at_risk
from rules.reporting import players_log
from rules.timeline import Pace, Passage, pass_time
from rules.timeline.loop import check_step
from rules.timeline.until_fit import rest_until_fit
from rules.timeline.warnings import warnings
from rules.treatment.aftermath import AFTERMATH
from rules.treatment.healers import inability_to_care, require_carer
from rules.wounds import needs_rest


@run_action.register
async def next_round(order: NextRound, context: Context) -> list[Card]:
    return await move_time(PassTime(Pace.ROUNDS, ROUND, since=order.since), context)


@run_action.register
async def end_fight(order: EndFight, context: Context) -> list[Card]:
    return await move_time(PassTime(Pace.ADVANCE, AFTERMATH, since=order.since, ends_fight=True), context)


@run_action.register
async def move_time(order: PassTime, context: Context) -> list[Card]:
    context.require_gm("move time")
    campaign, view = context.hosted.campaign, context.hosted.view
    if order.since not in (None, campaign.now):
        command = "aftermath" if order.ends_fight else order.pace
        raise Refusal(f"Time has moved since that button was made. Use the newest card, or type `/{command}`.")
    named = named_in_list(campaign.characters.values(), order.active) if isinstance(order.active, str) else []
    active = order.active if isinstance(order.active, tuple) else tuple(each.id for each in named)
    order = replace(order, since=campaign.now, carer=_carer(order, context), active=active)
    passage = _passage(order, campaign, active)
    check_step(campaign, order.seconds, passage)
    if passage.typed_roll:
        named.append(campaign.characters[passage.typed_roll[0]])
    context.options_are_secret = any(each.hidden for each in named)
    # Apply waiting hits first, since their effects may need a warning. Combat rounds apply their own.
    if landed := context.land_hits(lambda _: order.pace is not Pace.ROUNDS):
        view = players_patch(context.draft.patch()).applied_to(view)
    if order.until_fit and not needs_rest(patient := find(context, order, "until_fit")):
        raise Refusal("{} no longer needs that rest. `/rest` passes time all the same.", patient.name)
    if unseen := [each for each in warnings(view, order.seconds, passage) if warning_checksum(each) not in order.shown]:
        question = warning_card(view, unseen, order, private=context.options_are_secret)
        return [*await context.commit(*landed), question] if landed else [question]
    cards, notes = _pass_and_report(order, context, passage)
    return await context.commit(*cards, notes=notes)


def _carer(order: PassTime, context: Context) -> int | None:
    if order.carer is None:
        return None
    carer = find(context, order, "carer")
    if order.carer_was_offered and (not carer.in_party or inability_to_care(carer)):
        raise Refusal("{} can no longer attend. Type `/rest` again, to see who can.", carer.name)
    # A carer who died before Continue was pressed is not refused, but gives no more care.
    if order.since is None or carer.hidden:
        require_carer(carer)
    return carer.id


def _passage(order: PassTime, campaign: Campaign, active: tuple[int, ...]) -> Passage:
    carer = order.carer if isinstance(order.carer, int) else None
    typed_roll = None if order.roll is None else (_roller_for_sudden_death(order, campaign).id, order.roll)
    return Passage(order.pace, carer, active=frozenset(active), typed_roll=typed_roll)


def _roller_for_sudden_death(order: PassTime, campaign: Campaign) -> Character:
    """The character whom a typed D100 is for. That is a hidden NPC only if nobody in view is due to roll."""
    if order.seconds != ROUND:
        raise Refusal("`roll` is for one round. Leave out `count`.")
    due = [each for each in campaign.characters.values() if not each.death for _ in pools_at_risk(each)]
    due = [each for each in due if not each.hidden] or due
    if len(due) != 1:
        how_many = f"{len(due)} are" if due else "none is"
        raise Refusal(
            f"`roll` is for a round with exactly one roll for sudden death, and {how_many} due. Leave it out."
        )
    return due[0]


def _pass_and_report(order: PassTime, context: Context, passage: Passage) -> tuple[list[Card], list[str]]:
    """Let the time pass. Returns the cards, and the notes for history."""
    scene, before = context.scene, context.hosted.campaign
    left = 0
    if order.until_fit:
        rest_until_fit(scene, scene.campaign.characters[order.until_fit], order.seconds, passage)
    else:
        left = pass_time(scene, order.seconds, passage)
    after = context.draft.as_it_stands()
    view = players_patch(context.draft.patch()).applied_to(context.hosted.view)
    seen = players_log(after, scene.log)
    unseen = [entry for entry in scene.log if after.characters[entry.who].hidden]

    def report(known: Campaign, log: list[Entry], who: list[Character]) -> Card:
        if passage.pace is Pace.ROUNDS:
            return fight_card(after, log, who)
        return report_card(before, known, log, passage=passage, who=who)

    private = []
    if unseen:
        card = report(after, unseen, after.those(lambda each: each.hidden))
        buttons = [each for each in card.controls if not isinstance(each.order, PassTime | NextRound | EndFight)]
        private.append(replace(card, title="Out of sight", controls=buttons, private=True))
    notes: list[str] = []
    if order.ends_fight and not left:
        public, notes = close_fight(context, view, seen, began=before.world.fight_began)
    else:
        public = report(view, seen, list(view.characters.values()))
    if left:
        public.lines.append(f"Time stops here, with {span(left)} still to pass.")
        remainder = replace(order, seconds=left, since=after.now, carer_was_offered=False)
        public.controls.insert(0, Button(f"Continue: {span(left)}", remainder, "main"))
    if not context.hosted.view.characters:
        public.lines = [NOBODY_YET]
    return [public, *private], notes
