"""SQL for live boards that have stopped, but whose messages have not yet been edited to say so."""

import time
from enum import StrEnum
from typing import NamedTuple

from bot.storage.database import Database, Statement, once
from bot.storage.state import Board
from rules.gametime import DAY

DAYS_OF_TRYING = 7


class Stop(StrEnum):
    """Why a board has stopped."""

    DELETED = "deleted"
    REPLACED = "replaced"
    NOT_SET_UP = "not set up"


class StoppedBoard(NamedTuple):
    """`moved_to` is the channel of the board that replaced it."""

    board: Board
    why: Stop
    moved_to: int | None = None


def note_stopped(stopped: StoppedBoard) -> Statement:
    row = (*stopped.board, stopped.why, stopped.moved_to, int(time.time()))
    return Statement("INSERT OR REPLACE INTO stopped_boards VALUES (?, ?, ?, ?, ?)", [row])


async def stopped_boards(database: Database) -> list[StoppedBoard]:
    rows = await database.read(
        "SELECT channel, message, why, moved_to FROM stopped_boards WHERE unix_time > ?", _cutoff(time.time())
    )
    return [StoppedBoard(Board(channel, message), Stop(why), moved_to) for channel, message, why, moved_to in rows]


def delete_stopped(board: Board) -> Statement:
    return once("DELETE FROM stopped_boards WHERE message = ?", board.message)


def delete_expired(unix_time: float) -> Statement:
    return once("DELETE FROM stopped_boards WHERE unix_time <= ?", _cutoff(unix_time))


def _cutoff(unix_time: float) -> float:
    return unix_time - DAYS_OF_TRYING * DAY
