"""The report after time passes: each character's W before and after, their events, and what slowed their healing."""

from itertools import islice

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour, Menu, Section
from bot.cards.needs.buttons import next_steps
from bot.cards.needs.resting import rest_buttons, return_buttons
from bot.cards.wording.deaths import deaths_section
from bot.cards.wording.standing import is_hurt, outlook, running
from bot.cards.wording.story import by_character, is_routine, outlasts_a_fight, story
from bot.orders.gm import Move, MoveCharacters
from rules.campaign.character import Category, Character, Side
from rules.events import Died, Entry
from rules.gametime import DAY, HOUR, span
from rules.needs import urgency
from rules.timeline import Pace, Passage
from rules.timeline.rest import DAILY_GAIN, mending
from rules.treatment.healers import inability_to_care
from rules.views import View
from rules.wounds import needs_rest

_MOST_RETURNS = 4
_MOST_ELSEWHERE = 8


def stories_without_deaths(log: list[Entry]) -> dict[int, list[Entry]]:
    """Each character's entries by id, without deaths, which have their own section, and the ends of short stuns."""
    return by_character([entry for entry in outlasts_a_fight(log) if not isinstance(entry.event, Died)])


def report_card(before: View, after: View, passage: Passage) -> Card:
    """The GM's is about the hidden alone."""
    who = after.those(lambda each: each.hidden == after.for_gm)
    stories, deaths = stories_without_deaths(after.log), deaths_section(after)
    reported = [
        each for each in who if _has_a_section(before.characters[each.id], each, stories.get(each.id, []), passage)
    ]
    reported.sort(
        key=lambda each: (each.side is Side.FOE, not each.in_party, each.extra, not each.death, urgency(each))
    )
    sections = [deaths]
    for character in reported:
        was = before.characters[character.id]
        lines = story(after, character, stories.get(character.id, []), dated=True)
        lines += _outlook(after, was, character, passage=passage)
        category = text.CATEGORIES[character.category]
        heading = f"{category.icon} {text.escape(character.name)} · {_points(was, character)}"
        sections.append(Section(heading, lines or [category.words]))
    shown = {each.id for each in reported}
    sections.append(_elsewhere(before, [each for each in who if each.id in stories and each.id not in shown]))
    return Card(
        after.date(),
        [] if any(section.lines for section in sections) else ["Nobody needed the time."],
        sections,
        controls=_controls(before, after, who, reported),
        colour=Colour.DEAD if deaths.lines else Colour.PLAIN,
        private=after.for_gm,
        kicker=f"{'Rest' if passage.pace is Pace.REST else 'Time passes'}, {span(after.now - before.now)}",
    )


def _controls(before: View, after: View, who: list[Character], reported: list[Character]) -> list[Button | Menu]:
    fallen = [each for each in who if each.death and not before.characters[each.id].death]
    patients = [each for each in reported if not each.death and (each.bed or not each.left_as_foe)]
    controls = next_steps(after, fallen + patients)
    if after.for_gm:
        return controls
    controls += rest_buttons(after, patients)
    up_again = (each for each in patients if before.characters[each.id].bed and not each.bed)
    for each in islice((each for each in up_again if each.is_away), _MOST_RETURNS):
        controls += return_buttons(after, each)
    return controls + dismissal_buttons(after)


def dismissal_buttons(view: View) -> list[Button]:
    """The button that keeps the living foes out of the next fight."""
    foes = view.those(lambda each: each.is_foe_in_view)
    if not foes:
        return []
    words = text.label("Send off {}", foes[0]) if len(foes) == 1 else f"Send off {len(foes)} foes"
    return [Button(words, MoveCharacters(Move.SEND_OFF, tuple(each.id for each in foes), on_screen=False), for_gm=True)]


def _has_a_section(was: Character, character: Character, entries: list[Entry], passage: Passage) -> bool:
    """Whether the report gives this character a section.

    The party's wounded get one. So do those who are away and in bed, under a condition or not healing, and anyone with
    an event other than daily rest and care.
    """
    if character.in_party:
        return bool(entries) or (is_hurt(character) and not character.death)
    rested_in_vain = not entries and passage.rests(character) and needs_rest(character)
    is_stuck = running(character) or rested_in_vain or character.category is Category.HEAVY
    if character.is_away and not was.death and (was.bed or (is_stuck and not character.left_as_foe)):
        return True
    return any(not is_routine(entry.event) for entry in entries)


def _elsewhere(before: View, resting: list[Character]) -> Section:
    """A line each for those who only rested, and so have no section."""
    lines = [f"{text.name(each)} {_points(before.characters[each.id], each)}" for each in resting[:_MOST_ELSEWHERE]]
    return Section("Elsewhere", lines + text.and_more(len(resting) - len(lines)))


def _points(was: Character, character: Character) -> str:
    return ", ".join(text.changes_in_points(was, character)) or text.hurt_points(character)


def _outlook(view: View, was: Character, character: Character, passage: Passage) -> list[str]:
    if character.death:
        return []
    facts = outlook(view, character)
    facts += _why_not_healing(was, character, passage) + _why_no_care(view, character, passage)
    return [f"**Now:** {', '.join(facts)}"] if facts else []


def _why_not_healing(was: Character, character: Character, passage: Passage) -> list[str]:
    """Why someone healed less than they might have, where their conditions do not already say."""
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
        elif character.infections:
            found.append("so only every second day heals")
        elif pool.day and not gained:
            found.append(f"rested {pool.day // HOUR} of {DAY // HOUR} hours")
    return found


def _why_no_care(view: View, character: Character, passage: Passage) -> list[str]:
    if character.category is Category.UNHURT or not passage.rests(character) or passage.attending(view, character):
        return []
    carers = passage.carers_of(view, character)
    if not carers:
        would_gain = mending(character) and character.side is not Side.FOE
        return [f"unattended, so {DAILY_GAIN} W a day (`/care`)"] if would_gain else []
    if carers[0].masked:  # The players do not know a veiled foe's skills.
        return []
    reason = inability_to_care(carers[0])
    name = text.escape(carers[0].name)
    return [f"no care while {name} is {reason}" if reason else f"no care but cures from {name}"]
