"""Slow work, lost receipts and odd servers."""

import asyncio
import itertools
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from bot.cards.core.card import Card, Form, FormField
from bot.discord_io import boards, responder
from bot.orders.harm import Damage
from tests.process.kit import busy, preview_fracture
from tests.standin.payloads import snowflake
from tests.standin.reply import text
from tests.standin.table import Table, answer_to
from tests.standin.waiting import until

PAUSE = 0.2


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    """However busy the machine is, only an answer that waits for `lock` is deferred."""
    monkeypatch.setattr(responder, "SECONDS_BEFORE_DEFERRING", 600)
    monkeypatch.setattr(boards, "SECONDS_BETWEEN_EDITS", PAUSE)


@pytest.fixture
def lock(lock):
    """Commands that wait for it are deferred."""

    @asynccontextmanager
    async def held():
        async with lock:
            with patch.object(responder, "SECONDS_BEFORE_DEFERRING", PAUSE):
                yield

    return held()


def boards_of(table):
    return [message for message in table.discord.messages.values() if "Live board" in text(message)]


async def test_slow_work_is_deferred_and_keeps_its_audience(table, lock):
    preview = await preview_fracture(table)
    await table.gm("character add", name="Assassin", wounds=9, toughness=3, hidden=True)
    async with lock:
        public = await table.gm.send("damage", character="Doc", wounds=1)
        private = await table.gm.send("damage", character="Assassin", wounds=1)
        refusal = await table.bob.send("rest")
        rolled = await table.gm.click(*preview.button("Roll"))
        await until(lambda: all(reply.callback for reply in (public, private, refusal, rolled)))
    assert "5/6" in (await public.shows("5/6")).public
    assert "strapped" in (await rolled.shows("strapped")).public.lower()
    assert (await private.shows("8/9")).private
    assert (await refusal.shows("GM")).private


async def test_two_clicks_at_once_act_once(table, lock):
    roll = (await preview_fracture(table)).button("Roll")
    async with lock:
        clicks = [await table.gm.click(*roll), await table.gm.click(*roll)]
    for click in clicks:
        await answer_to(click)
    assert sorted("just been done" in click for click in clicks) == [False, True]


async def test_a_deferral_whose_receipt_is_lost_does_not_leave_it_thinking(table, lock):
    async with lock:
        table.discord.receipts_to_drop = 1
        reply = await table.gm.send("damage", character="Hans", wounds=5)
        await until(lambda: reply.loading)
    assert "15/20" in (await reply.shows("15/20")).public
    assert not reply.loading and not reply.faults


async def test_a_card_whose_receipt_is_lost_is_not_sent_again(table):
    table.discord.receipts_to_drop = 1
    reply = await table.gm("damage", character="Hans", wounds=5)
    await asyncio.sleep(PAUSE)
    assert "10/20" in await table.gm("damage", character="Hans", wounds=5)
    assert len(reply.messages) == 1 and not reply.faults


@pytest.mark.parametrize("mishap", ["silence", "unavailable"])
async def test_a_first_answer_is_given_up_when_its_time_is_over(table, monkeypatch, caplog, mishap):
    table.discord.mishaps = [mishap]
    with monkeypatch.context() as hurried:
        hurried.setattr(responder, "SECONDS_TO_ANSWER", PAUSE)
        await table.gm.send("damage", character="Hans", wounds=5)
        await until(lambda: "did not take a reply: TimeoutError" in caplog.text)
    repeat = await table.gm("damage", character="Hans", wounds=5)
    assert "already done" in repeat and "15/20" in repeat


async def test_a_form_that_comes_too_late_is_offered_by_a_button(table, lock, answer_help_with):
    form = Form("A blow", [FormField("w", "Wounds")], lambda given: Damage(character="Hans", wounds=int(given["w"])))
    answer_help_with(Card("", form=form))
    async with lock:
        late = await table.gm.send("help")
        await until(lambda: late.loading)
    opened = await table.gm.press(late, "Open the form")
    answer = await table.gm.fill(opened, Wounds=4)
    assert "16/20" in (await answer.shows("16/20")).public


async def test_no_command_waits_for_a_download_or_for_a_board_to_be_posted(table):
    async with busy(table):
        posting = await table.gm.send("party", live=True)
        await until(lambda: table.discord.posts)
        await (await table.gm("damage", character="Hans", wounds=5)).shows("15/20")
    await posting.shows("The board is up")
    await until(lambda: "15/20" in text(*boards_of(table)), "the change made while the board was on its way")


async def test_of_two_players_boards_posted_at_once_one_is_marked_as_stopped(table):
    with table.discord.stalled(), patch.object(responder, "SECONDS_BEFORE_DEFERRING", PAUSE):
        replies = [await player.send("party", live=True) for player in (table.ann, table.bob)]
        await until(lambda: table.discord.posts and all(reply.callback for reply in replies))
    await until(lambda: any("Only the GM" in reply for reply in replies) and len(boards_of(table)) == 1)


async def test_a_board_whose_receipt_is_lost_is_posted_once_and_kept(table):
    table.discord.receipts_to_drop = 1
    await (await table.gm("party", live=True)).shows("The board is up")
    await table.gm("damage", character="Hans", wounds=5)
    (board,) = boards_of(table)
    await until(lambda: "15/20" in text(board))


async def test_an_edit_whose_receipt_is_lost_does_not_hide_the_undo_that_follows(table):
    await (await table.gm("party", live=True)).shows("The board is up")
    (board,) = boards_of(table)
    await table.gm("damage", character="Hans", wounds=5)
    table.discord.receipts_to_drop = 1
    await until(lambda: "15/20" in text(board))
    await table.gm("undo")
    await until(lambda: "20/20" in text(board))


async def test_edits_are_merged_and_spaced(table):
    await (await table.gm("party", live=True)).shows("The board is up")
    for _ in range(10):
        await table.gm("damage", character="Hans", wounds=1)
        await asyncio.sleep(PAUSE / 4)
    await until(lambda: "10/20" in text(*boards_of(table)))
    times = [time for _, time in table.discord.edits]
    assert len(times) > 1
    assert all(later - earlier >= PAUSE for earlier, later in itertools.pairwise(times))


async def test_a_server_without_the_bot_user_has_gm_roles_but_no_board(bot, standin):
    table = Table(standin)
    role = {"id": snowflake(), "name": "Referees", "permissions": "0", "position": 2}
    await table.gm("campaign gm", role=role)
    assert (await table.ann._replace(roles=(role,))("advance", hours=1)).public
    assert "Only the GM" in await table.bob("advance", hours=1)
    refusal = await table.bob("party", live=True)
    assert refusal.private and "bot user" in refusal and not standin.posts


async def test_a_new_campaign_belongs_to_a_thread_whose_parent_is_unknown(table):
    def thread(parent):
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        counts = {"owner_id": table.gm.id, "message_count": 0, "member_count": 1}
        return {"id": snowflake(), "type": 11, "name": "t", "parent_id": parent, "thread_metadata": metadata} | counts

    for parent, shared in ((snowflake(), False), (table.side["id"], True)):
        first, second = table.gm.at(thread(parent)), table.gm.at(thread(parent))
        await first("campaign new", name="Aside")
        assert "Aside" in await first("party")
        assert ("Aside" in await second("party")) == shared
