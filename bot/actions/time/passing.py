"""Moving time: warning of what is at stake, reporting what happened, and continuing after an early stop."""

from msgspec.structs import replace

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import find
from bot.actions.core.naming import named_in_list
from bot.actions.time.aftermath import close_fight
from bot.actions.treatment.healers import is_healer, move_carer
from bot.cards.core.card import Button, Card
from bot.cards.fight.rounds import fight_card
from bot.cards.overview.party import NOBODY_YET
from bot.cards.time.report import report_card
from bot.cards.time.warning import warning_card, warning_checksum
from bot.orders.time import EndFight, NextRound, PassTime
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.gametime import ROUND, span
from rules.injuries.bleeding import pools_at_risk
from rules.timeline import Pace, Passage, pass_time
from rules.timeline.loop import check_step
from rules.timeline.until_fit import rest_until_fit
from rules.timeline.warnings import Warning, warnings, warnings_of_ending_fight
from rules.treatment.aftermath import AFTERMATH
from rules.treatment.healers import inability_to_care, require_carer
from rules.views import View, gm_view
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
    campaign = context.hosted.campaign
    if order.since not in (None, campaign.now):
        command = "aftermath" if order.ends_fight else order.pace
        raise Refusal(f"Time has moved since that button was made. Use the newest card, or type `/{command}`.")
    named = named_in_list(campaign.characters.values(), order.active) if isinstance(order.active, str) else []
    for each in named:
        context.note_named(each, "active")
    active = order.active if isinstance(order.active, tuple) else tuple(each.id for each in named)
    carer = _carer(order, context)
    order = replace(order, since=campaign.now, carer=carer.id if carer else None, active=active)
    typed_roll = None if order.roll is None else (_roller_for_sudden_death(order, context).id, order.roll)
    passage = Passage(order.pace, carer.id if carer else None, active=frozenset(active), typed_roll=typed_roll)
    check_step(campaign, order.seconds, passage)
    if order.until_fit and not needs_rest(patient := find(context, order, "until_fit")):
        raise Refusal("{} no longer needs that rest. `/rest` passes time all the same.", patient.name)
    moved = move_carer(context, carer, order) if carer and carer.is_away and not carer.death else []
    if unseen := _unseen_warnings(order, context, passage):
        return [_question(order, context, unseen)]
    # The GM has agreed to land the waiting hits, which may bring new dangers. Combat rounds land their own.
    landed = context.end_waiting_hits(lambda *_: order.pace is not Pace.ROUNDS)
    if landed and (unseen := _unseen_warnings(order, context, passage)):
        landed[-1].add_noted(moved)
        return [*await context.commit(*landed), _question(order, context, unseen)]
    public, *private = _pass_and_report(order, context, passage)
    public.add_noted(moved)
    return await context.commit(public, *private)


def _unseen_warnings(order: PassTime, context: Context, passage: Passage) -> list[Warning]:
    view = context.players_view()
    found = warnings(view, order.seconds, passage) + (warnings_of_ending_fight(view) if order.ends_fight else [])
    return [each for each in found if warning_checksum(each) not in order.shown]


def _question(order: PassTime, context: Context, unseen: list[Warning]) -> Card:
    """Its buttons act on the saved campaign, in which a carer who is to move has not yet done so."""
    return warning_card(context.hosted.view, unseen, order, private=context.options_are_secret)


def _carer(order: PassTime, context: Context) -> Character | None:
    if order.carer is None:
        return None
    carer = find(context, order, "carer", fits=is_healer)
    if order.carer_was_offered and (not carer.in_party or inability_to_care(carer)):
        raise Refusal("{} can no longer attend. Type `/rest` again, to see who can.", carer.name)
    # A carer who died before Continue was pressed is not refused, but gives no more care.
    if order.since is None or carer.hidden:
        require_carer(carer)
    return carer


def _roller_for_sudden_death(order: PassTime, context: Context) -> Character:
    """The character whom a typed D100 is for. That is a hidden NPC only if nobody in view is due to roll."""
    if order.seconds != ROUND:
        raise Refusal("`roll` is for one round. Leave out `count`.")
    due = [each for each in context.callers_view.characters.values() if not each.death for _ in pools_at_risk(each)]
    due = [each for each in due if not each.hidden] or due
    if len(due) != 1:
        how_many = f"{len(due)} are" if due else "none is"
        raise Refusal(
            f"`roll` is for a round with exactly one roll for sudden death, and {how_many} due. Leave it out."
        )
    context.note_named(due[0], "roller")
    return due[0]


def _pass_and_report(order: PassTime, context: Context, passage: Passage) -> list[Card]:
    """Let the time pass. Returns the public card, and one for the GM if anything happened to the hidden."""
    scene, before = context.scene, context.hosted
    left = 0
    if order.until_fit:
        rest_until_fit(scene, scene.campaign.characters[order.until_fit], order.seconds, passage)
    else:
        left = pass_time(scene, order.seconds, passage)

    def report(was: View, now: View) -> Card:
        return fight_card(now) if passage.pace is Pace.ROUNDS else report_card(was, now, passage)

    after, private = context.draft.as_it_stands(), []
    if unseen := [entry for entry in scene.log if after.characters[entry.who].hidden]:
        private.append(replace(report(gm_view(before.campaign), gm_view(after, unseen)), title="Out of sight"))
    public = close_fight(context) if order.ends_fight and not left else report(before.view, context.players_view())
    if left:
        public.lines.append(f"Time stops here, with {span(left)} still to pass.")
        remainder = replace(order, seconds=left, since=after.now, carer_was_offered=False)
        public.controls.insert(0, Button(f"Continue: {span(left)}", remainder, "main"))
    if not context.hosted.view.characters:
        public.lines = [NOBODY_YET]
    return [public, *private]
