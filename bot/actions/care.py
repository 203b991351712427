"""Putting patients to bed, and getting them up."""

from msgspec.structs import replace

from bot.actions.context import Context, Question, carry_out
from bot.actions.finding import find, present
from bot.actions.healers import require_employable
from bot.cards.card import Button, Card
from bot.cards.wording import text
from bot.orders.characters import Details, EditCharacter
from bot.orders.treatment import Care
from bot.parsing.names import fold
from rules.campaign.character import Category, Character, Side
from rules.errors import Refusal
from rules.treatment import care
from rules.treatment.healers import MEDICAL, has_any
from rules.wounds import needs_rest

_UNTIL_WELL = "Bed rest goes on during `/advance` too, until recovery or `/care stop:True`."
_NOBODY = ("none", "nobody")


def needs_bed(context: Context, character: Character) -> bool:
    return needs_rest(character)


@carry_out.register
async def give_care(order: Care, context: Context) -> list[Card]:
    if order.stop:
        patient = find(context, order, "patient", fits=lambda _, each: each.bed, nobody="Nobody is in bed.")
        return await _stop_care(context, patient)
    if order.everyone:
        return await _care_for_everyone(order, context)
    try:
        patient = find(context, order, "patient", fits=present(needs_bed), nobody="Nobody of the party needs a bed.")
    except Question as question:
        if context.is_gm and order.patient is None:
            question.card.controls.append(Button("All the wounded", replace(order, everyone=True), replaces=True))
        raise
    former, carer = _present_carer(context, patient), _carer_for(order, context, patient)
    if carer and order.carer is not None:
        require_employable(context, carer, patient)
    else:
        context.require_control(patient)
    if former and not context.controls(former) and not context.controls(patient):
        raise Refusal(
            "{} is attended by {}. Only the patient's player or the GM can change that.", patient.name, former.name
        )
    location = order.location or (patient.bed.location if patient.bed and order.carer is None else None)
    care.put_to_bed(patient, carer, location)
    lines = _who_attends(carer, f" to the {location}" if location and patient.distributed else "")
    card = context.card_about(patient, f"{text.escape(patient.name)} is put to bed", *lines, _UNTIL_WELL)
    if context.is_gm and patient.present:
        card.controls += _leaving_behind(context, patient, carer)
    return await context.commit(card, notes=lines[:1])


def _leaving_behind(context: Context, patient: Character, carer: Character | None) -> list[Button]:
    """Someone in bed is still with the party, and so is hit and treats with it, until they are sent away."""
    away = Details(side=Side.AWAY)
    buttons = [Button("Leave behind", EditCharacter(patient.id, away))]
    if carer and carer.present and carer.id != patient.id and context.is_npc(carer):
        buttons.append(Button("Leave both behind", EditCharacter((patient.id, carer.id), away)))
    return buttons


def _present_carer(context: Context, patient: Character) -> Character | None:
    carer = context.known.carer_of(patient)
    return carer if carer and not carer.death else None


def _carer_for(order: Care, context: Context, patient: Character) -> Character | None:
    """The one named. With none named the present carer stays, and only `carer:none` dismisses them."""
    if order.carer is None:
        return _present_carer(context, patient)
    if isinstance(order.carer, str) and (word := fold(order.carer)) in _NOBODY:
        namesakes = context.known.those(lambda each: fold(each.name) == word)
        if not namesakes:
            return None
    return find(context, order, "carer")


def _who_attends(carer: Character | None, place: str = "") -> list[str]:
    if not carer:
        return ["Nobody attends. Give a `carer` to heal faster."]
    if not has_any(carer, MEDICAL):
        return [f"{text.name(carer)} will try to cure any infection. Faster healing takes Heal Wounds or Surgery."]
    lines = [f"{text.name(carer)} will attend{place} each day."]
    if carer.category is Category.SEVERE:
        lines.append("A severely wounded carer gives no care, so that must wait.")
    return lines


async def _care_for_everyone(order: Care, context: Context) -> list[Card]:
    context.require_gm("put everyone to bed")
    wounded = context.hosted.view.those(lambda each: each.present and needs_rest(each))
    patients = [context.subject(each) for each in wounded]
    if not patients:
        raise Refusal("Nobody of the party, but hidden NPCs, needs a bed. Name the `patient`.")
    carers = [_carer_for(order, context, patient) for patient in patients]
    for patient, carer in zip(patients, carers, strict=True):
        care.put_to_bed(patient, carer, order.location)
    lines = [text.listed(patients), *(() if order.carer is None else _who_attends(carers[0]))]
    return await context.commit(Card("The wounded are put to bed", [*lines, _UNTIL_WELL]), notes=lines)


async def _stop_care(context: Context, patient: Character) -> list[Card]:
    name, carer = text.escape(patient.name), context.known.carer_of(patient)
    if patient.bed and carer and context.owns(carer) and not context.controls(patient):
        # A carer's player may walk away, but not turn the patient out of bed.
        patient.bed.carer = None
        return await context.commit(context.card_about(patient, f"{name} is left unattended"))
    context.require_control(patient)
    care.get_up(patient)
    return await context.commit(context.card_about(patient, f"{name} gets up"))
