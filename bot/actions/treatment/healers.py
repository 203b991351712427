"""Which healers the caller may use, the default healer, and the refusal when there is none."""

from functools import partial

from msgspec.structs import replace

from bot.actions.characters.names import unused_name
from bot.actions.core.context import Context, Question
from bot.cards.characters.sheets import unattended_lines
from bot.cards.core import text
from bot.cards.core.prompts import confirmation
from bot.orders.time import PassTime
from bot.orders.treatment import Care
from rules import roster
from rules.campaign.character import Character, Side
from rules.errors import Refusal
from rules.profile import Skill, Stat
from rules.treatment.choosing import Chooser, Job, choose_healer, skills_needed
from rules.treatment.healers import CURING, DOCTOR, MEDICAL, can_treat


def is_healer(context: Context, character: Character) -> bool:
    return can_treat(character, CURING)


def may_employ(context: Context, healer: Character, patient: Character) -> bool:
    """A veiled foe is only the GM's to use, since even a refusal would tell what skills they have."""
    return context.controls(healer) or (context.owns(patient) and context.is_npc(healer) and not healer.veiled)


def require_employable(context: Context, healer: Character, patient: Character) -> None:
    if not may_employ(context, healer, patient):
        raise Refusal(
            "You may treat anyone with your own character, or have yours treated by an NPC."
            " For {} to treat {}, ask the healer's player or the GM.",
            healer.name,
            patient.name,
        )


def chooser_of(context: Context) -> Chooser:
    return Chooser(context.owns, partial(may_employ, context))


def default_healer(context: Context, patient: Character, job: Job) -> Character:
    view = context.hosted.view
    if healer := choose_healer(view, patient, job, chooser_of(context)):
        return context.subject(healer, "healer")
    raise _nobody_to_treat(context, patient, skills_needed(view, job) or MEDICAL)


def _nobody_to_treat(context: Context, patient: Character, skills: tuple[Skill, ...]) -> Refusal:
    """Says whom the caller could name instead, or else how to add a healer."""
    opening = f"Nobody here with {' or '.join(skills)} is able to treat {{}}."
    by_name_only = context.hosted.view.those(
        lambda each: each.id != patient.id and can_treat(each, skills) and may_employ(context, each, patient)
    )
    if by_name_only:
        return Refusal(f"{opening} {{}} could, if named as the `healer`.", patient.name, by_name_only[0].name)
    return Refusal(
        f"{opening} Name a `healer`, or add one:\n`/character add name:{unused_name(context, 'Barber')}"
        f" wounds:{DOCTOR[Stat.W]} toughness:{DOCTOR[Stat.T]} dex:{DOCTOR[Stat.DEX]} int:{DOCTOR[Stat.INT]}"
        f" skills:{', '.join(MEDICAL)}`",
        patient.name,
    )


def move_carer(context: Context, carer: Character, order: Care | PassTime) -> list[str]:
    """Move a carer to the other place, and return the lines that say so. The GM must have confirmed that."""
    destination = "the party" if carer.is_away else "town"
    if carer.is_away:
        left = roster.bring_back(context.draft, [carer])
    else:
        left = roster.change_side(context.draft, [carer], Side.AWAY)
    lines = unattended_lines(left)
    if not order.moves_carer:
        consequence = " ".join([f"{text.name(carer)} is elsewhere, and cannot attend from there.", *lines])
        question, confirmed = f"Move {text.escape(carer.name)} to {destination}?", replace(order, moves_carer=True)
        raise Question(confirmation(question, consequence, confirmed, private=context.options_are_secret))
    context.require_gm("move a carer")
    return [f"{text.name(carer)} goes to {destination}.", *lines]
