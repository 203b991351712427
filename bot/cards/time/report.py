"""The report after time passes: each character's W before and after, their events, and what slowed their healing."""

from itertools import islice

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour, Menu, Section
from bot.cards.needs.advice import next_steps, with_name
from bot.cards.needs.resting import rest_buttons
from bot.cards.wording.conditions import how_died
from bot.cards.wording.standing import outlook, running, urgency
from bot.cards.wording.story import by_character, is_routine, outlasts_a_fight, story, when
from bot.orders.characters import Details, EditCharacter
from bot.orders.time import ClearField
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Side
from rules.events import Died, Entry, Purpose, Tested
from rules.gametime import DAY, HOUR, count, span
from rules.timeline import Pace, Passage
from rules.timeline.rest import DAILY_GAIN, mending
from rules.treatment.aftermath import can_be_cleared_away
from rules.treatment.healers import inability_to_care
from rules.wounds import needs_rest

_MOST_LINES_THAT_FIT = 20
_MOST_RETURNS = 4
_MOST_ELSEWHERE = 8


def deaths_section(campaign: Campaign, log: list[Entry]) -> Section:
    lines = [
        f"{when(campaign, entry.at)} {text.name(campaign.characters[entry.who])} {how_died(entry.event.death)}."
        for entry in log
        if isinstance(entry.event, Died)
    ]
    return Section("💀 Deaths", lines, vital=True)


def keep_deaths_if_long(card: Card, campaign: Campaign, log: list[Entry], heading: str) -> None:
    """A long card may be cut short, so list its deaths first and move its lines into a section under `heading`."""
    if len(card.lines) > _MOST_LINES_THAT_FIT:
        card.lines, card.sections = [], [deaths_section(campaign, log), Section(heading, card.lines)]


def stories_without_deaths(log: list[Entry]) -> dict[int, list[Entry]]:
    """Each character's entries by id, without deaths, which have their own section, and the ends of short stuns."""
    return by_character([entry for entry in outlasts_a_fight(log) if not isinstance(entry.event, Died)])


def report_card(before: Campaign, after: Campaign, log: list[Entry], *, passage: Passage, who: list[Character]) -> Card:
    """`who` and `log` must hold only what this card's readers may know."""
    stories = stories_without_deaths(log)
    deaths = deaths_section(after, log)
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
        footer="✗ A carer who fails still helps, but less." if any(map(_is_failed_care, log)) else "",
        kicker=f"{'Rest' if passage.pace is Pace.REST else 'Time passes'}, {span(after.now - before.now)}",
    )


def _controls(
    before: Campaign, after: Campaign, who: list[Character], reported: list[Character]
) -> list[Button | Menu]:
    fallen = [each for each in who if each.death and not before.characters[each.id].death]
    patients = [each for each in reported if not each.death and (each.bed or not each.left_as_foe)]
    controls = next_steps(after, fallen + patients) + rest_buttons(after, patients)
    left_in_town = (each for each in reported if each.side is Side.AWAY and before.characters[each.id].bed)
    for each in islice((each for each in left_in_town if not (each.bed or each.death or each.veiled)), _MOST_RETURNS):
        controls.append(with_name(Button("Join the party", EditCharacter(each.id, Details(side=Side.PARTY))), each))
    return controls + dismissal_buttons([each for each in who if not each.hidden])


def dismissal_buttons(characters: list[Character]) -> list[Button | Menu]:
    """Buttons that keep the living foes out of the next fight: extras are removed, and the rest are sent away."""
    foes = [each for each in characters if each.side is Side.FOE and not each.death]
    buttons: list[Button | Menu] = []
    if extras := tuple(each.id for each in foes if each.extra and can_be_cleared_away(each)):
        buttons.append(Button(f"Clear away {count(len(extras), 'extra')}", ClearField(extras)))
    if named := [each for each in foes if not (each.extra and can_be_cleared_away(each))]:
        who = text.short_name(named[0]) if len(named) == 1 else count(len(named), "foe")
        order = EditCharacter(tuple(each.id for each in named), Details(side=Side.AWAY))
        buttons.append(Button(f"Send {who} away", order))
    return buttons


def _is_failed_care(entry: Entry) -> bool:
    return isinstance(test := entry.event, Tested) and test.purpose is Purpose.CARE and not test.passed


def _has_a_section(was: Character, character: Character, entries: list[Entry], passage: Passage) -> bool:
    """Whether the report gives this character a section.

    The party's wounded get one. So do those who are away and in bed, under a condition or not healing, and anyone with
    an event other than daily rest and care.
    """
    if character.in_party:
        hurt = character.category is not Category.UNHURT or running(character)
        return bool(entries or (hurt and not character.death))
    rested_in_vain = not entries and passage.rests(character) and needs_rest(character)
    if character.side is Side.AWAY and (
        was.bed or (not character.left_as_foe and (running(character) or rested_in_vain))
    ):
        return True
    return any(not is_routine(entry.event) for entry in entries)


def _elsewhere(before: Campaign, resting: list[Character]) -> Section:
    """A line each for those who only rested, and so have no section."""
    lines = [f"{text.name(each)} {_points(before.characters[each.id], each)}" for each in resting[:_MOST_ELSEWHERE]]
    return Section("Elsewhere", lines + text.and_more(len(resting) - len(lines)))


def _points(was: Character, character: Character) -> str:
    changes = text.changes_in_points([pool.wounds for pool in was.pools], character)
    return ", ".join(changes) or text.hurt_points(character)


def _outlook(campaign: Campaign, was: Character, character: Character, passage: Passage) -> list[str]:
    if character.death:
        return []
    facts = outlook(character, campaign.now)
    facts += _why_not_healing(was, character, passage) + _why_no_care(campaign, character, passage)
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


def _why_no_care(campaign: Campaign, character: Character, passage: Passage) -> list[str]:
    if character.category is Category.UNHURT or not passage.rests(character) or passage.attending(campaign, character):
        return []
    carers = passage.carers_of(campaign, character)
    if not carers:
        would_gain = mending(character) and character.side is not Side.FOE
        return [f"unattended, so {DAILY_GAIN} W a day (`/care`)"] if would_gain else []
    if carers[0].masked:  # The players do not know a veiled foe's skills.
        return []
    reason = inability_to_care(carers[0])
    name = text.escape(carers[0].name)
    return [f"no care while {name} is {reason}" if reason else f"no care but cures from {name}"]
