import pytest

from rules.gametime import DAY
from tests.bot.buttons import ALL_THE_WOUNDED, CANCEL, CONFIRM, CONTINUE, REST, SPEND_FATE, STOP_SHORT

HURT = "/damage wounds:6 character:Hans"
NO_HEALERS = "/character edit character:Greta, Erich side:away"
STAUNCHED = "/injury kind:bleeding character:Hans", "/treat staunch roll:1"


@pytest.mark.parametrize(
    ("line", "then"),
    [
        ("/rest", "Day 2, 08:00"),
        ("/rest weeks:1 days:1 hours:1", "Day 9, 09:00"),
        ("/advance days:1 hours:16 minutes:5", "Day 3, 00:05"),
        ("/round count:6", "Day 1, 08:01"),
    ],
)
async def test_the_clock(gm, line, then):
    assert then in await gm(line)
    assert then in await gm("/party")


@pytest.mark.parametrize("line", ["/rest days:0", "/advance minutes:0"])
async def test_no_time_is_refused(gm, line):
    await gm.is_refused(line, because="No time would pass")


async def test_the_report_gives_w_before_and_after_and_why_not(gm):
    await gm(HURT, "/damage wounds:6 character:Greta", "/damage wounds:1 character:Erich")
    report = await gm.press(await gm("/rest days:2 active:erich"), CONFIRM)
    assert all(words in report for words in ("2 → 4", "1/7", "needs first aid", "5/6", "active"))
    assert "8 of 24 hours" in await gm("/rest hours:8")


async def test_a_rests_carer_attends_for_that_rest_only(gm):
    await gm("/character edit character:Hans wounds:30", "/damage wounds:28 character:Hans")
    assert "2 → 7" in await gm("/rest carer:Greta", dice=[70])
    assert "7 → 8" in await gm("/rest")


async def test_only_those_in_bed_rest_while_time_advances(gm, owner):
    await gm(HURT, "/damage wounds:3 character:Greta")
    await owner("/care")
    party = await gm("/advance days:2", "/party")
    assert "4/8" in party
    assert "4/7" in party
    await owner("/care stop:True")
    assert "4/8" in await gm("/advance days:2", "/party")


async def test_a_carers_player_may_walk_away_but_not_empty_the_bed(gm, bystander):
    await gm(HURT)
    await bystander("/care carer:Greta", "/care stop:True")
    await bystander.is_refused("/care stop:True", because="not your character")
    assert "2 → 3" in await gm("/advance days:1")


async def test_status_says_when_they_will_be_fit(gm):
    assert "Day 2, resting with Erich" in await gm(HURT, "/status character:Hans")
    assert "Day 7, resting unattended" in await gm(NO_HEALERS, "/status character:Hans")


@pytest.mark.parametrize(
    ("setup", "line", "end"),
    [
        (STAUNCHED[:1], "/advance minutes:10", "Dead"),
        (STAUNCHED, "/rest", "Dead"),
        (["/injury kind:broken character:Hans location:left arm"], "/rest weeks:1", "Heavily wounded"),
    ],
)
async def test_time_waits_for_confirm_before_a_danger(gm, setup, line, end):
    warning = await gm(*setup, line)
    assert not warning.changed
    assert "Hans" in warning
    await gm.press(warning, CONFIRM)
    assert end in await gm("/status character:Hans")


async def test_time_short_of_the_danger_needs_no_confirm(gm):
    assert (await gm(*STAUNCHED, "/rest hours:23")).changed


async def test_a_warning_can_be_cancelled_or_stopped_short(gm):
    assert not (await gm.press(await gm(*STAUNCHED, "/rest days:3"), CANCEL)).changed
    assert "Day 2, 07:5" in await gm.press(await gm("/rest days:3"), STOP_SHORT)
    assert (await gm("/treat bleeding roll:90")).changed


async def test_a_death_stops_time_and_continue_runs_the_rest(gm):
    report = await gm.press(await gm(*STAUNCHED, "/damage wounds:5 character:Greta", "/rest days:3"), CONFIRM)
    assert "Day 2, 08:00" in report
    assert report.offers(SPEND_FATE)
    assert "Day 4, 08:00" in await gm.press(report, CONTINUE)
    assert "5/7" in await gm("/party")


async def test_a_limb_that_must_come_off_stops_time(gm):
    await gm("/injury kind:broken character:Hans location:left leg")
    await gm("/treat fracture modifier:-100 roll:1", dice=[2, 2])
    report = await gm("/rest days:7")
    assert "Day 1, 11:00" in report
    assert "Day 8, 08:00" in await gm.press(report, CONTINUE)


@pytest.mark.parametrize("kind", ["count:1", "hidden:True"])
async def test_extras_and_hidden_npcs_never_stop_time(gm, kind):
    await gm(f"/character add name:Goblin wounds:5 toughness:3 {kind}", "/injury kind:bleeding character:Goblin")
    assert "Day 3, 08:00" in (await gm("/rest days:2")).public
    assert "Dead" in await gm("/status character:Goblin")


async def test_a_confirm_does_not_cover_a_danger_that_came_after_it(gm):
    warning = await gm(*STAUNCHED, "/rest days:2")
    await gm("/injury kind:bleeding character:Greta")
    again = await gm.press(warning, CONFIRM)
    assert not again.changed
    assert "Greta" in again


async def test_a_player_cannot_dismiss_another_patients_carer(gm, bystander):
    await gm("/damage wounds:5 character:Hans", "/care patient:Hans carer:Erich")
    await bystander.is_refused("/care patient:Hans carer:Greta", because="Erich")


async def test_pointing_the_care_at_a_location_keeps_the_carer(gm):
    await gm("/campaign settings pools:distributed", "/damage wounds:5 character:Hans location:left arm")
    assert "attended by Erich (left arm)" in await gm("/care carer:Erich", "/care location:left arm")


async def test_a_round_gives_the_next_ones_chance_of_death(gm):
    await gm("/injury kind:bleeding character:Hans bleeding:D4", "/gm set character:Hans wounds:4")
    # On 1 W, a loss of 2, 3 or 4 kills on 50, 60 or 70 faces.
    assert "45% to die" in await gm.tries("/round", dice=[3])


async def test_all_the_wounded_go_to_bed_at_once(gm):
    await gm("/damage wounds:5 character:Hans", "/damage wounds:5 character:Greta")
    await gm.press(await gm("/care carer:Erich"), ALL_THE_WOUNDED)
    report = await gm.tries("/advance days:1", dice=[1, 1])
    assert all(words in report for words in ("3 → 8/8 W", "2 → 7/7 W"))


async def test_a_rest_moves_the_date_once_however_many_rest(gm):
    await gm(*(f"/damage wounds:3 character:{name}" for name in ("Hans", "Greta", "Erich")))
    party = await gm("/rest", "/party")
    assert all(words in party for words in ("Day 2, 08:00", "6/8", "5/7", "4/6"))


async def test_a_knock_out_does_not_restart_the_week(gm):
    await gm("/character edit character:Hans wounds:30", "/campaign settings shock:on")
    assert "unconscious" in await gm("/damage wounds:20 character:Hans roll:99")
    assert "10 → 22/30 W" in await gm("/rest days:7")


async def test_a_dead_carer_attends_nobody_and_the_rests_carer_stands_in(gm):
    await gm(HURT, "/care carer:Erich", "/injury kind:fatal character:Erich")
    assert "attended by" not in await gm("/status character:Hans")
    assert "attended" not in await gm("/party")
    assert "2 → 7/8 W" in await gm("/rest carer:Greta", dice=[1])


async def test_a_carer_with_only_cure_disease_makes_way_for_a_healer(gm):
    await gm("/character add name:Nun wounds:5 toughness:3 int:40 skills:Cure Disease", HURT, "/care carer:Nun")
    assert "no care but cures from Nun" in await gm("/rest")
    assert "3 → 8/8 W" in await gm("/rest carer:Greta", dice=[1])


async def test_care_keeps_the_living_carer_unless_told_none(gm):
    assert "attended by Erich" in await gm(HURT, "/care carer:Erich", "/care")
    assert "In bed, unattended" in await gm("/care carer:none")


async def test_the_rest_button_allows_for_an_effect_that_ends(gm):
    await gm("/character edit character:Hans wounds:20", "/damage wounds:17 character:Hans", NO_HEALERS)
    status = await gm("/gm effect character:Hans changes:T +5 days:1", "/status character:Hans")
    assert "3 → 20/20 W" in await gm.press(status, REST.where(seconds=12 * DAY))


async def test_history_gives_each_care_roll_and_its_target_and_a_report_only_counts_them(gm):
    await gm("/character edit character:Hans wounds:30", "/damage wounds:28 character:Hans")
    await gm("/gm effect character:Greta changes:Int -45 hours:36")
    report = await gm("/rest days:2 carer:Greta", dice=[40, 40])
    assert "care passed 1 of 2 tests" in report and "40" not in report
    dice = "against 25 (Int 5, Healer's care +20): 40✗; against 70 (Int 50, Healer's care +20): 40✓"
    assert dice in await gm("/history")


async def test_an_infected_stump_is_given_no_start_of_convalescence(gm):
    await gm("/injury kind:severed character:Hans location:left arm", "/treat amputation bleeding_roll:90 roll:30")
    for party in (await gm("/party"), await gm("/advance hours:7", "/party")):
        assert "after the infection" in party
        assert "starting in" not in party


async def test_a_report_leaves_out_a_gain_of_nothing(gm):
    await gm("/character edit character:Hans wounds:20 toughness:0", "/damage wounds:18 character:Hans")
    assert "+0" not in await gm("/rest days:7")
