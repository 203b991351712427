"""Gear that is pasted, typed, bought and given up."""

import pytest

ENTRY = "4 45 30 4 3 9 35 1 31 27 30 38 30 26\nSkills: Swim\nTrappings: dagger, halberd, mail shirt, net"
UDO = "/character add name:Udo wounds:7 toughness:3 armour:helmet, mail shirt, shield weapons:sword +1, Runefang +3"
EDIT = "/character edit character:Udo"


async def test_pasted_gear_is_worn_at_once_and_the_rest_is_named(owner):
    card = await owner("/character add name:Udo", profile=ENTRY)
    assert all(words in card for words in ("Armour: body 1", "Weapons: halberd, dagger", "Not used: “net”, “Swim”."))
    assert "Please check" not in card


async def test_the_options_win_over_the_trappings(owner):
    card = await owner("/character add name:Udo armour:none weapons:knife, axe, 9 arrows", profile=ENTRY)
    assert "Armour" not in card.text and "Weapons: knife, axe" in card
    assert "Not used: “9 arrows”, “net”, “mail shirt”, “dagger”, “halberd”, “Swim”." in card


async def test_an_edit_replaces_only_the_kind_of_gear_that_is_pasted(owner):
    card = await owner(UDO, EDIT, profile=ENTRY.replace("mail shirt", "rope"))
    assert "Runefang +3 → halberd, dagger" in card and "The entry gave no armour." in card
    assert "head 1, body 1, and a shield" in await owner("/status character:Udo")


@pytest.mark.parametrize(
    ("option", "after"),
    [
        ("armour:+breastplate, −helmet -shield", "→ body 2"),
        ("armour:+mail coat & +breastplate, -mail shirt", "→ head 1, body 2, legs 1, and a shield"),
        ("armour:-helmet, +mail coif, +pot helmet, +bracers", "→ head 1, arms 1, body 1, and a shield"),
        ("weapons:+crossbow", "→ sword +1, Runefang +3, crossbow"),
        ("weapons:-sword, +axe +2", "→ Runefang +3, axe +2"),
        ("weapons:-runefang", "→ sword +1\n"),
        ("weapons:-Runefang +3, -sword +1", "→ none"),
        ("weapons:+1 axe", "→ axe +1\n"),
    ],
)
async def test_a_signed_list_changes_what_they_have(owner, option, after):
    assert after in (await owner(UDO, f"{EDIT} {option}")).text


async def test_a_signed_item_that_changes_nothing_is_named(owner):
    card = await owner(UDO, f"{EDIT} armour:+shield, -leggings, +lantern, +bracers weapons:-bow")
    assert "Not used: “+lantern”, “-leggings”, “+shield”, “-bow”." in card


@pytest.mark.parametrize("option", ["armour:+bracers, helmet", "weapons:axe, -sword"])
async def test_a_list_with_only_some_signs_is_refused(owner, option):
    await owner(UDO)
    await owner.is_refused(f"{EDIT} {option}", because="has no sign")


async def test_dashes_in_a_new_characters_list_are_bullets(owner):
    card = await owner("/character add name:Udo wounds:7 toughness:3 armour:-Helmet -Mail shirt weapons:-Axe -Bow")
    assert "head 1, body 1" in card and "axe, bow" in card


async def test_a_long_list_of_what_was_not_used_is_cut_with_a_count(owner):
    things = ", ".join(f"thing {number}" for number in range(100))
    assert "and 70 more." in await owner("/character add name:Udo", profile=f"T 3, W 7. Trappings: {things}")


@pytest.mark.parametrize(
    ("in_hand", "weapons", "after"),
    [
        ("Runefang", "-Runefang", "Sword +1 (in hand)"),
        ("Runefang", "axe, dagger", "Axe (in hand), dagger"),
        ("Runefang", "-sword", "Runefang +3 (in hand)"),
        ("spear", "axe", "Spear (in hand), axe"),
    ],
)
async def test_a_weapon_that_an_edit_takes_away_leaves_the_hand(gm, in_hand, weapons, after):
    await gm(f"{UDO} profile:WS 30, S 3", f"/attack target:Hans attacker:Udo weapon:{in_hand} roll:99")
    assert after in await gm(f"{EDIT} weapons:{weapons}", "/status character:Udo")
