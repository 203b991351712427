import pytest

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
    assert lacking in await gm.is_refused(f"/character add name:Otto {given}")


async def test_options_overrule_a_pasted_profile(gm):
    status = await gm(f"/character add name:Otto profile:{HANS} wounds:12 int:66", "/status character:Otto")
    assert all(words in status for words in ("12/12 W", "Int 66", "WS 41"))


async def test_an_unknown_characteristic_is_asked_for_and_shows_as_a_change(gm):
    assert "Fel" in (await gm.is_refused("/test characteristic:Fel character:Erich")).text
    status = await gm("/gm effect character:Erich changes:I -10", "/status character:Erich")
    assert "I -10" in status
    assert "A 1" in status


async def test_the_gm_adds_an_npc_unless_a_player_is_given(gm, owner):
    await gm(f"{ADD} name:Otto")
    await gm(f"{ADD} name:Udo", player=owner.member)
    await owner.is_refused("/damage wounds:1 character:Otto")
    assert "6/7 W" in await owner("/damage wounds:1 character:Udo")


async def test_a_player_neither_hides_nor_gives_away(owner, bystander):
    for line in (f"{ADD} name:Otto", "/character edit character:Hans"):
        await owner.is_refused(line, hidden=True)
        await owner.is_refused(line, player=bystander.member)


async def test_a_players_character_cannot_be_hidden(gm):
    await gm.is_refused("/character edit character:Hans hidden:True")


async def test_a_name_is_taken_however_it_is_spelt(gm):
    await gm.is_refused(ADD, name=" hÄns ")
    await gm.is_refused("/character edit character:Erich name:HANS")
    assert "HANS" in (await gm("/character edit character:Hans name:HANS")).text


async def test_an_edit_shows_old_and_new_and_leaves_injuries_alone(gm):
    await gm("/injury kind:broken character:Hans location:left leg", "/advance hours:5")
    before = (await gm.state())["characters"][0]
    card = await gm("/character edit character:Hans name:Johann toughness:4 skills:Surgery fate:1 left_handed:True")
    assert all(words in card for words in ("Hans → Johann", "5 → 4", "Surgery", "2 → 1"))
    assert (await gm.state())["characters"][0]["injuries"] == before["injuries"]


async def test_an_edit_needs_something_to_change(gm):
    await gm.is_refused("/character edit character:Hans")


async def test_removal_waits_for_confirm(owner):
    question = await owner("/character remove character:Hans")
    assert not question.changed
    assert not (await owner.press(question, "Cancel")).changed
    await owner.press(await owner("/character remove character:Hans"), "Confirm")
    assert "Hans" not in await owner("/party")


async def test_removing_a_carer_leaves_the_patient_unattended(gm):
    await gm("/damage wounds:4 character:Hans", "/care carer:Erich")
    await gm.press(await gm("/character remove character:Erich"), "Confirm")
    assert "5/8 W" in await gm("/rest", "/status character:Hans")


async def test_extras_are_numbered_share_a_line_and_are_cleared_together(gm):
    await gm(f"{ADD} name:Goblin count:3", f"{ADD} name:Goblin count:2")
    assert await gm.suggestions("/status", "character", "gob") == [f"Goblin {number}" for number in range(1, 6)]
    assert (await gm("/party")).text.count("Goblin") == 1
    party = await gm("/character clear", "/party")
    assert "Goblin" not in party
    assert "Erich" in party
    await gm.is_refused("/character clear")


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
    refusal = await gm.is_refused("/damage wounds:1", character=typed)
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
    refusal = await gm.is_refused("/damage wounds:2 character:Hanz")
    assert "8 → 6/8 W" in await gm.press(refusal, "Hans")


async def test_the_gms_bare_status_leads_to_anyones(gm):
    assert (await gm.press(await gm("/status"), "Hans")).files
