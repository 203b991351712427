"""The `/party` card, which is also the live board."""

from typing import NamedTuple

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Section
from bot.cards.core.prompts import SCREEN_BUTTON
from bot.cards.wording.blows import attacks_if_used
from bot.cards.wording.descriptions import in_rounds
from bot.cards.wording.standing import lasting_labels, outlook, running
from bot.orders.overview import ShowParty
from bot.parsing.bands import band_of
from rules.campaign.character import Category, Character, Side
from rules.gametime import WEEK, count
from rules.injuries.bleeding import drains, kills_at, open_wounds
from rules.needs import urgency
from rules.timeline import Pace, Passage
from rules.views import View

FIRST_COMMAND = "See `/help`, or start with:\n`/character add name:Hans wounds:7 toughness:3`"
NOBODY_YET = f"Nobody is here yet. {FIRST_COMMAND}"

_HEADINGS = {Side.FOE: "Foes", Side.AWAY: "Away"}
_LONGEST_PAGE = 5000
_LONGEST_ROW = 800
_MOST_CONDITIONS = 4
_MOST_IN_A_BAND = 8
_MOST_NAMES = 12
_DEAD_NPCS_LISTED_FOR = 4 * WEEK


class _Row(NamedTuple):
    """One character, all the extras of one `band`, or the names of those who are away with nothing to report."""

    side: Side
    characters: list[Character]
    band: str = ""
    names_only: bool = False


def party_card(view: View, name: str = "", first: int = 0, private: bool = False) -> Card:
    card = Card(text.escape(name) or "The party", kicker=view.date(), private=private or view.for_gm)
    card.controls = [SCREEN_BUTTON]
    rows = _rows(view)
    if not rows:
        card.lines = ["Nobody is left alive." if view.characters else NOBODY_YET]
        return card
    first = last = first if first < len(rows) else 0
    lines: dict[Side, list[str]] = {side: [] for side in Side}
    size = 0
    for row in rows[first:]:
        line = text.clip(_line(view, row), _LONGEST_ROW)
        if (size := size + len(line) + 1) > _LONGEST_PAGE:
            break
        lines[row.side].append(line)
        last += 1
    card.lines = lines[Side.PARTY]
    card.sections = [Section(heading, lines[side]) for side, heading in _HEADINGS.items()]
    if rows[0].side is Side.PARTY and not rows[0].band:
        card.colour = text.colour(rows[0].characters[0])
    if last - first < len(rows):
        card.footer = f"{first + 1} to {last} of {len(rows)}"
        if dead := sum(bool(each.death) for row in rows for each in row.characters):
            card.footer += f" · {count(dead, 'death')} in all"
        more = ShowParty(last % len(rows), private)
        card.controls.insert(0, Button("More" if last < len(rows) else "Back to the top", more, replaces=True))
    return card


def _rows(view: View) -> list[_Row]:
    """The party, then the foes, then those away."""
    sides: dict[Side, list[Character]] = {side: [] for side in Side}
    for each in view.characters.values():
        if not _is_long_dead(view, each):
            sides[each.side].append(each)
    away = sides.pop(Side.AWAY)
    rows = []
    for side, characters in sides.items():
        bands: dict[str, list[Character]] = {}
        for each in characters:
            bands.setdefault(band_of(each), []).append(each)
        rows += [_Row(side, [each]) for each in sorted(bands.pop("", []), key=urgency)]
        rows += [_Row(side, extras, band) for band, extras in bands.items()]
    rows += [_Row(Side.AWAY, [each]) for each in sorted(away, key=urgency) if _has_news(each)]
    if quiet := [each for each in away if not _has_news(each)]:
        rows.append(_Row(Side.AWAY, quiet, names_only=True))
    return rows


def _has_news(character: Character) -> bool:
    return bool(character.death or character.bed or (running(character) and not character.left_as_foe))


def _is_long_dead(view: View, character: Character) -> bool:
    """Whether a dead character is no longer listed.

    A foe goes when its fight is over, and another NPC after some weeks. A player's character stays until it is removed.
    """
    if not character.death:
        return False
    if character.side is Side.FOE:
        return character.death.at < view.world.fight_began
    return not character.owner and view.now - character.death.at >= _DEAD_NPCS_LISTED_FOR


def _line(view: View, row: _Row) -> str:
    if row.names_only:
        return text.listed(row.characters, _MOST_NAMES)
    return _band(row.band, row.characters, view) if row.band else _character(view, row.characters[0])


def _character(view: View, character: Character) -> str:
    category = character.category
    icon, words, _ = text.CATEGORIES[category]
    if character.death:
        return f"{icon} {text.name(character)} · {words}"
    line = f"{icon} {text.name(character)} {text.hurt_points(character)}"
    if category is not Category.UNHURT and not character.masked:
        line += f" · {words}"
    details = outlook(view, character, _MOST_CONDITIONS) + lasting_labels(character)
    if character.bed:
        details.append("attended" if Passage(Pace.REST).attending(view, character) else "in bed")
    return f"{line}\n↳ {', '.join(details)}" if details else line


def _band(name: str, extras: list[Character], view: View) -> str:
    def numbered(extra: Character) -> str:
        return "#" + text.escape(extra.name.removeprefix(name).strip())

    dead = [numbered(extra) for extra in extras if extra.death]
    hurt = sorted(
        (extra for extra in extras if not extra.death and (extra.conditions or extra.has_lost_wounds)), key=urgency
    )
    facts = ["\xa0".join([numbered(extra), *_troubles(view, extra)]) for extra in hurt[:_MOST_IN_A_BAND]]
    if len(hurt) > _MOST_IN_A_BAND:
        facts.append(f"{len(hurt) - _MOST_IN_A_BAND} more hurt")
    if unhurt := len(extras) - len(hurt) - len(dead):
        facts.append(f"{unhurt} unhurt")
    if dead:
        facts.append(f"dead: {', '.join(dead)}" if len(dead) <= _MOST_NAMES else f"{len(dead)} dead")
    return f"👥 **{text.escape(name)}** ×{len(extras)} · {' · '.join(facts)}"


def _troubles(view: View, extra: Character) -> list[str]:
    found = []
    if open_wounds(extra):
        found.append("bleeding")
    elif drains(extra):
        found.append("losing W")
    elif extra.injuries:
        found.append("critical")
    found += [
        f"dies in {in_rounds(death - view.now)}" for death in sorted(filter(None, map(kills_at, extra.effects)))[:1]
    ]
    if extra.restraint:
        found.append(extra.restraint)
    found += attacks_if_used(view, extra)
    points = text.pool_points(extra, max(extra.pools, key=extra.severity_of))
    troubles = ", ".join(found + lasting_labels(extra)[:2])
    return [points, troubles] if troubles else [points]
