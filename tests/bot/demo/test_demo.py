import asyncio

import pytest

from bot.demo.tavern import open_tavern, stage_ambush
from bot.demo.typed_lines import read_line, run_typed_lines


async def answer_to(line):
    async with open_tavern(dice=lambda sides: sides) as tavern:
        await stage_ambush(tavern)
        async with tavern.page() as page:
            typed = await tavern.gm.send(tavern.channel, line)
            runner = asyncio.create_task(run_typed_lines(tavern, page))
            refreshed, refresh = asyncio.Event(), page.refresh

            async def noting():
                await refresh()
                refreshed.set()

            page.refresh = noting
            await asyncio.wait_for(refreshed.wait(), 60)
            runner.cancel()
            assert typed not in tavern.channel.history()
            return tavern.channel.last_message


async def test_a_whole_line_runs_as_its_command():
    assert "Net modifier +68" in (await answer_to("/treat amputation conscious:false")).embeds[0].description


async def test_a_line_that_is_no_command_says_why():
    assert "no option nights" in (await answer_to("/rest nights:7")).content


async def test_a_line_is_read_as_discord_reads_it(table):
    line = "/character add name:Old Otto wounds: 7 skills:Heal Wounds, Surgery player:@Player hidden:False"
    options = {"name": "Old Otto", "wounds": 7, "skills": "Heal Wounds, Surgery", "player": "them", "hidden": False}
    assert read_line(table.bot.tree, line, {"player": "them"}) == ("character add", options)
    assert read_line(table.bot.tree, "/test characteristic:dex", {}) == ("test", {"characteristic": "Dex"})


@pytest.mark.parametrize(
    ("line", "cause"), [("/rest 7", "lacks its name"), ("/injury kind:bruised", "one of bleeding")]
)
async def test_a_line_that_cannot_be_read_names_the_cause(table, line, cause):
    with pytest.raises(ValueError, match=cause):
        read_line(table.bot.tree, line, {})
