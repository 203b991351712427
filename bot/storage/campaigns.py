"""SQL for servers, campaigns and characters."""

from sqlite3 import Connection

import msgspec

from bot.storage.state import Board, GMs, HostedCampaign, Server
from rules.campaign import Campaign, Settings, World
from rules.campaign.character import Character
from rules.campaign.secrecy import players_view
from rules.campaign.state import in_order

decode_character = msgspec.json.Decoder(Character).decode


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load_server(sql: Connection, server: int) -> Server:
    people = dict(sql.execute("SELECT discord_id, id FROM people WHERE server = ?", (server,)))
    rows = sql.execute(
        """SELECT id, channel, name, now, settings, gms, board_channel, board_message,
            (SELECT coalesce(max(number), 0) FROM history WHERE campaign = c.id),
            (SELECT coalesce(max(depth) FILTER (WHERE NOT undone), min(depth) - 1, 0) FROM undo
                CROSS JOIN history ON history.campaign = undo.campaign AND number = history_number
                WHERE undo.campaign = c.id),
            (SELECT '[' || coalesce(group_concat(state), '') || ']' FROM characters WHERE campaign = c.id)
        FROM campaigns AS c WHERE server = ?""",
        (server,),
    ).fetchall()
    campaigns = {}
    for id, channel, name, now, settings, gms, board_channel, board_message, history_length, depth, states in rows:
        characters = msgspec.json.decode(states, type=list[Character])
        campaign = Campaign(World(now, msgspec.json.decode(settings, type=Settings)), in_order(characters))
        board = Board(board_channel, board_message) if board_message else None
        named = msgspec.json.decode(gms, type=GMs)
        campaigns[channel] = HostedCampaign(
            server,
            channel,
            name,
            id,
            campaign,
            named,
            board,
            history_length,
            depth,
            saved=True,
            view=players_view(campaign),
        )
    return Server(server, people, campaigns)


def save_campaign(sql: Connection, hosted: HostedCampaign) -> None:
    """All but its characters."""
    sql.execute(
        """INSERT INTO campaigns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
            now = excluded.now, settings = excluded.settings, gms = excluded.gms,
            board_channel = excluded.board_channel, board_message = excluded.board_message""",
        (
            *(hosted.id, hosted.server, hosted.channel, hosted.name, hosted.campaign.now),
            *(as_json(hosted.campaign.settings), as_json(hosted.gms), *(hosted.board or (None, None))),
        ),
    )


def save_characters(sql: Connection, hosted: int, characters: dict[int, Character | None]) -> None:
    for id, character in characters.items():
        if character:
            state = as_json(character)
            decode_character(state)  # Never store what could not be loaded again.
            sql.execute("INSERT OR REPLACE INTO characters VALUES (?, ?, ?)", (hosted, id, state))
        else:
            sql.execute("DELETE FROM characters WHERE campaign = ? AND id = ?", (hosted, id))


def save_people(sql: Connection, server: int, people: dict[int, int]) -> None:
    for discord_id, person in people.items():
        sql.execute("INSERT INTO people VALUES (?, ?, ?)", (server, discord_id, person))


def delete_campaign(sql: Connection, hosted: HostedCampaign) -> None:
    sql.execute("DELETE FROM campaigns WHERE id = ?", (hosted.id,))
    sql.execute(
        "DELETE FROM people WHERE server = :server AND :server NOT IN (SELECT server FROM campaigns)",
        {"server": hosted.server},
    )


def forget(sql: Connection, server: int, discord_id: int, campaigns: list[HostedCampaign]) -> None:
    sql.execute("DELETE FROM people WHERE server = ? AND discord_id = ?", (server, discord_id))
    sql.execute(
        "DELETE FROM long_orders WHERE campaign IN (SELECT id FROM campaigns WHERE server = ?) AND instr(payload, ?)",
        (server, str(discord_id)),
    )
    for hosted in campaigns:
        save_campaign(sql, hosted)


def scrub(sql: Connection) -> None:
    """Empty the write-ahead log, which would otherwise keep deleted rows for a while."""
    sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def campaigns_with_boards(sql: Connection) -> list[tuple[int, int]]:
    return sql.execute("SELECT server, channel FROM campaigns WHERE board_message IS NOT NULL").fetchall()
