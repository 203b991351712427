from bot.account import MOST_PARTS
from tests.bot.buttons import HISTORY_PAGE

GOBLINS = 2 * MOST_PARTS


async def test_an_undo_marks_its_entry_and_adds_none(gm, owner):
    history = await gm("/damage wounds:3 character:Hans", "/undo", "/history character:Hans")
    assert history.text.count("Undone") == 1
    assert history.text.count("8 → 5/8") == 1
    assert f"undone by the GM ({gm.member.mention})" in history
    await gm("/redo")
    history = await owner("/history")
    assert "Undone" not in history
    assert history.text.count("8 → 5/8") == 1
    assert "redone by the GM" in history


async def test_people_are_named_in_words_beside_their_mentions(gm, owner):
    history = await owner("/damage wounds:3", "/history")
    assert f"Hans’s player ({owner.member.mention})" in history
    assert f"The GM ({gm.member.mention})" in history


async def test_a_characters_history_has_only_their_part_of_a_rest(gm):
    await gm("/damage wounds:3 character:Hans", "/damage wounds:2 character:Greta", "/rest days:1")
    whole, his = await gm("/history"), await gm("/history character:Hans")
    assert (whole.text.count("+1 W from rest"), his.text.count("+1 W from rest")) == (2, 1)
    assert "Greta" not in his


async def test_a_healers_history_has_their_patients_part(gm):
    await gm("/damage wounds:3 character:Hans", "/treat first-aid healer:Erich roll:97")
    assert "97" in await gm("/history character:Erich")


async def test_an_entry_is_bounded_and_everyone_keeps_their_own_part(table, gm):
    await gm(f"/character add name:Goblin count:{GOBLINS} wounds:900 toughness:0 side:party")
    await gm(*(f"/damage character:Goblin {number} wounds:{800 + number}" for number in range(1, GOBLINS + 1)))
    await gm("/rest days:300")
    ((size,),) = await table.store.database.read("SELECT max(length(public_account)) FROM history")
    assert size < 8000
    assert f"And {GOBLINS - MOST_PARTS} others" in await gm("/history")
    assert "+300 W from rest" in await gm(f"/history character:Goblin {GOBLINS}")


async def test_pages_follow_on_without_gaps(gm):
    await gm(*(f"/damage wounds:1 character:{name}" for _ in range(7) for name in ("Hans", "Greta")))
    newest = await gm("/history character:Hans")
    older = await gm.press(newest, HISTORY_PAGE)
    assert "7 → 6/8" in newest
    assert "8 → 7/8" not in newest
    assert "8 → 7/8" in older
    assert older.buttons == [HISTORY_PAGE.where(skip=0)]


async def test_what_was_done_to_a_hidden_npc_stays_out_of_their_history_once_they_are_seen(gm, owner):
    await gm("/character add name:Otto wounds:9 toughness:3 hidden:True", "/damage wounds:4 character:Otto", "/rest")
    await gm("/character edit character:Otto hidden:False")
    history = await owner("/history character:Otto")
    assert "5/9" not in history
    assert "Rest" not in history
    assert "5/9" in await gm("/history character:Otto")


async def test_the_page_buttons_say_which_way_they_go(gm):
    newest = await gm(
        *["/damage wounds:1 character:Hans", "/damage wounds:1 character:Greta"] * 7, "/history character:Hans"
    )
    assert newest.labels == ["Older"]
    assert (await gm.press(newest, HISTORY_PAGE)).labels == ["Newer"]
