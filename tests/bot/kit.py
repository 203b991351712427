"""A table in a simulated Discord: the real bot, a GM, the player who owns Hans, and a bystander."""

import asyncio
import json
import logging
import os
import random
import re
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
import msgspec
import simcord

from bot.app import Sawbones
from bot.discord_io import boards, custom_ids, responder
from bot.storage.campaigns import load_server
from bot.storage.pending import kept_order
from bot.storage.store import open_store
from tests.bot.buttons import CONFIRM
from tests.bot.replies import Reply, Shown
from tests.standin.forms import answers_to

HANS = "4 41 30 4 5 8 35 1 31 27 30 38 30 26"
_UPDATE_MESSAGE = 7
# Where there is such a folder, no test waits for the disk. The process tests use a real one.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
_READ_AS = {discord.AppCommandOptionType.integer: int, discord.AppCommandOptionType.boolean: "True".__eq__}


class Dice:
    """The faces in `loaded` fall first. Then every die falls at `share` of its sides, or else by a seeded chance."""

    def __init__(self):
        self.loaded, self.share, self.chance = [], None, random.Random(1)

    def __call__(self, sides):
        if self.loaded:
            assert self.loaded[0] <= sides, f"a D{sides} was thrown for the face {self.loaded[0]}"
            return self.loaded.pop(0)
        return 1 + int(sides * (self.chance.random() if self.share is None else self.share))


class Seat:
    """Someone in a channel. Call them with a command as it is typed; a keyword gives a value that cannot be typed."""

    def __init__(self, table, member, channel):
        self.table, self.member, self.channel = table, member, channel

    def at(self, channel):
        return Seat(self.table, self.member, channel)

    async def __call__(self, line, *more, **values):
        """Every command must be accepted. The keywords and the reply are the last one's."""
        reply = await self.tries(line, **{} if more else values)
        assert not reply.refused, (line, reply)
        return await self(*more, **values) if more else reply

    async def is_refused(self, line, *, because, **values):
        """`because` is a phrase of the reason."""
        reply = await self.tries(line, **values)
        assert reply.is_refusal(because), (line, reply)
        return reply

    async def tries(self, line, dice=(), **values):
        name, options = self.table.parse(line)
        return await self.table.watch(self, self.member.slash(self.channel, name, **options | values), dice)

    async def press(self, reply, wanted, dice=()):
        """The press must be accepted."""
        answer = await self.tries_pressing(reply, wanted, dice)
        assert not answer.refused, (wanted, answer)
        return answer

    async def cannot_press(self, reply, wanted, *, because):
        answer = await self.tries_pressing(reply, wanted)
        assert answer.is_refusal(because), (wanted, answer)
        return answer

    async def tries_pressing(self, reply, wanted, dice=()):
        """`wanted` is a matcher from `buttons`, or the start of a menu entry's label."""
        assert reply.offers(wanted), (wanted, reply)
        return await self.use(*reply.choice(wanted), dice=dice)

    async def choose(self, reply, menu, *labels, dice=()):
        """The choice must be accepted."""
        answer = await self.tries_choosing(reply, menu, *labels, dice=dice)
        assert not answer.refused, (labels, answer)
        return answer

    async def tries_choosing(self, reply, menu, *labels, dice=()):
        """Choose these entries at once. `menu` is a matcher, or the start of a placeholder."""
        card, control = reply.menu(menu)
        values = {option["label"]: option["value"] for option in control["options"]}
        return await self.use(card, control, [values[label] for label in labels], dice)

    async def use(self, card, control, value, dice=()):
        """Press as a slow or a dishonest client would: the card need not offer this control or this value.

        `value` is None for a button, and one value or a list of them for a menu.
        """
        message, custom_id = simcord.ResponseMessage(self.table.env, card.message), control["custom_id"]
        values = [value] if isinstance(value, str) else value
        if values is None:
            press = partial(self.member.click, message, custom_id=custom_id)
        else:
            press = partial(self.member.select, message, values, custom_id=custom_id)
        with _showing(card.message, control, values):
            return await self.table.watch(self, press(), dice)

    async def fill(self, reply, answers=(), /, dice=(), **more):
        """Send the form that a reply opened. Name fields by key or label, and a menu's entry by its label.

        The other fields keep their defaults.
        """
        assert reply.form, reply
        values = answers_to(reply.form.modal, dict(answers) | more)
        return await self.table.watch(self, self.member.submit_modal(reply.form, values), dice)

    async def context_menu(self, name, target):
        """Pick a command from the menu of another seat's user."""
        return await self.table.watch(self, self.member.context_menu(self.channel, name, target.member), dice=())

    async def suggestions(self, line, option, typed=""):
        name, options = self.table.parse(line)
        choices = await self.member.autocomplete(self.channel, name, option, typed, **options)
        self.table.check_log()
        assert len(choices) <= 25
        assert all(1 <= len(choice[key]) <= 100 for choice in choices for key in ("name", "value"))
        return [choice["value"] for choice in choices]

    async def export(self):
        (data,) = (await self("/campaign export")).files.values()
        return data

    async def state(self):
        """The whole campaign, as a GM can read it."""
        return json.loads(await self.export())

    async def imports(self, data):
        data = data if isinstance(data, bytes) else json.dumps(data).encode()
        reply = await self.tries("/campaign import", file=("campaign.json", data))
        return await self.tries_pressing(reply, CONFIRM) if reply.offers(CONFIRM) else reply


@contextmanager
def _showing(message, control, values):
    """Put a control on a message for as long as it takes to use it, since simcord presses only what is there."""
    real = message.components
    there = [each for row in real for each in row["components"] if each["custom_id"] == control["custom_id"]]
    if there and (values is None or set(values) <= {option["value"] for option in there[0]["options"]}):
        yield
        return
    if values is not None:
        control = control | {"options": [{"label": "Chosen", "value": value} for value in values]}
    message.components = borrowed = [{"type": 1, "components": [control]}]
    embeds = list(message.embeds)
    yield
    if message.components is borrowed or (message.components and message.embeds == embeds):
        message.components = real


async def _linger(turns):
    """Outlast simcord's next look at the bot's tasks. If one has only just ended by then, it pauses for 50 ms."""
    for _ in range(turns):
        await asyncio.sleep(0)


def _spare_simcord_its_pauses(bot):
    """simcord waits for one of the bot's tasks to end, or else for 50 ms. These listeners end when the work does.

    Without them it would wait in vain after a command that ended at once, and after the sweep, whose task never ends.
    """
    sweep, swept = bot.store.sweep, asyncio.Event()

    async def sweep_and_tell(*arguments):
        try:
            await sweep(*arguments)
        finally:
            swept.set()

    @bot.listen()
    async def on_ready():
        await swept.wait()

    @bot.listen()
    async def on_interaction(_):
        await _linger(16)  # Well past a quick command and its own lingering.

    bot.store.sweep = sweep_and_tell


class Table(logging.Handler):
    def __init__(self, path):
        super().__init__(logging.WARNING)
        self.path, self.dice, self.complaints, self.sent = path, Dice(), [], []
        self.running = AsyncExitStack()

    def emit(self, record):
        if record.levelno >= logging.ERROR or record.name.startswith("bot"):
            self.complaints.append(self.format(record))

    def check_log(self):
        assert not self.complaints, "\n".join(self.complaints)

    async def new_bot(self):
        await self.running.aclose()
        self.store = await self.running.enter_async_context(open_store(self.path))
        self.bot = Sawbones(self.store, self.dice)
        _spare_simcord_its_pauses(self.bot)
        return self.bot

    async def restart(self):
        await self.env.restart_bot(await self.new_bot())

    def new_server(self):
        """Its GM has Manage Server, and its two players have nothing."""
        guild = self.env.create_guild()
        manager = guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        channel = guild.create_text_channel("table")
        roles = {"gm": [manager], "owner": [], "bystander": []}
        return [Seat(self, guild.add_member(self.env.create_user(name), roles=roles[name]), channel) for name in roles]

    def thread(self, parent):
        thread = self.env.backend.create_thread(parent.id, "aside", self.gm.member.id)
        return simcord.ChannelHandle(self.env, parent.guild, thread)

    async def seat_party(self):
        """Hans (T 5, W 8) is the owner's, Greta the healer the bystander's, and Erich the surgeon an NPC."""
        await self.owner(f"/character add name:Hans profile:{HANS} fate:2")
        await self.bystander("/character add name:Greta wounds:7 toughness:3 dex:40 int:50 skills:Heal Wounds")
        await self.gm("/character add name:Erich wounds:6 toughness:3 dex:61 int:55 skills:Heal Wounds, Surgery")

    @property
    def commands(self):
        leaves = (each for each in self.bot.tree.walk_commands() if isinstance(each, discord.app_commands.Command))
        return {command.qualified_name: command for command in leaves}

    def parse(self, line):
        name, *pairs = re.split(r" ([a-z_]+):(?!//)", line.removeprefix("/"))
        kinds = {option.display_name: option.type for option in self.commands[name].parameters}
        given = zip(pairs[::2], pairs[1::2], strict=True)
        return name, {option: _READ_AS.get(kinds[option], str)(value) for option, value in given}

    async def on_disk(self, server_id):
        return await load_server(self.store.database, server_id)

    async def with_orders(self, card, server_id):
        """Add what it takes to read a card's controls, before a later command changes it."""
        games = (await self.store.peek(server_id)).campaigns.values()
        by_tag = {custom_ids.campaign_tag(game.id): game for game in games}
        long_orders, game = {}, None
        for parts in filter(None, (custom_ids.TEMPLATE.fullmatch(each["custom_id"]) for each in card.controls)):
            game = by_tag.get(parts["campaign"])
            if game and parts["kept"]:
                long_orders[parts.string] = await kept_order(self.store.database, game.id, int(parts["kept"]))
        names = {each.id: each.name for each in game.campaign.characters.values()} if game else {}
        return card._replace(long_orders=long_orders, names=names)

    def only_reset_a_menu(self, since):
        answers = [request.json for request in self.env.http_requests[since:] if request.path.endswith("/callback")]
        return any(
            answer and answer["type"] == _UPDATE_MESSAGE and "embeds" not in answer["data"] for answer in answers
        )

    async def watch(self, seat, interaction, dice):
        """Run one interaction, and check all that must hold after any."""
        server_id, self.dice.loaded = seat.channel.guild.id, list(dice)
        before = _saved(await self.store.peek(server_id))
        published = msgspec.json.encode([game.campaign for game in before[1].values()])
        self.sent.clear()
        requests_before = len(self.env.http_requests)
        result = await interaction
        self.check_log()
        assert result.acknowledged
        assert not self.dice.loaded, "some loaded dice were never thrown"
        assert published == msgspec.json.encode([game.campaign for game in before[1].values()]), "changed in place"
        after = _saved(await self.store.peek(server_id))
        assert after == _saved(await self.on_disk(server_id)), "memory and the database differ"
        if result.modal:
            assert after == before
            return Reply([], form=result)
        messages = list(filter(None, [result.response, *result.followups]))
        if result.followups and self.only_reset_a_menu(requests_before):
            del messages[0]  # The card with the menu, which was edited only to reset it.
        backend = self.env.backend
        cards = [Shown.of(backend.get_message(each.channel_id, each.id), backend.cdn) for each in messages]
        cards = [await self.with_orders(card, server_id) for card in cards]
        reply = Reply(cards, refused=self.sent[0].refusal, changed=after != before)
        assert cards
        assert not reply.refused or (reply.private and not reply.changed), reply
        return reply


def _saved(server):
    games = {channel: game for channel, game in server.campaigns.items() if game.saved}
    return dict(server.people), games, {channel: list(game.campaign.characters) for channel, game in games.items()}


@asynccontextmanager
async def open_table(party=True, database=b""):
    """`database` is the file to start from. simcord gives out the same ids each time, so its server is this one."""
    send = responder.Responder.send

    async def noting(self, messages):
        table.sent += messages
        await send(self, messages)
        await _linger(4)

    async with AsyncExitStack() as stack:
        table = Table(Path(stack.enter_context(TemporaryDirectory(dir=_IN_MEMORY)), "test.db"))
        table.path.write_bytes(database)
        stack.push_async_callback(table.running.aclose)
        stack.enter_context(patch.object(responder.Responder, "send", noting))
        # However busy the machine is, an answer keeps its shape.
        stack.enter_context(patch.object(responder, "SECONDS_BEFORE_DEFERRING", 600))
        stack.enter_context(patch.object(boards, "SECONDS_BETWEEN_EDITS", 0))
        logging.getLogger().addHandler(table)
        stack.callback(logging.getLogger().removeHandler, table)
        # Not `simcord.run`, which must end in the task that began it, as a fixture cannot.
        table.env = simcord.Env(await table.new_bot(), settle_timeout=120)
        await table.env.start()
        stack.push_async_callback(table.env.shutdown)
        table.gm, table.owner, table.bystander = table.new_server()
        if party:
            await table.seat_party()
        yield table
        table.check_log()


async def saved_database(party):
    """The file as a new table leaves it. To start from this is quicker than to migrate and to seat the party again."""
    async with open_table(party) as table:
        await table.running.aclose()
        return table.path.read_bytes()
