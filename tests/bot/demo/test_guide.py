import pytest

from bot.demo.guide import AFTER_THE_TOUR, AS_A_PLAYER
from bot.demo.table import open_table
from rules.campaign.character import Category
from tests.bot.demo.kit import highest, lowest, seeded, text_of

PARTY = ("Hans", "Greta", "Erich")
DICE = {"lowest": lambda: lowest, "highest": lambda: highest} | {n: lambda n=n: seeded(n) for n in range(6)}


@pytest.mark.parametrize("dice", DICE)
async def test_the_suggestions_lead_to_a_good_end_whatever_the_dice(dice):
    async with open_table(dice=DICE[dice]()) as table:
        viewer, followed = table.guild.gm, []
        while (advice := await table.advice(viewer)).hint != AFTER_THE_TOUR.hint:
            followed.append(advice.lines[0])
            outcome = await table.send(viewer, advice.lines[0])
            assert outcome.answers and not outcome.refused, (followed, text_of(outcome.answers))
            assert len(followed) < 50, followed
            viewer = outcome.viewer
        assert followed[:2] == ["/treat amputation", "press Roll"]
        assert [line for line in followed if line.startswith("/")][1:3] == ["/status character:Hans", "/rest days:7"]
        assert all(advice.chapters.values())
        taps = followed[followed.index("/fight") + 1 : followed.index("press End the fight")]
        assert taps[:2] == ["as Player", "press Bandit 1"]
        assert not [line for line in taps if line.startswith("/") and not line.startswith("/fate")], taps
        party = (await table.guild.campaign()).characters.values()
        assert [(each.name, each.category) for each in party] == [(name, Category.UNHURT) for name in PARTY]


async def test_the_suggestions_after_the_tour_all_work():
    async with open_table() as table:
        for person, step in ((table.guild.gm, AFTER_THE_TOUR), (table.guild.players[0], AS_A_PLAYER)):
            for line in step.lines:
                outcome = await table.send(person, line)
                assert outcome.answers and not outcome.refused, line


async def test_a_cards_button_counts_as_its_command():
    async with open_table(dice=highest) as table:
        gm = table.guild.gm
        await table.send(gm, "press Operate")
        assert not (await table.advice(gm)).chapters["Saving Hans"]
        await table.send(gm, "press Roll")
        assert (await table.advice(gm)).chapters["Saving Hans"]
        assert (await table.advice(gm)).lines == ["/status character:Hans"]


async def test_a_warning_suggests_the_remedy_and_never_the_confirm_that_kills():
    async with open_table() as table:
        await table.send(table.guild.gm, "/rest days:7")
        lines = (await table.advice(table.guild.gm)).lines
        assert lines[0] == "press Operate on the stump: Hans"
        assert "press Cancel" in lines
        assert not any("Confirm" in line for line in lines)


@pytest.mark.parametrize(
    "lines",
    [
        ["/treat amputation", "/status"],
        ["/treat amputation patient:Greta"],
        ["/treat amputation", "press Roll", "/undo"],
    ],
    ids=["previewed", "refused", "undone"],
)
async def test_an_amputation_that_was_not_rolled_is_still_to_do(lines):
    async with open_table(dice=highest) as table:
        for line in lines:
            await table.send(table.guild.gm, line)
        advice = await table.advice(table.guild.gm)
        assert not any(advice.chapters.values())
        assert advice.lines == ["/treat amputation"]


async def test_a_death_suggests_fate_even_after_its_card_has_gone_by():
    async with open_table() as table:
        gm = table.guild.gm
        for line in ("/rest days:7", "press Confirm", "/help"):
            await table.send(gm, line)
        (line,) = (await table.advice(gm)).lines
        assert "fate" in line.lower()
        assert not (await table.send(gm, line)).refused
        assert "fate" not in (await table.advice(gm)).lines[0].lower()


async def test_an_empty_campaign_suggests_the_help():
    async with open_table(ambush=False) as table:
        assert table.posts(table.guild.gm) == []
        assert (await table.advice(table.guild.gm)).lines == ["/help"]
