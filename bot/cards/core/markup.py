"""How Discord's clients render markdown: tappable commands, and the limit on formatted spans."""

import re
from collections.abc import Mapping

CommandIds = Mapping[str, int]
"""Discord's id for each command that can be typed, by its whole name, such as `treat bleeding`."""

# Clients stop drawing a text, silently, at its 200th emoji, bold span, code span or mention.
MOST_SPANS = 199

_ESCAPE_OR_CODE = re.compile(r"\\.|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)", re.DOTALL)
_EMOJI = re.compile(
    "[\xa9\xae\u203c\u2049\u20e3\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa\u25ab\u25b6\u25c0\u25fb-\u27bf"
    "\u2934\u2935\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)


def with_tappable_commands(markdown: str, command_ids: CommandIds) -> str:
    """Turn each code span that holds a bare command into a mention of it. A mention cannot fill in options.

    >>> with_tappable_commands("Try `/rest` or `/rest days:2`.", {"rest": 7})
    'Try </rest:7> or `/rest days:2`.'
    """

    def mention(span: re.Match[str]) -> str:
        code = span["code"] or ""
        if span["ticks"] == "`" and code.startswith("/") and code[1:] in command_ids:
            return f"<{code}:{command_ids[code[1:]]}>"
        return span[0]

    return _ESCAPE_OR_CODE.sub(mention, markdown) if "`/" in markdown else markdown


def count_spans(markdown: str) -> int:
    """How many spans a client has to draw. Escaped symbols are counted too, which errs on the safe side.

    >>> count_spans("💀 **Hans** ~~fell~~: `/fate`, <@1>")
    5
    """
    delimiters = markdown.count("**") + markdown.count("~~") + markdown.count("`")
    return delimiters // 2 + markdown.count("<") + len(_EMOJI.findall(markdown))


def can_be_drawn(markdown: str) -> bool:
    """Whether clients will render all of it. A short text is not counted, since it cannot have too many spans."""
    return len(markdown) <= MOST_SPANS or count_spans(markdown) <= MOST_SPANS
