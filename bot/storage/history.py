"""SQL for history and the undo stack."""

import time
from sqlite3 import Connection
from typing import Literal, NamedTuple

import msgspec

from bot.storage.campaigns import as_json
from bot.storage.state import HostedCampaign
from rules.campaign.draft import Patch

UNDO_DEPTH = 100

Audience = Literal["players", "gm", "secrets"]
_SHOWN_TO = {
    "players": "history WHERE public_line != ''",
    "gm": "history WHERE true",
    "secrets": "history INDEXED BY secret_history WHERE gm_line != '' AND NOT undone",
}


class Line(NamedTuple):
    """One change, in words written once. The GM's line holds only what players may not see."""

    person: int
    game_time: int
    concerns: str
    public_line: str
    gm_line: str
    unix_time: int = 0
    undone: bool = False


class UndoStep(NamedTuple):
    """One entry of the undo stack."""

    depth: int
    history_number: int
    rolled: bool
    patch: Patch
    line: Line


_LINE = ", ".join(Line._fields)


def concerning(ids: set[int]) -> str:
    return f" {' '.join(map(str, ids))} "


def add_line(sql: Connection, hosted: HostedCampaign, line: Line) -> None:
    sql.execute(
        f"INSERT INTO history (campaign, number, {_LINE}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
        (hosted.id, hosted.history_length, *line[:5], int(time.time())),
    )


def lines(sql: Connection, hosted: int, audience: Audience, character: int | None, skip: int, most: int) -> list[Line]:
    """The newest first."""
    rows = sql.execute(
        f"""SELECT {_LINE} FROM {_SHOWN_TO[audience]} AND campaign = ? AND instr(concerns, ?)
        ORDER BY number DESC LIMIT ? OFFSET ?""",
        (hosted, concerning({character}) if character else " ", most, skip),
    )
    return [Line(*row) for row in rows]


def push(sql: Connection, hosted: HostedCampaign, rolled: bool, overwritten: Patch) -> None:
    """A new change clears redo, and the oldest step falls off the stack."""
    sql.execute("DELETE FROM undo WHERE campaign = ? AND depth >= ?", (hosted.id, hosted.undo_depth))
    sql.execute("DELETE FROM undo WHERE campaign = ? AND depth <= ?", (hosted.id, hosted.undo_depth - UNDO_DEPTH))
    sql.execute(
        "INSERT INTO undo VALUES (?, ?, ?, ?, ?)",
        (hosted.id, hosted.undo_depth, hosted.history_length, rolled, as_json(overwritten)),
    )


def step_at(sql: Connection, hosted: int, depth: int) -> UndoStep | None:
    row = sql.execute(
        f"""SELECT history_number, rolled, patch, {_LINE} FROM undo
        JOIN history ON history.campaign = undo.campaign AND number = history_number
        WHERE undo.campaign = ? AND depth = ?""",
        (hosted, depth),
    ).fetchone()
    return UndoStep(depth, row[0], row[1], msgspec.json.decode(row[2], type=Patch), Line(*row[3:])) if row else None


def reverse(sql: Connection, hosted: int, step: UndoStep, overwritten: Patch) -> None:
    sql.execute(
        "UPDATE undo SET patch = ? WHERE campaign = ? AND depth = ?", (as_json(overwritten), hosted, step.depth)
    )
    sql.execute(
        "UPDATE history SET undone = NOT undone WHERE campaign = ? AND number = ?", (hosted, step.history_number)
    )
