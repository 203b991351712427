async def test_wounds_shows_a_players_character_privately(gm, owner, bystander):
    await gm("/damage wounds:3 character:Hans")
    status = await bystander.context_menu("Wounds", owner)
    assert status.private and "Hans" in status and "5/8 W" in status


async def test_wounds_says_so_when_someone_plays_nobody(gm, owner):
    answer = await owner.context_menu("Wounds", gm)
    assert answer.private and answer.refused and "no character" in answer
