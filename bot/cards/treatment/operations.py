"""An operation's title, its modifiers, and its result."""

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Card, Section
from bot.cards.treatment.patient import side_effects, worth_telling
from bot.cards.wording.handicaps import effect_meaning, lost_limb_lines
from bot.cards.wording.narration import narrate
from rules.campaign.character import Character
from rules.campaign.conditions import Effect, Sleep, Strapping
from rules.campaign.current import current
from rules.events import Began, BonusPromised, Entry, Event, Healed, OperationRolled
from rules.gametime import span
from rules.profile import Stat
from rules.tables import Procedure
from rules.treatment.plan import Plan, Site
from rules.views import View

_TITLES = {
    Procedure.BLEEDING: "Operation for bleeding",
    Procedure.FRACTURE: "Setting",
    Procedure.AMPUTATION: "Amputation",
}


def title(plan: Plan) -> str:
    place = f"’s {plan.site.location}" if plan.site.location else ""
    return f"{_TITLES[plan.site.procedure]}: {text.escape(plan.patient.name)}{place}"


def table_title(plan: Plan) -> str:
    return f"{text.sentence(plan.site.procedure)} table"


def dice_labels(plan: Plan) -> dict[str, str]:
    """What each D100 is for, by the option that takes it."""
    if len(plan.tables) == 1:
        return {"roll": "The operation's D100"}
    return {"bleeding_roll": "First D100: bleeding", "roll": "Second D100: stump"}


def physician_line(plan: Plan) -> str:
    return f"Physician: {text.name(plan.healer)}"


def net_line(plan: Plan) -> str:
    net = f"**Net modifier {text.signed(plan.net)}**"
    return f"{net} to a test of Int {current(plan.healer, Stat.INT)}" if plan.basic else net


def working(plan: Plan) -> list[str]:
    """A line for each modifier, and one for their sum."""
    lines = [f"`{text.signed(value) if value else 0:>4}` {label}" for label, value in plan.modifiers]
    return [*lines, net_line(plan)]


def result_sections(view: View, who: int, site: Site, *, with_clocks: bool) -> list[Section]:
    """A section for each roll on a table. The consequences of all the rolls go in the last section.

    Without `with_clocks` it leaves out the conditions that are still running, for a card that lists them anyway.
    """
    patient = view.characters[who]
    events = [each.event for each in view.log if each.who == who] if with_clocks else worth_telling(patient, view.log)
    sections = _roll_sections(events, patient)
    for event in events:
        if not isinstance(event, OperationRolled):
            sections[-1].lines.extend(narrate(event, patient))
    if site.procedure is Procedure.AMPUTATION:
        sections[-1].lines.extend(lost_limb_lines(patient, site.location))
    sections[-1].lines.extend(side_effects(view, [who]))
    return sections


def _roll_sections(events: list[Event], patient: Character) -> list[Section]:
    narrations = [narrate(event, patient) for event in events if isinstance(event, OperationRolled)]
    return [Section(heading, lines) for heading, *lines in narrations]


def untracked_card(plan: Plan, log: list[Entry]) -> Card:
    """The result of `/table`, whose patient is not a character of the campaign."""
    events = [entry.event for entry in log]
    sections = _roll_sections(events, plan.patient)
    for event in events:
        sections[-1].lines.extend(_untracked_lines(event, plan.patient))
    return Card(table_title(plan), working(plan), sections)


def _untracked_lines(event: Event, patient: Character) -> list[str]:
    """The patient of `/table` has no real W or limb, so only dice, durations and penalties are shown."""
    match event:
        case OperationRolled(row=row):
            return [f"▸ {text.sentence(effect_meaning(row.outcome.lasting, None))}"] if row.outcome.lasting else []
        case Healed(roll=roll):
            return narrate(BonusPromised(roll), patient) if roll else []
        case Began(condition=Effect()):
            return []
        case Began(condition=Sleep() as sleep):
            return [f"▸ Asleep for {span(sleep.ends - sleep.starts)}"]
        case Began(condition=Strapping(), roll=weeks) if weeks:
            return [f"▸ Strapped: {text.dice(weeks)} {'week' if weeks.total == 1 else 'weeks'}"]
        case Began(condition=condition):
            return narrate(Began(replace(condition, location=None), event.roll), patient)
    return narrate(event, patient)
