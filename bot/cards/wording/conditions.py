"""Words for injuries, clocks and effects. `words_for` is the one table, and mypy holds it to every kind."""

from typing import NamedTuple, assert_never

from bot.cards.diagram.figure import Mark
from bot.cards.wording.handicaps import (
    EFFECT_NAMES,
    changes_text,
    cost_of_losing,
    effect_meaning,
    handicap_text,
    limb_cost,
)
from bot.cards.wording.text import bar, escape, sentence
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Afterwards,
    Blackout,
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Condemned,
    Condition,
    Convalescence,
    Effect,
    Fracture,
    Infection,
    Injury,
    MinorCritical,
    OtherInjury,
    Sleep,
    Strapping,
    Stun,
    UnnamedCritical,
    Weakness,
)
from rules.campaign.death import Cause, Death
from rules.campaign.effects import EffectKind
from rules.campaign.handicaps import Restraint
from rules.gametime import ROUND, count, span
from rules.timeline.clocks import waits_for_cure
from rules.treatment.operation import OPERATION_TIME


class Words(NamedTuple):
    """`label` is plain text, and may hold a GM's note. The rest is markdown."""

    icon: str
    label: str
    # What is said when it ends.
    ending: str = ""
    # What its handicap does not already say.
    meaning: str = ""
    # What its clock is counting down to.
    clock: str = "{} left"
    # The unit of the dice that gave its length.
    unit: str = "hour"
    mark: Mark | None = None
    # Whether the label already says all that its handicap does.
    names_handicap: bool = False
    # What its kind is called, where the label does not say.
    noun: str = ""


_DEATHS = {
    Cause.CRITICAL: "killed by the blow",
    Cause.BLOOD_LOSS: "bled to death",
    Cause.NO_OPERATION: "died waiting for a surgeon",
    Cause.OPERATION: "died on the table",
    Cause.INTERNAL_BLEEDING: "died of internal bleeding",
    Cause.COMA: "slipped away without waking",
    Cause.HAZARD: "succumbed",
}
_LONGEST_IN_ROUNDS = 12 * ROUND


def how_died(death: Death) -> str:
    return _DEATHS[death.cause] + (f" ({escape(death.note)})" if death.note else "")


def words_for(condition: Condition) -> Words:
    place = f"{condition.location} " if condition.location else ""
    match condition:
        case UnnamedCritical():
            return Words("💥", f"{place}critical, not yet resolved", mark=Mark.INJURED)
        case MinorCritical():
            return Words("💥", f"{place}critical, needs first aid", mark=Mark.INJURED)
        case Bleeding():
            return _bleeding(condition, place)._replace(noun="bleeding")
        case Fracture():
            state, mark = ("dislocated", Mark.DISLOCATED) if condition.dislocated else ("broken", Mark.BROKEN)
            ending = f"Nobody set the {condition.location} in time"
            meaning = "splinted" if condition.field_treatment == "worked" else ""
            return Words("🦴", place + state, ending, meaning=meaning, clock="{} to set it", mark=mark, noun="fracture")
        case Condemned():
            return Words("🪚", f"{place}must come off", mark=Mark.CONDEMNED, noun="condemned")
        case OtherInjury():
            return Words("🤕", f"{place or 'other '}injury", "**The injury is seen to**", mark=Mark.INJURED)
        case Infection():
            ending, meaning = "**The infection is cured**", "only every second day heals"
            return Words("🦠", f"{place}infected", ending, meaning=meaning, mark=Mark.INFECTED, noun="infection")
        case Sleep():
            return Words("💤", "asleep", "Wakes", names_handicap=True, noun="sleep")
        case Coma():
            return Words("🕯️", "in a coma", "Wakes", names_handicap=True, noun="coma")
        case Blackout():
            how = "fainted" if condition.groggy_for else "knocked out"
            return Words("💫", f"unconscious ({how})", "Wakes", names_handicap=True, noun="blackout")
        case Convalescence():
            return Words("🛏️", "convalescence", "Convalescence is over", unit="day")
        case Strapping():
            ending = f"The strapping comes off the {condition.location}"
            return Words("🩹", f"{place}strapped", ending, unit="week", mark=Mark.STRAPPED, noun="strapping")
        case Stun():
            return _stun(condition, place)._replace(noun="stun")
        case Weakness():
            return Words("🐌", "weakened", "Strength returns", unit="week", noun="weakness")
        case Complication():
            return _complication(condition, place)._replace(noun="complication")
        case Effect():
            return _effect(condition, place)._replace(noun="effect")
        case _:
            assert_never(condition)


def _bleeding(bleeding: Bleeding, place: str) -> Words:
    if bleeding.staunched:
        label = f"{place}severed, staunched" if bleeding.stump else f"{place}bleeding staunched"
        return Words("🩸", label, clock="dies in {}", mark=Mark.STAUNCHED)
    if bleeding.kills_at or not bleeding.loss:
        return Words("🩸", f"{place}bleeding from an artery", clock="dies in {}", mark=Mark.BLEEDING)
    label = f"{place}{'severed, ' if bleeding.stump else ''}bleeding {bleeding.loss} a round"
    return Words("🩸", label, clock="{} to operate", mark=Mark.BLEEDING)


def _stun(stun: Stun, place: str) -> Words:
    handicap, unit = stun.handicap, "hour" if stun.injury else "round"
    if handicap.limb:
        ending, meaning = f"Feeling returns to the {stun.location}", limb_cost(stun.location)
        return Words(
            "💫", f"{place}useless", ending, meaning=meaning, unit=unit, mark=Mark.USELESS, names_handicap=True
        )
    endings: dict[Restraint | None, str] = {Restraint.HELPLESS: "Can move again", Restraint.PARRY: "Can attack again"}
    ending = endings.get(handicap.restraint, "The numbness passes")
    meaning = "treatment ends it sooner" if stun.injury else ""
    return Words("💫", handicap_text(handicap), ending, meaning=meaning, unit=unit, names_handicap=True)


def _complication(complication: Complication, place: str) -> Words:
    match complication.what:
        case ComplicationKind.INTERNAL_BLEEDING:
            return Words("⏳", "bleeds inside", clock="dies in {}")
        case ComplicationKind.GANGRENE:
            return Words("⏳", f"{place}is festering", clock="must come off in {}")
        case ComplicationKind.INFECTION | ComplicationKind.STUMP_INFECTION:
            return Words("⏳", f"{place}infection brewing", clock="shows in {}")


def _effect(effect: Effect, place: str) -> Words:
    if effect.kind is not EffectKind.CUSTOM:
        mark = {EffectKind.USELESS: Mark.USELESS, EffectKind.MISSING: Mark.MISSING}.get(effect.kind)
        return Words("🔸", place + EFFECT_NAMES[effect.kind], mark=mark, names_handicap=True)
    label = effect.note or changes_text(effect.changes) or "an effect"
    meaning = f"loses {effect.loses} W a round" if effect.loses else ""
    if meaning and effect.location:
        meaning += f" from the {effect.location}"
    icon, clock = ("☠️", "dies in {}") if effect.fatal else ("🔥" if effect.loses else "🔸", "{} left")
    return Words(icon, label, meaning=meaning, clock=clock, names_handicap=not effect.note)


def label(condition: Condition) -> str:
    """A few plain words, such as `left leg strapped`. A GM's own effect is named by its note, unescaped."""
    return words_for(condition).label


def ending(condition: Condition) -> str:
    words = words_for(condition)
    return words.ending or f"Over: {escape(words.label)}"


def _state(character: Character, condition: Condition, now: int, *, words: Words) -> str:
    """The label as it stands now, safe for markdown."""
    if isinstance(condition, Convalescence) and not waits_for_cure(character, condition) and condition.starts <= now:
        return "convalescing"
    parries = isinstance(condition, Stun) and condition.handicap.restraint is Restraint.PARRY
    if parries and character.restraint is not Restraint.PARRY:
        return "then may only parry"
    return escape(words.label)


def countdown(character: Character, condition: Condition, now: int, *, words: Words) -> str:
    """What is left on its clock, or nothing if it has none."""
    if isinstance(condition, Convalescence):
        length = span(condition.ends - condition.starts)
        if waits_for_cure(character, condition):
            return f"{length}, after the infection"
        if condition.starts > now:
            return f"{length}, starting in {span(condition.starts - now)}"
    ends = condition.due_at if isinstance(condition, Bleeding) else condition.ends_at
    if ends is None:
        return ""
    if isinstance(condition, Stun) and ends - now <= _LONGEST_IN_ROUNDS:
        if worse := _worse_stun(character, condition):
            return count(-((worse.ends - ends) // ROUND), "round")
        more = (ends - now - 1) // ROUND
        return count(more, "more round") if more else "this round"
    set_in_rounds = isinstance(condition, Bleeding) or (
        isinstance(condition, Effect) and condition.kind is EffectKind.CUSTOM
    )
    return words.clock.format(in_rounds(ends - now) if set_in_rounds else span(ends - now))


def _worse_stun(character: Character, stun: Stun) -> Stun | None:
    """The stun that leaves them helpless for the first part of this one, in which they may only parry."""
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
    words = words_for(condition)
    state, clock = _state(character, condition, now, words=words), countdown(character, condition, now, words=words)
    return f"{state} ({clock})" if clock else state


def details(character: Character, condition: Condition) -> list[str]:
    """What it costs now and what it will leave, in numbers."""
    words = words_for(condition)
    found = [words.meaning]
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
                for kind in condition.marks
            ]
    if isinstance(condition, Injury) and condition.afterwards:
        found.append(f"once treated, {_afterwards(condition.afterwards)}")
    return [each for each in found if each]


def _handicap(character: Character, condition: Condition) -> str:
    """What it does, and until when if its clock does not say."""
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


def _notes_of_the_moment(condition: Condition, now: int) -> list[str]:
    match condition:
        case Sleep() if now - condition.starts < OPERATION_TIME:
            return [f"counting the operation's {span(OPERATION_TIME)}"]
        case Coma() if condition.next_roll <= condition.ends:
            return [f"rolls for life in {span(condition.next_roll - now)}"]
        case Effect(secret=True):
            return ["shows, and counts, once they are up"]
    return []


def describe(character: Character, condition: Condition, now: int) -> str:
    """A line for the condition, and under it a bar for its clock, which empties as time runs out."""
    words = words_for(condition)
    facts = [f"**{sentence(_state(character, condition, now, words=words))}**"]
    if isinstance(condition, Injury):
        facts += [
            f"crit\xa0+{condition.critical}" if condition.critical else "",
            escape(condition.entry),
            escape(condition.note),
        ]
    facts += [*details(character, condition), *_notes_of_the_moment(condition, now)]
    line = f"{words.icon} {' · '.join(filter(None, facts))}"
    if isinstance(condition, Infection) or not (clock := countdown(character, condition, now, words=words)):
        return line
    if isinstance(condition, Stun) and not condition.injury:
        return f"{line} · {clock}"
    ends = condition.ends_at
    return f"{line}\n{bar(ends - now, ends - condition.starts) if ends else bar(1, 1)} {clock}"
