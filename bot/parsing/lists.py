"""Lists as people write them: splitting one into items, and finding known phrases in an item."""

import re
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

ASIDE = re.compile(r"\([^()]*\)")
# An item that is only a choice or a chance, or that is kept somewhere else.
DOUBTFUL = re.compile(
    r"\b(?:chance|or|either|if|may|maybe|sometimes|has|have|no|not|never|spare|lost|stored|stowed|kept|for sale)\b"
    r"|(?<![+0-9-])[0-9]+ ?%|\?|\b(?:in|under|at) (?:\w+ ){0,2}(?:bed|chest|trunk|room|home|cellar|\w*pack|cart)\b"
    r"|\bleft (?:at|in|with)\b|\bon the wall\b",
    re.IGNORECASE,
)

_SEPARATOR = re.compile(
    r"\([^()]*\)|(?P<between>[,;&|•·▪●◦*\n]|\.(?![0-9])|\+(?! ?[0-9])|(?<!\S)-(?= +[^\W\d])|\b(?:and|plus)\b)",
    re.IGNORECASE,
)
# A line break inside an item of a list with commas: one of the words beside it is in lower case, or a figure.
_WRAP = re.compile(r"(?:\b[a-z]+|[0-9%-]) *\n(?= *\w)| *\n(?= *(?:[a-z(]|[0-9/]+ ?AP))")


class Found(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    start: int
    end: int


class Phrases(Generic[Meaning]):
    """A scanner over a table that gives each meaning a regular expression for its spellings.

    Case is ignored, and a space in a spelling also matches a hyphen, a line break or nothing.
    """

    def __init__(self, table: Mapping[Meaning, str]) -> None:
        self._patterns = {meaning: _compiled(spellings) for meaning, spellings in table.items()}
        self._any = _compiled("|".join(table.values()))

    def scan(self, text: str) -> list[Found[Meaning]]:
        """The phrases in the text, in order. Of two that overlap, the earlier wins, and then the longer."""
        found: list[Found[Meaning]] = []
        while first := self._any.search(text, found[-1].end if found else 0):
            ends = {
                meaning: match.end()
                for meaning, each in self._patterns.items()
                if (match := each.match(text, first.start()))
            }
            longest = max(ends, key=ends.__getitem__)
            found.append(Found(longest, first.start(), ends[longest]))
        return found

    def whole(self, text: str) -> Meaning | None:
        """What the text means, if it is one phrase and nothing else."""
        return next((meaning for meaning, each in self._patterns.items() if each.fullmatch(text)), None)

    def without(self, text: str) -> str:
        return self._any.sub(" ", text)

    def items(self, text: str) -> list[str]:
        """The items of a list. Neither brackets nor a line break inside a phrase end an item."""
        text = re.sub(r",(?=\s+or\b)", "", text)
        if re.match(r"\W*1[.)] ", text):
            text = re.sub(r"(?<!\S)[0-9]+[.)] ", ";", text)
        letters = list(text)
        spans = [(found.start, found.end) for found in self.scan(text)]
        spans += [wrap.span() for wrap in _WRAP.finditer(text) if "," in text]
        for start, end in spans:
            letters[start:end] = text[start:end].replace("\n", " ")
        marked = _SEPARATOR.sub(lambda match: "\0" if match["between"] else match[0], "".join(letters))
        items = (" ".join(item.split()).strip(" :_") for item in marked.split("\0"))
        return [item for item in items if any(map(str.isalnum, item))]


def _compiled(spellings: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z'])(?:{spellings})(?![a-z]|'[a-z])".replace(" ", r"[\s_-]{0,3}"), re.IGNORECASE)


def left_out(heading: str, items: list[str]) -> list[str]:
    """A note that names the first few of these items, or no note if there are none."""
    names = [f"“{item[:60]}”" for item in dict.fromkeys(items)]
    more = f" and {len(names) - 8} more" if len(names) > 8 else ""
    return [f"{heading}: {', '.join(names[:8])}{more}."] if names else []


def blank_asides(text: str) -> str:
    """The text with spaces in place of whatever is in brackets, so that every offset stays the same."""
    return ASIDE.sub(lambda aside: " " * len(aside[0]), text)
