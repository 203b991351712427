"""The migrations: a numbered script for each format, and Python for the records that SQL cannot read."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.resources import files
from sqlite3 import Connection
from typing import TypeVar

import msgspec
from msgspec import Struct

from bot.account import Account
from bot.parsing.upgrades import (
    Format3Character,
    Format3World,
    rename_lookalikes,
    upgrade_from_format_1,
    world_from_format_3,
)
from bot.storage.records import as_json, optional_json
from rules.campaign import Campaign, Settings, World
from rules.campaign.character import Character
from rules.campaign.draft import Patch
from rules.campaign.state import in_order

APPLICATION_ID = int.from_bytes(b"SAWB")

MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda script: script.name)
    if script.name.endswith(".sql")
]

_CHARACTERS = "SELECT id, state FROM characters WHERE campaign = ?"
_WORLD = "SELECT id, world FROM campaigns WHERE id = ?"
_TO_UNDO = "SELECT depth, patch FROM undo WHERE campaign = ? AND NOT undone ORDER BY depth DESC"
_TO_REDO = "SELECT depth, patch FROM undo WHERE campaign = ? AND undone ORDER BY depth"

Decoded = TypeVar("Decoded")


def migrate(sql: Connection, version: int) -> None:
    """Bring a database from this format to the newest. Each step is one transaction, with foreign keys off."""
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        with sql:
            sql.executescript(f"BEGIN IMMEDIATE; {script}")
            if number in _PYTHON_STEPS:
                _PYTHON_STEPS[number](sql)
            sql.execute(f"PRAGMA user_version = {number}")
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")


class _Format1Patch(Struct):
    now: int
    settings: Settings
    characters: dict[int, Character | None]


def _move_to_format_2(sql: Connection) -> None:
    """A record that cannot be read is left as it is, so that it fails its own campaign and not the whole bot."""
    sql.execute(
        """INSERT INTO campaigns SELECT id, server, channel, name,
        '{"now":' || now || ',"settings":' || settings || '}', gms, board_channel, board_message FROM old_campaigns"""
    )
    for id, server_id in sql.execute("SELECT id, server FROM campaigns").fetchall():
        _move_characters_and_undo(sql, id, server_id)
    _move_history(sql)
    _move_long_orders(sql)
    for table in ("old_campaigns", "old_history", "old_undo", "old_long_orders"):
        sql.execute(f"DROP TABLE {table}")


def _readable(sql: Connection, query: str, *, campaign_id: int, kind: type[Decoded]) -> Iterator[tuple[int, Decoded]]:
    """The key and the decoded record of each row that the query finds, skipping rows that cannot be decoded."""
    for key, written in sql.execute(query, (campaign_id,)).fetchall():
        with suppress(msgspec.DecodeError):
            yield key, msgspec.json.decode(written, type=kind)


def _move_characters_and_undo(sql: Connection, campaign_id: int, server_id: int) -> None:
    players = {person for (person,) in sql.execute("SELECT id FROM people WHERE server = ?", (server_id,))}
    characters = dict(_readable(sql, _CHARACTERS, campaign_id=campaign_id, kind=Character))
    steps = "SELECT depth, patch FROM old_undo WHERE campaign = ?"
    patches = dict(_readable(sql, steps, campaign_id=campaign_id, kind=_Format1Patch))
    # Someone whom an undo brings back must take their old place among the rest.
    versions = [*characters.values(), *(each for old in patches.values() for each in old.characters.values() if each)]
    upgrade_from_format_1(versions, players)

    sql.execute(
        """INSERT INTO undo SELECT old_undo.campaign, depth, history_number, undone, rolled, NULL, patch FROM old_undo
        JOIN old_history ON old_history.campaign = old_undo.campaign AND number = history_number
        WHERE old_undo.campaign = ?""",
        (campaign_id,),
    )
    moved = {depth: Patch(World(now=old.now, settings=old.settings), old.characters) for depth, old in patches.items()}
    _rewrite(sql, campaign_id, characters, moved)


def _rewrite(sql: Connection, campaign_id: int, characters: dict[int, Character], patches: dict[int, Patch]) -> None:
    sql.executemany(
        "UPDATE characters SET state = ? WHERE campaign = ? AND id = ?",
        [(as_json(character), campaign_id, id) for id, character in characters.items()],
    )
    for depth, patch in patches.items():
        sql.execute("UPDATE undo SET patch = ? WHERE campaign = ? AND depth = ?", (as_json(patch), campaign_id, depth))


def _move_history(sql: Connection) -> None:
    """Format 1 kept each entry as text, so it stays whole in the history of everyone whom it concerns."""
    rows = sql.execute(
        """SELECT campaign, number, person, unix_time, game_time, undone, concerns, public_line, gm_line
        FROM old_history"""
    )
    for campaign_id, number, *facts, concerns, public_text, gm_text in rows:
        public, gm = _account(public_text), _account(gm_text)
        if public and gm and public.headline != gm.headline:
            # This GM's text is a postscript to the public one.
            gm = Account(public.headline, [*public.lines, gm.headline, *gm.lines])
        sql.execute(
            "INSERT INTO history VALUES (?, ?, ?, 0, ?, ?, ?, NULL, ?, ?)",
            (campaign_id, number, *facts, optional_json(public), optional_json(gm)),
        )
        sql.executemany(
            "INSERT INTO concerns VALUES (?, ?, ?, ?, 0, NULL, NULL)",
            [(campaign_id, int(character_id), number, bool(public)) for character_id in concerns.split()],
        )


def _account(text: str) -> Account | None:
    headline, *lines = text.split("\n")
    return Account(headline, lines) if text else None


def _move_long_orders(sql: Connection) -> None:
    """Format 1 kept each import inside its Confirm's order, `[30, file]`. Only a campaign's newest still waits."""
    rows = sql.execute("SELECT campaign, id, unix_time, payload FROM old_long_orders ORDER BY id")
    for campaign_id, id, unix_time, payload in rows:
        with suppress(msgspec.DecodeError):
            match msgspec.json.decode(payload):
                case [30, str(file)]:
                    row = (campaign_id, id, unix_time, file)
                    sql.execute("INSERT OR REPLACE INTO pending_imports VALUES (?, ?, ?, ?)", row)
                    payload = as_json([30, id])
        sql.execute("INSERT INTO long_orders VALUES (NULL, ?, ?, ?, ?)", (campaign_id, id, unix_time, payload))


def _move_to_format_3(sql: Connection) -> None:
    """Rename lookalikes, in each campaign as it stands and as every undo and redo would leave it."""
    for (campaign_id,) in sql.execute("SELECT id FROM campaigns").fetchall():
        characters = dict(_readable(sql, _CHARACTERS, campaign_id=campaign_id, kind=Character))
        current = Campaign(characters=in_order(characters.values()))
        states, patches = [current], {}
        for steps in (_TO_UNDO, _TO_REDO):
            state = current
            for depth, patch in _readable(sql, steps, campaign_id=campaign_id, kind=Patch):
                states.append(state := patch.applied_to(state))
                patches[depth] = patch
        if rename_lookalikes([list(state.characters.values()) for state in states]):
            _rewrite(sql, campaign_id, characters, patches)


class _Format3Patch(Struct):
    world: Format3World
    characters: dict[int, Format3Character | None]


def _move_to_format_4(sql: Connection) -> None:
    """Gather a fight's state into one record, in each campaign as it stands and as every undo and redo leaves it."""
    for (campaign_id,) in sql.execute("SELECT id FROM campaigns").fetchall():
        current = dict(_readable(sql, _CHARACTERS, campaign_id=campaign_id, kind=Format3Character))
        for _, world in _readable(sql, _WORLD, campaign_id=campaign_id, kind=Format3World):
            upgraded = as_json(world_from_format_3(world, current.values()))
            sql.execute("UPDATE campaigns SET world = ? WHERE id = ?", (upgraded, campaign_id))
        patches = {}
        for steps in (_TO_UNDO, _TO_REDO):
            state = dict(current)
            for depth, old in _readable(sql, steps, campaign_id=campaign_id, kind=_Format3Patch):
                patches[depth] = _upgrade_and_apply(old, state)
        _rewrite(sql, campaign_id, {id: each.upgraded() for id, each in current.items()}, patches)


def _upgrade_and_apply(old: _Format3Patch, state: dict[int, Format3Character]) -> Patch:
    """The new patch leaves out anyone, such as an attacker, of whom the old one changed only the fight's state."""
    changed = {}
    for id, character in old.characters.items():
        overwritten, upgraded = state.pop(id, None), character.upgraded() if character else None
        if character:
            state[id] = character
        if upgraded != (overwritten.upgraded() if overwritten else None):
            changed[id] = upgraded
    return Patch(world_from_format_3(old.world, state.values()), changed)


_PYTHON_STEPS: dict[int, Callable[[Connection], None]] = {
    2: _move_to_format_2,
    3: _move_to_format_3,
    4: _move_to_format_4,
}
