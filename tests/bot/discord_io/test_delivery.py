"""Answers that are lost, and commands that crash."""


async def test_a_crash_is_answered_and_leaves_nothing_half_done(table, gm, monkeypatch):
    await gm("/damage wounds:6 character:Hans", "/care carer:Erich", "/damage wounds:3 character:Greta")
    before = await gm.export()
    monkeypatch.setattr(table.bot.dispatcher, "dice", lambda sides: 1 // 0)
    result = await gm.member.slash(gm.channel, "rest", days=3)
    assert "ZeroDivisionError" in table.complaints.pop()
    assert result.response.ephemeral
    assert "division" not in result.response.content
    assert await gm.export() == before


async def test_a_change_stands_if_its_card_is_lost_and_the_next_card_says_so(table, gm):
    table.env.inject_error("POST", "/interactions/*/callback", status=400)
    await gm.member.slash(gm.channel, "damage", wounds=3, character="Hans")
    assert table.complaints.pop()
    assert "5/8 W" in await gm("/status character:Greta")
    assert "5/8 W" not in await gm("/status character:Greta")
