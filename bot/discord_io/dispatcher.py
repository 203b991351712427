"""The path of every command: lock, load, act, commit, release, reply."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

import discord
import msgspec

from bot.actions import carry_out
from bot.actions.core.context import Action, Context, Question
from bot.cards.core.card import Button, Card, Menu
from bot.cards.core.prompts import private_first
from bot.discord_io import custom_ids
from bot.discord_io.boards import Boards
from bot.discord_io.callers import Callers
from bot.discord_io.clock import DiscordClock
from bot.discord_io.components import form_button_view, has_fight_buttons, is_on_its_card, view_of
from bot.discord_io.exchange import Exchange, Preparation
from bot.discord_io.failures import REQUEST_FAILED, explain
from bot.discord_io.forms import CLOSED, FORM_BUTTON_ID, OpenForm, OpenForms
from bot.discord_io.lost_cards import Change, LostCards
from bot.discord_io.messages import Message, form_message, messages_for
from bot.discord_io.presses import Press, UsedControls
from bot.discord_io.responder import Expired
from bot.orders.base import Order
from bot.storage.boards import Stop, StoppedBoard
from bot.storage.pending import kept_order
from bot.storage.state import random_id
from bot.storage.store import Store
from rules.dice import Dice
from rules.errors import Refusal

_SECONDS_FOR_LAST_COMMANDS = 20
_SECONDS_FOR_LAST_EDITS = 4

log = logging.getLogger(__name__)


class Dispatcher:
    """Takes every command, press and form, and sees that each is answered. Replies are sent with no lock held."""

    def __init__(self, client: discord.Client, store: Store, dice: Dice, clock: DiscordClock) -> None:
        self.store, self.dice, self._clock = store, dice, clock
        self.callers = Callers()
        # Empty until Discord has been asked. Meanwhile commands are shown as code.
        self.command_ids: dict[str, int] = {}
        self._presses = UsedControls()
        self._forms = OpenForms()
        self._lost = LostCards()
        self.boards = Boards(client, store, command_ids=self.command_ids)
        self._under_way: set[asyncio.Task[object] | None] = set()
        self._closing = False

    async def submit(self, interaction: discord.Interaction, order: Order) -> None:
        exchange = Exchange(interaction, self._clock)
        await self._answer(exchange, partial(self._act, partial(self._follow_command, exchange, order)))

    async def prepare_then_run(self, interaction: discord.Interaction, prepare: Preparation) -> None:
        """For work that begins with a request to Discord. `prepare` saves nothing, and holds no lock."""

        async def work(exchange: Exchange) -> list[Message]:
            context = await self.read_only_context(interaction)
            await exchange.responder.require_open()
            return await self._act(await prepare(context), exchange)

        await self._answer(Exchange(interaction, self._clock), work)

    async def take_press(self, interaction: discord.Interaction) -> None:
        custom_id = _custom_id_of(interaction)
        parts = custom_ids.TEMPLATE.fullmatch(custom_id)
        # A card may lose the fight's buttons while a tap on one is on its way.
        if parts and (is_on_its_card(interaction, custom_id) or custom_ids.is_fight_button(custom_id)):
            press = Press.read(interaction, parts)
            exchange = Exchange(interaction, self._clock, press)
            await self._answer(exchange, partial(self._act, partial(self._follow_press, exchange, press)))
        elif FORM_BUTTON_ID.fullmatch(custom_id):
            await self._answer(Exchange(interaction, self._clock), self._reopen_form)
        else:
            await self.fail(interaction, Refusal(custom_ids.STALE))

    async def take_form(self, interaction: discord.Interaction) -> None:
        try:
            opened = self._forms.find(_custom_id_of(interaction), interaction.user.id)
        except Refusal as refusal:
            await self.fail(interaction, refusal)
            return
        exchange = Exchange(interaction, self._clock, opened.press, opened)
        await self._answer(exchange, partial(self._act, partial(self._follow_form, exchange, opened)))

    async def fail(self, interaction: discord.Interaction, error: BaseException) -> None:
        """Answer an interaction that went wrong before it became an order."""

        async def work(_: Exchange) -> NoReturn:
            raise error

        await self._answer(Exchange(interaction, self._clock), work)

    async def read_only_context(self, interaction: discord.Interaction) -> Context:
        """A context for reading only, which does not wait for the server's lock."""
        caller = self.callers.caller_of(interaction)
        server = await self.store.peek(interaction.guild_id or 0, *caller.places)
        return Context(self.store, server, caller=caller, dice=self.dice)

    async def close(self) -> None:
        """Refuse new commands, and let those under way finish."""
        if not self._closing:
            self._closing = True
            if under_way := [task for task in self._under_way if task]:
                await asyncio.wait(under_way, timeout=_SECONDS_FOR_LAST_COMMANDS)
            await self.boards.close(_SECONDS_FOR_LAST_EDITS)

    async def _answer(self, exchange: Exchange, work: Callable[[Exchange], Awaitable[list[Message]]]) -> None:
        self._under_way.add(task := asyncio.current_task())
        try:
            if self._closing:
                raise Refusal("I am restarting. Try again in a moment.")
            messages = await work(exchange)
        except Expired:
            log.info("An interaction was ignored, since Discord had already reported it as failed.")
        except Exception as error:
            await self._deliver(exchange, await self._failure(exchange, error))
        else:
            await self._deliver(exchange, messages)
        finally:
            self._under_way.discard(task)

    async def _act(self, action: Action, exchange: Exchange) -> list[Message]:
        caller = self.callers.caller_of(exchange.interaction, typed=exchange.press is None)
        server_id = exchange.interaction.guild_id or 0
        async with self.store.lock(server_id):
            server = await self.store.load(server_id, *caller.places)
            # Checked last, since the wait for the lock may have used up the time to answer.
            await exchange.responder.require_open()
            exchange.context = context = Context(self.store, server, caller=caller, dice=self.dice)
            cards = await self._cards_of(action, exchange, context)
            cards = private_first(cards) if caller.typed and (exchange.repeats or context).options_are_secret else cards
            ids = await self._custom_ids(cards, context)
            self._record_use(exchange, context, cards=cards, ids=ids)
            self.boards.add_warning(cards, context.hosted.id)
        messages = []
        for card, card_ids in zip(cards, ids, strict=True):
            if card.form:
                messages.append(form_message(self._forms.open(card.form, caller.discord_id, exchange.press)))
            else:
                view = view_of(card.controls, card_ids) if card.controls else None
                messages += await messages_for(card, view, self.command_ids)
        # A lost card that comes after later changes is not the newest.
        is_newest = not exchange.repeats or exchange.repeats.entry == context.hosted.history_length
        if is_newest and has_fight_buttons(cards):
            messages[-1] = messages[-1]._replace(takes_fight_buttons=True)
        return messages

    async def _cards_of(self, action: Action, exchange: Exchange, context: Context) -> list[Card]:
        """Run the action. If it changed anything, its cards are remembered in case they are lost."""
        exchange.lost = await self._lost.find(context, exchange.interaction.created_at)
        history_before = context.hosted.history_length
        try:
            cards = await action(context)
        except Question as question:
            cards = [question.card]
        finally:
            self._update_board(context)
            if context.acted:
                self._lost.forget(context)
        if exchange.acted and exchange.order:
            entry = context.hosted.history_length if context.hosted.history_length != history_before else 0
            change = Change(exchange.order, entry, cards, context.options_are_secret, exchange.form)
            self._lost.remember(context, exchange.repeats or change, exchange.responder)
        return cards

    async def _follow_command(self, exchange: Exchange, order: Order, context: Context) -> list[Card]:
        exchange.order = order
        return exchange.repeats.cards_for_a_repeat() if exchange.repeats else await carry_out(order, context)

    async def _follow_press(self, exchange: Exchange, press: Press, context: Context) -> list[Card]:
        kept = None
        if number := press.parts["kept"]:
            kept = await kept_order(self.store.database, context.hosted.id, int(number))
        exchange.order = order = custom_ids.order_in(press.parts, kept, press.choices)
        exchange.press = press._replace(once_per_user=order.once_per_user)
        if exchange.repeats:
            return exchange.repeats.cards_for_a_repeat()
        if form := exchange.lost_form:
            return [Card("", form=form)]
        self._require_same_campaign(press, order, context)
        self._presses.refuse_duplicate(exchange.press, context.hosted)
        return await carry_out(order, context)

    async def _follow_form(self, exchange: Exchange, opened: OpenForm, context: Context) -> list[Card]:
        opened.read_answers(exchange.interaction)
        exchange.order = order = opened.form.make_order(dict(opened.answers))
        if exchange.repeats:
            return exchange.repeats.cards_for_a_repeat()
        if opened.is_spent:
            raise Refusal(CLOSED)
        if press := opened.press:
            self._require_same_campaign(press, order, context)
            exchange.press = press._replace(once_per_user=press.once_per_user or order.once_per_user)
            if not exchange.press.once_per_user:
                self._presses.refuse_duplicate(press, context.hosted)
        return await carry_out(order, context)

    async def _reopen_form(self, exchange: Exchange) -> list[Message]:
        return [form_message(self._forms.find(_custom_id_of(exchange.interaction), exchange.interaction.user.id))]

    def _require_same_campaign(self, press: Press, order: Order, context: Context) -> None:
        in_its_campaign = press.parts["campaign"] == custom_ids.campaign_tag(context.hosted.id)
        if order.needs_campaign and not in_its_campaign:
            raise Refusal("That button belongs to another campaign than this channel's.")

    def _record_use(self, exchange: Exchange, context: Context, *, cards: list[Card], ids: list[list[str]]) -> None:
        """Record that the form or the control has been used, so that a duplicate is refused."""
        if exchange.form and exchange.spent:
            exchange.form.is_spent = True
        if not (press := exchange.press):
            return
        # A private answer cannot take a public card's place.
        card_is_replaced = press.replaces and (press.card.flags.ephemeral or any(not card.private for card in cards))
        if exchange.spent and not (exchange.form and press.once_per_user):
            self._presses.record(press, context.hosted, card_is_replaced)
        if card_is_replaced:
            self._presses.offer_again(press.card.id, itertools.chain.from_iterable(ids))

    def _update_board(self, context: Context) -> None:
        if deleted := context.deleted:
            if deleted.board:
                self.boards.show(StoppedBoard(deleted.board, Stop.DELETED))
        elif context.acted:
            self.boards.show(context.hosted)

    async def _custom_ids(self, cards: list[Card], context: Context) -> list[list[str]]:
        """The ids of each card's controls. The orders that are too long for theirs are saved in one commit."""
        long_orders: dict[int, str] = {}

        def id_of(control: Button | Menu, place: int) -> str:
            payload = custom_ids.packed(control.order)
            if not payload:
                number = random_id()
                long_orders[number] = msgspec.json.encode(control.order).decode()
                payload = f"#{number}"
            return custom_ids.custom_id(control, place=place, campaign_id=context.hosted.id, payload=payload)

        ids = [[id_of(control, place) for place, control in enumerate(card.controls)] for card in cards]
        if long_orders:
            await self.store.keep_orders(context.server, context.hosted, long_orders)
        return ids

    async def _failure(self, exchange: Exchange, error: Exception) -> list[Message]:
        """A form that did not go through can be opened again with its answers, so nothing has to be typed twice."""
        form = exchange.form
        view = form_button_view("Edit my answers", form.id) if form and not (exchange.spent or form.is_spent) else None
        return await messages_for(explain(error, exchange.acted), view, self.command_ids)

    async def _deliver(self, exchange: Exchange, messages: list[Message]) -> None:
        try:
            await exchange.responder.send(messages)
        except REQUEST_FAILED as error:
            log.warning("Discord did not take a reply: %r", error)
            self._release(exchange)
            await self._apologise(exchange)
        else:
            self._note_seen(exchange)

    async def _apologise(self, exchange: Exchange) -> None:
        done = "That was done and saved, but" if exchange.acted else "Nothing was changed, and"
        hint = " Repeat it to see the card." if exchange.acted and exchange.order and not exchange.repeats else ""
        with suppress(*REQUEST_FAILED):
            await exchange.responder.send([Message(f"{done} Discord would not take the card.{hint}", refusal=True)])
            # Discord has refused this card twice, and its user knows what became of the change.
            if exchange.repeats:
                self._note_seen(exchange)

    def _note_seen(self, exchange: Exchange) -> None:
        if exchange.context and self._lost.is_latest(exchange.context, exchange.responder):
            self._lost.forget(exchange.context)
        if exchange.form and exchange.spent:
            self._forms.close(exchange.form)

    def _release(self, exchange: Exchange) -> None:
        """Let the form or the control behind a lost card be used again, unless a repeat has already come."""
        if exchange.context and self._lost.is_latest(exchange.context, exchange.responder):
            if exchange.form:
                exchange.form.is_spent = False
            if exchange.press:
                self._presses.release(exchange.press, by_form=bool(exchange.form))


def _custom_id_of(interaction: discord.Interaction) -> str:
    return str(dict(interaction.data or {}).get("custom_id"))
