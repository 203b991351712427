"""Who may treat and who may attend."""

from rules.campaign.character import Category, Character
from rules.campaign.current import require_stat
from rules.campaign.handicaps import Restraint
from rules.errors import Refusal
from rules.profile import Skill, Stat

MEDICAL = (Skill.HEAL_WOUNDS, Skill.SURGERY)
# Any of these can cure an infection, and so makes someone a carer.
CURING = (*MEDICAL, Skill.CURE_DISEASE)

# An ordinary doctor for hire, who has both medical skills.
DOCTOR = {Stat.W: 6, Stat.T: 3, Stat.DEX: 45, Stat.INT: 40}

_RESTRAINED = {
    Restraint.UNCONSCIOUS: "not awake",
    Restraint.HELPLESS: "helpless",
    Restraint.PARRY: "able only to parry",
}


def has_any(character: Character, skills: tuple[Skill, ...]) -> bool:
    return not set(skills).isdisjoint(character.skills)


def inability(healer: Character) -> str | None:
    """Why they cannot treat anyone, as words to follow "they are". None if they can."""
    if healer.death:
        return "dead"
    if restraint := healer.restraint:
        return _RESTRAINED[restraint]
    return "hidden" if healer.hidden else None


def can_treat(healer: Character, skills: tuple[Skill, ...]) -> bool:
    """Whether they are able, and have one of these skills. With no `skills`, anyone able may try."""
    return (not skills or has_any(healer, skills)) and not inability(healer)


def is_at_hand(healer: Character, patient: Character) -> bool:
    """Whether they may treat this patient without being named: a companion who is in the same place."""
    return healer.is_companion and not healer.left_as_foe and healer.is_with(patient)


def require_healer(healer: Character, skills: tuple[Skill, ...]) -> None:
    if reason := inability(healer):
        raise Refusal(f"{{}} is {reason}, and treats nobody. Name someone else.", healer.name)
    if skills and not has_any(healer, skills):
        raise Refusal(
            f"That takes {' or '.join(skills)}, which {{}} lacks. Skills are set with `/character edit`.", healer.name
        )


def inability_to_care(carer: Character) -> str | None:
    if not has_any(carer, CURING) or Stat.INT not in carer.profile:
        return "no healer"
    return inability(carer) or ("badly hurt" if carer.category is Category.SEVERE else None)


def require_carer(carer: Character) -> None:
    """Refuse someone who could never attend. One who is asleep or badly hurt may be named, and starts when they can."""
    carer.require_alive()
    if carer.hidden or not has_any(carer, CURING):
        require_healer(carer, CURING)
    require_stat(carer, Stat.INT)
