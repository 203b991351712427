"""A treatment table rolled for someone who is not tracked."""

from msgspec.structs import replace

from bot import orders
from bot.actions.context import Context, carry_out
from bot.cards.card import Card
from bot.cards.operation import table_title, untracked_card
from bot.cards.preview import preview_card, preview_controls
from bot.orders import Step
from rules.campaign import Campaign
from rules.profile import Skill
from rules.scene import Scene
from rules.tables.treatment import Procedure
from rules.treatment.operation import operate
from rules.treatment.untracked import plan_untracked

_TRAINING = {
    "both": (Skill.HEAL_WOUNDS, Skill.SURGERY),
    "healer": (Skill.HEAL_WOUNDS,),
    "surgeon": (Skill.SURGERY,),
    "neither": (),
}


@carry_out.register
async def roll_table(order: orders.RollTable, context: Context) -> list[Card]:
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
    title = table_title(plan)
    if order.roll is None and order.step is not Step.ROLL:
        card = preview_card(title, plan, context.known.settings.coma == "flat", named=False)
        order = replace(order, step=Step.PREVIEW)
        card.controls = preview_controls(order, plan, replace(order, step=Step.ROLL))
    else:
        operate(scene, plan, order.roll)
        card = untracked_card(plan, scene.log)
        context.acted = True
    card.private = order.private
    assumed = order.toughness is None and order.procedure is not Procedure.FRACTURE
    card.footer = "Nothing is stored." + f" With no toughness given, a coma assumes T {plan.toughness}." * assumed
    return [card]
