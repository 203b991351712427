"""Resolving a critical by button, command or setting, and cancelling one with Fate."""

import pytest

from tests.bot.buttons import (
    FIRST_AID,
    MY_DICE,
    NAME_CRITICAL,
    ROLL,
    ROLL_CRITICAL,
    ROLL_CRITICALS,
    SPEND_FATE,
    STAUNCH,
    SUDDEN_DEATH,
)

GOBLINS = "/character add name:Goblin count:3 wounds:5 toughness:3"
STATUS = "/status character:Hans"
LEG_CRITICAL = "/damage wounds:10 character:Hans location:left leg"
LOST_LEG = "/critical character:Hans result:12 location:left leg"


async def test_the_labels_of_a_waiting_critical_give_the_odds(owner):
    assert (await owner(LEG_CRITICAL)).labels == [
        "Roll critical (left leg, 40% to die)",
        "My dice",
        "Sudden Death (60%)",
        "Or name it by hand",
    ]


async def test_the_roll_button_says_when_it_is_sudden_death(gm):
    blow = await gm("/critical character:Hans result:8 location:left leg", "/damage wounds:2 character:Hans")
    assert blow.label(ROLL) == "Roll Sudden Death (60% to die)"


async def test_one_tap_rolls_the_critical_once(gm, owner, bystander):
    blow = await owner(LEG_CRITICAL)
    assert blow.buttons == [ROLL, MY_DICE, SUDDEN_DEATH] and blow.menus == [NAME_CRITICAL]
    await bystander.cannot_press(blow, ROLL, because="not your character")
    card = await owner.press(blow, ROLL, dice=[45])
    assert card.text.splitlines()[1] == "⚠️ 50% to die next round"
    assert all(words in card for words in ("45 at +2", "Leg 9", "must flee", "+1 Insanity"))
    assert card.buttons[0] == STAUNCH
    for wanted in (ROLL, MY_DICE, SUDDEN_DEATH, "Broken"):
        await gm.cannot_press(blow, wanted, because="recorded already")
    assert "Leg 9" in await owner("/history character:Hans")


async def test_a_rolled_critical_is_the_gms_to_undo_and_its_button_then_works_again(gm, owner):
    blow = await owner(LEG_CRITICAL)
    await owner.press(blow, ROLL, dice=[45])
    await owner.is_refused("/undo", because="no die decided")
    assert "Insanity" not in await gm("/undo", STATUS)
    assert "Leg 3" in await owner.press(blow, ROLL, dice=[1])


@pytest.mark.parametrize(("roll", "category"), [(40, "Severely wounded"), (41, "Dead")])
async def test_sudden_death_kills_or_leaves_nothing_to_treat(owner, roll, category):
    assert "Sudden Death" in await owner.press(await owner(LEG_CRITICAL), SUDDEN_DEATH, dice=[roll])
    status = await owner("/status")
    assert category in status
    assert ("Insanity 1" in status) == status.offers(FIRST_AID) == (category != "Dead")


async def test_sudden_death_that_is_certain_says_so(owner):
    assert "any roll kills" in await owner("/critical value:6 sudden_death:True roll:1")


@pytest.mark.parametrize(("typed", "entry"), [("45", "Leg 9"), (" 05 ", "Leg 3"), ("00", "Leg 15"), ("100", "Leg 15")])
async def test_my_dice_takes_the_criticals_d100(owner, typed, entry):
    form = await owner.press(await owner(LEG_CRITICAL), MY_DICE)
    card = await owner.fill(form, roll=typed)
    assert entry in card.public
    assert "typed in" in card


@pytest.mark.parametrize("typed", ["0", "101", "-5", "forty", "4 5"])
async def test_my_dice_refuses_what_no_d100_shows(owner, typed):
    form = await owner.press(await owner(LEG_CRITICAL), MY_DICE)
    assert (await owner.fill(form, roll=typed)).is_refusal("1 to 100")


async def test_my_dice_does_not_reach_a_later_critical(gm, owner):
    form = await owner.press(await owner(LEG_CRITICAL), MY_DICE)
    await gm("/critical roll:1", LEG_CRITICAL)
    assert (await owner.fill(form, roll=99)).is_refusal("recorded already")


async def test_the_bare_command_takes_the_oldest_and_asks_whose(gm, owner):
    await gm(LEG_CRITICAL, "/damage wounds:1 character:Hans location:head", "/damage wounds:8 character:Greta")
    assert (await gm("/critical roll:1")).options == ["Hans", "Greta"]
    first = await owner("/critical roll:1")
    assert "Leg 3" in first
    assert "Head 1" in await owner.press(first, ROLL, dice=[1])
    assert "Arm 1" in await gm("/critical roll:1", dice=[20])


async def test_the_gm_corrects_the_value_or_the_location(gm):
    assert "at +4 → Head 7" in await gm(LEG_CRITICAL, "/critical roll:1 value:4 location:head")


async def test_with_none_waiting_a_value_or_a_result_inflicts_one(gm):
    card = await gm("/critical character:Hans value:3 roll:1 location:body")
    assert all(words in card for words in ("Body 5", "8 → 0/8 W"))
    await gm("/critical character:Greta result:9 location:left arm")
    assert "Net modifier +53" in await gm("/treat fracture")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/critical", "No critical is waiting"),
        ("/critical character:Hans roll:5", "Hans has no critical waiting"),
        ("/critical character:Hans result:5 roll:5", "takes no roll"),
        ("/critical character:Hans result:5 sudden_death:True", "takes no roll"),
        ("/critical character:Erich result:5", "Erich is dead"),
        ("/critical character:Hans, Greta value:1 roll:5", "dice of their own"),
        ("/injury character:Hans kind:bleeding bleeding:none", "must bleed"),
    ],
)
async def test_a_critical_that_makes_no_sense_is_refused(gm, line, reason):
    await gm("/injury kind:fatal character:Erich")
    await gm.is_refused(line, because=reason)


async def test_after_an_artery_every_critical_is_sudden_death_until_the_operation(gm):
    blow = await gm("/critical character:Hans result:8 location:left leg", "/damage wounds:2 character:Hans")
    assert not blow.offers(SUDDEN_DEATH)
    assert "Sudden Death +2" in await gm.press(blow, ROLL, dice=[40])
    await gm("/treat bleeding roll:90")
    assert "Head 1" in await gm("/critical character:Hans value:1 roll:1 location:head")


async def test_a_missing_limbs_critical_is_read_as_the_body(gm):
    await gm("/gm effect character:Hans kind:missing limb location:left leg", LEG_CRITICAL)
    assert "Body 3" in await gm("/critical roll:1")


@pytest.mark.parametrize(("location", "offered"), [("head", "Broken jaw"), ("body", "Broken ribs"), ("left arm", "")])
async def test_the_menu_offers_only_what_fits_the_location(owner, location, offered):
    blow = await owner(f"/damage wounds:9 location:{location}")
    assert [name for name in ("Broken jaw", "Broken ribs") if blow.offers(name)] == ([offered] if offered else [])
    assert blow.offers("Severed") == (not offered)


async def test_an_injury_named_by_hand_brings_no_insanity(owner):
    await owner.press(await owner(LEG_CRITICAL), "Broken")
    assert "Insanity" not in await owner("/status")


async def test_from_six_insanity_points_the_gm_is_told_to_test(gm):
    await gm("/gm set character:Hans insanity:4")
    assert "disorder" not in await gm("/critical character:Hans result:1")
    assert "disorder" in await gm("/critical character:Hans result:1")


async def test_any_player_resolves_a_foes_critical_but_inflicts_none(gm, owner, bystander):
    await gm(GOBLINS, "/injury kind:fatal character:Greta")
    card = await bystander.press(await owner("/damage wounds:6 character:Goblin 1 location:head"), ROLL, dice=[1])
    assert "Head 1" in card
    assert "Insanity" not in card
    await owner.is_refused("/critical character:Goblin 1 result:16", because="not your character")
    await owner.is_refused("/injury character:Goblin 1 kind:fatal", because="not your character")


async def test_several_criticals_share_a_button_that_rolls_those_the_presser_may(table, gm, owner, bystander):
    table.dice.share = 0
    blow = await gm(GOBLINS, "/damage wounds:9 character:Hans, Greta, Goblin 1 location:head")
    assert blow.button_rows[0] == [ROLL_CRITICALS, SUDDEN_DEATH]
    card = await owner.press(blow, ROLL_CRITICALS)
    assert "Hans and Goblin 1 take criticals" in card
    await gm("/gm set character:Hans fate:1")
    await owner.cannot_press(blow, ROLL_CRITICALS, because="Greta is not your character")
    assert "Greta takes a critical" in await bystander.press(blow, ROLL_CRITICALS)
    await gm.cannot_press(blow, ROLL_CRITICALS, because="recorded already")


async def test_the_shared_sudden_death_button_never_takes_in_the_party(gm):
    blow = await gm(GOBLINS, "/damage wounds:9 character:Hans, Goblin 1 location:head")
    card = await gm.press(blow, SUDDEN_DEATH, dice=[100])
    assert "Goblin 1 takes a critical" in card
    assert "not yet resolved" in await gm("/status character:Hans")
    assert (await gm("/damage wounds:9 character:Hans, Greta location:head")).button_rows[0] == [ROLL_CRITICALS]


async def test_the_button_of_a_blow_that_was_undone_says_that_it_may_have_been(gm):
    blow = await gm("/damage wounds:9 character:Hans")
    await gm("/undo")
    await gm.cannot_press(blow, ROLL_CRITICAL, because="or undone")


async def test_a_stun_that_follows_another_gives_its_own_length(gm):
    """Body 5: helpless for D4 rounds, and then may only parry for D4."""
    await gm.tries("/critical character:Hans result:5 location:body", dice=[3, 2])
    status = await gm("/status character:Hans")
    assert "Helpless · 3 more rounds" in status
    assert "Then may only parry · 2 rounds" in status


async def test_criticals_roll_resolves_on_the_blows_card_and_extras_by_sudden_death(gm, owner):
    await gm(GOBLINS, "/character add name:Chief wounds:5 toughness:3 side:foe", "/campaign settings criticals:roll")
    assert "Leg 9" in await gm(LEG_CRITICAL, dice=[45])
    assert "Head 1" in await owner("/damage wounds:6 character:Chief location:head", dice=[1])
    death = await owner("/damage wounds:6 character:Goblin 1", dice=[51])
    assert "Sudden Death" in death
    assert not death.offers(ROLL)
    assert "Dead" in await gm("/status character:Goblin 1")


async def test_with_distributed_pools_a_critical_empties_only_its_own(gm):
    status = await gm("/campaign settings pools:distributed", LOST_LEG, STATUS)
    assert all(words in status for words in ("Left leg 0/9", "Body 12/12"))
    assert "Left leg 1/9" in await gm("/fate", STATUS)


async def test_a_hidden_npcs_critical_stays_private(gm, owner):
    blow = await gm("/character add name:Otto wounds:5 toughness:3 hidden:True", "/damage wounds:6 character:Otto")
    assert (await gm.fill(await gm.press(blow, MY_DICE), roll=65)).private
    assert (await gm("/fate")).private
    assert "Otto" in await gm("/history") and "Otto" not in await owner("/history")


async def test_naming_a_critical_keeps_a_potion_drunk_since(gm):
    await gm(LEG_CRITICAL, "/heal potion amount:5", "/critical result:8")
    status = await gm(STATUS)
    assert all(words in status for words in ("5/8 W", "staunched"))


async def test_a_limb_that_breaks_again_is_one_injury(gm):
    await gm("/injury kind:broken character:Hans location:left leg critical:3", "/advance hours:1")
    await gm("/critical character:Hans result:7 location:left leg", "/advance minutes:1")
    status = await gm(STATUS)
    assert status.text.count("Left leg broken") == 1
    assert all(words in status for words in ("crit +3", "6d 22h", "old break"))
    assert (await gm("/treat fracture roll:99", STATUS)).text.count("strapped") == 1


async def test_a_skeletons_arm_comes_off_without_bleeding(gm):
    card = await gm("/injury kind:severed character:Erich location:left arm bleeding:none")
    assert "Left arm missing · Dex and BS halved" in card
    assert not card.offers(STAUNCH)
    assert (await gm("/aftermath")).changed


async def test_losing_the_second_leg_gives_the_cost_of_both(gm):
    await gm("/gm effect character:Hans kind:missing limb location:right leg")
    assert "M is 1 and I -50" in await gm(LOST_LEG)


async def test_fate_cancels_a_maiming_with_all_that_it_brought(gm, owner, bystander):
    card = await owner(LOST_LEG)
    await bystander.cannot_press(card, SPEND_FATE, because="not your character")
    assert "never happened" in await owner.press(card, SPEND_FATE)
    status = await owner("/status")
    assert all(words in status for words in ("Heavily wounded", "1/8 W", "Fate 1"))
    assert not any(words in status for words in ("missing", "helpless", "Insanity", "→"))
    await gm.cannot_press(card, SPEND_FATE, because="no longer cancel")


@pytest.mark.parametrize(
    ("since", "may"),
    [
        (["/round count:5"], True),
        (["/advance minutes:1"], False),
        (["/treat amputation bleeding_roll:90 roll:90"], False),
    ],
)
async def test_fate_reaches_a_critical_until_it_is_treated_or_the_fight_is_over(gm, owner, since, may):
    await gm(LOST_LEG, "/treat staunch roll:1", *since)
    assert (await owner("/status")).offers(SPEND_FATE) == may
    if may:
        assert "left leg missing" in await owner("/fate")
    else:
        await owner.is_refused("/fate", because="critical of this fight")


async def test_a_fate_button_is_for_its_own_critical(owner):
    older = await owner("/critical result:9 location:left arm")
    await owner(LOST_LEG)
    await owner.cannot_press(older, SPEND_FATE, because="not the newest")
    status = await owner("/fate", "/status")
    assert all(words in status for words in ("Severely wounded", "left arm broken", "Insanity 1"))
    assert "missing" not in status


async def test_a_button_for_a_death_cancels_no_critical(owner):
    death = await owner("/critical result:16")
    await owner("/fate", LOST_LEG)
    await owner.cannot_press(death, SPEND_FATE, because="That button was for a death")


@pytest.mark.parametrize("fate", [0, 1])
async def test_a_foe_is_offered_fate_only_if_they_have_some(gm, fate):
    await gm(f"/character add name:Chief wounds:5 toughness:3 count:1 fate:{fate}")
    for line in ("/critical character:Chief result:16", "/status character:Chief"):
        assert (await gm(line)).offers(SPEND_FATE) == bool(fate)
