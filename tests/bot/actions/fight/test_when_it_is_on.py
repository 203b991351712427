"""When a fight begins and ends, what its cards offer meanwhile, and what ending it asks."""

import pytest

from tests.bot.buttons import (
    ANY_FOE,
    CANCEL,
    CONFIRM,
    END_EFFECT,
    END_FIGHT,
    NEXT_ROUND,
    REST,
    SPEND_FATE,
    TAKE_IT,
    foe,
)

GOBLINS = "/character add name:Goblin count:2 profile:WS 25, S 3, T 3, W 50"
A_HIT_ON_HANS = "/attack target:Hans attacker:Goblin 1 roll:6"
HURT = "/gm set character:Hans wounds:4"


@pytest.fixture(autouse=True)
async def goblins(gm):
    await gm(GOBLINS)


async def offers_rest(gm):
    return (await gm("/status character:Hans")).offers(REST)


@pytest.mark.parametrize(
    "line",
    [
        "/attack target:Goblin 1 attacker:Hans roll:99",
        "/hit damage:1 character:Goblin 1",
        "/damage wounds:1 character:Greta",
        "/fall yards:4 character:Greta",
        "/injury kind:other character:Greta",
        "/critical character:Goblin 1 result:1",
        "/round",
    ],
)
async def test_what_begins_a_fight(gm, line):
    card = await gm(HURT, line)
    assert card.offers(ANY_FOE) and card.offers(END_FIGHT) and not await offers_rest(gm)
    assert (await gm("/character edit character:Greta fate:1")).offers(NEXT_ROUND)
    await gm.press(await gm("/advance minutes:1"), "Send off")
    assert (await gm.state())["fight"] is None


async def test_showing_the_fight_or_a_fight_among_the_hidden_begins_none(gm):
    await gm(HURT, "/fight", "/character add name:Spy count:2 hidden:True profile:WS 50, S 3, T 3, W 9")
    await gm("/attack target:Spy 2 attacker:Spy 1", "/damage wounds:1 character:Spy 1")
    await gm("/attack target:Greta attacker:Spy 2 roll:99 free:True")
    assert await offers_rest(gm) and not (await gm("/gm set character:Greta fate:1")).offers(END_FIGHT)


async def test_an_undo_of_the_first_act_and_a_cancel_leave_a_card_to_act_from(gm, owner):
    await owner.press(await owner("/fight"), foe("Goblin 1"))
    await owner.press(await gm("/undo"), foe("Goblin 2"))
    cancelled = await gm.press(await gm(A_HIT_ON_HANS, "/aftermath"), CANCEL)
    assert cancelled.offers(TAKE_IT) and cancelled.offers(END_FIGHT)


@pytest.mark.parametrize("line", ["/aftermath", "/rest", "/advance minutes:1"])
async def test_time_asks_before_it_lands_a_waiting_hit(gm, line):
    await gm(A_HIT_ON_HANS)
    before, question = await gm.state(), await gm(line)
    assert "would get no defence" in question and await gm.state() == before
    await gm.press(question, CONFIRM, dice=[5])
    assert "hit" not in await gm("/status character:Hans") and (await gm.state())["fight"] is None


@pytest.mark.parametrize("effect", ["loses:1", "fatal:True hours:2"])
async def test_ending_the_fight_asks_about_a_named_foe_who_is_dying(gm, effect):
    await gm(
        "/character add name:Knud side:foe wounds:900 toughness:3", f"/gm effect character:Knud note:Doom {effect}"
    )
    question = await gm("/aftermath")
    assert question.offers(CONFIRM) and question.offers(END_EFFECT.of("Knud")) and not question.changed
    assert not question.offers("Stop just short")


@pytest.mark.parametrize(("entry", "asks"), [(9, True), (12, True), (4, False), (8, False)])
async def test_ending_the_fight_asks_while_fate_could_save_a_limb(gm, entry, asks):
    await gm(f"/critical character:Hans location:left arm result:{entry}")
    assert (await gm("/fight")).offers(SPEND_FATE.of("Hans")) == asks
    assert ("could still save a limb" in await gm("/aftermath")) == asks


async def test_someone_who_goes_away_makes_no_attack_and_their_hits_are_dropped_aloud(gm):
    reply = await gm(A_HIT_ON_HANS, "/character edit character:Hans side:away")
    assert "1 waiting hit dropped" in reply.public and not reply.offers(TAKE_IT)
    await gm.is_refused("/attack target:Goblin 1 attacker:Hans", because="is away")


async def test_a_hit_that_is_dropped_by_a_death_or_lands_as_the_eleventh_is_explained(gm):
    await gm(*[f"{A_HIT_ON_HANS} free:True"] * 10)
    assert "10 hits are waiting already" in await gm.tries(f"{A_HIT_ON_HANS} free:True", dice=[1])
    assert "10 waiting hits dropped" in await gm("/injury kind:fatal character:Hans")


async def test_the_status_of_someone_with_a_waiting_hit_shows_it(gm, owner):
    await gm(A_HIT_ON_HANS)
    status = await owner("/status")
    assert "1 hit to answer" in status
    assert "Goblin 1 hits Hans" in await owner.press(status, TAKE_IT)


async def test_next_round_names_the_players_who_could_still_attack(gm, owner, bystander):
    await gm("/character edit character:Greta profile:WS 30, S 3")
    assert (await owner("/attack target:Goblin 1 roll:99")).label(NEXT_ROUND) == "Next round (Greta has not acted)"
    assert (await bystander("/attack target:Goblin 1 roll:99")).label(NEXT_ROUND) == "Next round"


async def test_a_player_whose_characters_are_all_spent_is_told_so_and_not_asked_which(gm, owner):
    await owner("/character add name:Udo profile:WS 30, S 3, T 3, W 6")
    await owner(*(f"/attack target:Goblin 1 attacker:{name} roll:99" for name in ("Hans", "Udo")))
    refusal = await owner.is_refused("/attack target:Goblin 1", because="no attack left")
    assert not refusal.controls
