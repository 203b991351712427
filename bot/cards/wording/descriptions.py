"""A condition as it stands now: what is left on its clock, and what it costs in numbers."""

from bot.cards.core.text import bar, dice, escape, sentence
from bot.cards.wording.conditions import label, words_for
from bot.cards.wording.entries import BY_ENTRY
from bot.cards.wording.handicaps import EFFECT_NAMES, cost_of_losing, effect_meaning, handicap_text
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Afterwards,
    Bleeding,
    Coma,
    Complication,
    Condition,
    Convalescence,
    Effect,
    Infection,
    Injury,
    OtherInjury,
    Sleep,
    Strapping,
    Stun,
)
from rules.campaign.effects import EffectKind
from rules.campaign.handicaps import Restraint
from rules.events import Began
from rules.gametime import ROUND, WEEK, count, span
from rules.timeline.clocks import waits_for_cure
from rules.treatment.coma import LONGEST_COMA
from rules.treatment.operation import OPERATION_TIME

_LONGEST_IN_ROUNDS = 12 * ROUND


def label_for(character: Character, condition: Condition) -> str:
    """Its label, escaped. A stun that allows parries counts only once a worse restraint is over."""
    parries = isinstance(condition, Stun) and condition.handicap.restraint is Restraint.PARRY
    if parries and character.restraint not in (None, Restraint.PARRY):
        return "then may only parry"
    return escape(label(condition))


def _state(character: Character, condition: Condition, now: int) -> str:
    if isinstance(condition, Convalescence) and not waits_for_cure(character, condition) and condition.starts <= now:
        return "convalescing"
    return label_for(character, condition)


def countdown(character: Character, condition: Condition, now: int) -> str:
    """What is left on its clock, or nothing if it has none."""
    if isinstance(condition, Convalescence):
        length = span(condition.ends - condition.starts)
        if waits_for_cure(character, condition):
            return f"{length}, after the infection"
        if condition.starts > now:
            return f"{length}, starting in {span(condition.starts - now)}"
    ends = condition.due_at if isinstance(condition, Bleeding) else condition.ends_at
    if ends is None or (character.masked and isinstance(condition, Coma)):
        return ""
    if isinstance(condition, Stun) and ends - now <= _LONGEST_IN_ROUNDS:
        if worse := _worse_stun(character, condition):
            return count(-((worse.ends - ends) // ROUND), "round")
        more = (ends - now - 1) // ROUND
        return count(more, "more round") if more else "this round"
    is_custom = isinstance(condition, Effect) and condition.kind is EffectKind.CUSTOM
    set_in_rounds = is_custom or isinstance(condition, Bleeding)
    return words_for(condition).clock.format(in_rounds(ends - now) if set_in_rounds else span(ends - now))


def _worse_stun(character: Character, stun: Stun) -> Stun | None:
    """If this stun allows only parries, a shorter stun that leaves them helpless until it ends."""
    if stun.handicap.restraint is not Restraint.PARRY:
        return None
    helpless = [each for each in character.all_of(Stun) if each.handicap.restraint is Restraint.HELPLESS]
    last = max(helpless, key=lambda each: each.ends, default=None)
    return last if last and last.ends < stun.ends else None


def in_rounds(seconds: int) -> str:
    """A length as a fight counts it, unless it is too long for that.

    >>> in_rounds(60), in_rounds(600)
    ('6 rounds', '10 minutes')
    """
    return count(-(-seconds // ROUND), "round") if seconds <= _LONGEST_IN_ROUNDS else span(seconds)


def brief(character: Character, condition: Condition, now: int) -> str:
    """Its label and the time left, for a list.

    A stunned limb is `numb` here, since `useless` would read as permanent.
    """
    is_numb = isinstance(condition, Stun) and condition.handicap.limb
    state = f"{condition.location} numb" if is_numb else _state(character, condition, now)
    clock = countdown(character, condition, now)
    return f"{state} ({clock})" if clock else state


def details(character: Character, condition: Condition) -> list[str]:
    """Its penalties now, and those that it will leave behind."""
    words = words_for(condition)
    holds_up = isinstance(condition, Infection) and any(each.held for each in character.all_of(Convalescence))
    found = ["the convalescence waits for a cure" if holds_up else words.meaning]
    if not words.names_handicap:
        found.append(_handicap(character, condition))
    match condition:
        case Effect(kind=EffectKind.MISSING) if condition.location:
            found.append(cost_of_losing(character, condition.location))
        case Effect() if condition.kind is not EffectKind.CUSTOM:
            found.append(effect_meaning(condition.kind, condition.location, character.left_handed))
        case Strapping():
            found += [
                f"then {EFFECT_NAMES[kind]}: {effect_meaning(kind, condition.location, character.left_handed)}"
                for kind in condition.lasting_effects
            ]
    if isinstance(condition, Injury) and condition.afterwards:
        found.append(f"once treated, {_afterwards(condition.afterwards)}")
    return [each for each in found if each]


def _handicap(character: Character, condition: Condition) -> str:
    """Its penalties, and what ends them if that is a treatment."""
    words = handicap_text(condition.handicap, condition.location, character.left_handed)
    if words and isinstance(condition, Bleeding):
        return f"until operated on, {words}"
    if words and isinstance(condition, OtherInjury):
        return f"until treated, {words}"
    return words


def _afterwards(afterwards: Afterwards) -> str:
    facts = []
    if afterwards.lasting:
        facts.append(f"{EFFECT_NAMES[afterwards.lasting]} ({effect_meaning(afterwards.lasting, None)})")
    if afterwards.halved_weeks:
        facts.append(f"all but W halved for {count(afterwards.halved_weeks, 'week')}")
    if afterwards.convalescence_weeks:
        facts.append(f"{count(afterwards.convalescence_weeks, 'week')} in bed")
    return " and ".join(facts)


def _current_notes(condition: Condition, now: int) -> list[str]:
    match condition:
        case Sleep() if now - condition.starts < OPERATION_TIME:
            return [f"counting the operation's {span(OPERATION_TIME)}"]
        case Coma() if condition.next_roll <= condition.ends:
            return [f"rolls for life in {span(condition.next_roll - now)}"]
        case Effect(secret=True):
            return ["shows, and counts, once they are up"]
    return []


def how_long(began: Began) -> str:
    """A new clock's duration, with the dice or the rule that set it."""
    condition, roll = began.condition, began.roll
    if isinstance(condition, Coma):
        return f"{count((condition.ends - condition.starts) // WEEK, 'week')}: {LONGEST_COMA} − T, at least 1"
    if not roll:
        return ""
    unit = words_for(condition).unit
    length = f"{dice(roll)} {unit if roll.total == 1 else unit + 's'}"
    return f"{length} after the operation" if isinstance(condition, Complication) else length


def _origin(injury: Injury) -> str:
    """The critical chart's entry, such as `Leg 9`, with its name unless the injury's label has that already."""
    entry = None if isinstance(injury, OtherInjury) else BY_ENTRY.get(injury.entry)
    return f"{injury.entry}: {entry.name}" if entry else escape(injury.entry)


def describe(character: Character, condition: Condition, now: int, began: Began | None = None) -> str:
    """A line for the condition, and under it a bar for its clock. One that just `began` also shows its dice."""
    facts = [f"**{sentence(_state(character, condition, now))}**"]
    if isinstance(condition, Injury):
        facts += [
            f"crit\xa0+{condition.critical}" if condition.critical else "",
            _origin(condition),
            escape(condition.note),
        ]
    if began:
        facts.append(how_long(began))
    facts += [*details(character, condition), *_current_notes(condition, now)]
    line = f"{words_for(condition).icon} {' · '.join(filter(None, facts))}"
    if isinstance(condition, Infection) or not (clock := countdown(character, condition, now)):
        return line
    if isinstance(condition, Stun) and not condition.injury:
        return f"{line} · {clock}"
    ends = condition.ends_at
    return f"{line}\n{bar(ends - now, ends - condition.starts) if ends else bar(1, 1)} {clock}"
