"""The five commands of `/help`, played as they are printed."""

import pytest

from bot.demo.table import open_table
from tests.bot.demo.kit import seeded, text_of


@pytest.mark.parametrize("ambush", [True, False], ids=["in the demo's opening", "in an empty campaign"])
@pytest.mark.parametrize("chart_roll", range(5, 100, 10))
async def test_they_work_on_every_row_of_the_critical_chart(ambush, chart_roll):
    loaded, chance = [], seeded(chart_roll)
    async with open_table(ambush, dice=lambda sides: loaded.pop() if loaded else chance(sides)) as table:

        async def send(line):
            outcome = await table.send(table.guild.gm, line)
            assert outcome.answers and not outcome.refused, (line, text_of(outcome.answers))
            return outcome.answers[-1]

        (page,) = (await send("/help")).embeds
        steps = [section.text[0] for section in page.sections if section.heading[0].text[0].isdigit()]
        assert [step.kind for step in steps] == ["command"] * 5
        victim, surgeon, blow, status, rest = (step.text for step in steps)

        for line in (victim, surgeon, blow):
            await send(line)
        loaded.append(chart_roll)
        assert "Leg " in text_of([await send("press Roll the critical")])
        assert (await send(status)).buttons
        report = await send(rest)
        # The week may ask first, and may stop early.
        for _ in range(5):
            if going_on := [name for name in report.buttons if name.startswith(("Confirm", "Continue"))]:
                report = await send(f"press {going_on[0]}")
        assert "Day 8, 08:00" in text_of([report])
