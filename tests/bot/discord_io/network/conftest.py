"""The bot runs in this process, with the stand-in Discord at its other end."""

import asyncio

import discord
import pytest
import yarl

from bot.app import Sawbones
from bot.storage.store import open_store
from tests.standin.payloads import TOKEN
from tests.standin.server import Discord
from tests.standin.table import Table
from tests.standin.waiting import until


@pytest.fixture
async def bot(tmp_path, monkeypatch, standin):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{standin.port}/api/v10")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(standin.gateway.url))
    earlier_tasks = asyncio.all_tasks()
    async with open_store(tmp_path / "bot.db") as store, Sawbones(store) as bot:
        running = asyncio.create_task(bot.start(TOKEN))
        await until(lambda: standin.gateway.sessions and bot.dispatcher.command_ids)
        yield bot
        await bot.dispatcher.close()
        running.cancel()
    # discord.py leaves its wait for more servers pending, and an older pytest-asyncio closes the loop on it.
    left_over = asyncio.all_tasks() - earlier_tasks - {asyncio.current_task()}
    for task in left_over:
        task.cancel()
    await asyncio.gather(*left_over, return_exceptions=True)


@pytest.fixture
async def standin():
    async with Discord() as standin:
        yield standin


@pytest.fixture
async def table(bot, standin):
    table = await Table(standin).invite()
    await table.gm("character add", name="Hans", wounds=20, toughness=3, player=table.ann)
    return table


@pytest.fixture
def lock(bot, table):
    """Whoever holds it keeps the table's commands waiting."""
    return bot.store.lock(int(table.id))
