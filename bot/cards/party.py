"""The `/party` card, which is also the live board."""

from bot import orders
from bot.cards.card import Button, Card
from bot.cards.patient import running
from bot.cards.wording import text
from bot.cards.wording.conditions import brief
from rules.campaign import Campaign
from rules.campaign.character import Category, Character
from rules.gametime import END_OF_TIME, count, date
from rules.injuries.bleeding import open_wounds
from rules.timeline.clocks import end_of

FIRST_COMMAND = "See `/help`, or start with:\n`/character add name:Hans wounds:7 toughness:3`"
NOBODY_YET = f"Nobody is here yet. {FIRST_COMMAND}"

_ROOM = 5200
_MOST_DETAILS = 4


def urgency(character: Character) -> tuple[int, int]:
    """The least is the most urgent: bleeders, the nearest deadline, the worst category, and last the dead."""
    if character.death:
        return 3, 0
    if not character.injuries:
        return 2, -character.category
    return int(not open_wounds(character)), min(end_of(injury) or 3 * END_OF_TIME for injury in character.injuries)


def party_card(campaign: Campaign, name: str = "", first: int = 0, private: bool = False) -> Card:
    everyone = campaign.characters.values()
    card = Card(text.escape(name) or "The party", kicker=date(campaign.now), private=private)
    if not everyone:
        card.lines = [NOBODY_YET]
        return card
    bands: dict[str, list[Character]] = {}
    for character in everyone:
        if character.extra:
            bands.setdefault(character.name.rstrip("0123456789").rstrip() or character.name, []).append(character)
    named = sorted((character for character in everyone if not character.extra), key=urgency)
    rows: list[Character | str] = [*named, *bands]
    first, size = first if first < len(rows) else 0, 0
    for row in rows[first:]:
        line = _band(row, bands[row]) if isinstance(row, str) else _line(campaign, row)
        if (size := size + len(line) + 1) > _ROOM:
            break
        card.lines.append(line)
    card.colour = text.colour(named[0]) if named else card.colour
    last = first + len(card.lines)
    if len(card.lines) < len(rows):
        dead = sum(bool(character.death) for character in everyone)
        card.footer = f"{first + 1} to {last} of {len(rows)}" + f" · {count(dead, 'death')} in all" * bool(dead)
        more = orders.ShowParty(last % len(rows), private)
        card.controls.append(Button("More" if last < len(rows) else "Back to the top", more, replaces=True))
    return card


def _line(campaign: Campaign, character: Character) -> str:
    category = character.category
    icon, words, _ = text.CATEGORIES[category]
    if character.death:
        return f"{icon} {text.name(character)} · {words}"
    line = f"{icon} {text.name(character)} {text.hurt_points(character)}"
    if category is not Category.UNHURT:
        line += f" · {words}"
    conditions = running(character)
    details = [brief(condition, campaign.now) for condition in conditions[:_MOST_DETAILS]]
    if open_wounds(character):
        details.insert(0, text.risk_of_bleeding(character))
    if len(conditions) > _MOST_DETAILS:
        details.append(f"{len(conditions) - _MOST_DETAILS} more")
    if character.bed:
        details.append("attended" if character.bed.carer else "in bed")
    return text.clip(f"{line}\n↳ {', '.join(details)}", 800) if details else line


def _band(name: str, extras: list[Character]) -> str:
    def numbered(extra: Character) -> str:
        return "#" + text.escape(extra.name.removeprefix(name).strip())

    hurt = sorted((extra for extra in extras if Category.UNHURT < extra.category < Category.DEAD), key=urgency)
    dead = [numbered(extra) for extra in extras if extra.death]
    facts = [
        f"{numbered(extra)}\xa0{text.pool_points(extra, max(extra.pools, key=extra.hurt_of))}"
        + ("\xa0bleeding" if open_wounds(extra) else "\xa0critical" * bool(extra.injuries))
        + "\xa0out" * (not extra.conscious)
        for extra in hurt[:8]
    ]
    facts += [f"{len(hurt) - 8} more hurt"] * (len(hurt) > 8)
    if unhurt := len(extras) - len(hurt) - len(dead):
        facts.append(f"{unhurt} unhurt")
    if dead:
        facts.append(f"dead: {', '.join(dead)}" if len(dead) <= 12 else f"{len(dead)} dead")
    return f"👥 **{text.escape(name)}** ×{len(extras)} · {' · '.join(facts)}"
