"""The buttons that meet a character's needs."""

from collections.abc import Iterable
from itertools import islice
from typing import assert_never

from bot.cards.core import text
from bot.cards.core.card import BUTTONS_IN_A_ROW, Button, Menu, Option
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.needs.criticals import brief_critical_controls, knock_out_buttons, named_roll_button
from bot.cards.wording.conditions import distinct_labels
from bot.orders.fight import Defend
from bot.orders.gm import Overrule, checksum_of
from bot.orders.harm import SpendFate
from bot.orders.time import EndFight, NextRound
from bot.orders.treatment import GiveAid, HireDoctor, PreviewOperation, short_id
from rules.attacks.counts import attacks_left
from rules.attacks.defences import open_defences
from rules.campaign.character import Character, FreshCritical, Pool, Side
from rules.campaign.conditions import Bleeding, Effect, Fracture, Infection, OtherInjury, UnnamedCritical
from rules.campaign.death import Death
from rules.campaign.strikes import PendingHit
from rules.gametime import ROUND, count
from rules.needs import Need, needs_of, urgency, urgent_needs
from rules.tables import Procedure
from rules.treatment.choosing import Job
from rules.treatment.first_aid import aid_for
from rules.treatment.plan import Site
from rules.views import View

# Leaves room in a label for a name and an extra's number.
_LONGEST_NOTE = 18
_MOST_PATIENTS = 6
_MOST_DEATHS = 10
_MOST_EMERGENCIES = 20


def next_round(view: View) -> Button:
    return Button("Next round", NextRound(view.now), for_gm=True)


def end_fight(view: View) -> Button:
    return Button("End the fight", EndFight(view.now), for_gm=True)


def hire_button(patient: Character) -> Button:
    return Button("Hire a doctor (GM)", HireDoctor(patient.id), for_gm=True)


def buttons_for(view: View, need: Need) -> list[Button]:
    """The buttons that would meet this need now, or that bring the doctor whom it wants."""
    buttons = [] if need.wait else _meeting(view, need)
    return [*buttons, hire_button(need.patient)] if need.wants_a_doctor else buttons


def named_buttons_for(view: View, need: Need) -> list[Button]:
    """As `buttons_for`, for a card about several characters."""
    buttons = buttons_for(view, need)
    if isinstance(need.what, PendingHit | UnnamedCritical):
        return buttons  # Those name their victim already.
    return [with_name(each, need.patient) for each in buttons]


def with_name(button: Button, patient: Character) -> Button:
    return button._replace(label=text.label(f"{button.label}: {{}}", patient))


def _meeting(view: View, need: Need) -> list[Button]:
    patient, what = need.patient, need.what
    match what:
        case Death():
            words = "Spend Fate" if patient.fate else "Spend Fate (GM)"
            return [Button(words, SpendFate(patient.id, what.at), "main", for_gm=not patient.fate)]
        case FreshCritical():
            return [Button("Spend Fate", SpendFate(patient.id, critical=what.id))]
        case PendingHit():
            return defence_buttons(view, patient)
        case UnnamedCritical():
            return [named_roll_button(patient, what), *knock_out_buttons(patient, what)]
        case Effect():
            return [_end_button(patient, what)]
        case Site():
            order = PreviewOperation(what.procedure, patient.id, location=what.location, made_for=short_id(what.injury))
            return [Button(_operation(what), order, "main")]
        case Bleeding():
            return [Button("Staunch", GiveAid(aid_for(what), patient.id, injury=what.id), "danger")]
        case Fracture():
            return [
                Button("Field treatment", GiveAid(aid_for(what), patient.id, location=what.location, injury=what.id))
            ]
        case OtherInjury() | Infection():
            noun = "infection" if isinstance(what, Infection) else "injury"
            return [Button(f"Treat the {noun}", GiveAid(aid_for(what), patient.id), "main")]
        case Pool():
            return [Button("First aid", GiveAid(aid_for(what), patient.id, location=what.location), "main")]
        case _:
            assert_never(what)


def _operation(site: Site) -> str:
    if isinstance(site.injury, Bleeding):
        return "Operate on the stump" if site.injury.stump else "Operate"
    return "Set the limb" if site.procedure is Procedure.FRACTURE else "Amputate"


def defence_buttons(view: View, victim: Character) -> list[Button]:
    """The answers to their oldest waiting hit. A phone wraps rows, so every button names its victim."""
    hits, buttons = view.fighter(victim).hits, []
    for defence, option in open_defences(view, victim).items():
        cost = count(option.cost, "attack") if attacks_left(view, victim) else "next attack"
        words = f"{text.sentence(defence)} {option.chance}% ({cost if option.cost else 'free'})"
        buttons.append(Button(words, Defend(victim.id, hits[0].id, defence), "main"))
    which = f" ({hits[0].location}, 1 of {len(hits)})" if len(hits) > 1 else ""
    return [with_name(each, victim) for each in (*buttons, Button(f"Take it{which}", Defend(victim.id, hits[0].id)))]


def effect_name(patient: Character, effect: Effect) -> str:
    """The name of one of the GM's own effects, numbered if another of theirs has it too."""
    effects = [each for each in patient.effects if each.is_gms_own or each is effect]
    return distinct_labels(effects, _LONGEST_NOTE)[effects.index(effect)]


def _end_button(patient: Character, effect: Effect) -> Button:
    return Button(f"End {effect_name(patient, effect)} (GM)", Overrule(patient.id, checksum_of(effect)), for_gm=True)


def end_effect_controls(patient: Character) -> list[Button | Menu]:
    """A way to end each of the GM's own effects. Past a row of buttons it is a menu."""
    effects = [each for each in patient.effects if each.is_gms_own and not patient.death]
    if len(effects) <= BUTTONS_IN_A_ROW:
        return [_end_button(patient, each) for each in effects]
    options = {checksum_of(each): effect_name(patient, each) for each in effects[:MOST_OPTIONS]}
    entries = [Option(name, checksum) for checksum, name in options.items()]
    return [Menu("End an effect (GM)", Overrule(patient.id), "what", entries, replaces=False, for_gm=True)]


def without_repeats(controls: Iterable[Button | Menu]) -> list[Button | Menu]:
    """The first control with each label."""
    by_label: dict[str, Button | Menu] = {}
    for control in controls:
        by_label.setdefault(control.label if isinstance(control, Button) else control.placeholder, control)
    return list(by_label.values())


def next_steps(view: View, characters: list[Character], *, but_first_aid: bool = False) -> list[Button | Menu]:
    """One button each: Spend Fate for the dead, and then the most urgent step for the first few of the living."""
    dead = sorted((each for each in characters if each.death), key=lambda each: not each.fate)
    living = [each for each in characters if not each.death]
    buttons: list[Button | Menu] = []
    has_hired = False
    for patient in (*dead[:_MOST_DEATHS], *living[:_MOST_PATIENTS]):
        need = next((each for each in needs_of(view, patient) if not each.wait or each.wants_a_doctor), None)
        if not need or (patient.side is Side.FOE and isinstance(need.what, Job)):
            continue
        if need.wait and has_hired:  # One doctor can treat them all.
            continue
        has_hired = has_hired or bool(need.wait)
        if need.wait or not (but_first_aid and isinstance(need.what, Pool | Fracture)):
            buttons.append(named_buttons_for(view, need)[0])
    return buttons


def urgent_controls(view: View, characters: list[Character]) -> list[Button | Menu]:
    """One row of what cannot wait in a fight: criticals, then Fate, bleeding, fire and poison."""
    criticals = brief_critical_controls(characters)
    return [*criticals, *urgent_steps(view, characters)[: BUTTONS_IN_A_ROW - len(criticals)]]


def urgent_steps(view: View, characters: list[Character]) -> list[Button]:
    """The urgent buttons, but for criticals and defences."""

    def is_in_question(each: Character) -> bool:
        if each.death:
            return each.death.at >= (view.world.fight_began if each.fate else view.now - ROUND)
        return bool(each.conditions)

    waiting = sorted(
        filter(is_in_question, characters), key=lambda each: (not each.death, each.side is Side.FOE, urgency(each))
    )
    needs = (need for each in waiting for need in urgent_needs(view, each))
    steps = (need for need in needs if not isinstance(need.what, PendingHit | UnnamedCritical))
    return [button for need in islice(steps, _MOST_EMERGENCIES) for button in named_buttons_for(view, need)]
