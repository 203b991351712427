"""Putting patients to bed, and getting them up."""

from msgspec.structs import replace

from bot import orders
from bot.actions.context import Context, Question, carry_out
from bot.actions.finding import find
from bot.actions.healers import require_employable
from bot.cards.card import Button, Card
from bot.cards.wording import text
from rules.campaign.character import Category, Character
from rules.errors import Refusal
from rules.treatment import care
from rules.wounds import needs_rest

_UNTIL_WELL = "Bed rest goes on during `/advance` too, until recovery or `/care stop:True`."


def needs_bed(context: Context, character: Character) -> bool:
    return needs_rest(character)


def _in_bed(context: Context, character: Character) -> bool:
    return bool(character.bed)


@carry_out.register
async def give_care(order: orders.Care, context: Context) -> list[Card]:
    if order.stop:
        patient = find(context, order, "patient", fits=_in_bed, nobody="Nobody is in bed.")
        return await _stop_care(context, context.subject(patient))
    if order.everyone:
        return await _care_for_everyone(order, context)
    try:
        patient = find(context, order, "patient", fits=needs_bed, nobody="Nobody needs a bed.")
    except Question as question:
        if context.is_gm and order.patient is None:
            question.card.controls.append(Button("All the wounded", replace(order, everyone=True), replaces=True))
        raise
    former = context.known.carer_of(patient)
    if order.carer is None:
        context.require_control(patient)
        carer = former if order.location else None  # Pointing the care elsewhere dismisses nobody.
    else:
        carer = find(context, order, "carer")
        require_employable(context, carer, patient)
    if former and not context.controls(former) and not context.controls(patient):
        raise Refusal(
            "{} is attended by {}. Only the patient's player or the GM can change that.", patient.name, former.name
        )
    care.put_to_bed(patient, carer, order.location)
    place = f" to the {order.location}" if order.location and patient.distributed else ""
    line = (
        f"{text.name(carer)} will attend{place} each day."
        if carer
        else "Nobody attends. Give a `carer` to heal faster."
    )
    lines = [line, _UNTIL_WELL]
    if carer and carer.category is Category.SEVERE:
        lines.insert(1, "A severely wounded carer gives no care, so that must wait.")
    return await context.commit(context.card_about(patient, f"{text.escape(patient.name)} is put to bed", *lines))


async def _care_for_everyone(order: orders.Care, context: Context) -> list[Card]:
    context.require_gm("put everyone to bed")
    carer = None if order.carer is None else find(context, order, "carer")
    patients = [each for each in context.hosted.view.characters.values() if not each.extra and needs_rest(each)]
    if not patients:
        raise Refusal("Nobody but extras and hidden NPCs needs a bed. Name the `patient`.")
    for patient in patients:
        care.put_to_bed(context.subject(patient), carer or context.known.carer_of(patient), order.location)
    names = ", ".join(map(text.name, patients[:12])) + (f" and {len(patients) - 12} more" if patients[12:] else "")
    lines = [names, *([f"{text.name(carer)} will attend each day."] if carer else []), _UNTIL_WELL]
    return await context.commit(Card("The wounded are put to bed", lines))


async def _stop_care(context: Context, patient: Character) -> list[Card]:
    name, bed = text.escape(patient.name), patient.bed
    carer = context.known.carer_of(patient)
    if bed and carer and context.owns(carer) and not context.controls(patient):
        # A carer's player may walk away, but not turn the patient out of bed.
        bed.carer = None
        return await context.commit(context.card_about(patient, f"{name} is left unattended"))
    context.require_control(patient)
    care.get_up(patient)
    return await context.commit(context.card_about(patient, f"{name} gets up"))
