"""Finding the profile in a text. A run of labels takes as many of the cells that follow it."""

import re
from dataclasses import dataclass, field

from bot.parsing.labels import FATE, find_labels
from bot.parsing.lists import Found, blank_asides
from bot.parsing.pasted import before_headings, section
from rules.errors import Refusal
from rules.profile import Stat

# The fewest labels that make a table's header, and the fewest unlabelled cells that make a profile.
_HEADER, _BARE_ROW = 5, 10

_MARKDOWN_RULE = re.compile(r"(?<=[A-Za-z])[\s|]++:?-++:?(?: ?\| ?:?-++:?)++|[-+=]{4,}|\|-(?=\n)")
_DICE = r"(?<![a-z])(?:[0-9]++\+)?[0-9]*+[dk][0-9]++(?: ?\+ ?[0-9]++)?"
_RANGE = r"(?<![0-9]/)[0-9]++(?:[-/]| or )[0-9]++(?![-/][0-9])"
_NUMBER = r"(?:\+ ?|(?<![a-z])-)?[0-9]++(?:\.[0-9]++|\+(?![0-9]))?+"
_IN_A_SENTENCE = r"(?:st|nd|rd|th|% of)\b| ?%?[ -]?(?-i:[Cc]hance|szans|foot|feet|years?|yards?|GCs?|crowns)\b"
_DASH = r"(?<![^\s|,;/:=])(?:-{1,3}|n/a)(?![^\s|,;/.)])|(?<=[a-z])-(?=[,;]|$)|(?<=[0-9|] )\*(?= [0-9|]|\n|$)"
_BLANK = r"(?<=\|) +(?=\|)|(?<=\t)(?=[\t\n]|$)"
_CELL = re.compile(
    rf"(?<![0-9.])(?<!age )(?:{_DICE}|{_RANGE}|{_NUMBER}(?!{_IN_A_SENTENCE}))|{_DASH}|{_BLANK}", re.IGNORECASE
)
# What may stand between two parts of one profile: `and`, another field such as `Age: 23`, or other items of a list.
_WITHIN_A_PROFILE = re.compile(r"[\W\d]*(?:(?:and|then|[A-Za-z]+ ?: ?\w+)[\W\d]*){0,2}|[,;][\w ,;]{0,40}[,;] *")
_OPENS_A_SENTENCE = re.compile(r"(?:(?<=\. )|(?<=\n))A [0-9]\S* [a-z]")
# Words that a number before them may count: a plural or a coin, as in `26 Gold Crowns`.
_THINGS = re.compile(
    r"(?: [a-z]+){0,2}(?<!heal) [a-z]{2,}[a-hj-rtv-z]s\b(?! *:| (?-i:[A-Z]))| (?:gold|silver|brass|gp|ss|bp)\b",
    re.IGNORECASE,
)
_CURRENT = r"current|total|final|aktualn\w+|obecn\w+|actuel"
_CALLED_CURRENT = re.compile(rf"\b(?:{_CURRENT})(?: profile?| stats| values)?\W*$", re.IGNORECASE)
_ROW_TITLES = re.compile(
    rf"\b(?:{_CURRENT}|start\w*|initial|basic|base|advances?|scheme|taken|profile?|stats|values|{'|'.join(Stat)})\b",
    re.IGNORECASE,
)


@dataclass
class Run:
    """Labels, and the cells that follow them. A blank cell is `-`. `title` is the text just before the cells."""

    start: int
    end: int
    labels: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    title: str = ""
    has_own_labels: bool = True
    first_cell_end: int = 0

    @property
    def read_to(self) -> int:
        """Where the cells that count end. A single label takes only its first value."""
        return self.first_cell_end if len(self.labels) == 1 and self.cells[0] != "-" else self.end


@dataclass
class Table:
    """The runs of one profile."""

    runs: list[Run]
    labels: set[str]

    @property
    def start(self) -> int:
        return self.runs[0].start

    @property
    def end(self) -> int:
        return self.runs[-1].end

    @property
    def has_rows(self) -> bool:
        return any(len(run.labels) >= _HEADER for run in self.runs)

    @property
    def is_whole(self) -> bool:
        """Whether it could be a creature's profile, and is not just a figure or two, or a row of advances."""
        advances = any(cell.startswith("+") for run in self.runs for cell in run.cells)
        return {Stat.T, Stat.W} <= self.labels and not advances


def find_tables(text: str) -> list[Table]:
    """Every whole or partial profile in a text. Text in brackets is searched only if there is none outside them."""
    text = _MARKDOWN_RULE.sub(lambda rule: re.sub(".", " ", rule[0]), text)
    return _tables(blank_asides(text)) or _tables(text)


def _runs(text: str) -> list[Run]:
    cells = [Found("", *cell.span()) for cell in _CELL.finditer(text)]
    runs: list[Run] = []
    for label, start, end in sorted(find_labels(text) + cells, key=lambda each: (each.start, -each.end)):
        run, cell = runs[-1] if runs else Run(0, 0), text[start:end].replace(" ", "")
        gap = text[run.end : start]
        if start < run.end or not (label or cell or (run.cells and "\n" not in gap)):
            continue
        # A row ends with its line, unless the table has a line for each label and cell.
        same_row = "\n" not in gap or (_alone_on_its_line(text, run.end) and _alone_on_its_line(text, end))
        if run.cells:
            goes_on = not label and same_row and not re.search(r"[\w:]|\.\s", gap)
        elif len(run.labels) == 1:
            goes_on = not re.search(r"\w", gap) and (same_row if label else "," not in gap)
        else:
            goes_on = bool(runs) and not re.search(r"\w", gap)
        if not goes_on:
            runs.append(run := Run(start, end, title=text[max(0, start - 40) : start]))
        run.end = end
        if label:
            # In `Guard A M WS BS S T W I A`, the first A is part of the name.
            run.labels = [*run.labels[run.labels.index(label) + 1 if label in run.labels else 0 :], label]
        else:
            run.first_cell_end = run.first_cell_end or end
            run.cells.append(cell if re.search("[0-9]", cell) else "-")
    return runs


def _alone_on_its_line(text: str, end: int) -> bool:
    return bool(re.search(r"\n *[-+\w]+$", f"\n{text[:end]}"[-20:]) and re.match(r"[ %]*(\n|$)", text[end:]))


def _tables(text: str) -> list[Table]:
    tables: list[Table] = []
    header: list[str] = [*Stat]
    waiting: Run | None = None
    for run in _runs(text):
        if len(run.labels) >= _HEADER:
            header, waiting = run.labels, None if run.cells else run
        elif waiting and len(run.cells) >= _HEADER:
            # The row has a title of its own, between the header and its cells.
            run.start, run.labels, waiting = waiting.start, header, None
        elif len(run.cells) >= (_HEADER if _CALLED_CURRENT.search(run.title) else _BARE_ROW):
            run.labels, run.has_own_labels = header, False
        elif len(run.cells) == 1 or run.cells[1:] == ["-"]:
            run.labels = run.labels[-1:]
        if not (run.labels and run.cells) or run.labels == [FATE]:
            continue
        last = tables[-1] if tables else None
        joins = last and run.has_own_labels and _WITHIN_A_PROFILE.fullmatch(text[last.end : run.start][:200])
        opens_a_sentence = _OPENS_A_SENTENCE.match(text, run.start)
        if (
            last
            and joins
            and not opens_a_sentence
            and not (len(last.labels) >= _HEADER and last.labels & {*run.labels})
        ):
            last.runs.append(run)
            last.labels.update(run.labels)
        else:
            tables.append(Table([run], {*run.labels}))
    return tables


def choose(tables: list[Table], text: str) -> tuple[Table, int, list[str]]:
    """Choose the first profile, and its current row if it has several.

    Returns that, the offset at which its entry ends, and notes on what was ignored.
    """
    first, *later = [each for each in tables if each.is_whole] or [max(tables, key=lambda each: len(each.labels))]
    rows, end, notes = [first], len(text), []
    for table in later:
        between, run = text[rows[-1].end : table.start], table.runs[0]
        only_titles = not re.search("[A-Za-z]", _ROW_TITLES.sub("", between))
        if only_titles or (not run.has_own_labels and _CALLED_CURRENT.search(run.title)):
            rows.append(table)
            continue
        end = table.start
        if re.search(_CURRENT, run.title, re.IGNORECASE) or between == before_headings(between):
            notes.append("The text has more than one profile. Took the first.")
        break
    current = [row for row in rows if _CALLED_CURRENT.search(row.runs[0].title)]
    if len(rows) == 2 and re.fullmatch(r"[\W\d]*\+[\W\d]*", text[first.end : rows[1].start]):
        # Rows with no titles, and the advances between them.
        current = rows[1:]
    if len(rows) > 1 and not current:
        raise Refusal("That has several rows, and none is called current. Keep only the one that counts.")
    if not current and re.match(r"[^+]{0,60}advance[^+]{0,60}\+", text[first.end :], re.IGNORECASE):
        notes.append("The advances under the profile have not been added to it.")
    chosen = (current or rows)[0]
    if chosen.runs[0].cells.count("-") > first.runs[0].cells.count("-"):
        raise Refusal("The current row has empty cells that the first row has not. Fill them in.")
    return chosen, end, notes


def _things_counted(text: str, row: Run) -> str | None:
    """A row's last number with the words after it, if the two could instead be an item, such as `12 Arrows`."""
    things = _THINGS.match(section("", before_headings(text[row.end : row.end + 60])).listed)
    return row.cells[-1][:9] + things[0] if things and text[row.end - 1].isdigit() else None


def cells_of(table: Table, text: str) -> tuple[dict[str, str], list[str]]:
    """Each label's cell, and notes on what was passed over. A row that does not fit its labels is refused."""
    found: dict[str, str] = {}
    notes = []
    dashed = all(run.cells[0] == "-" for run in table.runs)
    if sum(len(run.labels) == 1 and len(run.cells) - run.cells.count("-") > 1 for run in table.runs) > 2:
        raise Refusal("That has several values for each label. Keep only those that count.")
    for run in table.runs:
        cells, size = run.cells, len(run.labels)
        if size == 1 and cells[0] == "-" and cells[1:] not in ([], ["-"]):
            if not dashed:
                raise Refusal(f"I cannot tell whether {run.labels[0]} is blank or {cells[1][:9]}. Remove one of them.")
            cells = cells[1:]
        if size == 1 and cells[1:] and (advance := re.search(r"\+ ?[0-9]{1,3}$", text[run.start : run.end])):
            notes.append(f"Passed over “{advance[0]}” after {run.labels[0]} {cells[0][:9]}.")
        while len(cells) > size > 1 and (cells[-1] == "-" or (cells[0] == "-" and not run.has_own_labels)):
            cells = cells[:-1] if cells[-1] == "-" else cells[1:]
        # A number that a word follows may count things, as in `2 daggers`.
        counts = re.match(r" (?:(?P<plural>[a-z]{3,}s)\b|[A-Za-z])", text[run.end :])
        counts = counts if before_headings(text[run.end : run.end + 30]).strip() else None
        if counts and size > 1 and (counts["plural"] or len(cells) == size + 1):
            notes += [] if counts["plural"] else [f"Passed over “{cells[-1][:9]}” after the row."]
            cells = cells[:-1]
        elif size > 1 and (things := _things_counted(text, run)):
            notes.append(f"Took {run.labels[-1]} {cells[-1][:9]} from “{things}”. If that is wrong, the row is short.")
        if size > 1 and len(cells) != size:
            raise Refusal(
                f"That row has {len(cells)} cells, and needs {size}: {' '.join(run.labels)}."
                " Put `-` in an empty cell, and take out any number that is not part of the row."
            )
        for label, cell in zip(run.labels, cells, strict=False):
            # A value may be repeated, but a repeated advance may be meant to count twice.
            if label in found and (found[label] != cell or re.match("[+-][0-9]", cell)):
                raise Refusal(f"{label} is given twice. Keep only the one that counts.")
            found[label] = cell
    return found, notes
