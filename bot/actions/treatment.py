"""Treatments that are rolled at once, and magic."""

from bot import orders
from bot.actions.finding import Fits, find, find_own
from bot.actions.healers import able, default_healer, may_employ, require_employable
from bot.actions.turn import Turn, carry_out
from bot.cards import text
from bot.cards.card import Card
from rules import first_aid, magic
from rules.character import Character
from rules.conditions import Fracture
from rules.dice import formula
from rules.effects import known
from rules.errors import Refusal
from rules.first_aid import Aid
from rules.healers import MEDICAL
from rules.profile import Skill, Stat

_WORDS = {
    Aid.FIRST_AID: ("First aid for", "Nobody is wounded."),
    Aid.STAUNCH: ("Staunching", "Nobody is bleeding."),
    Aid.INFECTION: ("A cure for", "Nobody shows an infection."),
    Aid.OTHER: ("Treating", "Nobody has an injury of kind `other`."),
}


def needs_aid(aid: Aid) -> Fits:
    return lambda turn, character: first_aid.open_tasks(aid, character, turn.known.now)


def _awaits_aid(aid: Aid) -> Fits:
    return lambda turn, character: not character.death and first_aid.tasks_for(aid, character)


def can_be_healed(turn: Turn, character: Character) -> bool:
    return magic.can_benefit(character)


def _has_lost_wounds(turn: Turn, character: Character) -> bool:
    return character.has_lost_wounds


@carry_out.register
async def give_aid(order: orders.GiveAid, turn: Turn) -> list[Card]:
    turn.require_gm_options(modifier=order.modifier)
    heading, nobody = _WORDS[order.aid]
    # If nobody can be treated now, one who is waiting will do: the rule then says what they wait for.
    patient = find(turn, order, "patient", needs_aid(order.aid), nobody, otherwise=_awaits_aid(order.aid))
    if order.injury and all(injury.id != order.injury for injury in patient.injuries):
        raise Refusal("That button was for an injury that {} no longer has.", patient.name)
    healer = _healer_for(order, turn, patient) if order.healer is None else find(turn, order, "healer")
    require_employable(turn, healer, patient)
    patient, healer = turn.involve(patient), turn.involve(healer)
    task = first_aid.give_aid(turn.scene, order.aid, patient, healer, order.location, order.modifier or 0, order.roll)
    heading = "Field treatment for" if isinstance(task, Fracture) else heading
    return await turn.commit(turn.tell(patient, f"{heading} {text.escape(patient.name)}"))


def _healer_for(order: orders.GiveAid, turn: Turn, patient: Character) -> Character:
    now = turn.known.now
    # What can be done depends on who is there: a surgeon alone gives first aid, but no field treatment.
    medic = max(able(turn, MEDICAL), key=lambda each: Skill.HEAL_WOUNDS in each.skills, default=None)
    task = first_aid.choose_task(order.aid, patient, now, order.location, medic if order.aid is Aid.FIRST_AID else None)
    skills = first_aid.skills_for(task)
    candidates = able(turn, skills)
    fresh = [
        each
        for each in candidates
        if may_employ(turn, each, patient) and not first_aid.obstacle(task, patient, now, each)
    ]
    return default_healer(turn, patient, fresh or candidates, lambda each: known(each, Stat.INT), skills)


@carry_out.register
async def heal(order: orders.Heal, turn: Turn) -> list[Card]:
    turn.require_gm_options(amount=order.amount)
    amount = None if order.amount is None else formula(order.amount)
    character = turn.involve(find_own(turn, order, can_be_healed, "has lost any W", otherwise=_has_lost_wounds))
    if order.means == "potion":
        magic.drink_potion(turn.scene, character, amount)
    else:
        magic.cast_spell(turn.scene, character, order.location, amount)
    return await turn.commit(turn.tell(character, f"A healing {order.means} for {text.escape(character.name)}"))
