"""Interactions that reach the bot after Discord has given up on them, and hosts whose clocks are wrong."""

import time

import pytest

from bot.cards.core.card import Button, Card, Form, FormField, Menu, Option
from bot.discord_io import responder
from bot.discord_io.clock import DiscordClock
from bot.orders.harm import Damage
from tests.process.kit import wounds
from tests.standin.waiting import until

DAY = 24 * 3600
BLOW = Damage(character="Hans", wounds=4)
FORM = Card("", form=Form("A blow", [FormField("why", "Why", required=False)], lambda _: BLOW))
CONTROLS = Card("Blows", controls=[Button("Hit", BLOW), Menu("How hard", BLOW, "wounds", [Option("Four", 4)])])


def hit(table):
    return table.gm("damage", character="Hans", wounds=4)


async def replay(table, send, seconds=30):
    with table.discord.delayed(seconds):
        reply = await send()
    await until(lambda: reply.refused_answers)
    return reply


@pytest.mark.parametrize("seconds", [3.5, 60])
@pytest.mark.parametrize("kind", ["command", "button", "menu", "form"])
async def test_a_replay_changes_nothing_and_a_second_try_works(table, answer_help_with, kind, seconds):
    answer_help_with(FORM if kind == "form" else CONTROLS)
    card = await table.gm("help")
    send = {
        "command": lambda: hit(table),
        "button": lambda: table.gm.press(card, "Hit"),
        "menu": lambda: table.gm.choose(card, "Four"),
        "form": lambda: table.gm.fill(card),
    }[kind]
    late = await replay(table, send, seconds)
    assert await wounds(table) == 20
    assert "already done" not in await (await send()).shows("16/20")
    assert late.refused_answers == 1


async def test_a_replay_posts_no_board(table):
    await replay(table, lambda: table.gm("party", live=True))
    await table.gm("party")
    assert not table.discord.posts


@pytest.mark.parametrize("jump", [3 * DAY, -3 * DAY, -30])
async def test_the_hosts_clock_plays_no_part(table, monkeypatch, jump):
    # The stand-in shares this process's clock, so its ids are moved back by as much as the clock is moved on.
    monkeypatch.setattr(time, "time", lambda real=time.time: real() + jump)
    table.discord.host_clock_ahead = jump
    await replay(table, lambda: hit(table))
    reply = await hit(table)
    assert reply.public and len(reply.messages) == 1
    assert await wounds(table) == 16


@pytest.mark.parametrize("error", [3 * DAY, -3 * DAY, 5, -5])
async def test_a_wrong_estimate_of_discords_time_costs_one_deferral(table, error):
    table.discord.host_clock_ahead = error
    await replay(table, lambda: hit(table))
    await (await hit(table)).shows("16/20")
    await replay(table, lambda: hit(table))
    reply = await hit(table)
    assert reply.public and len(reply.messages) == 1
    assert await wounds(table) == 12


async def test_a_slow_interaction_counts_and_lets_no_replay_through(table):
    with table.discord.delayed(2.8):
        await (await hit(table)).shows("16/20")
    await replay(table, lambda: hit(table), seconds=3.5)
    assert await wounds(table) == 16


async def test_a_command_that_expired_while_it_waited_changes_nothing(table, lock, monkeypatch):
    monkeypatch.setattr(responder, "SECONDS_BEFORE_DEFERRING", 0.5)
    async with lock:
        reply = await table.gm.send("damage", character="Hans", wounds=4)
        reply.late = True
        await until(lambda: reply.refused_answers)
    assert await wounds(table) == 20


async def test_a_late_command_whose_deferral_fails_says_that_it_changed_nothing(table):
    table.discord.rejections = 1
    with table.discord.delayed(2.8):
        reply = await hit(table)
    assert reply.private and "Nothing was changed" in reply
    assert await wounds(table) == 20


async def test_the_estimate_follows_a_drifting_clock():
    clock = DiscordClock()
    clock._offset = 2
    for _ in range(3):
        clock.correct(time.monotonic(), time.monotonic())
    assert clock.age_on_arrival(time.monotonic()) < responder.SECONDS_BEFORE_DEFERRING
