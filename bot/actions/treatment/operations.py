"""Operations: the preview, who may roll it, and what each audience sees of the result."""

import zlib

import msgspec
from msgspec.structs import replace

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import Fits, alive_and_here, find, in_party
from bot.actions.treatment.aid import BY_NAME
from bot.actions.treatment.healers import default_healer, is_healer, may_employ, require_employable
from bot.cards.core.card import Card
from bot.cards.core.own_dice import own_dice_card
from bot.cards.treatment import operations as cards
from bot.cards.treatment.patient import patient_card
from bot.cards.treatment.preview import alternatives, operation_controls, preview_card, why_no_surgeon
from bot.orders.treatment import Consent, Operate, Operation, PreviewOperation, RollOperation, short_id
from rules.campaign.character import Character, Side
from rules.errors import Refusal
from rules.profile import Skill
from rules.tables import Procedure
from rules.treatment.choosing import healers_for
from rules.treatment.healers import can_treat
from rules.treatment.operation import operate
from rules.treatment.plan import Plan, ability, choose_site, plan_operation, sites

_SECRET = "🔒 The dice fall out of sight."
_VEILED = "🔒 Only the GM sees the figures, since they rest on a named foe’s profile."
_NOBODY = {
    Procedure.BLEEDING: f"Nobody of the party has bleeding that needs an operation. {BY_NAME}",
    Procedure.FRACTURE: f"Nobody of the party has a broken or dislocated limb to set. {BY_NAME}",
    Procedure.AMPUTATION: "Nobody of the party has a severed or condemned limb."
    " To take one off, give `patient` and `location`.",
}


def needs_operation(procedure: Procedure) -> Fits:
    return lambda context, character: sites(procedure, character)


@run_action.register
async def treat(order: Operate, context: Context) -> list[Card]:
    context.require_gm_options(modifier=order.modifier, conscious=order.conscious, secret=order.secret)
    typed_dice = order.roll is not None or order.bleeding_roll is not None
    if typed_dice:
        _require_own_dice(context)
    options, plan = _plan(context, order)
    if not typed_dice:
        return [_preview(context, options, plan)]
    _require_permission(context, plan, Consent())
    if plan.site.procedure is not order.procedure:
        # `/treat bleeding` on a stump is the amputation, whose first roll is the one for bleeding.
        return await _roll(context, options, plan, bleeding_roll=order.roll)
    return await _roll(context, options, plan, roll=order.roll, bleeding_roll=order.bleeding_roll)


@run_action.register
async def show_preview(order: PreviewOperation, context: Context) -> list[Card]:
    if order.sets_consciousness:
        context.require_gm("say whether a patient is conscious")
    return [_preview(context, *_plan(context, order, made_for=order.made_for))]


@run_action.register
async def roll_operation(order: RollOperation, context: Context) -> list[Card]:
    options, plan = _plan(context, order, made_for=order.made_for)
    if order.situation not in (_preview_checksum(plan), _preview_checksum(plan, shows_figures=not plan.veiled)):
        card = _preview(context, options, plan)
        card.lines.insert(0, "⚠️ Things have changed since that preview, so nothing was rolled.")
        return [card]
    _require_permission(context, plan, order.consent)
    if order.own_dice or order.roll is not None:
        _require_own_dice(context)
    if order.own_dice:
        return [own_dice_card(cards.dice_labels(plan), lambda dice: replace(order, own_dice=False, **dice))]
    return await _roll(context, options, plan, roll=order.roll, bleeding_roll=order.bleeding_roll)


def _plan(
    context: Context, order: Operate | PreviewOperation | RollOperation, made_for: int | None = None
) -> tuple[Operation, Plan]:
    """The order's options with every default filled in, and the plan that they give now."""
    patient = _patient(context, order)
    site = choose_site(order.procedure, patient, order.location)
    if made_for not in (None, short_id(site.injury)):
        if not site.injury:
            raise Refusal("That injury is no longer there to treat. `/status` shows how {} stands.", patient.name)
        if not context.is_gm:
            order = replace(order, modifier=None, conscious=None)  # The GM gave those for another injury.
    healer = (
        default_healer(context, patient, site)
        if order.healer is None
        else find(context, order, "healer", fits=is_healer)
    )
    if not context.owns(patient) or healer.veiled:
        require_employable(context, healer, patient)
    plan = plan_operation(
        context.callers_view,
        site,
        patient,
        healer=healer,
        hygiene=order.hygiene,
        conscious=order.conscious,
        modifier=order.modifier or 0,
    )
    location = site.location or order.location  # Keep a typed "body", which also matches a wound with no location.
    return replace(order, procedure=site.procedure, patient=patient.id, healer=healer.id, location=location), plan


def _patient(context: Context, order: Operate | PreviewOperation | RollOperation) -> Character:
    """Prefer a patient who needs exactly this operation. Otherwise accept a related injury, such as a stump."""

    def needs_just_this(context: Context, character: Character) -> bool:
        return any(
            site.procedure is order.procedure and order.location in (None, site.location)
            for site in sites(order.procedure, character)
        )

    waits = in_party(needs_operation(order.procedure))
    otherwise: Fits | None = waits
    nobody = _NOBODY[order.procedure]
    if order.patient is None and order.procedure is Procedure.AMPUTATION and order.location:
        # If a limb is waiting to come off, a different location is probably a mistake.
        waiting = context.callers_view.those(lambda each: waits(context, each))
        otherwise = None if waiting else in_party(alive_and_here)
        nobody = f"Nobody's {order.location} needs to come off. To take it off all the same, name the `patient`."
    return find(context, order, "patient", fits=in_party(needs_just_this), otherwise=otherwise, nobody=nobody)


def _preview_checksum(plan: Plan, *, shows_figures: bool = True) -> int:
    """A checksum of what the preview showed, so that Roll can detect a stale preview."""
    figures = (plan.modifiers, plan.tables[0].rows[0].highest) if shows_figures else ()
    return zlib.crc32(msgspec.json.encode((short_id(plan.site.injury), plan.conscious, *figures)))


def _require_own_dice(context: Context) -> None:
    if context.callers_view.settings.secret_rolls:
        context.require_gm("type in a roll while rolls are secret")


def _require_permission(context: Context, plan: Plan, consent: Consent) -> None:
    if not (consent.offered and context.owns(plan.patient)):
        require_employable(context, plan.healer, plan.patient)
    if plan.needs_consent and not consent.consented and not context.controls(plan.patient):
        what = "Operating without Surgery" if plan.site.injury else "Taking off a limb by choice"
        raise Refusal(f"{what} needs {{}}'s player or the GM, who can press Roll on your preview.", plan.patient.name)


def _preview(context: Context, options: Operation, plan: Plan) -> Card:
    patient, healer, campaign = plan.patient, plan.healer, context.callers_view
    shows_figures = context.is_gm or not plan.veiled
    if shows_figures:
        card = preview_card(cards.title(plan), plan, flat_coma=campaign.settings.coma == "flat")
        card.private = patient.hidden or bool(options.secret) or plan.veiled
    else:
        card = Card(cards.title(plan), [cards.physician_line(plan), _VEILED])
    card.footer = _footer(context, options, plan)
    made_for = short_id(plan.site.injury)
    preview = replace(options.as_order(PreviewOperation), made_for=made_for)
    consent = Consent(offered=context.controls(healer), consented=context.owns(patient))
    situation = _preview_checksum(plan, shows_figures=shows_figures)
    roll = replace(options.as_order(RollOperation), made_for=made_for, situation=situation, consent=consent)
    physicians = healers_for(context.hosted.view, patient, plan.site)
    if Skill.SURGERY not in healer.skills:
        surgeons = context.hosted.view.those(
            lambda each: each.id != patient.id and each.side is not Side.FOE and can_treat(each, (Skill.SURGERY,))
        )
        card.lines += why_no_surgeon(campaign, patient, surgeons)
        physicians = physicians + [each for each in surgeons if each not in physicians]
    others = [(ability(campaign, each), each) for each in physicians if each.id != healer.id]
    scored = [(score, each) for score, each in others if score is not None]
    card.controls = operation_controls(preview, roll, plan) + alternatives(preview, plan, scored)
    return card


def _footer(context: Context, options: Operation, plan: Plan) -> str:
    if not may_employ(context, plan.healer, plan.patient):
        return "The physician's player or the GM presses Roll."
    if plan.needs_consent and not context.owns(plan.patient):
        return "The patient's player or the GM presses Roll."
    if options.secret or context.callers_view.settings.secret_rolls:
        return "Only the GM will see the dice and the row. Everyone sees the modifiers."
    return "" if plan.surroundings_count else "The room makes no difference to this roll."


async def _roll(
    context: Context, options: Operation, plan: Plan, *, roll: int | None = None, bleeding_roll: int | None = None
) -> list[Card]:
    scene, patient = context.scene, plan.patient
    secret = bool(options.secret) or scene.campaign.settings.secret_rolls
    # The operation may change the physician's values, so the text of the modifiers is made before it.
    title, working = cards.title(plan), [cards.physician_line(plan), *cards.working(plan)]
    notes = [f"{cards.physician_line(plan)} · {cards.net_line(plan)}"]
    operate(scene, plan, roll=roll, bleeding_roll=bleeding_roll, secret=secret)
    if patient.hidden or not (secret or plan.veiled):
        view = context.view_of(patient)
        card = patient_card(view, patient.id, title, working)
        card.sections[:0] = cards.result_sections(view, patient.id, plan.site, with_clocks=False)
        return await context.commit(replace(card, notes=notes))
    opening = [cards.physician_line(plan), _VEILED] if plan.veiled else [*working, _SECRET]
    card = context.card_about(patient, title, *opening)
    card.notes = opening if plan.veiled else [*notes, _SECRET]
    result = cards.result_sections(context.gm_view(), patient.id, plan.site, with_clocks=True)
    gm_card = Card(title, working, result, footer="Only you see this.", private=True, notes=notes)
    return await context.commit(gm_card, card)
