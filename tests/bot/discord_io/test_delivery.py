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


BLOW = "/damage wounds:3 character:Hans"


async def lose(table, seat, line, path="/interactions/*/callback", times=2):
    """Type a command whose card and whose apology are both refused."""
    table.env.inject_error("POST", path, status=400, times=times)
    name, options = table.parse(line)
    await seat.member.slash(seat.channel, name, **options)
    assert "did not take a reply" in table.complaints.pop()


@pytest.mark.parametrize(("minutes", "left"), [(14, "5/8 W"), (16, "2/8 W")])
async def test_a_repeat_brings_the_lost_card_for_a_quarter_of_an_hour(table, gm, minutes, left):
    await lose(table, gm, BLOW)
    await table.env.advance_time(minutes * 60)
    assert left in await gm(BLOW)


async def test_a_card_that_is_refused_again_is_given_up_once_its_user_knows(table, gm):
    for hint in (True, False):
        await lose(table, gm, BLOW, times=1)
        assert "done and saved" in table.sent[-1].content
        assert ("Repeat it" in table.sent[-1].content) == hint
    assert "2/8 W" in await gm(BLOW)


@pytest.mark.parametrize("gms_card_arrives", [False, True])
async def test_the_repeat_of_a_secret_roll_keeps_it_secret(table, gm, gms_card_arrives):
    await gm("/injury kind:broken character:Hans location:left leg")
    line = "/treat fracture roll:57 secret:True"
    await lose(table, gm, line, "/webhooks/*" if gms_card_arrives else "/interactions/*/callback")
    repeat = await gm(line)
    assert not repeat.changed and repeat.cards[0].private
    assert "57 +" in repeat and "57 +" not in repeat.public
    assert "already done" in repeat.public


async def test_a_change_in_another_campaign_is_no_repeat_and_does_not_end_the_wait(table, gm):
    aside = gm.at(gm.channel.guild.create_text_channel("aside"))
    await aside("/campaign new name:Aside", "/character add name:Hans wounds:20 toughness:3")
    await lose(table, gm, BLOW)
    assert "17/20 W" in await aside(BLOW)
    assert "already done" in await gm(BLOW)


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


async def test_a_drawing_that_fails_is_tried_again(table, gm, monkeypatch):
    monkeypatch.setattr(messages, "_DRAWINGS", LRUCache(8))
    with monkeypatch.context() as broken:
        broken.setattr(messages, "draw", lambda figure: 1 // 0)
        await gm.member.slash(gm.channel, "status", character="Hans")
    assert "ZeroDivisionError" in table.complaints.pop()
    assert (await gm("/status character:Hans")).files
