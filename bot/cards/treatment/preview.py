"""An operation's preview: its modifiers, its odds, and the controls that change them."""

import heapq

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour, Menu, Option, Section
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.treatment.operations import physician_line, working
from bot.cards.wording.handicaps import cost_of_losing, effect_meaning
from bot.cards.wording.results import result_words
from bot.orders.base import Order
from bot.orders.treatment import PreviewOperation, RollOperation, RollTable, Step
from rules.campaign.character import Character
from rules.campaign.current import limbs_left
from rules.tables import Procedure
from rules.tables.treatment import Outcome
from rules.treatment.healers import is_at_hand
from rules.treatment.modifiers import ROOMS
from rules.treatment.odds import Odds, odds_of
from rules.treatment.operation import AMPUTATION_INSANITY
from rules.treatment.plan import Plan, ability, sites
from rules.views import View

_ROOM_OPTIONS = [Option(f"{room.label} ({text.signed(room.value)})", hygiene) for hygiene, room in ROOMS.items()]
_TRAINING_OPTIONS = [
    Option("Heal Wounds and Surgery", "both"),
    Option("Heal Wounds only", "healer"),
    Option("Surgery only", "surgeon"),
    Option("Neither skill", "neither"),
]
_COLOUR_BY_FIFTHS = (Colour.GRAVE, Colour.GRAVE, Colour.POOR, Colour.FAIR, Colour.GOOD, Colour.GOOD)


def preview_card(heading: str, plan: Plan, *, flat_coma: bool, tracked: bool = True) -> Card:
    """`tracked` is false for `/table`, whose physician and patient are not characters of the campaign."""
    odds = odds_of(plan.tables, plan.added_to_die, toughness=plan.toughness, flat_coma=flat_coma)
    lines = [physician_line(plan)] if tracked else []
    lines += [*working(plan), _verdict(plan, odds)]
    limb = plan.site.location
    if tracked and plan.site.procedure is Procedure.AMPUTATION and limb in limbs_left(plan.patient):
        assert limb
        lines.append(f"🪚 They lose the {limb}: {cost_of_losing(plan.patient, limb)}.")
    if plan.causes_insanity:
        lines.append(f"😱 Awake for it, they gain **{AMPUTATION_INSANITY.text} Insanity** Points.")
    sections = [
        Section(
            f"{order} roll: {table.name.lower()}" if len(plan.tables) > 1 else "Odds",
            [f"`{faces:>3}%` {_result(row.outcome, plan, tracked)}" for row, faces in rows],
        )
        for order, table, rows in zip(("First", "Second"), plan.tables, odds.faces, strict=False)
    ]
    chance_of_success = odds.limb_saved if plan.site.procedure is Procedure.FRACTURE else odds.survives
    return Card(heading, lines, sections, colour=_COLOUR_BY_FIFTHS[int(chance_of_success * 5)])


def _verdict(plan: Plan, odds: Odds) -> str:
    verdict = f"**Survives {text.percent(odds.survives)}**"
    outcomes = [row.outcome for rows in odds.faces for row, _ in rows]
    if any(outcome.coma for outcome in outcomes):
        verdict += ", or more if a coma is attended"
    if any(outcome.condemns_limb for outcome in outcomes):
        verdict += ", counting the amputation after a botch"
    if plan.site.procedure is Procedure.FRACTURE:
        verdict += f" · **{'Sets the limb' if plan.basic else 'Saves the limb'} {text.percent(odds.limb_saved)}**"
    return verdict


def _result(outcome: Outcome, plan: Plan, tracked: bool) -> str:
    brief = result_words(outcome)
    if not outcome.lasting:
        return brief
    limb = plan.site.location if tracked else None
    return f"{brief}: {effect_meaning(outcome.lasting, limb, plan.patient.left_handed)}"


def why_no_surgeon(view: View, patient: Character, surgeons: list[Character]) -> list[str]:
    """A hint that says why one of these surgeons is not the default physician, or no line if there is no reason."""
    for surgeon in surgeons:
        opening = f"💡 {text.name(surgeon)} has Surgery, but"
        if ability(view, surgeon) is None:
            return [f"{opening} needs a Dex and an Int: see `/character edit`."]
        if not is_at_hand(surgeon, patient):
            what = "away" if surgeon.is_away else "with the party" if patient.is_away else "an extra"
            return [f"{opening} is {what}. **Change the physician** can call on them."]
    return []


def operation_controls(preview: PreviewOperation, roll: RollOperation, plan: Plan) -> list[Button | Menu]:
    controls: list[Button | Menu] = [*_roll_buttons(roll, replace(roll, own_dice=True))]
    if not plan.basic:
        flipped = replace(preview, conscious=not plan.conscious, sets_consciousness=True)
        controls.append(Button(f"{_consciousness_label(plan)} (GM)", flipped, replaces=True, for_gm=True))
    if plan.surroundings_count:
        controls.append(_room_menu(preview))
    return controls


def table_controls(order: RollTable, plan: Plan) -> list[Button | Menu]:
    return [
        *_roll_buttons(replace(order, step=Step.ROLL), replace(order, step=Step.OWN_DICE)),
        Button(_consciousness_label(plan), replace(order, conscious=not plan.conscious), replaces=True),
        _room_menu(order),
        Menu("Change the physician's skills", order, field="training", options=_TRAINING_OPTIONS),
    ]


def _roll_buttons(roll: Order, own_dice: Order) -> list[Button]:
    return [Button("Roll", roll, style="danger", replaces=True), Button("My dice", own_dice, replaces=True)]


def _consciousness_label(plan: Plan) -> str:
    return "Put them under" if plan.conscious else "Keep them awake"


def _room_menu(order: Order) -> Menu:
    return Menu("Change the room", order, field="hygiene", options=_ROOM_OPTIONS)


def alternatives(preview: PreviewOperation, plan: Plan, physicians: list[tuple[int, Character]]) -> list[Button | Menu]:
    """Menus of the other physicians, each with their ability, and of the other injuries that need this operation."""
    menus: list[Button | Menu] = []
    if best := heapq.nlargest(MOST_OPTIONS, physicians, key=lambda pair: pair[0]):
        options = [Option(f"{each.name} ({text.signed(score)})", each.id) for score, each in best]
        menus.append(Menu("Change the physician", preview, field="healer", options=options))
    places = {site.location for site in sites(preview.procedure, plan.patient)} - {plan.site.location}
    if options := [Option(text.sentence(place), place) for place in sorted(filter(None, places))]:
        menus.append(Menu("Treat another injury", preview, field="location", options=options))
    return menus
