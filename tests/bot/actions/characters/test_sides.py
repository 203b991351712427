"""Who is present: the defaults, lists and reports that leave out foes and those away."""

import pytest

from tests.bot.buttons import JOIN_PARTY, LEAVE_IN_TOWN

HURT = "/damage wounds:6 character:Hans"
ELSEWHERE = ["foe", "away"]


def erich_is(side):
    return f"/character edit character:Erich side:{side}"


@pytest.mark.parametrize("side", ELSEWHERE)
async def test_a_healer_who_is_elsewhere_treats_only_when_named(gm, side):
    preview = await gm(erich_is(side), "/injury kind:broken character:Hans location:left leg", "/treat fracture")
    assert "Greta" in preview
    assert preview.offers("Erich") == (side == "away")
    assert "Erich" in await gm("/treat fracture healer:Erich")
    assert "Greta" in await gm("/treat first-aid")


@pytest.mark.parametrize("side", ELSEWHERE)
async def test_a_patient_who_is_elsewhere_is_treated_only_when_named(gm, side):
    await gm(erich_is(side), "/damage wounds:3 character:Erich")
    await gm.is_refused("/treat first-aid", because="only when named")
    await gm.is_refused("/heal potion", because="Nobody of the party")
    await gm.is_refused("/care", because="Nobody of the party")
    assert (await gm.suggestions("/treat first-aid", "patient"))[0] == "Erich"
    assert "First aid for Hans" in await gm(HURT, "/treat first-aid")
    assert "First aid for Erich" in await gm("/treat first-aid patient:Erich")


@pytest.mark.parametrize("side", ELSEWHERE)
async def test_a_rests_carer_attends_only_the_party(gm, side):
    await gm(erich_is(side), "/damage wounds:4 character:Erich", HURT)
    report = await gm("/rest carer:Greta", dice=[1])
    assert "2 → 7/8 W" in report
    assert ("Erich 2 → 3/6 W" in report) == (side == "away")
    assert "3/6 W" in await gm("/status character:Erich")


async def test_a_foes_death_never_stops_time(gm):
    report = await gm(erich_is("foe"), "/injury kind:bleeding character:Erich", "/rest days:2")
    assert all(words in report for words in ("Day 3, 08:00", "Erich bled to death"))
    assert not report.controls
    assert "Erich" not in await gm("/party")


async def test_the_party_card_lists_foes_apart_and_those_away_by_name(gm):
    await gm(erich_is("away"), "/damage wounds:3 character:Erich", "/character edit character:Greta side:foe")
    lines = (await gm("/party")).text.splitlines()
    assert lines[2:] == ["🟢 Hans 8/8 W", "Foes", "🟢 Greta 7/7 W", "Away", "Erich"]
    assert "Erich 3/6 W" in await gm("/care patient:Erich", "/party")
    assert "Cursed" in await gm("/care stop:True", "/gm effect character:Erich note:Cursed days:1", "/party")


async def test_with_every_healer_away_the_refusal_names_one_who_could(gm, owner):
    await gm(HURT, erich_is("away"), "/character edit character:Greta side:away")
    await owner.is_refused("/treat first-aid", because="Erich could, if named")
    await owner("/treat first-aid healer:Erich")


async def test_the_healer_that_a_refusal_suggests_can_be_added_as_written(empty, owner):
    await owner("/character add name:Barber wounds:7 toughness:3", "/injury kind:broken location:left leg")
    await owner("/character add name:Bystander wounds:7 toughness:3")
    refusal = await owner.is_refused("/treat fracture", because="Nobody here with Heal Wounds or Surgery")
    assert "Physician: Barber 2" in await owner(refusal.markdown.split("`")[-2], "/treat fracture")


async def test_a_patient_is_left_behind_with_the_doctor_and_rejoins_with_a_tap(gm, owner):
    card = await gm("/damage wounds:4 character:Hans", "/care patient:Hans carer:Erich")
    await gm.press(card, "Leave both behind")
    assert "Greta is hit" in await gm("/damage wounds:1 character:party")
    status = await gm("/status character:Hans")
    assert "attended by Erich" in status
    await gm.press(status, JOIN_PARTY)
    assert "Hans and Greta are hit" in await gm("/damage wounds:1 character:party")
    assert not (await owner("/care patient:Hans")).offers(LEAVE_IN_TOWN)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [("side:away", "is away. Change the physician can call on them"), ("profile:Dex -", "needs a Dex and an Int")],
)
async def test_a_preview_says_why_a_surgeon_was_passed_over(gm, edit, reason):
    await gm("/injury kind:broken character:Hans location:left leg")
    assert "has Surgery, but" not in await gm("/treat fracture healer:Greta")
    preview = await gm(f"/character edit character:Erich {edit}", "/treat fracture")
    assert "Physician: Greta" in preview
    assert f"Erich has Surgery, but {reason}" in preview


async def test_a_dead_npc_leaves_the_list_after_four_weeks_and_a_players_character_stays(gm):
    await gm("/character edit character:Erich side:away", "/injury kind:fatal character:Erich")
    await gm("/injury kind:fatal character:Hans")
    assert "Erich · Dead" in await gm("/advance days:27", "/party")
    party = await gm("/advance days:1", "/party")
    assert "Erich" not in party
    assert "Hans · Dead" in party


async def test_a_list_means_the_one_in_the_open_and_not_a_hidden_namesake(gm, owner):
    await gm("/character add name:Spy wounds:9 toughness:3 hidden:True")
    await owner("/character add name:Spy wounds:5 toughness:3")
    card = await gm("/damage wounds:1 character:Spy, Hans")
    assert "5 → 4/5" in card
    assert "8/9" not in card


async def test_a_named_npc_entered_as_a_foe_by_mistake_joins_the_party_with_a_tap(gm, owner):
    card = await gm("/character add name:Udo wounds:7 toughness:3 side:foe")
    assert not card.public.offers(JOIN_PARTY)
    await gm.press(card, JOIN_PARTY)
    assert "7/7 W" in await owner("/status character:Udo")
