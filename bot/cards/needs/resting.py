"""What a mending patient's card offers: Rest, hiring a doctor, and staying in town."""

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Form, FormField, Menu
from bot.cards.needs.advice import Advice, advise, hire_buttons
from bot.orders.time import PassTime
from bot.orders.treatment import Care, HireDoctor
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Side
from rules.campaign.conditions import Coma
from rules.errors import Refusal
from rules.gametime import DAY, count, span
from rules.profile import Stat
from rules.timeline import Pace
from rules.timeline.forecast import is_mending
from rules.timeline.until_fit import RestPlan, plan_rest
from rules.treatment.choosing import best_carer, carers_in_party
from rules.treatment.healers import DOCTOR

_MOST_FORECASTS = 6


def advise_with_rest(campaign: Campaign, patient: Character) -> Advice:
    """The advice on treatment. Outside a fight, it adds when the patient will be fit, and the buttons for resting."""
    advice = advise(campaign, patient)
    if patient.is_hostile_extra or not is_mending(patient) or campaign.in_a_fight:
        return advice
    if not (plan := plan_rest(campaign, patient)):
        return advice
    if plan.fit:
        lives = "If they live, fit" if patient.has_clock(Coma) else "Fit"
        carer = f"with {text.escape(plan.carer.name)}" if plan.carer else "unattended"
        day = campaign.day(campaign.now + plan.seconds)
        advice.lines.append(f"{lives} on about {day}, resting {carer}.")
    if patient.side is not Side.FOE:
        buttons = [_rest_button(campaign, plan, is_main=not advice.controls), *_town_buttons(campaign, plan)]
        advice.controls.extend(each for each in buttons if each not in advice.controls)
    return advice


def rest_buttons(campaign: Campaign, patients: list[Character]) -> list[Button | Menu]:
    """One Rest button for a card about several patients. It is for whoever needs longest, preferring the party."""
    if campaign.in_a_fight:
        return []
    mending = [each for each in patients if each.side is not Side.FOE and is_mending(each)][:_MOST_FORECASTS]
    plans = [*filter(None, (plan_rest(campaign, each) for each in mending))]
    if not plans:
        return []
    return [_rest_button(campaign, max(plans, key=lambda plan: (plan.patient.in_party, plan.seconds)), is_main=False)]


def _rest_button(campaign: Campaign, plan: RestPlan, *, is_main: bool) -> Button:
    days, odd_hours = divmod(plan.seconds, DAY)
    label = f"Rest {span(plan.seconds) if odd_hours else count(days, 'day')}"
    if plan.carer:
        label += f" with {text.short_name(plan.carer)}"
    order = PassTime(
        Pace.REST, plan.seconds, campaign.now, plan.stand_in, carer_was_offered=True, until_fit=plan.patient.id
    )
    return Button(label, order, "main" if is_main else "plain")


def _town_buttons(campaign: Campaign, plan: RestPlan) -> list[Button]:
    """Leave in town and Hire a doctor, for a patient whose recovery the party may not want to wait for."""
    patient = plan.patient
    if patient.hidden or not (patient.category > Category.LIGHT or patient.infections or patient.clocks or patient.bed):
        return []
    own = plan.carer if plan.carer and plan.carer is campaign.carer_of(patient) else None
    npcs = [each for each in carers_in_party(campaign) if not each.owner and each.id != patient.id]
    doctor = own if own in npcs else best_carer(npcs, [patient])
    buttons = [] if own and not own.owner else hire_buttons(patient)
    if doctor and patient.in_party:
        label = f"Leave in town with {text.short_name(doctor)} (GM)"
        buttons.insert(0, Button(label, Care(patient.id, doctor.id, in_town=True)))
    return buttons


def doctor_form(order: HireDoctor, name: str) -> Card:
    def filled_in(answers: dict[str, str]) -> HireDoctor:
        for stat in (Stat.DEX, Stat.INT):
            if not (answers[stat].isdecimal() and len(answers[stat]) <= 3):
                raise Refusal(f"{stat} must be a whole number, such as {DOCTOR[stat]}, not “{{}}”.", answers[stat][:20])
        return replace(order, name=answers["name"], dex=int(answers[Stat.DEX]), intelligence=int(answers[Stat.INT]))

    fields = [FormField("name", "Name", default=name)]
    fields += [FormField(stat.value, stat.value, default=str(DOCTOR[stat])) for stat in (Stat.DEX, Stat.INT)]
    title = "Hire a doctor (Heal Wounds, Surgery)"
    return Card(title, private=True, form=Form(title, fields, filled_in))
