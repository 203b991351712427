"""Resolving criticals, on the chart or by hand, and cancelling them or a death with Fate."""

from msgspec.structs import replace

from bot.actions.core.context import Context, Question, run_action
from bot.actions.core.finding import alive_and_here, find, find_own, find_several, nobody_of_theirs, theirs
from bot.actions.core.groups import titled
from bot.actions.harm.blows import refuse_typed_dice, report_harm
from bot.cards.core import text
from bot.cards.core.card import Card, Option
from bot.cards.core.own_dice import own_dice_card
from bot.cards.core.prompts import picker
from bot.cards.harm.bare_commands import bare_critical_card
from bot.cards.needs.criticals import waiting_criticals
from bot.cards.wording.conditions import label
from bot.cards.wording.handicaps import lost_limb_lines
from bot.orders.harm import Injure, NameCritical, ResolveCritical, ResolveCriticals, SpendFate
from bot.parsing.names import read_note
from rules import fate
from rules.body import Location
from rules.campaign.character import Character, Side
from rules.campaign.conditions import Bleeding, UnnamedCritical
from rules.campaign.current import limbs_left
from rules.errors import Refusal
from rules.injuries import InjuryKind, record_injury
from rules.injuries.cancelling import cancellable
from rules.injuries.criticals import call_knock_out, resolve_critical, sudden_critical
from rules.injuries.recording import LIMB_INJURIES, critical_to_name

_INJURY_TITLES = {
    InjuryKind.BLEEDING: "{} is bleeding",
    InjuryKind.BROKEN: "{} breaks a bone",
    InjuryKind.DISLOCATED: "{} is out of joint",
    InjuryKind.SEVERED: "{} loses a limb",
    InjuryKind.OTHER: "{} is injured",
    InjuryKind.NONE: "{} takes no lasting harm",
    InjuryKind.FATAL: "{} is killed",
}
_TAKES_A_CRITICAL = titled("{} takes a critical", "{} take criticals")
_KNOCKED_OUT = titled("{} is knocked out", "{} are knocked out")
_NONE_WAITS = "No critical is waiting. `value` or `result` inflicts one."
_RESOLVED = "That critical is no longer waiting: it has been recorded already, or undone. `/status` shows which."


def _may_resolve(context: Context, victim: Character) -> bool:
    return context.controls(victim) or (victim.side is Side.FOE and not victim.veiled)


def _require_may_resolve(context: Context, victim: Character) -> None:
    if not _may_resolve(context, victim):
        if victim.veiled:
            context.require_gm("resolve a named foe's critical")
        context.require_control(victim)


def awaits_their_critical(context: Context, character: Character) -> bool:
    return not character.death and bool(character.all_of(UnnamedCritical)) and _may_resolve(context, character)


def _victim(context: Context, order: ResolveCritical | Injure, *, may_inflict: bool) -> Character:
    nobody = nobody_of_theirs(context, "is alive") if may_inflict else _NONE_WAITS
    otherwise = theirs(alive_and_here) if may_inflict else None
    return find(context, order, "character", fits=awaits_their_critical, otherwise=otherwise, nobody=nobody)


def _critical(
    context: Context, order: ResolveCritical | Injure, victim: Character, value: int | None
) -> UnnamedCritical | None:
    """The waiting critical that the order means, or None to inflict a new one.

    Only whoever controls the victim may inflict one, or change its `value`.
    """
    _require_may_resolve(context, victim)
    if order.critical_id:
        critical = next((each for each in victim.all_of(UnnamedCritical) if each.id == order.critical_id), None)
        if not critical:
            raise Refusal(_RESOLVED)
    else:
        critical = critical_to_name(victim, order.location)
    victim.require_alive()
    if not critical:
        context.require_control(victim)
    elif value not in (None, critical.critical) and not context.controls(victim):
        context.require_gm("change a foe's Critical Value")
    return critical


@run_action.register
async def resolve(order: ResolveCritical, context: Context) -> list[Card]:
    if order == ResolveCritical():
        return [_bare_critical(context)]
    may_inflict = order.value is not None or order.result is not None
    named = find_several(context, order, lambda: _victim(context, order, may_inflict=may_inflict))
    refuse_typed_dice(named, roll=order.roll)
    victims = named if may_inflict else [each for each in named if waiting_criticals([each])] or named[:1]
    for victim in victims:
        critical = _critical(context, order, victim, order.value)
        if order.own_dice:
            labels = {"roll": "The critical's D100"}
            return [own_dice_card(labels, lambda dice: replace(order, own_dice=False, roll=dice["roll"]))]
        _resolve(context, order, victim, critical)
    notes = _losses(context, victims[0]) if len(victims) == 1 else []
    if passed_over := [each for each in named if each not in victims and not each.hidden]:
        notes.append(f"No critical was waiting for {text.listed(passed_over)}.")
    return await report_harm(context, victims, _KNOCKED_OUT if order.knock_out else _TAKES_A_CRITICAL, notes=notes)


def _bare_critical(context: Context) -> Card:
    victims = context.callers_view.those(lambda each: awaits_their_critical(context, each))
    if not victims:
        raise Refusal(_NONE_WAITS)
    view = context.gm_view() if any(each.hidden for each in victims) else context.players_view()
    return bare_critical_card(view, [each.id for each in sorted(victims, key=lambda each: not context.owns(each))])


def _resolve(context: Context, order: ResolveCritical, victim: Character, critical: UnnamedCritical | None) -> None:
    if critical:
        critical.location = order.location or critical.location
        critical.critical = critical.critical if order.value is None else order.value
    elif order.value is not None or order.result is not None:
        critical = sudden_critical(context.scene, victim, order.value or 0, location=order.location)
    else:
        there = " there" if order.location and victim.all_of(UnnamedCritical) else ""
        raise Refusal(f"{{}} has no critical waiting{there}. `value` or `result` inflicts one.", victim.name)
    if order.knock_out:
        call_knock_out(context.scene, victim, critical)
    else:
        resolve_critical(
            context.scene, victim, critical, roll=order.roll, result=order.result, sudden_death=order.sudden_death
        )


def _before_the_command(context: Context, character: Character) -> Character:
    """The character before this command, as the readers of their card know them."""
    return (context.callers_view if character.hidden else context.hosted.view).characters[character.id]


def _losses(context: Context, victim: Character) -> list[str]:
    """Lines for the W that the critical itself took."""
    before, after = _before_the_command(context, victim), context.view_of(victim).characters[victim.id]
    return [] if victim.death else [f"🩸 {words}" for words in text.changes_in_points(before, after)]


@run_action.register
async def resolve_several(order: ResolveCriticals, context: Context) -> list[Card]:
    ids = set(order.criticals)
    waiting = context.callers_view.those(
        lambda each: not each.death and any(injury.id in ids for injury in each.injuries)
    )
    if not waiting:
        raise Refusal("Those criticals have been recorded already, or undone. `/party` shows how things stand.")
    victims = [context.subject(each) for each in waiting if _may_resolve(context, each)]
    if not victims:
        _require_may_resolve(context, waiting[0])
    alike = ResolveCritical(sudden_death=order.sudden_death, knock_out=order.knock_out)
    for victim in victims:
        for critical in victim.all_of(UnnamedCritical):
            if critical.id in ids and not victim.death:
                _resolve(context, alike, victim, critical)
    left = [each for each in waiting if not _may_resolve(context, each)]
    notes = [f"Still to roll, by their own player or the GM: {text.listed(left)}."] if left else []
    return await report_harm(context, victims, _KNOCKED_OUT if order.knock_out else _TAKES_A_CRITICAL, notes=notes)


@run_action.register
async def name_critical(order: NameCritical, context: Context) -> list[Card]:
    kind, loss = order.outcome
    return await injure(Injure(order.character, kind, bleeding=loss, critical_id=order.critical_id), context)


@run_action.register
async def injure(order: Injure, context: Context) -> list[Card]:
    victim = _victim(context, order, may_inflict=True)
    critical = _critical(context, order, victim, order.critical)
    note = read_note(order.note)
    if not order.location and not (critical and critical.location):
        _ask_where(replace(order, character=victim.id, critical_id=critical.id if critical else None), victim)
    record_injury(
        context.scene,
        victim,
        order.kind,
        location=order.location,
        critical=order.critical,
        loss=order.bleeding,
        note=note,
        names=critical,
    )
    context.require_room(victim)
    losses = _losses(context, victim)
    location = order.location or (critical.location if critical else None)
    lost_limb = lost_limb_lines(victim, location) if order.kind is InjuryKind.SEVERED else []
    card = context.card_about(victim, _INJURY_TITLES[order.kind].format(text.escape(victim.name)), *losses, *lost_limb)
    return await context.commit(replace(card, notes=losses))  # In history, the events tell of the limb.


def _ask_where(order: Injure, victim: Character) -> None:
    """Ask for the location if it matters, which is for an injury to a limb or with distributed wounds."""
    if order.kind in LIMB_INJURIES:
        question, places = "Which limb?", limbs_left(victim)
    elif victim.distributed and order.kind is not InjuryKind.FATAL:
        question, places = "Where?", list(Location)
    else:
        return
    if not places:
        raise Refusal("{} has no limbs left.", victim.name)
    raise Question(
        picker(question, order, "location", options=[Option(text.sentence(place), place) for place in places])
    )


def could_spend_fate(context: Context, character: Character) -> bool:
    """Whether Fate could cancel their death or a critical.

    A dead character who is neither a foe nor an extra counts even with no Fate Point, since the GM may allow it.
    """
    if character.fate:
        return bool(character.death or cancellable(character))
    return bool(character.death) and character.is_companion


@run_action.register
async def spend_fate(order: SpendFate, context: Context) -> list[Card]:
    character = find_own(
        context,
        order,
        could_spend_fate,
        otherwise=lambda _, each: each.in_party and (each.death or cancellable(each)),
        nobody="who could spend Fate is dead, or has a critical of this fight to cancel",
    )
    _refuse_stale_button(order, character)
    before = _before_the_command(context, character)
    fate.spend_fate(context.scene, character, on_credit=context.is_gm)
    spent = f"Fate {before.fate} → **{character.fate}**" if before.fate else "By the GM's leave: they had no Fate."
    lines = [
        f"✨ {'A Fate Point is spent.' if before.masked else spent}",
        *dict.fromkeys(_what_fate_did(before)),
    ]
    return await context.commit(context.card_about(character, f"Fate spares {text.escape(character.name)}", *lines))


def _refuse_stale_button(order: SpendFate, character: Character) -> None:
    if order.died_at is not None and not character.death:
        raise Refusal("{} is alive. That button was for a death.", character.name)
    if order.died_at is not None and character.death and order.died_at != character.death.at:
        raise Refusal("That button was for an earlier death. Type `/fate` for this one.")
    newest = cancellable(character)
    if order.critical and not (newest and newest.id == order.critical):
        raise Refusal(
            "Fate can no longer cancel that critical: it is not the newest, it has been treated, or the fight is over."
        )


def _what_fate_did(before: Character) -> list[str]:
    if critical := cancellable(before):
        gone = ", ".join(text.escape(label(each)) for each in before.conditions if each.source == critical.id)
        insanity = " Its Insanity Point goes too." if critical.insanity else ""
        return [f"The critical never happened. Gone: {gone}.{insanity}"]
    return [
        f"The {each.location} is lost, but the stump closes." if each.stump else "The bleeding stops for good."
        for each in before.all_of(Bleeding)
    ]
