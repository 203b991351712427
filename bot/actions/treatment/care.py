"""Putting patients to bed, hiring a doctor for them, and getting them up."""

from functools import partial

from msgspec.structs import replace

from bot.actions.characters.names import unused_name
from bot.actions.core.context import Context, Question, run_action
from bot.actions.core.finding import find, find_several, in_party
from bot.actions.core.groups import cards_about, hidden_then_open, noting_left_out, titled
from bot.actions.treatment.healers import is_healer, move_carer, require_employable
from bot.cards.characters.sheets import unattended_lines
from bot.cards.core import text
from bot.cards.core.card import Button, Card
from bot.cards.needs.resting import doctor_form
from bot.cards.wording.standing import bed_line
from bot.orders.treatment import Care, HireDoctor
from bot.parsing.names import fold, read_name
from rules import roster
from rules.campaign.character import Character, Side
from rules.errors import Refusal
from rules.profile import Stat
from rules.treatment import care
from rules.treatment.healers import DOCTOR, MEDICAL
from rules.wounds import needs_rest

_UNTIL_WELL = "Bed rest goes on during `/advance` too, until recovery or `/care stop:True`."
_NOBODY = ("none", "nobody")


def needs_bed(context: Context, character: Character) -> bool:
    return needs_rest(character)


def _is_in_bed(context: Context, character: Character) -> bool:
    return bool(character.bed) and not character.death


@run_action.register
async def give_care(order: Care, context: Context) -> list[Card]:
    if order.stop:
        find_one = partial(find, context, order, "patient", fits=_is_in_bed, nobody="Nobody is in bed.")
        return await _stop_care(context, find_several(context, order, find_one, field="patient"))
    named = _patients(order, context)
    # If none of them needs a bed, the rule says why.
    patients = list(filter(needs_rest, named)) or named
    for patient in patients:
        _put_to_bed(order, context, patient)
    if order.in_town:
        return await _leave_in_town(context, patients[0])
    moved = _bring_carer(order, context, patients)
    cards = cards_about(
        context, patients, titled("{} is put to bed", "{} are put to bed"), _bed_lines(context, patients)
    )
    cards[-1].add_noted(moved)
    cards[-1].lines.append(_UNTIL_WELL)
    return await context.commit(*noting_left_out(cards, named, patients, "No bed is needed for {}."))


def _patients(order: Care, context: Context) -> list[Character]:
    if order.everyone:
        context.require_gm("put everyone to bed")
        if wounded := context.hosted.view.those(lambda each: each.in_party and needs_rest(each)):
            return [context.subject(each) for each in wounded]
        raise Refusal("Nobody of the party, but hidden NPCs, needs a bed. Name the `patient`.")
    find_one = partial(
        find, context, order, "patient", fits=in_party(needs_bed), nobody="Nobody of the party needs a bed."
    )
    try:
        return find_several(context, order, find_one, field="patient")
    except Question as question:
        if context.is_gm and order.patient is None:
            question.card.controls.append(Button("All the wounded", replace(order, everyone=True), replaces=True))
        raise


def _put_to_bed(order: Care, context: Context, patient: Character) -> None:
    if order.in_town:
        context.require_gm("leave someone behind")
    former, carer = _living_carer(context, patient), _carer_for(order, context, patient)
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


async def _leave_in_town(context: Context, patient: Character) -> list[Card]:
    carer = context.draft.carer_of(patient)
    if not carer or not patient.in_party or not carer.in_party:
        raise Refusal("{} or the carer is no longer with the party. `/status` shows how things stand.", patient.name)
    lines = [bed_line(context.view_of(patient), patient)]
    lines += unattended_lines(roster.change_side(context.draft, [patient, carer], Side.AWAY))
    card = context.card_about(patient, f"{text.listed([patient, carer])} stay in town", *lines)
    card.lines.append(_UNTIL_WELL)
    return await context.commit(card)


@run_action.register
async def hire_doctor(order: HireDoctor, context: Context) -> list[Card]:
    context.require_gm("hire a doctor")
    patient = find(context, order, "patient")
    patient.require_alive()
    if patient.side is Side.FOE or patient.hidden:
        raise Refusal("{} is not of the party now. `/character add` makes a doctor for anyone.", patient.name)
    if order.name is None:
        return [doctor_form(order, unused_name(context, "Doctor"))]
    name = read_name(order.name)
    if unused_name(context, name) != name:
        raise Refusal("There is already someone called {}. Pick another name.", name)
    profile = DOCTOR | {Stat.DEX: order.dex, Stat.INT: order.intelligence}
    doctor = context.subject(roster.add_character(context.draft, name, profile, skills=MEDICAL))
    doctor.side = patient.side
    lines = [f"Dex {order.dex} · Int {order.intelligence} · {' · '.join(MEDICAL)}"]
    if needs_rest(patient):
        care.put_to_bed(patient, doctor, patient.bed.location if patient.bed else None)
        lines.append(bed_line(context.view_of(patient), patient))
    title = f"{text.escape(name)} is hired for {text.escape(patient.name)}"
    return await context.commit(context.card_about(patient, title, *lines))


def _bring_carer(order: Care, context: Context, patients: list[Character]) -> list[str]:
    """If the named carer is in the other place, move them to these patients, and return the lines that say so."""
    carer = None if order.carer is None else context.draft.carer_of(patients[0])
    if not carer or all(carer.is_with(each) for each in patients):
        return []
    if any(carer.is_with(each) for each in patients):
        raise Refusal("{} cannot attend both the party and those away. Name the patients of one place.", carer.name)
    by_id = replace(order, patient=tuple(each.id for each in patients), carer=carer.id, everyone=False)
    return move_carer(context, carer, by_id)


def _living_carer(context: Context, patient: Character) -> Character | None:
    carer = context.callers_view.carer_of(patient)
    return carer if carer and not carer.death and carer.is_with(patient) else None


def _carer_for(order: Care, context: Context, patient: Character) -> Character | None:
    """The named carer. With none named the present carer stays, and only `carer:none` dismisses them."""
    if order.carer is None:
        return _living_carer(context, patient)
    word = fold(str(order.carer))
    if word in _NOBODY and not context.callers_view.those(lambda each: fold(each.name) == word):
        return None
    return find(context, order, "carer", fits=is_healer)


def _bed_lines(context: Context, patients: list[Character]) -> dict[int, list[str]]:
    """The line about each one's carer, by id."""
    lines: dict[int, list[str]] = {}
    for group in hidden_then_open(patients):
        view = context.view_of(group[0])
        lines |= {each.id: [bed_line(view, each)] for each in group}
    return lines


async def _stop_care(context: Context, named: list[Character]) -> list[Card]:
    patients = [each for each in named if each.bed] or named
    for patient in patients:
        carer = context.callers_view.carer_of(patient)
        if patient.bed and carer and context.owns(carer) and not context.controls(patient):
            # A carer's player may walk away, but not turn the patient out of bed.
            patient.bed.carer = None
        else:
            context.require_control(patient)
            care.get_up(patient)
    up, unattended = [each for each in patients if not each.bed], [each for each in patients if each.bed]
    cards = cards_about(context, up, titled("{} gets up", "{} get up"))
    cards += cards_about(context, unattended, titled("{} is left unattended", "{} are left unattended"))
    return await context.commit(*cards)
