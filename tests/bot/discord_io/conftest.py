import copy

import pytest

from bot.actions import carry_out
from bot.discord_io import dispatcher
from bot.orders.overview import ShowHelp


@pytest.fixture
def answer_help_with(monkeypatch):
    """Make a page of `/help` any card at all, to try this layer apart from what the real cards happen to offer."""
    pages = {}

    async def carry_out_or_show(order, context):
        if not isinstance(order, ShowHelp):
            return await carry_out(order, context)
        card, first = pages[order.topic]
        if first:
            await first(context)
        return [copy.copy(card)]

    def answer(card, topic="start", first=None):
        pages[topic] = card, first

    monkeypatch.setattr(dispatcher, "carry_out", carry_out_or_show)
    return answer
