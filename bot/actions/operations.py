"""Operations: the preview, who may roll it, and what each audience sees of the result."""

import heapq
import zlib

import msgspec
from msgspec.structs import replace

from bot import orders
from bot.actions.finding import Fits, alive, find
from bot.actions.healers import able, default_healer, may_employ, require_employable
from bot.actions.turn import Turn, carry_out
from bot.cards import operation as cards
from bot.cards import text
from bot.cards.card import Card, Menu, Option
from bot.cards.patient import patient_card, story
from bot.cards.prompts import MOST_OPTIONS
from bot.orders import Step
from rules.campaign import Campaign
from rules.character import Character
from rules.conditions import Condemned
from rules.errors import Refusal
from rules.healers import MEDICAL, inability
from rules.profile import Skill
from rules.scene import Scene
from rules.secrecy import as_players_see, players_log
from rules.tables import Procedure
from rules.treatment.operation import operate
from rules.treatment.plan import Plan, Site, ability, choose_site, plan_operation, sites, skills_to_operate
from rules.treatment.untracked import plan_untracked

_NOBODY = {
    Procedure.BLEEDING: "Nobody has bleeding that needs an operation.",
    Procedure.FRACTURE: "Nobody has a broken or dislocated limb to set.",
    Procedure.AMPUTATION: "Nobody has a severed or condemned limb. To take one off, give `patient` and `location`.",
}
_TRAINING = {
    "both": (Skill.HEAL_WOUNDS, Skill.SURGERY),
    "healer": (Skill.HEAL_WOUNDS,),
    "surgeon": (Skill.SURGERY,),
    "neither": (),
}


def needs_operation(procedure: Procedure) -> Fits:
    return lambda turn, character: sites(procedure, character)


@carry_out.register
async def treat(order: orders.Operate, turn: Turn) -> list[Card]:
    typed_dice = order.roll is not None or order.bleeding_roll is not None
    turn.require_gm_options(modifier=order.modifier, conscious=order.conscious, secret=order.secret)
    if order.step is Step.SET_CONSCIOUSNESS:
        turn.require_gm("say whether a patient is conscious")
    if typed_dice and turn.known.settings.secret_rolls:
        turn.require_gm("type in a roll while rolls are secret")
    patient = _patient(order, turn)
    site = choose_site(order.procedure, patient, order.location)
    if site.procedure is not order.procedure:
        order = replace(order, procedure=site.procedure, roll=None, bleeding_roll=order.roll)
    if order.step is Step.ROLL and not site.injury and order.situation & 1:
        raise Refusal("That injury is no longer there to treat. `/status` shows how {} stands.", patient.name)
    healer = _healer(turn, site, patient) if order.healer is None else find(turn, order, "healer")
    if not turn.owns(patient):
        require_employable(turn, healer, patient)
    plan = plan_operation(turn.known, site, patient, healer, order.hygiene, order.conscious, order.modifier or 0)
    if typed_dice or (order.step is Step.ROLL and order.situation == _situation(plan)):
        _require_leave(order, turn, plan)
        return await _roll(order, turn, plan)
    return [_preview(order, turn, plan)]


def _patient(order: orders.Operate, turn: Turn) -> Character:
    """One who needs this very operation there, else one whom it would lead to another."""

    def needs_just_this(turn: Turn, character: Character) -> bool:
        found = sites(order.procedure, character)
        return any(site.procedure is order.procedure and order.location in (None, site.location) for site in found)

    by_choice = order.procedure is Procedure.AMPUTATION and order.location
    otherwise = alive if by_choice else needs_operation(order.procedure)
    return find(turn, order, "patient", needs_just_this, _NOBODY[order.procedure], otherwise)


def _candidates(turn: Turn, patient: Character) -> list[Character]:
    """On the tables anyone may try, but in a crowd too large for a menu the unskilled are a last resort."""
    needed, crowd = skills_to_operate(turn.known), len(turn.game.view.characters) > MOST_OPTIONS
    for skills in (needed or MEDICAL, needed) if crowd else (needed,):
        if found := [each for each in able(turn, skills) if each.id != patient.id]:
            return found
    return []


def _healer(turn: Turn, site: Site, patient: Character) -> Character:
    if isinstance(site.injury, Condemned):
        physician = turn.game.view.characters.get(site.injury.physician)
        skilled = physician and all(skill in physician.skills for skill in skills_to_operate(turn.known))
        if physician and skilled and not inability(physician) and (turn.owns(patient) or turn.controls(physician)):
            return physician
    skills = skills_to_operate(turn.known)
    return default_healer(turn, patient, _candidates(turn, patient), lambda each: ability(turn.known, each), skills)


def _situation(plan: Plan) -> int:
    """A mark for all that the preview showed. It is odd if there was an injury to treat."""
    injury = plan.site.injury
    facts = (injury and injury.id, plan.conscious, plan.modifiers, plan.basic and plan.tables[0].rows[0].highest)
    return zlib.crc32(msgspec.json.encode(facts)) & ~1 | bool(injury)


def _require_leave(order: orders.Operate, turn: Turn, plan: Plan) -> None:
    if not (order.offered and turn.owns(plan.patient)):
        require_employable(turn, plan.healer, plan.patient)
    if plan.needs_consent and not order.consented and not turn.controls(plan.patient):
        what = "Operating without Surgery" if plan.site.injury else "Taking off a sound limb"
        raise Refusal(f"{what} needs {{}}'s player or the GM, who can press Roll on your preview.", plan.patient.name)


def _preview(order: orders.Operate, turn: Turn, plan: Plan) -> Card:
    patient, healer, campaign = plan.patient, plan.healer, turn.known
    card = cards.preview_card(cards.title(plan), plan, campaign.settings.coma == "flat")
    card.private = patient.hidden or bool(order.secret)
    if order.step is Step.ROLL:
        card.lines.insert(0, "⚠️ Things have changed since that preview, so nothing was rolled.")
    if not may_employ(turn, healer, patient):
        card.footer = "The physician's player or the GM presses Roll."
    elif plan.needs_consent and not turn.owns(patient):
        card.footer = "The patient's player or the GM presses Roll."
    elif not plan.surroundings_count:
        card.footer = "The room makes no difference to this roll."
    given = order.hygiene, order.conscious, order.modifier, order.secret
    order = orders.Operate(order.procedure, patient.id, healer.id, plan.site.location, *given)
    agreed = {"offered": turn.controls(healer), "consented": turn.owns(patient)}
    roll = replace(order, step=Step.ROLL, situation=_situation(plan), **agreed)
    card.controls = cards.preview_controls(order, plan, roll)
    others = [(ability(campaign, each), each) for each in _candidates(turn, patient) if each.id != healer.id]
    best = heapq.nlargest(MOST_OPTIONS, [each for each in others if each[0] is not None], key=lambda pair: pair[0] or 0)
    if best:
        options = [Option(f"{each.name} ({text.signed(score or 0)})", each.id) for score, each in best]
        card.controls.append(Menu("Change the physician", order, "healer", options))
    places = {site.location for site in sites(order.procedure, patient)} - {plan.site.location}
    if options := [Option(text.sentence(place), place) for place in sorted(filter(None, places))]:
        card.controls.append(Menu("Treat another injury", order, "location", options))
    return card


async def _roll(order: orders.Operate, turn: Turn, plan: Plan) -> list[Card]:
    patient, healer, scene = turn.involve(plan.patient), turn.involve(plan.healer), turn.scene
    plan = replace(plan, site=choose_site(order.procedure, patient, plan.site.location), patient=patient, healer=healer)
    secret = bool(order.secret) or scene.campaign.settings.secret_rolls
    title, working = cards.title(plan), cards.working(plan)
    operate(scene, plan, order.roll, order.bleeding_roll, secret=secret)
    campaign, log = scene.campaign, [entry for entry in scene.log if not cards.said_by_the_row(entry)]
    seen = patient if patient.hidden else as_players_see(patient)
    card, result = patient_card(campaign, seen, title, working), cards.result_sections(story(campaign, seen, log))
    card.for_history = gist = [f"{working[0]} · {working[-1]}"]
    if patient.hidden or not secret:
        card.sections[:0] = result
        return await turn.commit(card)
    seen_by_all = ["🔒 The dice fall out of sight.", *story(campaign, seen, players_log(campaign, log))]
    card.lines, card.for_history = working + seen_by_all, gist + seen_by_all
    truth = Card(title, working, result, footer="Only you see this.", private=True, for_history=gist)
    return await turn.commit(truth, card)


@carry_out.register
async def roll_table(order: orders.RollTable, turn: Turn) -> list[Card]:
    scene = Scene(Campaign(), turn.dice)
    plan = plan_untracked(
        scene.campaign,
        order.procedure,
        skill=order.skill,
        skills=_TRAINING[order.training],
        toughness=order.toughness,
        conscious=order.conscious,
        critical=order.critical,
        hygiene=order.hygiene,
        modifier=order.modifier,
    )
    title = cards.table_title(plan)
    if order.roll is None and order.step is not Step.ROLL:
        card = cards.preview_card(title, plan, turn.known.settings.coma == "flat", named=False)
        order = replace(order, step=Step.PREVIEW)
        card.controls = cards.preview_controls(order, plan, replace(order, step=Step.ROLL))
    else:
        operate(scene, plan, order.roll)
        card = cards.untracked_card(plan, scene.log)
        turn.acted = True
    card.private = order.private
    assumed = order.toughness is None and order.procedure is not Procedure.FRACTURE
    card.footer = "Nothing is stored." + f" With no toughness given, a coma assumes T {plan.toughness}." * assumed
    return [card]
