"""`/undo character:` in the middle of a fight."""

import pytest

from tests.bot.buttons import ATTACK, FOES_ATTACK, TAKE_IT

UNDO_HANS = "/undo character:Hans"


@pytest.fixture(autouse=True)
async def ogres(gm):
    """Their hits cost Hans as many W as the die shows."""
    await gm("/character add name:Ogre count:2 profile:WS 50, S 5, T 1, W 90")


def a_hit_by(ogre):
    return f"/attack target:Hans attacker:Ogre {ogre} roll:6"


async def hans(gm):
    return await gm("/status character:Hans")


async def test_a_waiting_hit_is_dropped_and_its_attack_stays_spent(gm):
    assert not (await gm(a_hit_by(1), UNDO_HANS)).offers(TAKE_IT)
    await gm.is_refused(a_hit_by(1), because="no attack left")
    assert (await gm("/undo")).offers(TAKE_IT)


async def test_a_blow_that_was_answered_goes_whole(gm):
    await gm.press(await gm(a_hit_by(1)), TAKE_IT, dice=[3])
    await gm(UNDO_HANS, "/round")
    assert "8/8 W" in await hans(gm)


async def test_hits_that_a_round_has_landed_are_taken_back_one_by_one(gm):
    await gm(a_hit_by(1), a_hit_by(2))
    await gm.tries("/round", dice=[1, 4])
    for left in ("7/8 W", "8/8 W"):
        await gm(UNDO_HANS)
        assert left in await hans(gm)


async def test_their_own_attack_and_change_of_weapon_stay(gm, owner):
    await gm("/damage wounds:3 character:Hans")
    card = await owner.tries("/attack target:Ogre 1 roll:10", dice=[2])
    await owner.fill(await owner.press(card, ATTACK))
    await gm(UNDO_HANS)
    card = await gm("/fight")
    assert "Hans 8/8 W · fists · no attack left" in card and "85/90" in card


async def test_later_attacks_by_the_one_who_struck_them_are_not_in_the_way(gm):
    await gm.tries("/attack target:Erich attacker:Ogre 1 roll:6", dice=[1])
    await gm("/round", a_hit_by(1), "/undo character:Erich")
    assert "6/6 W" in await gm("/status character:Erich") and "1 hit to answer" in await hans(gm)


async def test_a_foes_turn_is_taken_back_although_another_victim_has_answered(gm):
    await gm("/character edit character:Greta profile:WS 30")
    await gm.press(await gm.press(await gm("/fight"), FOES_ATTACK, dice=[6, 6]), TAKE_IT.of("Greta"), dice=[1])
    assert not (await gm(UNDO_HANS)).offers(TAKE_IT)
    assert "4/7 W" in await gm("/status character:Greta")


async def test_a_foe_whose_critical_is_taken_back_need_no_longer_flee(gm):
    assert (await gm("/critical character:Ogre 1 location:left arm result:9", "/fight")).text.count("sits out") == 2
    assert (await gm("/undo character:Ogre 1", "/fight")).text.count("sits out") == 1  # Erich, who has no WS.


async def test_an_edit_is_taken_back_from_the_remembered_extras_too(gm):
    await gm("/character edit character:Ogre 1-2 profile:WS 77", "/character add name:Rat count:1 wounds:1 toughness:1")
    await gm("/undo character:Ogre 1")
    assert "WS 50" in await gm("/character add name:Ogre count:1")
    assert "W 1" in await gm("/character add name:Rat count:1")
