import os

import pytest

from tests.process.kit import seat
from tests.standin.host import Host
from tests.standin.payloads import TOKEN
from tests.standin.server import Discord


@pytest.fixture
async def host(tmp_path):
    """Nothing runs yet. Whatever a test does, no process may print a traceback or the token."""
    if os.name != "posix":
        pytest.skip("the real process is driven with POSIX signals")
    async with Discord() as discord, Host(discord, tmp_path) as host:
        yield host
    for process in host.processes:
        assert "Traceback" not in process.log, process.log
        assert TOKEN not in process.log


@pytest.fixture
async def table(host):
    """The bot is running, and Ann's Hans has all of his 20 W."""
    await host.start()
    return await seat(host)
