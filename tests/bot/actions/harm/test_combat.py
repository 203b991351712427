import re

import pytest

from tests.bot.buttons import FIELD_TREATMENT, NEXT_ROUND, SPEND_FATE, STAUNCH

CATEGORY = re.compile("Unhurt|Lightly wounded|Heavily wounded|Severely wounded|Dead", re.IGNORECASE)


@pytest.mark.parametrize(
    ("line", "category", "wounds"),
    [
        ("/damage wounds:0", "Unhurt", 8),
        ("/damage wounds:6", "Lightly wounded", 2),
        ("/damage wounds:8", "Heavily wounded", 0),
        ("/damage wounds:9", "Severely wounded", 0),
        ("/injury kind:fatal", "Dead", 0),
    ],
)
async def test_status_opens_with_the_category(owner, line, category, wounds):
    status = await owner(line, "/status")
    assert CATEGORY.search(status.text)[0] == category
    assert f"{wounds}/8 W" in status


async def test_a_blow_loses_toughness_and_armour_and_is_located(owner):
    card = await owner("/hit damage:9 armour:1 attack_roll:27")
    assert all(words in card for words in ("5/8 W", "72", "body"))
    assert "Shock" not in card
    assert "Critical" not in card
    assert "right leg" in await owner("/hit damage:2", dice=[85])


async def test_toughness_can_be_switched_off(gm, owner):
    await gm("/campaign settings toughness:off")
    assert "3/8 W" in await owner("/hit damage:6 armour:1")


async def test_a_critical_is_named_from_its_menu(owner):
    card = await owner("/hit damage:16 location:left leg")
    assert "Critical +3" in card
    assert {"Broken", "Bleeding D4", "Severed", "Nothing lasting"} <= set(card.options)
    broken = await owner.press(card, "Broken")
    assert broken.offers(FIELD_TREATMENT)
    assert "-10" in broken
    assert "left leg broken" in await owner("/status")
    await owner.cannot_press(card, "Severed", because="recorded already")


async def test_the_menu_asks_for_a_limb_only_when_one_is_needed(owner):
    question = await owner.press(await owner("/damage wounds:9"), "Broken")
    assert not question.changed
    assert sorted(question.options) == ["Left arm", "Left leg", "Right arm", "Right leg"]
    assert "right arm broken" in (await owner.press(question, "Right arm")).public
    assert (await owner.press(await owner("/damage wounds:1"), "Bleeding D4")).changed


async def test_injury_takes_the_oldest_unnamed_critical(gm):
    await gm("/damage wounds:10 character:Hans location:left arm", "/damage wounds:5 character:Hans location:head")
    await gm("/injury kind:broken bleeding:D4 note:a mace")
    injuries = {each["kind"]: each for each in (await gm.state())["characters"][0]["injuries"]}
    assert {kind: (each["location"], each["critical"]) for kind, each in injuries.items()} == {
        "fracture": ("left arm", 2),
        "bleeding": ("left arm", 2),
        "unnamed critical": ("head", 5),
    }
    assert "a mace" in await gm("/status character:Hans")


async def test_a_head_cannot_be_severed(owner):
    await owner.is_refused("/injury kind:severed location:head", because="an arm or a leg")


async def test_a_bleeding_card_gives_the_risk_and_the_remedy(gm, owner):
    card = await owner("/injury kind:bleeding")
    assert "50%" in card
    next_round = await gm.press(card, NEXT_ROUND, dice=[50])
    assert "Erich" in await owner.press(card, STAUNCH, dice=[55])
    assert not (await owner("/status")).offers(STAUNCH)
    await gm.press(next_round, NEXT_ROUND)
    assert (await gm.state())["now"] == 8 * 3600 + 20


async def test_fate_is_a_button_on_the_card_that_reports_a_death(gm, owner):
    await owner("/injury kind:bleeding")
    await owner.press(await gm("/round count:3", dice=[51]), SPEND_FATE)
    status = await owner("/status")
    assert all(words in status for words in ("Heavily wounded", "1/8 W", "Fate 1"))
    await owner.is_refused("/fate", because="No character of yours who could spend Fate is dead")


async def test_only_the_gm_spends_fate_that_was_never_entered(gm, bystander):
    await bystander("/injury kind:fatal")
    await bystander.is_refused("/fate", because="has no Fate Point")
    await bystander.is_refused("/damage wounds:1 character:Greta", because="Greta is dead")
    assert "1/7 W" in await gm("/fate")


async def test_shock_knocks_out_for_an_hour(gm, owner):
    await gm("/campaign settings shock:on")
    assert "Shock" not in await owner("/damage wounds:3")
    card = await owner("/damage wounds:3 roll:51")
    assert "Shock" in card
    assert "typed" in card
    assert "unconscious" in await gm("/advance minutes:59", "/status character:Hans")
    assert "unconscious" not in await gm("/advance minutes:1", "/status character:Hans")


@pytest.mark.parametrize(("roll", "loss"), [(30, "loses 1 attack"), (45, "loses 2 attacks")])
async def test_stagger_costs_attacks_until_the_rounds_pass(gm, owner, roll, loss):
    await gm("/campaign settings shock:stagger")
    assert loss in await owner(f"/damage wounds:4 roll:{roll}")
    assert "loses" not in await gm("/round", "/round", "/status character:Hans")


async def test_distributed_pools(gm, owner):
    await gm("/campaign settings pools:distributed")
    await owner("/damage wounds:5", dice=[40])
    status = await owner("/damage wounds:2 location:head", "/status")
    assert all(words in status for words in ("Left arm 3/8", "Head 4/6", "Body 12/12", "Left leg 9/9", "impaired"))
    await owner("/heal spell", dice=[2])
    await owner("/heal potion", dice=[1, 1])
    status = await owner("/status")
    assert all(words in status for words in ("Left arm 7/8", "Head 6/6"))
    assert "impaired" not in status
    assert len((await owner("/injury kind:bleeding")).options) == 6


async def test_an_amount_replaces_the_dice(gm):
    await gm("/damage wounds:8 character:Hans")
    assert "2/8 W" in await gm("/heal spell amount:2")
    assert "7/8 W" in await gm("/heal potion amount:2D6+1", dice=[1, 3])
    await gm.is_refused("/heal potion amount:plenty", because="not a number or dice")


@pytest.mark.parametrize(("options", "verdict"), [("roll:35", "Passed"), ("roll:35 modifier:-1", "Failed")])
async def test_a_test_is_against_the_current_value(owner, options, verdict):
    assert verdict in await owner(f"/test characteristic:I {options}")


@pytest.mark.parametrize(
    ("effect", "test", "signs"),
    [
        ("migraines", "Int", ["migraine", "I 35 → 30"]),
        ("low blood pressure", "Cl", ["low blood pressure", "unconscious"]),
        ("locking joint location:left leg", "I", ["I 35 → 25", "M 4 → 3"]),
    ],
)
async def test_a_test_sets_off_old_wounds(gm, owner, effect, test, signs):
    await gm(f"/gm effect character:Hans kind:{effect}")
    status = await owner(f"/test characteristic:{test} roll:99", "/status")
    assert all(sign in status for sign in signs)
    later = await gm("/advance hours:10", "/status character:Hans")
    assert not any(sign in later for sign in ("→", "unconscious", "groggy"))


async def test_a_faint_is_followed_by_grogginess(gm, owner):
    await gm("/gm effect character:Hans kind:low blood pressure")
    await owner("/test characteristic:Cl roll:99", dice=[2, 2])
    assert "groggy" in await gm("/advance minutes:3", "/status character:Hans")


async def test_one_critical_takes_one_leg(gm):
    question = await gm.press(await gm("/damage wounds:12 character:Hans"), "Severed")
    await gm.press(question, "Left leg")
    await gm.cannot_press(question, "Right leg", because="just been done")
    status = await gm("/treat amputation bleeding_roll:99 roll:99", "/status character:Hans")
    assert "M 4 → 2" in status
    assert "right leg" not in status
