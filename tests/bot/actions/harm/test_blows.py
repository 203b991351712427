"""Armour, rolled damage, foes, several targets and falls. Hans has S 4, T 5, W 8 and WS 41."""

import pytest

from tests.bot.buttons import CONFIRM, ROLL, ROLL_CRITICAL, ROLL_CRITICALS

GOBLINS = "/character add name:Goblin count:5 profile:WS 25, S 3, T 3, W 5"
OTTO = "/character add name:Otto profile:WS 77, S 6, T 3, W 7 hidden:True"


async def wounds(gm):
    return {each["name"]: each["pools"][0]["wounds"] for each in (await gm.state())["characters"]}


@pytest.mark.parametrize(
    ("armour", "blow", "left"),
    [
        ("mail shirt, helmet & shield", "damage:10 location:body", 5),
        ("mail shirt, helmet & shield", "damage:10 location:left leg", 4),
        ("mail shirt, helmet & shield", "damage:10 attack_roll:50", 5),
        ("mail shirt, helmet & shield", "damage:10 location:body armour:0", 3),
        ("mail shirt, helmet & shield", "damage:10 location:body armour:4", 7),
        ("sleeved mail coat, breastplate, mail shirt", "damage:10 location:body", 5),
        ("head 1, body 2", "damage:10 location:head", 4),
        ("3", "damage:8", 8),
        ("leather jerkin", "damage:8 location:body", 6),
        ("leather jerkin", "damage:9 location:body", 4),
        ("leather jerkin", "damage:8 location:head", 5),
        ("leather jerkin, mail shirt", "damage:8 location:body", 6),
    ],
)
async def test_stored_armour_comes_off_where_the_blow_lands(owner, armour, blow, left):
    assert f"{left}/8 W" in await owner(f"/character edit character:Hans armour:{armour}", f"/hit {blow}")


async def test_armour_does_not_lessen_lost_w_or_a_fall(owner):
    assert "6/8 W" in await owner("/character edit character:Hans armour:2", "/damage wounds:2")
    assert "1/8 W" in await owner("/fall yards:4", dice=[3])


async def test_a_shield_takes_two_good_arms(gm, owner):
    await gm("/character edit character:Hans armour:shield")
    await gm("/gm effect character:Hans kind:useless limb location:left arm")
    assert "cannot hold" in await owner("/status")
    assert "5/8 W" in await owner("/hit damage:8")


@pytest.mark.parametrize(
    ("options", "dice", "damage"),
    [
        ("", [2], 6),
        ("bonus:2", [2], 8),
        ("bonus:-9", [2], 0),
        ("", [6, 42], 10),
        ("", [6, 41, 3], 13),
        ("", [6, 41, 6, 6, 1], 23),
    ],
)
async def test_damage_is_rolled_for_the_callers_own_character(gm, owner, options, dice, damage):
    await gm(GOBLINS)
    card = await owner(f"/hit character:Goblin 1 location:body {options}".strip(), dice=dice)
    assert "Hans hits Goblin 1" in card
    assert f"Damage {damage} - T 3" in card


async def test_damage_is_rolled_from_the_current_strength(gm, owner):
    await gm(GOBLINS, "/gm effect character:Hans changes:S -2")
    assert "Damage 5 " in await owner("/hit character:Goblin 1", dice=[3])


async def test_without_s_no_damage_is_rolled_and_without_ws_no_extra_die(gm, bystander):
    await gm(GOBLINS)
    refusal = await bystander.is_refused("/hit character:Goblin 1", because="Greta's S, which is not entered")
    await bystander(refusal.markdown.split("`")[1])
    assert "no extra die" in await bystander("/hit character:Goblin 1 location:body", dice=[6])


async def test_the_attacker_is_never_the_default_target(gm, owner):
    await owner.is_refused("/hit bonus:0", because="no foe to hit")
    await owner.is_refused("/hit character:Hans", because="Who hit Hans?")
    await gm("/character add name:Troll profile:S 5, T 4, W 18 side:foe")
    assert "Hans hits Troll" in await owner("/hit bonus:0")
    assert "Troll hits Hans" in await owner("/hit attacker:Troll")
    assert (await gm("/hit attacker:Troll")).options == ["Hans", "Greta", "Erich"]
    assert "Hans is hit" in await owner("/hit damage:1 character:Hans")


async def test_a_picker_keeps_the_attacker_and_the_bonus(gm, owner):
    await gm(GOBLINS)
    card = await owner.press(await owner("/hit bonus:1"), "Goblin 4", dice=[2])
    assert "Hans hits Goblin 4" in card.public
    assert "Damage 7 " in card


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/hit character:Hans", "or the attacker"),
        ("/hit character:Hans damage:5 bonus:1", "damage that I roll"),
        ("/hit character:Hans attacker:Goblin 1", "Goblin 1 is dead"),
        ("/hit character:Hans attacker:Goblin 2", "Goblin 2 is unconscious"),
        ("/hit character:Goblin 1 attacker:Hans", "Goblin 1 is dead"),
        ("/hit character:Hans, Udo damage:9", "Nobody is called “Udo”"),
        ("/hit character:Hans, Goblin 1 damage:9", "Goblin 1 is dead"),
        ("/hit character:Goblin 4-2 damage:9", "runs backwards"),
        ("/hit character:Goblin 7-9 damage:9", "Nobody in “Goblin 7-9”"),
        ("/hit character:Orc 1-3 damage:9", "no band"),
        ("/hit character:party damage:9 attack_roll:27", "leave out attack_roll"),
        ("/hit character:party damage:9 roll:27", "leave out roll"),
        ("/damage character:party wounds:9 roll:27", "dice of their own"),
        ("/test character:party characteristic:T roll:27", "dice of their own"),
        ("/test character:party characteristic:I", "Greta's I"),
        ("/fall character:Hans, Udo yards:3", "Nobody is called “Udo”"),
    ],
)
async def test_a_blow_that_makes_no_sense_is_refused(gm, line, reason):
    await gm(GOBLINS, "/injury kind:fatal character:Goblin 1", "/gm set character:Goblin 2 conscious:False")
    await gm.is_refused(line, because=reason)


async def test_a_blow_from_someone_who_may_only_parry_says_so(gm, owner):
    await gm(GOBLINS, "/critical character:Hans result:2 location:head")
    assert "Hans was in no state to strike: parry only" in await owner("/hit character:Goblin 1")


async def test_only_a_player_with_a_living_character_strikes_foes_or_gives_magic(gm, owner):
    await gm(GOBLINS, "/damage wounds:3 character:Greta")
    await owner.is_refused("/damage wounds:1 character:Goblin 1, Erich", because="Erich is not your character")
    await owner("/damage wounds:2 character:Goblin 1-2", "/heal spell character:Goblin 1", "/injury kind:fatal")
    await owner.is_refused("/damage wounds:1 character:Goblin 1", because="not your character")
    await owner.is_refused("/damage wounds:1 character:Goblin 1-2", because="not your character")
    await owner.is_refused("/hit character:Goblin 1", because="No character of yours is alive")
    await owner.is_refused("/heal potion character:Greta", because="living character of yours")


@pytest.mark.parametrize(
    ("typed", "struck"),
    [
        ("Hans, Greta", ["Hans", "Greta"]),
        ("hans and GRETA, Hans", ["Hans", "Greta"]),
        ("party", ["Hans", "Greta", "Erich"]),
        ("Goblin 1-5", ["Goblin 1", "Goblin 4", "Goblin 5"]),
        ("goblins 4–9", ["Goblin 4", "Goblin 5"]),
        ("Erich, Goblin 1, 5", ["Erich", "Goblin 1", "Goblin 5"]),
    ],
)
async def test_several_share_a_card_and_a_step_to_undo(gm, typed, struck):
    await gm(GOBLINS, OTTO, "/character add name:Udo wounds:5 toughness:3 side:away")
    await gm.press(await gm("/injury kind:fatal character:Goblin 2", "/character remove character:Goblin 3"), CONFIRM)
    before = await wounds(gm)
    reply = await gm("/damage wounds:2", character=typed)
    assert len(reply.cards) == 1
    assert await wounds(gm) == before | {name: before[name] - 2 for name in struck}
    assert all([f"{before[name] - 2}/" in await gm(f"/history character:{name}") for name in struck])
    await gm("/undo")
    assert await wounds(gm) == before


@pytest.mark.parametrize("name", ["Party", "Hans, Greta", "Goblin 1-3"])
async def test_an_exact_name_wins_over_several(gm, name):
    await gm(GOBLINS, "/character add wounds:9 toughness:3", name=name)
    before = await wounds(gm)
    await gm("/damage wounds:2", character=name)
    assert await wounds(gm) == before | {name: 7}


async def test_with_goblin_1_gone_goblin_10_is_not_hit_in_its_place(gm):
    await gm("/character add name:Goblin count:10 wounds:5 toughness:3")
    await gm.press(await gm("/character remove character:Goblin 1"), CONFIRM)
    await gm.is_refused("/damage wounds:1 character:Goblin 1", because="Nobody is called")
    await gm.is_refused("/damage wounds:1 character:Goblin 1, Goblin 2", because="Nobody is called")


async def test_each_of_several_has_dice_of_their_own(gm, owner):
    await gm(GOBLINS)
    card = await owner("/hit character:Goblin 1-2", dice=[1, 10, 3, 60])
    assert all(words in card for words in ("head", "5 → 3/5 W", "body", "5 → 1/5 W"))
    tests = await gm("/test characteristic:T character:Hans, Greta", dice=[50, 31])
    assert all(words in tests for words in ("Passed by 0", "Failed by 1"))
    falls = await gm("/fall yards:3 character:Hans, Greta", dice=[6, 1])
    assert all(words in falls for words in ("8/8 W", "7 → 2/7 W"))


async def test_a_test_of_several_offers_no_buttons(gm):
    assert not (await gm("/damage wounds:9 character:Hans", "/test characteristic:T character:party")).controls


async def test_five_hundred_targets_fit_and_share_one_button(table, gm):
    await gm("/character add name:Rat count:497 wounds:1 toughness:1")
    blow = await gm("/hit damage:4 character:party, Rat 1-497")
    table.dice.share = 0.99
    deaths = await gm.press(blow, ROLL_CRITICALS)
    assert "Rat 497" in deaths.text + "".join(map(bytes.decode, deaths.files.values()))
    await gm("/round", "/aftermath")
    assert list(await wounds(gm)) == ["Hans", "Greta", "Erich"]


async def test_a_fall_past_0_w_is_a_critical(owner):
    card = await owner("/fall yards:6", dice=[1])
    assert "Critical +3" in card
    assert card.offers(ROLL_CRITICAL)


@pytest.mark.parametrize("setting", ["shock:off", "shock:stagger", "pools:distributed", "toughness:off"])
@pytest.mark.parametrize("blow", ["/damage wounds:4", "/hit damage:7", "/hit attacker:Goblin 1", "/fall yards:3"])
async def test_a_blow_that_only_costs_w_takes_at_most_four_lines(table, gm, setting, blow):
    table.dice.share = 0.4
    await gm(GOBLINS, f"/campaign settings {setting}", "/character edit character:Hans armour:leather jacket")
    card = await gm(f"{blow} character:Hans")
    _, *lines = card.text.splitlines()
    assert 1 <= len(lines) <= 4
    assert not any(words in card for words in ("rest", "fit", "Critical"))


async def test_a_player_undoes_a_blow_unless_a_die_decided_something(gm, owner):
    await gm(GOBLINS)
    await owner("/hit damage:7 character:Hans", "/undo", "/hit damage:5 character:Goblin 1-2", "/undo")
    await owner("/character edit character:Hans armour:helmet")
    for line in (
        "/hit damage:7 character:Hans",
        "/hit character:Goblin 1",
        "/hit damage:20 character:Goblin 2",
        "/fall yards:1",
    ):
        await owner(line)
        await owner.is_refused("/undo", because="no die decided")


async def test_a_hidden_victim_in_a_list_is_answered_first_and_in_private(gm, owner):
    reply = await gm(OTTO, "/damage wounds:9 character:Hans, Otto")
    assert [card.private for card in reply.cards] == [True, False]
    assert "Otto" in reply
    assert "Otto" not in reply.public
    assert "Otto" not in await owner.press(reply.public, ROLL)
    assert "Otto" in await gm("/history") and "Otto" not in await owner("/history")
    assert "not yet resolved" in await gm("/status character:Otto")


async def test_a_hidden_attackers_blow_looks_like_damage_that_the_gm_typed(gm, owner):
    typed = await gm(OTTO, "/hit damage:14 character:Hans location:body")
    await gm("/undo")
    rolled = await gm("/hit attacker:Otto character:Hans location:body", dice=[6, 77, 2])
    assert rolled.cards[0].private
    assert all(words in rolled.cards[0].text for words in ("Otto hits Hans", "S 6", "WS 77"))
    assert rolled.public.text == typed.text
    assert not any([words in await owner("/history") for words in ("Otto", "S 6", "WS 77")])
    assert "WS 77" in await gm("/history")
    await owner.is_refused("/hit attacker:Otto character:Hans", because="Nobody is called")


async def test_naming_a_hidden_attacker_makes_the_first_answer_private(gm):
    reply = await gm(OTTO, "/hit attacker:Otto character:Hans damage:6")
    assert [card.private for card in reply.cards] == [True, False]
    assert "Otto" in reply and "Otto" not in reply.public
