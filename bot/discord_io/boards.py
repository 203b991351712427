"""Live boards: ordinary messages that are edited whenever what they show has changed."""

import asyncio
import logging
import sqlite3
import time
from dataclasses import dataclass, replace
from functools import partial

import discord
import msgspec

from bot.actions.core.context import Action, Context
from bot.cards.core.card import Card, Colour, Section
from bot.cards.core.layout import Embed, lay_out
from bot.cards.core.markup import CommandIds
from bot.cards.overview.party import party_card
from bot.discord_io.callers import has_bot_user
from bot.discord_io.failures import NO_ANSWER, REQUEST_FAILED
from bot.orders.overview import ShowParty
from bot.storage.boards import Stop, StoppedBoard, delete_stopped, note_stopped, stopped_boards
from bot.storage.campaigns import campaigns_with_boards
from bot.storage.commits import Commit
from bot.storage.state import Board, HostedCampaign
from bot.storage.store import Store
from rules.errors import Refusal

SECONDS_BETWEEN_EDITS = 2.0

_LONGEST_PAUSE = 60
_SECONDS_FOR_A_REQUEST = 30
_FAILURES_BEFORE_WARNING = 3
_FAILURES_BEFORE_GIVING_UP = 50  # Only on a stopped board, and only until the next start.
_ARCHIVED = (50083, 160005)  # Discord's codes for an archived thread and a locked one.

_PERMISSIONS = "View Channel, Send Messages (in Threads, for a thread) and Embed Links"
_OUT_OF_DATE = Section(
    "⚠️ The live board is out of date",
    [f"Discord refuses my edits. I need {_PERMISSIONS}. If its thread is archived, write there to reopen it."],
    vital=True,
)
_NO_BOT_USER = (
    "A live board needs my bot user, and this server has only my commands."
    " Whoever hosts me has an invite link that adds it. Until then, `/party` shows the same."
)
_WHY_STOPPED = {
    Stop.DELETED: "Its campaign was deleted.",
    Stop.REPLACED: "A newer board has replaced it, in <#{channel}>.",
    Stop.NOT_SET_UP: "It could not be set up.",
}

log = logging.getLogger(__name__)


@dataclass
class _Editor:
    """One board's edit state. `wanted` is what it has yet to show, and `shown` is None when that is not known."""

    wanted: HostedCampaign | StoppedBoard | None = None
    shown: Embed | None = None
    next_edit_at: float = 0
    failures: int = 0
    warned_campaign: int = 0
    task: asyncio.Task[None] | None = None


class Boards:
    """Edits boards in the background. Changes in quick succession share one edit, and a failed edit is retried."""

    def __init__(self, client: discord.Client, store: Store, command_ids: CommandIds) -> None:
        self._client, self._store, self._command_ids = client, store, command_ids
        self._editors: dict[Board, _Editor] = {}
        # The campaigns whose tables have yet to be told that their boards are out of date.
        self._to_warn: set[int] = set()

    async def post(self, interaction: discord.Interaction, context: Context) -> Action:
        """Post a board, with no lock held. Returns the action that saves it as the campaign's."""
        _require_right_to_post(context)
        if not has_bot_user(interaction):
            raise Refusal(_NO_BOT_USER)
        embed = self._embed(context.hosted)
        channel = self._client.get_partial_messageable(interaction.channel_id or 0)
        # Discord answers a repeated nonce with the message that it already made, so a second try posts no second board.
        send = partial(channel.send, embed=discord.Embed.from_dict(embed), nonce=interaction.id)
        try:
            try:
                message = await asyncio.wait_for(send(), _SECONDS_FOR_A_REQUEST)
            except NO_ANSWER:
                message = await asyncio.wait_for(send(), _SECONDS_FOR_A_REQUEST)
        except discord.Forbidden:
            raise Refusal(f"I cannot post here. A live board needs {_PERMISSIONS}.") from None
        board = Board(channel.id, message.id)
        self._editors[board] = _Editor(shown=embed, next_edit_at=time.monotonic() + SECONDS_BETWEEN_EDITS)
        return partial(self._save, board)

    def show(self, wanted: HostedCampaign | StoppedBoard) -> asyncio.Task[None] | None:
        """Queue an edit of a board. With a campaign, hold its server's lock, so that the newest comes last."""
        if not wanted.board:
            return None
        editor = self._editors.setdefault(wanted.board, _Editor())
        editor.wanted = wanted
        if not editor.task or editor.task.done():
            editor.task = asyncio.create_task(self._catch_up(wanted.board, editor))
        return editor.task

    def add_warning(self, cards: list[Card], campaign_id: int) -> None:
        """If the campaign's board is out of date, say so in each answer until a public card has."""
        if campaign_id in self._to_warn and (usable := [card for card in cards if not (card.refusal or card.form)]):
            card = min(usable, key=lambda card: card.private)
            card.sections = [*card.sections, _OUT_OF_DATE]
            if not card.private:
                self._to_warn.remove(campaign_id)

    def resume_in(self, channel: int) -> None:
        """Retry the edits that a thread refused while it was archived."""
        for board, editor in self._editors.items():
            if board.channel == channel and editor.wanted:
                self.show(editor.wanted)

    async def refresh_all(self) -> None:
        """Make the edits that were missed before a restart. One at a time, to spare the rate limit."""
        for server, channel in await campaigns_with_boards(self._store.database):
            try:
                async with self._store.lock(server):
                    task = self.show((await self._store.load(server, channel)).campaign_in(channel))
                await _wait([task], _SECONDS_FOR_A_REQUEST)
            except (sqlite3.Error, msgspec.DecodeError) as error:
                log.warning("A live board's campaign could not be read: %s", error)
        for stopped in await stopped_boards(self._store.database):
            await _wait([self.show(stopped)], _SECONDS_FOR_A_REQUEST)

    async def close(self, seconds: float) -> None:
        """Give the last edits this long. The rest are made at the next start."""
        for late in await _wait([editor.task for editor in self._editors.values()], seconds):
            late.cancel()

    async def _save(self, board: Board, context: Context) -> list[Card]:
        hosted = context.hosted
        earlier = StoppedBoard(hosted.board, Stop.REPLACED, moved_to=board.channel) if hosted.board else None
        try:
            _require_right_to_post(context)  # Someone else may have posted one meanwhile.
            await context.save(replace(hosted, board=board), also=[note_stopped(earlier)] if earlier else [])
        except Exception:
            self.show(StoppedBoard(board, Stop.NOT_SET_UP))
            raise
        lines = ["It keeps itself current. Pin it if you like, and delete it to stop it."]
        if earlier:
            self.show(earlier)
            lines.append("The earlier board has stopped.")
        return [Card("The board is up", lines, private=True)]

    def _embed(self, wanted: HostedCampaign | StoppedBoard) -> Embed:
        if isinstance(wanted, StoppedBoard):
            reason = _WHY_STOPPED[wanted.why].format(channel=wanted.moved_to)
            return lay_out(Card("This board has stopped", [reason], colour=Colour.DEAD), {}).embeds[0]
        card = party_card(wanted.view, wanted.name)
        first, *further = lay_out(card, self._command_ids).embeds
        has_more = further or any(isinstance(control.order, ShowParty) for control in card.controls)
        footer = ["Live board", card.footer, "/party shows the rest" if has_more else ""]
        return first | {"footer": {"text": " · ".join(filter(None, footer))}}

    async def _catch_up(self, board: Board, editor: _Editor) -> None:
        while editor.wanted:
            await asyncio.sleep(max(0, editor.next_edit_at - time.monotonic()))
            wanted = editor.wanted
            try:
                await self._edit(board, editor, self._embed(wanted))
                is_finished = isinstance(wanted, StoppedBoard)
            except discord.NotFound:
                is_finished = True
            except REQUEST_FAILED as error:
                if self._should_retry(editor, error) or editor.wanted is not wanted:
                    continue
                return
            self._to_warn.discard(editor.warned_campaign)
            editor.failures = editor.warned_campaign = 0
            if is_finished:
                await self._forget(board, wanted)
            if is_finished or editor.wanted is wanted:
                editor.wanted = None

    async def _edit(self, board: Board, editor: _Editor, embed: Embed) -> None:
        # An edit that changed nothing would still tell players that something secret had happened.
        if embed != editor.shown:
            message = self._client.get_partial_messageable(board.channel).get_partial_message(board.message)
            editor.shown = None
            await asyncio.wait_for(message.edit(embed=discord.Embed.from_dict(embed)), _SECONDS_FOR_A_REQUEST)
            editor.shown, editor.next_edit_at = embed, time.monotonic() + SECONDS_BETWEEN_EDITS

    def _should_retry(self, editor: _Editor, error: Exception) -> bool:
        """Back off, and warn the table once. Trouble that only a person can fix waits for the next change."""
        editor.failures += 1
        editor.next_edit_at = time.monotonic() + SECONDS_BETWEEN_EDITS
        needs_a_person = isinstance(error, discord.HTTPException) and (error.status == 403 or error.code in _ARCHIVED)
        if not needs_a_person:
            log.warning("A live board was not updated, and will be tried again: %r", error)
            editor.next_edit_at += min(SECONDS_BETWEEN_EDITS * (editor.failures - 1), _LONGEST_PAUSE)
        if not isinstance(editor.wanted, HostedCampaign):
            return not needs_a_person and editor.failures < _FAILURES_BEFORE_GIVING_UP
        if not editor.warned_campaign and (needs_a_person or editor.failures >= _FAILURES_BEFORE_WARNING):
            editor.warned_campaign = editor.wanted.id
            self._to_warn.add(editor.wanted.id)
        return not needs_a_person

    async def _forget(self, board: Board, wanted: HostedCampaign | StoppedBoard) -> None:
        """Forget a board that now says it has stopped, or whose message someone has deleted."""
        try:
            if isinstance(wanted, StoppedBoard):
                await self._store.database.write(delete_stopped(board))
            else:
                async with self._store.lock(wanted.server):
                    server = await self._store.load(wanted.server, wanted.channel)
                    if (hosted := server.campaign_in(wanted.channel)).board == board:
                        await self._store.commit(server, Commit(replace(hosted, board=None)))
        except sqlite3.Error as error:
            log.warning("A finished board was not forgotten, and will be after its next edit: %s", error)
        self._editors.pop(board, None)


def _require_right_to_post(context: Context) -> None:
    if context.hosted.board:
        context.require_gm("replace the live board")


async def _wait(tasks: list[asyncio.Task[None] | None], seconds: float) -> set[asyncio.Task[None]]:
    """Returns the tasks that are still running after this long."""
    running = set(filter(None, tasks))
    return (await asyncio.wait(running, timeout=seconds))[1] if running else running
