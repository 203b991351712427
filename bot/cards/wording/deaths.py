"""The list of deaths, which is never cut from a long card."""

from bot.cards.core import text
from bot.cards.core.card import Card, Section
from bot.cards.wording.conditions import how_died
from bot.cards.wording.story import when
from rules.events import Died
from rules.views import View

_MOST_LINES_THAT_FIT = 20


def deaths_section(view: View) -> Section:
    lines = [
        f"{when(view, entry.at)} {text.name(view.characters[entry.who])} {how_died(entry.event.death)}."
        for entry in view.log
        if isinstance(entry.event, Died)
    ]
    return Section("💀 Deaths", lines, vital=True)


def keep_deaths_if_long(card: Card, view: View, heading: str) -> None:
    """A long card may be cut short, so list its deaths first and move its lines into a section under `heading`."""
    if len(card.lines) > _MOST_LINES_THAT_FIT:
        card.lines, card.sections = [], [deaths_section(view), Section(heading, card.lines)]
