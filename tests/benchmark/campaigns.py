"""The campaigns that are timed."""

import json
from itertools import cycle, islice

from tests.fixtures.make import add_surgeon

PROFILE = "4 40 30 3 3 20 35 2 40 30 30 40 30 30"
HISTORY = 50_000


async def six(table):
    """A party after a fight. Nobody is in danger within a day, so only a rest asks first."""
    gm = table.gm
    await add_surgeon(gm)
    await gm("character add", name="Hans", profile=PROFILE, player=table.ann)
    for name in ("Greta", "Otto", "Karl"):
        await gm("character add", name=name, profile=PROFILE, fate=1)
    # With a foe in view, any damage would begin a fight. `fight` has that case.
    await gm("character add", name="Porter", count=1, wounds=15, toughness=3, side="party")
    await gm("damage", character="Hans", wounds=5)
    await gm("injury", kind="broken", character="Greta", location="left arm", critical=2)
    await gm("injury", kind="other", character="Greta", location="body", note="cracked ribs")
    await gm("gm effect", character="Greta", kind="infection", location="left arm")
    await gm("injury", kind="severed", character="Otto", location="right leg", critical=4)
    await gm("treat amputation", patient="Otto", conscious=False, roll=60, bleeding_roll=60, secret=True)
    await gm("care", patient="Otto", carer="Doc")
    await gm("injury", kind="fatal", character="Karl", location="head")


async def fill(table, size, models):
    """Add copies of these characters in turn, up to this size."""
    export = json.loads(await table.gm.export())
    everyone = export["characters"]
    by_name, last = {each["name"]: each for each in everyone}, max(each["id"] for each in everyone)
    for number, name in enumerate(islice(cycle(models), size - len(everyone)), 1):
        everyone.append(
            by_name[name]
            | {"id": last + number, "ordinal": len(everyone) + 1, "name": f"Pikeman {number}", "owner": None}
        )
    await table.gm.confirmed("campaign import", file=json.dumps(export).encode())
    assert len((await table.gm.campaign())["characters"]) == size


async def five_hundred(table):
    """Of every ten, four are lightly wounded, two severely, one is dead, and three are unhurt extras."""
    await six(table)
    await fill(table, 500, ["Hans"] * 4 + ["Greta", "Otto", "Karl"] + ["Porter 1"] * 3)


async def twenty(table):
    await table.gm("character add", name="Soldier", count=20, profile=PROFILE)
    await table.gm("damage", character="Soldier 1", wounds=5)


async def ward(table, patients, wounds):
    """Doc, and patients on 2 W out of `wounds`."""
    await add_surgeon(table.gm)
    await table.gm("character add", name="Patient", wounds=wounds, toughness=3)
    await table.gm("gm set", character="Patient", wounds=2)
    await fill(table, patients + 1, ["Patient"])


async def fight(table, party, foes):
    """Ann's Hans and his companions face orcs. All can fight, and no blow kills."""
    profile = "WS 60, S 3, T 3, W 200, I 30, A 1"
    await table.gm("character add", name="Hans", profile=profile, weapons="sword", player=table.ann)
    await table.gm("character add", name="Guard", profile=profile, weapons="sword", count=party - 1, side="party")
    await table.gm("character add", name="Orc", profile=profile, weapons="sword", count=foes)
    assert len((await table.gm.campaign())["characters"]) == party + foes


async def lengthen_history(host):
    """Repeat the newest public line about Hans, in the only campaign of this database."""
    assert await host.bot.stop() == 0
    ((repeated, newest),) = host.query(
        "SELECT max(number), (SELECT max(number) FROM history) FROM history WHERE instr(public_account, 'Hans')"
    )
    for table, columns in {
        "history": "person, by_gm, unix_time, game_time, public_account",
        "concerns": "character, is_public, is_subject",
    }.items():
        host.query(
            f"""WITH RECURSIVE added(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM added WHERE n < {HISTORY})
            INSERT INTO {table} (campaign, number, {columns})
            SELECT campaign, n + {newest}, {columns} FROM added, {table} WHERE number = {repeated}"""
        )
    assert host.query("SELECT count(*) > ? FROM history", HISTORY) == [(1,)]
    await host.start()
