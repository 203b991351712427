import asyncio

import pytest

pytest.register_assert_rewrite("tests.bot.kit", "tests.bot.replies")

from tests.bot.kit import open_table, saved_database  # noqa: E402


@pytest.fixture(scope="session")
def databases():
    """By whether the party is seated."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return {party: runner.run(saved_database(party)) for party in (False, True)}


@pytest.fixture
async def table(request, databases):
    """With the party seated, unless the test asks for `empty` too."""
    async with open_table(party=False, database=databases["empty" not in request.fixturenames]) as table:
        yield table


@pytest.fixture
def empty():
    """Nobody has typed anything yet."""


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def owner(table):
    return table.owner


@pytest.fixture
def bystander(table):
    return table.bystander
