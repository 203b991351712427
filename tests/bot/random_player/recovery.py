"""A GM who types only `/status`, and presses what it offers until each hurt member of the party is well or dead."""

from bot.orders.fight import Defend
from bot.orders.gm import Overrule
from bot.orders.harm import ResolveCritical
from bot.orders.time import EndFight, NextRound, PassTime
from bot.orders.treatment import GiveAid, HireDoctor, PreviewOperation, RollOperation
from rules.campaign.character import Category
from tests.bot.random_player.invariants import Fault, check_answer
from tests.bot.random_player.offers import defaults_of, offers_in
from tests.bot.random_player.table import GM

_MOST_CARDS_FOR_A_PATIENT = 150
# After this many, the GM tries something else if the card has it.
_TRIES_IN_A_ROW = 8
# What the GM presses on a patient's card, the most pressing first.
_REMEDIES = Defend, ResolveCritical, Overrule, GiveAid, PreviewOperation, NextRound, EndFight, PassTime, HireDoctor


async def check_recovery(table, fight_card):
    """`fight_card` has the offers of the newest card with the fight's buttons."""
    table = table.copy()
    ending = _first(fight_card, [EndFight])
    if ending and table.campaign.in_a_fight and ending.control.order.since == table.campaign.now:
        await _follow(table, ending)
    for id in list(table.campaign.characters):
        await _nurse(table, id)


def _is_hurt(character):
    if not character or not character.in_party or character.death:
        return False
    is_in_danger = character.infections or any(each.loses or each.fatal for each in character.effects)
    return character.category is not Category.UNHURT or is_in_danger


async def _nurse(table, id):
    pressed = []
    while _is_hurt(patient := table.campaign.characters.get(id)):
        status = check_answer(await table.type(GM, f"/status character:{patient.name}"))
        offers = offers_in(status)
        promising = [each for each in offers if pressed[-_TRIES_IN_A_ROW:].count(each.label) < _TRIES_IN_A_ROW]
        remedy = _first(promising, _REMEDIES) or _first(offers, _REMEDIES)
        if not remedy or len(pressed) == _MOST_CARDS_FOR_A_PATIENT:
            labels = [each.label for each in offers]
            raise Fault("A patient is stranded", f"after {pressed[-5:]}, the card offers {labels}:\n{status.text}")
        pressed.append(remedy.label)
        await _follow(table, remedy)


def _first(offers, orders):
    buttons = [each for each in offers if not each.entries]
    return next((each for order in orders for each in buttons if isinstance(each.control.order, order)), None)


async def _follow(table, offer):
    """Press it, and go through with whatever it opens: a form, a preview or a question."""
    while offer:
        answer = check_answer(await table.send(GM, offer.order()))
        if answer.form:
            answer = check_answer(await table.submit(GM, answer.form, defaults_of(answer.form)))
        if answer.refused:
            raise Fault("The GM's way to recovery is refused", f"{offer.label}: {answer.text}")
        offers = offers_in(answer)
        confirm = next((each for each in offers if each.label.startswith(("Have", "Confirm"))), None)
        offer = _first(offers, [RollOperation]) or confirm
