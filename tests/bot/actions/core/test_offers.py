"""No button, menu entry or form's default is offered that could only refuse."""

from tests.bot.buttons import ATTACK, CONFIRM, FIRST_AID, HIRE_DOCTOR, REST, ROLL, SET_LIMB, SPEND_FATE, STAUNCH, foe

TROLL = "/character add name:Troll count:1 profile:WS 30, S 3, T 1, W 90"


def choices(form, label):
    return [option["label"] for option in form.fields[label]["options"]]


async def test_a_form_that_only_changes_weapon_leaves_out_the_one_in_hand(gm, owner):
    await gm("/character edit character:Hans weapons:sword, sling")
    form = await owner.press(await owner("/fight"), ATTACK)
    assert choices(form, "Weapon") == ["sling", "fists"]


async def test_a_way_of_attack_that_no_weapon_at_hand_allows_is_left_out(gm, owner):
    await gm(TROLL, "/character edit character:Hans weapons:bow profile:WS 35")
    ways = choices(await owner.press(await owner("/fight"), ATTACK), "How")
    assert "Stun" not in ways and {"Charge", "Long range"} <= set(ways)


async def test_the_gms_form_opens_on_a_weapon_that_its_attacker_can_wield(gm):
    await gm(TROLL, "/character add name:Ogre count:1 weapons:halberd, club profile:WS 30, S 3, T 1, W 90")
    await gm("/character edit character:Hans, Greta, Erich side:away")
    card = await gm("/injury kind:broken character:Ogre 1 location:left arm")
    assert (await gm.fill(await gm.press(card, foe("Troll 1")))).changed


async def test_a_private_status_of_someone_else_keeps_only_what_its_reader_may_press(gm, owner):
    await gm("/damage wounds:9 character:Greta")
    assert (await owner("/status character:Greta")).offers(ROLL)
    assert not (await owner("/status character:Greta private:True")).buttons


async def test_the_menu_of_near_names_has_only_those_who_fit(gm):
    await gm("/character add name:Erik wounds:6 toughness:3")
    assert [*(await gm.tries("/rest carer:Eri")).options] == ["Erich"]


async def test_a_lone_healer_whose_own_first_aid_failed_is_offered_a_rest_until_the_next_try(gm):
    await gm("/character edit character:Greta side:away", "/critical character:Erich location:left arm result:6")
    await gm("/treat first-aid patient:Erich roll:100")
    await gm.press(await gm("/status character:Erich"), REST)
    assert (await gm("/status character:Erich")).offers(FIRST_AID)


async def test_a_question_does_not_count_on_a_carer_who_has_yet_to_move(gm):
    await gm("/character edit character:Greta, Erich side:away", "/injury kind:broken character:Hans location:left arm")
    question = await gm.press(await gm("/rest days:2 carer:Erich"), CONFIRM)
    assert not question.changed and not question.offers(SET_LIMB)
    assert "Erich goes to the party" in await gm.press(question, CONFIRM)


async def test_a_card_keeps_no_button_that_a_hit_landing_after_it_has_outdated(gm):
    await gm(TROLL, "/character edit character:Hans fate:1")
    await gm("/attack target:Hans attacker:Troll 1 roll:1")
    answer = await gm("/critical character:Hans location:body result:2")
    assert len(answer.cards) == 2 and not answer.cards[0].controls


async def test_a_foe_who_is_alone_has_no_button(gm):
    await gm(TROLL, "/character edit character:Hans, Greta, Erich side:away")
    assert not (await gm("/fight")).offers(foe("Troll 1"))


async def test_a_defence_that_cannot_succeed_is_not_offered(gm):
    await gm(TROLL, "/character edit character:Hans skills:Dodge Blow profile:I 0")
    labels = (await gm("/attack target:Hans attacker:Troll 1 roll:1")).choices()
    assert [label[:5] for label, *_ in labels if "%" in label] == ["Parry"]


async def test_a_limb_that_nobody_here_could_set_wants_another_doctor(gm):
    await gm("/campaign settings treatment:basic", "/character edit character:Erich int:10")
    await gm("/injury kind:broken character:Greta location:left arm")
    assert (await gm("/status character:Greta")).offers(SET_LIMB)
    await gm("/treat fracture roll:100", "/treat fracture roll:100")
    status = await gm("/status character:Greta")
    assert status.offers(HIRE_DOCTOR) and not status.offers(SET_LIMB) and "/rest" in status


async def test_fate_by_the_gms_leave_is_not_on_a_players_private_card(gm, owner):
    await gm("/character edit character:Hans fate:0", "/injury kind:fatal character:Hans")
    assert (await gm("/status character:Hans private:True")).offers(SPEND_FATE)
    assert not (await owner("/status character:Hans private:True")).offers(SPEND_FATE)


async def test_a_hit_that_lands_out_of_sight_takes_no_button_from_the_public_card(gm):
    await gm(TROLL, "/character add name:Spy profile:WS 40, T 3, W 5 hidden:True")
    await gm("/attack target:Spy attacker:Troll 1 roll:1")
    answer = await gm("/critical character:Spy, Hans, Greta location:left arm result:12")
    assert "Troll 1 hits Spy" in answer
    assert answer.offers(STAUNCH.of("Hans"))
