"""The GM's screen, and its three menus."""

import pytest

from bot.orders.gm import Overrule
from tests.bot.buttons import END_EFFECT, FOES_ATTACK, GM_SCREEN, REST, SPEND_FATE, foe, menu_of

OGRE = "/character add name:Ogre side:foe profile:WS 60, S 5, T 4, W 13, A 2 fate:1"
GOBLINS = "/character add name:Goblin count:3 profile:WS 25, S 3, T 3, W 5"
SCREEN = "/gm secrets"
MISS = 100


def entries(screen, menu):
    return [option["label"] for option in screen.menu(menu).control["options"]]


async def names(gm):
    return [each["name"] for each in (await gm.state())["characters"]]


@pytest.mark.parametrize("line", ["/party", "/fight"])
async def test_it_opens_from_a_card_with_a_veiled_foes_figures(gm, line):
    await gm(OGRE, "/damage wounds:2 character:Ogre", "/attack target:Hans attacker:Ogre roll:99")
    screen = await gm.press(await gm(line), GM_SCREEN)
    assert screen.private and "Ogre 11/13 W · 1 attack left · Fate 1" in screen


async def test_between_fights_nobody_sits_out_and_bringing_someone_back_begins_no_fight(gm):
    screen = await gm(SCREEN)
    assert [menu.label.partition(":")[0] for menu in screen.menus] == ["Send off"]
    screen = await gm.choose(screen, "Send off", "Hans", "Erich")
    assert "Hans and Erich leave" in screen.public and entries(screen, "Bring in") == ["Hans", "Erich"]
    await gm.choose(screen, "Bring in", "Hans")
    assert (await gm.state())["fight"] is None
    assert (await gm("/damage wounds:1 character:Hans", "/status character:Hans")).offers(REST)


async def test_each_kind_of_character_is_sent_off_in_its_own_way_as_one_step(gm, owner):
    await gm(OGRE, GOBLINS)
    before = await gm.state()
    await gm.choose(await gm(SCREEN), "Send off", "Ogre", "Goblin 2", "Greta")
    after = {each["name"]: each for each in (await gm.state())["characters"]}
    assert "Goblin 2" not in after and after["Ogre"]["hidden"] and after["Greta"]["side"] == "away"
    assert "Ogre" not in await owner("/party")
    await gm("/undo")
    assert await gm.state() == before


async def test_a_band_is_one_entry_and_comes_in_under_free_numbers_with_the_fights_buttons(gm):
    await gm(f"{GOBLINS} hidden:True", f"{GOBLINS} hidden:True weapons:bow", GOBLINS.replace("3 ", "1 ", 1))
    screen = await gm(SCREEN)
    assert entries(screen, "Bring in") == ["Goblin ×3", "Goblin ×3", "Erich"]
    card, control = screen.menu("Bring in")
    arrival = (await gm.use(card, control, control["options"][0]["value"])).public
    assert all(arrival.offers(foe(f"Goblin {number}")) for number in (1, 2, 3, 4)) and "bow" not in arrival


async def test_those_who_are_away_come_back_to_the_side_that_they_left(gm):
    await gm(OGRE, "/character edit character:Ogre, Hans side:away")
    await gm.choose(await gm(SCREEN), "Bring in", "Ogre", "Hans")
    sides = {each["name"]: each.get("side", "party") for each in (await gm.state())["characters"]}
    assert (sides["Ogre"], sides["Hans"]) == ("foe", "party")


async def test_sitting_out_begins_a_fight_and_lasts_until_they_attack_or_it_ends(gm):
    await gm(OGRE)
    card = (await gm.choose(await gm(SCREEN), "Sit out", "Ogre", "Hans")).public
    assert card.offers(GM_SCREEN) and not card.offers(FOES_ATTACK)
    assert (await gm("/fight")).text.count("sits out") == 3  # With Erich, who has no WS.
    await gm("/attack target:Ogre attacker:Hans roll:99")
    assert (await gm("/fight")).text.count("sits out") == 2
    assert (await gm("/aftermath", "/fight")).text.count("sits out") == 1


async def test_the_foes_turn_says_whom_it_passed_over_and_why(gm):
    await gm(OGRE, GOBLINS, "/damage wounds:14 character:Ogre")
    card = await gm.choose(await gm(SCREEN), "Sit out", "Goblin 1", "Goblin 2")
    turn = await gm.press(card, FOES_ATTACK, dice=[MISS])
    assert "Ogre: has a critical waiting" in turn and "Goblin 1 and Goblin 2: sits out" in turn
    assert "made no attack" not in turn.public


async def test_a_stale_choice_is_refused_or_says_what_it_left_out(gm):
    screen = await gm(GOBLINS, SCREEN)
    await gm("/injury kind:fatal character:Goblin 1")
    assert (await gm.tries_choosing(screen, "Sit out", "Goblin 1")).is_refusal("no longer applies")
    assert "no longer applied" in await gm.choose(screen, "Send off", "Goblin 1", "Goblin 2")


async def test_a_dead_foe_with_fate_stays_on_the_screen_after_the_aftermath(gm):
    screen = await gm(OGRE, "/injury kind:fatal character:Ogre", "/aftermath", SCREEN)
    assert (await gm.press(screen, SPEND_FATE.of("Ogre"))).private
    assert "Ogre comes in" in (await gm.choose(await gm(SCREEN), "Bring in", "Ogre")).public


async def test_a_foe_who_is_hidden_beside_a_namesake_leaves_a_campaign_that_imports(gm):
    await gm(OGRE, "/character edit character:Ogre hidden:True")
    state = await gm.state()
    twin = state["characters"][-1] | {"id": 7, "hidden": False, "ordinal": 9}
    await gm.imports(state | {"characters": [*state["characters"], twin]})
    await gm.choose(await gm(SCREEN), "Send off", "Ogre")
    assert (await names(gm))[-2:] == ["Ogre", "Ogre 2"]
    assert not (await gm.imports(await gm.export())).refused


async def test_a_fight_of_two_hundred_a_side_fits_and_says_how_to_reach_the_rest(gm):
    await gm(
        GOBLINS.replace("count:3", "count:200"),
        "/character add name:Guard count:200 side:party profile:WS 30, S 3, T 3, W 6",
    )
    await gm.press(await gm("/fight"), FOES_ATTACK)
    screen = await gm(SCREEN)
    assert len(entries(screen, "Send off")) == 25 and "Send off lists 25 of" in screen and "/character remove" in screen


@pytest.mark.parametrize("effect", ["note:Cursed changes:WS -10", "note:Asleep rounds:3", "note:Fire loses:1"])
async def test_any_effect_of_the_gms_is_ended_from_the_status_card(gm, effect):
    await gm.press(await gm(f"/gm effect character:Hans {effect}", "/status character:Hans"), END_EFFECT)
    assert "effects" not in (await gm.state())["characters"][0]


async def test_many_effects_are_ended_from_a_menu(gm):
    status = await gm(
        *(f"/gm effect character:Hans note:Curse {letter}" for letter in "ABCDEF"), "/status character:Hans"
    )
    await gm.choose(status, menu_of(Overrule, "what"), "Curse E")
    assert [each["note"][-1] for each in (await gm.state())["characters"][0]["effects"]] == list("ABCDF")
