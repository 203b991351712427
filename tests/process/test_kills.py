"""SIGKILL under concurrent writes. `SAWBONES_KILLS=100 pytest -s tests/process/test_kills.py` is the long form."""

import asyncio
import itertools
import os
import random
import shutil
import signal
from collections import Counter

from rules.gametime import DAY, FIRST_MORNING
from tests.process.kit import assert_whole
from tests.standin.host import query
from tests.standin.table import Table, answer_to

KILLS = int(os.environ.get("SAWBONES_KILLS", "5"))
SERVERS, WRITERS_EACH = 4, 3
OGRES, FIRST_WOUNDS = ["Ogre 1", "Ogre 2", "Ogre 3"], 9
CHANGES_TO_SET_UP = 1 + len(OGRES)


class Ledger:
    """What one server was asked. A day's rest moves the clock and heals three ogres; a band is three new rows."""

    def __init__(self, table):
        self.table, self.rests, self.bands = table, [], {}
        self._numbers = itertools.count()

    async def set_up(self):
        await self.table.invite()
        await self.table.gm("character add", name="Ogre", count=len(OGRES), wounds=999, toughness=0)
        for name in OGRES:
            await self.table.gm("gm set", character=name, wounds=FIRST_WOUNDS)

    async def write(self, chance):
        if chance.random() < 0.5:
            self.rests.append(reply := await self.table.gm.send("rest"))
        else:
            name = f"Band{next(self._numbers)}"
            reply = self.bands[name] = await self.table.gm.send(
                "character add", name=name, count=3, wounds=5, toughness=3
            )
        assert (await answer_to(reply)).public, reply

    async def found(self):
        """The days rested and the bands added, once each is seen to be whole."""
        campaign = await self.table.gm.campaign()
        characters, days = campaign["characters"], (campaign["now"] - FIRST_MORNING) / DAY
        assert [characters[name]["pools"][0]["wounds"] for name in OGRES] == [FIRST_WOUNDS + days] * len(OGRES)
        bands = Counter(name.split()[0] for name in characters if name not in OGRES)
        assert set(bands.values()) <= {3}
        return int(days), set(bands)

    async def check(self, wreck):
        days, bands = await self.found()
        rests = sum(reply.answered.is_set() for reply in self.rests)
        added = {name for name, reply in self.bands.items() if reply.answered.is_set()}
        assert rests <= days <= len(self.rests)
        assert added <= bands <= self.bands.keys()

        saved = days + len(bands)
        numbers = [(number + 1,) for number in range(CHANGES_TO_SET_UP + saved)]
        ours = "WHERE campaign = (SELECT id FROM campaigns WHERE server = ?) ORDER BY 1"
        assert query(wreck, f"SELECT number FROM history {ours}", self.table.id) == numbers
        assert query(wreck, f"SELECT history_number FROM undo {ours}", self.table.id) == numbers[-100:]
        for _ in range(undone := min(saved, 100)):
            await self.table.gm("undo")
        days, bands = await self.found()
        assert days + len(bands) == saved - undone
        return Counter(sent=len(self.rests) + len(self.bands), answered=rests + len(added), saved=saved)


async def write_until_killed(host, ledgers, chance):
    enough, answers, wanted = asyncio.Event(), itertools.count(1), chance.randint(1, 120)

    async def keep_writing(ledger):
        while True:
            await ledger.write(chance)
            if next(answers) == wanted:
                enough.set()

    async with asyncio.TaskGroup() as group:
        writers = [group.create_task(keep_writing(ledger)) for ledger in ledgers * WRITERS_EACH]
        await enough.wait()
        await asyncio.sleep(chance.uniform(0, 0.005))
        host.bot.send(signal.SIGKILL)
        for writer in writers:
            writer.cancel()
    assert (await host.bot.ended()).code == -signal.SIGKILL


def copy_of_the_wreck(host):
    """Opening the file itself would recover it, and that is the bot's job."""
    folder = host.folder / "wreck"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for file in host.folder.glob(f"{host.database.name}*"):
        shutil.copy(file, folder)
    return folder / host.database.name


async def test_what_was_answered_survives_and_nothing_is_half_done(host):
    chance, tally = random.Random(1986), Counter()
    await host.start()
    for _ in range(KILLS):
        ledgers = [Ledger(Table(host.discord)) for _ in range(SERVERS)]
        await asyncio.gather(*(ledger.set_up() for ledger in ledgers))
        await write_until_killed(host, ledgers, chance)
        assert_whole(wreck := copy_of_the_wreck(host))
        await host.start()
        tally += sum(await asyncio.gather(*(ledger.check(wreck) for ledger in ledgers)), Counter())
    assert tally["sent"] > tally["answered"] > 0, "the kills should fall among commands under way"
    print(f"\n{KILLS} kills: {dict(tally)}")
