"""The bot's messages as text for a terminal."""

import re
import textwrap
from collections.abc import Sequence

from bot.demo.markup import Span
from bot.demo.posts import Embed, Post

_MARGIN = "│ "
_INDENT = "  "
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b]")


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Wrap text to this width, without control characters. `indent` starts each continuation line."""
    wrapper = textwrap.TextWrapper(width, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False)
    lines = []
    for line in _CONTROL_CHARACTER.sub("", text).split("\n"):
        lines += wrapper.wrap(line) or [""]
    # No-break spaces are only for wrapping. Left in, they would keep a search of the output from matching.
    return [line.replace("\xa0", " ") for line in lines]


def post_as_text(post: Post, width: int) -> str:
    paragraphs = [_text(post.content)]
    for embed in post.embeds:
        paragraphs += _paragraphs(embed)
    paragraphs += [f"File: {file.name} ({file.size:,} bytes). To keep it: save {file.name}" for file in post.files]
    body = wrap("\n\n".join(filter(None, paragraphs)), width - len(_MARGIN), _INDENT)
    notes = " (only you can see this)" * post.private + " (mentions you)" * post.mentions_viewer
    lines = [f"┌ Sawbones{notes}", *(f"{_MARGIN}{line}".rstrip() for line in body), "└"]
    for row in post.rows:
        if names := [name for name, button in post.buttons.items() if button in row]:
            lines += wrap(f"press: {in_brackets(names)}", width, _INDENT)
    for menu in post.menus:
        verb = "choose one or more, with commas" if menu.several else "choose"
        lines += wrap(f"{verb} ({menu.label}): {in_brackets([entry.label for entry in menu.entries])}", width, _INDENT)
    return "\n".join(lines)


def in_brackets(labels: list[str]) -> str:
    return " ".join(_unbroken(f"[{label}]") for label in labels)


def _unbroken(text: str) -> str:
    return text.replace(" ", "\xa0")


def _text(spans: Sequence[Span]) -> str:
    return "".join(map(_span_text, spans)).strip("\n")


def _span_text(span: Span) -> str:
    if span.kind == "quote":
        return f"\n{textwrap.indent(_text(span.quoted), '> ')}\n"
    if span.kind == "command":
        return _unbroken(span.text)  # So that it can be copied.
    return span.text


def _paragraphs(embed: Embed) -> list[str]:
    paragraphs = [[embed.author, _text(embed.title), _text(embed.description)]]
    paragraphs += [[_text(section.heading).strip("\u200b"), _text(section.text)] for section in embed.sections]
    paragraphs.append(["(Discord shows a picture here.)" if embed.picture else "", embed.footer])
    return ["\n".join(filter(None, lines)) for lines in paragraphs]
