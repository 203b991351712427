"""SQL for what waits on a button: orders too long for it to carry, and imports that await an answer."""

import time

from bot.storage.database import Database, Statement, once

DAYS_KEPT = 30
_LONG_ORDERS_KEPT = 20
_TABLES_WITH_TEXT = {"long_orders": "payload", "pending_imports": "file"}


def keep_order(campaign_id: int, id: int, payload: str) -> list[Statement]:
    return [
        Statement("INSERT INTO long_orders VALUES (NULL, ?, ?, ?, ?)", [(campaign_id, id, int(time.time()), payload)]),
        once(
            """DELETE FROM long_orders WHERE position IN
            (SELECT position FROM long_orders WHERE campaign = ? ORDER BY position DESC LIMIT -1 OFFSET ?)""",
            campaign_id,
            _LONG_ORDERS_KEPT,
        ),
    ]


async def kept_order(database: Database, campaign_id: int, id: int) -> str | None:
    rows = await database.read("SELECT payload FROM long_orders WHERE campaign = ? AND id = ?", campaign_id, id)
    return rows[0][0] if rows else None


def keep_import(campaign_id: int, id: int, file: str) -> Statement:
    """It takes the place of any that the campaign has waiting."""
    row = (campaign_id, id, int(time.time()), file)
    return Statement("INSERT OR REPLACE INTO pending_imports VALUES (?, ?, ?, ?)", [row])


async def kept_import(database: Database, campaign_id: int, id: int) -> str | None:
    rows = await database.read("SELECT file FROM pending_imports WHERE campaign = ? AND id = ?", campaign_id, id)
    return rows[0][0] if rows else None


def delete_import(campaign_id: int) -> Statement:
    return once("DELETE FROM pending_imports WHERE campaign = ?", campaign_id)


def delete_mentions(campaign_ids: list[int], discord_id: int) -> list[Statement]:
    """Delete whatever waits in these campaigns and holds this Discord id."""
    rows = [(campaign_id, str(discord_id)) for campaign_id in campaign_ids]
    return [
        Statement(f"DELETE FROM {table} WHERE campaign = ? AND instr({column}, ?)", rows)
        for table, column in _TABLES_WITH_TEXT.items()
    ]


def delete_expired(unix_time: float) -> list[Statement]:
    cutoff = unix_time - DAYS_KEPT * 24 * 3600
    return [once(f"DELETE FROM {table} WHERE unix_time <= ?", cutoff) for table in _TABLES_WITH_TEXT]
