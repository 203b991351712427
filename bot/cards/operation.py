"""An operation's preview, with its modifiers and odds, and the working on its result."""

from fractions import Fraction

from msgspec.structs import replace

from bot import orders
from bot.cards import text
from bot.cards.card import Button, Card, Colour, Menu, Option, Section
from bot.cards.narration import narrate
from bot.cards.results import RESULTS
from rules.conditions import ComplicationKind, Effect, EffectKind, Sleep
from rules.effects import current
from rules.events import Began, Entry, Healed, Promised
from rules.gametime import span
from rules.profile import Stat
from rules.tables import Procedure
from rules.treatment.modifiers import ROOMS
from rules.treatment.odds import Odds, odds_of
from rules.treatment.plan import Plan

TITLES = {
    Procedure.BLEEDING: "Operation for bleeding",
    Procedure.FRACTURE: "Setting",
    Procedure.AMPUTATION: "Amputation",
}

_ROOM_OPTIONS = [Option(f"{room.label} ({text.signed(room.value)})", hygiene) for hygiene, room in ROOMS.items()]
_TRAINING_OPTIONS = [
    Option("Heal Wounds and Surgery", "both"),
    Option("Heal Wounds only", "healer"),
    Option("Surgery only", "surgeon"),
    Option("Neither skill", "neither"),
]


def title(plan: Plan) -> str:
    place = f"’s {plan.site.location}" if plan.site.location else ""
    return f"{TITLES[plan.site.procedure]}: {text.escape(plan.patient.name)}{place}"


def table_title(plan: Plan) -> str:
    return f"{text.sentence(plan.site.procedure)} table"


def working(plan: Plan, named: bool = True) -> list[str]:
    lines = [f"Physician: {text.name(plan.healer)}"] * named + text.modifier_lines(plan.modifiers)
    net = f"**Net modifier {text.signed(plan.net)}**"
    return [*lines, f"{net} to a test of Int {current(plan.healer, Stat.INT)}" if plan.basic else net]


def preview_card(heading: str, plan: Plan, flat_coma: bool, named: bool = True) -> Card:
    odds = odds_of(plan.tables, plan.added_to_die, plan.toughness, flat_coma)
    verdict = f"**Survives {text.percent(odds.survives)}**"
    hope = odds.survives
    if plan.site.procedure is Procedure.FRACTURE:
        hope = _chance_of_setting(odds)
        verdict += f" · **{'Sets the limb' if plan.basic else 'Saves the limb'} {text.percent(hope)}**"
    sections = [
        Section(
            f"{table.name} roll" if len(plan.tables) > 1 else "Odds",
            [f"`{faces:>3}%` {RESULTS[row.outcome.name].brief}" for row, faces in rows],
        )
        for table, rows in zip(plan.tables, odds.faces, strict=True)
    ]
    colour = (Colour.GRAVE, Colour.GRAVE, Colour.POOR, Colour.FAIR, Colour.GOOD)[min(4, int(hope * 5))]
    return Card(heading, [*working(plan, named), verdict], sections, colour=colour)


def _chance_of_setting(odds: Odds) -> Fraction:
    return Fraction(
        sum(
            faces
            for row, faces in odds.faces[0]
            if not row.outcome.try_again
            and row.outcome.lasting is not EffectKind.USELESS
            and row.outcome.complication is not ComplicationKind.GANGRENE
        ),
        100,
    )


def preview_controls(order: orders.Operate | orders.RollTable, plan: Plan, roll: orders.Order) -> list[Button | Menu]:
    controls: list[Button | Menu] = [Button("Roll", roll, "danger", replaces=True)]
    if not plan.basic:
        flipped = replace(order, conscious=not plan.conscious, step=orders.Step.SET_CONSCIOUSNESS)
        controls.append(Button("Put them under" if plan.conscious else "Keep them awake", flipped, replaces=True))
    if plan.surroundings_count:
        controls.append(Menu("Change the room", order, "hygiene", _ROOM_OPTIONS))
    if isinstance(order, orders.RollTable):
        controls.append(Menu("Change the physician's skills", order, "training", _TRAINING_OPTIONS))
    return controls


def result_sections(lines: list[str]) -> list[Section]:
    """Each roll on a table heads a section, and the other dice follow the last."""
    sections: list[Section] = []
    for line in lines:
        heading, *row = line.split("\n")
        if row or not sections:
            sections.append(Section(heading.replace("**", ""), row, told=True))
        else:
            sections[-1].lines.append(line)
    return sections


def said_by_the_row(entry: Entry) -> bool:
    event = entry.event
    return isinstance(event, Began) and isinstance(event.condition, Effect) and not event.condition.ends


def untracked_card(plan: Plan, log: list[Entry]) -> Card:
    """The stand-in patient has no real W or limb, so only dice and lengths are told."""
    lines = []
    for event in (entry.event for entry in log if not said_by_the_row(entry)):
        if isinstance(event, Began):
            lines.append(_untracked_clock(event))
        elif isinstance(event, Healed):
            lines += [narrate(Promised(event.roll))] if event.roll else []
        else:
            lines.append(narrate(event))
    return Card(table_title(plan), working(plan, named=False), result_sections(lines))


def _untracked_clock(event: Began) -> str:
    clock = replace(event.condition, location=None)
    line = narrate(Began(clock, event.roll))
    return f"{line} for {span(clock.ends - clock.starts)}" if isinstance(clock, Sleep) else line
