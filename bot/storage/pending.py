"""SQL for the data behind buttons: orders too long for a `custom_id`, and imports that await confirmation."""

import time
from collections.abc import Mapping

from bot.storage.database import Database, Statement, once
from rules.gametime import DAY

DAYS_KEPT = 30
LONG_ORDERS_KEPT = 300
BYTES_OF_LONG_ORDERS_KEPT = 2**20
_TABLES_WITH_TEXT = {"long_orders": "payload", "pending_imports": "file"}


def keep_orders(campaign_id: int, payloads: Mapping[int, str]) -> list[Statement]:
    """Save orders by their ids, and delete the campaign's oldest once there are too many or they are too large."""
    rows = [(campaign_id, id, int(time.time()), payload) for id, payload in payloads.items()]
    make_room = """DELETE FROM long_orders WHERE position IN (
        SELECT position FROM (
            SELECT position, count(*) OVER newest AS orders, sum(size) OVER newest AS bytes
            FROM (SELECT position, length(CAST(payload AS BLOB)) AS size FROM long_orders WHERE campaign = ?)
            WINDOW newest AS (ORDER BY position DESC))
        WHERE orders > ? OR bytes > ?)"""
    return [
        Statement("INSERT INTO long_orders VALUES (NULL, ?, ?, ?, ?)", rows),
        Statement(make_room, [(campaign_id, LONG_ORDERS_KEPT, BYTES_OF_LONG_ORDERS_KEPT)]),
    ]


async def kept_order(database: Database, campaign_id: int, id: int) -> str | None:
    rows = await database.read("SELECT payload FROM long_orders WHERE campaign = ? AND id = ?", campaign_id, id)
    return rows[0][0] if rows else None


def keep_import(campaign_id: int, id: int, file: str) -> Statement:
    """Save an import that awaits confirmation, replacing the campaign's earlier one."""
    row = (campaign_id, id, int(time.time()), file)
    return Statement("INSERT OR REPLACE INTO pending_imports VALUES (?, ?, ?, ?)", [row])


async def kept_import(database: Database, campaign_id: int, id: int) -> str | None:
    rows = await database.read("SELECT file FROM pending_imports WHERE campaign = ? AND id = ?", campaign_id, id)
    return rows[0][0] if rows else None


def delete_import(campaign_id: int) -> Statement:
    return once("DELETE FROM pending_imports WHERE campaign = ?", campaign_id)


def delete_mentions(campaign_ids: list[int], discord_id: int) -> list[Statement]:
    """Delete these campaigns' long orders and pending imports that contain this Discord id."""
    rows = [(campaign_id, str(discord_id)) for campaign_id in campaign_ids]
    return [
        Statement(f"DELETE FROM {table} WHERE campaign = ? AND instr({column}, ?)", rows)
        for table, column in _TABLES_WITH_TEXT.items()
    ]


def delete_expired(unix_time: float) -> list[Statement]:
    cutoff = unix_time - DAYS_KEPT * DAY
    return [once(f"DELETE FROM {table} WHERE unix_time <= ?", cutoff) for table in _TABLES_WITH_TEXT]
