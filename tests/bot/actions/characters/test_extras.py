"""Numbered extras: revealing, clearing and naming them, and the kinds that are remembered."""

import pytest

from tests.bot.buttons import CONFIRM

GOBLINS = "/character add name:Goblin wounds:5 toughness:3"


async def goblins(gm):
    """The W of each goblin in view, by number."""
    everyone = (await gm.state())["characters"]
    in_view = [each for each in everyone if each.get("extra") and not each.get("hidden")]
    return {int(each["name"].split()[-1]): each["profile"]["W"] for each in in_view}


async def test_a_revealed_extra_whose_name_is_taken_gets_the_next_free_number(gm):
    await gm(f"{GOBLINS} count:3 hidden:True", "/character add name:Goblin wounds:9 toughness:3 count:2")
    await gm("/character edit character:Goblin 1-3 hidden:False")
    assert await goblins(gm) == {1: 9, 2: 9, 3: 5, 4: 5, 5: 5}


async def test_a_named_npc_is_not_revealed_under_a_name_that_is_taken(gm, owner):
    await gm("/character add name:Spy wounds:9 toughness:3 hidden:True")
    await owner("/character add name:Spy wounds:5 toughness:3")
    menu = await gm("/character edit character:Spy hidden:False")
    await gm.cannot_press(menu, "Spy", because="already someone called Spy")


async def test_clear_spares_the_hidden(gm):
    await gm(f"{GOBLINS} count:2 hidden:True", f"{GOBLINS} count:3")
    assert "3 extras cleared away" in await gm("/character clear")
    await gm.is_refused("/character clear", because="Hidden ones stay")
    await gm("/character edit character:Goblin 1-2 hidden:False")
    assert await goblins(gm) == {1: 5, 2: 5}


async def test_a_range_means_the_hidden_if_nobody_in_view_has_those_numbers(gm, owner):
    await gm(f"{GOBLINS} count:4 hidden:True")
    assert (await gm("/character edit character:Goblin 1-4 wounds:6")).private
    await owner.is_refused("/damage wounds:1 character:Goblin 1-4", because="no band")
    await gm(f"{GOBLINS} count:2", "/character edit character:Goblin 1-4 wounds:7")
    assert (await gm("/damage wounds:1 character:Goblin 3-4")).private
    await gm("/character edit character:Goblin 3-4 hidden:False")
    assert await goblins(gm) == {1: 7, 2: 7, 3: 6, 4: 6}


async def test_the_card_of_new_extras_skips_the_numbers_that_were_taken(gm):
    await gm.press(await gm(f"{GOBLINS} count:2", "/character remove character:Goblin 1"), CONFIRM)
    assert "Goblin 1, Goblin 3 to Goblin 7" in await gm(f"{GOBLINS} count:6")


@pytest.mark.parametrize(
    ("options", "added"),
    [("name:Goblin", "Goblin 2"), ("name:goblins", "Goblin 2"), ("name:Goblins count:3", "Goblin 2 to Goblin 4")],
)
async def test_a_name_near_a_remembered_kind_is_answered_with_the_command_for_it(gm, options, added):
    await gm(f"{GOBLINS} count:1")
    refusal = await gm.is_refused(f"/character add {options}", because="I remember Goblin")
    assert added in await gm(refusal.markdown.split("`")[-2])


async def test_the_command_for_a_remembered_kind_keeps_them_hidden(gm):
    await gm(f"{GOBLINS} count:1")
    refusal = await gm.is_refused("/character add name:Goblins hidden:True", because="I remember Goblin")
    assert (await gm(refusal.markdown.split("`")[-2])).private


async def test_a_name_that_begins_with_a_number_is_said_to_be_one_character(gm):
    assert "This is one character" in await gm("/character add name:3 Orcs wounds:7 toughness:4")
    assert "Please check" not in await gm("/character add name:Orc count:3 wounds:7 toughness:4")


async def test_fate_on_the_line_after_a_list_is_not_called_unused(gm):
    card = await gm("/character add name:Olaf", profile="WS 30 S 3 T 3 W 7\nTrappings: sword, 12 GC\nFP 2")
    assert "Fate 2" in card and "“12 GC”" in card and "FP" not in card
