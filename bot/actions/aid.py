"""Treatments that are one Int test, and magic."""

from bot.actions.blows import has_living_character
from bot.actions.context import Context, carry_out
from bot.actions.finding import Fits, find, present
from bot.actions.healers import able, default_healer, may_employ, require_employable
from bot.cards.card import Card
from bot.cards.wording import text
from bot.orders.treatment import GiveAid, Heal
from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Fracture
from rules.campaign.current import known
from rules.dice import formula
from rules.errors import Refusal
from rules.profile import Skill, Stat
from rules.treatment import first_aid, magic
from rules.treatment.first_aid import Aid, Task
from rules.treatment.healers import MEDICAL

# The start of each card's title, and the refusal when there is no patient.
_WORDS = {
    Aid.FIRST_AID: ("First aid for", "Nobody of the party is wounded."),
    Aid.STAUNCH: ("Staunching", "Nobody of the party is bleeding."),
    Aid.INFECTION: ("A cure for", "Nobody of the party shows an infection."),
    Aid.OTHER: ("Treating", "Nobody of the party has an injury of kind `other`."),
}
BY_NAME = "A foe, or someone away, is treated only when named as the `patient`."


def needs_aid(aid: Aid) -> Fits:
    return lambda context, character: first_aid.open_tasks(aid, character, context.known.now)


def _awaits_aid(aid: Aid) -> Fits:
    return present(lambda context, character: not character.death and first_aid.tasks_for(aid, character))


def can_be_healed(context: Context, character: Character) -> bool:
    return magic.can_benefit(character)


@carry_out.register
async def give_aid(order: GiveAid, context: Context) -> list[Card]:
    context.require_gm_options(modifier=order.modifier)
    heading, nobody = _WORDS[order.aid]
    # If nobody can be treated now, one who is waiting will do: the rule then says what they wait for.
    waiting = _awaits_aid(order.aid)
    patient = find(
        context, order, "patient", fits=present(needs_aid(order.aid)), otherwise=waiting, nobody=f"{nobody} {BY_NAME}"
    )
    if order.injury and all(injury.id != order.injury for injury in patient.injuries):
        raise Refusal("That button was for an injury that {} no longer has.", patient.name)
    if order.healer is None:
        healer = _healer_for(context, patient, _likely_task(context, order.aid, patient, location=order.location))
    else:
        healer = find(context, order, "healer")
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


def _likely_task(context: Context, aid: Aid, patient: Character, location: Location | None) -> Task:
    """What can be done depends on who is there: a surgeon alone gives first aid, but no field treatment."""
    medics = able(context, MEDICAL) if aid is Aid.FIRST_AID else []
    medic = max(medics, key=lambda each: Skill.HEAL_WOUNDS in each.skills, default=None)
    return first_aid.choose_task(aid, patient, context.known.now, location=location, healer=medic)


def ready_for(context: Context, patient: Character, task: Task) -> list[Character]:
    """The default healers whom the caller may put to this task now."""
    return [
        each
        for each in able(context, first_aid.skills_for(task))
        if may_employ(context, each, patient) and not first_aid.obstacle(task, patient, context.known.now, healer=each)
    ]


def _healer_for(context: Context, patient: Character, task: Task) -> Character:
    skills = first_aid.skills_for(task)
    healers = able(context, skills)
    if isinstance(task, Bleeding) and first_aid.have_all_tried(healers, task, patient, now=context.known.now):
        raise Refusal("Every healer has tried on {} this round. They may try again after `/round`.", patient.name)
    candidates = ready_for(context, patient, task) or healers
    return default_healer(context, patient, candidates, ability=lambda each: known(each, Stat.INT), skills=skills)


@carry_out.register
async def heal(order: Heal, context: Context) -> list[Card]:
    context.require_gm_options(amount=order.amount)
    amount = None if order.amount is None else formula(order.amount)
    if not context.is_gm and not has_living_character(context):
        raise Refusal(f"It takes a living character of yours to give a {order.means}. `/character add` makes one.")
    character = find(
        context,
        order,
        "character",
        fits=present(can_be_healed),
        otherwise=present(lambda _, each: each.has_lost_wounds),
        nobody="Nobody of the party has lost any W. Name the `character`, for anyone else.",
    )
    if order.means == "potion":
        magic.drink_potion(context.scene, character, amount)
    else:
        magic.cast_spell(context.scene, character, location=order.location, amount=amount)
    title = f"A healing {order.means} for {text.escape(character.name)}"
    return await context.commit(context.card_about(character, title))
