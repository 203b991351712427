"""How a character stands, in the few words that a list has room for."""

from bot.cards.core import text
from bot.cards.wording.blows import attacks_if_used
from bot.cards.wording.conditions import label
from bot.cards.wording.descriptions import brief
from bot.cards.wording.entries import BY_ENTRY, FLEEING_ENTRIES
from rules.campaign.character import Category, Character
from rules.campaign.conditions import Condition, Effect, MinorCritical, Stun, Weakness
from rules.campaign.effects import EffectKind
from rules.injuries.bleeding import chance_of_dying_next_round
from rules.treatment.healers import MEDICAL, has_any, inability_to_care
from rules.views import View


def is_lasting(condition: Condition) -> bool:
    return isinstance(condition, Effect) and not condition.ends and not condition.loses


def running(character: Character) -> list[Condition]:
    """The conditions that can still end or be treated, as opposed to permanent effects. The dead have none."""
    return [] if character.death else [each for each in character.conditions if not is_lasting(each)]


def is_hurt(character: Character) -> bool:
    return character.category is not Category.UNHURT or bool(running(character))


def risk_of_death(character: Character, now: int) -> str:
    """The chance of dying in the next round, or nothing if there is none."""
    chance = None if character.death or character.masked else chance_of_dying_next_round(character, now)
    return f"**{text.percent(chance)}** to die next round" if chance else ""


def risk_lines(character: Character, now: int) -> list[str]:
    """The line that opens any card about someone who may die in the next round."""
    risk = risk_of_death(character, now)
    return [f"⚠️ {risk}"] if risk else []


def particulars(character: Character) -> list[str]:
    """Their skills, Fate and the like: all of the sheet but the profile, armour and weapons."""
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


def bed_line(view: View, patient: Character) -> str:
    return f"🛏️ In bed, {_care(view, patient)}"


def _care(view: View, patient: Character) -> str:
    carer = view.carer_of(patient)
    if not carer or not patient.bed:
        return "unattended (`/care` takes a `carer`)"
    if carer.masked:  # The players do not know a veiled foe's skills.
        return f"left with {text.name(carer)}"
    if inability_to_care(carer) or not carer.is_with(patient):
        return f"unattended while {text.name(carer)} cannot come"
    if not has_any(carer, MEDICAL):
        return f"unattended but for {text.name(carer)}’s cures"
    place = f" ({patient.bed.location})" if patient.bed.location and patient.distributed else ""
    return f"attended by {text.name(carer)}{place}"


def restraint_without_clock(character: Character) -> str:
    """Their restraint, such as `helpless`, unless one of their clocks causes it and so names it already."""
    restraint = character.restraint
    if restraint and not any(clock.handicap.restraint is restraint for clock in character.clocks):
        return f"**{restraint}**"
    return ""


def restraints_first(character: Character) -> list[Condition]:
    """Their running conditions, beginning with those that keep them from acting."""
    return sorted(running(character), key=lambda each: not each.handicap.restraint)


def lasting_labels(character: Character) -> list[str]:
    """The labels of their permanent effects, with missing and useless limbs first."""
    lasting = [each for each in character.effects if is_lasting(each) and each.kind is not EffectKind.OLD_BREAK]
    lasting.sort(key=lambda each: not each.handicap.limb)
    return [text.clip(text.escape(label(each)), 60) for each in lasting]


def untracked_rules(character: Character) -> list[str]:
    """The rules of their criticals that the bot does not track and that apply now, such as `walks only with help`."""
    if character.death:
        return []
    stunned_by = {clock.source for clock in character.clocks if isinstance(clock, Stun)}
    this_fight = {critical.id for critical in character.fresh_criticals}
    found = []
    for injury in character.injuries:
        still_applies = not isinstance(injury, MinorCritical) or injury.source in stunned_by
        if still_applies and (entry := BY_ENTRY.get(injury.entry)):
            found.append(entry.meanwhile)
        if injury.entry in FLEEING_ENTRIES and injury.source in this_fight and not character.is_down:
            found.append("must flee if able")
    found += [
        BY_ENTRY[each.entry].afterwards
        for each in character.clocks
        if isinstance(each, Weakness) and each.entry in BY_ENTRY
    ]
    return list(dict.fromkeys(filter(None, found)))


def outlook(view: View, character: Character, most: int = 6) -> list[str]:
    """The risk of death, what hinders them, and the first few of their running conditions."""
    attacks, now = attacks_if_used(view, character), view.now
    if not character.conditions:
        return attacks
    conditions = restraints_first(character)
    facts = [risk_of_death(character, now), restraint_without_clock(character), *attacks]
    facts += [brief(character, each, now) for each in conditions[:most]]
    if len(conditions) > most:
        facts.append(f"{len(conditions) - most} more")
    return [each for each in facts if each]
