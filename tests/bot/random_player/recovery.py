"""A GM who types only `/status` and `/party`, and presses buttons until each of the party is well or dead."""

from bot.orders.fight import Defend
from bot.orders.gm import Move, Overrule, ShowScreen
from bot.orders.harm import ResolveCritical
from bot.orders.time import EndFight, NextRound, PassTime
from bot.orders.treatment import GiveAid, HireDoctor, PreviewOperation, RollOperation
from rules.campaign.character import Category, Side
from tests.bot.random_player.invariants import Fault, check_answer
from tests.bot.random_player.offers import defaults_of, offers_in
from tests.bot.random_player.table import GM

_MOST_CARDS_FOR_A_PATIENT = 150
# After this many, the GM tries something else if the card has it.
_TRIES_IN_A_ROW = 8
_SAYS_WHAT_IS_LACKING = "Nobody here is able to"
# What the GM presses on a patient's card, the most pressing first.
_REMEDIES = Defend, ResolveCritical, Overrule, GiveAid, PreviewOperation, NextRound, EndFight, PassTime, HireDoctor


async def check_recovery(table, fight_card):
    """`fight_card` has the offers of the newest card with the fight's buttons."""
    gm = _NursingGM(table.copy(), _first(fight_card, [EndFight]))
    for id in table.campaign.characters:
        await gm.nurse(id)


class _NursingGM:
    def __init__(self, table, end_fight):
        self.table, self.end_fight = table, end_fight

    async def nurse(self, id):
        pressed = []
        while _is_hurt(patient := self.table.campaign.characters.get(id)):
            if patient.hidden:
                await self._bring_in(patient)
                continue
            status = check_answer(await self.table.type(GM, f"/status character:{patient.name}"))
            offers = [*offers_in(status), *self._on_the_fights_card()]
            promising = [each for each in offers if pressed[-_TRIES_IN_A_ROW:].count(each.label) < _TRIES_IN_A_ROW]
            remedy = _first(promising, _REMEDIES) or _first(offers, _REMEDIES)
            hiring_did_not_help = pressed and pressed[-1].startswith("Hire")
            if _SAYS_WHAT_IS_LACKING in status.text and (not remedy or hiring_did_not_help):
                return
            if not remedy or len(pressed) == _MOST_CARDS_FOR_A_PATIENT:
                labels = [each.label for each in offers]
                raise Fault("A patient is stranded", f"after {pressed[-5:]}, the card offers {labels}:\n{status.text}")
            pressed.append(remedy.label)
            await self._follow(remedy)

    async def _bring_in(self, patient):
        button = _first(offers_in(await self.table.type(GM, "/party")), [ShowScreen])
        screen = await self.table.send(GM, button.order())
        (menu,) = (each for each in offers_in(screen) if each.label.startswith(Move.BRING_IN))
        entries = [each for each in menu.entries if each.value == patient.id]
        assert check_answer(await self.table.send(GM, menu.order(entries))).acted

    def _on_the_fights_card(self):
        campaign = self.table.campaign
        still_holds = self.end_fight and campaign.in_a_fight and self.end_fight.control.order.since == campaign.now
        return [self.end_fight] if still_holds else []

    async def _follow(self, offer):
        """Press it, and go through with whatever it opens: a form, a preview or a question."""
        while offer:
            answer = check_answer(await self.table.send(GM, offer.order()))
            if answer.form:
                answer = check_answer(await self.table.submit(GM, answer.form, defaults_of(answer.form)))
            if answer.refused:
                raise Fault("The GM's way to recovery is refused", f"{offer.label}: {answer.text}")
            offers = offers_in(answer)
            self.end_fight = _first(offers, [EndFight]) or self.end_fight
            confirm = next((each for each in offers if each.label.startswith(("Have", "Confirm"))), None)
            offer = _first(offers, [RollOperation]) or confirm


def _is_hurt(character):
    """Those of the party who were left in town count too."""
    if not character or character.side is Side.FOE or character.left_as_foe or character.death:
        return False
    is_in_danger = character.infections or any(each.loses or each.fatal for each in character.effects)
    return character.category is not Category.UNHURT or is_in_danger


def _first(offers, orders):
    buttons = [each for each in offers if not each.entries]
    return next((each for order in orders for each in buttons if isinstance(each.control.order, order)), None)
