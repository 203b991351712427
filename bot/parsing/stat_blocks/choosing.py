"""Choosing, among all the rows of an entry, those that make up the character's own profile."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from bot.parsing.pasted import FOOTNOTE
from bot.parsing.stat_blocks.labels import Label, Other
from bot.parsing.stat_blocks.roles import Role, has_an_owner, strange_words
from bot.parsing.stat_blocks.rows import Row, count_lower
from bot.parsing.stat_blocks.tokens import Kind, Token
from rules.profile import Stat

# A row with this many characteristics is a profile in its own right, and the first such is the character's.
_SUBSTANTIAL = 8
_HALF_A_TABLE = 5
_FEWEST_FOR_A_ROLE = 3  # `Current Wounds: 5` is no current profile.
_MOST_WORDS_BETWEEN = 8
_MOST_LOWERED = 2  # By old wounds, say. A row with more that is lower is another creature.
# Headings that a generator may also use for one short field among the characteristics.
_FIELDS = {"armour", "armor", "career"}
_NEW_THOUGHT = re.compile(rf"[.!?]\s|[{FOOTNOTE}‡♦]|(?<!\*)\*(?!\*)")


@dataclass
class Choice:
    """The chosen cells, and where they are. The character's entry stops at `entry_end`, if another's follows."""

    cells: dict[Label, Token]
    spans: list[tuple[int, int]]
    entry_end: int | None = None
    is_table: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.spans[0][0]

    @property
    def end(self) -> int:
        return self.spans[-1][1]

    def text_around(self, text: str) -> list[str]:
        """The rest of the character's entry: what comes before, between and after the chosen rows."""
        starts = [0, *(end for _, end in self.spans)]
        ends = [*(start for start, _ in self.spans), self.entry_end]
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def choose(rows: list[Row], tokens: list[Token]) -> Choice | None:
    """The first profile in the text, as it currently stands, if there is one."""
    filled = [row for row in rows if row.stats]
    candidates = [row for row in filled if row.role is not Role.ADVANCES] or filled
    if not candidates:
        return None
    first = max(candidates, key=lambda row: _substance(row, rows, tokens))
    main = _current_row(first, candidates, tokens) or first
    parts = _with_neighbours(main, rows, tokens)
    for part in parts:
        if part.fault:
            raise part.fault
    choice = Choice(
        cells={label: cell for part in parts for label, cell in _columns(part).items()},
        spans=sorted({(part.start, part.end) for part in (first, *parts)}),
        is_table=main.in_table,
    )
    if main is not first and not first.fault:
        # A sheet may fill in its current row only where something has changed.
        changed = {label: cell for label, cell in choice.cells.items() if not cell.is_blank}
        choice.cells = choice.cells | _columns(first) | changed
    if main.role_is_guessed:
        choice.notes.append("No row is called the current one. Took the later, as the profile with its advances.")
    if strays := [stray.text for part in parts for stray in part.strays]:
        choice.notes.append(
            f"Took “{' '.join(strays)[:40]}” beside the row as part of the text, and not of the profile."
        )
    others = [row for row in rows if row is not first and all(row is not part for part in parts)]
    _note_what_is_left(choice, main, others)
    return choice


def _columns(row: Row) -> dict[Label, Token]:
    """Outside a table, the number after `Fate` need not be its own: `3 Fate Points, 2 Insanity Points`."""
    return {label: cell for label, cell in row.cells.items() if row.in_table or label is not Other.FATE}


def _substance(row: Row, rows: list[Row], tokens: list[Token]) -> int:
    """How much of a profile this row opens. Half of a table counts together with its other half."""
    parts = _with_neighbours(row, rows, tokens) if _FEWEST_FOR_A_ROLE <= len(row.stats) < _SUBSTANTIAL else [row]
    filled = sum(bool(part.fault) or not part.cells[stat].is_blank for part in parts for stat in part.stats)
    return min(filled, _SUBSTANTIAL)


def _between(tokens: list[Token], one: Row, other: Row) -> list[Token]:
    start = bisect_left(tokens, min(one.end, other.end), key=lambda token: token.start)
    end = bisect_left(tokens, max(one.start, other.start), key=lambda token: token.start)
    return tokens[start:end]


def _current_row(first: Row, rows: list[Row], tokens: list[Token]) -> Row | None:
    """The row that brings the first one up to date, unless another creature's comes before it."""
    for row in rows:
        if len(row.stats & first.stats) < min(_FEWEST_FOR_A_ROLE, len(first.stats)):
            continue
        if row.start > first.start and _is_anothers(first, row):
            return None
        if row.role is Role.CURRENT:
            apart = any(token.kind is Kind.HEADING for token in _between(tokens, first, row))
            return row if first.role is Role.STARTER or not apart else None
    return None


def _is_anothers(first: Row, later: Row) -> bool:
    """Whether a later row is somebody else's, going by its name and its values."""
    has_own_name = bool(strange_words(later.name, known=first.name))
    if later.role is Role.STARTER:
        has_own_header = later.start < min(cell.start for cell in later.cells.values())
        return has_own_name or has_own_header
    return has_own_name and (has_an_owner(later.name) or count_lower(first, later) > _MOST_LOWERED)


def _with_neighbours(main: Row, rows: list[Row], tokens: list[Token]) -> list[Row]:
    """The main row and those near it that complete it, as the halves of a table do."""
    place = next(index for index, row in enumerate(rows) if row is main)
    parts, labels = [main], set(main.cells)
    for side in (rows[place + 1 :], rows[:place][::-1]):
        nearest = main
        for row in side[: 2 * len(Stat)]:
            completes = labels.isdisjoint(row.cells) and (row.role in (None, main.role) or not _has_role(row))
            # Nobody can be added without T and W, so those are worth going further for.
            needed = completes and bool(row.stats & {Stat.T, Stat.W}) and len(labels) < _SUBSTANTIAL
            if not _is_near(_between(tokens, nearest, row), row, needed):
                break
            if completes:
                parts.append(row)
                labels.update(row.cells)
            nearest = row
    return parts


def _has_role(row: Row) -> bool:
    return row.in_table or row.role is Role.ADVANCES or len(row.stats) >= _FEWEST_FOR_A_ROLE


def _is_near(between: list[Token], row: Row, needed: bool) -> bool:
    """Whether what comes between two rows leaves them in the same profile."""
    headings = [token.text.lower() for token in between if token.kind is Kind.HEADING]
    if headings and not (_FIELDS.issuperset(headings) and (needed or len(row.stats) > 1)):
        return False
    words = [token for token in between if token.kind is Kind.WORD]
    if needed or not words:
        return True
    if len(words) > _MOST_WORDS_BETWEEN:
        return False
    new_thought = any(_NEW_THOUGHT.search(token.gap) or token.kind is Kind.MARK for token in between)
    return not new_thought or len(row.stats) >= _FEWEST_FOR_A_ROLE


def _note_what_is_left(choice: Choice, main: Row, others: list[Row]) -> None:
    """Says which of the other rows could have been meant, and ends the entry at the next character's."""
    for row in others:
        is_profile = len(row.stats) >= (_HALF_A_TABLE if row.in_table else _SUBSTANTIAL)
        if row.start >= choice.end and is_profile and not _same_sheet(main, row):
            choice.entry_end = row.start
            choice.notes.append("The text has more than one profile. This is the first.")
            break
    own = [row for row in others if choice.entry_end is None or row.start < choice.entry_end]
    if main.role is not Role.CURRENT and any(row.role is Role.ADVANCES and _is_scheme(row) for row in own):
        choice.notes.append("The text has advances but no current profile. They have not been added.")
    missed = {stat: row.cells[stat] for row in own if not row.in_table for stat in row.stats - choice.cells.keys()}
    if listed := [f"{stat} {missed[stat].text[:12]}" for stat in Stat if stat in missed]:
        choice.notes.append(f"Passed over {', '.join(listed)}, which the text has apart from the profile.")


def _same_sheet(main: Row, row: Row) -> bool:
    return row.role is Role.ADVANCES or (main.role is Role.CURRENT and row.role is Role.STARTER and not row.fault)


def _is_scheme(row: Row) -> bool:
    """Whether these are a career's advances, and not a weapon's `I +10`."""
    return len(row.stats) >= _FEWEST_FOR_A_ROLE or (row.in_table and row.end - row.start > len("+100"))
