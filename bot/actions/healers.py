"""Choosing a healer when none is named, and who may put which healer to work."""

from collections.abc import Callable
from itertools import chain, count

from bot.actions.context import Context
from bot.parsing.names import fold
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.profile import Skill
from rules.treatment.healers import CURING, MEDICAL, can_treat, can_treat_unasked, has_any


def is_healer(context: Context, character: Character) -> bool:
    return character.present and can_treat(character, CURING)


def may_employ(context: Context, healer: Character, patient: Character) -> bool:
    return context.controls(healer) or (context.owns(patient) and context.is_npc(healer))


def require_employable(context: Context, healer: Character, patient: Character) -> None:
    if not may_employ(context, healer, patient):
        raise Refusal(
            "You may treat anyone with your own character, or have yours treated by an NPC."
            " For {} to treat {}, ask the healer's player or the GM.",
            healer.name,
            patient.name,
        )


def able(context: Context, skills: tuple[Skill, ...]) -> list[Character]:
    """All who could be a default healer. They are for reading only."""
    everyone = context.skilled if skills else context.hosted.view.characters.values()
    return [each for each in everyone if can_treat_unasked(each, skills)]


def default_healer(
    context: Context,
    patient: Character,
    candidates: list[Character],
    *,
    ability: Callable[[Character], int | None],
    skills: tuple[Skill, ...],
) -> Character:
    """The caller's own if skilled, else the patient's carer, else the most skilled whom the caller may employ."""
    if not candidates:
        raise _nobody_to_treat(context, patient, skills or MEDICAL)
    carer = patient.bed.carer if patient.bed else None

    def rank(each: Character) -> tuple[object, ...]:
        score = ability(each)
        employable = may_employ(context, each, patient)
        return employable, context.owns(each), each.id == carer, score is not None, score, Skill.SURGERY in each.skills

    skilled = [each for each in candidates if has_any(each, skills or MEDICAL)]
    best = skilled or candidates
    return context.subject(best[0] if len(best) == 1 else max(best, key=rank))


def _nobody_to_treat(context: Context, patient: Character, skills: tuple[Skill, ...]) -> Refusal:
    """Says whom the caller could name instead, or else how to add a healer."""
    opening = f"Nobody here with {' or '.join(skills)} is able to treat {{}}."
    by_name_only = context.hosted.view.those(
        lambda each: each.id != patient.id and can_treat(each, skills) and may_employ(context, each, patient)
    )
    if by_name_only:
        return Refusal(f"{opening} {{}} could, if named as the `healer`.", patient.name, by_name_only[0].name)
    taken = {fold(each.name) for each in context.known.characters.values()}
    names = chain(["Barber"], (f"Barber {number}" for number in count(2)))
    name = next(each for each in names if fold(each) not in taken)
    return Refusal(
        f"{opening} Name a `healer`, or add one:"
        f"\n`/character add name:{name} wounds:6 toughness:3 dex:45 int:40 skills:Heal Wounds, Surgery`",
        patient.name,
    )
