"""An operation's preview: its modifiers, its odds, and the controls that change them."""

import heapq

from msgspec.structs import replace

from bot import orders
from bot.cards.card import Button, Card, Colour, Menu, Option, Section
from bot.cards.operation import working
from bot.cards.prompts import MOST_OPTIONS
from bot.cards.wording import text
from bot.cards.wording.results import RESULTS
from rules.campaign.character import Character
from rules.tables.treatment import Procedure
from rules.treatment.modifiers import ROOMS
from rules.treatment.odds import odds_of
from rules.treatment.plan import Plan, sites

_ROOM_OPTIONS = [Option(f"{room.label} ({text.signed(room.value)})", hygiene) for hygiene, room in ROOMS.items()]
_TRAINING_OPTIONS = [
    Option("Heal Wounds and Surgery", "both"),
    Option("Heal Wounds only", "healer"),
    Option("Surgery only", "surgeon"),
    Option("Neither skill", "neither"),
]


def preview_card(heading: str, plan: Plan, flat_coma: bool, named: bool = True) -> Card:
    odds = odds_of(plan.tables, plan.added_to_die, plan.toughness, flat_coma)
    verdict = f"**Survives {text.percent(odds.survives)}**"
    hope = odds.survives
    if plan.site.procedure is Procedure.FRACTURE:
        hope = odds.limb_saved
        verdict += f" · **{'Sets the limb' if plan.basic else 'Saves the limb'} {text.percent(hope)}**"
    if any(row.outcome.coma for rows in odds.faces for row, _ in rows):
        verdict += ", if nobody attends a coma"
    sections = [
        Section(
            f"{order} roll: {table.name.lower()}" if len(plan.tables) > 1 else "Odds",
            [f"`{faces:>3}%` {RESULTS[row.outcome.name].brief}" for row, faces in rows],
        )
        for order, table, rows in zip(("First", "Second"), plan.tables, odds.faces, strict=False)
    ]
    colour = (Colour.GRAVE, Colour.GRAVE, Colour.POOR, Colour.FAIR, Colour.GOOD)[min(4, int(hope * 5))]
    return Card(heading, [*working(plan, named), verdict], sections, colour=colour)


def preview_controls(order: orders.Operate | orders.RollTable, plan: Plan, roll: orders.Order) -> list[Button | Menu]:
    controls: list[Button | Menu] = [Button("Roll", roll, "danger", replaces=True)]
    if not plan.basic:
        label = "Put them under" if plan.conscious else "Keep them awake"
        flipped = replace(order, conscious=not plan.conscious, step=orders.Step.SET_CONSCIOUSNESS)
        controls.append(Button(label + " (GM)" * isinstance(order, orders.Operate), flipped, replaces=True))
    if plan.surroundings_count:
        controls.append(Menu("Change the room", order, "hygiene", _ROOM_OPTIONS))
    if isinstance(order, orders.RollTable):
        controls.append(Menu("Change the physician's skills", order, "training", _TRAINING_OPTIONS))
    return controls


def alternatives(order: orders.Operate, plan: Plan, physicians: list[tuple[int, Character]]) -> list[Button | Menu]:
    """Menus of the other physicians, each with their ability, and of the other injuries that need this operation."""
    menus: list[Button | Menu] = []
    if best := heapq.nlargest(MOST_OPTIONS, physicians, key=lambda pair: pair[0]):
        options = [Option(f"{each.name} ({text.signed(ability)})", each.id) for ability, each in best]
        menus.append(Menu("Change the physician", order, "healer", options))
    places = {site.location for site in sites(order.procedure, plan.patient)} - {plan.site.location}
    if options := [Option(text.sentence(place), place) for place in sorted(filter(None, places))]:
        menus.append(Menu("Treat another injury", order, "location", options))
    return menus
