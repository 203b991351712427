"""Gathering an entry's tokens into rows: those of a table, and strings of pairs such as `T 4, W 8`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from bot.parsing.stat_blocks.alignment import Run, align
from bot.parsing.stat_blocks.labels import Label, Other
from bot.parsing.stat_blocks.roles import LONGEST_ROW_NAME, Role, role_given_by, roles_in, row_name
from bot.parsing.stat_blocks.tokens import Kind, Token, lowest
from rules.errors import Refusal
from rules.profile import Stat

EXAMPLE = "Paste all 14 numbers, from M to Fel, or name each one, as in `T 4, W 8`."
STANDARD: tuple[Label, ...] = tuple(Stat)

_MOST_BARE_LABELS = 4  # As in `Dex Ld Int Cl 25`, where the first three have no value.
_NEARLY_A_ROW = 8  # So many numbers together are meant as a profile.


@dataclass
class Row:
    """Cells under their labels. `fault` says why they could not be read, which matters only if the row is chosen."""

    cells: dict[Label, Token]
    start: int
    end: int
    role: Role | None = None
    name: list[str] = field(default_factory=list)
    in_table: bool = False
    is_named: bool = False
    role_is_guessed: bool = False
    strays: list[Token] = field(default_factory=list)
    fault: Refusal | None = None

    @property
    def stats(self) -> set[Stat]:
        return {label for label in self.cells if isinstance(label, Stat)}


def find_rows(tokens: list[Token]) -> list[Row]:
    """Everything in the text that could be all or part of a profile, in order."""
    finder = _RowFinder()
    for lead, run in _runs(tokens):
        finder.take(lead, run)
    rows = finder.rows
    # A text that opens as `WS +10` does is an edit. Anywhere else, signed values are a career's or a weapon's.
    is_edit = bool(rows) and not rows[0].in_table and _only_advances(rows[0])
    for row in rows:
        if row.role is None and _only_advances(row) and (row.in_table or not is_edit):
            row.role = Role.ADVANCES
    _guess_current_rows(rows)
    return rows


def _guess_current_rows(rows: list[Row]) -> None:
    """A row is current if it comes after another and its advances, or repeats it, unnamed, with nothing lower."""
    earlier: Row | None = None
    advanced = False
    for row in rows:
        if row.role is Role.ADVANCES:
            advanced = row.in_table
            continue
        if earlier and earlier.role is not Role.CURRENT and row.role is None and len(earlier.stats & row.stats) > 2:
            unnamed = row.in_table and not row.is_named
            if (advanced or unnamed) and not count_lower(earlier, row):
                earlier.role, row.role, row.role_is_guessed = Role.STARTER, Role.CURRENT, True
        earlier, advanced = row, False


def count_lower(earlier: Row, later: Row) -> int:
    """How many characteristics fall between two rows. One with a fault has none, so that its fault is reported."""
    if later.fault:
        return 0
    pairs = ((earlier.cells[stat], later.cells[stat]) for stat in earlier.stats & later.stats)
    return sum(lowest(new) < lowest(old) for old, new in pairs if not old.is_blank and not new.is_blank)


def _only_advances(row: Row) -> bool:
    return {cell.kind for cell in row.cells.values() if not cell.is_blank} == {Kind.SIGNED}


def _runs(tokens: list[Token]) -> Iterator[tuple[list[Token], Run]]:
    """Each run of cells, with the labels and words that lead up to it."""
    groups = [list(group) for _, group in groupby(tokens, key=lambda token: token.is_cell)]
    for index, group in enumerate(groups):
        if group[0].is_cell:
            lead = groups[index - 1] if index else []
            yield lead, Run(group, lead[-1] if lead else None, groups[index + 1][0])


class _RowFinder:
    """Reads the runs in turn, remembering the header that they are under."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.header: list[Token] = []
        self.header_used = False
        self.since_row: list[Token] = []
        self.listed_roles: list[Role] = []
        self.dashes_join_pairs = True

    def take(self, lead: list[Token], run: Run) -> None:
        self.since_row += lead
        if {Role.STARTER, Role.CURRENT} <= set(roles := roles_in(lead)):
            self.listed_roles = roles
        header = _header_in(lead)
        labelled = bool(lead and lead[-1].label) and len(run.cells) < _NEARLY_A_ROW
        if not (labelled and _is_pair(header, run)) and _heads(header, lead, run):
            self.header, self.header_used = header, False
        elif labelled:
            self._take_pair(lead[-1], run)
            return
        elif any(token.kind is Kind.HEADING for token in lead) or len(lead) > LONGEST_ROW_NAME:
            self.header = []
        for piece in _pieces(run, len(self.header) or len(STANDARD)):
            self._take_row(piece)

    def _take_pair(self, name: Token, run: Run) -> None:
        assert name.label
        # The dash of `Fel - 12 arrows` is an empty cell, unless the pair before it was also written so.
        dashed = len(run.cells) > 1 and run.cells[0].kind is Kind.DASH
        if dashed and self.dashes_join_pairs:
            run = replace(run, cells=run.cells[1:])
        if isinstance(name.label, Stat):
            self.dashes_join_pairs = dashed
        row = Row(
            {name.label: run.cells[0]},
            name.start,
            run.cells[-1].end,
            role=role_given_by(self.since_row),
            name=row_name(self.since_row),
        )
        filled = [cell for cell in run.cells if cell.kind is Kind.NUMBER]
        if self.listed_roles and len(run.cells) > 1 and filled:
            # A table on its side: each label has its starter value, its advances and its current value.
            row.cells[name.label] = filled[0 if self.listed_roles[0] is Role.CURRENT else -1]
        elif alignment := align(run, [name.label]):
            row.cells = alignment.cells
        elif isinstance(name.label, Stat):
            row.fault = _miscount(run, [name.label])
        follows_pair = self.rows and not self.rows[-1].in_table and all(token.label for token in self.since_row)
        if not (follows_pair and _join(self.rows[-1], row, name)):
            self.rows.append(row)
        self.since_row = []

    def _take_row(self, run: Run) -> None:
        header = [token.label for token in self.header if token.label]
        first_under_header = bool(header) and not self.header_used
        start = self.header[0].start if first_under_header else run.cells[0].start
        row = Row(
            {},
            start,
            run.cells[-1].end,
            role=role_given_by(self.since_row),
            name=row_name(self.since_row),
            in_table=True,
        )
        row.is_named = bool(self.since_row)
        filled = [cell for cell in run.cells if not cell.is_blank]
        alignments = (align(run, labels) for labels in _layouts(header))
        if not filled:
            return
        if alignment := next(filter(None, alignments), None):
            row.cells, row.strays = alignment.cells, alignment.strays
        elif row.role is Role.ADVANCES or all(cell.text.startswith("+") for cell in filled):
            row.role = Role.ADVANCES
        elif len(filled) >= _NEARLY_A_ROW or (len(filled) > 2 and (first_under_header or row.role)):
            row.cells = dict.fromkeys(header or STANDARD, run.cells[0])
            row.fault = _miscount(run, header or STANDARD)
        else:
            return
        self.rows.append(row)
        self.header_used = self.header_used or bool(row.cells)
        self.since_row = []


def _heads(labels: list[Token], lead: list[Token], run: Run) -> bool:
    """Whether these labels are a header. Two may be words by chance, so their row must be close at hand."""
    if len(labels) != 2:
        return len(labels) > 2
    return labels[-1] is lead[-1] or (labels[-1] is lead[-2] and len(run.cells) == 2)


def _is_pair(labels: list[Token], run: Run) -> bool:
    """Whether the run belongs to the last of these labels alone."""
    if len(labels) > _MOST_BARE_LABELS or ("/" in labels[-1].gap and "/" in run.cells[0].text):
        return False
    filled = sum(not cell.is_blank for cell in run.cells)
    if filled != 1:
        return len(run.cells) == 1
    return run.cells[-1].kind is not Kind.DASH or not _in_order([each.label for each in labels])


def _join(pairs: Row, pair: Row, name: Token) -> bool:
    """Adds a pair to those just before it, unless it repeats a label and so starts something else."""
    [(label, cell)] = pair.cells.items()
    if label in pairs.cells:
        if len(pairs.stats) == len(STANDARD) or name.gap.strip(" ,;") or isinstance(label, Other):
            return False
        if pairs.cells[label].text != cell.text:
            twice = pairs.cells[label].text[:12], cell.text[:12]
            pair.fault = Refusal(f"That profile gives {label} twice, as {{}} and {{}}.", *twice)
    pairs.cells[label], pairs.end, pairs.fault = cell, pair.end, pairs.fault or pair.fault
    return True


def _miscount(run: Run, labels: Sequence[Label]) -> Refusal:
    cells = [cell for cell in run.cells if cell.kind is not Kind.MARK]
    names = " ".join(labels)
    if len(cells) == len(labels):
        return Refusal(f"I cannot tell where the row of {names} ends and the text begins. {EXAMPLE}")
    return Refusal(f"That has {len(cells)} numbers where {names} needs {len(labels)}. {EXAMPLE}")


def _header_in(lead: list[Token]) -> list[Token]:
    """The longest string of different labels. A name may put a false one on either side, as `Mr T` does."""
    best: list[Token] = []
    chain: list[Token] = []
    for token in lead:
        labels = [each.label for each in chain]
        if token.label is None:
            chain = []
        elif token.label in labels:
            chain = [*chain[labels.index(token.label) + 1 :], token]
        else:
            chain = [*chain, token]
        if len(chain) > len(best) or (len(chain) == len(best) and _in_order([each.label for each in chain])):
            best = chain
    return best


def _in_order(labels: Sequence[Label | None]) -> bool:
    places = [STANDARD.index(label) for label in labels if isinstance(label, Stat)]
    return all(one < other for one, other in pairwise(places)) and Other.AGILITY not in labels


def _layouts(header: list[Label]) -> list[Sequence[Label]]:
    """The columns to try, the most first. A header that is only partly legible may stand over the usual fourteen."""
    if not header:
        return [STANDARD]
    may_be_standard = _in_order(header) or len(header) <= _MOST_BARE_LABELS
    layouts: list[Sequence[Label]] = [header, STANDARD] if may_be_standard else [header]
    if header[1:2] == [Stat.M]:
        layouts.append(header[1:])  # The first is the end of a name, such as Guard A.
    return sorted(layouts, key=len, reverse=True)


def _pieces(run: Run, width: int) -> Iterator[Run]:
    """Divides a run that has several rows with no words between them."""
    cuts = _cuts(run.cells, width)
    if not cuts:
        yield run
        return
    for start, end in pairwise([0, *cuts, len(run.cells)]):
        before = run.cells[start - 1] if start else run.before
        after = run.cells[end] if end < len(run.cells) else run.after
        yield from _pieces(replace(run, cells=run.cells[start:end], before=before, after=after), width)


def _cuts(cells: list[Token], width: int) -> list[int]:
    """Where rows meet: at whole lines, on either side of the advances, or else after every full row."""
    if len(cells) <= width:
        return []
    lines = [0, *(index for index, cell in enumerate(cells) if index and "\n" in cell.gap), len(cells)]
    whole_lines = {edge for start, end in pairwise(lines) if end - start >= width for edge in (start, end)}
    advances = [index for index, cell in enumerate(cells) if cell.text.startswith("+")]
    around_advances = {advances[0], advances[-1] + 1} if advances else set()
    full_rows = set(range(0, len(cells), width)) if len(cells) % width == 0 else set()
    for edges in (whole_lines, full_rows if not advances else around_advances):
        if cuts := sorted(edges - {0, len(cells)}):
            return cuts
    return []
