"""`sawbones backup` and `sawbones restore`."""

import asyncio
import json
import signal

from rules.gametime import FIRST_MORNING
from tests.process.kit import assert_gave_up, assert_whole, wounds
from tests.standin.host import query


async def test_a_backup_taken_under_load_is_one_moment_and_can_be_restored(host, table):
    backup, steps = host.folder / "größe Kopie.db", 0
    await table.gm("damage", character="Hans", wounds=5)
    copying = asyncio.create_task(host.run("backup", backup))
    while not copying.done():
        await table.gm("advance", minutes=1)
        steps += 1
    assert copying.result().code == 0, copying.result()
    assert_whole(backup)
    ((world, lines),) = query(backup, "SELECT world, (SELECT count(*) FROM history) FROM campaigns")
    now = json.loads(world).get("now", FIRST_MORNING)
    assert now == (await table.gm.campaign())["now"] - 60 * (steps - (lines - 2))

    # A crash leaves a log behind, which must not be replayed into the restored file.
    await table.gm("damage", character="Hans", wounds=5)
    await host.bot.stop(signal.SIGKILL)
    restoring = await host.run("restore", backup)
    assert restoring.code == 0, restoring
    await host.start()
    assert (await wounds(table), (await table.gm.campaign())["now"]) == (15, now)
    (replaced,) = host.folder.glob("bot.db.replaced-*[0-9]")
    assert replaced.name in restoring.log
    ((state,),) = query(replaced, "SELECT state FROM characters")
    assert json.loads(state)["pools"][0]["wounds"] == 10


async def test_nothing_in_use_is_overwritten(host, table):
    assert (await host.run("backup", "copy.db")).code == 0
    await table.gm("damage", character="Hans", wounds=5)
    assert_gave_up(await host.run("restore", "copy.db"), "already running")
    assert_gave_up(await host.run("backup", host.database), "already exists")
    assert await wounds(table) == 15
