"""Menus in which several entries can be chosen at once."""

import pytest

from bot.actions import carry_out
from bot.cards.core.card import Card, Menu, Option
from bot.discord_io import dispatcher
from bot.orders.harm import Damage
from tests.process.kit import wounds
from tests.standin.waiting import until


@pytest.fixture
async def screen(table, answer_help_with, monkeypatch):
    """A private card with a menu of victims. A choice is answered by the same card again, and then a public one."""
    await table.gm("character add", name="Greta", wounds=7, toughness=3)
    options = [Option(name, each["id"]) for name, each in (await table.gm.campaign())["characters"].items()]
    menu = Menu("Hurt", Damage(character=None, wounds=1), "character", options, several=True)
    answer_help_with(Card("Screen", controls=[menu], private=True))
    reply = await table.gm("help")

    async def carry_out_and_show_again(order, context):
        cards = await carry_out(order, context)
        return [Card("Screen again", controls=[menu], private=True), *cards] if isinstance(order, Damage) else cards

    monkeypatch.setattr(dispatcher, "carry_out", carry_out_and_show_again)
    return reply


@pytest.mark.parametrize(("names", "left"), [(["Greta"], (20, 6)), (["Greta", "Hans"], (19, 6))])
async def test_one_to_all_entries_can_be_chosen(table, screen, names, left):
    (menu,) = screen.original["components"][0]["components"]
    assert (menu["min_values"], menu["max_values"]) == (1, 2)
    await table.gm.choose(screen, *names)
    assert (await wounds(table), await wounds(table, "Greta")) == left


async def test_the_private_card_is_edited_in_place_and_works_again_after_an_undo(table, screen):
    for _ in range(2):
        answer = await table.gm.choose(screen, "Hans", "Greta")
        assert "19/20" in await until(lambda answer=answer: answer.public)
        assert "Screen again" in screen and screen.private and len(answer.messages) == 2
        await table.gm("undo")
