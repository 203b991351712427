import random

import pytest

from tests.bot.random_play import play


@pytest.mark.parametrize("seed", range(5))
async def test_any_play_is_undone_and_redone_exactly_across_a_restart(table, gm, owner, bystander, seed):
    states = [await gm.export()]
    async for reply in play([gm, gm, gm, gm, owner, bystander], random.Random(seed), 60):
        if reply.changed:
            states.append(await gm.export())
    assert 10 < len(set(states)) <= len(states) < 100
    for command, expected in (("/undo", states[-2::-1]), ("/redo", states[1:])):
        for step, state in enumerate(expected):
            if step == seed:
                await table.restart()
            await gm(command)
            assert await gm.export() == state
    await gm.is_refused("/redo", because="nothing to redo")


async def test_undo_is_a_hundred_deep(table, gm):
    await gm(*[f"/gm set character:Hans insanity:{points}" for points in range(1, 106)])
    await gm(*["/undo"] * 100)
    await table.restart()
    await gm.is_refused("/undo", because="nothing to undo")
    assert "Insanity 5" in await gm("/status character:Hans")
    assert "Insanity 105" in await gm(*["/redo"] * 100, "/status character:Hans")


async def test_undo_says_what_it_took_back_and_a_new_change_clears_redo(gm):
    undone = await gm("/damage wounds:3 character:Greta", "/status", "/undo")
    assert "Greta" in undone
    assert "4/7" in undone
    await gm("/round")
    await gm.is_refused("/redo", because="nothing to redo")


async def test_there_is_nothing_to_undo_at_first(empty, gm):
    await gm.is_refused("/undo", because="nothing to undo")


async def test_a_player_undoes_only_their_own_last_change_without_dice(gm, owner, bystander):
    await owner("/damage wounds:3")
    await bystander.is_refused("/undo", because="Ask the GM")
    assert "8/8 W" in await owner("/undo", "/status")
    await bystander.is_refused("/redo", because="Ask the GM")
    assert "5/8 W" in await owner("/redo", "/status")
    await gm("/round")
    await owner.is_refused("/undo", because="Ask the GM")
    await owner("/heal spell")
    await owner.is_refused("/undo", because="Ask the GM")


async def test_a_player_cannot_undo_a_roll_typed_in(owner):
    await owner("/damage wounds:3", "/treat first-aid roll:99")
    await owner.is_refused("/undo", because="Ask the GM")


async def test_undo_passes_over_naming_a_gm(gm, owner):
    await gm("/damage wounds:3 character:Greta", "/campaign gm", user=owner.member)
    assert "7/7 W" in await owner("/undo", "/status character:Greta")
    await gm.is_refused("/round", because="Only the GM")


async def test_undo_takes_back_a_blow_that_did_no_harm_and_not_the_one_before(owner):
    assert "5/8 W" in await owner("/damage wounds:3", "/hit damage:2 location:head", "/undo", "/status")


async def test_a_player_never_reverses_the_gms_undo_or_redo(table, gm, owner):
    await owner("/damage wounds:3")
    await gm("/undo")
    await table.restart()
    await owner.is_refused("/redo", because="the GM has not undone or redone it")
    await gm("/redo")
    await owner.is_refused("/undo", because="the GM has not undone or redone it")
    assert "5/8 W" in await owner("/damage wounds:1", "/undo", "/redo", "/undo", "/status")


async def test_a_command_on_a_hidden_and_a_visible_character_is_told_to_the_gm_for_both(gm):
    await gm("/character add name:Otto wounds:9 toughness:3 hidden:True", "/damage wounds:2 character:Hans, Otto")
    history = await gm("/history character:Otto")
    assert "9 → 7/9 W" in history
    assert "Otto is hit" in history
    assert "Hans" not in history
    for line, hans, otto in (("/undo", 8, 9), ("/redo", 6, 7), ("/undo character:Hans", 8, 9)):
        reply = await gm(line)
        assert f"{hans}/8 W" in reply.public
        assert f"{otto}/9 W" in reply
        assert "Otto" in reply and "Otto" not in reply.public


async def test_a_former_gm_cannot_reverse_what_they_did_as_gm(gm, owner):
    await gm("/damage wounds:3 character:Greta", "/campaign gm", user=owner.member)
    await gm.is_refused("/undo", because="Ask the GM")

    await gm("/campaign gm", user=owner.member, remove=True)
    await owner("/damage wounds:1")
    await gm("/campaign gm", user=owner.member)
    await owner("/undo", "/campaign gm", user=owner.member, remove=True)
    await owner.is_refused("/redo", because="Ask the GM")


async def test_a_player_takes_back_a_blow_whose_location_changed_nothing(owner):
    assert "8/8 W" in await owner("/hit damage:8", "/undo", "/status")
