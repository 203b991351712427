"""What a mending patient's card offers: Rest, hiring a doctor, and staying in town."""

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Form, FormField, Menu
from bot.cards.needs.advice import Advice, advise
from bot.cards.needs.buttons import end_effect_controls, hire_button, with_name, without_repeats
from bot.orders.characters import Details, EditCharacter
from bot.orders.time import PassTime
from bot.orders.treatment import Care, HireDoctor
from rules.campaign.character import Category, Character, Side
from rules.campaign.conditions import Coma
from rules.errors import Refusal
from rules.gametime import DAY, count, span
from rules.profile import Stat
from rules.timeline import Pace
from rules.timeline.forecast import is_mending
from rules.timeline.until_fit import RestPlan, doctor_to_stay_with, plan_rest
from rules.treatment.care import carer_left_with
from rules.treatment.healers import DOCTOR
from rules.views import View

_MOST_FORECASTS = 6


def advise_with_rest(view: View, patient: Character) -> Advice:
    """The advice on their needs, then when they will be fit, with the buttons for resting and for ending effects."""
    lines, controls = advise(view, patient)
    if plan := plan_rest(view, patient):
        if plan.fit:
            lives = "If they live, fit" if patient.has_clock(Coma) else "Fit"
            carer = f"with {text.escape(plan.carer.name)}" if plan.carer else "unattended"
            lines.append(f"{lives} on about {view.day(view.now + plan.seconds)}, resting {carer}.")
        if patient.side is not Side.FOE:
            controls += [_rest_button(view, plan, is_main=not controls), *_town_buttons(view, plan)]
    return Advice(lines, without_repeats([*controls, *end_effect_controls(patient)]))


def rest_buttons(view: View, patients: list[Character]) -> list[Button | Menu]:
    """One Rest button for a card about several patients. It is for whoever needs longest, preferring the party."""
    mending = [each for each in patients if each.side is not Side.FOE and is_mending(each)][:_MOST_FORECASTS]
    plans = [*filter(None, (plan_rest(view, each) for each in mending))]
    if not plans:
        return []
    return [_rest_button(view, max(plans, key=lambda plan: (plan.patient.in_party, plan.seconds)), is_main=False)]


def _rest_button(view: View, plan: RestPlan, *, is_main: bool) -> Button:
    days, odd_hours = divmod(plan.seconds, DAY)
    # It lasts until the patient is fit, which the dice may bring sooner or later.
    label = f"Rest {span(plan.seconds)}" if odd_hours else f"Rest about {count(days, 'day')}"
    if plan.carer:
        label = text.label(f"{label} with {{}}", plan.carer)
    order = PassTime(
        Pace.REST, plan.seconds, view.now, plan.stand_in, carer_was_offered=True, until_fit=plan.patient.id
    )
    return Button(label, order, "main" if is_main else "plain", for_gm=True)


def _town_buttons(view: View, plan: RestPlan) -> list[Button]:
    """Leaving them behind and hiring a doctor, for a patient whose recovery the party may not want to wait for."""
    patient = plan.patient
    if patient.hidden or not (patient.category > Category.LIGHT or patient.infections or patient.clocks or patient.bed):
        return []
    own, buttons = view.carer_of(patient), []
    if patient.bed and patient.in_party:
        buttons.append(Button("Leave behind (GM)", EditCharacter(patient.id, Details(side=Side.AWAY)), for_gm=True))
    if doctor := doctor_to_stay_with(view, patient):
        words = "Leave both behind (GM)" if doctor is own else text.label("Leave in town with {} (GM)", doctor)
        buttons.append(Button(words, Care(patient.id, doctor.id, in_town=True), for_gm=True))
    has_a_doctor = own and own is plan.carer and not own.owner
    return buttons if has_a_doctor else [*buttons, hire_button(patient)]


def return_buttons(view: View, patient: Character) -> list[Button]:
    """Join the party, alone and then with the carer who was left with them."""
    if not patient.is_away or patient.death or patient.left_as_foe:
        return []
    rejoin = Details(side=Side.PARTY)
    buttons = [with_name(Button("Join the party (GM)", EditCharacter(patient.id, rejoin), for_gm=True), patient)]
    if carer := carer_left_with(view, patient):
        words = text.label("Join the party with {} (GM)", carer)
        buttons.append(Button(words, EditCharacter((patient.id, carer.id), rejoin), for_gm=True))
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
