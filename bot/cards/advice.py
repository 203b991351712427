"""What to do next for a character, in words and as buttons, the nearest deadline first."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cards.card import Button, Menu
from bot.cards.critical_controls import critical_controls
from bot.cards.wording.conditions import label
from bot.cards.wording.descriptions import in_rounds
from bot.cards.wording.standing import NO_DEADLINE
from bot.cards.wording.text import clip, escape
from bot.orders.combat import SpendFate
from bot.orders.gm import Overrule, mark_of_held
from bot.orders.operations import PreviewOperation, mark_of
from bot.orders.time import PassTime
from bot.orders.treatment import GiveAid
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
from rules.gametime import DAY, ROUND, count, span
from rules.injuries.bleeding import kills_at, open_wounds
from rules.injuries.criticals import only_sudden_death
from rules.tables import Procedure
from rules.timeline import Pace
from rules.timeline.forecast import fit_at
from rules.treatment.coma import can_still_be_attended, next_chance
from rules.treatment.first_aid import Aid, have_all_tried, obstacle, open_tasks
from rules.treatment.healers import MEDICAL, can_treat_unasked
from rules.treatment.modifiers import next_day_lost
from rules.treatment.plan import Operable, procedure_for

_LONGEST_LABEL = 40
_LONGEST_NOTE = 24
_INFECTION_TO_COME = "The infection can be treated once it shows. A carer (`/care`) tries each day."
_FOREBODINGS = {
    ComplicationKind.INTERNAL_BLEEDING: "No treatment can reach it. Only a Fate Point will help, when the time comes.",
    ComplicationKind.GANGRENE: "Once it shows, `/treat amputation`.",
}


class _Step(NamedTuple):
    line: str
    controls: tuple[Button | Menu, ...] = ()
    deadline: int = NO_DEADLINE


class Advice(NamedTuple):
    lines: list[str]
    controls: list[Button | Menu]


def next_round(campaign: Campaign) -> Button:
    return Button("Next round", PassTime(Pace.ROUNDS, ROUND, since=campaign.now))


def advise(campaign: Campaign, patient: Character) -> Advice:
    """Every step that waits. Nobody nurses the goblins, so the foes' extras get only what matters in a fight."""
    if patient.death:
        steps = list(_after_death(patient))
    else:
        steps = [*_criticals(campaign, patient), *_staunching(campaign, patient), *_hazards(campaign, patient)]
        if not _is_rabble(patient):
            steps += [*_operations(campaign, patient), *_aid(campaign, patient), *_waiting(campaign, patient)]
        steps += _fate(patient)
    steps.sort(key=lambda step: step.deadline)
    by_label: dict[str, Button | Menu] = {}
    for control in (control for step in steps for control in step.controls):
        by_label.setdefault(control.label if isinstance(control, Button) else control.placeholder, control)
    return Advice(list(dict.fromkeys(step.line for step in steps if step.line)), list(by_label.values()))


def _is_rabble(character: Character) -> bool:
    return character.extra and character.side is Side.FOE


def next_step(campaign: Campaign, patient: Character) -> Button | None:
    """The most pressing button, bearing the patient's name, for a card about several characters."""
    for control in advise(campaign, patient).controls:
        if isinstance(control, Button) and not isinstance(control.order, PassTime):
            return with_name(control, patient)
    return None


def with_name(button: Button, patient: Character) -> Button:
    return button._replace(label=f"{button.label}: {clip(patient.name, _LONGEST_LABEL)}")


def days_until_fit(campaign: Campaign, patient: Character) -> int:
    """Whole days of rest, or 0 if there is nothing to forecast."""
    if _is_rabble(patient) or patient.has_clock(Complication):
        return 0
    fit = fit_at(campaign, patient)
    return -((campaign.now - fit) // DAY) if fit else 0


def forecast_line(campaign: Campaign, patient: Character, days: int) -> str:
    lives = "If they live, fit" if patient.has_clock(Coma) else "Fit"
    return f"{lives} after about {count(days, 'day')} of `/rest` ({campaign.day(campaign.now + days * DAY)})."


def _after_death(patient: Character) -> Iterator[_Step]:
    assert patient.death
    if not patient.fate and patient.is_foe_or_extra:
        return
    left = f"{count(patient.fate, 'Fate Point')} left." if patient.fate else "No Fate is entered; the GM may allow it."
    button = Button("Spend Fate", SpendFate(patient.id, patient.death.at), "main")
    yield _Step(f"A Fate Point cancels this death. {left}", (button,))


def _fate(patient: Character) -> Iterator[_Step]:
    """Offered for a critical that gave a real injury, and not for a stun."""
    critical = cancellable(patient)
    if not critical or not patient.fate:
        return
    if any(
        each.id in critical.injuries and not isinstance(each, UnnamedCritical | MinorCritical)
        for each in patient.injuries
    ):
        button = Button("Spend Fate", SpendFate(patient.id, critical=critical.id))
        yield _Step("Until the fight is over, a Fate Point cancels this critical.", (button,))


def _criticals(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    if waiting := patient.all_of(UnnamedCritical):
        critical = waiting[-1]
        place = f", {critical.location}" if critical.location else ""
        more = f" {len(waiting) - 1} more to come after this one." if len(waiting) > 1 else ""
        line = f"Roll the critical (+{critical.critical}{place}).{more}"
        if only_sudden_death(patient):
            line += " After the earlier one, it is Sudden Death."
        yield _Step(line, tuple(critical_controls(patient, critical)), deadline=campaign.now)


def staunch_button(patient: Character, bleeding: Bleeding) -> Button:
    return Button("Staunch", GiveAid(Aid.STAUNCH, patient.id, injury=bleeding.id), "danger")


def _staunching(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    wounds = open_wounds(patient)
    if not wounds:
        return
    line, buttons = "", []
    if _have_all_tried(campaign, patient, wounds):
        line = "Every healer has tried to staunch it this round."
    elif patient.side is not Side.FOE:
        line = "Staunch the bleeding: an Int test, once a round for each healer."
        buttons = [staunch_button(patient, wounds[0])]
    yield _Step(line, (*buttons, next_round(campaign)), campaign.now + ROUND)


def _have_all_tried(campaign: Campaign, patient: Character, wounds: list[Bleeding]) -> bool:
    if not wounds[0].tried_by:
        return False
    healers = campaign.those(lambda each: can_treat_unasked(each, MEDICAL))
    return all(have_all_tried(healers, wound, patient, now=campaign.now) for wound in wounds)


def end_button(patient: Character, effect: Effect) -> Button:
    order = Overrule(patient.id, mark_of_held(effect))
    return Button(f"End {clip(label(effect), _LONGEST_NOTE)} (GM)", order)


def _hazards(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    """Fire, poison and the like, whose cure is for the GM to judge."""
    for effect in patient.effects:
        what = escape(label(effect))
        if effect.loses:
            buttons = end_button(patient, effect), next_round(campaign)
            yield _Step(f"They lose W each `/round` ({what}), until the GM ends it.", buttons, campaign.now + ROUND)
        elif death := kills_at(effect):
            line = f"They die in {in_rounds(death - campaign.now)} ({what}), unless the GM ends it."
            yield _Step(line, (end_button(patient, effect),), death)


def operation_button(patient: Character, injury: Operable) -> Button:
    procedure = procedure_for(injury)
    if isinstance(injury, Bleeding):
        words = "Operate on the stump" if injury.stump else "Operate"
    else:
        words = "Set the limb" if procedure is Procedure.FRACTURE else "Amputate"
    order = PreviewOperation(procedure, patient.id, location=injury.location, made_for=mark_of(injury))
    return Button(words, order, "main")


def _operations(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    tables, now = campaign.settings.treatment == "tables", campaign.now
    for injury in patient.injuries:
        if not isinstance(injury, Operable):
            continue
        line = f"`/treat {procedure_for(injury)}`" + (f" for the {injury.location}" if injury.location else "")
        deadline = injury.ends_at or NO_DEADLINE
        if isinstance(injury, Fracture) and tables:
            if not obstacle(injury, patient, now):
                order = GiveAid(Aid.FIRST_AID, patient.id, location=injury.location, injury=injury.id)
                # It is the smaller loss, so it comes just ahead of the setting, and never ahead of a death.
                yield _Step(
                    "Field treatment within the hour gives +10 to set it.",
                    (Button("Field treatment", order),),
                    deadline,
                )
            if next_day_lost(injury, now) < injury.ends:
                line += f". Each day's delay is −10; the next falls in {span(next_day_lost(injury, now) - now)}"
        yield _Step(f"{line}.", (operation_button(patient, injury),), deadline)


def _aid(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    now = campaign.now
    daily = {
        (Aid.OTHER, "Treat the injury"): [each.retry_at for each in patient.all_of(OtherInjury)],
        (Aid.INFECTION, "Treat the infection"): [each.retry_at for each in patient.infections],
    }
    for (aid, words), retries in daily.items():
        if retries and min(retries) > now:
            yield _Step(f"`/treat {aid}` can be tried again in {span(min(retries) - now)}.")
        elif retries:
            yield _Step(f"`/treat {aid}`: an Int test, once a day.", (Button(words, GiveAid(aid, patient.id), "main"),))
    pools = [task for task in open_tasks(Aid.FIRST_AID, patient, now) if isinstance(task, Pool)]
    if pools and not open_wounds(patient):
        place = f" to the {pools[0].location}" if pools[0].location else ""
        light = patient.category_of(pools[0]) is Category.LIGHT
        line = f"First aid{place} may restore D3 W." if light else f"Needs first aid{place} to start healing."
        order = GiveAid(Aid.FIRST_AID, patient.id, location=pools[0].location)
        yield _Step(line, (Button("First aid", order, "main"),))
    else:
        yield from map(_Step, first_aid_wait(patient, now))


def first_aid_wait(patient: Character, now: int) -> list[str]:
    """The line for someone whose first aid has failed, and who cannot heal without it."""
    retries = [pool.aid_retry_at for pool in patient.pools if pool.aid_retry_at > now]
    return [f"Needs first aid, which can be tried again in {span(min(retries) - now)}."] if retries else []


def _waiting(campaign: Campaign, patient: Character) -> Iterator[_Step]:
    """What only time will settle."""
    for coma in patient.all_of(Coma):
        if coma.next_roll <= coma.ends:
            yield _Step(_coma_risk(campaign, patient, coma))
    if patient.laid_up and patient.all_of(MinorCritical):
        yield _Step("The new critical takes first aid, once they are up.")
    if complications := patient.all_of(Complication):
        worst = max(complications, key=lambda each: each.what is ComplicationKind.INTERNAL_BLEEDING)
        yield _Step(_FOREBODINGS.get(worst.what, _INFECTION_TO_COME))


def _coma_risk(campaign: Campaign, patient: Character, coma: Coma) -> str:
    flat = campaign.settings.coma == "flat"
    alone, attended = (next_chance(coma.chance, attended=each, flat=flat) for each in (False, True))
    if can_still_be_attended(patient, coma, campaign.now):
        return f"This week: **{alone}%** to die, or **{attended}%** if attended every day (`/care`)."
    return f"This week: **{alone}%** to die. Daily `/care` lowers the risk from next week."
