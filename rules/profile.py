"""Characteristics, and the skills that the rules use."""

from enum import StrEnum

from rules.errors import Refusal


class Stat(StrEnum):
    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    DEX = "Dex"
    LD = "Ld"
    INT = "Int"
    CL = "Cl"
    WP = "WP"
    FEL = "Fel"


class Skill(StrEnum):
    HEAL_WOUNDS = "Heal Wounds"
    SURGERY = "Surgery"
    CURE_DISEASE = "Cure Disease"
    STRIKE_MIGHTY_BLOW = "Strike Mighty Blow"
    STREET_FIGHTER = "Street Fighter"
    MARKSMANSHIP = "Marksmanship"
    DODGE_BLOW = "Dodge Blow"
    STRIKE_TO_STUN = "Strike to Stun"
    ACROBATICS = "Acrobatics"


Profile = dict[Stat, int]
"""A characteristic that nobody has entered is absent."""

SMALL = (Stat.M, Stat.S, Stat.T, Stat.W, Stat.A)
PERCENTAGES = tuple(stat for stat in Stat if stat not in SMALL)
TESTABLE = tuple(stat for stat in Stat if stat in (*PERCENTAGES, Stat.S, Stat.T))

MAX_WOUNDS = 999
MAX_SMALL = 20
MAX_MODIFIER = 999


def bounds(stat: Stat) -> tuple[int, int]:
    if stat is Stat.W:
        return 1, MAX_WOUNDS
    return 0, MAX_SMALL if stat in SMALL else 100


def check_values(profile: Profile) -> None:
    for stat, value in profile.items():
        least, most = bounds(stat)
        if not least <= value <= most:
            later = stat in (Stat.S, Stat.T) and value > most
            hint = " That looks like a later edition's profile; Sawbones runs the first." if later else ""
            raise Refusal(f"{stat} must be from {least} to {most}, not {value}.{hint}")


def check_profile(profile: Profile) -> None:
    check_values(profile)
    if lacking := [stat for stat in (Stat.W, Stat.T) if stat not in profile]:
        raise Refusal(f"A character needs {' and '.join(lacking)}: give `wounds` and `toughness`, or a `profile`.")
