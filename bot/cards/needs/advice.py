"""A character's needs in words. The buttons that meet them are in `buttons`."""

from collections.abc import Iterator
from typing import NamedTuple, assert_never

from bot.cards.core.card import Button, Menu
from bot.cards.core.text import escape, signed
from bot.cards.needs.buttons import buttons_for, effect_name, end_fight, next_round, without_repeats
from bot.cards.needs.criticals import critical_controls, critical_words
from bot.cards.wording.descriptions import in_rounds
from rules.campaign.character import Category, Character, FreshCritical, Pool, Side
from rules.campaign.conditions import (
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Effect,
    Fracture,
    Infection,
    MinorCritical,
    OtherInjury,
    UnnamedCritical,
)
from rules.campaign.death import Death
from rules.campaign.strikes import PendingHit
from rules.gametime import count, span
from rules.injuries.bleeding import is_bleeding_or_drained
from rules.injuries.criticals import only_sudden_death
from rules.needs import Need, Wait, needs_of
from rules.treatment.coma import can_still_be_attended, next_chance
from rules.treatment.first_aid import FIRST_AID_DICE, aid_for
from rules.treatment.modifiers import FIELD_TREATMENT, PER_DAY_UNSET, next_day_lost
from rules.treatment.plan import Site
from rules.views import View

_STAUNCHING = {
    None: "Staunch the bleeding: an Int test, once a round for each healer.",
    Wait.FOR_ANOTHER_TRY: "Every healer has tried to staunch it this round.",
    Wait.FOR_A_HEALER: "Nobody here is able to staunch it. A healing potion or spell would (`/heal potion`).",
}
_COMPLICATION_ADVICE = {
    ComplicationKind.INTERNAL_BLEEDING: "No treatment can reach it. Only a Fate Point will help, when the time comes.",
    ComplicationKind.GANGRENE: "Once it shows, `/treat amputation`.",
}
_INFECTION_TO_COME = "The infection can be treated once it shows. A carer tries each day."


class Advice(NamedTuple):
    lines: list[str]
    controls: list[Button | Menu]


def advise(view: View, patient: Character) -> Advice:
    """Everything that the patient needs next. A need has a button only if someone could meet it now."""
    needs = needs_of(view, patient)
    lines = [line_for(view, need) for need in needs]
    controls: list[Button | Menu] = []
    for need in needs:
        if isinstance(need.what, UnnamedCritical):
            controls += critical_controls(patient, need.what)
        else:
            controls += buttons_for(view, need)
    if not patient.death and is_bleeding_or_drained(patient):
        controls.append(next_round(view))
    elif patient.side is not Side.FOE and any(need.wait is Wait.FOR_THE_FIGHT_TO_END for need in needs):
        lines.append("Treatment waits until the fight is over.")
        controls.append(end_fight(view))
    if not patient.death and not patient.is_hostile_extra:
        lines += _outlook(view, patient)
    return Advice(list(dict.fromkeys(filter(None, lines))), without_repeats(controls))


def line_for(view: View, need: Need) -> str:
    patient, what = need.patient, need.what
    match what:
        case Death():
            left = (
                f"{count(patient.fate, 'Fate Point')} left"
                if patient.fate
                else "They have no Fate; the GM may allow it"
            )
            return f"A Fate Point cancels this death. {left}."
        case FreshCritical():
            return "Until the fight is over, a Fate Point cancels this critical."
        case PendingHit():
            return f"⏳ {count(len(view.fighter(patient).hits), 'hit')} to answer, the first on the {what.location}."
        case UnnamedCritical():
            return _critical(patient, what)
        case Effect():
            return _hazard(patient, what, view.now)
        case Bleeding():
            return _STAUNCHING[need.wait]
        case Fracture():
            return f"Field treatment within the hour gives {signed(FIELD_TREATMENT.value)} to set it."
        case Site(injury=Fracture()) if need.wait is Wait.FOR_A_HEALER:
            return f"Nobody here is able to set the {what.location}. Without a surgeon, `/rest` lets the time run out."
        case Site():
            return _operation(view, what)
        case OtherInjury() | Infection() if what.retry_at > view.now:
            return f"`/treat {aid_for(what)}` can be tried again in {span(what.retry_at - view.now)}."
        case OtherInjury() | Infection():
            return f"`/treat {aid_for(what)}`: an Int test, once a day."
        case Pool():
            return _first_aid(patient, what, view.now)
        case _:
            assert_never(what)


def _critical(patient: Character, critical: UnnamedCritical) -> str:
    line = f"Roll the {critical_words(patient, critical)}."
    if more := len(patient.all_of(UnnamedCritical)) - 1:
        line += f" {more} more to come after this one."
    return f"{line} After the earlier one, it is Sudden Death." if only_sudden_death(patient) else line


def _hazard(patient: Character, effect: Effect, now: int) -> str:
    name, left = escape(effect_name(patient, effect)), effect.ends and in_rounds(effect.ends - now)
    if not effect.loses:
        return f"{name} kills in {left}, unless the GM ends it."
    until = f"for {left}, unless the GM ends it sooner" if left else "until the GM ends it"
    return f"{name} costs W each round, {until}."


def _operation(view: View, site: Site) -> str:
    line, injury = f"`/treat {site.procedure}`" + (f" for the {site.location}" if site.location else ""), site.injury
    uses_tables = view.settings.treatment == "tables"
    if uses_tables and isinstance(injury, Fracture) and (harder := next_day_lost(injury, view.now)) < injury.ends:
        line += f". Each day's delay is {signed(PER_DAY_UNSET)}; the next falls in {span(harder - view.now)}"
    return f"{line}."


def _first_aid(patient: Character, pool: Pool, now: int) -> str:
    place = f" to the {pool.location}" if pool.location else ""
    if pool.aid_retry_at > now:
        return f"Healing waits for first aid, which can be tried again in {span(pool.aid_retry_at - now)}."
    if patient.category_of(pool) is Category.LIGHT:
        return f"First aid{place} may restore {FIRST_AID_DICE.text} W."
    # A minor critical's own label says that it needs first aid.
    return "" if patient.injuries_in(pool) else f"Needs first aid{place} to start healing."


def _outlook(view: View, patient: Character) -> Iterator[str]:
    """What nobody can act on yet: comas, convalescence and complications to come."""
    for coma in patient.all_of(Coma):
        if coma.next_roll <= coma.ends:
            yield _coma_risk(view, patient, coma)
    if patient.laid_up and patient.all_of(MinorCritical):
        yield "The new critical takes first aid, once they are up."
    if complications := patient.all_of(Complication):
        worst = max(complications, key=lambda each: each.what is ComplicationKind.INTERNAL_BLEEDING)
        yield _COMPLICATION_ADVICE.get(worst.what, _INFECTION_TO_COME)


def _coma_risk(view: View, patient: Character, coma: Coma) -> str:
    flat = view.settings.coma == "flat"
    alone, attended = (next_chance(coma.chance, attended=each, flat=flat) for each in (False, True))
    if can_still_be_attended(patient, coma, view.now):
        return f"This week: **{alone}%** to die, or **{attended}%** if attended every day."
    return f"This week: **{alone}%** to die. Daily care lowers the risk from next week."
