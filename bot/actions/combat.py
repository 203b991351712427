"""Blows, injuries, tests and Fate."""

from msgspec.structs import replace

from bot import orders
from bot.actions.finding import alive, find_own
from bot.actions.turn import Question, Turn, carry_out
from bot.cards import text
from bot.cards.card import Card, Option
from bot.cards.patient import story
from bot.cards.prompts import picker
from bot.reading.names import read_note
from rules import checks, damage, fate, injuries
from rules.body import Location
from rules.character import Character
from rules.conditions import Bleeding, UnnamedCritical
from rules.effects import limbs_left
from rules.errors import Refusal
from rules.injuries import InjuryKind

_INJURY_TITLES = {
    InjuryKind.BLEEDING: "{} is bleeding",
    InjuryKind.BROKEN: "{} breaks a bone",
    InjuryKind.DISLOCATED: "{} is out of joint",
    InjuryKind.SEVERED: "{} loses a limb",
    InjuryKind.OTHER: "{} is injured",
    InjuryKind.NONE: "{} takes no lasting harm",
    InjuryKind.FATAL: "{} is killed",
}


def has_unnamed_critical(turn: Turn, character: Character) -> bool:
    return not character.death and any(isinstance(injury, UnnamedCritical) for injury in character.injuries)


def is_dead(turn: Turn, character: Character) -> bool:
    return bool(character.death)


@carry_out.register
async def take_damage(order: orders.Damage | orders.Hit, turn: Turn) -> list[Card]:
    victim = turn.involve(find_own(turn, order))
    if isinstance(order, orders.Hit):
        damage.hit(turn.scene, victim, order.damage, order.armour, order.location, order.attack_roll, order.roll)
    else:
        damage.damage(turn.scene, victim, order.wounds, order.location, order.roll)
    if victim.injuries:
        turn.require_room(victim)
    return await turn.commit(turn.tell(victim, f"{text.escape(victim.name)} is hit"))


@carry_out.register
async def name_critical(order: orders.NameCritical, turn: Turn) -> list[Card]:
    kind, loss = order.outcome
    return await injure(orders.Injure(order.character, kind, bleeding=loss, names=order.names), turn)


@carry_out.register
async def injure(order: orders.Injure, turn: Turn) -> list[Card]:
    victim = turn.involve(find_own(turn, order, has_unnamed_critical, otherwise=alive))
    victim.require_alive()
    critical = injuries.critical_to_name(victim, order.location)
    if order.names:
        critical = next((each for each in victim.all_of(UnnamedCritical) if each.id == order.names), None)
        if not critical:
            raise Refusal("That critical has been recorded already. `/status` shows it, and `/undo` takes it back.")
    note = read_note(order.note)
    if not order.location and not (critical and critical.location):
        _ask_where(replace(order, character=victim.id, names=critical.id if critical else None), victim)
    before = [pool.wounds for pool in victim.pools]
    injuries.record_injury(
        turn.scene, victim, order.kind, order.location, order.critical, order.bleeding, note, critical
    )
    turn.require_room(victim)
    losses = [f"🩸 {words}" for words in text.changes_in_points(before, victim)]
    card = turn.tell(victim, _INJURY_TITLES[order.kind].format(text.escape(victim.name)), *losses)
    card.for_history = [*losses, *story(turn.scene.campaign, victim, turn.scene.log, whole=True)]
    return await turn.commit(card)


def _ask_where(order: orders.Injure, victim: Character) -> None:
    """Only if it matters: for a limb, or for one pool among six."""
    if order.kind in injuries.LIMB_INJURIES:
        question, places = "Which limb?", limbs_left(victim)
    elif victim.distributed and order.kind is not InjuryKind.FATAL:
        question, places = "Where?", list(Location)
    else:
        return
    if not places:
        raise Refusal("{} has no limbs left.", victim.name)
    raise Question(picker(question, order, "location", [Option(text.sentence(place), place) for place in places]))


@carry_out.register
async def take_test(order: orders.TakeTest, turn: Turn) -> list[Card]:
    tester = turn.involve(find_own(turn, order))
    checks.take_test(turn.scene, tester, order.stat, checks.discretion(order.modifier, "modifier"), order.roll)
    card = turn.tell(tester, f"{text.escape(tester.name)} tests {order.stat}")
    if len(turn.scene.log) == 1:
        card.sections, card.controls = [], []
    return await turn.commit(card)


@carry_out.register
async def spend_fate(order: orders.SpendFate, turn: Turn) -> list[Card]:
    character = turn.involve(find_own(turn, order, is_dead, "is dead"))
    if character.death and order.died_at not in (None, character.death.at):
        raise Refusal("That button was for an earlier death. Type `/fate` for this one.")
    before, bled = character.fate, character.all_of(Bleeding)
    fate.spend_fate(turn.scene, character, on_credit=turn.is_gm)
    spent = f"Fate {before} → **{character.fate}**" if before else "By the GM's leave: no Fate was entered."
    mended = [
        f"The {each.location} is lost, but the stump closes." if each.stump else "The bleeding stops for good."
        for each in bled
    ]
    title = f"Fate spares {text.escape(character.name)}"
    return await turn.commit(turn.tell(character, title, f"✨ {spent}", *dict.fromkeys(mended)))
