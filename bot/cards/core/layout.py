"""Fitting a card into Discord's messages: as plain text, or as embeds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from bot.cards.core.card import Attachment, Card, Section
from bot.cards.core.markup import MOST_SPANS, CommandIds, can_be_drawn, with_tappable_commands
from bot.cards.core.text import clip, escape

Embed = dict[str, Any]

_CONTENT, _DESCRIPTION, _FIELD, _HEADING = 2000, 4096, 1024, 256
_EMBED = 5800  # Of Discord's 6,000, leaving room for the footer.
_MOST_FIELDS = 25
_MOST_MESSAGES = 3
_BLANK = "\u200b"
_EMOJI_STYLE = "\ufe0f"  # A variation selector, which must stay with the character before it.
_PLACES_TO_BREAK = ("\n", " · ", ", ", " ")


class Pages(NamedTuple):
    """One embed for each message. If some had to be left out, `overflow` holds the whole card."""

    embeds: list[Embed]
    overflow: Attachment | None = None


def as_content(card: Card, command_ids: CommandIds) -> str | None:
    """A refusal or an untitled notice as plain text, which shows with embeds turned off. None for any other card."""
    if not card.refusal and (card.title or card.kicker or card.figure or card.pings):
        return None
    lines = [f"**{card.title}**", *card.lines] if card.title else list(card.lines)
    for section in card.sections:
        lines += [f"**{section.title}**", *section.lines]
    if card.footer:
        lines.append(escape(card.footer))
    content, waiting = _take(lines, _CONTENT - 1, command_ids)
    if not waiting:
        return content
    return f"{content}…" if card.refusal else None


def lay_out(card: Card, command_ids: CommandIds) -> Pages:
    """The card as embeds. The description overflows into fields, and fields overflow into further embeds."""
    description, waiting = _take(card.lines, _DESCRIPTION, command_ids)
    embed: Embed = {"title": _heading(card.title), "color": int(card.colour)}
    if description:
        embed["description"] = description
    if card.kicker:
        embed["author"] = {"name": card.kicker}
    embeds, vital_pages = [embed], 0
    size = len(embed["title"]) + len(description) + len(card.kicker)
    sections = [Section(_BLANK, waiting), *card.sections]
    for place, section in enumerate(sections):
        for heading, value in _fields(section, command_ids):
            if len(embeds) > max(_MOST_MESSAGES, vital_pages) and not any(each.vital for each in sections[place:]):
                break
            if size + len(heading) + len(value) > _EMBED or len(embed.get("fields", ())) == _MOST_FIELDS:
                embed, size = {"color": int(card.colour)}, 0
                embeds.append(embed)
            embed.setdefault("fields", []).append({"name": heading, "value": value})
            size += len(heading) + len(value)
            if section.vital:
                vital_pages = len(embeds)
    kept = embeds[: max(_MOST_MESSAGES, vital_pages)]
    if len(kept) < len(embeds):
        kept[-1]["footer"] = {"text": "There is more: the attached file has all of it."}
        return Pages(kept, Attachment("report.md", _as_markdown(card).encode()))
    if card.footer:
        kept[-1]["footer"] = {"text": card.footer}
    return Pages(kept)


def _fields(section: Section, command_ids: CommandIds) -> Iterable[tuple[str, str]]:
    """The name and value of each field that a section needs. Only the first has its heading."""
    heading, waiting = section.title, section.lines
    while waiting:
        value, waiting = _take(waiting, _FIELD, command_ids)
        yield _heading(heading), value.strip() or _BLANK
        heading = _BLANK


def _heading(title: str) -> str:
    return clip(title, _HEADING if can_be_drawn(title) else MOST_SPANS)


def _take(lines: list[str], room: int, command_ids: CommandIds) -> tuple[str, list[str]]:
    """Join as many lines as fit in `room` characters, and return the rest too. A line is split only if it must be."""

    def text_of(many: int) -> str | None:
        text = with_tappable_commands("\n".join(lines[:many]), command_ids)
        return text if len(text) <= room and can_be_drawn(text) else None

    # An upper bound on the lines that fit, so that a card with thousands of lines is not joined whole each time.
    most = min(len(lines), 1 + bisect_right(list(accumulate(len(line) + 1 for line in lines[:room])), room + 1))
    if (whole := text_of(most)) is not None:
        return whole, lines[most:]
    if fitting := bisect_left(range(1, most), True, key=lambda many: text_of(many) is None):
        return text_of(fitting) or "", lines[fitting:]
    return _take([*_halves(lines[0]), *lines[1:]], room, command_ids)


def _halves(line: str) -> tuple[str, str]:
    """Break a line near its middle, between its items if it has any, and never inside an escape."""
    middle = len(line) // 2
    for separator in _PLACES_TO_BREAK:
        if (at := line.rfind(separator, middle // 2, middle + len(separator))) > 0:
            return line[:at] + separator.rstrip(), line[at + len(separator) :]
    if line[middle] == _EMOJI_STYLE:
        middle += 1
    backslashes = middle - len(line[:middle].rstrip("\\"))
    middle -= backslashes % 2
    return line[:middle], line[middle:]


def _as_markdown(card: Card) -> str:
    lines = [f"# {card.title}", escape(card.kicker), *card.lines]
    for section in card.sections:
        if section.lines:
            lines += ["", f"## {section.title}", *section.lines]
    return "\n".join(lines)
