"""The treatment that a character needs next, in words and as buttons, the nearest deadline first."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.cards.core.card import Button, Menu
from bot.cards.core.text import escape, short_name, signed
from bot.cards.needs.criticals import critical_controls
from bot.cards.wording.conditions import distinct_labels
from bot.cards.wording.descriptions import in_rounds
from bot.cards.wording.standing import NO_DEADLINE
from bot.orders.gm import Overrule, checksum_of
from bot.orders.harm import SpendFate
from bot.orders.time import EndFight, NextRound
from bot.orders.treatment import GiveAid, HireDoctor, PreviewOperation, short_id
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Pool, Side
from rules.campaign.conditions import (
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Effect,
    Fracture,
    MinorCritical,
    OtherInjury,
    UnnamedCritical,
)
from rules.fate import cancellable
from rules.gametime import ROUND, count, span
from rules.injuries.bleeding import kills_at, open_wounds
from rules.injuries.criticals import only_sudden_death
from rules.profile import Skill
from rules.tables import Procedure
from rules.treatment.choosing import have_all_tried, ready_for
from rules.treatment.coma import can_still_be_attended, next_chance
from rules.treatment.first_aid import FIRST_AID_DICE, Aid, Task, obstacle, open_tasks
from rules.treatment.modifiers import FIELD_TREATMENT, PER_DAY_UNSET, next_day_lost
from rules.treatment.plan import Operable, must_be_staunched_first, procedure_for, site_of

_LONGEST_NOTE = 24
_MOST_PATIENTS = 6
_MOST_DEATHS = 10
_COMPLICATION_ADVICE = {
    ComplicationKind.INTERNAL_BLEEDING: "No treatment can reach it. Only a Fate Point will help, when the time comes.",
    ComplicationKind.GANGRENE: "Once it shows, `/treat amputation`.",
}
_INFECTION_TO_COME = "The infection can be treated once it shows. A carer tries each day."


class _Step(NamedTuple):
    """A line of advice with its buttons. Steps are listed by `deadline`, a game time."""

    line: str
    controls: Sequence[Button | Menu] = ()
    deadline: int = NO_DEADLINE


class Advice(NamedTuple):
    lines: list[str]
    controls: list[Button | Menu]


def next_round(campaign: Campaign) -> Button:
    return Button("Next round", NextRound(campaign.now))


def advise(campaign: Campaign, patient: Character) -> Advice:
    """Everything that the patient needs next. A step has a button only if someone could take it now."""
    if patient.death:
        return _merged(list(_after_death(patient)))
    urgent = [*_criticals(campaign, patient), *_staunching(campaign, patient), *_hazards(campaign, patient)]
    if patient.is_hostile_extra:  # Nobody nurses one, so it gets only the advice that matters in a fight.
        return _merged([*urgent, *_fate(patient)])
    is_emergency = any(step.deadline <= campaign.now + ROUND for step in urgent)
    later = [*_operations(campaign, patient), *(() if is_emergency else _aid(campaign, patient))]
    if any(step.controls for step in (*urgent, *later)) and campaign.in_a_fight:
        must_wait = any(step.controls for step in later) and not is_emergency and patient.side is not Side.FOE
        later = [step._replace(controls=()) for step in later]
        if must_wait:
            later.append(
                _Step("That waits until the fight is over.", [Button("End the fight", EndFight(campaign.now))])
            )
    return _merged([*urgent, *later, *_waiting(campaign, patient), *_fate(patient)])


def _merged(steps: list[_Step]) -> Advice:
    """The steps by deadline, without duplicate lines or controls."""
    steps.sort(key=lambda step: step.deadline)
    by_label: dict[str, Button | Menu] = {}
    for step in steps:
        for control in step.controls:
            by_label.setdefault(control.label if isinstance(control, Button) else control.placeholder, control)
    return Advice(list(dict.fromkeys(step.line for step in steps if step.line)), list(by_label.values()))


def next_step(campaign: Campaign, patient: Character) -> Button | None:
    """The patient's most urgent button, with their name in its label, for a card about several characters."""
    for control in advise(campaign, patient).controls:
        if isinstance(control, Button) and not isinstance(control.order, NextRound | EndFight):
            treats_a_foe = patient.side is Side.FOE and isinstance(control.order, GiveAid | PreviewOperation)
            return None if treats_a_foe else with_name(control, patient)
    return None


def next_steps(campaign: Campaign, characters: list[Character]) -> list[Button | Menu]:
    """One button each: Spend Fate for the dead, and then the most urgent step for the first few of the living."""
    dead = sorted((each for each in characters if each.death), key=lambda each: not each.fate)
    living = [each for each in characters if not each.death]
    steps = (next_step(campaign, each) for each in (*dead[:_MOST_DEATHS], *living[:_MOST_PATIENTS]))
    # Keep only the first Hire a doctor button, since one doctor can treat them all.
    buttons = [*filter(None, steps)]
    spare = [each for each in buttons if isinstance(each.order, HireDoctor)][1:]
    return [each for each in buttons if each not in spare]


def with_name(button: Button, patient: Character) -> Button:
    return button._replace(label=f"{button.label}: {short_name(patient)}")


def hire_buttons(patient: Character) -> list[Button]:
    """The button to hire a doctor, unless the patient is a foe or hidden."""
    is_ours = patient.side is not Side.FOE and not patient.hidden
    return [Button("Hire a doctor (GM)", HireDoctor(patient.id))] if is_ours else []


def _button_or_hire(campaign: Campaign, patient: Character, task: Task, button: Button) -> list[Button]:
    return [button] if ready_for(campaign, patient, task) else hire_buttons(patient)


def _after_death(patient: Character) -> Iterator[_Step]:
    assert patient.death
    if not patient.fate and (not patient.is_companion or patient.masked):
        return
    left = f"{count(patient.fate, 'Fate Point')} left." if patient.fate else "No Fate is entered; the GM may allow it."
    button = Button(
        "Spend Fate" if patient.fate else "Spend Fate (GM)", SpendFate(patient.id, patient.death.at), "main"
    )
    yield _Step(f"A Fate Point cancels this death. {left}", [button])


def _fate(patient: Character) -> Iterator[_Step]:
    """Spend Fate to cancel a critical. It is offered for a real injury, and not for a stun."""
    critical = cancellable(patient)
    if not critical or not patient.fate:
        return
    if any(
        each.id in critical.injuries and not isinstance(each, UnnamedCritical | MinorCritical)
        for each in patient.injuries
    ):
        button = Button("Spend Fate", SpendFate(patient.id, critical=critical.id))
        yield _Step("Until the fight is over, a Fate Point cancels this critical.", [button])


def _criticals(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    if waiting := patient.all_of(UnnamedCritical):
        critical = waiting[0]
        place = f", {critical.location}" if critical.location else ""
        more = f" {len(waiting) - 1} more to come after this one." if len(waiting) > 1 else ""
        line = f"Roll the critical (+{critical.critical}{place}).{more}"
        if only_sudden_death(patient):
            line += " After the earlier one, it is Sudden Death."
        yield _Step(line, critical_controls(patient, critical), deadline=campaign.now)


def staunch_buttons(campaign: Campaign, patient: Character) -> list[Button]:
    """The button for the worst wound that someone could try to staunch now, if there is one."""
    wounds = (each for each in open_wounds(patient) if ready_for(campaign, patient, each))
    return [Button("Staunch", GiveAid(Aid.STAUNCH, patient.id, injury=each.id), "danger") for each in islice(wounds, 1)]


def _staunching(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    if not (wounds := open_wounds(patient)):
        return
    buttons = []
    if patient.side is Side.FOE:
        line = ""
    elif buttons := staunch_buttons(campaign, patient):
        line = "Staunch the bleeding: an Int test, once a round for each healer."
    elif have_all_tried(campaign, patient, wounds[0]):
        line = "Every healer has tried to staunch it this round."
    else:
        line = "Nobody here is able to staunch it. A healing potion or spell would (`/heal potion`)."
    yield _Step(line, [*buttons, next_round(campaign)], campaign.now + ROUND)


def hazards_by_name(patient: Character) -> dict[str, Effect]:
    """Effects such as fire and poison, which drain W or kill. Duplicate names are numbered."""
    hazards = [each for each in patient.effects if each.loses or kills_at(each)]
    return dict(zip(distinct_labels(hazards, _LONGEST_NOTE), hazards, strict=True)) if hazards else {}


def end_button(patient: Character, name: str, effect: Effect) -> Button:
    return Button(f"End {name} (GM)", Overrule(patient.id, checksum_of(effect)))


def _hazards(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    for name, effect in hazards_by_name(patient).items():
        end, left = end_button(patient, name, effect), effect.ends and in_rounds(effect.ends - campaign.now)
        if effect.loses:
            until = f"for {left}, unless the GM ends it sooner" if left else "until the GM ends it"
            yield _Step(
                f"{escape(name)} costs W each round, {until}.", [end, next_round(campaign)], campaign.now + ROUND
            )
        else:
            yield _Step(f"{escape(name)} kills in {left}, unless the GM ends it.", [end], effect.ends or NO_DEADLINE)


def operation_buttons(campaign: Campaign, patient: Character, injury: Operable) -> list[Button]:
    """A button for the operation if anyone could try it, and one to hire a doctor if there is no surgeon."""
    site = site_of(injury)
    if must_be_staunched_first(campaign, patient, site):
        return [] if ready_for(campaign, patient, open_wounds(patient)[0]) else hire_buttons(patient)
    if isinstance(injury, Bleeding):
        words = "Operate on the stump" if injury.stump else "Operate"
    else:
        words = "Set the limb" if site.procedure is Procedure.FRACTURE else "Amputate"
    order = PreviewOperation(site.procedure, patient.id, location=injury.location, made_for=short_id(injury))
    physicians = ready_for(campaign, patient, site)
    buttons = [Button(words, order, "main")] if physicians else []
    return buttons if any(Skill.SURGERY in each.skills for each in physicians) else buttons + hire_buttons(patient)


def _operations(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    tables, now = campaign.settings.treatment == "tables", campaign.now
    for injury in patient.injuries:
        if not isinstance(injury, Operable):
            continue
        line = f"`/treat {procedure_for(injury)}`" + (f" for the {injury.location}" if injury.location else "")
        deadline = injury.ends_at or NO_DEADLINE
        if isinstance(injury, Fracture) and tables:
            if not obstacle(injury, patient, now) and ready_for(campaign, patient, injury):
                order = GiveAid(Aid.FIRST_AID, patient.id, location=injury.location, injury=injury.id)
                # It shares the deadline for setting the limb, so that it is listed just before that step.
                gain = f"Field treatment within the hour gives {signed(FIELD_TREATMENT.value)} to set it."
                yield _Step(gain, [Button("Field treatment", order)], deadline)
            if (harder := next_day_lost(injury, now)) < injury.ends:
                line += f". Each day's delay is {signed(PER_DAY_UNSET)}; the next falls in {span(harder - now)}"
        yield _Step(f"{line}.", operation_buttons(campaign, patient, injury), deadline)


def _aid(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    now = campaign.now
    daily = (Aid.OTHER, "injury", patient.all_of(OtherInjury)), (Aid.INFECTION, "infection", patient.infections)
    for aid, noun, conditions in daily:
        if not conditions:
            continue
        if tasks := open_tasks(aid, patient, now):
            button = Button(f"Treat the {noun}", GiveAid(aid, patient.id), "main")
            yield _Step(
                f"`/treat {aid}`: an Int test, once a day.", _button_or_hire(campaign, patient, tasks[0], button)
            )
        else:
            yield _Step(
                f"`/treat {aid}` can be tried again in {span(min(each.retry_at for each in conditions) - now)}."
            )
    pool = next((task for task in open_tasks(Aid.FIRST_AID, patient, now) if isinstance(task, Pool)), None)
    if not pool:
        yield from map(_Step, first_aid_wait(patient, now))
        return
    place = f" to the {pool.location}" if pool.location else ""
    button = Button("First aid", GiveAid(Aid.FIRST_AID, patient.id, location=pool.location), "main")
    if patient.category_of(pool) is not Category.LIGHT:
        # A minor critical's own label says that it needs first aid.
        line = "" if patient.injuries_in(pool) else f"Needs first aid{place} to start healing."
        yield _Step(line, _button_or_hire(campaign, patient, pool, button))
    elif ready_for(campaign, patient, pool):
        yield _Step(f"First aid{place} may restore {FIRST_AID_DICE.text} W.", [button])


def first_aid_wait(patient: Character, now: int) -> list[str]:
    """The line that says when failed first aid can be tried again, or no line if none has failed."""
    retries = [pool.aid_retry_at for pool in patient.pools if pool.aid_retry_at > now]
    return [f"Healing waits for first aid, which can be tried again in {span(min(retries) - now)}."] if retries else []


def _waiting(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    """Advice that has no button, about comas, convalescence and complications to come."""
    if not patient.clocks:
        return
    for coma in patient.all_of(Coma):
        if coma.next_roll <= coma.ends:
            yield _Step(_coma_risk(campaign, patient, coma))
    if patient.laid_up and patient.all_of(MinorCritical):
        yield _Step("The new critical takes first aid, once they are up.")
    if complications := patient.all_of(Complication):
        worst = max(complications, key=lambda each: each.what is ComplicationKind.INTERNAL_BLEEDING)
        yield _Step(_COMPLICATION_ADVICE.get(worst.what, _INFECTION_TO_COME))


def _coma_risk(campaign: Campaign, patient: Character, coma: Coma) -> str:
    flat = campaign.settings.coma == "flat"
    alone, attended = (next_chance(coma.chance, attended=each, flat=flat) for each in (False, True))
    if can_still_be_attended(patient, coma, campaign.now):
        return f"This week: **{alone}%** to die, or **{attended}%** if attended every day."
    return f"This week: **{alone}%** to die. Daily care lowers the risk from next week."
