"""Blows, injuries, tests and Fate."""

from msgspec.structs import replace

from bot import orders
from bot.actions.context import Context, Question, carry_out
from bot.actions.finding import alive, find_own
from bot.cards.card import Card, Option
from bot.cards.prompts import picker
from bot.cards.wording import text
from bot.parsing.names import read_note
from rules import checks, fate
from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, UnnamedCritical
from rules.campaign.current import limbs_left
from rules.errors import Refusal
from rules.injuries import blows, recording
from rules.injuries.recording import InjuryKind

_INJURY_TITLES = {
    InjuryKind.BLEEDING: "{} is bleeding",
    InjuryKind.BROKEN: "{} breaks a bone",
    InjuryKind.DISLOCATED: "{} is out of joint",
    InjuryKind.SEVERED: "{} loses a limb",
    InjuryKind.OTHER: "{} is injured",
    InjuryKind.NONE: "{} takes no lasting harm",
    InjuryKind.FATAL: "{} is killed",
}


def has_unnamed_critical(context: Context, character: Character) -> bool:
    return not character.death and any(isinstance(injury, UnnamedCritical) for injury in character.injuries)


def is_dead(context: Context, character: Character) -> bool:
    return bool(character.death)


@carry_out.register
async def take_damage(order: orders.Damage | orders.Hit, context: Context) -> list[Card]:
    victim = find_own(context, order)
    if isinstance(order, orders.Hit):
        blows.hit(context.scene, victim, order.damage, order.armour, order.location, order.attack_roll, order.roll)
    else:
        blows.damage(context.scene, victim, order.wounds, order.location, order.roll)
    if victim.injuries:
        context.require_room(victim)
    return await context.commit(context.card_about(victim, f"{text.escape(victim.name)} is hit"))


@carry_out.register
async def name_critical(order: orders.NameCritical, context: Context) -> list[Card]:
    kind, loss = order.outcome
    return await injure(orders.Injure(order.character, kind, bleeding=loss, names=order.names), context)


@carry_out.register
async def injure(order: orders.Injure, context: Context) -> list[Card]:
    victim = find_own(context, order, has_unnamed_critical, otherwise=alive)
    victim.require_alive()
    critical = recording.critical_to_name(victim, order.location)
    if order.names:
        critical = next((each for each in victim.all_of(UnnamedCritical) if each.id == order.names), None)
        if not critical:
            raise Refusal("That critical has been recorded already. `/status` shows it, and `/undo` takes it back.")
    note = read_note(order.note)
    if not order.location and not (critical and critical.location):
        _ask_where(replace(order, character=victim.id, names=critical.id if critical else None), victim)
    before = [pool.wounds for pool in victim.pools]
    recording.record_injury(
        context.scene, victim, order.kind, order.location, order.critical, order.bleeding, note, critical
    )
    context.require_room(victim)
    losses = [f"🩸 {words}" for words in text.changes_in_points(before, victim)]
    card = context.card_about(victim, _INJURY_TITLES[order.kind].format(text.escape(victim.name)), *losses)
    return await context.commit(card)


def _ask_where(order: orders.Injure, victim: Character) -> None:
    """Only if it matters: for a limb, or for one pool among six."""
    if order.kind in recording.LIMB_INJURIES:
        question, places = "Which limb?", limbs_left(victim)
    elif victim.distributed and order.kind is not InjuryKind.FATAL:
        question, places = "Where?", list(Location)
    else:
        return
    if not places:
        raise Refusal("{} has no limbs left.", victim.name)
    raise Question(picker(question, order, "location", [Option(text.sentence(place), place) for place in places]))


@carry_out.register
async def take_test(order: orders.TakeTest, context: Context) -> list[Card]:
    tester = find_own(context, order)
    checks.take_test(context.scene, tester, order.stat, checks.discretion(order.modifier, "modifier"), order.roll)
    card = context.card_about(tester, f"{text.escape(tester.name)} tests {order.stat}")
    if len(context.scene.log) == 1:
        card.sections, card.controls = [], []
    return await context.commit(card)


@carry_out.register
async def spend_fate(order: orders.SpendFate, context: Context) -> list[Card]:
    character = find_own(context, order, is_dead, nobody="is dead")
    if character.death and order.died_at not in (None, character.death.at):
        raise Refusal("That button was for an earlier death. Type `/fate` for this one.")
    before, bled = character.fate, character.all_of(Bleeding)
    fate.spend_fate(context.scene, character, on_credit=context.is_gm)
    spent = f"Fate {before} → **{character.fate}**" if before else "By the GM's leave: no Fate was entered."
    mended = [
        f"The {each.location} is lost, but the stump closes." if each.stump else "The bleeding stops for good."
        for each in bled
    ]
    title = f"Fate spares {text.escape(character.name)}"
    return await context.commit(context.card_about(character, title, f"✨ {spent}", *dict.fromkeys(mended)))
