"""The report on time that has passed: for each character, W before and after, what happened when, and why not."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from bot.cards.advice import treatments_for
from bot.cards.card import Button, Card, Colour, Menu, Section
from bot.cards.party import urgency
from bot.cards.patient import running
from bot.cards.wording import text
from bot.cards.wording.conditions import brief, how_died
from bot.cards.wording.narration import narrate
from rules.campaign import Campaign
from rules.campaign.character import Category, Character
from rules.events import Died, Entry, Event, Hastened, Healed, Purpose, Source, Tested
from rules.gametime import DAY, HOUR, ROUND, count, date, day_of, span
from rules.injuries.bleeding import open_wounds
from rules.timeline.loop import Pace, Passage
from rules.treatment.healers import inability_to_care

_DAILY = (Source.REST, Source.CARE, Source.WEEK)
_KICKERS = {Pace.REST: "Rest", Pace.ADVANCE: "Time passes", Pace.ROUNDS: "Combat"}
_MOST_LINES = 12
_MOST_DICE = 14
_MOST_BUTTONS = 6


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
                self.gains[f"+{{}} W{place} from {source}"] += change.after - change.before
            case Hastened(clock, seconds):
                self.saved[type(clock).__name__.lower()] += seconds
            case Tested() as test:
                self.tests.append(test)

    def line(self) -> str:
        first, last = day_of(self.first), day_of(self.last)
        facts = [gain.format(amount) for gain, amount in self.gains.items()]
        facts += [f"{clock} {span(seconds)} shorter" for clock, seconds in self.saved.items() if seconds]
        gains = ", ".join(facts) or "no gain"
        line = f"`{f'Day {first}' if first == last else f'Days {first}–{last}'}` {gains}"
        if self.tests:
            dice = " ".join(f"{test.roll.total}{'✓' if test.passed else '✗'}" for test in self.tests[:_MOST_DICE])
            more = f" … {sum(test.passed for test in self.tests)} of {len(self.tests)} passed"
            line += f"\n🎲 {text.escape(self.tests[0].tester)}’s care, against {self.tests[0].target}: {dice}"
            line += more * (len(self.tests) > _MOST_DICE)
        return line


def _is_routine(event: Event) -> bool:
    if isinstance(event, Healed):
        return event.source in _DAILY
    return isinstance(event, Hastened) or (isinstance(event, Tested) and event.purpose is Purpose.CARE)


def _is_failed_care(entry: Entry) -> bool:
    return isinstance(test := entry.event, Tested) and test.purpose is Purpose.CARE and not test.passed


def report_card(before: Campaign, after: Campaign, log: list[Entry], passage: Passage, who: list[Character]) -> Card:
    """`who` and `log` are all that this card's readers may know of."""
    stories: dict[int, list[Entry]] = defaultdict(list)
    for entry in log:
        if not isinstance(entry.event, Died):
            stories[entry.who].append(entry)
    deaths = [
        f"{_when(entry, passage.pace)}{text.name(after.characters[entry.who])} {how_died(entry.event.death)}."
        for entry in log
        if isinstance(entry.event, Died)
    ]
    told = [each for each in who if each.id in stories or _worth_a_word(before.characters[each.id], each, passage)]
    fallen = [each for each in who if each.death and not before.characters[each.id].death and each.id not in stories]
    told.sort(key=lambda each: (each.extra, not each.death, urgency(each)))
    sections = [Section("💀 Deaths", deaths, vital=True)] * bool(deaths)
    for character in told:
        was = before.characters[character.id]
        lines = _story(stories[character.id], passage.pace) + _outlook(after, was, character, passage)
        heading = f"{text.CATEGORIES[character.category][0]} {text.escape(character.name)} · {_points(was, character)}"
        sections.append(Section(heading, lines or [text.CATEGORIES[character.category][1]]))
    fight, elapsed = passage.pace is Pace.ROUNDS, after.now - before.now
    return Card(
        after.date(),
        [] if sections else ["Nothing changes." if fight else "Nobody needed the time."],
        sections,
        _controls(after, [each for each in (*fallen, *told) if not each.extra]),
        Colour.DEAD if deaths else Colour.PLAIN,
        footer="✗ A carer who fails still helps, but less." if any(map(_is_failed_care, log)) else "",
        kicker=f"{_KICKERS[passage.pace]}, {count(elapsed // ROUND, 'round') if fight else span(elapsed)}",
    )


def _worth_a_word(was: Character, character: Character, passage: Passage) -> bool:
    if character.death:
        return False
    if passage.pace is Pace.ROUNDS:
        return bool(was.lost_attacks) or not character.conscious
    return not character.extra and (character.category is not Category.UNHURT or bool(running(character)))


def _points(was: Character, character: Character) -> str:
    changes = text.changes_in_points([pool.wounds for pool in was.pools], character)
    return ", ".join(changes) or text.hurt_points(character)


def _story(entries: list[Entry], pace: Pace) -> list[str]:
    items: list[Entry | _Routine] = []
    routine = None
    for entry in entries:
        if not _is_routine(entry.event):
            items.append(entry)
            continue
        # Something else in the same instant, such as the carer's migraine, does not break the run.
        if not routine or (items[-1] is not routine and routine.last != entry.at):
            items.append(routine := _Routine(entry.at))
        routine.add(entry)
    left_out = len(items) - _MOST_LINES
    if left_out > 1:
        return [*_lines(items[:4], pace), f"… {left_out} more …", *_lines(items[4 + left_out :], pace)]
    return _lines(items, pace)


def _when(entry: Entry, pace: Pace) -> str:
    """Not in the form of the card's own date, so that there is no mistaking which is now."""
    return "" if pace is Pace.ROUNDS else f"`{date(entry.at).replace(',', ' at')}` "


def _lines(items: list[Entry | _Routine], pace: Pace) -> list[str]:
    lines, last = [], ""
    for item in items:
        if isinstance(item, _Routine):
            lines.append(item.line())
            continue
        when = _when(item, pace)
        lines.append(when * (when != last) + narrate(item.event))
        last = when
    return lines


def _outlook(campaign: Campaign, was: Character, character: Character, passage: Passage) -> list[str]:
    if character.death:
        return []
    facts = [brief(condition, campaign.now) for condition in running(character)[:6]]
    if open_wounds(character):
        facts.append(text.risk_of_bleeding(character))
    if was.lost_attacks and passage.pace is Pace.ROUNDS:
        lost = character.lost_attacks
        facts.append(f"still loses {count(lost, 'attack')}" if lost else "has every attack again")
    if passage.pace is not Pace.ROUNDS:
        facts += _hindrances(campaign, was, character, passage)
    return [f"**Now:** {', '.join(facts)}"] if facts else []


def _hindrances(campaign: Campaign, was: Character, character: Character, passage: Passage) -> list[str]:
    """Why someone is not healing, where their conditions do not already say."""
    found = []
    categories = [character.category_of(pool) for pool in character.pools]
    if Category.HEAVY in categories:
        place = character.pools[categories.index(Category.HEAVY)].location
        found.append(f"{place or 'heavily wounded,'} needs first aid")
    if Category.LIGHT in categories:
        pool = character.pools[categories.index(Category.LIGHT)]
        gained = any(old.wounds < new.wounds for old, new in zip(was.pools, character.pools, strict=True))
        if not passage.rests(character):
            found.append("active, so did not rest" if character.id in passage.active else "not in bed (`/care`)")
        elif pool.day and not gained:
            found.append(f"rested {pool.day // HOUR} of {DAY // HOUR} hours")
    carer = passage.carer_of(campaign, character)
    if carer and character.category is not Category.UNHURT and (reason := inability_to_care(carer)):
        found.append(f"no care while {text.escape(carer.name)} is {reason}")
    return found


def _controls(campaign: Campaign, characters: list[Character]) -> list[Button | Menu]:
    """The most pressing step for each of the most pressing characters."""
    firsts = [control for each in characters[:_MOST_BUTTONS] for control in treatments_for(campaign, each)[:1]]
    menus = [control for control in firsts if isinstance(control, Menu)]
    return [*[control for control in firsts if isinstance(control, Button)], *menus[:2]]
