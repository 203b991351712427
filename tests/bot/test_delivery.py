"""Answers that are slow, lost or crashed."""

import pytest

from bot.wire import responder


@pytest.fixture
def slow(table, monkeypatch):
    """Every command that waits for the database is deferred."""
    monkeypatch.setattr(responder, "SECONDS_BEFORE_DEFERRING", 0)
    yield
    monkeypatch.undo()


async def test_deferring_changes_nobodys_audience(gm, slow):
    assert "5/8 W" in (await gm("/damage wounds:3 character:Hans")).public
    assert (await gm("/character add name:Otto wounds:9 toughness:3 hidden:True")).private
    assert "4/7 W" in (await gm.press(await gm("/damage wounds:3"), "Greta")).public
    await gm("/campaign settings secret_rolls:True", "/injury kind:bleeding character:Hans")
    rolled = await gm.press(await gm("/treat bleeding"), "Roll", dice=[2])
    assert "2 + 63 = 65" in rolled
    assert "= 65" not in rolled.public


async def test_a_crash_is_answered_and_leaves_nothing_half_done(table, gm, monkeypatch):
    await gm("/damage wounds:6 character:Hans", "/care carer:Erich", "/damage wounds:3 character:Greta")
    before = await gm.export()
    monkeypatch.setattr(table.bot.desk, "dice", lambda sides: 1 // 0)
    result = await gm.member.slash(gm.channel, "rest", days=3)
    assert "ZeroDivisionError" in table.complaints.pop()
    assert result.response.ephemeral
    assert "division" not in result.response.embeds[0].description
    assert await gm.export() == before


async def test_a_change_stands_if_its_card_is_lost_and_the_next_card_says_so(table, gm):
    table.env.inject_error("POST", "/interactions/*/callback", status=400)
    await gm.member.slash(gm.channel, "damage", wounds=3, character="Hans")
    assert table.complaints.pop()
    assert "5/8 W" in await gm("/status character:Greta")
    assert "5/8 W" not in await gm("/status character:Greta")
