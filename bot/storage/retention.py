"""SQL for how long a server's data is kept.

While the bot user is a member, it is kept for good. It goes 30 days after the bot user's removal, unless a command has
come since. A server can have the commands without the bot user, and nothing announces their removal, so its data goes
a year after its last command.
"""

from collections.abc import Mapping

from bot.storage.database import Database, Statement, once
from rules.gametime import DAY

DAYS_AFTER_REMOVAL = 30
DAYS_AFTER_LAST_USE = 365


def note_uses(unix_times: Mapping[int, float]) -> Statement:
    return Statement(
        """INSERT INTO servers (id, last_used) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET last_used = max(last_used, excluded.last_used)""",
        list(unix_times.items()),
    )


def note_departures(server_ids: set[int], unix_time: float) -> Statement:
    return Statement(
        """INSERT INTO servers (id, removed_at) VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET has_bot = 0, removed_at = excluded.removed_at""",
        [(server_id, unix_time) for server_id in server_ids],
    )


def note_members(server_ids: set[int]) -> Statement:
    return Statement(
        "INSERT INTO servers (id, has_bot) VALUES (?, 1) ON CONFLICT (id) DO UPDATE SET has_bot = 1, removed_at = NULL",
        [(server_id,) for server_id in server_ids],
    )


async def members(database: Database) -> set[int]:
    """The servers of which the bot user was a member when last seen."""
    return {id for (id,) in await database.read("SELECT id FROM servers WHERE has_bot")}


async def expired(database: Database, unix_time: float, only: int | None = None) -> list[int]:
    """The servers whose data has expired. The newest history entry counts as a use, in case a crash lost that."""
    rows = await database.read(
        """SELECT id, removed_at, last_used, (
            SELECT max((SELECT unix_time FROM history WHERE campaign = campaigns.id ORDER BY number DESC LIMIT 1))
            FROM campaigns WHERE server = servers.id)
        FROM servers WHERE NOT has_bot AND id BETWEEN ? AND ?""",
        *((only, only) if only else (0, 2**63 - 1)),
    )
    return [
        id
        for id, removed_at, last_used, last_changed in rows
        if _kept_until(removed_at, max(last_used, last_changed or 0)) <= unix_time
    ]


def _kept_until(removed_at: float | None, last_used: float) -> float:
    if removed_at is not None and last_used <= removed_at:
        return removed_at + DAYS_AFTER_REMOVAL * DAY
    return last_used + DAYS_AFTER_LAST_USE * DAY


def detach_server(server_id: int) -> list[Statement]:
    """Forget a server and its people, and leave its campaigns for `campaigns.clear_detached`."""
    return [
        once("UPDATE campaigns SET server = NULL WHERE server = ?", server_id),
        once("DELETE FROM people WHERE server = ?", server_id),
        once("DELETE FROM servers WHERE id = ?", server_id),
    ]
