"""Treatments that are one Int test, and magic."""

from functools import partial

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import Fits, find, find_several, in_party, may_act_on_others
from bot.actions.core.groups import cards_about, noting_left_out, titled
from bot.actions.treatment.healers import default_healer, is_healer, require_employable
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.orders.treatment import GiveAid, Heal
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Fracture
from rules.dice import formula
from rules.errors import Refusal
from rules.treatment import first_aid, magic
from rules.treatment.choosing import have_all_tried, ready_for
from rules.treatment.first_aid import Aid

# The start of each card's title, and the refusal when there is no patient.
_WORDS = {
    Aid.FIRST_AID: ("First aid for", "Nobody of the party is wounded."),
    Aid.STAUNCH: ("Staunching", "Nobody of the party is bleeding."),
    Aid.INFECTION: ("A cure for", "Nobody of the party shows an infection."),
    Aid.OTHER: ("Treating", "Nobody of the party has an injury of kind `other`."),
}
BY_NAME = "A foe, or someone away, is treated only when named as the `patient`."


def needs_aid(aid: Aid) -> Fits:
    return lambda context, character: first_aid.open_tasks(aid, character, context.callers_view.now)


def _awaits_aid(aid: Aid) -> Fits:
    return in_party(lambda context, character: not character.death and first_aid.tasks_for(aid, character))


def can_be_healed(context: Context, character: Character) -> bool:
    return magic.can_benefit(character)


@run_action.register
async def give_aid(order: GiveAid, context: Context) -> list[Card]:
    context.require_gm_options(modifier=order.modifier)
    heading, nobody = _WORDS[order.aid]
    # If nobody can be treated now, fall back to a patient who must wait, so that the rule can say why.
    waiting = _awaits_aid(order.aid)
    patient = find(
        context,
        order,
        "patient",
        fits=in_party(needs_aid(order.aid)),
        last_resort=waiting,
        nobody=f"{nobody} {BY_NAME}",
    )
    if order.injury and all(injury.id != order.injury for injury in patient.injuries):
        raise Refusal("That button was for an injury that {} no longer has.", patient.name)
    healer = (
        _healer_for(context, order, patient) if order.healer is None else find(context, order, "healer", fits=is_healer)
    )
    require_employable(context, healer, patient)
    task = first_aid.give_aid(
        context.scene,
        order.aid,
        patient,
        healer=healer,
        location=order.location,
        modifier=order.modifier or 0,
        roll=order.roll,
    )
    heading = "Field treatment for" if isinstance(task, Fracture) else heading
    return await context.commit(context.card_about(patient, f"{heading} {text.escape(patient.name)}"))


def _healer_for(context: Context, order: GiveAid, patient: Character) -> Character:
    """The default healer for the worst task that someone can do. A surgeon alone gives no field treatment, say."""
    view = context.hosted.view
    worst = first_aid.choose_task(order.aid, patient, view.now, location=order.location)
    tasks = first_aid.open_tasks(order.aid, patient, view.now, order.location)
    task = next((each for each in tasks if ready_for(view, patient, each)), worst)
    if isinstance(task, Bleeding) and have_all_tried(view, patient, task):
        raise Refusal("Every healer has tried on {} this round. They may try again after `/round`.", patient.name)
    return default_healer(context, patient, task)


@run_action.register
async def heal(order: Heal, context: Context) -> list[Card]:
    context.require_gm_options(amount=order.amount)
    amount = None if order.amount is None else formula(order.amount)
    if not may_act_on_others(context):
        raise Refusal(f"It takes a living character of yours to give a {order.means}. `/character add` makes one.")
    find_one = partial(
        find,
        context,
        order,
        "character",
        fits=in_party(can_be_healed),
        last_resort=in_party(lambda _, each: each.has_lost_wounds),
        nobody="Nobody of the party has lost any W. Name the `character`, for anyone else.",
    )
    found = find_several(context, order, find_one)
    location = order.location if order.means == "spell" else None
    # If it can help none of them, the rule says why.
    helped = [each for each in found if magic.can_benefit(each, location)] or found
    for character in helped:
        if order.means == "potion":
            magic.drink_potion(context.scene, character, amount)
        else:
            magic.cast_spell(context.scene, character, location=location, amount=amount)
    cards = cards_about(context, helped, titled(f"A healing {order.means} for {{}}"))
    return await context.commit(*noting_left_out(cards, found, helped, "It could do nothing for {}."))
