"""The first fight of `/help`, played by its buttons alone."""

import pytest

from bot.demo.table import open_table
from bot.orders.time import EndFight, NextRound
from tests.bot.demo.kit import seeded, text_of

# The first of these that the newest card offers is pressed.
AFTERWARDS = (
    "Spend Fate",
    "Roll",
    "Staunch",
    "Have",
    "Continue",
    "Operate",
    "Set the",
    "Amputate",
    "First aid",
    "Rest",
)


@pytest.mark.parametrize("seed", range(6))
async def test_it_leads_from_an_empty_campaign_to_a_party_in_health(seed):
    async with open_table(False, dice=seeded(seed)) as table:

        async def send(line):
            outcome = await table.send(table.guild.gm, line)
            assert outcome.answers and not outcome.refused, (line, text_of(outcome.answers))
            return outcome.answers[-1]

        async def press(card, order_class):
            (name,) = [name for name, button in card.buttons.items() if isinstance(button.order, order_class)]
            return await send(f"press {name}")

        async def press_first(card, labels):
            found = next((name for label in labels for name in card.buttons if name.startswith(label)), None)
            return found and await send(f"press {found}")

        await send("/help")
        for step in range(1, 5):
            card = await send(f"press {step}.")
        assert "Goblin 1" in card.buttons
        for _ in range(4):
            while answered := await press_first(card, ("Roll", "Staunch", "Take it", "Foes attack")):
                card = answered
            card = await press(card, NextRound)
        card = await press(card, EndFight)
        for _ in range(20):
            card = await press_first(card, AFTERWARDS) or card
        assert "wounded" not in text_of([await send("/party")]).partition("Foes")[0]
