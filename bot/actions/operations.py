"""Operations: the preview, who may roll it, and what each audience sees of the result."""

import zlib

import msgspec
from msgspec.structs import replace

from bot import orders
from bot.actions.context import Context, carry_out
from bot.actions.finding import Fits, alive, find
from bot.actions.healers import able, default_healer, may_employ, require_employable
from bot.cards import operation as cards
from bot.cards.card import Card
from bot.cards.patient import patient_card, story
from bot.cards.preview import alternatives, preview_card, preview_controls
from bot.cards.prompts import MOST_OPTIONS
from bot.orders import Step
from rules.campaign.character import Character
from rules.campaign.secrecy import for_card
from rules.errors import Refusal
from rules.events import players_log
from rules.tables.treatment import Procedure
from rules.treatment.healers import MEDICAL
from rules.treatment.operation import operate
from rules.treatment.plan import (
    Plan,
    Site,
    ability,
    choose_site,
    plan_operation,
    same_physician,
    sites,
    skills_to_operate,
)

_NOBODY = {
    Procedure.BLEEDING: "Nobody has bleeding that needs an operation.",
    Procedure.FRACTURE: "Nobody has a broken or dislocated limb to set.",
    Procedure.AMPUTATION: "Nobody has a severed or condemned limb. To take one off, give `patient` and `location`.",
}


def needs_operation(procedure: Procedure) -> Fits:
    return lambda context, character: sites(procedure, character)


@carry_out.register
async def treat(order: orders.Operate, context: Context) -> list[Card]:
    typed_dice = order.roll is not None or order.bleeding_roll is not None
    context.require_gm_options(modifier=order.modifier, conscious=order.conscious, secret=order.secret)
    if order.step is Step.SET_CONSCIOUSNESS:
        context.require_gm("say whether a patient is conscious")
    if typed_dice and context.known.settings.secret_rolls:
        context.require_gm("type in a roll while rolls are secret")
    patient = _patient(order, context)
    site = choose_site(order.procedure, patient, order.location)
    if site.procedure is not order.procedure:
        order = replace(order, procedure=site.procedure, roll=None, bleeding_roll=order.roll)
    if order.made_for not in (None, _mark(site)):
        if not site.injury:
            raise Refusal("That injury is no longer there to treat. `/status` shows how {} stands.", patient.name)
        if not context.is_gm:
            order = replace(order, modifier=None, conscious=None)  # The GM gave those for another injury.
    candidates = _candidates(context, patient)
    healer = _healer(context, site, patient, candidates) if order.healer is None else find(context, order, "healer")
    if not context.owns(patient):
        require_employable(context, healer, patient)
    plan = plan_operation(context.known, site, patient, healer, order.hygiene, order.conscious, order.modifier or 0)
    if typed_dice or (order.step is Step.ROLL and order.situation == _situation(plan)):
        _require_leave(order, context, plan)
        return await _roll(order, context, plan)
    return [_preview(order, context, plan, candidates)]


def _patient(order: orders.Operate, context: Context) -> Character:
    """One who needs this very operation there, else one whom it would lead to another."""

    def needs_just_this(context: Context, character: Character) -> bool:
        return bool(character.injuries) and any(
            site.procedure is order.procedure and order.location in (None, site.location)
            for site in sites(order.procedure, character)
        )

    otherwise = needs_operation(order.procedure)
    if order.patient is None and order.procedure is Procedure.AMPUTATION and order.location:
        # With a limb waiting to come off, another location is likelier a slip than a wish.
        waiting = any(otherwise(context, each) for each in context.known.characters.values())
        nobody = f"Nobody's {order.location} needs to come off. To take it off all the same, name the `patient`."
        return find(
            context, order, "patient", fits=needs_just_this, nobody=nobody, otherwise=None if waiting else alive
        )
    return find(context, order, "patient", fits=needs_just_this, nobody=_NOBODY[order.procedure], otherwise=otherwise)


def _candidates(context: Context, patient: Character) -> list[Character]:
    """On the tables anyone may try, but in a crowd too large for a menu the unskilled are a last resort."""
    needed, crowd = skills_to_operate(context.known), len(context.hosted.view.characters) > MOST_OPTIONS
    for skills in (needed or MEDICAL, needed) if crowd else (needed,):
        if found := [each for each in able(context, skills) if each.id != patient.id]:
            return found
    return []


def _healer(context: Context, site: Site, patient: Character, candidates: list[Character]) -> Character:
    physician = same_physician(context.hosted.view, site)
    if physician and (context.owns(patient) or context.controls(physician)):
        return physician
    skills = skills_to_operate(context.known)
    return default_healer(context, patient, candidates, lambda each: ability(context.known, each), skills)


def _mark(site: Site) -> int:
    """Short enough for a button: which injury, or 0 for a limb taken off by choice."""
    return site.injury.id % 65535 + 1 if site.injury else 0


def _situation(plan: Plan) -> int:
    """A checksum of all that the preview showed."""
    target = plan.tables[0].rows[0].highest
    return zlib.crc32(msgspec.json.encode((_mark(plan.site), plan.conscious, plan.modifiers, target)))


def _require_leave(order: orders.Operate, context: Context, plan: Plan) -> None:
    if not (order.offered and context.owns(plan.patient)):
        require_employable(context, plan.healer, plan.patient)
    if plan.needs_consent and not order.consented and not context.controls(plan.patient):
        what = "Operating without Surgery" if plan.site.injury else "Taking off a limb by choice"
        raise Refusal(f"{what} needs {{}}'s player or the GM, who can press Roll on your preview.", plan.patient.name)


def _preview(order: orders.Operate, context: Context, plan: Plan, candidates: list[Character]) -> Card:
    patient, healer, campaign = plan.patient, plan.healer, context.known
    card = preview_card(cards.title(plan), plan, campaign.settings.coma == "flat")
    card.private = patient.hidden or bool(order.secret)
    if order.step is Step.ROLL:
        card.lines.insert(0, "⚠️ Things have changed since that preview, so nothing was rolled.")
    if not may_employ(context, healer, patient):
        card.footer = "The physician's player or the GM presses Roll."
    elif plan.needs_consent and not context.owns(patient):
        card.footer = "The patient's player or the GM presses Roll."
    elif order.secret or campaign.settings.secret_rolls:
        card.footer = "Only the GM will see the dice and the row. Everyone sees the modifiers."
    elif not plan.surroundings_count:
        card.footer = "The room makes no difference to this roll."
    given = order.hygiene, order.conscious, order.modifier, order.secret
    location = plan.site.location or order.location  # A wound with no location answers to "body".
    order = orders.Operate(order.procedure, patient.id, healer.id, location, *given, _mark(plan.site))
    agreed = {"offered": context.controls(healer), "consented": context.owns(patient)}
    roll = replace(order, step=Step.ROLL, situation=_situation(plan), **agreed)
    others = [(ability(campaign, each), each) for each in candidates if each.id != healer.id]
    scored = [(score, each) for score, each in others if score is not None]
    card.controls = preview_controls(order, plan, roll) + alternatives(order, plan, scored)
    return card


async def _roll(order: orders.Operate, context: Context, plan: Plan) -> list[Card]:
    patient, healer, scene = context.subject(plan.patient), context.subject(plan.healer), context.scene
    plan = replace(plan, site=choose_site(order.procedure, patient, order.location), patient=patient, healer=healer)
    secret = bool(order.secret) or scene.campaign.settings.secret_rolls
    title, working = cards.title(plan), cards.working(plan)
    operate(scene, plan, order.roll, order.bleeding_roll, secret=secret)
    campaign, log = scene.campaign, [entry for entry in scene.log if not cards.said_by_the_row(entry)]
    seen = for_card(patient)
    card, result = patient_card(campaign, seen, title, working), cards.result_sections(story(campaign, seen, log))
    gist = [f"{working[0]} · {working[-1]}"]
    if patient.hidden or not secret:
        card.sections[:0] = result
        return await context.commit(card, notes=gist)
    seen_by_all = ["🔒 The dice fall out of sight.", *story(campaign, seen, players_log(campaign, log))]
    card.lines = working + seen_by_all
    truth = Card(title, working, result, footer="Only you see this.", private=True)
    return await context.commit(truth, card, notes=gist)
