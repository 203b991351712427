"""Fitting a card into Discord's embeds."""

import re
from typing import Any, NamedTuple

from bot.cards.card import Attachment, Card, Section
from bot.cards.wording.text import clip

Embed = dict[str, Any]

_DESCRIPTION, _FIELD, _FIELDS, _HEADING = 4096, 1024, 25, 256
_EMBED = 5800  # Of Discord's 6,000, leaving room for the footer.
_MESSAGES = 3
_NO_HEADING = "\u200b"


class Pages(NamedTuple):
    """One embed for each message. If some had to be left out, `overflow` holds the whole card."""

    embeds: list[Embed]
    overflow: Attachment | None = None


def _take(lines: list[str], start: int, room: int) -> tuple[str, int]:
    """As many whole lines as fit, and where the rest begin."""
    if not start and len(whole := "\n".join(lines)) <= room:
        return whole, len(lines)
    end, size = start, -1
    while end < len(lines) and (end == start or size + 1 + len(lines[end]) <= room):
        size += 1 + len(lines[end])
        end += 1
    return clip("\n".join(lines[start:end]), room), end


def lay_out(card: Card) -> Pages:
    description, taken = _take(card.lines, 0, _DESCRIPTION)
    embed: Embed = {"title": clip(card.title, _HEADING), "color": int(card.colour)}
    if description:
        embed["description"] = description
    if card.kicker:
        embed["author"] = {"name": card.kicker}
    embeds, vital_pages = [embed], 0
    size = len(embed["title"]) + len(description) + len(card.kicker)
    for section in (Section(_NO_HEADING, card.lines[taken:]), *card.sections):
        heading, start = clip(section.title, _HEADING), 0
        while start < len(section.lines):
            value, start = _take(section.lines, start, _FIELD)
            if size + len(heading) + len(value) > _EMBED or len(embed.get("fields", ())) == _FIELDS:
                embeds.append(embed := {"color": int(card.colour)})
                size = 0
            embed.setdefault("fields", []).append({"name": heading, "value": value.strip() or _NO_HEADING})
            size += len(heading) + len(value)
            heading = _NO_HEADING
            vital_pages = len(embeds) if section.vital else vital_pages
    kept = embeds[: max(_MESSAGES, vital_pages)]
    whole = len(kept) == len(embeds)
    if footer := card.footer if whole else "There is more: the attached file has all of it.":
        kept[-1]["footer"] = {"text": footer}
    return Pages(kept, None if whole else Attachment("report.txt", _as_text(card).encode()))


def _as_text(card: Card) -> str:
    lines = [card.kicker, card.title, *card.lines]
    for section in card.sections:
        lines += ["", section.title, *section.lines]
    return re.sub(r"\\(.)|\*\*|`", r"\1", "\n".join(lines))
