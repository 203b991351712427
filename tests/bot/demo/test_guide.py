import pytest

from bot.demo import story
from bot.demo.table import open_table
from tests.bot.demo.kit import highest, lowest, seeded, text_of

DICE = {"lowest": lambda: lowest, "highest": lambda: highest} | {n: lambda n=n: seeded(n) for n in range(12)}


@pytest.mark.parametrize("dice", DICE)
async def test_the_suggestions_lead_to_the_end_whatever_the_dice(dice):
    async with open_table(dice=DICE[dice]()) as table:
        gm, followed = table.tavern.gm, []
        while (advice := table.advice(gm)).hint != story.LAST_HINT:
            followed.append(advice.lines[0])
            outcome = await table.send(gm, advice.lines[0])
            assert outcome.answers and not outcome.refused, (followed, text_of(outcome.answers))
            assert len(followed) < 30, followed
        assert [line for line in followed if line.startswith("/")] == [stop.line for stop in story.TOUR]
        assert followed[1] == "press Roll"
        assert any(line.startswith("press Roll the critical") for line in followed)
        assert all(advice.chapters.values())


async def test_the_suggestions_after_the_tour_all_work():
    async with open_table() as table:
        for person, lines in ((table.tavern.gm, story.LAST_LINES), (table.tavern.player, story.PLAYER_LINES)):
            for line in lines:
                outcome = await table.send(person, line)
                assert outcome.answers and not outcome.refused, line


async def test_a_cards_button_counts_as_its_command():
    async with open_table(dice=highest) as table:
        gm = table.tavern.gm
        await table.send(gm, "press Operate")
        assert not table.advice(gm).chapters["The amputation"]
        await table.send(gm, "press Roll")
        assert table.advice(gm).chapters["The amputation"]
        assert table.advice(gm).lines == ["/status character:Hans"]


async def test_a_death_suggests_fate_and_then_the_rest_of_the_week():
    async with open_table(dice=lowest) as table:
        assert table.advice(table.tavern.gm).lines == ["/treat amputation"], "Fate is on offer, but Hans lives"
        for line in ("/treat amputation", "press Roll", "/rest days:7"):
            await table.send(table.tavern.gm, line)
        assert table.advice(table.tavern.gm).lines == ["press Spend Fate: Hans"]
        await table.send(table.tavern.gm, "press Spend Fate")
        (line,) = table.advice(table.tavern.gm).lines
        assert line.startswith("press Continue")
        await table.send(table.tavern.gm, line)
        assert table.advice(table.tavern.gm).lines == ["press Have Erich attend"]


async def test_an_empty_campaign_suggests_the_help():
    async with open_table(ambush=False) as table:
        assert table.posts(table.tavern.gm) == []
        assert table.advice(table.tavern.gm).lines == ["/help"]
