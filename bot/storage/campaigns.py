"""SQL for a server's people, campaigns and characters."""

from collections.abc import Mapping

import msgspec

from bot.storage import quota
from bot.storage.database import Database, Row, Statement, once
from bot.storage.records import as_checked_json, as_json
from bot.storage.state import Board, GMs, HostedCampaign, Server
from rules.campaign import Campaign, World
from rules.campaign.character import Character
from rules.campaign.state import in_order
from rules.roster import MAX_CHARACTERS


async def load_server(database: Database, server_id: int) -> Server:
    """Load a server. If it has more characters than one full campaign, they stay on disk until they are needed."""
    rows = await database.read(
        """SELECT id, channel, name, world, gms, board_channel, board_message,
            (SELECT max(number) FROM history WHERE campaign = c.id),
            coalesce(
                (SELECT depth FROM undo WHERE campaign = c.id AND NOT undone ORDER BY depth DESC LIMIT 1),
                (SELECT min(depth) - 1 FROM undo WHERE campaign = c.id)),
            (SELECT count(*) FROM characters WHERE campaign = c.id),
            (SELECT undo + history FROM usage WHERE campaign = c.id)
        FROM campaigns AS c WHERE server = ?""",
        server_id,
    )
    people = await database.read("SELECT discord_id, id FROM people WHERE server = ?", server_id)
    campaigns = [_hosted_campaign(server_id, row[:-1]) for row in rows]
    if sum(len(hosted.campaign.characters) for hosted in campaigns) <= MAX_CHARACTERS:
        campaigns = [await load_characters(database, hosted) for hosted in campaigns]
    return Server(
        id=server_id,
        people={row[0]: row[1] for row in people},
        campaigns={hosted.channel: hosted for hosted in campaigns},
        bytes_to_spare=quota.BYTES_FOR_A_SERVER - sum(row[-1] for row in rows),
    )


async def load_characters(database: Database, hosted: HostedCampaign) -> HostedCampaign:
    rows = await database.read("SELECT group_concat(state) FROM characters WHERE campaign = ?", hosted.id)
    return hosted.loaded(in_order(msgspec.json.decode(f"[{rows[0][0] or ''}]", type=list[Character])))


def _hosted_campaign(server_id: int, row: Row) -> HostedCampaign:
    id, channel, name, world, gms, board_channel, board_message, history_length, undo_depth, character_count = row
    return HostedCampaign(
        server=server_id,
        channel=channel,
        name=name,
        id=id,
        campaign=Campaign(msgspec.json.decode(world, type=World)),
        gms=msgspec.json.decode(gms, type=GMs),
        board=Board(board_channel, board_message) if board_message else None,
        history_length=history_length or 0,
        undo_depth=undo_depth or 0,
        saved=True,
    ).unloaded(character_count)


def save_campaign(hosted: HostedCampaign) -> Statement:
    """Save all of a campaign but its characters."""
    world, gms = as_checked_json(hosted.campaign.world), as_json(hosted.gms)
    board_channel, board_message = hosted.board or (None, None)
    row = (hosted.id, hosted.server, hosted.channel, hosted.name, world, gms, board_channel, board_message)
    return Statement(
        """INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
            world = excluded.world, gms = excluded.gms,
            board_channel = excluded.board_channel, board_message = excluded.board_message""",
        [row],
    )


def save_characters(campaign_id: int, characters: Mapping[int, Character | None]) -> list[Statement]:
    kept = [(campaign_id, id, as_checked_json(character)) for id, character in characters.items() if character]
    removed = [(campaign_id, id) for id, character in characters.items() if not character]
    return [
        Statement("INSERT OR REPLACE INTO characters VALUES (?, ?, ?)", kept),
        Statement("DELETE FROM characters WHERE campaign = ? AND id = ?", removed),
    ]


def save_people(server_id: int, people: Mapping[int, int]) -> Statement:
    rows = [(server_id, discord_id, person) for discord_id, person in people.items()]
    return Statement("INSERT INTO people VALUES (?, ?, ?)", rows)


def delete_people(server_id: int, discord_ids: list[int]) -> Statement:
    rows = [(server_id, discord_id) for discord_id in discord_ids]
    return Statement("DELETE FROM people WHERE server = ? AND discord_id = ?", rows)


def detach_campaign(campaign_id: int) -> Statement:
    """Unlink a campaign from its server, so that no command finds it. `clear_detached` then deletes its rows."""
    return once("UPDATE campaigns SET server = NULL WHERE id = ?", campaign_id)


async def detached_campaigns(database: Database) -> list[int]:
    return [id for (id,) in await database.read("SELECT id FROM campaigns WHERE server IS NULL")]


# The large tables, each with its key columns after `campaign` and the number of rows to delete at a time.
_LARGE_TABLES = [("history", "number", 500), ("concerns", "character, number", 2000), ("undo", "depth", 10)]


async def clear_detached(database: Database, campaign_id: int) -> None:
    """Delete a detached campaign in batches, so that other servers' commands are written in between."""
    for table, key, slice_size in _LARGE_TABLES:
        rows = f"SELECT {key} FROM {table} WHERE campaign = ? ORDER BY {key}"
        while beyond := await database.read(f"{rows} LIMIT 1 OFFSET {slice_size}", campaign_id):
            first_kept = ", ".join("?" for _ in beyond[0])
            delete = f"DELETE FROM {table} WHERE campaign = ? AND ({key}) < ({first_kept})"
            await database.write(once(delete, campaign_id, *beyond[0]))
    await database.write(once("DELETE FROM campaigns WHERE id = ?", campaign_id))


async def campaigns_with_boards(database: Database) -> list[tuple[int, int]]:
    """The server and channel of each."""
    rows = await database.read("SELECT server, channel FROM campaigns WHERE board_message AND server IS NOT NULL")
    return [(server_id, channel) for server_id, channel in rows]
