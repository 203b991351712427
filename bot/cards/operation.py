"""An operation's title, its working, and its result."""

from msgspec.structs import replace

from bot.cards.card import Card, Section
from bot.cards.wording import text
from bot.cards.wording.narration import narrate
from rules.campaign.conditions import Effect, Sleep
from rules.campaign.current import current
from rules.events import Began, Entry, Healed, Promised
from rules.gametime import span
from rules.profile import Stat
from rules.tables.treatment import Procedure
from rules.treatment.plan import Plan

TITLES = {
    Procedure.BLEEDING: "Operation for bleeding",
    Procedure.FRACTURE: "Setting",
    Procedure.AMPUTATION: "Amputation",
}


def title(plan: Plan) -> str:
    place = f"’s {plan.site.location}" if plan.site.location else ""
    return f"{TITLES[plan.site.procedure]}: {text.escape(plan.patient.name)}{place}"


def table_title(plan: Plan) -> str:
    return f"{text.sentence(plan.site.procedure)} table"


def working(plan: Plan, named: bool = True) -> list[str]:
    lines = [f"Physician: {text.name(plan.healer)}"] * named + text.modifier_lines(plan.modifiers)
    net = f"**Net modifier {text.signed(plan.net)}**"
    return [*lines, f"{net} to a test of Int {current(plan.healer, Stat.INT)}" if plan.basic else net]


def result_sections(lines: list[str]) -> list[Section]:
    """Each roll on a table heads a section, and the other dice follow the last."""
    sections: list[Section] = []
    for line in lines:
        heading, *row = line.split("\n")
        if row or not sections:
            sections.append(Section(heading.replace("**", ""), row))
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
