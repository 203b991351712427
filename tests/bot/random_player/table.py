"""A table that hands orders straight to the real actions, which is many times quicker than a simulated Discord."""

import inspect
import random
import re
from dataclasses import replace
from functools import cache, partial
from types import SimpleNamespace
from typing import NamedTuple, get_args

import msgspec
from discord import AppCommandOptionType, app_commands

from bot.actions import carry_out
from bot.actions.campaign.transfer import prepare_import
from bot.actions.core.context import Caller, Context, Question
from bot.cards.core.prompts import refusal_card
from bot.cogs import COGS
from bot.cogs.options import OneOf
from bot.orders.base import Order
from bot.parsing.exports import write_export
from bot.storage.store import Store
from rules.campaign import Campaign
from rules.errors import Refusal

GM = "GM"
SEATS = {GM: 1, "Anna": 2, "Ben": 3}
PLAYERS = [seat for seat in SEATS if seat != GM]
_CHANNEL = 1


class Answer(NamedTuple):
    """What came of one order. `order` is None if it was refused before it became one."""

    seat: str
    order: Order | None
    cards: list
    before: Campaign
    after: Campaign
    log: list = []
    acted: bool = False
    export_changed: bool = False
    # Whether the action was abandoned for a question.
    asked: bool = False

    @property
    def refused(self):
        return any(card.refusal for card in self.cards)

    @property
    def form(self):
        return next((card.form for card in self.cards if card.form), None)

    @property
    def text(self):
        return "\n".join(map(text_of, self.cards))


def text_of(card):
    return "\n".join([card.title, *card.lines, *(line for section in card.sections for line in section.lines)]).strip()


class _UnsavedStore(Store):
    """Reads the real history, and writes only to the copy of the server that it is given."""

    async def commit(self, server, change, *also):
        server.people |= change.newcomers
        server.campaigns[change.hosted.channel] = outcome = change.outcome()
        return outcome

    async def scrub(self):
        pass


class Table:
    def __init__(self, store, server):
        self.store, self.server = store, server
        self.chance = random.Random(0)

    @property
    def campaign(self):
        return self.server.campaign_in(_CHANNEL).campaign

    def export(self):
        return write_export("", self.campaign, self.server.discord_ids())

    def copy(self, *, empty=False):
        """A table on which to try orders, and which saves nothing."""
        campaigns = {} if empty else dict(self.server.campaigns)
        server = replace(self.server, people=dict(self.server.people), campaigns=campaigns)
        return Table(_UnsavedStore(self.store.database), server)

    def seat_of(self, character):
        discord_id = self.server.discord_ids().get(character.owner)
        return next((seat for seat in SEATS if SEATS[seat] == discord_id), None)

    async def type(self, seat, line):
        try:
            order = await _order_of(line)
        except Refusal as refusal:
            return self._refused(seat, refusal)
        return await self.send(seat, order, typed=True)

    async def submit(self, seat, form, answers):
        try:
            order = form.make_order(dict(answers))
        except Refusal as refusal:
            return self._refused(seat, refusal)
        return await self.send(seat, order)

    async def send(self, seat, order, *, typed=False):
        context, before, export, asked = self._context(seat, typed), self.campaign, self.export(), False
        try:
            cards = await carry_out(order, context)
        except Question as question:
            cards, asked = [question.card], True
        except Refusal as refusal:
            cards = [refusal_card(refusal)]
        log = context.scene.log if context.acted else []
        return Answer(seat, order, cards, before, self.campaign, log, context.acted, self.export() != export, asked)

    async def import_file(self, data):
        async def download():
            return data

        context = self._context(GM, typed=True)
        action = await prepare_import(len(data), download, context)
        await action(context)

    def _context(self, seat, typed):
        caller = Caller(SEATS[seat], seat, frozenset(), seat == GM, _CHANNEL, (_CHANNEL,), typed)
        return Context(self.store, self.server, caller, dice=partial(self.chance.randint, 1))

    def _refused(self, seat, refusal):
        return Answer(seat, None, [refusal_card(refusal)], self.campaign, self.campaign)


def as_posted(order):
    """The order as it comes back from a button, which stores it encoded."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(order), type=type(order))


class _OrderTaker:
    """Stands in for the dispatcher."""

    async def submit(self, interaction, order):
        interaction.order = order


@cache
def _commands():
    cogs = [cog(_OrderTaker()) for cog in COGS]
    groups = [cog.app_command or cog for cog in cogs]
    found = (
        each
        for group in groups
        for each in (group.walk_commands() if isinstance(group, app_commands.Group) else group.walk_app_commands())
    )
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


async def _order_of(line):
    """The order that the real command makes of a typed line."""
    name, *pairs = re.split(r" ([a-z_]+):", line.removeprefix("/"))
    command, typed = _commands()[name], dict(zip(pairs[::2], pairs[1::2], strict=True))
    options = {
        each.name: await _value_of(each, typed[each.display_name])
        for each in command.parameters
        if each.display_name in typed
    }
    interaction = SimpleNamespace(namespace=options.items())
    await command.callback(command.binding, interaction, **options)
    return interaction.order


async def _value_of(option, text):
    if option.type is AppCommandOptionType.integer:
        return int(text)
    if option.type is AppCommandOptionType.boolean:
        return text == "True"
    choices = _choices_in(inspect.signature(option.command.callback).parameters[option.name].annotation)
    return await choices.transform(None, text) if choices else text


def _choices_in(annotation):
    if isinstance(annotation, OneOf):
        return annotation
    return next(filter(None, map(_choices_in, get_args(annotation))), None)
