"""Treatments that are rolled at once, and magic."""

from bot import orders
from bot.actions.context import Context, carry_out
from bot.actions.finding import Fits, find, find_own
from bot.actions.healers import able, default_healer, may_employ, require_employable
from bot.cards.card import Card
from bot.cards.wording import text
from rules.campaign.character import Character
from rules.campaign.conditions import Fracture
from rules.campaign.current import known
from rules.dice import formula
from rules.errors import Refusal
from rules.profile import Skill, Stat
from rules.treatment import first_aid, magic
from rules.treatment.first_aid import Aid
from rules.treatment.healers import MEDICAL

_WORDS = {
    Aid.FIRST_AID: ("First aid for", "Nobody is wounded."),
    Aid.STAUNCH: ("Staunching", "Nobody is bleeding."),
    Aid.INFECTION: ("A cure for", "Nobody shows an infection."),
    Aid.OTHER: ("Treating", "Nobody has an injury of kind `other`."),
}


def needs_aid(aid: Aid) -> Fits:
    return lambda context, character: first_aid.open_tasks(aid, character, context.known.now)


def _awaits_aid(aid: Aid) -> Fits:
    return lambda context, character: not character.death and first_aid.tasks_for(aid, character)


def can_be_healed(context: Context, character: Character) -> bool:
    return magic.can_benefit(character)


def _has_lost_wounds(context: Context, character: Character) -> bool:
    return character.has_lost_wounds


@carry_out.register
async def give_aid(order: orders.GiveAid, context: Context) -> list[Card]:
    context.require_gm_options(modifier=order.modifier)
    heading, nobody = _WORDS[order.aid]
    # If nobody can be treated now, one who is waiting will do: the rule then says what they wait for.
    patient = find(
        context, order, "patient", fits=needs_aid(order.aid), nobody=nobody, otherwise=_awaits_aid(order.aid)
    )
    if order.injury and all(injury.id != order.injury for injury in patient.injuries):
        raise Refusal("That button was for an injury that {} no longer has.", patient.name)
    healer = _healer_for(order, context, patient) if order.healer is None else find(context, order, "healer")
    require_employable(context, healer, patient)
    patient, healer = context.subject(patient), context.subject(healer)
    task = first_aid.give_aid(
        context.scene, order.aid, patient, healer, order.location, order.modifier or 0, order.roll
    )
    heading = "Field treatment for" if isinstance(task, Fracture) else heading
    return await context.commit(context.card_about(patient, f"{heading} {text.escape(patient.name)}"))


def _healer_for(order: orders.GiveAid, context: Context, patient: Character) -> Character:
    now = context.known.now
    # What can be done depends on who is there: a surgeon alone gives first aid, but no field treatment.
    medic = max(able(context, MEDICAL), key=lambda each: Skill.HEAL_WOUNDS in each.skills, default=None)
    task = first_aid.choose_task(order.aid, patient, now, order.location, medic if order.aid is Aid.FIRST_AID else None)
    skills = first_aid.skills_for(task)
    candidates = able(context, skills)
    fresh = [
        each
        for each in candidates
        if may_employ(context, each, patient) and not first_aid.obstacle(task, patient, now, each)
    ]
    return default_healer(context, patient, fresh or candidates, lambda each: known(each, Stat.INT), skills)


@carry_out.register
async def heal(order: orders.Heal, context: Context) -> list[Card]:
    context.require_gm_options(amount=order.amount)
    amount = None if order.amount is None else formula(order.amount)
    character = find_own(context, order, can_be_healed, nobody="has lost any W", otherwise=_has_lost_wounds)
    if order.means == "potion":
        magic.drink_potion(context.scene, character, amount)
    else:
        magic.cast_spell(context.scene, character, order.location, amount)
    return await context.commit(
        context.card_about(character, f"A healing {order.means} for {text.escape(character.name)}")
    )
