"""The limit on the disk space that one server's undo steps and history may take. Triggers keep the count."""

from typing import NamedTuple

from bot.storage.database import Database, Statement, once

BYTES_FOR_A_SERVER = 256 * 2**20
# Undo steps go first, but only down to this size. Otherwise a long history would leave nothing to undo.
BYTES_OF_UNDO_SPARED = 64 * 2**20
# Each deletion is a small transaction, so that other servers' commands are written in between.
_ENTRIES_AT_A_TIME = 20
_BYTES_FOR_A_ROW = 50
_MOST_BYTES_IN_A_LETTER = 4


class _Usage(NamedTuple):
    """The bytes that one campaign takes."""

    campaign_id: int
    undo: int
    history: int


def most_added_by(statements: list[Statement]) -> int:
    """A cheap upper bound on the bytes that these statements add, which avoids a query after every write."""
    rows = [row for statement in statements for row in statement.rows]
    letters = sum(len(value) for row in rows for value in row if isinstance(value, str))
    return _BYTES_FOR_A_ROW * len(rows) + _MOST_BYTES_IN_A_LETTER * letters


async def enforce(database: Database, server_id: int) -> int:
    """Delete old undo steps and history, from the largest campaigns first, until the server is within its quota.

    Returns the bytes to spare.
    """
    used_before = None
    while True:
        rows = await database.read(
            "SELECT campaign, undo, history FROM campaigns JOIN usage ON campaign = id WHERE server = ?", server_id
        )
        usages = [_Usage(*row) for row in rows]
        used = sum(each.undo + each.history for each in usages)
        if used <= BYTES_FOR_A_SERVER or used == used_before:
            return BYTES_FOR_A_SERVER - used
        used_before = used
        if sum(each.undo for each in usages) > BYTES_OF_UNDO_SPARED:
            await database.write(_delete_oldest_step(max(usages, key=lambda each: each.undo).campaign_id))
        else:
            await _delete_oldest_history(database, max(usages, key=lambda each: each.history).campaign_id)


def _delete_oldest_step(campaign_id: int) -> Statement:
    """Delete the oldest undo step. If all are undone, delete the last to be redone, so that redo skips none."""
    return once(
        """DELETE FROM undo WHERE campaign = ? AND depth = (
            SELECT coalesce(min(CASE WHEN NOT undone THEN depth END), max(depth)) FROM undo WHERE campaign = ?)""",
        campaign_id,
        campaign_id,
    )


async def _delete_oldest_history(database: Database, campaign_id: int) -> None:
    """Delete a batch of the oldest entries with their undo steps. The newest stays, since it numbers the next."""
    ((oldest, newest),) = await database.read(
        """SELECT (SELECT min(number) FROM history WHERE campaign = ?),
        (SELECT max(number) FROM history WHERE campaign = ?)""",
        campaign_id,
        campaign_id,
    )
    older = campaign_id, min(oldest + _ENTRIES_AT_A_TIME, newest)
    await database.write(
        # Redo must never skip a step, so the steps to redo all go if one does.
        once(
            """DELETE FROM undo WHERE campaign = ? AND undone AND EXISTS (
                SELECT 1 FROM undo WHERE campaign = ? AND history_number < ? AND undone)""",
            campaign_id,
            *older,
        ),
        once("DELETE FROM undo WHERE campaign = ? AND history_number < ?", *older),
        once("DELETE FROM concerns WHERE campaign = ? AND number < ?", *older),
        once("DELETE FROM history WHERE campaign = ? AND number < ?", *older),
    )
