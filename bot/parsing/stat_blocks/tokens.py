"""Splitting a pasted entry into labels, cells and words."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.parsing.pasted import HEADING
from bot.parsing.stat_blocks.labels import Label, Language, language_of


class Kind(Enum):
    LABEL = auto()
    HEADING = auto()
    WORD = auto()
    NUMBER = auto()
    SIGNED = auto()
    SPREAD = auto()  # A range or dice.
    DASH = auto()
    MARK = auto()  # A lone star or the like, which is either an empty cell or no cell at all.


@dataclass(frozen=True)
class Token:
    """A piece of the text. `gap` is the spacing and punctuation before it."""

    kind: Kind
    text: str
    start: int = 0
    gap: str = ""
    label: Label | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_cell(self) -> bool:
        return self.kind not in (Kind.LABEL, Kind.HEADING, Kind.WORD)

    @property
    def is_blank(self) -> bool:
        return self.kind in (Kind.DASH, Kind.MARK)

    @property
    def may_be_a_footnote(self) -> bool:
        """Whether it is a star or the like. A mark in letters, such as `n/a`, is always an empty cell."""
        return self.kind is Kind.MARK and bool(self.text) and not self.text[0].isalpha()

    @property
    def is_small_word(self) -> bool:
        """Whether it is a word in lower case, as goes on with a sentence."""
        return self.kind is Kind.WORD and self.text.islower()


_LETTER = r"[^\W\d_]"
_DICE = r"[0-9]*[dk](?:100|10|12|20|[23468])(?![0-9])"
_TERM = rf"(?:{_DICE}|[0-9]+)"
# A few words in brackets, or a longer remark that opens with a number, unless it has a row's worth of numbers.
_ASIDE = r"\((?!(?:[^()0-9]*+[0-9]++){4})(?:[^()]{0,20}|[0-9+-][^()]{0,60})\)"
# With so many slashes in a row, they divide cells and are no ranges.
_SLASHED_ROW = re.compile(r"(?:/[0-9*%†-]{1,6}(?: ?\([0-9]+\))?){3,}/?")
# The first alternative that matches wins. One with no name is passed over, and becomes part of a gap.
_TOKEN = rf"""
      (?<=[0-9%*†])\ ?{_ASIDE}
    | (?<=[0-9])(?-i:[a-h])(?![\w+])
    | :-+:?(?=\s*\|)|-+:|-{{4,}}|\+(?:[-=]+\+)+
    | (?:and|to|of|is)\b
    | (?P<HEADING>{HEADING})
    | (?!(?<=current\ )wounds)(?P<LABEL>LABELS)(?:\ *\([^()0-9]{{0,20}}\))?(?:-(?=[0-9]))?
    | (?P<SPREAD>
          (?:[0-9]+\+)?{_DICE}(?:(?:\ ?[+x*]\ ?|-){_TERM})*
        | (?<![0-9][/-])[0-9]+(?:(?:[/-]|\ or\ |\ to\ ){_TERM}){{1,2}}(?![0-9]|[/-][0-9])
        | [0-9]+\+[0-9]*(?![0-9+])
      )
    | (?P<MARK>(?<![^\s|,;])(?:[*†‡♦?]{{1,3}}|n/?a|x|nil|none|spec(?:ial)?\.?|var(?:ies|iable|\.)?)(?![^\s|,;]))
    | (?P<WORD>heal\ wounds|{_LETTER}+(?:['-]{_LETTER}+)*|[0-9]+(?:st|nd|rd|th|(?:-{_LETTER}{{3,}})+)\b)
    | (?<=[0-9])-(?=[0-9])
    | (?P<SIGNED>(?:\+\ ?|-)[0-9]+)
    | (?P<NUMBER>[0-9]+(?:\.[0-9]+)?)
    | (?P<DASH>-+)
"""


def split(text: str) -> list[Token]:
    """The tokens of a plain text, and then an empty heading that closes it.

    Asides such as the one in `T 4 (5)`, and the ruled lines of a table, are left out.
    """
    language = language_of(text)
    text = _SLASHED_ROW.sub(lambda row: row[0].replace("/", "|"), text)
    tokens: list[Token] = []
    pattern, place = _pattern(language), 0
    while found := pattern.search(text, place):
        place = found.end()
        if not found.lastgroup and _is_profile_after_a_name(found[0], tokens, language):
            place = found.start() + found[0].index("(") + 1
        elif found.lastgroup:
            kind, spelling = Kind[found.lastgroup], found[found.lastgroup]
            gap = text[tokens[-1].end if tokens else 0 : found.start()]
            label = language.label(spelling) if kind is Kind.LABEL else None
            tokens.append(Token(kind=kind, text=spelling, start=found.start(), gap=gap, label=label))
    end = Token(kind=Kind.HEADING, text="", start=len(text), gap=text[tokens[-1].end if tokens else 0 :])
    return [*_labels_first(_without_false_labels(tokens)), end]


def _is_profile_after_a_name(passed_over: str, before: list[Token], language: Language) -> bool:
    """Whether these are the brackets of `Goblin 2 (T 3, W 5)`, which are no aside to a cell."""
    after_a_name = len(before) > 1 and before[-2].kind is Kind.WORD
    return after_a_name and bool(re.match(rf" ?\({language.pattern}[ :=]*[0-9]", passed_over, re.IGNORECASE))


def _pattern(language: Language) -> re.Pattern[str]:
    return re.compile(_TOKEN.replace("LABELS", language.pattern), re.IGNORECASE | re.VERBOSE)


def _without_false_labels(tokens: list[Token]) -> list[Token]:
    """In a text whose labels have capitals, and that has the label `A`, an `a` is a word."""
    labels = [each.text for each in tokens if each.label]
    if sum(map(str.islower, labels)) >= sum(len(each) > 1 and not each.islower() for each in labels):
        return tokens
    capitals = {each.lower() for each in labels if each.isupper() and len(each) == 1}
    return [replace(each, kind=Kind.WORD, label=None) if each.text in capitals else each for each in tokens]


def _labels_first(tokens: list[Token]) -> list[Token]:
    """Turns `4 T, 8 W` and `+10 to WS` round."""
    cells, labels = tokens[::2], tokens[1::2]
    if len(cells) == len(labels) and all(cell.is_cell for cell in cells) and all(each.label for each in labels):
        return [token for pair in zip(labels, cells, strict=True) for token in pair]
    return tokens


def lowest(cell: Token) -> int:
    """The least that a cell can come to.

    >>> [lowest(Token(Kind.SPREAD, text)) for text in ("2-5", "2D10+20", "D6-1", "D6x10")]
    [2, 22, 0, 10]
    """
    text = cell.text.lower().replace(" ", "")
    if not re.search("[dk]", text):
        return min(map(_capped, re.split(r"[/-]|or|to", re.split(r"(?<=.)[+.]", text.removeprefix("-"))[0])))
    choices = re.split(r"/|or|to|-(?=[0-9]*[dk])", text)
    return min(map(_lowest_throw, choices))


def _lowest_throw(dice: str) -> int:
    total = 0
    for sign, term in re.findall(r"([-+x*]?)([0-9dk]+)", dice):
        least = _capped(re.split("[dk]", term)[0] or "1")
        if sign in ("x", "*"):
            total *= least
        else:
            total += -least if sign == "-" else least
    return max(total, 0)


def _capped(digits: str) -> int:
    """Python refuses to convert thousands of digits, and nine are already past every limit."""
    return int(digits.lstrip("+0")[:9] or "0")
