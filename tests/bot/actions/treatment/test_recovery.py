"""From a critical to full health by buttons, and cards that offer only what can be done."""

import random

import pytest

from rules.gametime import DAY, HOUR
from tests.bot.buttons import (
    AMPUTATE,
    CONFIRM,
    CORRECT,
    END_EFFECT,
    END_FIGHT,
    FIRST_AID,
    FIRST_AID_ALL_ROUND,
    HIRE_DOCTOR,
    JOIN_PARTY,
    LEAVE_IN_TOWN,
    NEXT_ROUND,
    OPERATE,
    REST,
    ROLL,
    SEND_OFF_FOES,
    SPEND_FATE,
    STAUNCH,
)
from tests.bot.random_play import CHANGES, random_line

SEVERED = "/injury kind:severed character:Hans location:left leg critical:3"
BLEEDING = "/injury kind:bleeding character:Hans location:body critical:3"
BROKEN = "/injury kind:broken character:Hans location:left leg critical:3"
NO_HEALERS = "/character edit character:Greta, Erich side:away"
GOBLINS = "/character add name:Goblin wounds:9 toughness:3 count:3"
STATUS = "/status character:Hans"
# Erich operates on an unconscious Hans at +68.
COMA = BLEEDING, "/treat bleeding conscious:False modifier:-68 roll:60"
INFECTED_STUMP = SEVERED, "/treat amputation conscious:False bleeding_roll:80 roll:12"


@pytest.mark.parametrize(
    "operation",
    [
        (SEVERED, "/treat amputation conscious:False bleeding_roll:80 roll:70"),
        INFECTED_STUMP,
        COMA,
        (BROKEN, "/treat fracture conscious:False roll:50"),
    ],
)
async def test_one_tap_on_an_operations_card_rests_until_the_patient_is_fit(table, gm, operation):
    table.dice.share = 0.4
    card = await gm(*operation)
    (rest,) = card.find(REST)
    assert [each.order for each in (await gm(STATUS)).find(REST)] == [rest.order]
    assert not (await gm.press(card, REST)).offers(REST)
    assert "Unhurt" in await gm(STATUS)


async def test_the_rest_button_says_how_long_and_with_whom(gm):
    await gm("/character edit character:Hans wounds:32")
    assert (await gm("/damage wounds:30 character:Hans", STATUS)).label(REST) == "Rest about 2 days with Erich"


@pytest.mark.parametrize(("intelligence", "share", "forecast", "day"), [(55, 0.99, 2, 4), (45, 0.0, 3, 3)])
async def test_the_rest_ends_when_the_patient_is_fit_whatever_the_forecast(
    table, gm, intelligence, share, forecast, day
):
    """With T 5, the 30 W take two days if Erich's tests pass, and three if they fail."""
    await gm("/character edit character:Hans wounds:32", f"/character edit character:Erich int:{intelligence}")
    table.dice.share = share
    report = await gm.press(await gm("/damage wounds:30 character:Hans", STATUS), REST.where(seconds=forecast * DAY))
    assert all(words in report for words in (f"Day {day}, 08:00", "2 → 32/32 W"))


async def test_the_rest_stops_for_a_death_and_offers_fate(table, gm):
    card = await gm(*COMA)
    table.dice.share = 0.0
    report = await gm.press(card, REST)
    assert "Day 8, 10:00" in report
    assert report.buttons == [SPEND_FATE.of("Hans")]


async def test_a_botched_setting_leads_on_to_the_amputation(gm):
    await gm(BROKEN)
    card = await gm("/treat fracture modifier:-100 roll:1", dice=[2, 2])
    assert (await gm.press(card, REST.where(seconds=3 * HOUR))).offers(AMPUTATE.of("Hans"))


async def test_a_short_rests_report_offers_one_rest_for_all(gm):
    await gm(*INFECTED_STUMP, "/damage wounds:2 character:Greta")
    assert len((await gm("/rest hours:8")).find(REST)) == 1


async def test_a_doctor_is_hired_and_left_in_town_with_the_patient(table, gm, owner):
    table.dice.share = 0.3
    card = await gm(NO_HEALERS, SEVERED)
    assert not card.offers(STAUNCH) and not card.offers(OPERATE)
    await owner.cannot_press(card, HIRE_DOCTOR, because="Only the GM")
    form = await gm.press(card, HIRE_DOCTOR)
    assert (await gm.fill(form, Dex="deft")).is_refusal("Dex must be a whole number")
    assert (await gm.fill(await gm.press(card, HIRE_DOCTOR), Name="erich")).is_refusal("already someone")
    hired = await gm.fill(await gm.press(card, HIRE_DOCTOR), Dex=100, Int=100)
    result = await gm.press(await gm.press(hired, AMPUTATE), ROLL, dice=[100, 100])
    await owner.cannot_press(result, LEAVE_IN_TOWN, because="Only the GM")
    assert "Hans and Doctor stay in town" in await gm.press(result, LEAVE_IN_TOWN)
    await gm.press(await gm("/advance weeks:3"), JOIN_PARTY.of("Hans"))
    status = await gm(STATUS)
    assert "Unhurt" in status and "Away" not in status


async def test_a_doctor_in_town_treats_the_patient_who_is_with_them(gm):
    await gm.press(await gm("/damage wounds:8 character:Hans", STATUS), LEAVE_IN_TOWN)
    assert "Erich" in await gm.press(await gm(STATUS), FIRST_AID)


async def test_a_players_private_status_has_none_of_the_gms_buttons(gm, owner):
    await gm("/damage wounds:8 character:Hans")
    assert (await owner("/status private:True")).buttons == [FIRST_AID, CORRECT]
    assert (await gm(f"{STATUS} private:True")).offers(REST)


async def test_in_a_fight_only_what_can_be_done_in_one_is_offered(gm):
    await gm(GOBLINS, "/gm effect character:Hans kind:infection")
    await gm("/critical character:Hans location:left leg result:9")
    assert (await gm(STATUS)).buttons == [STAUNCH, SPEND_FATE, NEXT_ROUND, CORRECT]
    assert not (await gm("/treat staunch roll:1")).offers(OPERATE)
    assert (await gm(STATUS)).buttons == [SPEND_FATE, END_FIGHT, CORRECT]
    assert (await gm.press(await gm("/aftermath"), CONFIRM)).offers(OPERATE)


@pytest.mark.parametrize("seed", range(3))
async def test_no_button_of_a_fresh_card_could_only_refuse(table, gm, seed):
    chance = random.Random(seed)
    if seed == 1:
        await gm(NO_HEALERS)
    for _ in range(25):
        reply = await gm.tries(random_line(chance, [*CHANGES, *["/status character:{who}"] * 10]))
        for card in reply.cards:
            # A card's buttons may each replace it, so each is pressed on a fresh one or not at all.
            for control in [each for each in card.controls if "options" not in each and each["custom_id"][1] == "+"]:
                answer = await gm.use(card, control, None)
                assert not answer.refused, (control["label"], reply, answer)
                if answer.changed:
                    await gm("/undo")


async def test_an_operations_card_gives_each_clock_once_with_its_dice(gm):
    await gm(SEVERED)
    card = await gm(INFECTED_STUMP[1], dice=[3, 2])
    assert [card.text.lower().count(words) for words in ("convalescence", "infection brewing", "asleep")] == [1, 1, 1]
    assert all(words in card for words in ("D6+6 [3] = 9 days", "D4 [2] hours"))


async def test_the_aftermath_says_once_that_first_aid_is_needed(gm):
    card = await gm("/injury kind:none character:Hans", "/aftermath")
    assert card.text.lower().count("needs first aid") == 1


@pytest.mark.parametrize(("result", "name"), [(6, "ribs"), (8, "hip"), (11, "organs")])
async def test_an_injury_keeps_its_name(gm, result, name):
    party = await gm(f"/critical character:Hans location:body result:{result}", "/party")
    assert name in party and "body injury" not in party
    await gm("/gm clear character:Hans what:body injury")


async def test_what_a_critical_leaves_to_the_table_is_shown_while_it_holds(gm):
    status = await gm("/critical character:Hans location:body result:11", STATUS)
    assert "a T test each round" in status and "must flee" in status and "skills of movement" not in status
    status = await gm("/treat other roll:1", STATUS)
    assert "a T test" not in status and "half a cautious move, and no skills of movement" in status
    assert "skills of movement" not in await gm("/rest weeks:19", STATUS)
    assert "with a shield only" in await gm("/critical character:Hans location:body result:4", STATUS)
    assert "with a shield only" not in await gm("/round count:5", STATUS)


async def test_the_party_card_keeps_useless_for_good_and_names_what_kills(gm):
    await gm(BROKEN, "/treat fracture roll:70", "/critical character:Erich location:left arm result:3")
    await gm("/injury kind:bleeding character:Greta", "/treat staunch healer:Erich roll:1")
    party = await gm(GOBLINS, "/gm effect character:Goblin 2 note:Manbane fatal:True rounds:3", "/party")
    assert "useless" not in party
    assert all(words in party for words in ("strapped", "dies in 24 hours without an operation", "dies in 3 rounds"))
    assert "right arm useless" in await gm("/gm effect character:Hans kind:useless limb location:right arm", "/party")


async def test_two_like_fires_are_two_and_one_with_rounds_says_when_it_ends(gm):
    fire = "/gm effect character:Hans note:Fire loses:1"
    card = await gm(fire, f"{fire} rounds:2")
    assert "Fire (1) costs W each round, until the GM ends it" in card
    assert "Fire (2) costs W each round, for 2 rounds" in card
    assert (await gm("/advance")).labels[:2] == ["End Fire (1) (GM): Hans", "End Fire (2) (GM): Hans"]
    assert "for 2 rounds" in await gm.press(card, END_EFFECT)


async def test_a_report_names_someone_away_who_healed_nothing(gm):
    await gm("/character edit character:Erich side:away", "/damage wounds:6 character:Erich")
    assert "Erich · 0/6 W" in await gm("/rest days:2")


async def test_status_shows_weapons_with_the_first_in_hand(gm):
    assert "Sword +1 (in hand), bow" in await gm("/character edit character:Hans weapons:sword +1, bow", STATUS)


async def test_the_aftermath_keeps_players_characters_and_anyone_with_fate(gm):
    await gm(GOBLINS, "/character edit character:Goblin 2-3 fate:1", "/character edit character:Greta side:foe")
    await gm("/character edit character:Erich side:foe")
    for name in ("Goblin 1", "Goblin 2", "Greta", "Erich"):
        await gm(f"/injury kind:fatal character:{name}")
    card = await gm("/aftermath")
    assert "cleared away: Erich, Goblin 1 and Goblin 2." in card and card.offers(SEND_OFF_FOES.of("Goblin 3"))
    assert (await gm("/gm secrets")).offers(SPEND_FATE.of("Goblin 2"))
    assert [each["name"] for each in (await gm.state())["characters"]] == ["Hans", "Greta", "Goblin 2", "Goblin 3"]


async def test_a_report_offers_fate_to_a_foe_who_has_some(gm):
    await gm(GOBLINS, "/character edit character:Goblin 1 fate:1")
    report = await gm("/gm effect character:Goblin 1-2 note:Poison fatal:True hours:1", "/advance hours:2")
    assert report.buttons == [SPEND_FATE.of("Goblin 1"), SEND_OFF_FOES.of("Goblin 3")]


async def test_effects_are_added_to_several_and_cleared_from_several(gm):
    await gm(GOBLINS, "/gm effect character:Goblin 1-2 note:Burning loses:2", "/gm effect character:Goblin 1 note:Wet")
    menu = await gm("/gm clear character:Goblin 1-3")
    assert menu.options == ["Burning", "Wet"]
    assert (await gm.press(menu, "Burning")).text.count("Burning: cleared") == 2
    assert "Wet: cleared" in await gm("/gm clear character:Goblin 1-3 what:wet")
    await gm("/gm effect character:Hans kind:migraines")
    assert "Hans had that already" in await gm("/gm effect character:party kind:migraines")


async def test_several_are_healed_and_put_to_bed_and_the_unhurt_are_named(gm):
    await gm("/damage wounds:4 character:Hans, Greta")
    card = await gm("/heal potion character:party amount:1")
    assert all(words in card for words in ("4 → 5/8", "3 → 4/7", "nothing for Erich"))
    card = await gm("/care patient:party carer:Erich")
    assert "Hans and Greta are put to bed" in card and "No bed is needed for Erich" in card
    assert "Hans and Greta get up" in await gm("/care patient:Hans, Greta stop:True")


async def test_a_player_cannot_put_anothers_character_to_bed_in_a_list(gm, owner):
    await gm("/damage wounds:4 character:Hans, Greta")
    await owner.is_refused("/care patient:Hans, Greta", because="not your character")


@pytest.mark.parametrize("loss", [0, 2])
@pytest.mark.parametrize("line", ["/heal potion character:{}", "/care patient:{}", "/gm effect note:Wet character:{}"])
async def test_a_hidden_npc_in_a_list_stays_hidden(gm, owner, line, loss):
    await gm("/character add name:Otto wounds:7 toughness:3 hidden:True", "/damage wounds:4 character:Hans")
    await gm(f"/gm set character:Otto wounds:{7 - loss}")
    reply = await gm(line.format("Hans, Otto"))
    assert "Otto" in reply and "Otto" not in reply.public and "Hans" in reply.public
    assert "Otto" in await gm("/history") and "Otto" not in await owner("/history")


async def test_the_card_of_first_aid_all_round_keeps_the_operation_of_someone_it_did_not_treat(gm):
    await gm(BLEEDING, "/treat staunch roll:1", "/damage wounds:2 character:Greta")
    assert (await gm.press(await gm("/aftermath"), FIRST_AID_ALL_ROUND)).offers(OPERATE.of("Hans"))


async def test_with_no_healer_the_aftermath_offers_one_doctor_and_no_first_aid(gm):
    await gm("/character add name:Karl wounds:5 toughness:3", NO_HEALERS)
    card = await gm("/injury kind:other character:Hans", "/damage wounds:5 character:Karl", "/aftermath")
    assert card.buttons == [HIRE_DOCTOR.of("Hans")]


async def test_a_card_for_several_says_when_an_effect_ends(gm):
    card = await gm(GOBLINS, "/gm effect character:Goblin 1-2 note:Fire loses:D4 rounds:2")
    assert card.text.count("Fire (2 rounds left) · loses D4 W a round") == 2


async def test_a_titles_verb_does_not_count_a_hidden_npc(gm):
    await gm("/character add name:Otto wounds:7 toughness:3 hidden:True", "/damage wounds:4 character:Hans, Otto")
    assert "Hans is put to bed" in await gm("/care patient:Hans, Otto")
    assert "Hans gets up" in await gm("/care patient:Hans, Otto stop:True")
