"""SQL for what is not a campaign's own: long orders, servers that removed the bot, and the synced commands."""

import time
from sqlite3 import Connection

from bot.storage.campaigns import save_campaign
from bot.storage.state import HostedCampaign

DAYS_KEPT = 30
_LONG_ORDERS_KEPT = 20


def keep_order(sql: Connection, hosted: HostedCampaign, payload: str) -> int:
    if not hosted.saved:
        save_campaign(sql, hosted)
    added = sql.execute("INSERT INTO long_orders VALUES (NULL, ?, ?, ?)", (hosted.id, int(time.time()), payload))
    sql.execute(
        "DELETE FROM long_orders WHERE id IN"
        " (SELECT id FROM long_orders WHERE campaign = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (hosted.id, _LONG_ORDERS_KEPT),
    )
    return added.lastrowid or 0


def kept_order(sql: Connection, hosted: int, id: int) -> str | None:
    row = sql.execute("SELECT payload FROM long_orders WHERE id = ? AND campaign = ?", (id, hosted)).fetchone()
    return row[0] if row else None


def note_departure(sql: Connection, server: int, unix_time: float) -> None:
    sql.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (server, int(unix_time)))


def note_return(sql: Connection, server: int) -> None:
    sql.execute("DELETE FROM departures WHERE server = ?", (server,))


def sweep(sql: Connection, present: set[int], unix_time: float) -> list[int]:
    """Delete the servers that removed the bot long enough ago. `present` includes those in an outage."""
    for (server,) in sql.execute("SELECT server FROM campaigns UNION SELECT server FROM departures").fetchall():
        if server in present:
            note_return(sql, server)
        else:
            note_departure(sql, server, unix_time)
    cutoff = (unix_time - DAYS_KEPT * 24 * 3600,)
    gone = sql.execute("SELECT server FROM departures WHERE unix_time <= ?", cutoff).fetchall()
    for table in ("campaigns", "people", "departures"):
        sql.executemany(f"DELETE FROM {table} WHERE server = ?", gone)
    sql.execute("DELETE FROM long_orders WHERE unix_time <= ?", cutoff)
    return [server for (server,) in gone]


def synced_digest(sql: Connection, application: int) -> str | None:
    row = sql.execute("SELECT digest FROM synced_commands WHERE application = ?", (application,)).fetchone()
    return row[0] if row else None


def note_sync(sql: Connection, application: int, digest: str) -> None:
    sql.execute("INSERT OR REPLACE INTO synced_commands VALUES (?, ?)", (application, digest))
