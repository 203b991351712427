"""Lists as people write them: splitting one into items, finding known phrases in an item, and keeping the rest."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")
Span = tuple[int, int]

ASIDE = re.compile(r"\([^()]*\)")
# An item that is only a choice or a chance, or that is kept somewhere else.
DOUBTFUL = re.compile(
    r"\b(?:chance|or|either|if|may|maybe|sometimes|has|have|no|not|never|spare|lost|stored|stowed|kept|for sale)\b"
    r"|(?<![+0-9-])[0-9]+ ?%|\?|\b(?:in|under|at) (?:\w+ ){0,2}(?:bed|chest|trunk|room|home|cellar|\w*pack|cart)\b"
    r"|\bleft (?:at|in|with)\b|\bon the wall\b",
    re.IGNORECASE,
)

# The sign of an item that is added or taken away. It touches the word.
SIGN = re.compile(r"(?<![^\s,;&])[+-](?=[^\W\d])")

_COMMA = r";|,(?![0-9]{3}\b)"
_SEPARATOR = re.compile(
    rf"\([^()]*\)|(?P<sign>{SIGN.pattern})"
    rf"|(?P<between>{_COMMA}|[&|•·▪●◦*\n]|\.(?![0-9])|\+(?! ?[0-9])|(?<!-)\b(?:and(?! a half)|plus)\b)",
    re.IGNORECASE,
)
# A line break that is plainly inside an item, even in a list with an item on each line.
_MID_ITEM = re.compile(r"\b(?:of|or|with) *\n|\n(?= *(?:\(|(?:of|or|with)\b))")
_SMALL_WORDS = re.compile(r"\b(?:an?|the|and|of|on|to|for|with|over|under|both|each|only)\b|[\W_]", re.IGNORECASE)
# Words that only describe what follows them. Any other word may be an item that has lost its comma.
_ADJECTIVES = re.compile(
    r"\b(?:\w+'s|\w{3,}(?<!e)ed|one|two|three|pair|brace|set|suit|old|new|fine|good|poor|cheap|crude|plain|ornate|worn"
    r"|rusty|dirty|bloody|broken|sharp|blunt|heavy|light|small|large|big|huge|great|long|short|full|open|round|black"
    r"|iron|steel|metal|bronze|silver|golden|wooden|magic(?:al)?|dwar(?:f|ven|fish)|elv(?:en|ish)|orc(?:ish)?"
    r"|his|her|their|wear(?:s|ing)|carr(?:ies|ying))\b",
    re.IGNORECASE,
)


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

    def spans(self, text: str) -> list[Span]:
        return [(found.start, found.end) for found in self.scan(text)]


def _compiled(spellings: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z'])(?:{spellings})(?![a-z]|'[a-z])".replace(" ", r"[\s_-]{0,3}"), re.IGNORECASE)


def unwrapped(text: str) -> str:
    """The text with each paragraph that has commas or semicolons on one line, since those separate its items."""
    parts = re.split(r"(\n\s*\n)", text)
    return "".join(each.replace("\n", " ") if re.search(_COMMA, blank_asides(each)) else each for each in parts)


def items_of(text: str, *known: Phrases[Any]) -> list[str]:
    r"""The items of a list. Neither brackets nor a line break inside a `known` phrase end an item.

    >>> items_of("Sword (old, rusty); 50% chance of\nShield & rope")
    ['Sword (old, rusty)', '50% chance of Shield', 'rope']
    """
    text = re.sub(r",(?=\s+or\b)", "", unwrapped(text))
    if bullet := re.match(r"\s*(-)\s|\W*1[.)]\s", text):
        text = re.sub(r"(?<!\S)-(?=\s+[^\W\d])" if bullet[1] else r"(?<!\S)[0-9]+[.)]\s", ";", text)
    letters = list(text)
    spans = [span for phrases in known for span in phrases.spans(text)]
    for start, end in spans + [each.span() for each in _MID_ITEM.finditer(text)]:
        letters[start:end] = text[start:end].replace("\n", " ")
    marked = _SEPARATOR.sub(lambda found: f"\0{found['sign'] or ''}" if found.lastgroup else found[0], "".join(letters))
    items = (" ".join(item.split()).strip(" :_").removeprefix("- ") for item in marked.split("\0"))
    return [item for item in items if any(map(str.isalnum, item))]


@dataclass
class Unread:
    """What is left of some lists. `unused` changed nothing. `unclear` may be gear, or has a figure that was ignored."""

    unused: list[str] = field(default_factory=list)
    unclear: list[str] = field(default_factory=list)

    def add_rest(self, item: str, read: Iterable[Span]) -> None:
        """Add what is left of an item, once the spans that were `read` are taken out."""
        letters = list(item)
        for start, end in read:
            letters[start:end] = "\0" * (end - start)
        rest = "".join(letters)
        before, *after = re.split("\0+", blank_asides(rest))
        uncounted = re.sub(r"(?i)^\W*[0-9d]+ ?x? ", "", before)
        if rest == item:
            self.unused.append(item)
        elif re.search(r"\([^()]*[0-9]|(?<!\w)[+-][0-9]", rest) or re.search("[0-9]", uncounted):
            self.unclear.append(item)
        else:
            parts = [part for part in after if _SMALL_WORDS.sub("", part)]
            if _SMALL_WORDS.sub("", _ADJECTIVES.sub("", uncounted)):
                parts.insert(0, before)
            self.unused += [" ".join(part.split()).strip(" -:/") for part in parts]


def blank_asides(text: str) -> str:
    """The text with spaces in place of whatever is in brackets, so that every offset stays the same."""
    return ASIDE.sub(lambda aside: " " * len(aside[0]), text)
