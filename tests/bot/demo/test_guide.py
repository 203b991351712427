import pytest

from bot.demo.guide import AFTER_THE_TOUR, AS_A_PLAYER, BANDITS
from bot.demo.table import open_table
from rules.campaign.character import Category
from tests.bot.demo.kit import highest, lowest, seeded, text_of

PARTY = ("Hans", "Greta", "Erich")
DICE = {"lowest": lambda: lowest, "highest": lambda: highest} | {n: lambda n=n: seeded(n) for n in range(6)}
MAIN_JOB = ["/treat amputation", "/status character:Hans", "/rest days:7"]


async def follow(table):
    """Send each first suggestion until the tour is over, and return them. None may be refused."""
    viewer, followed = table.guild.gm, []
    while (advice := await table.advice(viewer)).hint != AFTER_THE_TOUR.hint:
        followed.append(advice.lines[0])
        outcome = await table.send(viewer, advice.lines[0])
        assert outcome.answers and not outcome.refused, (followed, text_of(outcome.answers))
        assert len(followed) < 60, followed
        viewer = outcome.viewer
    return followed


async def chapters(table):
    return (await table.guide(table.guild.gm)).chapters()


async def advice_after(table, *lines):
    for line in lines:
        await table.send(table.guild.gm, line)
    return await table.advice(table.guild.gm)


@pytest.mark.parametrize("dice", DICE)
async def test_the_suggestions_lead_to_a_good_end_whatever_the_dice(dice):
    async with open_table(dice=DICE[dice]()) as table:
        followed = await follow(table)
        assert followed[:3] == ["/treat amputation", "press Put them under (GM)", "press Roll"]
        assert [line for line in followed if line in MAIN_JOB][:3] == MAIN_JOB
        assert list((await chapters(table)).values()) == [True] * 4
        taps = followed[followed.index("/fight") + 1 : followed.index("press End the fight")]
        assert taps[:2] == ["as Player", "press Bandit 1"]
        assert not [line for line in taps if line.startswith("/")], taps
        party = (await table.guild.campaign()).characters.values()
        assert [(each.name, each.category) for each in party] == [(name, Category.UNHURT) for name in PARTY]


async def test_the_likeliest_defence_is_suggested():
    async with open_table(dice=lowest) as table:
        advice = await advice_after(table, BANDITS, "/attack attacker:Bandit 1 target:Greta")
        assert advice.lines == ["press Dodge 44% (free): Greta"]


async def test_no_rest_is_suggested_while_hans_has_hours_to_live():
    async with open_table(dice=highest) as table:
        await advice_after(table, "/advance hours:20", "/history")
        followed = await follow(table)
        assert not [line for line in followed[: followed.index("press Roll")] if "rest" in line.lower()]
        assert not [line for line in followed if "fate" in line.lower()]


async def test_first_aid_comes_before_the_foes_are_sent_off_and_a_later_foe_is_left_alone():
    async with open_table(dice=highest) as table:
        await follow(table)
        advice = await advice_after(table, BANDITS, "/damage wounds:2 character:Greta", "/aftermath")
        assert advice.lines == ["press First aid all round"]
        assert "press Send off 2 foes" in await follow(table)
        assert (await advice_after(table, BANDITS)).hint == AFTER_THE_TOUR.hint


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
        assert not (await chapters(table))["Saving Hans"]
        await table.send(gm, "press Roll")
        assert (await chapters(table))["Saving Hans"]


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
        assert not any((await chapters(table)).values())
        assert advice.lines == ["/treat amputation"]


async def test_a_death_leads_to_fate_even_after_its_card_has_gone_by():
    async with open_table(dice=seeded(0)) as table:
        await advice_after(table, "/rest days:7", "press Confirm", "/help")
        assert (await follow(table))[:2] == ["/status character:Hans", "press Spend Fate"]


async def test_an_empty_campaign_is_led_through_the_steps_of_the_help():
    async with open_table(ambush=False, dice=seeded(1)) as table:
        assert table.posts(table.guild.gm) == []
        followed = await follow(table)
        assert [line[:8] for line in followed[:5]] == ["/help", "press 1.", "press 2.", "press 3.", "press 4."]
        assert "press End the fight" in followed


async def test_an_empty_campaign_has_no_chapters_even_with_a_hans():
    async with open_table(ambush=False) as table:
        advice = await advice_after(table, "/character add name:Hans wounds:8 toughness:4 player:Player")
        assert (await chapters(table)) == {}
        assert BANDITS not in advice.lines
