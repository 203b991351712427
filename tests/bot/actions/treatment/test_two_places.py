"""Those who are away are in one place, and everyone else is in another."""

import pytest

from tests.bot.buttons import (
    ANY_AID,
    ANY_OPERATION,
    CANCEL,
    CONFIRM,
    HIRE_DOCTOR,
    JOIN_PARTY,
    LEAVE_IN_TOWN,
    SPEND_FATE,
)


async def in_town_with_erich(gm):
    await gm.press(await gm("/damage wounds:7 character:Hans", "/status character:Hans"), LEAVE_IN_TOWN)


async def sides(gm):
    return {each["name"]: each.get("side", "party") for each in (await gm.state())["characters"]}


@pytest.mark.parametrize(
    "harm", ["/gm effect character:Hans kind:infection", "/injury kind:broken character:Hans location:left leg"]
)
@pytest.mark.parametrize("away", ["Hans", "Greta, Erich"])
async def test_no_button_and_no_default_treats_from_the_other_place(gm, harm, away):
    status = await gm(harm, f"/character edit character:{away} side:away", "/status character:Hans")
    assert status.offers(HIRE_DOCTOR) and not status.offers(ANY_AID | ANY_OPERATION)
    await gm.is_refused(
        "/treat first-aid patient:Hans" if "broken" in harm else "/treat infection patient:Hans", because="if named"
    )


async def test_a_healer_who_is_named_or_is_away_too_may_treat(gm):
    await gm("/damage wounds:7 character:Hans, Greta", "/character edit character:Hans, Erich side:away")
    assert "Erich" in await gm("/treat first-aid patient:Hans")
    assert "Erich" in await gm("/treat first-aid patient:Greta healer:Erich")


async def test_naming_a_carer_from_the_other_place_asks_the_gm_whether_to_move_them(gm, bystander):
    await in_town_with_erich(gm)
    await gm("/damage wounds:3 character:Greta")
    question = await bystander("/care patient:Greta carer:Erich")
    assert not question.changed and not question.private and "leaves Hans with no carer" in question
    await bystander.cannot_press(question, CONFIRM, because="Only the GM")
    await gm.press(question, CONFIRM)
    assert (await sides(gm))["Erich"] == "party"
    assert "attended by Erich" in await gm("/status character:Greta")
    assert "unattended" in await gm("/status character:Hans")


async def test_a_carer_is_moved_to_a_patient_in_town(gm):
    await gm("/damage wounds:3 character:Hans", "/character edit character:Hans side:away")
    await gm.press(await gm("/care patient:Hans carer:Erich"), CONFIRM)
    assert (await sides(gm))["Erich"] == "away"


async def test_one_carer_is_refused_for_patients_in_both_places(gm):
    await gm("/damage wounds:3 character:Hans, Greta", "/character edit character:Hans side:away")
    await gm.is_refused("/care patient:Hans, Greta carer:Erich", because="cannot attend both")


async def test_a_rest_asks_before_it_fetches_a_carer_from_town(gm):
    await gm("/damage wounds:5 character:Greta", "/character edit character:Erich side:away")
    before = await gm.state()
    await gm.press(await gm("/rest carer:Erich"), CANCEL)
    assert await gm.state() == before
    report = await gm.press(await gm("/rest carer:Erich"), CONFIRM)
    assert "Erich goes to the party" in report and "from care" in report


async def test_a_patient_whom_fate_saves_keeps_bed_and_carer(gm):
    await in_town_with_erich(gm)
    death = await gm("/injury kind:fatal character:Hans")
    assert "In bed" not in await gm("/status character:Hans")
    await gm.press(death, SPEND_FATE)
    assert "attended by Erich" in await gm("/status character:Hans")


async def test_a_patient_who_is_stuck_in_town_is_in_the_report(gm):
    report = await gm("/damage wounds:7 character:Hans", "/character edit character:Hans side:away", "/advance days:3")
    assert "needs first aid" in report and report.offers(HIRE_DOCTOR)


async def test_the_carer_can_come_back_too_from_the_report_or_later(gm):
    await in_town_with_erich(gm)
    both = [JOIN_PARTY.of("Hans"), JOIN_PARTY.of("Hans", "Erich")]
    assert (await gm("/advance weeks:4")).find(JOIN_PARTY) == both
    status = await gm("/status character:Hans")
    assert status.find(JOIN_PARTY) == both and "Erich" in status.label(both[1])
    await gm.press(status, both[1])
    assert set((await sides(gm)).values()) == {"party"}
