"""The manual's limits, reached and passed, by a process whose memory and processor time are capped."""

import json

import pytest

from rules.gametime import FIRST_MORNING, YEAR
from tests.process.kit import linux_only, wounds
from tests.standin.table import NotSendable

pytestmark = linux_only

MIB = 2**20
LARGEST = 8 * MIB


@pytest.fixture(autouse=True)
def capped(host, table):
    host.bot.cap("DATA", 512 * MIB)
    host.bot.cap("CPU", 30)


async def assert_refused(table, word, command, **options):
    before = await table.gm.export()
    reply = await table.gm.confirmed(command, **options)
    assert reply.private and word in reply, reply
    assert await table.gm.export() == before


def filled(start, item, end):
    """As many of `item` as an import can hold."""
    return start + item * ((LARGEST - len(start) - len(end)) // len(item)) + end


async def test_500_patients_rest_for_a_year_and_no_more_of_either(table):
    await table.gm("character edit", character="Hans", int=60, skills="Heal Wounds")
    await table.gm("character add", name="W" * 56, count=499, wounds=999, toughness=1)
    await assert_refused(table, "500", "character add", name="One more", wounds=5, toughness=3)
    export = json.loads(await table.gm.export())
    for patient in export["characters"][1:]:
        patient["pools"][0]["wounds"] = 2
    await table.gm.confirmed("campaign import", file=json.dumps(export).encode())

    await assert_refused(table, "365 days", "rest", days=365, hours=1)
    await assert_refused(table, "365 days", "advance", days=365, minutes=1)
    with pytest.raises(NotSendable):
        await table.gm("rest", days=366)
    await table.gm("rest", days=365, carer="Hans")
    campaign = await table.gm.campaign()
    assert campaign["now"] == FIRST_MORNING + YEAR
    assert [each["pools"][0]["wounds"] for each in campaign["characters"].values()] == [20] + [2 + 365 + 52] * 499
    assert "Day 366" in await table.gm("party")
    await table.gm("undo")
    assert json.loads(await table.gm.export()) == export


async def test_a_year_of_combat_rounds_with_499_bleeding(table):
    """With W 999 they would bleed for more rounds than one command may work out. With W 50 they do not."""
    await table.gm("character add", name="Troll", count=499, wounds=999, toughness=7)
    await table.gm("injury", kind="bleeding", character="Troll 1")
    export = json.loads(await table.gm.export())

    async def bleed_from(wounds):
        for troll in export["characters"][1:]:
            troll |= {"injuries": export["characters"][1]["injuries"], "pools": [{"wounds": wounds}]}
        await table.gm.confirmed("campaign import", file=json.dumps(export).encode())

    await bleed_from(999)
    await assert_refused(table, "too much to work out at once", "round", count=YEAR // 10)
    await bleed_from(50)
    await table.gm("round", count=YEAR // 10)
    campaign = await table.gm.campaign()
    assert campaign["now"] == FIRST_MORNING + YEAR
    assert sum("death" in each for each in campaign["characters"].values()) == 499


async def test_100_dice(table):
    await table.gm("damage", character="Hans", wounds=10)
    for amount in ("101D6", "50D6+51D6", "D6+" * 100 + "D6", "9" * 1990 + "D6"):
        await assert_refused(table, "100", "heal potion", amount=amount)
    await assert_refused(table, "999", "heal potion", amount="D" + "9" * 1990)
    await assert_refused(table, "dice", "heal potion", amount=" " * 1999 + "?")
    await table.gm("heal potion", amount="100D999")
    assert await wounds(table) == 20


async def test_an_import_of_8_mib_and_not_a_byte_more(table):
    file = await table.gm.export()
    await table.gm("damage", character="Hans", wounds=10)
    await assert_refused(table, "8 MiB", "campaign import", file=file.ljust(LARGEST + 1))
    assert table.discord.downloads == 0
    await table.gm.confirmed("campaign import", file=file.ljust(LARGEST))
    assert await table.gm.export() == file


async def test_the_fullest_campaign_exports_and_imports(table):
    while "no more" not in await table.gm("gm effect", character="Hans", changes="WS -1"):
        pass
    export = json.loads(await table.gm.export())
    (hans,) = export["characters"]
    export["characters"] = [hans | {"id": hans["id"] + number, "name": f"H{number}"} for number in range(500)]
    await table.gm.confirmed("campaign import", file=json.dumps(export).encode())
    file = await table.gm.export()
    assert json.loads(file) == export and len(file) <= LARGEST
    await table.gm("undo")
    await table.gm.confirmed("campaign import", file=file)
    assert await table.gm.export() == file


async def test_nasty_imports_are_refused(table):
    head = b'{"format": "sawbones-campaign", "version": 1, "settings": {}, "now": '
    crowd = head + b'0, "characters": ['
    nasty = [
        b"",
        filled(b"", b"[", b""),
        filled(b"", b'{"a":', b""),
        filled(b"", b"\xff", b""),
        filled(b"", b"\0", b""),
        filled(head, b"9", b', "characters": []}'),
        filled(head + b"1e", b"9", b', "characters": []}'),
        filled(crowd, b"{},", b"{}]}"),
        filled(crowd, b"[],", b"[]]}"),
        filled(crowd + b'], "', b"k", b'": 1}'),
        filled(crowd + b'{"id": 1, "profile": {}, "pools": [], "name": "', "\u0301".encode(), b'"}]}'),
        filled(crowd + b'{"id": 1, "profile": {}, "name": "A", "pools": [', b'{"wounds":1},', b'{"wounds":1}]}]}'),
        crowd + b'{"id": 1, "profile": {"W": 1, "T": 1}, "pools": [{"wounds": 1}], "name": "\\ud800"}]}',
    ]
    for file in nasty:
        await assert_refused(table, "cannot be imported", "campaign import", file=file)
