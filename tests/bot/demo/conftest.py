import pytest

from bot.actions import carry_out
from bot.cards.core.card import Card, Menu, Option
from bot.discord_io import dispatcher
from bot.orders.harm import Damage
from bot.orders.overview import ShowHelp


@pytest.fixture
def two_menus(monkeypatch):
    """`/help` shows two menus of everyone, each of which takes several entries. They cost 1 W and 2 W."""

    async def carry_out_or_show(order, context):
        if not isinstance(order, ShowHelp):
            return await carry_out(order, context)
        options = [Option(each.name, each.id) for each in context.hosted.view.characters.values()]
        menus = [
            Menu(placeholder, Damage(None, wounds), "character", options, replaces=False, several=True)
            for placeholder, wounds in (("Graze…", 1), ("Cut them: 2 W each", 2))
        ]
        return [Card("Menus", controls=menus, private=True)]

    monkeypatch.setattr(dispatcher, "carry_out", carry_out_or_show)
