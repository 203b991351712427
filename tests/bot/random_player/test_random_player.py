"""Each seed is one game. For a longer run set `SAWBONES_SEEDS=0-199`, or `SAWBONES_STEPS` for longer games."""

import os

import pytest

from bot.storage.store import open_store
from tests.bot.random_player.game import Game, play, shrink
from tests.bot.random_player.invariants import Fault

FIRST_SEED, _, LAST_SEED = os.environ.get("SAWBONES_SEEDS", "0-5").partition("-")
STEPS = int(os.environ.get("SAWBONES_STEPS", "100"))


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "test.db") as store:
        yield store


@pytest.mark.parametrize("seed", range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1))
async def test_pressing_what_is_offered_breaks_no_invariant(store, seed):
    game = await Game.begin(store)
    try:
        await play(game, seed, STEPS)
    except Fault as fault:
        pytest.fail(await shrink(store, game.steps, fault))
