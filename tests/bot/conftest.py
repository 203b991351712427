import pytest

pytest.register_assert_rewrite("tests.bot.kit", "tests.bot.replies")

from tests.bot.kit import open_table  # noqa: E402


@pytest.fixture
async def table(request):
    """With the party seated, unless the test asks for `empty` too."""
    async with open_table(party="empty" not in request.fixturenames) as table:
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
