"""A change whose card is lost is not made twice: its repeat brings the card."""

import pytest

from bot.orders.time import NextRound
from tests.process.kit import wounds
from tests.standin.waiting import until

DONE = "already done"
FIGHTER = "4 99 30 3 3 20 35 1 40 30 30 40 30 30"


async def lose(table, interaction):
    table.discord.mishaps = ["expired"]
    reply = await interaction
    await until(lambda: reply.refused_answers > 1, "the bot to give up")
    assert not reply.messages


def blow(table, who=None, wounds=3, character="Hans"):
    return (who or table.gm)("damage", character=character, wounds=wounds)


async def fight(table):
    """Bob's Berta and a troll, who have one attack each and cannot miss. Returns the fight's card."""
    await table.gm("character remove", character="Hans")
    await table.gm("character add", name="Berta", profile=FIGHTER, player=table.bob)
    await table.gm("character add", name="Troll", profile=FIGHTER.replace("20", "90"), side="foe")
    return await table.gm("fight")


async def test_a_repeat_brings_the_card_despite_reads_and_others_changes_and_a_further_one_acts(table):
    await lose(table, blow(table))
    assert DONE not in await table.gm("party")
    assert "Nobody" in await blow(table, character="Nemo")
    await (await blow(table, table.ann)).shows_the_table("14/20")
    repeat = await (await blow(table)).shows_the_table("17/20")
    assert DONE in repeat and await wounds(table) == 14
    assert DONE not in await (await blow(table)).shows_the_table("11/20")


async def test_only_the_next_change_is_a_repeat_and_only_while_the_change_stands(table):
    await lose(table, blow(table))
    await blow(table, wounds=1)
    await blow(table)
    assert await wounds(table) == 13
    await lose(table, blow(table, table.ann))
    await table.gm("undo")
    assert DONE not in await (await blow(table, table.ann)).shows("10/20")


async def test_an_undo_is_not_repeated_unless_it_was_redone(table):
    await blow(table)
    await blow(table)
    await lose(table, table.gm("undo"))
    await (await table.gm("undo")).shows(DONE)
    assert await wounds(table) == 17
    await lose(table, table.gm("undo"))
    await table.bob._replace(roles=table.gm.roles)("redo")
    assert await wounds(table) == 17
    await table.gm("undo")
    assert await wounds(table) == 20


async def test_a_repeat_that_is_lost_too_is_still_not_done_twice(table):
    for _ in range(2):
        await lose(table, blow(table))
    await (await blow(table)).shows(DONE)
    assert await wounds(table) == 17


async def test_a_private_card_comes_only_to_its_user_and_in_private(table):
    await table.gm("character add", name="Assassin", wounds=9, toughness=3, hidden=True)
    await lose(table, blow(table, character="Assassin"))
    assert "6/9" not in await blow(table, table.ann, character="Assassin")
    repeat = await (await blow(table, character="Assassin")).shows("6/9")
    assert repeat.private and DONE in repeat


async def test_a_repeated_tap_brings_the_card_though_no_attack_is_left(table):
    card = await fight(table)
    await lose(table, table.bob.press(card, "Troll"))
    before = await table.gm.export()
    repeat = await (await table.bob.press(card, "Troll")).shows_the_table(DONE)
    await until(lambda: repeat.button(NextRound), repeat)
    assert await table.gm.export() == before
    await until(lambda: not card.button(NextRound), "the tapped card to lose its buttons")


async def test_the_lost_card_has_its_ping_and_buttons(table):
    await fight(table)
    attack = {"target": "Berta", "attacker": "Troll", "roll": 10}
    await lose(table, table.gm("attack", **attack))
    repeat = await (await table.gm("attack", **attack)).shows_the_table(DONE)
    assert repeat.pings == {table.bob.id}
    assert "Berta" in await table.bob.press(repeat, "Take it")


@pytest.mark.parametrize("reopened", [False, True])
async def test_a_form_that_is_sent_again_brings_the_lost_card_though_no_attack_is_left(table, reopened):
    card = await fight(table)
    form = await table.bob.press(card, "Attack…")
    await lose(table, table.bob.fill(form))
    before = await table.gm.export()
    form = await table.bob.press(card, "Attack…") if reopened else form
    await (await table.bob.fill(form)).shows_the_table(DONE)
    assert await table.gm.export() == before


async def test_the_card_behind_a_lost_one_can_be_used_for_something_else(table):
    await fight(table)
    await table.gm("character edit", character="Berta", profile="A 3")
    await table.gm("character add", name="Ogre", profile=FIGHTER, side="foe")
    card = await table.gm("fight")
    await lose(table, table.bob.press(card, "Troll"))
    assert DONE not in await (await table.bob.press(card, "Ogre")).shows_the_table("Ogre")


async def test_an_answer_whose_connection_drops_is_sent_again(table):
    table.discord.mishaps = ["dropped", "dropped"]
    assert DONE not in await (await blow(table)).shows_the_table("17/20")
    table.discord.mishaps = ["dropped"]
    assert (await table.gm("status", character="Hans")).files
    card = await fight(table)
    table.discord.mishaps = ["dropped"]
    form = await table.gm.press(card, "Attack…")
    table.discord.mishaps = ["dropped"]
    answer = await table.gm.fill(form)
    await until(lambda: answer.button(NextRound), answer)


@pytest.mark.parametrize("mishap", ["silence", "unavailable"])
async def test_a_repeat_brings_a_card_that_is_still_being_sent_after_its_three_seconds(table, mishap):
    table.discord.mishaps = [mishap]
    with table.discord.delayed(1):
        await blow(table)
    # The repeat is dated two seconds ahead, to spare the test the wait.
    with table.discord.delayed(-2):
        repeat = await blow(table)
    assert DONE in await repeat.shows_the_table("17/20")
    assert await wounds(table) == 17
