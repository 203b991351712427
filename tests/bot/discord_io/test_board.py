import pytest

from bot.storage.boards import stopped_boards
from tests.bot.replies import Shown


@pytest.fixture
async def board(table, gm):
    await gm("/party live:True")
    message = next(each for each in gm.channel.history() if not each.interaction_metadata)
    return table.env.backend.get_message(gm.channel.id, message.id)


def shown(table, board):
    return Shown.of(board, table.env.backend.cdn).text


def edits(table, board):
    return sum(each.method == "PATCH" and each.path.endswith(str(board.id)) for each in table.env.http_requests)


async def test_the_board_shows_every_change(table, gm, owner, board):
    await owner.at(table.thread(gm.channel))("/damage wounds:3")
    assert "5/8" in shown(table, board)
    await gm("/rest")
    assert all(words in shown(table, board) for words in ("6/8", "Day 2, 08:00"))
    await gm("/undo")
    assert all(words in shown(table, board) for words in ("5/8", "Day 1, 08:00"))


async def test_the_board_follows_a_fight(table, gm, owner, board):
    await gm("/character add name:Goblin count:2 wounds:5 toughness:3", "/campaign date date:Sonnstill 2512")
    await owner("/critical result:2 location:head", "/damage wounds:6 character:Goblin 1", "/critical result:16")
    assert all(words in shown(table, board) for words in ("Sonnstill 2512", "parry only", "Foes", "dead: #1"))
    await gm("/aftermath")
    assert not any(words in shown(table, board) for words in ("parry only", "dead"))


async def test_the_board_outlives_a_restart(table, owner, board):
    await table.restart()
    await owner("/damage wounds:3")
    assert "5/8" in shown(table, board)


async def test_a_missed_edit_is_made_up_at_the_next_start(table, owner, board):
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await owner("/damage wounds:3")
    assert "8/8" in shown(table, board)
    await table.restart()
    assert "5/8" in shown(table, board)


async def test_a_secret_does_not_so_much_as_touch_the_board(table, gm, board):
    await gm("/character add name:Otto wounds:9 toughness:3 hidden:True", "/damage wounds:3 character:Otto")
    assert edits(table, board) == 0
    await gm("/damage wounds:3 character:Hans")
    assert edits(table, board) == 1


async def test_a_deleted_board_is_let_go(table, gm, board):
    table.env.backend.delete_message(gm.channel.id, board.id)
    await gm("/round", "/rest", "/rest")
    await table.restart()
    await gm("/rest")
    assert edits(table, board) == 1


async def test_a_board_that_cannot_be_edited_is_reported_and_catches_up(table, gm, board):
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await gm("/rest")
    assert "Embed Links" in await gm("/rest")
    assert "Day 3, 08:00" in shown(table, board)
    assert "Embed Links" not in await gm("/rest")


async def test_without_permission_to_post_only_the_board_is_refused(table, gm):
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await gm.is_refused("/party live:True", because="Send Messages")
    assert "Hans" in await gm("/party")


async def test_only_the_gm_moves_the_board(table, gm, owner, board):
    other = gm.channel.guild.create_text_channel("other")
    await owner.at(other).is_refused("/party live:True", because="Only the GM")
    await gm.at(other)("/party live:True")
    await gm("/rest")
    assert "stopped" in shown(table, board) and "Live board" not in shown(table, board)
    assert any("Day 2, 08:00" in str(embed.to_dict()) for each in other.history() for embed in each.embeds)


async def test_a_deleted_campaign_does_not_live_on_in_its_board(table, gm, board):
    await gm.press(await gm("/campaign delete"), "Confirm")
    await gm("/character add name:Udo wounds:7 toughness:3")
    assert "stopped" in shown(table, board) and "deleted" in shown(table, board)
    assert not any(words in shown(table, board) for words in ("Udo", "Hans", "Live board"))


def refuse_edits(table, times, status=400, code=0):
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code, times=times)


async def test_a_failed_edit_is_tried_again_until_it_arrives(table, gm, board):
    refuse_edits(table, times=4)
    await gm.member.slash(gm.channel, "damage", wounds=3, character="Hans")
    assert "5/8" in shown(table, board)
    assert len(table.complaints) == 4
    table.complaints.clear()
    assert "out of date" not in await gm("/party")


async def test_the_table_is_told_once_that_the_boards_thread_is_archived(table, gm, board):
    refuse_edits(table, times=2, code=50083)
    await gm("/damage wounds:3 character:Hans")
    assert "archived" in (await gm("/damage wounds:1 character:Hans")).public
    assert "archived" not in await gm("/party")
    assert "8/8" in shown(table, board)


async def test_a_board_catches_up_when_its_thread_is_reopened(table, gm):
    thread = table.thread(gm.channel)
    await gm.at(thread)("/party live:True")
    refuse_edits(table, times=1, code=50083)
    await gm("/damage wounds:3 character:Hans")
    await table.bot.get_channel(thread.id).edit(archived=False)
    await table.env.settle()
    assert any("5/8" in str(embed.to_dict()) for each in thread.history() for embed in each.embeds)
    assert "archived" not in await gm("/party")


async def test_a_crowded_board_keeps_within_the_spans_that_clients_draw(table, gm, board):
    state = await gm.state()
    state["characters"] = [state["characters"][0] | {"id": id, "name": f"H{id}"} for id in range(1, 151)]
    await gm.imports(state)
    assert "H101" in shown(table, board) and "Live board" in shown(table, board)


@pytest.mark.parametrize("why", ["deleted", "replaced"])
async def test_a_board_that_could_not_be_marked_as_stopped_is_marked_after_a_restart(table, gm, board, why):
    refuse_edits(table, times=1, status=403, code=50013)
    if why == "deleted":
        await gm.press(await gm("/campaign delete"), "Confirm")
    else:
        await gm("/party live:True")
    assert "Live board" in shown(table, board)
    await table.restart()
    assert why in shown(table, board) and "Live board" not in shown(table, board)
    assert await stopped_boards(table.store.database) == []


async def test_a_stopped_board_is_not_tried_for_ever(table, gm, board):
    refuse_edits(table, times=1000)
    await gm.member.slash(gm.channel, "party", live=True)
    assert edits(table, board) == len(table.complaints) == 50
    table.complaints.clear()
