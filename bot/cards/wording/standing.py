"""How a character stands, in the few words that a list has room for."""

from bot.cards.wording import text
from bot.cards.wording.blows import attacks_in_words
from bot.cards.wording.conditions import label
from bot.cards.wording.descriptions import brief
from rules.campaign.character import Character
from rules.campaign.conditions import Condition, Effect
from rules.campaign.current import unusable_limbs
from rules.campaign.effects import EffectKind
from rules.campaign.handicaps import Restraint
from rules.gametime import END_OF_TIME
from rules.injuries.bleeding import chance_of_dying_next_round, is_bleeding_or_drained, kills_at

NO_DEADLINE = 3 * END_OF_TIME

_SHOWN_BY_LIMB = (EffectKind.MISSING, EffectKind.USELESS, EffectKind.OLD_BREAK)


def is_lasting(condition: Condition) -> bool:
    return isinstance(condition, Effect) and not condition.ends and not condition.loses


def running(character: Character) -> list[Condition]:
    """All but what they have for good."""
    return [] if character.death else [each for each in character.conditions if not is_lasting(each)]


def urgency(character: Character) -> tuple[int, int]:
    """The least is the most urgent: those losing W, the nearest deadline, the worst category, and last the dead."""
    if character.death:
        return 3, 0
    deadlines = [injury.due_at or NO_DEADLINE for injury in character.injuries]
    deadlines += filter(None, map(kills_at, character.effects))
    if is_bleeding_or_drained(character):
        return 0, min(deadlines, default=NO_DEADLINE)
    return (1, min(deadlines)) if deadlines else (2, -character.category)


def risk_of_death(character: Character, now: int) -> str:
    """The chance of dying in the next round, or nothing if there is none."""
    chance = None if character.death else chance_of_dying_next_round(character, now)
    return f"**{text.percent(chance)}** to die next round" if chance else ""


def risk_lines(character: Character, now: int) -> list[str]:
    """The line that opens any card about someone who may die in the next round."""
    risk = risk_of_death(character, now)
    return [f"⚠️ {risk}"] if risk else []


def particulars(character: Character) -> list[str]:
    """What their sheet has beside the profile and armour."""
    facts: list[str] = [*character.skills]
    if character.fate:
        facts.append(f"Fate\xa0{character.fate}")
    if character.insanity:
        facts.append(f"Insanity\xa0{character.insanity}")
    if character.left_handed:
        facts.append("Left-handed")
    if character.hidden:
        facts.append("Hidden")
    return facts


def hindrances(character: Character) -> list[str]:
    """What keeps them from fighting as usual, where no clock of its own says so."""
    found = []
    restraint = character.restraint
    if restraint and not any(clock.handicap.restraint is restraint for clock in character.clocks):
        found.append(f"**{restraint}**")
    if character.spent_attacks and restraint is not Restraint.UNCONSCIOUS:
        found.append(attacks_in_words(character))
    return found


def maimings(character: Character) -> list[str]:
    """Their limbs that are missing or useless, and the other marks that they carry for good."""
    found = [f"{limb} {state}" for limb, state in unusable_limbs(character).items()]
    marks = (each for each in character.effects if is_lasting(each) and each.kind not in _SHOWN_BY_LIMB)
    return found + [text.clip(text.escape(label(each)), 60) for each in marks]


def outlook(character: Character, now: int, most: int) -> list[str]:
    """The risk of death, what hinders them, and the first few of their running conditions."""
    if not character.conditions:
        return hindrances(character)
    conditions = sorted(running(character), key=lambda each: not each.handicap.restraint)
    facts = [risk_of_death(character, now), *hindrances(character)]
    facts += [brief(character, each, now) for each in conditions[:most]]
    if len(conditions) > most:
        facts.append(f"{len(conditions) - most} more")
    return [each for each in facts if each]
