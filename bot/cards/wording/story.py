"""One character's events as a story, in which runs of quiet days are summed up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.wording.blows import harm_line, target_parts
from bot.cards.wording.conditions import words_for
from bot.cards.wording.narration import narrate
from rules.campaign.character import Character
from rules.campaign.conditions import MinorCritical, Stun
from rules.events import (
    Attacked,
    Began,
    ChartRead,
    Damaged,
    DamageRolled,
    DamageThrown,
    Defended,
    Died,
    Ended,
    Entry,
    Event,
    Hastened,
    Healed,
    Located,
    Purpose,
    Source,
    Struck,
    StunRolled,
    SuddenDeath,
    Tested,
)
from rules.gametime import count, day_of, span, time_of_day
from rules.views import View

_DAILY = (Source.REST, Source.CARE, Source.WEEK)
_MOST_ITEMS = 12
_ITEMS_BEFORE_A_GAP = 4
_MOST_DICE = 14


def by_character(log: list[Entry]) -> dict[int, list[Entry]]:
    stories: dict[int, list[Entry]] = {}
    for entry in log:
        stories.setdefault(entry.who, []).append(entry)
    return stories


def outlasts_a_fight(log: list[Entry]) -> list[Entry]:
    """The log without the ends of stuns that lasted only rounds."""

    def is_fleeting(event: Event) -> bool:
        return isinstance(event, Ended) and isinstance(event.condition, Stun) and not event.condition.injury

    return [entry for entry in log if not is_fleeting(entry.event)]


def is_routine(event: Event) -> bool:
    """Whether it is only a day's rest or care."""
    if isinstance(event, Healed):
        return event.source in _DAILY
    return isinstance(event, Hastened) or (isinstance(event, Tested) and event.purpose is Purpose.CARE)


def begins_minor_critical(event: Event) -> bool:
    """The cards for blows leave this event out, since the critical's own line has said enough."""
    return isinstance(event, Began) and isinstance(event.condition, MinorCritical)


def moment(character: Character, events: list[Event]) -> list[str]:
    """The lines for events that happened at one instant.

    A damage roll shares its line with the location roll, or in an attack with the W lost.
    """
    lines: list[str] = []
    previous, in_an_attack = None, False
    for event in events:
        in_an_attack = in_an_attack or isinstance(event, Attacked | Defended)
        if (in_an_attack or isinstance(previous, Located)) and isinstance(event, Damaged | Struck):
            event = replace(event, location=None)  # An earlier line gave the location.
        if isinstance(previous, SuddenDeath | ChartRead) and isinstance(event, Died):
            event = Died(replace(event.death, note=""))  # The line before named the cause.
        if isinstance(previous, DamageRolled | DamageThrown) and isinstance(event, Located):
            lines[-1] += f" · {narrate(event, character)[0]}"
        elif in_an_attack and isinstance(previous, DamageRolled) and isinstance(event, Damaged | Struck | StunRolled):
            lines[-1] = harm_line(event, previous)
        else:
            lines += narrate(event, character)
        previous = event
    return lines


@dataclass
class _Routine:
    """A run of days on which nothing happened but rest and care."""

    first: int
    last: int = 0
    gains: Counter[str] = field(default_factory=Counter)
    saved: Counter[str] = field(default_factory=Counter)
    tests: list[Tested] = field(default_factory=list)

    def add(self, entry: Entry) -> None:
        self.last = entry.at
        match entry.event:
            case Healed(source, change):
                place = f" to the {change.location}" if change.location else ""
                self.gains[f"W{place} from {source}"] += change.after - change.before
            case Hastened(clock, seconds):
                words = words_for(clock)
                self.saved[words.noun or words.label] += seconds
            case Tested() as test:
                self.tests.append(test)

    def lines(self, view: View, *, with_dice: bool) -> list[str]:
        facts = [f"+{amount} {gain}" for gain, amount in self.gains.items() if amount]
        facts += [f"{clock} {span(seconds)} shorter" for clock, seconds in self.saved.items() if seconds]
        if self.tests and not with_dice:
            facts.append(f"care passed {sum(test.passed for test in self.tests)} of {count(len(self.tests), 'test')}")
        lines = [f"`{_days(view, self.first, self.last)}` {', '.join(facts) or 'no gain'}"]
        if not with_dice:
            return lines
        for tester, tests in groupby(self.tests[:_MOST_DICE], key=lambda test: test.tester):
            runs = [f"against {target}: {' '.join(map(_die, run))}" for target, run in groupby(tests, key=_target)]
            lines.append(f"🎲 {text.escape(tester)}’s care, {'; '.join(runs)}")
        if len(self.tests) > _MOST_DICE:
            lines[-1] += f" … {sum(test.passed for test in self.tests)} of {len(self.tests)} passed"
        return lines


def _target(test: Tested) -> str:
    return f"{test.target} ({target_parts(test)})"


def _die(test: Tested) -> str:
    return f"{test.roll.total}{'✓' if test.passed else '✗'}"


def _days(view: View, first: int, last: int) -> str:
    if day_of(first) == day_of(last):
        return view.day(first, with_year=False)
    if view.world.calendar is None:
        return f"Days {day_of(first)}–{day_of(last)}"
    return f"{view.day(first, with_year=False)} – {view.day(last, with_year=False)}"


def when(view: View, instant: int) -> str:
    """An event's time. Its format differs from that of the card's own date, so that the two are not confused."""
    return f"`{view.day(instant, with_year=False)} at {time_of_day(instant)}`"


def story(view: View, character: Character, entries: list[Entry], *, dated: bool, with_dice: bool = False) -> list[str]:
    """What happened over a stretch of time, less the middle if long. `with_dice` shows the dice of daily care."""
    lines, last_time = [], ""
    for item in _abridged(_items(entries)):
        if isinstance(item, str):
            lines.append(item)
        elif isinstance(item, _Routine):
            lines += item.lines(view, with_dice=with_dice)
        elif told := moment(character, [entry.event for entry in item]):
            if dated and (time := when(view, item[0].at)) != last_time:
                told[0], last_time = f"{time} {told[0]}", time
            lines += told
    return lines


def _abridged(items: list[list[Entry] | _Routine]) -> Sequence[list[Entry] | _Routine | str]:
    if (left_out := len(items) - _MOST_ITEMS) <= 1:
        return items
    return [*items[:_ITEMS_BEFORE_A_GAP], f"… {left_out} more …", *items[_ITEMS_BEFORE_A_GAP + left_out :]]


def _items(entries: list[Entry]) -> list[list[Entry] | _Routine]:
    """The entries in groups: each run of routine days, and the other events of each instant."""
    items: list[list[Entry] | _Routine] = []
    routine = None
    for entry in entries:
        if is_routine(entry.event):
            # Something else in the same instant, such as the carer's migraine, does not break the run.
            if not routine or (items[-1] is not routine and routine.last != entry.at):
                items.append(routine := _Routine(entry.at))
            routine.add(entry)
        elif items and isinstance(last := items[-1], list) and last[0].at == entry.at:
            last.append(entry)
        else:
            items.append([entry])
    return items
