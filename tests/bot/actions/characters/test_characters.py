import pytest

from tests.bot.buttons import CANCEL, CONFIRM, CORRECT, JOIN_PARTY, MAKE_FOE, SEND_AWAY
from tests.bot.kit import HANS

ADD = "/character add wounds:7 toughness:3"


@pytest.mark.parametrize(
    "line", ["/status", "/party", "/damage wounds:1", "/treat amputation", "/heal potion", "/care", "/fate", "/rest"]
)
async def test_an_empty_campaign_answers_with_the_command_to_type(empty, gm, line):
    assert "/character add" in await gm.tries(line)


async def test_the_first_command_starts_the_campaign(empty, owner):
    assert not (await owner(f"{ADD} name:Hans")).private
    status = await owner("/status")
    assert all(words in status for words in ("Hans", "Unhurt", "7/7 W", "Day 1, 08:00"))
    assert next(iter(status.files.values())).startswith(b"\x89PNG")


@pytest.mark.parametrize(("given", "lacking"), [("wounds:7", "toughness"), ("toughness:3", "wounds")])
async def test_w_and_t_are_needed(gm, given, lacking):
    await gm.is_refused(f"/character add name:Otto {given}", because=lacking)


async def test_options_overrule_a_pasted_profile(gm):
    status = await gm(f"/character add name:Otto profile:{HANS} wounds:12 int:66", "/status character:Otto")
    assert all(words in status for words in ("12/12 W", "Int 66", "WS 41"))


async def test_an_unknown_characteristic_is_asked_for_and_shows_as_a_change(gm):
    await gm.is_refused("/test characteristic:Fel character:Erich", because="Erich's Fel")
    status = await gm("/gm effect character:Erich changes:I -10", "/status character:Erich")
    assert "I -10" in status
    assert "A 1" in status


async def test_the_gm_adds_an_npc_unless_a_player_is_given(gm, owner):
    await gm(f"{ADD} name:Otto")
    await gm(f"{ADD} name:Udo", player=owner.member)
    await owner.is_refused("/damage wounds:1 character:Otto", because="not your character")
    assert "6/7 W" in await owner("/damage wounds:1 character:Udo")


async def test_a_player_neither_hides_nor_gives_away(owner, bystander):
    for line in (f"{ADD} name:Otto", "/character edit character:Hans"):
        await owner.is_refused(line, because="may hide", hidden=True)
        await owner.is_refused(line, because="to someone else", player=bystander.member)


async def test_a_players_character_cannot_be_hidden(gm):
    await gm.is_refused("/character edit character:Hans hidden:True", because="Only an NPC")


async def test_a_name_is_taken_however_it_is_spelt(gm):
    await gm.is_refused(ADD, because="already someone called", name=" hÄns ")
    await gm.is_refused("/character edit character:Erich name:HANS", because="already someone called")
    assert "HANS" in (await gm("/character edit character:Hans name:HANS")).text


async def test_an_edit_shows_old_and_new_and_leaves_injuries_alone(gm):
    await gm("/injury kind:broken character:Hans location:left leg", "/advance hours:5")
    before = (await gm.state())["characters"][0]
    card = await gm("/character edit character:Hans name:Johann toughness:4 skills:Surgery fate:1 left_handed:True")
    assert all(words in card for words in ("Hans → Johann", "5 → 4", "Surgery", "2 → 1"))
    assert (await gm.state())["characters"][0]["injuries"] == before["injuries"]


async def test_an_edit_needs_something_to_change(gm):
    await gm.is_refused("/character edit character:Hans", because="Give an option")


async def test_removal_waits_for_confirm(owner):
    question = await owner("/character remove character:Hans")
    assert not question.changed
    assert not (await owner.press(question, CANCEL)).changed
    await owner.press(await owner("/character remove character:Hans"), CONFIRM)
    assert "Hans" not in await owner("/party")


async def test_removing_a_carer_leaves_the_patient_unattended(gm):
    await gm("/damage wounds:4 character:Hans", "/care carer:Erich")
    await gm.press(await gm("/character remove character:Erich"), CONFIRM)
    assert "5/8 W" in await gm("/rest", "/status character:Hans")


async def test_extras_are_numbered_share_a_line_and_are_cleared_together(gm):
    await gm(f"{ADD} name:Goblin count:3", f"{ADD} name:Goblin count:2")
    assert await gm.suggestions("/status", "character", "gob") == [f"Goblin {number}" for number in range(1, 6)]
    assert (await gm("/party")).text.count("Goblin") == 1
    party = await gm("/character clear", "/party")
    assert "Goblin" not in party
    assert "Erich" in party
    await gm.is_refused("/character clear", because="no extras")


async def test_the_party_lists_the_most_urgent_first(gm):
    await gm("/damage wounds:2 character:Greta", "/injury kind:bleeding character:Erich")
    party = (await gm("/party")).text
    assert party.index("Erich") < party.index("Greta") < party.index("Hans")
    assert all(words in party for words in ("0/6", "5/7", "8/8", "Day 1, 08:00"))


async def test_a_bare_status_is_the_callers_own_or_else_the_party(gm, owner):
    assert "Greta" not in await owner("/status")
    assert (await gm("/status")).text == (await gm("/party")).text
    assert (await owner("/status private:True")).private
    await owner(f"{ADD} name:Udo")
    assert (await owner("/status")).options == ["Hans", "Udo"]


@pytest.mark.parametrize("typed", ["Jürgen", "JURGEN", "  jürgen ", "Ju\u0308rgen", "jur"])
async def test_names_are_forgiving(gm, typed):
    await gm(f"{ADD} name:Jürgen")
    assert "Jürgen" in await gm("/damage wounds:1", character=typed)


async def test_a_name_in_fancy_letters_is_found_in_plain_ones(gm):
    await gm(f"{ADD} name:𝔚𝔬𝔩𝔣")  # noqa: RUF001
    assert await gm.suggestions("/status", "character", "Wolf")


@pytest.mark.parametrize(("typed", "near"), [("Hanz", ["Hans"]), ("rich", ["Erich"]), ("Gre", ["Greta", "Gregor"])])
async def test_names_are_never_guessed(gm, typed, near):
    await gm(f"{ADD} name:Gregor")
    refusal = await gm.is_refused("/damage wounds:1", because="Did you mean", character=typed)
    assert all(name in refusal for name in near)


async def test_autocomplete_matches_any_part_and_lists_those_who_fit_first(gm):
    await gm(f"{ADD} name:Rat count:40", "/injury kind:broken location:left arm character:Rat 37")
    assert await gm.suggestions("/status", "character", "RIC") == ["Erich"]
    patients = await gm.suggestions("/treat fracture", "patient")
    assert (patients[0], len(patients)) == ("Rat 37", 25)
    assert set((await gm.suggestions("/treat fracture", "healer"))[:2]) == {"Greta", "Erich"}
    assert await gm.suggestions("/rest", "active", "Hans, gre") == ["Hans, Greta"]


async def test_every_option_that_names_a_character_completes(table, gm):
    naming = {"character", "patient", "healer", "carer", "active"}
    for name, command in table.commands.items():
        for option in naming & {option.name for option in command.parameters}:
            assert await gm.suggestions(f"/{name}", option, "ric") == ["Erich"], (name, option)


async def test_a_picker_finishes_the_command(gm):
    picker = await gm("/damage wounds:2")
    assert (picker.private, picker.changed, picker.options) == (True, False, ["Hans", "Greta", "Erich"])
    assert "5/7 W" in (await gm.press(picker, "Greta")).public


async def test_a_missing_space_does_not_matter(gm):
    await gm("/character add name:Goblin wounds:5 toughness:3 count:3", "/damage wounds:2 character:goblin3")
    assert "3/5 W" in await gm("/status character:Goblin 3")


async def test_a_near_name_is_offered_in_a_menu_that_finishes_the_command(gm):
    refusal = await gm.is_refused("/damage wounds:2 character:Hanz", because="Nobody is called")
    assert "8 → 6/8 W" in await gm.press(refusal, "Hans")


async def test_the_gms_bare_status_leads_to_anyones(gm):
    assert (await gm.press(await gm("/status"), "Hans")).files


async def sides(gm):
    return {each["name"]: each.get("side", "party") for each in (await gm.state())["characters"]}


async def test_a_whole_entry_gives_its_skills_and_fate_and_the_card_says_what_was_assumed(gm):
    entry = "Otto, age 41 4 41 30 4 5 8 35 1-3 31 27 30 38 30 26 Fate: 2 Skills: Surgery, 40% chance of Heal Wounds"
    card = await gm("/character add name:Otto", profile=entry + " Trappings:" + " rope," * 950)
    assert all(words in card for words in ("A 1", "lowest value", "Heal Wounds was not granted"))
    status = await gm("/status character:Otto")
    assert all(words in status for words in ("8/8 W", "Surgery", "Fate 2"))
    assert "Heal Wounds" not in status


async def test_skills_add_until_they_are_removed(gm):
    assert "Heal Wounds → Heal Wounds, Surgery" in await gm("/character edit character:Greta skills:Surgery")
    assert "Heal Wounds, Surgery → Surgery" in await gm("/character edit character:Greta skills:-Heal Wounds")
    assert "only these are kept" in await gm("/character edit character:Greta skills:Ride")
    assert "Surgery → none" in await gm("/character edit character:Greta skills:none")


async def test_advances_add_to_the_profile_and_a_dash_removes(owner):
    card = await owner("/character edit character:Hans profile:WS +10, W +1, BS -")
    assert all(words in card for words in ("WS 41 → 51", "W 8 → 9"))
    status = await owner("/status")
    assert "9/9 W" in status
    assert "BS" not in status.text
    assert "WS 41 → 51" in await owner("/history")


@pytest.mark.parametrize(("profile", "reason"), [("Dex +40", "61 to 101"), ("Int +5, WS +10", "WS was never entered")])
async def test_an_impossible_advance_is_refused(gm, profile, reason):
    await gm.is_refused("/character edit character:Erich", because=reason, profile=profile)


async def test_armour_replaces_what_was_worn(owner):
    card = await owner(f"{ADD} name:Udo armour:leather jack, mail shirt & shield")
    assert "Armour: arms leather, body 1, and a shield" in card
    assert "→ head 1" in await owner("/character edit character:Udo armour:helmet")
    assert "Not used: “mithril”" in await owner("/character edit character:Udo armour:helmet, mithril")
    await owner.is_refused("/character edit character:Udo armour:mithril", because="mithril")
    assert "head 1 → 2 all over" in await owner("/character edit character:Udo armour:2")
    assert "→ none" in await owner("/character edit character:Udo armour:none")


async def test_only_the_gms_own_extras_are_foes_by_default(empty, gm, owner):
    await gm(f"{ADD} name:Otto", f"{ADD} name:Orc count:1", f"{ADD} name:Mule count:1 side:away")
    await gm(f"{ADD} name:Guard count:1", player=owner.member)
    await owner(f"{ADD} name:Dog count:1")
    assert await sides(gm) == {"Otto": "party", "Orc 1": "foe", "Mule 1": "away", "Guard 1": "party", "Dog 1": "party"}
    await gm("/character edit character:Orc 1", player=owner.member)
    assert (await sides(gm))["Orc 1"] == "party"


async def test_the_side_is_the_gms_to_set(gm, owner):
    await owner.is_refused(f"{ADD} name:Udo side:foe", because="Only the GM")
    await owner.is_refused("/character edit character:Hans side:away", because="Only the GM")
    await owner.cannot_press(await gm(f"{ADD} name:Otto"), MAKE_FOE, because="Only the GM")


async def test_only_the_card_of_a_new_npc_of_the_party_makes_a_foe(gm):
    await gm.press(await gm(f"{ADD} name:Otto"), MAKE_FOE)
    assert (await sides(gm))["Otto"] == "foe"
    assert (await gm(f"{ADD} name:Troll count:2")).buttons == [CORRECT]
    assert (await gm(f"{ADD} name:Knud side:foe")).buttons == [CORRECT, JOIN_PARTY]
    await gm("/character edit character:Otto side:away")
    for name in ("Erich", "Otto", "Knud", "Troll 1"):
        assert not (await gm("/status", character=name)).offers(MAKE_FOE | JOIN_PARTY | SEND_AWAY)


async def test_the_card_of_someone_away_brings_them_back(gm):
    for line in (f"{ADD} name:Otto side:away", "/character edit character:Otto side:away"):
        await gm.press(await gm(line), JOIN_PARTY)
        assert (await sides(gm))["Otto"] == "party"


async def test_a_band_of_extras_changes_side_together(empty, gm):
    await gm(f"{ADD} name:Guard count:30", "/character edit character:Guard 1-30 side:party")
    assert set((await sides(gm)).values()) == {"party"}
    await gm("/character edit character:Guard 2-30 side:away")
    assert [name for name, side in (await sides(gm)).items() if side == "party"] == ["Guard 1"]


async def test_a_characters_card_says_which_side_they_are_on(gm, owner):
    assert "with the party" in await owner(f"{ADD} name:Udo")
    assert "with the party" in await owner("/character edit character:Udo fate:1")
    assert "A foe" in await gm(f"{ADD} name:Spy side:foe hidden:True")
    assert "A foe" in await gm("/character edit character:Spy fate:1")


async def test_a_carer_who_is_sent_away_stops_attending_the_party(gm):
    await gm("/damage wounds:4 character:Hans", "/care carer:Erich")
    assert "leaves Hans with no carer" in await gm("/character edit character:Erich side:away")
    assert "Erich" not in await gm("/status character:Hans")


async def test_the_player_is_shown_by_a_name_that_is_not_kept(gm, owner):
    for card in (await owner(f"{ADD} name:Udo"), await gm("/character edit character:Erich", player=owner.member)):
        assert "Played by\nowner" in card.text
        assert "<@" not in card.text
    assert "Played by" not in await gm("/history")


async def test_several_are_removed_with_one_confirm_and_one_undo(gm):
    await gm(f"{ADD} name:Goblin count:4")
    question = await gm("/character remove character:Goblin 1-3, Erich")
    assert "Goblin 1, Goblin 2, Goblin 3 and Erich" in question
    await gm.press(question, CONFIRM)
    assert list(await sides(gm)) == ["Hans", "Greta", "Goblin 4"]
    await gm("/undo")
    assert len(await sides(gm)) == 7


async def test_a_player_removes_nobody_elses_in_a_list(owner):
    await owner.is_refused("/character remove character:Hans, Greta", because="Greta is not your character")


async def test_a_hidden_npc_in_a_list_is_removed_in_private(gm, owner):
    await gm(f"{ADD} name:Lurker hidden:True")
    reply = await gm.press(await gm("/character remove character:Lurker, Erich"), CONFIRM)
    assert "Erich" in reply.public
    assert "Lurker" not in reply.public
    assert "Lurker" not in await owner("/history")


async def test_names_that_differ_only_invisibly_are_one_name(gm):
    await gm.is_refused(ADD, because="already someone", name="Ha\u200dns\u3164")
    await gm(f"{ADD} name:ハンス", f"{ADD} name:バンス")
    assert "バンス" in await gm("/damage wounds:1 character:バンス")


async def test_a_bare_add_opens_a_form_that_takes_a_whole_entry(owner):
    entry = f"Udo, age 20\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n{HANS}\nSkills\nSurgery\nTrappings\n2 knives"
    card = await owner.fill(await owner("/character add"), name="Udo", profile=entry, armour="helmet")
    assert all(words in card.public for words in ("Udo", "WS 41", "Surgery", "head 1", "owner"))


async def test_the_form_adds_extras(gm):
    form = await gm("/character add")
    refusal = await gm.fill(form, name="Rat", profile="T 1, W 1", count="many")
    assert "number of extras" in refusal
    assert "Rat 1 to Rat 3" in await gm.fill(await gm("/character add"), name="Rat", profile="T 1, W 1", count="3")


@pytest.mark.parametrize("names", [("Daniel", "Dan"), ("Dan", "Daniel")])
async def test_dan_is_not_blocked_by_daniel(gm, names):
    await gm(*(f"{ADD} name:{name}" for name in names), "/damage wounds:2 character:dan")
    assert "7/7 W" in await gm("/status character:Dani")
    assert "5/7 W" in await gm("/status character:Dan")
    assert (await gm.suggestions("/status", "character", "dan"))[0] == "Dan"


@pytest.mark.parametrize(
    ("given", "typed"), [("D’Arcy", "D'Arcy"), ("D'Arcy", "D’Arcy"), ("Udo ", "Udo"), ("Udo", "Udo ")]
)
async def test_a_curly_apostrophe_or_a_trailing_space_is_the_same_name(gm, given, typed):
    await gm(ADD, name=given)
    assert "6/7 W" in await gm("/damage wounds:1", character=typed)
    assert await gm.suggestions("/status", "character", typed) == [given.strip()]
    await gm.is_refused(ADD, because="already someone called", name=typed)


@pytest.mark.parametrize(("edit", "wounds"), [("wounds:10", "3/10"), ("profile:T 4, W 8", "3/8"), ("wounds:2", "2/2")])
async def test_editing_a_profile_does_not_refill_w(owner, edit, wounds):
    assert f"{wounds} W" in await owner("/damage wounds:5", f"/character edit character:Hans {edit}", "/status")


async def test_only_latin_accents_are_ignored(gm):
    await gm(f"{ADD} name:ハンス", f"{ADD} name:バンス", "/damage wounds:2 character:バンス")
    assert "7/7 W" in await gm("/status character:ハンス")
    assert "5/7 W" in await gm("/status character:バンス")


async def test_one_edit_changes_several(gm):
    assert "will need WS and S" in await gm("/character add name:Thug wounds:6 toughness:3 count:3")
    await gm.is_refused("/hit attacker:Thug 1 character:Hans", because="A range of extras takes one edit")
    assert "S – → 3" in await gm("/character edit character:Thug 1-3 profile:S 3")
    card = await gm("/character edit character:Thug 3, Hans profile:S +1")
    assert "Thug 3: S 3 → 4" in card
    assert "Hans: S 4 → 5" in card
    await gm.is_refused("/character edit character:Thug 1-3 name:Bob", because="one character at a time")


async def test_a_physician_is_asked_for_all_that_they_lack_at_once(gm):
    await gm("/character add name:Weiss wounds:6 toughness:3 skills:Surgery", "/injury kind:bleeding character:Hans")
    await gm.is_refused("/treat bleeding healer:Weiss", because="character:Weiss profile:Dex 30, Int 30")


async def test_a_hidden_npc_is_not_said_to_treat_by_default(gm):
    assert "they treat nobody" in await gm("/character add name:Spy wounds:5 toughness:3 hidden:True")
