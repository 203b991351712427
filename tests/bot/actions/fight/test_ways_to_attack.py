"""Weapons, the attack's form, aimed and free blows, knock-outs, and dice for `/hit`."""

import pytest

from tests.bot.buttons import ATTACK, KNOCK_OUT, ROLL, foe

TROLL = "/character add name:Troll count:1 profile:WS 30, S 3, T 1, W 90"


@pytest.fixture(autouse=True)
async def troll(gm):
    """Hans has WS 41, BS 30 and S 4."""
    await gm(TROLL, "/character edit character:Hans weapons:bow, sword +1, sword +2, two-handed axe")


def choices(form, label):
    return [option["label"] for option in form.fields[label]["options"]]


async def test_a_lone_attackers_form_asks_not_who_and_has_a_menu_of_weapons(owner):
    form = await owner.press(await owner("/fight"), ATTACK)
    assert "Attacker" not in form.fields and form.defaults["Weapon"] == "bow"
    assert choices(form, "Weapon") == ["bow", "sword +1", "sword +2", "two-handed axe", "fists"]
    assert "Free blow" not in choices(form, "How")


@pytest.mark.parametrize(
    ("way", "target"),
    [("Normal", "WS 41"), ("Charge", "51"), ("Stun", "21"), ("Aim at the head", "21"), ("Aim at the left leg", "31")],
)
async def test_each_way_has_its_modifier(owner, way, target):
    form = await owner.press(await owner("/fight"), ATTACK)
    assert f"99 against {target}" in await owner.fill(form, {"Weapon": "sword +2", "How": way}, dice=[99])


async def test_changing_weapon_spends_no_attack_and_shows_on_the_fights_card(owner):
    form = await owner.press(await owner("/fight"), ATTACK)
    card = await owner.fill(form, {"Weapon": "two-handed axe", "How": "Only change weapon"})
    assert "Hans 8/8 W · two-handed axe · I 35" in await owner("/fight")
    assert "+ 2 weapon" in await owner.press(card, foe("Troll 1"), dice=[10, 1])


async def test_with_no_attack_left_the_form_only_changes_weapon(owner):
    form = await owner.press(await owner("/attack target:Troll 1 roll:99"), ATTACK)
    assert list(form.fields) == ["Weapon"]
    assert "Hans changes to the sword +1" in await owner.fill(form)


async def test_a_veiled_foes_change_of_weapon_is_not_named_in_public(gm):
    await gm("/character add name:Knud side:foe profile:WS 40, S 3, T 3, W 9")
    form = await gm.press(await gm("/fight"), ATTACK)
    reply = await gm.fill(form, {"Attacker": "Knud", "weapon": "halberd", "How": "Only change weapon"})
    assert "halberd" in reply and "halberd" not in reply.public and "halberd" not in await gm("/fight")


async def test_a_name_that_fits_several_weapons_asks_which(owner):
    question = await owner("/attack target:Troll 1 weapon:sword roll:10")
    assert not question.changed and question.options == ["sword +1", "sword +2"]
    assert "+ 2 weapon" in await owner.press(question, "sword +2", dice=[1])


async def test_bow_finds_a_crossbow_which_then_reloads(gm, owner):
    await owner("/character edit character:Hans weapons:dagger, crossbow", "/attack target:Troll 1 weapon:bow roll:99")
    assert "crossbow · reloading" in await gm("/round")
    assert "reloading" not in await gm("/round")


async def test_a_duel_has_the_form_and_the_gm_gives_a_free_blow_with_it(gm):
    await gm("/character edit character:Troll 1 side:party", "/attack target:Troll 1 attacker:Hans roll:99")
    form = await gm.press(await gm("/fight"), ATTACK)
    assert form.defaults["Attacker"] == "Troll 1" and "Erich" not in choices(form, "Attacker")
    answers = {"Attacker": "Hans", "Target": "Troll 1", "How": "Free blow"}
    assert "Hans misses Troll 1" in await gm.fill(form, answers, dice=[99])


async def test_an_attack_that_could_not_hit_is_refused_and_a_tap_opens_the_form(gm, owner):
    await owner.is_refused("/attack target:Troll 1 weapon:fists stun:True modifier:-1", because="could not hit")
    await owner.is_refused("/attack target:Troll 1 weapon:fists stun:True aim:head", because="cannot be aimed")
    await gm("/character edit character:Hans profile:BS 0")
    assert (await owner.press(await owner("/fight"), foe("Troll 1"))).defaults["Weapon"] == "sword +1"


@pytest.mark.parametrize("setting", ["ask", "roll"])
async def test_a_critical_from_fists_waits_to_be_called_a_knock_out(gm, owner, setting):
    await gm(f"/campaign settings criticals:{setting}", "/gm set character:Troll 1 wounds:0")
    card = await owner.tries("/attack target:Troll 1 weapon:fists roll:10", dice=[5])
    assert card.offers(ROLL.of("Troll 1"))
    await owner.press(card, KNOCK_OUT)
    status = await gm("/status character:Troll 1")
    assert "Heavily wounded" in status and "unconscious" in status and "critical" not in status


async def test_any_other_critical_offers_no_knock_out(gm):
    card = await gm("/damage wounds:9 character:Hans")
    assert card.offers(ROLL) and not card.offers(KNOCK_OUT)


async def test_dice_for_a_hit_are_thrown_for_each_victim(gm):
    card = await gm.tries("/hit damage:d10 + 3 character:Hans, Troll 1 location:body", dice=[4, 9])
    assert all(words in card for words in ("D10+3 [4] = 7", "8 → 6/8 W", "D10+3 [9] = 12", "90 → 79/90 W"))
    await gm.is_refused("/hit damage:lots character:Hans", because="not a number or dice")
    await gm.is_refused("/hit damage:-3 character:Hans", because="below 0")


async def test_a_foe_who_is_down_is_marked_and_comes_last(gm):
    card = await gm("/character add name:Troll count:1", "/critical character:Troll 1 location:head result:5", "/fight")
    assert card.buttons[:2] == [foe("Troll 2"), foe("Troll 1")] and card.label(foe("Troll 1")) == "Troll 1 (down)"


async def test_a_free_blow_says_so_and_a_parry_after_attacking_costs_the_next_attack(gm):
    await gm("/attack target:Troll 1 attacker:Hans weapon:sword +2 roll:99")
    card = await gm("/attack target:Hans attacker:Troll 1 roll:1 free:True")
    assert "free blow" in card and "Parry 41% (next attack): Hans" in [label for label, *_ in card.choices()]
