"""What is added to an operation's roll."""

from enum import StrEnum

from rules.campaign.character import Character
from rules.campaign.conditions import Fracture
from rules.campaign.current import current
from rules.campaign.effects import EffectKind
from rules.events import Modifier
from rules.gametime import DAY, count
from rules.profile import Skill, Stat


class Hygiene(StrEnum):
    CLEAN = "clean"
    AVERAGE = "average"
    DIRTY = "dirty"
    OPEN_AIR = "open air"
    SEWER = "sewer"


ROOMS = {
    Hygiene.CLEAN: Modifier("Clean room", 5),
    Hygiene.AVERAGE: Modifier("Average room", 0),
    Hygiene.DIRTY: Modifier("Dirty room", -5),
    Hygiene.OPEN_AIR: Modifier("Open air", -10),
    Hygiene.SEWER: Modifier("Sewer", -15),
}
DELIBERATE = Modifier("Deliberate amputation", 10)
CONSCIOUS = Modifier("Patient is conscious", -20)
FIELD_TREATMENT = Modifier("Field treatment", 10)
BROKEN_BEFORE = Modifier("Broken before", -20)
PER_DAY_UNSET = -10

_LACKING = {Skill.HEAL_WOUNDS: Modifier("Lacks Heal Wounds", -100), Skill.SURGERY: Modifier("Lacks Surgery", -50)}
# Indexed by Critical Value, from 0.
_CRITICAL = (0, -5, -10, -15, -25, -40)


def training(skills: tuple[Skill, ...]) -> list[Modifier]:
    return [penalty for skill, penalty in _LACKING.items() if skill not in skills]


def physician(healer: Character) -> list[Modifier]:
    dexterity, intelligence = current(healer, Stat.DEX), current(healer, Stat.INT)
    skill = Modifier(f"Skill (Dex {dexterity}, Int {intelligence})", (dexterity + intelligence) // 2)
    return [skill, *training(healer.skills)]


def circumstances(*, toughness: int | None, conscious: bool, critical: int, hygiene: Hygiene) -> list[Modifier]:
    found = [] if toughness is None else [Modifier(f"Toughness {toughness}", 5 * toughness)]
    if conscious:
        found.append(CONSCIOUS)
    if critical:
        found.append(Modifier(f"Critical +{critical}", _CRITICAL[min(critical, 5)]))
    return [*found, ROOMS[hygiene]]


def fracture_history(patient: Character, fracture: Fracture, now: int) -> list[Modifier]:
    found = [FIELD_TREATMENT] if fracture.field_treatment == "worked" else []
    if days := (now - fracture.starts) // DAY:
        found.append(Modifier(f"{count(days, 'day')} untreated", PER_DAY_UNSET * days))
    if patient.effect(EffectKind.OLD_BREAK, fracture.location):
        found.append(BROKEN_BEFORE)
    return found


def next_day_lost(fracture: Fracture, now: int) -> int:
    """When the penalty for days untreated next increases."""
    return now + DAY - (now - fracture.starts) % DAY


def basic_setting(fracture: Fracture) -> list[Modifier]:
    failures = [Modifier(count(fracture.failures, "earlier failure"), -10 * fracture.failures)]
    return [Modifier("Setting a limb", 10), *(failures if fracture.failures else ())]
