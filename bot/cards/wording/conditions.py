"""Words for injuries, clocks and effects. mypy fails if `words_for` has no case for some kind of condition."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, assert_never

from bot.cards.core.text import clip, escape
from bot.cards.diagram.figure import Mark
from bot.cards.wording.entries import BY_ENTRY
from bot.cards.wording.handicaps import EFFECT_NAMES, changes_text, handicap_text, limb_cost
from rules.body import LIMBS
from rules.campaign.conditions import (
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


class Words(NamedTuple):
    """How cards speak of one condition. `label` is plain text, and may hold a GM's note. The rest is markdown."""

    icon: str
    label: str
    # What is said when it ends.
    ending: str = ""
    # Any consequence that the text of its handicap leaves out.
    meaning: str = ""
    # The template for the time that is left.
    clock: str = "{} left"
    # The unit in which its duration is rolled.
    unit: str = "hour"
    mark: Mark | None = None
    # Whether the label describes the handicap, which is then not repeated.
    names_handicap: bool = False
    # A name for this kind of condition, such as `fracture`, if the label is not one.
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
            return _bleeding(condition, place)._replace(noun="bleeding", unit="round")
        case Fracture():
            state, mark = ("dislocated", Mark.DISLOCATED) if condition.dislocated else ("broken", Mark.BROKEN)
            ending = f"Nobody set the {condition.location} in time"
            meaning = "splinted" if condition.field_treatment == "worked" else ""
            return Words("🦴", place + state, ending, meaning=meaning, clock="{} to set it", mark=mark, noun="fracture")
        case Condemned():
            return Words("🪚", f"{place}must come off", mark=Mark.CONDEMNED, noun="condemned")
        case OtherInjury():
            kind = name = f"{place or 'other '}injury"
            if entry := BY_ENTRY.get(condition.entry):
                name = f"{place if condition.location in LIMBS else ''}injury ({entry.name.lower()})"
            return Words("🤕", name, "**The injury is seen to**", mark=Mark.INJURED, noun=kind)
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
        return Words("🩸", label, clock="dies in {} without an operation", mark=Mark.STAUNCHED)
    if bleeding.kills_at or not bleeding.loss:
        return Words("🩸", f"{place}bleeding from an artery", clock="dies in {} unless staunched", mark=Mark.BLEEDING)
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
    icon, clock = ("☠️", "dies in {}") if effect.fatal else ("🔻" if effect.loses else "🔸", "{} left")
    return Words(icon, label, meaning=meaning, clock=clock, names_handicap=not effect.note)


def label(condition: Condition) -> str:
    """A few plain words, such as `left leg strapped`. A GM's own effect is named by its note, unescaped."""
    return words_for(condition).label


def distinct_labels(conditions: Sequence[Condition], longest: int) -> list[str]:
    """Their labels, clipped to `longest`. Duplicates are numbered, as in `Fire (2)`."""
    labels = [clip(label(each), longest) for each in conditions]
    totals, seen, names = Counter(labels), Counter[str](), []
    for each in labels:
        seen[each] += 1
        names.append(f"{each} ({seen[each]})" if totals[each] > 1 else each)
    return names


def ending(condition: Condition) -> str:
    words = words_for(condition)
    return words.ending or f"Over: {escape(words.label)}"
