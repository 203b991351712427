"""What to do next for a character, in words and as buttons."""

from msgspec import Struct

from bot import orders
from bot.cards.card import Button, Menu, Option
from bot.cards.wording.text import clip, risk_of_bleeding
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Pool
from rules.campaign.conditions import (
    BloodLoss,
    Coma,
    Complication,
    ComplicationKind,
    Fracture,
    Infection,
    MinorCritical,
    OtherInjury,
    UnnamedCritical,
)
from rules.campaign.current import limbs_left
from rules.gametime import DAY, ROUND, count, day_of, span
from rules.injuries.bleeding import open_wounds
from rules.injuries.recording import LIMB_INJURIES, InjuryKind
from rules.tables.treatment import Procedure
from rules.timeline.forecast import fit_at
from rules.timeline.loop import Pace
from rules.treatment.coma import can_still_be_attended, next_chance
from rules.treatment.first_aid import Aid, obstacle, open_tasks
from rules.treatment.healers import MEDICAL, can_treat
from rules.treatment.modifiers import next_day_lost
from rules.treatment.plan import Operable, procedure_for

_OUTCOMES: list[tuple[str, InjuryKind, BloodLoss | None, str]] = [
    ("Nothing lasting", InjuryKind.NONE, None, "Stunned, winded or disarmed; first aid will do"),
    ("Bleeding 1", InjuryKind.BLEEDING, "1", "Loses 1 W a round, and needs an operation"),
    ("Bleeding D4", InjuryKind.BLEEDING, "D4", "Loses D4 W a round"),
    ("Bleeding D6", InjuryKind.BLEEDING, "D6", "Loses D6 W a round"),
    ("Broken", InjuryKind.BROKEN, None, "An arm or a leg"),
    ("Broken and bleeding 1", InjuryKind.BROKEN, "1", ""),
    ("Broken and bleeding D4", InjuryKind.BROKEN, "D4", ""),
    ("Broken and bleeding D6", InjuryKind.BROKEN, "D6", ""),
    ("Dislocated", InjuryKind.DISLOCATED, None, ""),
    ("Severed", InjuryKind.SEVERED, "D4", "The stump bleeds D4 a round"),
    ("Severed, bleeding D6", InjuryKind.SEVERED, "D6", ""),
    ("Other injury", InjuryKind.OTHER, None, "A jaw, concussion: an Int test treats it"),
    ("Fatal", InjuryKind.FATAL, None, ""),
]
_LIMB_OUTCOMES = [Option(label, (kind, loss), note) for label, kind, loss, note in _OUTCOMES]
_TRUNK_OUTCOMES = [
    Option("Broken ribs, or other injury" if kind is InjuryKind.OTHER else label, (kind, loss), note)
    for label, kind, loss, note in _OUTCOMES
    if kind not in LIMB_INJURIES
]
_OPERATIONS = {Procedure.BLEEDING: "Operate", Procedure.FRACTURE: "Set the limb", Procedure.AMPUTATION: "Amputate"}
_FOREBODINGS = {
    ComplicationKind.INTERNAL_BLEEDING: "No treatment can reach it. Only a Fate Point will help, when the time comes.",
    ComplicationKind.GANGRENE: "Once it shows, `/treat amputation`.",
}


class Advice(Struct):
    lines: list[str] = []
    controls: list[Button | Menu] = []
    days_until_fit: int = 0


def next_round(campaign: Campaign) -> Button:
    return Button("Next round", orders.PassTime(Pace.ROUNDS, ROUND, since=campaign.now))


def advise(campaign: Campaign, patient: Character, *, forecast: bool = True) -> Advice:
    advice = Advice()
    if patient.death and patient.extra and not patient.fate:
        return advice
    if patient.death:
        left = (
            f"{count(patient.fate, 'Fate Point')} left." if patient.fate else "No Fate is entered; the GM may allow it."
        )
        advice.lines.append(f"A Fate Point cancels this death. {left}")
        advice.controls.append(Button("Spend Fate", orders.SpendFate(patient.id, patient.death.at), "main"))
        return advice
    if patient.injuries:
        _name_criticals(advice, patient)
        _staunch(advice, campaign, patient)
    # Nobody nurses the goblins, so their cards stay short.
    if not patient.extra:
        _operate(advice, campaign, patient)
        _give_aid(advice, campaign, patient)
        _rest(advice, campaign, patient, forecast)
    by_label: dict[str, Button | Menu] = {}
    for control in advice.controls:
        by_label.setdefault(control[0], control)
    return Advice(list(dict.fromkeys(advice.lines)), list(by_label.values()), advice.days_until_fit)


def treatments_for(campaign: Campaign, patient: Character) -> list[Button | Menu]:
    """For a card about several characters: each control bears the name, and none moves time."""
    return [
        control._replace(placeholder=f"{patient.name}: what did the critical do?")
        if isinstance(control, Menu)
        else control._replace(label=clip(f"{control.label}: {patient.name}", 40))
        for control in advise(campaign, patient, forecast=False).controls
        if not isinstance(control.order, orders.PassTime)
    ]


def _name_criticals(advice: Advice, patient: Character) -> None:
    if waiting := patient.all_of(UnnamedCritical):
        critical = waiting[-1]
        limb = critical.location in (None, *limbs_left(patient))
        options = _LIMB_OUTCOMES if limb else _TRUNK_OUTCOMES
        more = f" {len(waiting) - 1} more to name after this one." if len(waiting) > 1 else ""
        place = f", {critical.location}" if critical.location else ""
        advice.lines.append(f"Look up the critical (+{critical.critical}{place}) and pick what it did.{more}")
        order = orders.NameCritical(patient.id, critical.id)
        advice.controls.append(Menu("What did the critical do?", order, "outcome", options, replaces=False))


def _staunch(advice: Advice, campaign: Campaign, patient: Character) -> None:
    if not (wounds := open_wounds(patient)):
        return
    worst, now = wounds[0], campaign.now
    someone_may_try = not (worst.tried_by and worst.tried_at == now) or any(
        can_treat(each, MEDICAL) and not obstacle(wound, patient, now, each)
        for each in campaign.characters.values()
        for wound in wounds
    )
    step = "unless staunched" if someone_may_try else "and every healer has tried this round"
    advice.lines.append(f"{risk_of_bleeding(patient)}, {step}.")
    if someone_may_try:
        advice.controls.append(Button("Staunch", orders.GiveAid(Aid.STAUNCH, patient.id, injury=worst.id), "danger"))
    advice.controls.append(next_round(campaign))


def _operate(advice: Advice, campaign: Campaign, patient: Character) -> None:
    tables, now = campaign.settings.treatment == "tables", campaign.now
    for injury in patient.injuries:
        if not isinstance(injury, Operable):
            continue
        procedure = procedure_for(injury)
        line = f"`/treat {procedure}`" + (f" for the {injury.location}" if injury.location else "")
        if isinstance(injury, Fracture) and tables:
            if not obstacle(injury, patient, now):
                advice.lines.append("Field treatment within the hour gives +10 to set it.")
                order = orders.GiveAid(Aid.FIRST_AID, patient.id, location=injury.location, injury=injury.id)
                advice.controls.append(Button("Field treatment", order))
            if next_day_lost(injury, now) < injury.ends:
                line += f". Each day's delay is −10; the next falls in {span(next_day_lost(injury, now) - now)}"
        advice.lines.append(f"{line}.")
        operation = orders.Operate(procedure, patient.id)
        advice.controls.append(Button(_OPERATIONS[procedure], operation, "main"))


def _give_aid(advice: Advice, campaign: Campaign, patient: Character) -> None:
    now = campaign.now
    waiting: list[tuple[Aid, str, list[Infection] | list[OtherInjury]]] = [
        (Aid.OTHER, "Treat the injury", [each for each in patient.injuries if isinstance(each, OtherInjury)]),
        (Aid.INFECTION, "Treat the infection", patient.infections),
    ]
    for aid, label, tasks in waiting:
        if tasks and (wait := min(task.retry_at for task in tasks) - now) > 0:
            advice.lines.append(f"`/treat {aid}` can be tried again in {span(wait)}.")
        elif tasks:
            advice.lines.append(f"`/treat {aid}`: an Int test, once a day.")
            advice.controls.append(Button(label, orders.GiveAid(aid, patient.id), "main"))
    pools = [task for task in open_tasks(Aid.FIRST_AID, patient, now) if isinstance(task, Pool)]
    if pools and not open_wounds(patient):
        place = f" to the {pools[0].location}" if pools[0].location else ""
        light = patient.category_of(pools[0]) is Category.LIGHT
        advice.lines.append(
            f"First aid{place} may restore D3 W." if light else f"Needs first aid{place} to start healing."
        )
        order = orders.GiveAid(Aid.FIRST_AID, patient.id, location=pools[0].location)
        advice.controls.append(Button("First aid", order, "main"))
    elif retry := min((pool.aid_retry_at for pool in patient.pools if pool.aid_retry_at > now), default=0):
        advice.lines.append(f"Needs first aid, which can be tried again in {span(retry - now)}.")


def _rest(advice: Advice, campaign: Campaign, patient: Character, forecast: bool) -> None:
    for coma in patient.clocks:
        if isinstance(coma, Coma) and coma.next_roll <= coma.ends:
            advice.lines.append(_coma_risk(campaign, patient, coma))
    if patient.laid_up and any(isinstance(injury, MinorCritical) for injury in patient.injuries):
        advice.lines.append("The new critical takes first aid, once they are up.")
    if patient.has_clock(Complication):
        worst = max(patient.all_of(Complication), key=lambda each: each.what is ComplicationKind.INTERNAL_BLEEDING)
        advice.lines.append(_FOREBODINGS.get(worst.what, "The infection can be treated once it shows."))
    elif forecast and (fit := fit_at(campaign, patient)) and fit > campaign.now:
        days = advice.days_until_fit = -((campaign.now - fit) // DAY)
        lives = "If they live, fit" if patient.has_clock(Coma) else "Fit"
        advice.lines.append(f"{lives} after about {count(days, 'day')} of `/rest` (Day {day_of(campaign.now) + days}).")


def _coma_risk(campaign: Campaign, patient: Character, coma: Coma) -> str:
    flat = campaign.settings.coma == "flat"
    alone, attended = (next_chance(coma.chance, attended=each, flat=flat) for each in (False, True))
    if can_still_be_attended(patient, coma, campaign.now):
        return f"This week: **{alone}%** to die, or **{attended}%** if attended every day (`/care`)."
    return f"This week: **{alone}%** to die. Daily `/care` lowers the risk from next week."
