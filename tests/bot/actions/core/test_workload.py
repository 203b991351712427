import asyncio
import threading

import pytest

from bot.actions.core import workload
from rules.timeline import loop
from tests.bot.buttons import CANCEL, CONFIRM

TROLLS = "/character add name:Troll wounds:999 toughness:3 count:50"


@pytest.fixture
def threads(table):
    """The threads in which dice have been thrown."""
    threads = set()

    class Chance:
        def random(self):
            threads.add(threading.current_thread())
            return 0

    table.dice.chance = Chance()
    return threads


@pytest.mark.parametrize(
    ("setup", "line", "on_the_loop"),
    [
        ("/party", "/fall yards:3 character:party", True),
        (TROLLS, "/fall yards:3 character:Troll 1", True),
        (TROLLS, "/fall yards:3 character:Troll 1-50", False),
        ("/gm effect character:Hans note:Fire loses:D4", "/round", True),
        ("/gm effect character:Hans note:Fire loses:D4", "/round count:4", False),
    ],
)
async def test_only_heavy_orders_leave_the_event_loop(gm, threads, setup, line, on_the_loop):
    assert (await gm(setup, line)).changed
    assert threads == {threading.current_thread()} if on_the_loop else threads - {threading.current_thread()}


async def test_every_use_of_the_store_works_from_a_thread(gm, owner, monkeypatch):
    monkeypatch.setattr(workload, "_is_light", lambda order, campaign: False)
    before = await gm.state()
    assert "Undone: Hans" in await gm("/damage wounds:3 character:Hans", "/undo", "/history")
    await gm.press(await gm("/campaign import", file=("campaign.json", await gm.export())), CANCEL)
    await owner.press(await owner("/forget-me"), CONFIRM)
    assert (await gm.imports(before)).changed
    await gm.press(await gm("/campaign delete"), CONFIRM)
    assert not (await gm.state())["characters"]


async def test_too_much_time_at_once_is_refused_with_a_length_that_works(gm, monkeypatch):
    monkeypatch.setattr(loop, "MAX_WORK", 5000)
    await gm("/character add name:Troll wounds:999 toughness:3 count:1", "/gm effect character:Troll 1 note:F loses:1")
    await gm.is_refused("/round count:900", because="by 13 minutes or less")
    assert "921/999 W" in await gm("/round count:78", "/status character:Troll 1")
    await gm("/gm set character:Troll 1 insanity:1", "/round count:100", "/round count:100")
    await gm.is_refused("/undo character:Troll 1", because="Too many rounds")


async def test_heavy_orders_leave_threads_free_for_looking_up_discords_address():
    release = threading.Event()
    heavy = [asyncio.create_task(workload.in_thread(release.wait)) for _ in range(40)]
    await asyncio.sleep(0)
    try:
        # The default executor, in which aiohttp resolves host names.
        assert await asyncio.wait_for(asyncio.to_thread(str, "free"), 5) == "free"
    finally:
        release.set()
        await asyncio.gather(*heavy)


async def test_a_cancelled_command_keeps_its_lock_until_its_thread_has_ended():
    started, release, lock = threading.Event(), threading.Event(), asyncio.Lock()

    async def command():
        async with lock:
            await workload.in_thread(lambda: (started.set(), release.wait()))

    running = asyncio.create_task(command())
    await asyncio.to_thread(started.wait)
    running.cancel()
    await asyncio.wait([running], timeout=0.05)
    was_locked = lock.locked()
    release.set()
    await asyncio.wait([running])
    assert was_locked and running.cancelled() and not lock.locked()
