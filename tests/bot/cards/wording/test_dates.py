"""Once the GM has given a date, every card uses the Imperial calendar."""

import random
import re

import pytest

from tests.bot.random_play import play

PLAIN_DATE = re.compile(r"\bDays? \d")


async def test_cards_forecasts_and_reports_cross_a_feast_day(gm):
    await gm("/campaign date date:32 Jahrdrung 2512", "/damage wounds:3 character:Hans")
    for line in ("/party", "/round", "/aftermath", "/treat first-aid roll:99", "/status character:Hans"):
        assert "32 Jahrdrung 2512, 08:" in (card := await gm(line))
    card = await gm("/character edit character:Greta, Erich side:away", "/status character:Hans")
    assert "on about 1 Pflugzeit 2512" in card
    report = await gm("/rest days:2")
    assert all(words in report for words in ("Mitterfruhl 2512, 08:10", "33 Jahrdrung – Mitterfruhl"))
    assert "on Mitterfruhl 2512" in await gm("/injury kind:fatal character:Hans", "/status character:Hans")
    assert "Day 3, 08:10" in await gm("/campaign date date:none", "/party")


@pytest.mark.parametrize("seed", range(3))
async def test_no_card_counts_days(empty, table, gm, seed):
    await gm("/campaign date date:30 Vorhexen 2512")
    await table.seat_party()
    async for reply in play([gm, gm, table.owner], random.Random(seed), 80):
        assert not PLAIN_DATE.search(f"{reply.text} {reply.labels}"), reply
