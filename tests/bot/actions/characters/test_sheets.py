"""Forms, corrections, remembered extras, and what the table sees of a named foe's sheet."""

import re

import msgspec
import pytest

from bot.orders.characters import CorrectCharacter, Details
from tests.bot.buttons import ASK_TO_PLAY, CONFIRM, CORRECT, EDIT_ANSWERS, MAKE_FOE

HEADER = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
ROW = "4 45 30 4 3 9 35 1 31 27 30 38 30 26"
ENTRY = f"**Jörg Pfeil**, mercenary\n{HEADER}\n{ROW}\nSkills: Dodge Blow\nTrappings: dagger, halberd, mail shirt"
GOBLINS = (
    "/character add name:Goblin count:2 profile:WS 25, S 3, T 3, W 5 skills:Dodge Blow armour:helmet weapons:spear"
)


async def saved(gm, name):
    return next(each for each in (await gm.state())["characters"] if each["name"] == name)


async def test_weapons_replace_what_they_had(owner):
    assert "none → sword +1, bow" in await owner("/character edit character:Hans weapons:sword +1 & bow")
    await owner.is_refused("/character edit character:Hans weapons:sword, Runefang", because="Runefang")
    assert "sword +1, bow → none" in await owner("/character edit character:Hans weapons:none")


async def test_every_option_of_an_edit_shows_on_its_card(gm, owner):
    values = {
        "name": "Udo", "profile": "M 5", "wounds": 9, "toughness": 1, "dex": 1, "intelligence": 1, "fate": 7,
        "skills": "Acrobatics", "left_handed": True, "armour": "3", "weapons": "whip", "side": "away",
        "player": owner.member,
    }  # fmt: skip
    assert {*values, "hidden"} == set(Details.__struct_fields__)
    for option, value in values.items():
        option = "int" if option == "intelligence" else option
        card = await gm("/character edit", character="Erich" if option == "name" else "Udo", **{option: value})
        assert "values already" not in card, option


async def test_the_form_keeps_its_options_and_takes_the_name_from_the_first_line(gm):
    card = await gm.fill(await gm("/character add hidden:True side:away count:2 fate:1"), profile=ENTRY)
    assert card.private
    second = await saved(gm, "Jörg Pfeil 2")
    assert (second["hidden"], second["side"], second["fate"]) == (True, "away", 1)


async def test_the_form_keeps_the_player(gm, owner):
    await gm.fill(await gm("/character add", player=owner.member), profile=f"Udo {ROW}")
    assert "8/9 W" in await owner("/damage wounds:1 character:Udo")


async def test_a_form_with_no_name_anywhere_asks_for_one(gm):
    assert (await gm.fill(await gm("/character add"), profile=f"{HEADER}\n{ROW}")).is_refusal("a name")


async def test_a_short_row_is_mended_in_the_form(gm):
    refusal = await gm.is_refused("/character add name:Udo side:away", because="13 cells", profile=ROW[:-3])
    form = await gm.press(refusal, EDIT_ANSWERS)
    assert form.defaults["Stat block"] == ROW[:-3]
    assert "Fel 26" in await gm.fill(form, profile=ROW)
    assert (await saved(gm, "Udo"))["side"] == "away"


async def test_an_edits_short_row_is_mended_in_the_form(owner):
    refusal = await owner.is_refused("/character edit character:Hans", because="13 cells", profile=ROW[:-3])
    assert "W 8 → 9" in await owner.fill(await owner.press(refusal, EDIT_ANSWERS), profile=ROW)


@pytest.mark.parametrize(
    ("choice", "expected"),
    [({}, ("foe", False)), ({"who": "Hidden foe"}, ("foe", True)), ({"who": "Party"}, ("party", False))],
)
async def test_the_gms_form_asks_who_this_is_and_opens_on_a_foe(gm, owner, choice, expected):
    card = await gm.fill(await gm("/character add"), choice, name="Knud", profile="WS 67, T 4, W 83")
    knud = await saved(gm, "Knud")
    assert (knud.get("side", "party"), knud.get("hidden", False)) == expected
    assert "WS 67" in card and "WS 67" in await gm("/history")
    assert ("WS 67" in card.public) == ("WS 67" in await owner("/history")) == (expected[0] == "party")


async def test_nobody_else_is_asked_who_this_is(gm, owner):
    forms = [await owner("/character add"), await gm("/character add", player=owner.member)]
    forms += [await gm("/character add side:party"), await gm("/character add hidden:False")]
    assert "Who is this?" in (await gm("/character add")).defaults
    assert not any("Who is this?" in form.defaults for form in forms)


async def test_the_gms_form_takes_anything_that_the_stat_block_lacks(gm):
    additions = "W 12, Fate: 2, helmet, legs 1, two-handed flail, garrotte\nSkills: Surgery, Specialist Weapon - Whip"
    card = await gm.fill(await gm("/character add"), profile=ENTRY, additions=additions)
    read = ("W 12", "Fate 2", "Surgery", "Dodge Blow", "head 1, body 1, legs 1", "two-handed flail, dagger, halberd")
    assert all(words in card for words in read)
    assert "Not used: “garrotte”, “Specialist Weapon - Whip”." in card


async def test_the_gms_form_comes_back_with_its_answers(gm):
    refusal = await gm.fill(await gm("/character add"), name="Rat", additions="T 1, W 1, Surgey", count="2")
    form = await gm.press(refusal, EDIT_ANSWERS)
    assert list(form.defaults.values()) == ["Rat", "", "T 1, W 1, Surgey", "2"]


async def test_correct_is_on_the_status_of_whoever_may_use_it_and_opens_on_the_sheet_as_it_is(gm, owner, bystander):
    added = await owner("/character add name:Udo", profile=ENTRY)
    await owner("/character edit character:Udo weapons:crossbow")
    assert not (await bystander("/status character:Udo")).offers(CORRECT)
    for card in (added, await owner("/status character:Udo"), await gm("/status character:Udo")):
        assert (await owner.press(card, CORRECT)).defaults["Weapons"] == "crossbow"


def test_a_correct_button_that_still_holds_gear_opens_on_the_sheet():
    assert msgspec.convert([60, 7, "head 1", "sword"], CorrectCharacter) == CorrectCharacter(7)


@pytest.mark.parametrize("change", ["WS 45, +10 WS", "WS 45, WS +10", "WS 45+10", "WS +10", "+10 WS"])
async def test_correct_takes_an_advance_and_a_piece_that_are_added_to_its_boxes(owner, change):
    form = await owner.press(await owner("/character add name:Udo", profile=ENTRY), CORRECT)
    profile = form.defaults["Stat block"].replace("WS 45", change) + ", +1 A"
    card = await owner.fill(form, profile=profile, armour=form.defaults["Armour"] + ", breastplate")
    assert all(words in card for words in ("WS 45 → 55", "A 1 → 2", "body 1 → body 2"))
    assert "Not used" not in card and "Please check" not in card


async def test_a_band_that_has_come_to_differ_is_not_corrected_as_one(gm):
    added = await gm(GOBLINS)
    await gm("/character edit character:Goblin 2 weapons:bow")
    await gm.cannot_press(added, CORRECT, because="no longer share one sheet")


@pytest.mark.parametrize(
    ("profile", "named"),
    [("WS +10, Fate +1", "Fate +1"), ("WS +10, +5 Luck", "+5 Luck"), ("20 XP on WS +10", "20 XP"), ("WS 50 60", "60")],
)
async def test_a_figure_of_an_edit_that_was_not_read_is_named(owner, profile, named):
    assert f"“{named}" in await owner("/character edit character:Hans", profile=profile)


async def test_correct_opens_with_what_was_read_and_replaces_all_of_it(owner, bystander):
    card = await owner("/character add name:Udo fate:2", profile=ENTRY)
    await bystander.cannot_press(card, CORRECT, because="not your character")
    form = await owner.press(card, CORRECT)
    name, profile, *rest = form.defaults.values()
    assert (name, rest) == ("Udo", ["Dodge Blow", "body 1", "halberd, dagger"])
    assert profile.startswith("M 4, WS 45,") and profile.endswith("Fel 26, Fate 2")
    await owner.fill(form, name="Odo", profile="T 4, W 12", skills="Surgery", armour="", weapons="")
    odo = await saved(owner.table.gm, "Odo")
    assert (odo["profile"], odo["skills"]) == ({"T": 4, "W": 12}, ["Surgery"])
    assert not any(map(odo.get, ("fate", "armour", "weapons")))


async def test_an_untouched_correction_changes_nothing(gm):
    gear = {"armour": "leather jack, helmet, left leg 3, shield", "weapons": "Runefang +3, bow -1"}
    card = await gm("/character add name:Udo fate:2", profile=ENTRY, **gear)
    assert "values already" in await gm.fill(await gm.press(card, CORRECT))


async def test_a_band_is_corrected_together_and_remembered_so(gm):
    await gm.fill(await gm.press(await gm(GOBLINS), CORRECT), name="Orc", profile="T 4, W 7")
    assert await gm.suggestions("/character add", "name") == ["Orc"]
    assert "Orc 3" in await gm("/character add name:Orc count:1")
    assert [(await saved(gm, f"Orc {n}"))["profile"]["W"] for n in (1, 2, 3)] == [7, 7, 7]
    assert not (await gm("/character edit character:Hans, Greta fate:1")).offers(CORRECT)


async def test_extras_are_remembered_for_the_gm_alone(gm, owner):
    await gm(GOBLINS, "/character edit character:Goblin 2 wounds:12", "/character clear")
    card = await gm("/character add name:goblin count:3 profile:S 4")
    assert all(words in card for words in ("Goblin 3", "WS 25", "S 4", "W 5", "Dodge Blow", "head 1", "spear"))
    assert await gm.suggestions("/character add", "name", "gob") == ["Goblin"]
    assert await owner.suggestions("/character add", "name") == []
    await owner.is_refused("/character add name:Goblin count:1", because="needs W and T")
    await gm.is_refused("/character add name:Goblin", because="needs W and T")


async def test_a_survivor_who_is_given_a_name_leaves_the_kind_alone(gm):
    await gm.press(await gm(GOBLINS, "/character remove character:Goblin 2"), CONFIRM)
    await gm("/character edit character:Goblin 1 name:Snikk wounds:9")
    assert "W 5" in await gm("/character add name:Goblin count:1")


async def test_an_edit_of_a_band_can_be_taken_back_for_them_alone(gm):
    await gm(GOBLINS, "/character edit character:Goblin 1-2 wounds:9", "/damage wounds:1 character:Hans")
    assert "5/5 W" in await gm("/undo character:Goblin 1", "/status character:Goblin 1")


async def test_gear_that_extras_take_up_is_remembered(gm):
    await gm(
        "/character add name:Guard count:1 wounds:5 toughness:3", "/character edit character:Guard 1", profile=ENTRY
    )
    assert "Weapons: halberd, dagger" in await gm("/character add name:Guard count:1")


async def test_the_oldest_kind_is_forgotten_and_undo_forgets_the_newest(gm):
    names = [f"Rat {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    await gm(*(f"/character add count:1 wounds:1 toughness:1 name:{name}" for name in names))
    assert await gm.suggestions("/character add", "name") == names[:0:-1]
    await gm("/undo")
    assert await gm.suggestions("/character add", "name") == names[-2::-1]


async def seen_by_the_table(gm, owner, entry, wounds):
    added = await gm("/character add name:Knud side:foe", profile=entry, fate=wounds)
    assert f"Fate {wounds}" in added
    replies = [added, await gm("/character edit character:Knud weapons:+whip")]
    replies.append(await gm.fill(await gm.press(added, CORRECT), name="Knut", profile=f"T 2, W {wounds + 1}"))
    replies.append(await gm("/character edit character:Knut side:away", wounds=wounds))
    await gm("/character edit character:Knut side:foe")
    replies.append(await gm("/character edit character:Knut", wounds=wounds + 2))
    assert all(reply.cards[0].private for reply in replies), "Discord shows the options beside a public first answer"
    assert f"W {wounds} → {wounds + 2}" in await gm("/history character:Knut")
    seen = [reply.public.text for reply in replies]
    seen.append(re.sub("<t:[0-9]+:.>", "", (await owner("/history character:Knut")).text))
    await gm.press(await gm("/character remove character:Knut"), CONFIRM)
    return seen


async def test_two_named_foes_look_the_same_to_the_table(gm, owner):
    first = await seen_by_the_table(gm, owner, ENTRY, 11)
    assert first == await seen_by_the_table(gm, owner, "WS 67, T 6, W 83. Skills: Surgery. Trappings: bow, shield", 40)
    assert "Knud" in first[0] and "Away from the party" in first[3]


async def test_making_someone_a_foe_is_public_and_shows_no_figures(gm):
    card = await gm.press(await gm("/character add name:Udo wounds:17 toughness:3"), MAKE_FOE)
    assert "A foe" in card.public
    assert "17" not in card.public


async def test_a_range_reveals_the_hidden(gm, owner):
    await gm(f"{GOBLINS} hidden:True", "/character edit character:Goblin 1-2 hidden:False")
    assert await owner.suggestions("/status", "character", "gob") == ["Goblin 1", "Goblin 2"]
    await gm("/character edit character:Goblin 1-2 hidden:True")
    assert await owner.suggestions("/status", "character", "gob") == []


@pytest.mark.parametrize("line", ["/character edit character:Erich hidden:True", "/character remove character:Erich"])
async def test_a_patient_who_loses_their_carer_is_named(gm, line):
    card = await gm("/damage wounds:4 character:Hans", "/care carer:Erich", line)
    assert "leaves Hans with no carer" in (await gm.press(card, CONFIRM) if card.offers(CONFIRM) else card)


async def test_a_player_asks_for_an_npc_and_the_gm_confirms(gm, bystander):
    added = await gm("/character add name:Otto wounds:5 toughness:3")
    request = await bystander.press(added, ASK_TO_PLAY)
    assert "asks to play Otto" in request and not request.changed
    await bystander.cannot_press(request, CONFIRM, because="not your character")
    await gm.press(request, CONFIRM)
    assert (await bystander("/character edit character:Otto fate:1")).changed
    await gm.cannot_press(added, ASK_TO_PLAY, because="has a player now")


async def test_a_second_confirm_does_not_take_the_character_from_the_first_player(gm, owner, bystander):
    added = await gm("/character add name:Otto wounds:5 toughness:3")
    first, second = [await player.press(added, ASK_TO_PLAY) for player in (owner, bystander)]
    await gm.press(first, CONFIRM)
    await gm.cannot_press(second, CONFIRM, because="Otto has a player now")
    assert (await owner("/character edit character:Otto fate:1")).changed


@pytest.mark.parametrize("heading", ["5 Goblins", "5x Goblin", "Goblins (6)", "Goblin x4"])
async def test_a_heading_that_counts_is_not_taken_for_one_name(gm, heading):
    refusal = await gm.fill(await gm("/character add"), {"Stat block": f"{heading}\n{HEADER}\n{ROW}"})
    assert refusal.is_refusal("how many") and refusal.offers(EDIT_ANSWERS)


async def test_an_advance_beside_a_value_is_named(gm):
    card = await gm("/character add name:Otto profile:T 3, W 7, WS 35+10")
    assert "Please check" in card and "“+10” after WS 35" in card
