"""Discord's Markdown as a list of spans, so that neither the page nor the terminal reads markup."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec import Struct

_QUOTE = "> "
_TAG = re.compile(
    r"<(?P<sign>@[!&]?|#)(?P<id>\d{1,20})>"
    r"|<(?P<command>/[\w -]+):\d+>"
    r"|<t:(?P<seconds>\d{1,10}):d>"
)


class Span(Struct, frozen=True):
    text: str
    kind: Literal["text", "code", "command", "mention", "time", "quote"] = "text"
    # Any of the HTML tags `strong`, `em` and `s`.
    styles: tuple[str, ...] = ()
    # The contents of a block quote. The line breaks before and after the quote are left out.
    quoted: tuple["Span", ...] = ()


def _read_tag(state: StateInline, silent: bool) -> bool:
    """The parser's rule for Discord's mentions and dates."""
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("discord_tag", "", 0).meta = found.groupdict()
    state.pos = found.end()
    return True


_PARSER = MarkdownIt("zero").enable(["escape", "backticks", "emphasis", "strikethrough"])
_PARSER.inline.ruler.push("discord_tag", _read_tag)


def spans(markdown: str, names: Mapping[int, str]) -> list[Span]:
    """Parse a text. `names` has the name of each user, role and channel that it may mention, by id."""
    found: list[Span] = []
    for is_quote, lines in groupby(markdown.split("\n"), key=lambda line: line.startswith(_QUOTE)):
        inline = _inline_spans("\n".join(line.removeprefix(_QUOTE) for line in lines), names)
        found += [Span("", "quote", quoted=tuple(inline))] if is_quote else inline
    return found


@lru_cache(maxsize=4096)
def _tokens(markdown: str) -> list[Token]:
    """Cached, since every post is read again after each command."""
    return _PARSER.parseInline(markdown)[0].children or []


def _inline_spans(markdown: str, names: Mapping[int, str]) -> list[Span]:
    found: list[Span] = []
    styles: tuple[str, ...] = ()
    for token in _tokens(markdown):
        if token.nesting > 0:
            styles = (*styles, token.tag)
        elif token.nesting < 0:
            styles = styles[:-1]
        elif token.type == "discord_tag":
            found.append(_tag_span(token.meta, names, styles))
        elif token.type == "code_inline":
            found.append(Span(token.content, "command" if token.content.startswith("/") else "code", styles))
        elif token.type == "hardbreak":
            found.append(Span("\\\n", "text", styles))
        elif token.content:
            found.append(Span(token.content, "text", styles))
    return found


def _tag_span(tag: Mapping[str, str], names: Mapping[int, str], styles: tuple[str, ...]) -> Span:
    if tag["command"]:
        return Span(tag["command"], "command", styles)
    if tag["seconds"]:
        return Span(f"{datetime.fromtimestamp(int(tag['seconds'])):%d %b %Y}", "time", styles)
    return Span(tag["sign"][0] + names.get(int(tag["id"]), "unknown"), "mention", styles)
