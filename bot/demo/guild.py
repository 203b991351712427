"""The demo's simulated server: one channel, a GM, four players and the bot."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from discord.app_commands import AppCommand, AppCommandGroup, Argument

from bot.app import Sawbones
from bot.discord_io import custom_ids
from bot.orders.base import Order
from bot.serve import quieten_voice_warnings
from bot.storage.pending import kept_order
from bot.storage.store import Store, open_store
from rules.campaign.character import Character
from rules.dice import Dice
from rules.views import PlayersView

Person = simcord.MemberActor

_PLAYERS = ("Player", "Ann", "Bob", "Cat")


@dataclass(frozen=True)
class Command:
    """A slash command as Discord knows it, under its whole name, such as `treat amputation`."""

    name: str
    description: str
    options: dict[str, Argument]


@dataclass(frozen=True)
class Guild:
    simulator: simcord.Env
    store: Store
    id: int
    channel: simcord.ChannelHandle
    gm: Person
    players: list[Person]
    roles: list[simcord.RoleHandle]
    commands: dict[str, Command]
    # The commands in a user's context menu.
    user_menus: list[str]

    @property
    def people(self) -> dict[str, Person]:
        return {person.name: person for person in (self.gm, *self.players)}

    @property
    def names(self) -> dict[int, str]:
        """The name of each user, role and channel, by its id."""
        everything: list[Person | simcord.RoleHandle] = [*self.people.values(), *self.roles]
        return {each.id: each.name for each in everything} | {self.channel.id: self.channel.name or ""}

    async def campaign(self) -> PlayersView:
        return (await self.store.peek(self.id)).campaign_in(self.channel.id).view

    async def order_of(self, button_id: str) -> Order | None:
        if not (parts := custom_ids.TEMPLATE.fullmatch(button_id)):
            return None
        hosted = (await self.store.peek(self.id)).campaign_in(self.channel.id)
        kept = await kept_order(self.store.database, hosted.id, int(parts["kept"])) if parts["kept"] else None
        return custom_ids.order_in(parts, kept, choices=())

    async def character_of(self, person: Person) -> Character | None:
        owner = (await self.store.peek(self.id)).people.get(person.id)
        return next(iter((await self.campaign()).those(lambda each: owner and each.owner == owner)), None)


def _commands_under(parent: AppCommand | AppCommandGroup, name: str) -> Iterator[Command]:
    subcommands = [each for each in parent.options if isinstance(each, AppCommandGroup)]
    for subcommand in subcommands:
        yield from _commands_under(subcommand, f"{name} {subcommand.name}")
    if not subcommands:
        options = {each.name: each for each in parent.options if isinstance(each, Argument)}
        yield Command(name, parent.description, options)


@asynccontextmanager
async def open_guild(dice: Dice) -> AsyncIterator[Guild]:
    quieten_voice_warnings()
    with tempfile.TemporaryDirectory() as folder:
        async with open_store(Path(folder, "demo.db")) as store:
            bot = Sawbones(store, dice)
            async with simcord.run(bot, settle_timeout=60) as env:
                server = env.create_guild("The Old World")
                managers = server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
                synced = await bot.tree.fetch_commands()
                slash_commands = [each for each in synced if each.type is discord.AppCommandType.chat_input]
                yield Guild(
                    simulator=env,
                    store=store,
                    id=server.id,
                    channel=server.create_text_channel("table"),
                    gm=server.add_member(env.create_user("GM"), roles=[managers]),
                    players=[server.add_member(env.create_user(name)) for name in _PLAYERS],
                    roles=[managers],
                    commands={each.name: each for root in slash_commands for each in _commands_under(root, root.name)},
                    user_menus=[each.name for each in synced if each.type is discord.AppCommandType.user],
                )
