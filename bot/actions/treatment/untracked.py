"""A treatment table rolled for someone who is not tracked."""

from msgspec.structs import replace

from bot.actions.core.context import Context, run_action
from bot.cards.core.card import Card
from bot.cards.core.own_dice import own_dice_card
from bot.cards.treatment.operations import dice_labels, table_title, untracked_card
from bot.cards.treatment.preview import preview_card, table_controls
from bot.orders.treatment import RollTable, Step
from rules.campaign import Campaign
from rules.profile import Skill
from rules.scene import Scene
from rules.treatment.operation import operate
from rules.treatment.untracked import plan_untracked

_TRAINING = {
    "both": (Skill.HEAL_WOUNDS, Skill.SURGERY),
    "healer": (Skill.HEAL_WOUNDS,),
    "surgeon": (Skill.SURGERY,),
    "neither": (),
}


@run_action.register
async def roll_table(order: RollTable, context: Context) -> list[Card]:
    scene = Scene(Campaign(), context.dice)
    plan = plan_untracked(
        scene.campaign,
        order.procedure,
        skill=order.skill,
        skills=_TRAINING[order.training],
        toughness=order.toughness,
        conscious=order.conscious,
        critical=order.critical,
        hygiene=order.hygiene,
        modifier=order.modifier,
    )
    if order.step is Step.OWN_DICE:
        return [own_dice_card(dice_labels(plan), lambda dice: replace(order, step=Step.ROLL, **dice))]
    if order.roll is None and order.step is not Step.ROLL:
        card = preview_card(
            table_title(plan), plan, flat_coma=context.callers_view.settings.coma == "flat", tracked=False
        )
        card.controls = table_controls(replace(order, step=Step.PREVIEW), plan)
    else:
        operate(scene, plan, roll=order.roll, bleeding_roll=order.bleeding_roll)
        card = untracked_card(plan, scene.log)
        context.rolled_unsaved = True
    card.private, card.footer = order.private, "Nothing is stored."
    if order.toughness is None:
        card.footer += f" With no toughness given, a coma assumes T {plan.toughness}."
    return [card]
