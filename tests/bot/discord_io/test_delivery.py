"""Answers that are lost, and commands that crash."""

import pytest
from cachetools import LRUCache

from bot.discord_io import messages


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


async def lose(table, seat, line, path="/interactions/*/callback", times=2):
    """Type a command whose card and whose apology are both refused."""
    table.env.inject_error("POST", path, status=400, times=times)
    name, options = table.parse(line)
    await seat.member.slash(seat.channel, name, **options)
    assert "did not take a reply" in table.complaints.pop()


async def test_every_lost_card_is_retold(table, gm):
    await lose(table, gm, "/damage wounds:3 character:Hans")
    await lose(table, gm, "/damage wounds:1 character:Greta")
    notice = await gm("/status character:Erich")
    assert "5/8 W" in notice and "6/7 W" in notice


async def test_a_notice_outlives_the_loss_of_its_own_card(table, gm):
    await lose(table, gm, "/damage wounds:3 character:Hans")
    await lose(table, gm, "/status character:Erich")
    assert "5/8 W" in await gm("/status character:Erich")
    assert "never arrived" not in await gm("/status character:Erich")


async def test_a_notice_waits_until_the_table_has_seen_it(table, gm, owner):
    await lose(table, gm, "/damage wounds:1 character:Greta")
    assert "never arrived" not in await owner.is_refused("/rest", because="Only the GM")
    assert "6/7 W" in await owner("/status private:True")
    assert "6/7 W" in await owner("/status")


@pytest.mark.parametrize("gms_card_arrives", [False, True])
async def test_a_lost_secret_roll_is_retold_to_whoever_missed_their_part(table, gm, owner, gms_card_arrives):
    await gm("/injury kind:broken character:Hans location:left leg")
    path = "/webhooks/*" if gms_card_arrives else "/interactions/*/callback"
    await lose(table, gm, "/treat fracture roll:57 secret:True", path)
    for reply in (await owner("/status private:True"), await gm("/party")):
        assert "never arrived" in reply and "57 +" not in reply
    assert ("57 +" in await gm("/status character:Erich private:True")) != gms_card_arrives


async def test_a_refusal_is_plain_text_and_keeps_its_menu(gm):
    refusal = await gm.is_refused("/damage wounds:1 character:Hanz", because="Nobody is called")
    (card,) = refusal.cards
    assert "Hanz" in card.content and not card.embeds
    answer = await gm.press(refusal, "Hans")
    assert "7/8 W" in answer
    assert all(not each.content for each in answer.cards if each.embeds)


async def test_a_notice_that_replaces_a_card_leaves_no_embed(gm):
    (card,) = (await gm.press(await gm("/campaign delete"), "Cancel")).cards
    assert "Cancelled" in card.content and not card.embeds and not card.controls


async def test_a_lost_roll_for_someone_untracked_is_not_called_saved(table, gm):
    await lose(table, gm, "/table name:fracture skill:50 roll:40", times=1)
    assert "Nothing was changed" in table.sent[-1].content


async def test_a_drawing_that_fails_loses_no_notice_and_is_tried_again(table, gm, monkeypatch):
    await lose(table, gm, "/damage wounds:3 character:Hans")
    monkeypatch.setattr(messages, "_DRAWINGS", LRUCache(8))
    with monkeypatch.context() as broken:
        broken.setattr(messages, "draw", lambda figure: 1 // 0)
        await gm.member.slash(gm.channel, "status", character="Hans")
    assert "ZeroDivisionError" in table.complaints.pop()
    status = await gm("/status character:Hans")
    assert status.files and "never arrived" in status
    assert "never arrived" not in await gm("/party")
