"""Live boards: ordinary messages that are edited whenever what they show has changed."""

import asyncio
import dataclasses
import logging
import sqlite3

import aiohttp
import discord

from bot.actions.context import SECONDS_FOR_DISCORD, Context
from bot.cards.card import Card
from bot.cards.layout import Embed, lay_out
from bot.cards.party import party_card
from bot.discord_io.notices import BOARD_PERMISSIONS, Notices
from bot.storage.state import Board, HostedCampaign
from bot.storage.store import Store
from rules.errors import Refusal

SECONDS_BETWEEN_EDITS = 1.0

log = logging.getLogger(__name__)


def _embed(hosted: HostedCampaign) -> Embed:
    card = party_card(hosted.view, hosted.name)
    card.footer = " · ".join(filter(None, ["Live board", card.footer, "/party shows the rest" * bool(card.controls)]))
    return lay_out(card).embeds[0]


class Boards:
    """Edits are merged, and made apart from the command that caused them."""

    def __init__(self, client: discord.Client, store: Store, notices: Notices) -> None:
        self._client, self._store, self._notices = client, store, notices
        self._shown: dict[Board, tuple[int, float]] = {}
        self._waiting: dict[int, HostedCampaign] = {}
        self._tasks: dict[int, asyncio.Task[None]] = {}

    async def post(self, channel: int, context: Context) -> list[Card]:
        if context.hosted.board:
            context.require_gm("replace the live board")
        embed, old = _embed(context.hosted), context.hosted.board
        try:
            async with asyncio.timeout(SECONDS_FOR_DISCORD):
                message = await self._client.get_partial_messageable(channel).send(embed=discord.Embed.from_dict(embed))
        except discord.Forbidden:
            raise Refusal(f"I cannot post here. A live board needs {BOARD_PERMISSIONS}.") from None
        board = Board(channel, message.id)
        self._note_shown(board, embed)
        await context.save(dataclasses.replace(context.hosted, board=board))
        lines = ["It keeps itself current. Pin it if you like, and delete it to stop it."]
        if old:
            self._shown.pop(old, None)
            lines.append("The earlier board stands still from now on.")
        return [Card("The board is up", lines, private=True)]

    def refresh(self, hosted: HostedCampaign) -> None:
        if hosted.board:
            self._waiting[hosted.id] = hosted
            if hosted.id not in self._tasks:
                self._tasks[hosted.id] = asyncio.create_task(self._catch_up(hosted.id))

    async def refresh_all(self) -> None:
        """A board may have missed the last change before a crash. One at a time, to spare the rate limit."""
        for server, channel in await self._store.campaigns_with_boards():
            self.refresh((await self._store.peek(server)).campaign_in(channel))
            await self.finish()

    async def finish(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks.values())

    def _note_shown(self, board: Board, embed: Embed) -> None:
        self._shown[board] = hash(str(embed)), asyncio.get_running_loop().time()

    async def _catch_up(self, campaign_id: int) -> None:
        try:
            while hosted := self._waiting.get(campaign_id):
                assert hosted.board
                shown, edited_at = self._shown.get(hosted.board, (0, float("-inf")))
                if (wait := edited_at + SECONDS_BETWEEN_EDITS - asyncio.get_running_loop().time()) > 0:
                    await asyncio.sleep(wait)
                hosted = self._waiting.pop(campaign_id)
                # An edit that changed nothing would still tell players that something secret had happened.
                if hash(str(embed := _embed(hosted))) != shown:
                    await self._edit(hosted, embed)
        except (discord.HTTPException, aiohttp.ClientError, OSError, sqlite3.Error) as error:
            log.warning("A live board was not updated, and will be at the next change: %s", error)
        finally:
            del self._tasks[campaign_id]

    async def _edit(self, hosted: HostedCampaign, embed: Embed) -> None:
        assert hosted.board
        message = self._client.get_partial_messageable(hosted.board.channel).get_partial_message(hosted.board.message)
        try:
            await message.edit(embed=discord.Embed.from_dict(embed))
        except discord.Forbidden:
            self._notices.forbidden_boards.add(hosted.id)
        except discord.NotFound:
            await self._drop(hosted)
        else:
            self._notices.forbidden_boards.discard(hosted.id)
            self._note_shown(hosted.board, embed)

    async def _drop(self, stale: HostedCampaign) -> None:
        async with self._store.lock(stale.server):
            server = await self._store.load(stale.server)
            hosted = server.campaign_in(stale.channel)
            if hosted.board and hosted.board == stale.board:
                self._shown.pop(hosted.board, None)
                await self._store.set_board(server.id, hosted.id, None)
