"""SQL for history and the undo stack."""

import time
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from bot.account import Account, Accounts, Part
from bot.storage.database import Database, Row, Statement
from bot.storage.records import as_json, optional_json, optional_record
from bot.storage.state import HostedCampaign
from rules.campaign.draft import Patch
from rules.scene import SavedRoll

UNDO_DEPTH = 100


class Author(NamedTuple):
    person: int
    is_gm: bool


class Concern(NamedTuple):
    """A change in one character's history: whether players see it there, and whether the command named them."""

    is_public: bool
    is_subject: bool


class NewEntry(NamedTuple):
    """A change to record. `concerns` is keyed by the id of each character whose history lists it."""

    author: Author
    accounts: Accounts
    concerns: Mapping[int, Concern]


class SavedEntry(NamedTuple):
    """A change as history holds it. `reversed_by` is whoever last undid or redid it."""

    number: int
    author: Author
    unix_time: int
    game_time: int
    accounts: Accounts
    undone: bool
    reversed_by: Author | None


class StepFacts(NamedTuple):
    """Facts about an undo step that decide who may undo it, and whether `/undo character:` can pass over it."""

    # Whether a die decided anything.
    rolled: bool = False
    # The number of the older entry that this change took back, if any.
    takes_back: int | None = None
    is_import: bool = False


class UndoStep(NamedTuple):
    """One step of the undo stack. `patch` reverses it, or does it again if it is `undone`."""

    depth: int
    undone: bool
    facts: StepFacts
    patch: Patch
    entry: SavedEntry


class Page(NamedTuple):
    """A page of the entries that the reader may see, newest first. `skip` is its offset and `most` its length."""

    for_gm: bool
    skip: int
    most: int


_ENTRY = """h.number, h.person, h.by_gm, h.unix_time, h.game_time, h.public_account, h.gm_account, h.undone,
    reversal.person, reversal.by_gm"""
_WITH_REVERSAL = "LEFT JOIN history AS reversal ON reversal.campaign = h.campaign AND reversal.number = h.reversal"


def _entry(row: Row) -> SavedEntry:
    number, person, by_gm, unix_time, game_time, public, gm, undone, reverser, reversed_by_gm = row
    return SavedEntry(
        number=number,
        author=Author(person, bool(by_gm)),
        unix_time=unix_time,
        game_time=game_time,
        accounts=Accounts(optional_record(public, Account), optional_record(gm, Account)),
        undone=bool(undone),
        reversed_by=Author(reverser, bool(reversed_by_gm)) if reverser else None,
    )


def add_entry(hosted: HostedCampaign, entry: NewEntry, game_time: int) -> list[Statement]:
    """Insert a history entry. It holds only the first few characters' parts, and the rest go in `concerns`."""
    number, whole = hosted.history_length, entry.accounts
    kept = Accounts(*(account and account.abridged() for account in whole))
    concerns = [
        (hosted.id, id, number, *concern, _left_out(whole.public, kept.public, id), _left_out(whole.gm, kept.gm, id))
        for id, concern in entry.concerns.items()
    ]
    row = (hosted.id, number, *entry.author, int(time.time()), game_time, *map(optional_json, kept))
    return [
        Statement("INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, 0, NULL, ?, ?)", [row]),
        Statement("INSERT INTO concerns VALUES (?, ?, ?, ?, ?, ?, ?)", concerns),
    ]


def _left_out(whole: Account | None, kept: Account | None, character_id: int) -> str | None:
    if whole and kept and character_id in whole.parts and character_id not in kept.parts:
        return as_json(whole.parts[character_id].abridged())
    return None


async def entries(database: Database, campaign_id: int, page: Page) -> list[SavedEntry]:
    """The campaign's history, the newest first."""
    rows = await database.read(
        f"""SELECT {_ENTRY} FROM history AS h {_WITH_REVERSAL}
        WHERE h.campaign = ? AND (h.public_account IS NOT NULL OR (? AND h.gm_account IS NOT NULL))
        ORDER BY h.number DESC LIMIT ?, ?""",
        campaign_id,
        *page,
    )
    return [_entry(row) for row in rows]


async def entries_about(database: Database, campaign_id: int, *, character_id: int, page: Page) -> list[SavedEntry]:
    """One character's history, the newest first, with only their share of each change."""
    rows = await database.read(
        f"""SELECT is_public, is_subject, public_part, gm_part, {_ENTRY} FROM concerns
        CROSS JOIN history AS h ON h.campaign = concerns.campaign AND h.number = concerns.number {_WITH_REVERSAL}
        WHERE concerns.campaign = ? AND character = ? AND (is_public OR ?)
        ORDER BY concerns.number DESC LIMIT ?, ?""",
        campaign_id,
        character_id,
        *page,
    )
    found = []
    for is_public, is_subject, public_part, gm_part, *row in rows:
        entry = _entry(row)
        public, gm = entry.accounts
        if gm and public and is_subject and not is_public:
            gm = gm.unseen_beyond(public)
        public = public and public.about(character_id, optional_record(public_part, Part), is_subject)
        gm = gm and gm.about(character_id, optional_record(gm_part, Part), is_subject)
        found.append(entry._replace(accounts=Accounts(public, None if gm == public else gm)))
    return found


async def secret_entries(database: Database, campaign_id: int, most: int) -> list[SavedEntry]:
    """The newest changes that have a text for the GM alone, and are not undone."""
    rows = await database.read(
        f"""SELECT {_ENTRY} FROM history AS h INDEXED BY secret_history {_WITH_REVERSAL}
        WHERE h.campaign = ? AND h.gm_account IS NOT NULL AND NOT h.undone ORDER BY h.number DESC LIMIT ?""",
        campaign_id,
        most,
    )
    return [_entry(row) for row in rows]


async def is_undone(database: Database, campaign_id: int, number: int) -> bool:
    """An entry with no text is itself an undo or a redo. It stands while it is the latest reversal of some entry."""
    rows = await database.read(
        """SELECT 1 FROM history AS h WHERE campaign = ? AND number = ? AND (undone OR (
            public_account IS NULL AND gm_account IS NULL
            AND NOT EXISTS (SELECT 1 FROM history WHERE campaign = h.campaign AND reversal = h.number)))""",
        campaign_id,
        number,
    )
    return bool(rows)


async def was_done_to(database: Database, campaign_id: int, step: UndoStep, character_id: int) -> bool:
    """Whether the step counts as done to this character.

    It does if it changed them or has a part about them, or if it named them and affected nobody at all.
    """
    account = step.entry.accounts.fullest
    if character_id in step.patch.characters or character_id in account.parts:
        return True
    did_nothing = not step.patch.characters and not account.parts
    rows = await database.read(
        """SELECT 1 FROM concerns WHERE campaign = ? AND character = ? AND number = ?
        AND (? OR coalesce(gm_part, public_part) IS NOT NULL)""",
        campaign_id,
        character_id,
        step.entry.number,
        did_nothing,
    )
    return bool(rows)


async def step_at(database: Database, campaign_id: int, depth: int) -> UndoStep | None:
    rows = await database.read(
        f"""SELECT undo.undone, rolled, takes_back, is_import, patch, {_ENTRY} FROM undo
        JOIN history AS h ON h.campaign = undo.campaign AND h.number = history_number {_WITH_REVERSAL}
        WHERE undo.campaign = ? AND depth = ?""",
        campaign_id,
        depth,
    )
    if not rows:
        return None
    undone, rolled, takes_back, is_import, patch, *entry = rows[0]
    return UndoStep(
        depth=depth,
        undone=bool(undone),
        facts=StepFacts(bool(rolled), takes_back, bool(is_import)),
        patch=msgspec.json.decode(patch, type=Patch),
        entry=_entry(entry),
    )


async def throws_at(database: Database, campaign_id: int, depth: int) -> list[SavedRoll]:
    """The dice that a step's combat rounds threw."""
    ((dice,),) = await database.read("SELECT dice FROM undo WHERE campaign = ? AND depth = ?", campaign_id, depth)
    return msgspec.json.decode(dice, type=list[SavedRoll])


def push_step(hosted: HostedCampaign, overwritten: Patch, facts: StepFacts, throws: list[SavedRoll]) -> list[Statement]:
    """Make the campaign's newest entry a step to undo. That clears redo, and the oldest step falls off the stack."""
    depth = hosted.undo_depth
    row = (hosted.id, depth, hosted.history_length, *facts, as_json(overwritten), as_json(throws))
    return [
        Statement(
            "DELETE FROM undo WHERE campaign = ? AND depth BETWEEN ? AND ?",
            [(hosted.id, 0, depth - UNDO_DEPTH), (hosted.id, depth, depth + UNDO_DEPTH)],
        ),
        Statement(
            """INSERT INTO undo (campaign, depth, history_number, rolled, takes_back, is_import, patch, dice)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [row],
        ),
        _set_undone(hosted, {facts.takes_back: True} if facts.takes_back else {}),
    ]


def reverse_step(hosted: HostedCampaign, step: UndoStep, overwritten: Patch) -> list[Statement]:
    """Undo a step, or redo one that is undone. The campaign's newest history entry records who did so."""
    undone = {step.entry.number: not step.undone}
    if step.facts.takes_back:
        undone[step.facts.takes_back] = step.undone
    update = "UPDATE undo SET undone = NOT undone, patch = ? WHERE campaign = ? AND depth = ?"
    return [Statement(update, [(as_json(overwritten), hosted.id, step.depth)]), _set_undone(hosted, undone)]


def _set_undone(hosted: HostedCampaign, undone: dict[int, bool]) -> Statement:
    """Set whether each entry, by number, is undone, and link it to the newest entry, which records who did that."""
    rows = [(is_undone, hosted.history_length, hosted.id, number) for number, is_undone in undone.items()]
    return Statement("UPDATE history SET undone = ?, reversal = ? WHERE campaign = ? AND number = ?", rows)
