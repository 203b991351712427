"""Tests, attacks, defences and damage in words, with every figure that they used."""

from bot.cards.core import text
from bot.cards.core.text import escape
from bot.cards.wording.weapons import weapon_words
from rules import events
from rules.attacks.counts import attacks_left, attacks_used
from rules.attacks.defences import STUN_PER_WOUND
from rules.attacks.wielding import is_reloading
from rules.campaign.character import Character
from rules.campaign.current import attacks_per_round
from rules.campaign.equipment import HAND_WEAPON
from rules.events import Defence
from rules.gametime import count
from rules.profile import SMALL
from rules.tables.weapons import row_of
from rules.views import View


def target_parts(test: events.Tested) -> str:
    """What a test's target is made of, as in `WS 40, flail −10`."""
    base = f"{test.stat} {test.value // 10} × 10" if test.stat in SMALL else f"{test.stat} {test.value}"
    return ", ".join([base, *(f"{escape(name)} {text.signed(value)}" for name, value in test.modifiers)])


def _against(test: events.Tested) -> str:
    parts = f"{text.number(test.target)} ({target_parts(test)})" if test.modifiers else target_parts(test)
    return f"🎲 **{test.roll.total}**{text.typed_in(test.roll)} against {parts}"


def headline(event: events.Attacked | events.Defended, victim: str) -> str:
    """Who did what to whom. `victim` is a name, already escaped."""
    attacker = escape(event.attacker)
    if isinstance(event, events.Defended) and event.defence:
        does, fails = ("dodges", "fails to dodge") if event.defence is Defence.DODGE else ("parries", "fails to parry")
        verb = fails if event.test and not event.test.passed else does
        return f"{victim} {verb} {attacker}".strip()
    if not attacker:
        return f"{victim} is hit"
    return f"{attacker} {'hits' if event.location else 'misses'} {victim}"


def roll_line(event: events.Attacked | events.Defended) -> str:
    """The roll to hit or to defend, and where the blow lands."""
    facts = [_against(event.test)] if event.test else []
    if isinstance(event, events.Attacked) and event.weapon:
        if not event.test:
            facts.append("No test against the helpless")
        is_named = event.test and any(label == event.weapon.name for label, _ in event.test.modifiers)
        if event.is_picked_up:
            facts.append(f"{escape(event.weapon.name)}, picked up")
        elif not is_named and event.weapon != HAND_WEAPON:
            facts.append(escape(event.weapon.name))
    if isinstance(event, events.Attacked) and event.is_free:
        facts.append("free blow")
    is_dodged = isinstance(event, events.Defended) and event.defence is Defence.DODGE
    if event.location and not (is_dodged and (not event.test or event.test.passed)):
        facts.append(f"🎯 **{event.location}**")
    return " · ".join(facts)


def _dice_and_bonuses(swing: events.DamageRolled) -> str:
    bonuses = [f"{text.term(bonus)} {escape(label)}".strip() for label, bonus in swing.strike.bonuses]
    return " ".join([f"D6 [{' + '.join(map(str, swing.faces))}] + S {swing.strike.strength}", *bonuses])


def _after_a_six(swing: events.DamageRolled) -> str:
    if test := swing.test:
        verdict = "passed" if test.passed else "failed"
        return f" (a 6; test for more, {test.roll.total} against {test.stat} {test.target}, {verdict})"
    return f" (a 6, but no extra die: {swing.strike.tested} is not entered)" if swing.faces == (6,) else ""


def swing_line(swing: events.DamageRolled) -> str:
    return f"🎲 {_dice_and_bonuses(swing)} = **{swing.total}**{_after_a_six(swing)}"


def _sum(blow: events.Blow, swing: events.DamageRolled | None) -> str:
    """A blow's arithmetic, from its damage to the W lost. With a `swing`, the damage dice are shown too."""
    terms = [_dice_and_bonuses(swing) if swing else f"Damage {blow.damage}"]
    terms += [f"T {blow.toughness}"] if blow.toughness is not None else []
    terms += [f"armour {blow.armour}{' (doubled against fists)' if blow.fists else ''}"] if blow.armour else []
    terms += ["leather 1"] if blow.leather else []
    terms += [f"parry {blow.parried.total} ({blow.parried.formula.text})"] if blow.parried else []
    working = f"({' − '.join(terms)}) × 2" if blow.doubled else " − ".join(terms)
    return f"{'⚔️' if blow.loss else '🛡️'} {working} = **{blow.loss}**{_after_a_six(swing) if swing else ''}"


def harm_line(
    event: events.Damaged | events.Struck | events.StunRolled, swing: events.DamageRolled | None = None
) -> str:
    """What a blow did. `swing` is its damage roll, where the two share a line."""
    if isinstance(event, events.StunRolled):
        bonus = f" + {event.bonus}" if event.bonus else ""
        verdict = f"🎲 **{event.roll.total}**, {'stuns' if event.stuns else 'fails'}" if event.roll else "fails"
        return f"{_sum(event.blow, swing)}, × {STUN_PER_WOUND}{bonus}: {event.chance}% to stun · {verdict}"
    if isinstance(event, events.Struck):
        damage = "Hit" if event.damage is None else f"Damage **{event.damage}**"
        place = f" to the {event.location}" if event.location else ""
        stun = {None: "", True: " · stuns", False: " · fails to stun"}[event.stuns]
        critical = " · 💥 **Critical**" if event.is_critical else ""
        return f"{swing_line(swing) if swing else f'⚔️ {damage}'}{place}{stun}{critical}"
    place = f" to the {event.location}" if event.location and not event.change.location else ""
    loss = f"🩸 **−{event.loss}**" if event.loss else "🛡️ No harm done"
    loss = _sum(event.blow, swing) if event.blow else loss
    critical = f" · 💥 **Critical +{event.critical}**" if event.critical else ""
    return f"{loss}{place} · {text.changed_points(event.change)}{critical}"


def _attacks_left_in_words(view: View, character: Character) -> str:
    """The attacks that they have left in this round, or how many they have already lost from later rounds."""
    if left := attacks_left(view, character):
        return f"{count(left, 'attack')} left"
    owed = attacks_used(view, character) - attacks_per_round(character)
    return f"no attack left, and loses {owed} more" if owed else "no attack left"


def attacks_if_used(view: View, character: Character) -> list[str]:
    """For a card that mentions attacks only once some are gone."""
    is_worth_saying = attacks_used(view, character) and character.conscious and not character.masked
    return [_attacks_left_in_words(view, character)] if is_worth_saying else []


def readiness(view: View, character: Character, *, in_brief: bool = False) -> list[str]:
    """Their weapon, unless it is a plain hand weapon, and what they can still do in this round.

    `in_brief` leaves out the usual single attack, which would make most rows wrap on a phone.
    """
    is_usual = attacks_per_round(character) == 1 and not attacks_used(view, character)
    weapon, facts = view.in_hand(character), []
    if weapon.bonus or row_of(weapon) != row_of(HAND_WEAPON):
        facts.append(escape(weapon_words(weapon)))
    if is_reloading(view, character):
        facts.append("reloading")
    if view.sits_out(character):
        facts.append("sits out")
    elif not (character.restraint or character.masked or (in_brief and is_usual)):
        facts.append(_attacks_left_in_words(view, character))
    return facts
