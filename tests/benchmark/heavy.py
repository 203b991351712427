"""The heaviest inputs known, each of which must leave other servers answered. A refusal is a fair answer to one.

To add one, write a function that sets up a new server and returns the step to time, and list it in `HEAVY`.
"""

import json
from functools import partial
from random import Random

from bot.orders.fight import FoesAttack
from rules.body import Location
from tests.benchmark import campaigns
from tests.benchmark.cases import step
from tests.fixtures.make import add_surgeon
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


async def rounds_of_unlike_fires(table):
    """No two have the same dice, so no odds can be reused."""
    await _trolls(table, 500, [{"loses": "D20"}] * 5)
    export, chance = json.loads(await table.gm.export()), Random(1)
    for troll in export["characters"]:
        troll["pools"][0]["wounds"] = chance.randint(600, 700)
        for effect in troll["effects"]:
            effect["loses"] = "+".join(f"D{chance.randint(17, 20)}" for _ in range(10)) + f"-{chance.randint(11, 30)}"
    await table.gm.confirmed("campaign import", file=json.dumps(export).encode())
    return _confirmed("round", count=60)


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


async def year_of_rest_with_full_records(table):
    await table.gm("campaign settings", pools="distributed")
    await add_surgeon(table.gm)
    await table.gm("character add", name="Patient", wounds=999, toughness=3)
    for location in Location:
        await table.gm("damage", character="Patient", wounds=100, location=location.value)
    for number in range(55):
        await table.gm("gm effect", character="Patient", note=f"E{number}", changes="WS -1")
    await campaigns.fill(table, 500, ["Patient"])
    return _confirmed("rest", days=365, carer="Doc")


async def battle(table):
    await campaigns.fight(table, party=200, foes=200)
    return step("fight", then=FoesAttack)


HEAVY = {
    "`/damage` on 30 foes who each lose 10D20 five times a round": odds_of_many_fires,
    "`/round count:60` over 500 foes with five unlike fires each": rounds_of_unlike_fires,
    "`/advance days:2` over 300 foes who lose D10-9 a round": days_of_slow_poison,
    "`/status` in a server with eight full campaigns": full_campaigns,
    "a year's rest of 499 patients with W 20": partial(year_of_rest, 20),
    "a year's rest of 499 patients with W 999": partial(year_of_rest, 999),
    "a year's rest of 499 patients with six pools and 55 effects": year_of_rest_with_full_records,
    "**Foes attack** with 200 a side": battle,
}
