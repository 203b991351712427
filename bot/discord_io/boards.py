"""Live boards: ordinary messages that are edited whenever what they show has changed."""

import asyncio
import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import discord
import msgspec

from bot.actions.context import Action, Context
from bot.cards.card import Card, Colour
from bot.cards.layout import Embed, lay_out
from bot.cards.markup import CommandIds
from bot.cards.party import party_card
from bot.discord_io.callers import has_bot_user
from bot.discord_io.failures import NO_ANSWER, REQUEST_FAILED
from bot.discord_io.notices import Notice, Notices
from bot.orders.views import ShowParty
from bot.storage.boards import Stop, StoppedBoard, note_stopped
from bot.storage.state import Board, HostedCampaign
from bot.storage.store import Store
from rules.errors import Refusal

SECONDS_BETWEEN_EDITS = 2.0

_LONGEST_PAUSE = 60
_SECONDS_FOR_A_REQUEST = 30
_FAILURES_BEFORE_TELLING = 3
# A board that has stopped then waits for the next start.
_FAILURES_BEFORE_GIVING_UP = 50
_THREAD_ARCHIVED, _THREAD_LOCKED = 50083, 160005

_PERMISSIONS = "View Channel, Send Messages (in Threads, for a thread) and Embed Links"
_FORBIDDEN = f"It needs {_PERMISSIONS}."
_ARCHIVED = "Its thread is archived. Write in that thread to reopen it, or move the board with `/party live:True`."
_REFUSED = "Discord has not taken my edits. I will keep trying, and `/party` is always right."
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
class _State:
    """What is known of one board. `wanted` is the campaign to show next, or the card of a board that has stopped."""

    wanted: HostedCampaign | Card | None = None
    shown: Embed | None = None
    next_edit_at: float = 0
    failures: int = 0
    warning: Notice | None = None
    task: asyncio.Task[None] | None = None


class Boards:
    """Edits are merged, made apart from the command that caused them, and tried again until they arrive."""

    def __init__(self, client: discord.Client, store: Store, notices: Notices, command_ids: CommandIds) -> None:
        self._client, self._store, self._notices, self._command_ids = client, store, notices, command_ids
        self._states: dict[Board, _State] = {}

    async def post(self, interaction: discord.Interaction, context: Context) -> Action:
        """Post a board, with no lock held. Returns the action that makes it the campaign's."""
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
        self._states[board] = _State(shown=embed, next_edit_at=_now() + SECONDS_BETWEEN_EDITS)
        return partial(self._adopt, board)

    def refresh(self, hosted: HostedCampaign) -> None:
        """Show this on the campaign's board, if it has one. For the holder of the lock, so that the newest wins."""
        if hosted.board:
            self._want(hosted.board, hosted)

    def stop(self, stopped: StoppedBoard) -> None:
        """Mark a board that will never change again, so that nobody trusts it."""
        reason = _WHY_STOPPED[stopped.why].format(channel=stopped.moved_to)
        self._want(stopped.board, Card("This board has stopped", [reason], colour=Colour.DEAD))

    def resume_in(self, channel: int) -> None:
        """Try again the edits that a thread refused while it was archived."""
        for board, state in self._states.items():
            if board.channel == channel and state.wanted:
                self._want(board, state.wanted)

    async def refresh_all(self) -> None:
        """Make up for any change that a board missed before a restart. One at a time, to spare the rate limit."""
        for server, channel in await self._store.campaigns_with_boards():
            try:
                async with self._store.lock(server):
                    hosted = (await self._store.load(server)).campaign_in(channel)
                    self.refresh(hosted)
            except (sqlite3.Error, msgspec.DecodeError) as error:
                log.warning("A live board's campaign could not be read: %s", error)
                continue
            if hosted.board:
                await self._wait_for(hosted.board)
        for stopped in await self._store.stopped_boards():
            self.stop(stopped)
            await self._wait_for(stopped.board)

    async def close(self, seconds: float) -> None:
        """Give the last edits this long. What is missed is made up at the next start."""
        if tasks := [state.task for state in self._states.values() if state.task]:
            _, late = await asyncio.wait(tasks, timeout=seconds)
            for task in late:
                task.cancel()

    async def _wait_for(self, board: Board) -> None:
        if task := self._states[board].task:
            await asyncio.wait([task], timeout=_SECONDS_FOR_A_REQUEST)

    async def _adopt(self, board: Board, context: Context) -> list[Card]:
        hosted = context.hosted
        earlier = StoppedBoard(hosted.board, Stop.REPLACED, moved_to=board.channel) if hosted.board else None
        try:
            _require_right_to_post(context)  # Someone else may have posted one meanwhile.
            await context.save(replace(hosted, board=board), also=[note_stopped(earlier)] if earlier else [])
        except Exception:
            stopped = StoppedBoard(board, Stop.NOT_SET_UP)
            with suppress(sqlite3.Error):  # The database may be the very cause.
                await self._store.note_stopped_board(stopped)
            self.stop(stopped)
            raise
        lines = ["It keeps itself current. Pin it if you like, and delete it to stop it."]
        if earlier:
            self.stop(earlier)
            lines.append("The earlier board has stopped.")
        return [Card("The board is up", lines, private=True)]

    def _embed(self, wanted: HostedCampaign | Card) -> Embed:
        if isinstance(wanted, Card):
            return lay_out(wanted, self._command_ids).embeds[0]
        card = party_card(wanted.view, wanted.name)
        first, *further = lay_out(card, self._command_ids).embeds
        footer = ["Live board"]
        if card.footer:
            footer.append(card.footer)
        if further or any(isinstance(control.order, ShowParty) for control in card.controls):
            footer.append("/party shows the rest")
        return first | {"footer": {"text": " · ".join(footer)}}

    def _want(self, board: Board, wanted: HostedCampaign | Card) -> None:
        state = self._states.setdefault(board, _State())
        if isinstance(wanted, Card) and isinstance(state.wanted, HostedCampaign):
            self._withdraw_warning(state, state.wanted)
        state.wanted = wanted
        if not state.task:
            state.task = asyncio.create_task(self._catch_up(board, state))

    async def _catch_up(self, board: Board, state: _State) -> None:
        try:
            while state.wanted:
                await asyncio.sleep(max(0, state.next_edit_at - _now()))
                if not await self._try_to_show(board, state, state.wanted):
                    break
        finally:
            state.task = None

    async def _try_to_show(self, board: Board, state: _State, wanted: HostedCampaign | Card) -> bool:
        """Returns whether to go on. A board that only a person can mend waits for the next change."""
        try:
            await self._edit(board, state, self._embed(wanted))
        except discord.NotFound:
            await self._let_go(board, state, wanted)
            return False
        except REQUEST_FAILED as error:
            obstacle = _obstacle(error)
            state.failures += 1
            if not obstacle:
                log.warning("A live board was not updated, and will be tried again: %r", error)
                state.next_edit_at = _now() + min(SECONDS_BETWEEN_EDITS * state.failures, _LONGEST_PAUSE)
            if obstacle or state.failures >= _FAILURES_BEFORE_TELLING:
                self._warn(state, obstacle or _REFUSED)
            if isinstance(wanted, Card) and state.failures >= _FAILURES_BEFORE_GIVING_UP:
                return state.wanted is not wanted
            return not obstacle or state.wanted is not wanted
        state.failures = 0
        self._withdraw_warning(state, wanted)
        if state.wanted is wanted:
            state.wanted = None
        if isinstance(wanted, Card):
            await self._let_go(board, state, wanted)
        return True

    async def _edit(self, board: Board, state: _State, embed: Embed) -> None:
        # An edit that changed nothing would still tell players that something secret had happened.
        if embed == state.shown:
            return
        message = self._client.get_partial_messageable(board.channel).get_partial_message(board.message)
        state.shown = None  # If no answer comes, the message may show either.
        try:
            await asyncio.wait_for(message.edit(embed=discord.Embed.from_dict(embed)), _SECONDS_FOR_A_REQUEST)
        finally:
            state.next_edit_at = _now() + SECONDS_BETWEEN_EDITS
        state.shown = embed

    def _warn(self, state: _State, reason: str) -> None:
        """Tell the table once for each kind of trouble."""
        hosted = state.wanted
        if isinstance(hosted, HostedCampaign) and (not state.warning or state.warning.lines != [reason]):
            self._withdraw_warning(state, hosted)
            state.warning = Notice("⚠️ The live board is out of date", [reason])
            self._notices.add(hosted.id, [state.warning])

    def _withdraw_warning(self, state: _State, wanted: HostedCampaign | Card) -> None:
        if state.warning and isinstance(wanted, HostedCampaign):
            self._notices.withdraw(wanted.id, state.warning)
            state.warning = None

    async def _let_go(self, board: Board, state: _State, wanted: HostedCampaign | Card) -> None:
        """Forget a board that says it has stopped, or whose message someone has deleted to turn it off."""
        self._withdraw_warning(state, wanted)
        try:
            if isinstance(wanted, HostedCampaign):
                async with self._store.lock(wanted.server):
                    if (await self._store.load(wanted.server)).campaign_in(wanted.channel).board == board:
                        await self._store.set_board(wanted.server, wanted.id, None)
            else:
                await self._store.forget_stopped_board(board)
        except sqlite3.Error as error:
            log.warning("A finished board was not forgotten, and will be after its next edit: %s", error)
        self._states.pop(board, None)


def _require_right_to_post(context: Context) -> None:
    if context.hosted.board:
        context.require_gm("replace the live board")


def _obstacle(error: Exception) -> str | None:
    """What a person must put right, or None if the edit may simply be tried again."""
    if isinstance(error, discord.HTTPException) and error.code in (_THREAD_ARCHIVED, _THREAD_LOCKED):
        return _ARCHIVED
    return _FORBIDDEN if isinstance(error, discord.Forbidden) else None


def _now() -> float:
    return asyncio.get_running_loop().time()
