"""Lists as people write them: splitting one into items, and finding known phrases in an item."""

import re
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

ASIDE = re.compile(r"\([^()]*\)")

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
        self._patterns = {
            meaning: re.compile(rf"(?<![a-z])(?:{spellings})(?![a-z'])".replace(" ", r"[\s_-]{0,3}"), re.IGNORECASE)
            for meaning, spellings in table.items()
        }

    def scan(self, text: str) -> list[Found[Meaning]]:
        """The phrases in the text, in order. Of two that overlap, the earlier wins, and then the longer."""
        matches = [
            Found(meaning, *match.span())
            for meaning, pattern in self._patterns.items()
            for match in pattern.finditer(text)
        ]
        kept: list[Found[Meaning]] = []
        for found in sorted(matches, key=lambda each: (each.start, -each.end)):
            if not kept or found.start >= kept[-1].end:
                kept.append(found)
        return kept

    def items(self, text: str) -> list[str]:
        """The different items of a list. Neither brackets nor a line break inside a phrase end an item."""
        letters = list(text)
        spans = [(found.start, found.end) for found in self.scan(text)]
        spans += [wrap.span() for wrap in _WRAP.finditer(text) if "," in text]
        for start, end in spans:
            letters[start:end] = text[start:end].replace("\n", " ")
        marked = _SEPARATOR.sub(lambda match: "\0" if match["between"] else match[0], "".join(letters))
        items = (" ".join(item.split()).strip(" :_") for item in marked.split("\0"))
        return [item for item in dict.fromkeys(items) if any(map(str.isalnum, item))]
