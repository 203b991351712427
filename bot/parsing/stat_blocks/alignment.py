"""Deciding which cell of a run of numbers is under which label.

A run may have more than its row: a name that ends in a number, or the `2` of `2 daggers`. Every way of laying the
labels over it is tried. One must be in bounds and account for what it leaves out, and better than all the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.parsing.stat_blocks.labels import Label
from bot.parsing.stat_blocks.tokens import Kind, Token, lowest
from rules.profile import PERCENTAGES, Stat, bounds

_MOST_STRAYS = 3
# Leaving out a number that a word can own is better than taking one that reads as part of the text.
_STRAYS_DOUBT, _SENTENCE_DOUBT = 2, 3
_BREAKS = set(".,:;\n")
_EMPTY = Token(Kind.MARK, "")


@dataclass(frozen=True)
class Run:
    """Cells that follow one another, with the tokens on either side of them."""

    cells: list[Token]
    before: Token | None
    after: Token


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
        for cells in _readings(run, labels)
        for start in range(min(len(cells) - len(labels), len(labels) + _MOST_STRAYS) + 1)
        if (alignment := _laid_over(replace(run, cells=cells), labels, start))
    ]
    if not found:
        return None
    best = min(found, key=lambda each: each.doubt)
    return None if any(each.doubt == best.doubt and each.values != best.values for each in found) else best


def _readings(run: Run, labels: Sequence[Label]) -> Iterator[list[Token]]:
    """The ways to count the run's cells, where its punctuation leaves a doubt."""
    yield run.cells
    unmarked = [cell for cell in run.cells if cell.kind is not Kind.MARK]
    if len(unmarked) < len(run.cells):
        yield unmarked
    if len(labels) > 1 and len(run.cells) < len(labels):
        yield _with_empty_cells(run)
        if sum((cell.gap + cell.text).count("/") for cell in run.cells) >= len(labels) - 1:
            yield [part for cell in run.cells for part in _slashed(cell)]
    if len(run.cells) > len(labels):
        yield _with_spaced_ranges(run.cells)
    if len(run.cells) == 2 * len(labels) - 1 and all(cell.kind is Kind.DASH for cell in run.cells[1::2]):
        yield run.cells[::2]  # The dashes divide the cells.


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


def _with_spaced_ranges(cells: list[Token]) -> list[Token]:
    """Joins `1 - 3`, where the table's own dividers show that it is one cell."""
    if not any(set(cell.gap) & set("|\t") for cell in cells):
        return []
    joined: list[Token] = []
    for cell in cells:
        kinds = [each.kind for each in (*joined[-2:], cell)]
        if kinds == [Kind.NUMBER, Kind.DASH, Kind.NUMBER] and cell.gap == joined[-1].gap == " ":
            joined[-2:] = [replace(joined[-2], kind=Kind.SPREAD, text=f"{joined[-2].text}-{cell.text}")]
        else:
            joined.append(cell)
    return joined


def _laid_over(run: Run, labels: Sequence[Label], start: int) -> Alignment | None:
    end = start + len(labels)
    row = run.cells[start:end]
    # A row that is the whole run has no rival, and a value out of bounds in it is refused later, by name.
    alone = len(run.cells) == len(labels) and _EMPTY not in row
    if not (alone or len(labels) == 1 or all(map(_in_bounds, labels, row))):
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
