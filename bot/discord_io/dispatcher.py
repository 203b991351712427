"""The one way that a command goes: lock, load, act, commit, release, reply."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import aiohttp
import discord
import msgspec

from bot.actions import carry_out
from bot.actions.context import Caller, Context, Question
from bot.cards.card import Card
from bot.cards.prompts import apology, refusal_card
from bot.discord_io import components
from bot.discord_io.boards import Boards
from bot.discord_io.components import Press, SpentPresses
from bot.discord_io.messages import Message, messages_for, plain
from bot.discord_io.notices import Notices
from bot.discord_io.responder import Responder
from bot.orders import NEED_NO_CAMPAIGN, Order
from bot.storage.database import trouble
from bot.storage.store import Store
from rules.dice import Dice
from rules.errors import Refusal

Action = Callable[[Context], Awaitable[list[Card]]]
Preparation = Callable[[Context], Awaitable[Action]]

_SECONDS_TO_FINISH = 20
_UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)

log = logging.getLogger(__name__)


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    assert isinstance(user, discord.Member)
    home = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    return Caller(
        discord_id=user.id,
        name=user.display_name,
        roles=frozenset([user.guild.id, *(role.id for role in user.roles if role)]),
        manages_server=interaction.permissions.manage_guild,
        channel=home or 0,
        places=(interaction.channel_id or 0, home or 0),
        typed=interaction.message is None,
    )


class Dispatcher:
    def __init__(self, client: discord.Client, store: Store, dice: Dice) -> None:
        self.store, self.dice = store, dice
        self._under_way: set[asyncio.Task[object] | None] = set()
        self._closing = False
        self._presses = SpentPresses()
        self._notices = Notices()
        self.boards = Boards(client, store, self._notices)

    async def submit(self, interaction: discord.Interaction, order: Order) -> None:
        await self.run(interaction, partial(carry_out, order))

    async def press(self, interaction: discord.Interaction) -> None:
        press = Press.read(interaction)
        await self.run(interaction, partial(self._follow, press), press.replaces)

    async def read_only_context(self, interaction: discord.Interaction) -> Context:
        """A context that only reads, for autocomplete."""
        return Context(self.store, await self.store.peek(interaction.guild_id or 0), caller_of(interaction), self.dice)

    async def run(self, interaction: discord.Interaction, action: Action, replaces: bool = False) -> None:
        await self._answer(interaction, action, replaces)

    async def prepare_then_run(self, interaction: discord.Interaction, prepare: Preparation) -> None:
        """For work that begins with a request to Discord. `prepare` only reads, and holds no lock."""
        await self._answer(interaction, None, prepare=prepare)

    async def _answer(
        self,
        interaction: discord.Interaction,
        action: Action | None,
        replaces: bool = False,
        prepare: Preparation | None = None,
    ) -> None:
        responder = Responder(interaction, replaces)
        self._under_way.add(task := asyncio.current_task())
        context, cards = None, []
        try:
            try:
                if self._closing or not interaction.guild_id:
                    raise Refusal("I am restarting. Try again in a moment." if self._closing else "Use me in a server.")
                if prepare:
                    action = await prepare(await self.read_only_context(interaction))
                assert action
                async with self.store.lock(interaction.guild_id):
                    context = Context(
                        self.store, await self.store.load(interaction.guild_id), caller_of(interaction), self.dice
                    )
                    cards = await _cards_from(action, context)
                    messages = await self._render(cards, context)
            except Exception as error:
                messages = await messages_for(_explain(error, acted=bool(context and context.acted)), [])
            await self._deliver(responder, messages, cards, context)
        finally:
            self._under_way.discard(task)

    async def close(self) -> None:
        """Refuse new commands, and let those under way finish."""
        if not self._closing:
            self._closing = True
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_FINISH):
                    if under_way := [task for task in self._under_way if task]:
                        await asyncio.wait(under_way)
                    await self.boards.finish()

    async def _follow(self, press: Press, context: Context) -> list[Card]:
        hosted, kept = context.hosted, None
        if press.kept_as:
            kept = await self.store.kept_order(hosted.id, press.kept_as)
        order = press.order(kept)
        if press.mark != components.campaign_mark(hosted.id) and not isinstance(order, NEED_NO_CAMPAIGN):
            raise Refusal("That button belongs to another campaign than this channel's.")
        self._presses.require_fresh(press, hosted)
        cards = await carry_out(order, context)
        if context.acted:
            self._presses.spend(press, context.hosted)
        return cards

    async def _render(self, cards: list[Card], context: Context) -> list[Message]:
        self._notices.add_to(cards[-1], context)
        messages = []
        for card in cards:
            payloads = [
                components.packed(each.order) or await self._keep(each.order, context) for each in card.controls
            ]
            messages += await messages_for(card, components.rows(card.controls, payloads, context.hosted.id))
        return messages

    async def _keep(self, order: Order, context: Context) -> str:
        return f"#{await self.store.keep_order(context.server, context.hosted, msgspec.json.encode(order).decode())}"

    async def _deliver(
        self, responder: Responder, messages: list[Message], cards: list[Card], context: Context | None
    ) -> None:
        if context and context.acted:
            self.boards.refresh(context.hosted)
        try:
            await responder.send(messages)
        except _UNDELIVERED as error:
            log.warning("Discord did not take a reply: %s", error)
            if context and context.acted and cards:
                self._notices.card_lost(context.hosted, cards)
            done = "That was done and saved, but" if context and context.acted else "Nothing was changed, and"
            with suppress(*_UNDELIVERED):
                await responder.send([plain(f"{done} Discord would not take the card.")._replace(refusal=True)])


async def _cards_from(action: Action, context: Context) -> list[Card]:
    try:
        return await action(context)
    except Question as question:
        return [question.card]


def _explain(error: Exception, acted: bool) -> Card:
    if isinstance(error, Refusal):
        return refusal_card(error)
    outcome = "The change was saved, but its card is lost; `/history` has it." if acted else "Nothing was changed."
    if isinstance(error, sqlite3.Error | msgspec.DecodeError):
        cause = trouble(error) if isinstance(error, sqlite3.Error) else "the database holds a record that I cannot read"
        log.error("A command failed because %s: %s", cause, error)
        return apology(f"That failed, because {cause}. {outcome} Please tell whoever hosts this bot.")
    if isinstance(error, _UNDELIVERED):
        log.warning("A request to Discord failed: %s", error)
        return apology(f"Discord did not answer me. {outcome} Try again.")
    log.error("A command crashed", exc_info=error)
    return apology(f"Something went wrong on my side. {outcome}")
