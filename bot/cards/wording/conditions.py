"""Words for injuries, clocks and effects."""

from msgspec.structs import replace

from bot.cards.wording.text import bar, escape, sentence, signed
from rules.body import ARMS, LEGS
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Blackout,
    Bleeding,
    Cause,
    Coma,
    Complication,
    ComplicationKind,
    Condemned,
    Condition,
    Convalescence,
    Death,
    Effect,
    EffectKind,
    Fracture,
    Infection,
    Injury,
    MinorCritical,
    OtherInjury,
    Sleep,
    Strapping,
    UnnamedCritical,
)
from rules.campaign.current import changes_of, missing_limbs
from rules.gametime import span
from rules.profile import Profile
from rules.timeline.clocks import end_of
from rules.treatment.operation import OPERATION_TIME

_EFFECTS = {
    EffectKind.MIGRAINES: "migraines",
    EffectKind.LOW_BLOOD_PRESSURE: "low blood pressure",
    EffectKind.CLOT: "clot on the lung",
    EffectKind.LOCKING: "locks at times",
    EffectKind.STIFF: "stiff",
    EffectKind.DISABLED: "disabled",
    EffectKind.USELESS: "useless",
    EffectKind.MISSING: "missing",
    EffectKind.OLD_BREAK: "has an old break",
    EffectKind.MIGRAINE_ATTACK: "migraine attack",
    EffectKind.GROGGY: "groggy",
    EffectKind.LOCKED: "locked",
}
_ONE_ARMED = "Dex and BS halved; no shield, bow or two-handed weapon; may have to fight wrong-handed"
# What the changes to characteristics do not already say: for an arm or the whole body, then for a leg.
_MEANINGS = {
    EffectKind.MIGRAINES: ("a test of Ld, Int, Cl, WP or Fel brings one on", ""),
    EffectKind.LOW_BLOOD_PRESSURE: ("faints on failing a Cl test by more than 30", ""),
    EffectKind.LOCKING: ("on failing a Dex test by 30", "on failing an I test by 30"),
    EffectKind.USELESS: (_ONE_ARMED, "M halved; needs a crutch"),
    EffectKind.MISSING: (_ONE_ARMED, "M halved, I −20"),
    EffectKind.OLD_BREAK: ("−20 to set it again", "−20 to set it again"),
    EffectKind.MIGRAINE_ATTACK: ("every percentage −5", ""),
    EffectKind.GROGGY: ("percentages −10; M, S, T and A −1", ""),
}
_COMPLICATIONS = {
    ComplicationKind.INTERNAL_BLEEDING: ("bleeds inside", "dies in"),
    ComplicationKind.GANGRENE: ("is festering", "must come off in"),
    ComplicationKind.INFECTION: ("infection brewing", "shows in"),
    ComplicationKind.STUMP_INFECTION: ("infection brewing", "shows in"),
}
_DEATHS = {
    Cause.CRITICAL: "killed by the blow",
    Cause.BLOOD_LOSS: "bled to death",
    Cause.NO_OPERATION: "died waiting for a surgeon",
    Cause.OPERATION: "died on the table",
    Cause.INTERNAL_BLEEDING: "died of internal bleeding",
    Cause.COMA: "slipped away without waking",
}
_ICONS = {
    UnnamedCritical: "💥",
    MinorCritical: "💥",
    Bleeding: "🩸",
    Fracture: "🦴",
    Condemned: "🪚",
    OtherInjury: "🤕",
    Infection: "🦠",
    Sleep: "💤",
    Coma: "🕯️",
    Convalescence: "🛏️",
    Strapping: "🩹",
    Blackout: "💫",
    Complication: "⏳",
    Effect: "🔸",
}


def how_died(death: Death) -> str:
    return _DEATHS[death.cause] + (f" ({escape(death.note)})" if death.note else "")


def changes_text(changes: Profile) -> str:
    return ", ".join(f"{stat}\xa0{signed(change)}" for stat, change in changes.items())


def label(condition: Condition) -> str:
    """A few plain words, such as `left leg strapped`. A GM's own effect is named by its note, unescaped."""
    place = f"{condition.location} " if condition.location else ""
    match condition:
        case UnnamedCritical():
            return f"{place}critical, not yet named"
        case MinorCritical():
            return f"{place}critical, nothing lasting"
        case Bleeding():
            state = "staunched" if condition.staunched else f"bleeding {condition.loss} a round"
            return (
                f"{place}severed, {state}" if condition.stump else f"{place}{'bleeding ' * condition.staunched}{state}"
            )
        case Fracture():
            return place + ("dislocated" if condition.dislocated else "broken")
        case Condemned():
            return f"{place}must come off"
        case OtherInjury():
            return f"{place or 'other '}injury"
        case Infection():
            return f"{place}infected"
        case Strapping():
            return f"{place}strapped"
        case Complication():
            inside = condition.what is ComplicationKind.INTERNAL_BLEEDING
            return ("" if inside else place) + _COMPLICATIONS[condition.what][0]
        case Effect(kind=EffectKind.CUSTOM):
            return condition.note or changes_text(condition.changes) or "effect"
        case Effect():
            return place + _EFFECTS[condition.kind]
        case Blackout():
            return f"unconscious ({'fainted' if condition.groggy_for else 'knocked out'})"
    return {Sleep: "asleep", Coma: "in a coma", Convalescence: "convalescence"}[type(condition)]


def state(condition: Condition, now: int) -> str:
    """The label as it stands now, safe for markdown."""
    if isinstance(condition, Convalescence) and not condition.held and condition.starts <= now:
        return "convalescing"
    return escape(label(condition)) if isinstance(condition, Effect) else label(condition)


def countdown(condition: Condition, now: int) -> str:
    if isinstance(condition, Convalescence) and (condition.held or condition.starts > now):
        when = "once cured" if condition.held else f"starting in {span(condition.starts - now)}"
        return f"{span(condition.ends - condition.starts)}, {when}"
    ends = end_of(condition)
    if ends is None:
        return ""
    if isinstance(condition, Bleeding):
        return f"dies in {span(ends - now)}" if condition.staunched else f"{span(ends - now)} to operate"
    if isinstance(condition, Fracture):
        return f"{span(ends - now)} to set it"
    if isinstance(condition, Complication):
        return f"{_COMPLICATIONS[condition.what][1]} {span(ends - now)}"
    return f"{span(ends - now)} left"


def brief(condition: Condition, now: int) -> str:
    clock = countdown(condition, now)
    return f"{state(condition, now)} ({clock})" if clock else state(condition, now)


def detail(character: Character, condition: Condition, now: int) -> str:
    match condition:
        case Effect(EffectKind.MISSING, limb) if limb in LEGS and missing_limbs(character).issuperset(LEGS):
            return "without both, M 1 and I −50"
        case Effect(EffectKind.MISSING, limb) if limb in ARMS and missing_limbs(character).issuperset(ARMS):
            return "without both, Dex, BS and WS 0"
        case Effect():
            meaning = _MEANINGS.get(condition.kind, ("", ""))[condition.location in LEGS]
            unnamed = condition.kind is EffectKind.CUSTOM and not condition.note
            return meaning or ("" if unnamed else changes_text(changes_of(character, condition)))
        case Fracture():
            return "useless until set" + ("; splinted" if condition.field_treatment == "worked" else "")
        case Strapping():
            return "useless for now" + (f", then {_EFFECTS[condition.leaves]}" if condition.leaves else "")
        case Sleep() if now - condition.starts < OPERATION_TIME:
            return f"with the operation's {span(OPERATION_TIME)}"
        case Condemned():
            return "useless"
        case Infection():
            return "only every second day heals"
        case Coma() if condition.next_roll <= condition.ends:
            return f"rolls for life in {span(condition.next_roll - now)}"
    return ""


def describe(character: Character, condition: Condition, now: int) -> str:
    """A line for the condition, and under it a bar for its clock, which empties as time runs out."""
    if isinstance(condition, Convalescence) and any(
        each.what is ComplicationKind.STUMP_INFECTION and each.location is condition.location
        for each in character.all_of(Complication)
    ):
        condition = replace(condition, held=True)  # Those who can see the infection coming know that it will wait.
    facts = [f"**{sentence(state(condition, now))}**"]
    if isinstance(condition, Injury):
        facts += [f"crit\xa0+{condition.critical}" * bool(condition.critical), escape(condition.note)]
    text = f"{_ICONS[type(condition)]} {' · '.join(filter(None, [*facts, detail(character, condition, now)]))}"
    if not isinstance(condition, Infection) and (clock := countdown(condition, now)):
        ends = end_of(condition)
        text += f"\n{bar(ends - now, ends - condition.starts) if ends else bar(1, 1)} {clock}"
    return text
