"""Blows, lost W, falls and tests, on one character or several."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.actions.core.context import Context, Question, run_action
from bot.actions.core.finding import (
    Fits,
    alive_and_here,
    find,
    find_own,
    find_several,
    find_several_own,
    may_act_on_others,
    nobody_of_theirs,
)
from bot.actions.core.groups import Title, hidden_then_open, titled
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.core.prompts import character_options, picker
from bot.cards.harm.bare_commands import bare_hit_card, damage_form
from bot.cards.harm.blows import blow_card, group_blow_card, hidden_attacker_card
from bot.cards.overview.party import NOBODY_YET
from bot.orders.base import Order
from bot.orders.harm import Damage, EnterDamage, Fall, Hit, TakeTest
from rules import checks
from rules.attacks.wielding import strike_of, strike_with_bonus
from rules.body import location_of, reversed_digits
from rules.campaign.character import Character, Side
from rules.campaign.strikes import Visibility
from rules.dice import formula
from rules.errors import Refusal
from rules.gametime import count
from rules.injuries import blows, hazards
from rules.profile import Stat

_IS_HIT = titled("{} is hit", "{} are hit")
_NOBODY_TO_HIT = "Nobody is here to be hit. Name the `character`."
_NO_FOE = "There is no foe to hit. Name the `character`, or give the `damage` for a blow that your own has taken."


def can_be_struck(context: Context, character: Character) -> bool:
    return alive_and_here(context, character) and (context.controls(character) or character.side is Side.FOE)


def _victims(
    context: Context, order: Order, fits: Fits = can_be_struck, otherwise: Fits | None = None
) -> list[Character]:
    """A player may hurt their own characters and, while one of those lives, any foe."""
    strikes_foes = may_act_on_others(context)

    def find_one() -> Character:
        if not strikes_foes:
            return find_own(context, order)
        nobody = _NO_FOE if otherwise and not context.is_gm else _NOBODY_TO_HIT
        return find(context, order, "character", fits=fits, otherwise=otherwise, nobody=nobody)

    victims = find_several(context, order, find_one)
    for victim in victims:
        if strikes_foes and victim.side is Side.FOE:
            continue
        if strikes_foes and context.is_npc(victim) and not context.is_gm:
            raise Refusal("{} is not your character, and not a foe. The GM can make them one with `side`.", victim.name)
        context.require_control(victim)
    return victims


def _could_be_hit(context: Context) -> list[Character]:
    """The characters whom the caller may hurt, with their own first."""
    if not may_act_on_others(context):
        raise Refusal(nobody_of_theirs(context, "is alive"))
    victims = context.callers_view.those(lambda each: can_be_struck(context, each))
    if not victims:
        raise Refusal(_NOBODY_TO_HIT if context.callers_view.characters else NOBODY_YET)
    return sorted(victims, key=lambda each: not context.owns(each))


def _ask_who_was_hit(context: Context, order: Damage | Hit) -> None:
    """Ask a player who was hit if a foe is present, since the damage could have been dealt or taken."""
    if order.character is None and not context.is_gm and context.callers_view.has_foe_in_view:
        raise Question(picker("Who was hit?", order, "character", options=character_options(_could_be_hit(context))))


def refuse_typed_dice(characters: list[Character], **dice: int | None) -> None:
    for option, die in dice.items():
        if die is not None and len(characters) > 1:
            raise Refusal(f"Each of several has dice of their own, so leave out `{option}`, or name one character.")


def _harm_cards(context: Context, victims: list[Character], title: Title) -> list[Card]:
    """One card for the hidden, and then one for the rest."""
    cards = []
    for group in hidden_then_open(victims):
        view = context.view_of(group[0])
        if len(group) == 1:
            cards.append(blow_card(view, group[0].id, title(group)))
        else:
            cards.append(group_blow_card(view, [each.id for each in group], title(group)))
    return cards


def _require_room(context: Context, victims: list[Character]) -> None:
    for victim in victims:
        if victim.injuries:
            context.require_room(victim)


async def report_harm(
    context: Context, victims: list[Character], title: Title, *, notes: Sequence[str] = ()
) -> list[Card]:
    """Commit the harm to these victims, and return its cards. `notes` are extra lines for the card and history."""
    _require_room(context, victims)
    cards = _harm_cards(context, victims, title)
    cards[-1].add_noted(list(notes))
    return await context.commit(*cards)


@run_action.register
async def take_damage(order: Damage, context: Context) -> list[Card]:
    _ask_who_was_hit(context, order)
    victims = _victims(context, order)
    refuse_typed_dice(victims, roll=order.roll)
    for victim in victims:
        blows.damage(context.scene, victim, order.wounds, location=order.location, shock_roll=order.roll)
    return await report_harm(context, victims, _IS_HIT)


@run_action.register
async def enter_damage(order: EnterDamage, context: Context) -> list[Card]:
    return [damage_form(_could_be_hit(context))]


def _bare_hit(context: Context) -> Card:
    victims = _could_be_hit(context)
    armed = (each for each in victims if context.controls(each) and each.conscious and Stat.S in each.profile)
    return bare_hit_card(list(armed) if len(victims) > 1 else [])


@run_action.register
async def take_hit(order: Hit, context: Context) -> list[Card]:
    if order == Hit(None):
        return [_bare_hit(context)]
    if order.damage is not None:
        _ask_who_was_hit(context, order)
    if order.damage is not None and order.bonus is not None:
        raise Refusal("`bonus` is added to damage that I roll. Leave out `damage`, or add the bonus to it yourself.")
    attacker = _attacker(order, context)
    victims = _victims(context, order, *_targets_of(attacker)) if attacker else _victims(context, order)
    if attacker and len(victims) > 1:
        victims = [each for each in victims if each.id != attacker.id]
    refuse_typed_dice(victims, roll=order.roll, attack_roll=order.attack_roll)
    if attacker:
        _require_valid_attacker(context, order, attacker, victims=victims)
    if order.attack_roll and attacker and attacker.visibility is not Visibility.OPEN:
        # The public card would show that roll, which bounds the attacker's WS.
        order = replace(order, location=order.location or location_of(reversed_digits(order.attack_roll)))
    for victim in victims:
        victim.require_alive()
        damage, fists = _damage(context, order, attacker, victim)
        blows.hit(
            context.scene,
            victim,
            damage,
            armour=order.armour,
            fists=fists,
            location=order.location,
            attack_roll=order.attack_roll,
            shock_roll=order.roll,
        )
    _require_room(context, victims)
    cards = _cards_for_attack(context, attacker, victims) if attacker else _harm_cards(context, victims, _IS_HIT)
    if order.roll is not None and context.callers_view.settings.shock == "off":
        cards[-1].footer = "Your roll was not used: it is for shock, which is off. attack_roll gives the location."
    return await context.commit(*cards)


def _damage(context: Context, order: Hit, attacker: Character | None, victim: Character) -> tuple[int, bool]:
    """The damage to this victim, and whether it is from fists."""
    if order.damage is not None:
        given = str(order.damage).strip()
        if re.fullmatch("[0-9]{1,4}", given):
            return int(given), False
        return blows.throw_damage(context.scene, formula(given), victim), False
    assert attacker
    if order.bonus is None:
        strike = strike_of(attacker, context.draft.in_hand(attacker))
    else:
        strike = strike_with_bonus(attacker, order.bonus)
    return blows.roll_damage(context.scene, strike, victim), strike.fists


def _cards_for_attack(context: Context, attacker: Character, victims: list[Character]) -> list[Card]:
    """The cards for a blow. If the attacker is hidden, the public card looks as if the GM had typed the damage."""

    def naming_attacker(group: list[Character]) -> str:
        return text.escape(attacker.name) + titled(" hits {}")(group)

    def title(group: list[Character]) -> str:
        return _IS_HIT(group) if attacker.hidden and not group[0].hidden else naming_attacker(group)

    cards = _harm_cards(context, victims, title)
    in_view = [each for each in victims if not each.hidden]
    if attacker.hidden and in_view:
        cards.insert(0, hidden_attacker_card(context.gm_view(), naming_attacker(in_view)))
    elif attacker.restraint:
        cards[-1].lines.append(f"⚠️ {text.name(attacker)} was in no state to strike: {attacker.restraint}.")
    return cards


def _attacker(order: Hit, context: Context) -> Character | None:
    """The named attacker. With none named, the caller's own character if the bot rolls the damage, or else None."""
    if order.attacker is None and order.damage is not None:
        return None
    nobody = "Give the `damage` that was rolled, or the `attacker` to roll it for."
    return find(
        context,
        order,
        "attacker",
        fits=lambda context, each: context.owns(each) and alive_and_here(context, each) and not each.extra,
        otherwise=lambda context, each: context.owns(each) and alive_and_here(context, each),
        nobody=nobody if context.is_gm else nobody_of_theirs(context, "is alive and here to strike"),
    )


def _targets_of(attacker: Character) -> tuple[Fits, Fits]:
    """Two filters for the default target: anyone on the other side, and as a fallback anyone but the attacker."""

    def another(context: Context, each: Character) -> bool:
        return each.id != attacker.id and can_be_struck(context, each)

    return (lambda context, each: another(context, each) and each.side is not attacker.side), another


def _require_valid_attacker(context: Context, order: Hit, attacker: Character, victims: list[Character]) -> None:
    if order.attacker is None and any(victim.id == attacker.id for victim in victims):
        raise Refusal("Who hit {}? Give the `attacker`, or the `damage` that was rolled.", attacker.name)
    struck_by_a_foe = attacker.side is Side.FOE and all(map(context.controls, victims))
    if not struck_by_a_foe:
        context.require_control(attacker)
    if not attacker.conscious:
        raise Refusal(f"{{}} is {'dead' if attacker.death else 'unconscious'}, and strikes nobody.", attacker.name)


@run_action.register
async def fall(order: Fall, context: Context) -> list[Card]:
    victims = find_several_own(context, order)
    for victim in victims:
        hazards.fall(context.scene, victim, order.yards)
    yards = count(order.yards, "yard")
    return await report_harm(context, victims, titled(f"{{}} falls {yards}", f"{{}} fall {yards}"))


@run_action.register
async def take_test(order: TakeTest, context: Context) -> list[Card]:
    testers = find_several_own(context, order)
    refuse_typed_dice(testers, roll=order.roll)
    modifiers = checks.discretion(order.modifier, "modifier")
    for tester in testers:
        checks.take_test(context.scene, tester, order.stat, modifiers=modifiers, roll=order.roll)
    title = titled(f"{{}} tests {order.stat}", f"{{}} test {order.stat}")
    if len(testers) > 1:
        cards = _harm_cards(context, testers, title)
        for card in cards:
            card.controls = []  # A test has no next step to offer.
        return await context.commit(*cards)
    card = context.card_about(testers[0], title(testers))
    if len(context.scene.log) == 1:  # The test had no side effect, so there is nothing to advise.
        card.sections, card.controls = [], []
    return await context.commit(card)
