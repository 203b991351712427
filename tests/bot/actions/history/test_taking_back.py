import json
import random
import re

import pytest

from bot.parsing.exports import read_export
from rules.gametime import ROUND
from tests.bot.buttons import CONFIRM, SPEND_FATE, TAKE_IT
from tests.bot.random_play import play

ADD = "/character add wounds:7 toughness:3"
UNDO_HANS = "/undo character:Hans"


async def characters(gm):
    return {each["name"]: each for each in (await gm.state())["characters"]}


async def test_an_older_blow_goes_and_later_ones_stay_until_a_plain_undo_puts_it_back(table, gm):
    before = await characters(gm)
    await gm("/damage wounds:7 character:Hans", "/round", "/damage wounds:2 character:Greta")
    later = await gm.state()
    card = await gm(UNDO_HANS)
    assert "Taken back" in card
    assert "8/8 W" in card
    state = await gm.state()
    assert state == later | {"characters": [before["Hans"], *later["characters"][1:]]}
    assert "Undone: Hans" in await gm("/history character:Hans")

    await table.restart()
    await gm("/undo")
    assert await gm.state() == later
    assert "Undone: Hans" not in await gm("/history character:Hans")
    await gm("/redo")
    assert await gm.state() == state
    assert "Undone: Hans" in await gm("/history character:Hans")


async def test_again_and_again_it_goes_further_back(gm):
    await gm(*(f"/damage wounds:{wounds} character:{name}" for wounds in (1, 2) for name in ("Hans", "Greta")))
    assert "7/8 W" in await gm(UNDO_HANS)
    assert "8/8 W" in await gm(UNDO_HANS)
    question = await gm(UNDO_HANS)
    assert "Remove Hans?" in question
    assert not question.changed
    await gm.press(question, CONFIRM)
    assert list(await characters(gm)) == ["Greta", "Erich"]
    assert "4/7 W" in await gm("/status character:Greta")


async def test_confirm_takes_back_only_what_was_asked_about(gm):
    question = await gm(UNDO_HANS)
    await gm("/damage wounds:1 character:Hans")
    await gm.cannot_press(question, CONFIRM, because="has changed since I asked")


async def test_an_import_is_in_the_way_even_if_it_looks_like_rounds(gm):
    await gm("/damage wounds:3 character:Hans")
    state = await gm.state()
    await gm.imports(state | {"round": 3, "now": state["now"] + 2 * ROUND})
    assert "Campaign imported" in await gm.is_refused(UNDO_HANS, because="is in the way")


async def test_a_command_that_changed_nothing_is_the_last_thing(gm):
    await gm("/damage wounds:3 character:Hans", "/care patient:Hans", "/care patient:Hans", UNDO_HANS)
    hans = (await characters(gm))["Hans"]
    assert (hans["pools"][0]["wounds"], "bed" in hans) == (5, True)


async def test_adding_extras_is_taken_back_though_the_campaign_remembers_them(gm):
    await gm(f"{ADD} name:Goblin count:2", "/undo character:Goblin 1")
    assert list(await characters(gm)) == ["Hans", "Greta", "Erich"]


async def test_typed_dice_stand_through_repeated_take_backs_and_undo_and_redo(table, gm):
    await gm("/injury kind:bleeding character:Hans location:body bleeding:1")
    for points, roll in ((1, 3), (2, 4), (3, 5)):
        await gm(f"/gm set character:Hans insanity:{points}", f"/round roll:{roll}")
    played, table.dice.share = (await characters(gm))["Hans"], 0.99
    await gm(UNDO_HANS, "/undo", "/redo", UNDO_HANS, "/round roll:6", "/undo", "/round roll:7")
    await table.restart()
    card = await gm(UNDO_HANS)
    assert (await characters(gm))["Hans"] | {"insanity": 3} == played
    assert re.findall(r"(\d+) \(typed in\)", str(card)) == ["3", "4", "5", "7"]


async def test_each_die_stays_with_its_character_round_and_cause(gm):
    await gm("/character add name:Troll wounds:100 toughness:3 count:2")
    await gm(
        "/gm effect character:Troll 1 note:Fire loses:D6 rounds:1", "/gm effect character:Troll 2 note:Fire loses:D6"
    )
    await gm("/gm effect character:Troll 2 note:Acid loses:D6")
    await gm.tries("/round", dice=[1, 2, 3])
    await gm.tries("/round", dice=[4, 6])
    assert "85/100 W" in await gm("/status character:Troll 2")
    assert "94/100 W" in await gm("/undo character:Troll 2")
    assert "99/100 W" in await gm("/status character:Troll 1")


async def test_a_death_that_was_rolled_stands_and_offers_fate(table, gm):
    await gm("/injury kind:bleeding character:Hans location:body bleeding:1", "/gm set character:Hans insanity:2")
    await gm("/round roll:100", "/round")
    table.dice.share = 0
    for line in (UNDO_HANS, "/undo", "/redo"):
        card = await gm(line)
        assert "Dead" in card
        assert card.offers(SPEND_FATE)
    await gm.press(card, SPEND_FATE)
    assert "death" not in (await characters(gm))["Hans"]


async def test_a_die_that_was_never_thrown_is_refused(gm):
    await gm(
        "/injury kind:bleeding character:Hans location:body bleeding:1",
        "/treat staunch patient:Hans healer:Erich roll:1",
    )
    await gm("/round")
    await gm.is_refused(UNDO_HANS, because="never thrown")


async def test_a_waiting_hit_never_takes_the_dice_of_another(gm):
    await gm("/character add name:Ogre count:2 profile:WS 50, S 13, T 3, W 7", "/campaign settings criticals:roll")
    await gm("/character edit character:Hans profile:W 11", "/attack target:Hans attacker:Ogre 1 roll:10")
    await gm.press(await gm("/attack target:Hans attacker:Ogre 2 roll:10"), TAKE_IT, dice=[1])
    await gm.tries("/round", dice=[5, 100])
    assert "Dead" in await gm("/status character:Hans")
    again = (await gm(UNDO_HANS)).text.partition("run again")[2]
    assert "Ogre 2 hits Hans" in again and "D6 [5]" in again and "Ogre 1" not in again


async def test_a_critical_never_takes_the_die_of_a_shock_test(gm):
    await gm("/character add name:Ogre count:1 profile:WS 50, S 8, T 3, W 7")
    await gm("/campaign settings criticals:roll shock:on", "/gm set character:Hans wounds:6")
    await gm("/attack target:Hans attacker:Ogre 1 roll:10", "/gm set character:Hans wounds:8")
    await gm.tries("/round", dice=[5, 1])
    await gm.is_refused(UNDO_HANS, because="(D100) that was never thrown")


@pytest.mark.parametrize("seed", range(4))
async def test_taking_back_an_unrelated_edit_changes_nothing_that_the_rounds_did(table, gm, seed):
    table.dice.chance = random.Random(seed)
    await gm(f"/campaign settings criticals:roll shock:stagger pools:{('single', 'distributed')[seed % 2]}")
    await gm("/character add name:Orc count:2 profile:WS 50, S 6, T 3, W 7")
    await gm("/gm effect character:Hans note:Fire loses:D4-2", "/gm effect character:Orc 1 note:Fire loses:D4-2")
    await gm(*(f"/attack target:Hans attacker:Orc {number} roll:10" for number in (1, 2)))
    await gm("/gm set character:Hans fate:9", "/round", "/round count:3", "/round count:20")
    played = await characters(gm)
    played["Hans"]["fate"] = 2
    await gm(UNDO_HANS)
    assert without_ids(await characters(gm)) == without_ids(played)


def without_ids(state):
    """What a rerun creates gets new ids."""
    return re.sub(r"\d{10,}", "", json.dumps(state, sort_keys=True))


async def test_a_wound_that_a_waiting_hit_opened_bleeds_again_with_its_own_dice(gm):
    await gm("/character add name:Ogre count:1 profile:WS 50, S 13, T 3, W 7", "/campaign settings criticals:roll")
    await gm("/attack target:Hans attacker:Ogre 1 roll:6", "/gm set character:Hans fate:9")
    assert "D4 [2]" in await gm("/round", dice=[3, 35, 2, 1])
    assert "D4 [2]" in await gm(UNDO_HANS)


async def test_a_waiting_hit_lands_again_with_its_own_dice(table, gm):
    await gm(
        "/character add name:Orc count:1 profile:WS 50, S 4, T 3, W 7", "/attack target:Hans attacker:Orc 1 roll:10"
    )
    await gm("/gm set character:Hans insanity:2")
    await gm.tries("/round", dice=[4])
    table.dice.share = 0
    assert "5/8 W" in await gm(UNDO_HANS)
    assert "8/8 W" in await gm(UNDO_HANS)
    assert "opponent" not in (await characters(gm))["Orc 1"]


async def test_the_rounds_since_run_again_for_that_character_alone(gm):
    for name in ("Hans", "Greta"):
        await gm(f"/gm effect character:{name} note:Burning loses:1 rounds:9")
    await gm("/round", "/damage wounds:3 character:Hans", "/round count:2")
    assert "2/8 W" in await gm("/status character:Hans")
    assert "The rounds since, run again" in await gm(UNDO_HANS)
    assert "5/8 W" in await gm("/status character:Hans")
    assert "4/7 W" in await gm("/status character:Greta")
    assert "Round 5" in await gm("/round")


async def test_a_death_in_the_rounds_since_goes_with_its_cause(table, gm):
    table.dice.share = 0.99
    await gm("/injury kind:bleeding character:Hans location:body critical:6", "/round count:10")
    assert "Dead" in await gm("/status character:Hans")
    assert "Unhurt" in await gm(UNDO_HANS)


async def test_a_harmless_blow_is_the_last_thing_and_treating_another_is_not(gm):
    await gm("/damage wounds:2 character:Erich", "/damage wounds:3 character:Hans", "/hit damage:1 character:Hans")
    assert "5/8 W" in await gm(UNDO_HANS, "/status character:Hans")
    await gm("/treat first-aid patient:Hans healer:Erich roll:1")
    treated = (await characters(gm))["Hans"]
    assert "6/6 W" in await gm("/undo character:Erich")
    assert (await characters(gm))["Hans"] == treated


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/rest days:1", "Rest"),
        ("/advance minutes:1", "Time passes"),
        ("/campaign settings pools:distributed", "Settings"),
    ],
)
async def test_time_or_a_change_of_pools_is_in_the_way(gm, line, words):
    await gm("/damage wounds:3 character:Hans", line, "/damage wounds:1 character:Greta")
    refusal = await gm.is_refused(UNDO_HANS, because="is in the way")
    assert f"“{words}" in refusal


async def test_other_settings_and_the_date_are_not_in_the_way_and_stay(gm):
    await gm("/damage wounds:3 character:Hans", "/campaign settings shock:on", "/campaign date date:Sonnstill 2512")
    assert "Sonnstill 2512" in await gm(UNDO_HANS)
    assert (await gm.state())["settings"]["shock"] == "on"


async def test_a_change_to_several_goes_whole_unless_one_of_them_has_changed_since(gm):
    before = await characters(gm)
    await gm("/damage wounds:2 character:Hans, Greta", "/damage wounds:1 character:Greta")
    await gm.is_refused(UNDO_HANS, because="it changed Greta")
    await gm("/undo character:Greta", UNDO_HANS)
    assert await characters(gm) == before


async def test_a_carer_who_has_gone_since_does_not_come_back_to_the_bedside(gm):
    await gm("/damage wounds:3 character:Hans", "/care patient:Hans carer:Erich", "/care patient:Hans stop:True")
    await gm.press(await gm("/character remove character:Erich"), CONFIRM)
    await gm(UNDO_HANS)
    assert (await characters(gm))["Hans"]["bed"] == {}


async def test_a_carer_who_is_taken_back_leaves_the_bedside(gm):
    await gm(f"{ADD} name:Udo int:40 skills:Heal Wounds", "/damage wounds:3 character:Hans")
    await gm("/care patient:Hans carer:Udo", "/undo character:Udo")
    assert (await characters(gm))["Hans"]["bed"] == {}


async def test_someone_removed_comes_back_in_their_place(gm):
    await gm.press(await gm("/character remove character:Greta"), CONFIRM)
    await gm("/damage wounds:1 character:Hans", "/undo character:greta")
    assert list(await characters(gm)) == ["Hans", "Greta", "Erich"]


async def test_a_name_since_taken_is_refused(gm):
    await gm("/character edit character:Hans name:Karl", f"{ADD} name:Hans")
    await gm.is_refused("/undo character:Karl", because="the name Hans, which another has now")


async def test_only_the_gm_may_and_a_hidden_change_stays_hidden(gm, owner):
    await owner("/damage wounds:3")
    await owner.is_refused(UNDO_HANS, because="Only the GM")
    await gm(f"{ADD} name:Otto hidden:True", "/damage wounds:2 character:Otto", "/round")
    card = await gm("/undo character:Otto")
    assert card.private
    assert "7/7 W" in card
    assert "Otto" in await gm("/history") and "Otto" not in await owner("/history")


async def test_it_reaches_no_further_than_undo(gm):
    await gm(*[f"/gm set character:Greta insanity:{points}" for points in range(1, 101)])
    await gm.is_refused(UNDO_HANS, because="Nothing was done to Hans in the last 100 changes")


@pytest.mark.parametrize("seed", range(3))
async def test_after_any_play_it_leaves_a_sound_campaign_that_undo_restores(gm, seed):
    chance, taken_back = random.Random(seed), 0
    async for _ in play([gm], chance, 40):
        before = await gm.state()
        if (
            before["characters"]
            and (await gm.tries("/undo", character=chance.choice(before["characters"])["name"])).changed
        ):
            taken_back += 1
            assert read_export(await gm.export()).now == before["now"]
            await gm("/undo")
            assert await gm.state() == before
    assert taken_back
