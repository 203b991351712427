"""The demo's simulated server, and the ambush that it opens on."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import discord
import simcord
from simcord.preview import Preview

from bot.app import FAIR_DICE, Sawbones
from bot.serve import quieten_voice_warnings
from bot.storage.store import open_store
from rules.dice import Dice


class Tavern(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    player: simcord.MemberActor

    def page(self, port: int | None = None) -> Preview:
        return self.env.preview(self.channel, viewers=[self.gm, self.player], layout="channel", port=port)


@asynccontextmanager
async def open_tavern(dice: Dice = FAIR_DICE) -> AsyncIterator[Tavern]:
    quieten_voice_warnings()
    with tempfile.TemporaryDirectory() as folder:
        async with (
            open_store(Path(folder, "demo.db")) as store,
            simcord.run(Sawbones(store, dice, shard_count=1), settle_timeout=60) as env,
        ):
            env.backend.bot_user.name = "Sawbones"
            guild = env.create_guild("The Old World")
            manager = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))
            channel = guild.create_text_channel("table", topic="Try /treat amputation, /status character:Hans or /help")
            gm = guild.add_member(env.create_user("GM"), roles=[manager])
            yield Tavern(env, channel, gm, guild.add_member(env.create_user("Player")))


async def stage_ambush(tavern: Tavern) -> None:
    _, channel, gm, player = tavern
    cast: dict[str, dict[str, object]] = {
        "Hans": {"profile": "4 41 30 4 4 8 35 1 31 27 30 38 30 26", "fate": 2, "player": player},
        "Greta": {"profile": "4 33 42 3 3 7 44 1 38 30 35 33 31 40", "fate": 1},
        "Erich": {"profile": "4 28 25 3 3 6 32 1 61 35 55 41 40 33", "skills": "Heal Wounds, Surgery"},
    }
    for name, options in cast.items():
        await gm.slash(channel, "character add", name=name, **options)
    await gm.slash(channel, "hit", character="Greta", damage=8, attack_roll=24)
    await gm.slash(channel, "hit", character="Hans", damage=14, attack_roll=39)
    await gm.slash(channel, "injury", kind="severed")
    await gm.slash(channel, "treat staunch", roll=31)
