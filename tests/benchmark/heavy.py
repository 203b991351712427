"""The heaviest inputs known, each of which must leave other servers answered. A refusal is a fair answer to one.

To add one, write a function that sets up a new server and returns the step to time, and list it in `HEAVY`.
"""

import json
from functools import partial

from tests.benchmark import campaigns
from tests.benchmark.cases import step
from tests.standin.payloads import snowflake


async def _trolls(table, count, effects):
    """Each has an effect for each of these sets of options."""
    await table.gm("character add", name="Troll", count=1, wounds=999, toughness=3)
    for number, options in enumerate(effects):
        await table.gm("gm effect", character="Troll 1", note=f"Effect {number}", **options)
    await campaigns.fill(table, count, ["Troll 1"])


def _confirmed(command, **options):
    return lambda table: table.gm.confirmed(command, **options)


async def odds_of_many_fires(table):
    await _trolls(table, 30, [{"loses": "10D20"}] * 5)
    return step("damage", character="Troll 1, Pikeman 1-29", wounds=0)


async def days_of_slow_poison(table):
    await _trolls(table, 300, [{"loses": "D10-9"}])
    return _confirmed("advance", days=2)


async def full_campaigns(table):
    """Together they are larger than the cache, so the other server's commands push them out of it."""
    await _trolls(table, 500, [{"changes": "WS -1"}] * 20)
    file = await table.gm.export()
    for number in range(7):
        gm = table.gm.at(table.side | {"id": snowflake()})
        await gm("campaign new", name=f"Campaign {number}")
        await gm.confirmed("campaign import", file=file)
        assert len(json.loads(await gm.export())["characters"]) == 500

    async def look_often(table):
        return [await table.gm("status", character="Troll 1") for _ in range(5)][-1]

    return look_often


async def year_of_rest(wounds, table):
    await campaigns.ward(table, 499, wounds)
    return _confirmed("rest", days=365, carer="Doc")


async def battle(table):
    await campaigns.fight(table, party=200, foes=200)
    return step("fight", then="Foes attack")


HEAVY = {
    "`/damage` on 30 foes who each lose 10D20 five times a round": odds_of_many_fires,
    "`/advance days:2` over 300 foes who lose D10-9 a round": days_of_slow_poison,
    "`/status` in a server with eight full campaigns": full_campaigns,
    "a year's rest of 499 patients with W 20": partial(year_of_rest, 20),
    "a year's rest of 499 patients with W 999": partial(year_of_rest, 999),
    "**Foes attack** with 200 a side": battle,
}
