"""The one card that asks before time kills or is wasted."""

import pytest

from tests.bot.buttons import ATTEND, CONFIRM, CONTINUE, END_EFFECT, FIELD_TREATMENT, FIRST_AID, OPERATE, SET_LIMB

HEAVY = "/damage wounds:8 character:Hans"
BROKEN = "/injury kind:broken character:Hans location:left leg"
STAUNCHED = "/injury kind:bleeding character:Hans", "/treat staunch roll:1"
ERICH_LEAVES = "/character edit character:Erich side:away"
GRETA_LEAVES = "/character edit character:Greta side:away"


@pytest.mark.parametrize(
    ("setup", "line", "warning"),
    [
        ("/damage wounds:9 character:Hans", "/advance", "has not been rolled"),
        ("/gm effect character:Hans note:Fire loses:1 rounds:2", "/advance", "loses 1 W a round (Fire)"),
        ("/gm effect character:Hans note:Poison fatal:True hours:2", "/rest hours:2", "dies in 2 hours (Poison)"),
        ("/gm effect character:Hans note:Venom fatal:True rounds:8", "/advance", "dies in 8 rounds (Venom)"),
        (HEAVY, "/rest", "without first aid"),
        ("/injury kind:other character:Hans", "/rest weeks:8", "until the injury is treated"),
        ("/gm effect character:Hans kind:infection", "/rest", "infection"),
        (BROKEN, "/rest days:6", "10 harder"),
    ],
)
async def test_time_asks_first_and_confirm_goes_on_as_typed(gm, setup, line, warning):
    card = await gm(setup, line)
    assert warning in card
    assert not card.changed
    assert (await gm.press(card, CONFIRM)).changed


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        (["/damage wounds:3 character:Hans"], "/rest weeks:8"),
        ([HEAVY], "/rest hours:23"),
        ([HEAVY], "/advance days:3"),
        ([HEAVY], "/rest carer:Greta"),
        ([HEAVY], "/rest active:Hans"),
        ([HEAVY, "/care carer:Greta"], "/rest"),
        ([HEAVY, ERICH_LEAVES, GRETA_LEAVES], "/rest"),
        ([HEAVY, "/character edit character:Hans side:away"], "/rest"),
        ([BROKEN, ERICH_LEAVES], "/rest days:6"),
        ([BROKEN, "/campaign settings treatment:basic"], "/rest days:6"),
        (["/gm effect character:Hans note:Poison fatal:True hours:2"], "/rest hours:1"),
        (["/damage wounds:9 character:Hans"], "/round"),
        (["/character edit character:Erich side:foe", "/injury kind:bleeding character:Erich"], "/rest"),
        (["/character edit character:Erich hidden:True", "/damage wounds:9 character:Erich"], "/rest"),
        (["/character edit character:Erich hidden:True", BROKEN], "/rest"),
        ([*STAUNCHED, "/treat bleeding roll:37 secret:True"], "/rest days:3"),
    ],
)
async def test_time_with_nothing_to_ask_is_one_command(gm, setup, line):
    assert (await gm(*setup, line)).changed


async def test_the_main_button_rests_with_the_best_carer(gm):
    card = await gm(HEAVY, ERICH_LEAVES, "/rest days:2")
    assert card.buttons[0] == ATTEND and "Greta" in card.label(ATTEND)
    assert "0 → 6/8 W" in await gm.press(card, ATTEND, dice=[50, 70])


async def test_all_is_asked_on_one_card_with_the_nearest_deadline_first(gm):
    await gm(BROKEN, *STAUNCHED, "/damage wounds:7 character:Greta")
    card = await gm("/rest days:3")
    assert all(words in card for words in ("dies in 24 hours", "without first aid", "10 harder"))
    assert card.buttons[:4] == [OPERATE.of("Hans"), FIELD_TREATMENT.of("Hans"), SET_LIMB.of("Hans"), ATTEND]


async def test_the_carers_button_says_when_it_also_accepts_a_danger(gm):
    card = await gm(*STAUNCHED, "/damage wounds:7 character:Greta", "/rest days:3")
    assert card.label(ATTEND) == "Have Erich attend, and confirm"


async def test_continue_does_not_ask_again_about_the_same_things(gm):
    await gm(*STAUNCHED, "/damage wounds:7 character:Greta")
    death = await gm.press(await gm("/rest days:3"), CONFIRM)
    assert "Day 4, 08:00" in await gm.press(death, CONTINUE)


async def test_a_limb_that_is_broken_and_bleeding_is_offered_the_operation(gm):
    await gm("/injury kind:broken character:Hans location:left leg bleeding:1", "/treat staunch roll:1")
    assert "Operation for bleeding" in await gm.press(await gm("/advance days:2"), OPERATE)


async def test_an_old_confirm_does_not_accept_a_danger_that_an_undo_brought_back(gm):
    await gm("/injury kind:bleeding character:Greta", "/treat staunch roll:1", BROKEN, "/treat bleeding roll:99")
    warning = await gm("/advance days:8")
    assert "Greta" not in warning
    await gm("/undo")
    again = await gm.press(warning, CONFIRM)
    assert not again.changed
    assert "Greta dies" in again


async def test_a_carer_who_has_left_since_the_card_does_not_attend(gm):
    card = await gm(HEAVY, ERICH_LEAVES, "/rest days:2")
    await gm(GRETA_LEAVES)
    await gm.cannot_press(card, ATTEND, because="Greta can no longer attend")


async def test_every_warning_that_confirm_accepts_is_on_the_card(gm):
    await gm("/character add name:Porter wounds:3 toughness:3 count:20 side:party")
    card = await gm("/damage wounds:4 character:Porter 1-20", "/advance")
    assert all(f"Porter {number}’s critical" in card for number in range(1, 21))


async def test_an_extra_of_the_party_is_looked_after_like_the_rest(gm):
    await gm("/character add name:Porter wounds:6 toughness:3 count:2 side:party")
    await gm("/damage wounds:6 character:Porter 1")
    assert (await gm("/status character:Porter 1")).offers(FIRST_AID)
    assert "Porter 1 will heal nothing" in await gm("/rest")
    assert "heavily wounded, needs first aid" in await gm("/rest hours:3")


@pytest.mark.parametrize("options", ["fatal:True hours:2", "loses:1"])
async def test_a_deadly_effect_comes_first_in_the_advice_and_the_gm_ends_it_with_a_tap(gm, owner, options):
    card = await gm(*STAUNCHED, f"/gm effect character:Hans note:Venom {options}")
    assert card.buttons[0] == END_EFFECT
    await owner.cannot_press(card, END_EFFECT, because="Only the GM")
    await gm.press(await gm("/advance hours:3"), END_EFFECT)
    assert "Venom" not in await gm("/status character:Hans")
