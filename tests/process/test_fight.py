"""Taps that arrive together, late, or across a restart."""

import asyncio

import pytest

from bot.orders.time import NextRound
from tests.standin.table import answer_to
from tests.standin.waiting import until

FIGHTER = "WS 100, S 10, T 3, W 200, I 40, A 2"


@pytest.fixture
async def card(table):
    """Ann's Hans and Bob's Greta hit with any roll, and always do harm. So does the troll."""
    await table.gm("character edit", character="Hans", profile=FIGHTER)
    await table.gm("character add", name="Greta", profile=FIGHTER, player=table.bob)
    await table.gm("character add", name="Troll", profile="WS 100, S 10, T 1, W 200", count=1)
    return await table.ann("fight")


async def tap(person, button):
    """Press a button as it was seen, though its card may have lost it since."""
    return await answer_to(await person.click(*button))


async def fighters(table):
    """The fight's record of each character who has one, by name."""
    export = await table.gm.campaign()
    records = export.get("fight", {}).get("fighters", {})
    return {name: records[id] for name, each in export["characters"].items() if (id := str(each["id"])) in records}


async def spent(table):
    return {name: each.get("spent_attacks", 0) for name, each in (await fighters(table)).items()}


async def test_taps_by_several_players_at_once_all_count_and_a_double_tap_does_not(table, card):
    troll, foes = card.button("Troll 1"), card.button("Foes attack")
    taps = [tap(player, troll) for player in (table.ann, table.bob, table.ann, table.bob, table.ann)]
    replies = await asyncio.gather(*taps, tap(table.gm, foes), tap(table.gm, foes))
    assert sum(not reply.private for reply in replies) == 3
    assert await spent(table) == {"Hans": 1, "Greta": 1, "Troll 1": 1}


async def test_a_tap_on_an_earlier_rounds_card_changes_nothing(table, card):
    troll = card.button("Troll 1")
    await table.gm.press(card, NextRound)
    refusal = await tap(table.ann, troll)
    assert refusal.private and "earlier round" in refusal
    assert not any((await spent(table)).values())


async def test_a_round_goes_on_after_a_restart(host, table, card):
    troll = card.button("Troll 1")
    attacked = await table.ann.press(card, "Troll 1")
    waiting = await table.gm.press(attacked, "Foes attack")
    assert waiting.pings == {table.ann.id}
    assert "hits" in (await fighters(table))["Hans"]
    await host.restart()
    answers = await asyncio.gather(table.ann.press(waiting, "Parry 100%"), table.gm.press(waiting, "Take it"))
    assert sum(not reply.private for reply in answers) == 1
    assert not (await tap(table.bob, troll)).private
    assert "hits" not in (await fighters(table))["Hans"]


async def test_a_card_from_before_a_restart_gives_up_the_fights_buttons(host, table, card):
    await host.restart()
    assert (await table.gm.press(card, NextRound)).button(NextRound)
    await until(lambda: not card.rows, card)
