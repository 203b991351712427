"""Deciding which cell of a run of numbers is under which label.

A run may have more than its row: a name that ends in a number, or the `2` of `2 daggers`. Every way of laying the
labels over it is tried. One must be in bounds and account for what it leaves out, and better than all the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from bot.parsing.stat_blocks.labels import Label
from bot.parsing.stat_blocks.tokens import Kind, Token, lowest
from rules.profile import PERCENTAGES, Stat, bounds

_MOST_STRAYS = 3
# Leaving out a number that a word can own is better than taking one that reads as part of the text.
_STRAYS_DOUBT, _SENTENCE_DOUBT = 2, 3
_MOST_SPACED_RANGES = 3
_BREAKS = set(".,:;\n")
_EMPTY = Token(Kind.MARK, "")


@dataclass(frozen=True)
class Run:
    """Cells that follow one another, with the tokens on either side of them.

    `guessed_ranges` has each cell that was made from the likes of `1 - 3`, with the number that ends it.
    """

    cells: list[Token]
    before: Token | None
    after: Token
    guessed_ranges: dict[Token, Token] = field(default_factory=dict)


@dataclass(frozen=True)
class Alignment:
    """The cell under each label. `strays` were left out only because the words beside them may own them."""

    cells: dict[Label, Token]
    strays: list[Token]
    doubt: int

    @property
    def values(self) -> list[str]:
        return ["" if cell.is_blank else cell.text for cell in self.cells.values()]


def align(run: Run, labels: Sequence[Label]) -> Alignment | None:
    """The best way to lay these labels over the run, or None if there is none, or two are as good."""
    found = [
        alignment
        for reading in _readings(run, labels)
        for start in range(min(len(reading.cells) - len(labels), len(labels) + _MOST_STRAYS) + 1)
        if (alignment := _laid_over(reading, labels, start))
    ]
    if any(not each.strays for each in found):
        # Numbers are not left over for the sake of an empty cell that may be none.
        found = [each for each in found if not (each.strays and _has_doubtful_blank(each))]
    if not found:
        return None
    best = min(found, key=lambda each: each.doubt)
    return None if any(each.doubt == best.doubt and each.values != best.values for each in found) else best


def _readings(run: Run, labels: Sequence[Label]) -> Iterator[Run]:
    """The ways to count the run's cells, where its punctuation leaves a doubt."""
    for reading in (run, *_without_footnotes(run)):
        yield reading
        yield from _with_guessed_ranges(reading, len(labels))
    if len(labels) > 1 and len(run.cells) < len(labels):
        yield replace(run, cells=_with_empty_cells(run))
        if sum((cell.gap + cell.text).count("/") for cell in run.cells) >= len(labels) - 1:
            yield replace(run, cells=[part for cell in run.cells for part in _slashed(cell)])
    if len(run.cells) > len(labels) and any(set(cell.gap) & set("|\t") for cell in run.cells):
        # The table's own dividers show that `1 - 3` is one cell.
        yield replace(run, cells=_joined(run.cells, _spaced_ranges(run.cells)))
    if len(run.cells) == 2 * len(labels) - 1 and all(cell.kind is Kind.DASH for cell in run.cells[1::2]):
        yield replace(run, cells=run.cells[::2])  # The dashes divide the cells.


def _without_footnotes(run: Run) -> Iterator[Run]:
    """The run without its marks, or with just one kind left to stand for empty cells.

    A mark that ends the run opens a footnote. So may one that repeats an earlier mark, as in `8 * … 29 * 2 less if`.
    """
    marks = [place for place, cell in enumerate(run.cells) if cell.may_be_a_footnote]
    if not marks:
        return
    spellings = [run.cells[place].text for place in marks]
    last = marks[-1]
    footnoted = replace(run, cells=run.cells[:last], after=run.cells[last])
    runs = [footnoted] if last == len(run.cells) - 1 else [run]
    if last < len(run.cells) - 1 and spellings[-1] in spellings[:-1] and run.after.kind is Kind.WORD:
        runs.append(footnoted)
    for each in runs:
        for blank in (None, *dict.fromkeys(spellings)):
            if each is run or blank != spellings[-1]:
                cells = [cell for cell in each.cells if not cell.may_be_a_footnote or cell.text == blank]
                yield replace(each, cells=cells)


def _slashed(cell: Token) -> list[Token]:
    """The parts of a cell, where slashes divide the row, as in `T/W 4/8`."""
    parts = cell.text.split("/")
    if not all(part.isdigit() for part in parts):
        return [cell]
    return [replace(cell, kind=Kind.NUMBER, text=part) for part in parts]


def _with_empty_cells(run: Run) -> list[Token]:
    """In a table of bars, tabs or commas, two of them together have an empty cell between."""
    gaps = [cell.gap.rpartition("\n")[2] for cell in run.cells]
    divider = max("|\t,;", key="".join(gaps).count)
    cells: list[Token] = []
    for cell, gap in zip(run.cells, gaps, strict=True):
        opens_line = not cells and divider != "|" and "\n" in cell.gap
        cells += [_EMPTY] * (gap.count(divider) - (0 if opens_line else 1))
        cells.append(cell)
    last_gap = run.after.gap.partition("\n")[0]
    return cells + [_EMPTY] * (last_gap.count(divider) - (1 if divider == "|" else 0))


def _spaced_ranges(cells: list[Token]) -> list[int]:
    """The place of each dash that has a number close on either side, as in `1 - 3`."""
    return [
        place
        for place in range(1, len(cells) - 1)
        if [cell.kind for cell in cells[place - 1 : place + 2]] == [Kind.NUMBER, Kind.DASH, Kind.NUMBER]
        and {cells[place].gap, cells[place + 1].gap} <= {"", " "}
    ]


def _joined(cells: list[Token], dashes: Sequence[int]) -> list[Token]:
    """The cells, with each of these dashes and the numbers beside it made into one range."""
    joined = list(cells)
    for place in reversed(dashes):
        joined[place - 1 : place + 2] = [_range_at(joined, place)]
    return joined


def _range_at(cells: list[Token], dash: int) -> Token:
    low, high = cells[dash - 1], cells[dash + 1]
    return replace(low, kind=Kind.SPREAD, text=f"{low.text}-{high.text}")


def _with_guessed_ranges(run: Run, width: int) -> Iterator[Run]:
    """The ways to shorten a run that is a little too long, by reading `1 - 3` as one cell and not as three."""
    spare = len(run.cells) - width
    if spare > 2 * _MOST_SPACED_RANGES + _MOST_STRAYS or (width == 1 and run.after.is_small_word):
        return
    places = _spaced_ranges(run.cells)
    if run.before and run.before.kind is Kind.WORD:
        places = [place for place in places if place > 1]  # In `Mule 2 - 7`, the dash ends a name.
    for many in range(1, min(spare // 2, _MOST_SPACED_RANGES) + 1):
        for dashes in combinations(places, many):
            if all(later - earlier > 2 for earlier, later in pairwise(dashes)):
                ranges = {_range_at(run.cells, place): run.cells[place + 1] for place in dashes}
                yield replace(run, cells=_joined(run.cells, dashes), guessed_ranges=ranges)


def _has_doubtful_blank(alignment: Alignment) -> bool:
    """Whether one of the row's empty cells could as well be a footnote's mark, or the dash of a range."""
    labels, row = list(alignment.cells), list(alignment.cells.values())
    if any(cell.may_be_a_footnote for cell in row):
        return True
    return any(_is_range(labels[place - 1], row[place - 1], row[place + 1]) for place in _spaced_ranges(row))


def _is_range(label: Label, low: Token, high: Token) -> bool:
    """Whether a characteristic could run between these. `1 - 10` is a beast's A, its lack of Dex, and its Ld."""
    if not isinstance(label, Stat):
        return False
    is_wide = label is Stat.W or label in PERCENTAGES
    most = min(bounds(label)[1], 3 * lowest(low)) if is_wide else 9
    return lowest(low) < lowest(high) <= most


def _laid_over(run: Run, labels: Sequence[Label], start: int) -> Alignment | None:
    end = start + len(labels)
    row = run.cells[start:end]
    # A row that is the whole run has no rival, and a value out of bounds in it is refused later, by name.
    alone = len(run.cells) == len(labels) and _EMPTY not in row and not run.guessed_ranges
    if not (alone or len(labels) == 1 or all(map(_in_bounds, labels, row))):
        return None
    for cell, high in run.guessed_ranges.items():
        if cell not in row or not _is_range(labels[row.index(cell)], cell, high):
            return None
    leading = [cell for cell in run.cells[:start] if not cell.is_blank]
    trailing = [cell for cell in run.cells[end:] if not cell.is_blank]
    if all(cell.is_blank for cell in row) and (leading or len(labels) > 1):
        return None
    if leading and _breaks_before(row[0], row[1:]):
        leading = []
    if trailing and _breaks_before(trailing[0], row[1:]):
        trailing = []
    if leading and not _can_own(run.before, leading):
        return None
    if trailing and not _text_goes_on(trailing, run.after, dict(zip(labels, row, strict=True))):
        return None
    if run.guessed_ranges and leading:
        return None
    doubt = _STRAYS_DOUBT * len([strays for strays in (leading, trailing) if strays])
    if len(labels) > 2 and _breaks_before(row[1], row[2:]):
        doubt += _SENTENCE_DOUBT  # The first cell looks like the end of a name, as in `Goblin 2:`.
    if end == len(run.cells) and run.after.kind is Kind.WORD and (len(labels) > 2 or start):
        if _opens_text(row, run.after):
            return None
        if run.after.is_small_word and run.after.gap == " ":
            doubt += _SENTENCE_DOUBT
    return Alignment(dict(zip(labels, row, strict=True)), leading + trailing, doubt)


def _in_bounds(label: Label, cell: Token) -> bool:
    if cell.is_blank or not isinstance(label, Stat):
        return True
    return cell.kind is not Kind.SIGNED and lowest(cell) <= bounds(label)[1]


def _breaks_before(cell: Token, others: list[Token]) -> bool:
    """Whether punctuation comes before this cell that does not come between the others."""
    return bool(set(cell.gap) & _BREAKS - {mark for other in others for mark in other.gap})


def _text_goes_on(strays: list[Token], after: Token, cells: dict[Label, Token]) -> bool:
    """Whether the spare numbers after a row can be the start of the text, and not the row's own overflow."""
    # A PDF may turn 48 into 4 8, which pushes the rest of the row along.
    digits = [cell.text if label in PERCENTAGES else "" for label, cell in cells.items()]
    if any(len(one) == len(other) == 1 and (one + other).isdigit() and one != "0" for one, other in pairwise(digits)):
        return False
    if len(cells) < len(Stat):
        return _can_own(after, strays)
    filled = sum(not cell.is_blank for cell in cells.values())
    return bool(after.text) and len(strays) < len(Stat) // 2 <= filled


def _can_own(neighbour: Token | None, strays: list[Token]) -> bool:
    """Whether these spare numbers can belong to the word beside them."""
    if not neighbour or len(strays) > _MOST_STRAYS:
        return False
    return neighbour.kind is Kind.WORD or (neighbour.kind is Kind.LABEL and not isinstance(neighbour.label, Stat))


def _opens_text(row: list[Token], word: Token) -> bool:
    """Whether the last cell is the start of what follows a short row, as in `2 daggers` or a footnote's star."""
    last = row[-1]
    if word.gap != " " or last.kind is Kind.DASH:
        return False
    if last.kind is Kind.MARK or _breaks_before(last, row[1:-1]):
        return True
    most_of_a_count = 9 if word.text.endswith("s") else 4
    return word.is_small_word and (last.kind is Kind.SPREAD or 0 < lowest(last) <= most_of_a_count)
