"""A fight by taps: the card, attacks, defences and the foes' turn."""

import pytest

from tests.bot.buttons import (
    ANY_FOE,
    ATTACK,
    CONFIRM,
    EDIT_ANSWERS,
    END_EFFECT,
    END_FIGHT,
    FOES_ATTACK,
    GM_SCREEN,
    MY_DICE,
    NEXT_ROUND,
    OPERATE,
    ROLL,
    STAUNCH,
    TAKE_IT,
    defence,
    foe,
)

GOBLINS = "/character add name:Goblin count:5 profile:WS 25, S 3, T 3, W 5, I 20"
MISS = 100


@pytest.fixture(autouse=True)
async def goblins(gm):
    """Hans has WS 41, BS 30, S 4, T 5, W 8 and I 35. Greta gets WS 33, S 3 and I 50."""
    await gm("/character edit character:Greta profile:WS 33, BS 45, S 3, I 50", GOBLINS)


def lines(reply):
    return reply.text.splitlines()


def goblin_buttons(first, last):
    return [foe(f"Goblin {number}") for number in range(first, last + 1)]


def ends_with_the_fights_moves(reply):
    moves = [ATTACK, FOES_ATTACK, NEXT_ROUND, END_FIGHT]
    return [button for button in reply.button_rows[-1] if button in moves] == moves


async def a_hit_on_hans(gm, goblin=1):
    return await gm(f"/attack target:Hans attacker:Goblin {goblin} roll:6")


async def test_the_card_lists_everyone_by_initiative_and_changes_nothing(owner):
    card = await owner("/fight")
    assert not card.changed and not card.private
    assert lines(card)[:5] == [
        "Round 1",
        "🟢 Greta 7/7 W · I 50",
        "🟢 Hans 8/8 W · I 35",
        "👥 Goblin #1–5 5/5 W · I 20",
        "🟢 Erich 6/6 W · sits out",
    ]
    assert card.button_rows[:-1] == [goblin_buttons(1, 5)] and ends_with_the_fights_moves(card)


@pytest.mark.parametrize(
    ("button", "label"),
    [
        (foe("Goblin 3"), "Goblin 3"),
        (ATTACK, "Attack…"),
        (FOES_ATTACK, "Foes attack"),
        (NEXT_ROUND, "Next round (Hans, Greta yet to act)"),
        (GM_SCREEN, "GM screen"),
        (END_FIGHT, "End the fight"),
    ],
)
async def test_the_labels_of_the_fights_buttons(owner, button, label):
    assert (await owner("/fight")).label(button) == label


async def test_an_extra_renamed_without_a_number_gets_a_row_of_its_own(gm):
    await gm("/character edit character:Goblin 1 name:Snik", "/character edit character:Goblin 2 name:Goblin")
    await gm("/damage character:Snik wounds:1")
    fight, party = lines(await gm("/fight")), lines(await gm("/party"))
    assert "🟢 Goblin 5/5 W · I 20" in fight
    assert "👥 Goblin #3–5 5/5 W · I 20" in fight
    assert party[-3:] == ["🟡 Snik 4/5 W · Lightly wounded", "🟢 Goblin 5/5 W", "👥 Goblin ×3 · 3 unhurt"]


async def test_one_tap_attacks_and_shows_every_figure(gm, owner):
    await owner("/character edit character:Hans weapons:flail +1 skills:Strike Mighty Blow")
    await gm("/character edit character:Goblin 2 armour:1 wounds:9")
    card = await owner.press(await owner("/fight"), foe("Goblin 2"), dice=[24, 2])
    assert lines(card.public) == [
        "Hans hits Goblin 2",
        "🎲 24 against 31 (WS 41, flail -10) · 🎯 left arm",
        "⚔️ D6 [2] + S 4 + 2 weapon + 1 Mighty Blow - T 3 - armour 1 = 5 · 9 → 4/9 W · 🟡 Lightly wounded",
    ]
    assert card.orders == (await owner("/fight")).orders
    assert "24 against 31" in await owner("/history character:Goblin 2")
    await owner.is_refused("/undo", because="no die decided")


async def test_a_miss_is_two_lines(owner):
    assert lines(await owner("/attack target:Goblin 1 roll:42")) == [
        "Hans misses Goblin 1",
        "🎲 42 (typed in) against WS 41",
    ]


async def test_an_extra_dies_on_the_attacks_own_card_and_loses_its_button(owner):
    card = await owner.tries("/attack target:Goblin 1 roll:6", dice=[5, 51])
    assert all(words in card for words in ("Critical +1", "Sudden Death", "Killed"))
    assert card.button_rows[0] == goblin_buttons(2, 5)
    await owner.is_refused("/attack target:Goblin 1", because="is dead")


async def test_a_second_tap_on_one_card_does_nothing_but_anothers_counts(table, gm, owner, bystander):
    await owner("/character edit character:Hans profile:A 2")
    card = await gm("/fight")
    newest = await owner.press(card, foe("Goblin 1"), dice=[MISS])
    await bystander.press(card, foe("Goblin 1"), dice=[MISS])
    for button in goblin_buttons(1, 2):
        await owner.cannot_press(card, button, because="newest card")
    assert "Hans misses" in await owner.press(newest, foe("Goblin 1"), dice=[MISS])


@pytest.mark.parametrize("button", [foe("Goblin 1"), ATTACK, FOES_ATTACK])
async def test_a_card_from_an_earlier_round_says_where_to_go(gm, button):
    card = await gm("/fight")
    await gm("/round")
    await gm.cannot_press(card, button, because="/fight")


@pytest.mark.parametrize(
    ("before", "line", "reason"),
    [
        ("/party", "/attack target:Greta", "attacks only foes"),
        ("/party", "/attack target:Goblin 1 attacker:Greta", "not your character"),
        ("/party", "/attack target:Goblin 1 weapon:chainsaw", "chainsaw"),
        ("/party", "/attack target:Goblin 1 weapon:axe, bow", "not one weapon"),
        ("/party", "/attack target:Goblin 1 range:long", "for a missile"),
        ("/party", "/attack target:Goblin 1 weapon:bow stun:True", "hand to hand"),
        ("/injury kind:broken character:Hans location:left arm", "/attack target:Goblin 1 weapon:bow", "takes both"),
        ("/critical character:Hans result:1 location:body", "/attack target:Goblin 1", "may only parry"),
        ("/attack target:Goblin 2 attacker:Hans roll:99", "/attack target:Goblin 1", "no attack left"),
        ("/character edit character:Hans profile:WS -", "/attack target:Goblin 1", "Hans's WS"),
        ("/injury kind:fatal character:Hans", "/attack target:Goblin 1", "No character of yours"),
    ],
)
async def test_a_forbidden_attack_is_refused_with_its_cause(gm, owner, before, line, reason):
    await gm(before)
    await owner.is_refused(line, because=reason)


@pytest.mark.parametrize(
    ("typed", "in_hand"),
    [
        ("sword", "sword +1"),
        ("rune", "Runefang +3"),
        ("Longbow", "long bow"),
        ("axe", "two-handed axe"),
        ("mace", "mace"),
        ("two-handed", "two-handed axe"),
    ],
)
async def test_the_weapon_is_one_of_theirs_or_from_the_tables_and_stays_in_hand(gm, owner, typed, in_hand):
    await owner("/character edit character:Hans weapons:dagger, sword +1, Runefang +3, two-handed axe")
    sheet = (await gm.state())["characters"][0]
    card = await owner(f"/attack target:Goblin 1 weapon:{typed} roll:99")
    assert ("picked up" in card) == (in_hand in ("long bow", "mace"))
    assert f"{in_hand} (in hand)" in await owner("/status")
    assert (await gm.state())["characters"][0] == sheet
    assert "dagger (in hand)" in await gm("/aftermath", "/status character:Hans")


async def test_weapons_are_suggested_with_the_callers_own_first(owner):
    await owner("/character edit character:Hans weapons:bastard sword +2")
    assert (await owner.suggestions("/attack", "weapon", "sword"))[:2] == ["bastard sword +2", "sword"]


async def test_the_gms_tap_opens_the_form_on_that_foe(gm):
    form = await gm.press(await gm("/fight"), foe("Goblin 3"))
    assert (len(form.fields), form.defaults["Attacker"], form.defaults["Target"]) == (5, "Greta", "Goblin 3")
    answers = {"Attacker": "Greta", "weapon": "sling", "modifier": "+ 5", "How": "Long range"}
    card = await gm.fill(form, answers, dice=[41])
    assert "41 against 40 (BS 45, long range -10, modifier +5)" in card.public


async def test_a_slip_in_the_form_keeps_its_answers(owner):
    form = await owner.press(await owner("/fight"), ATTACK)
    refusal = await owner.fill(form, {"modifier": "charge", "How": "Stun"})
    assert refusal.is_refusal("charge")
    again = await owner.press(refusal, EDIT_ANSWERS)
    assert "to stun -20" in await owner.fill(again, modifier="10", dice=[MISS])


async def test_a_player_with_several_who_can_attack_is_asked_which(owner):
    await owner("/character add name:Dog profile:WS 30, S 2, T 2, W 3")
    form = await owner.press(await owner("/fight"), foe("Goblin 1"))
    card = await owner.fill(form, {"Attacker": "Dog"}, dice=[MISS])
    assert "Hans misses" in await owner.press(card, foe("Goblin 1"), dice=[MISS])


async def test_each_defence_gives_its_chance_its_victim_and_its_cost(gm, owner):
    await owner("/character edit character:Hans armour:shield skills:Dodge Blow profile:A 2")
    assert (await a_hit_on_hans(gm)).rows[0] == [
        "Parry 41% (1 attack): Hans",
        "Shield 61% (2 attacks): Hans",
        "Dodge 35% (free): Hans",
        "Take it: Hans",
    ]
    assert (await a_hit_on_hans(gm, goblin=2)).label(TAKE_IT) == "Take it (body, 1 of 2): Hans"


async def test_a_hit_waits_and_pings_its_victims_player_alone(gm, owner, bystander):
    await owner("/character edit character:Hans armour:shield skills:Dodge Blow profile:A 2")
    card = await a_hit_on_hans(gm)
    assert card.pings == {owner.member.id}
    assert card.button_rows[0] == [defence("parry"), defence("shield"), defence("dodge"), TAKE_IT]
    await bystander.cannot_press(card, TAKE_IT, because="not your character")
    parried = await owner.press(card, defence("parry"), dice=[41, 5, 1])
    assert lines(parried) == [
        "Hans parries Goblin 1",
        "🎲 41 against WS 41 · 🎯 body",
        "⚔️ D6 [5] + S 3 - T 5 - armour 1 - parry 1 (D6) = 1 · 8 → 7/8 W · 🟡 Lightly wounded",
    ]
    assert not parried.pings and ends_with_the_fights_moves(parried)
    await gm.cannot_press(card, TAKE_IT, because="no longer waiting")


async def test_the_foes_turn_is_one_card_one_ping_each_and_one_step(gm, owner, bystander):
    await owner("/character edit character:Hans profile:A 2")
    before = await gm.state()
    card = await gm.press(await gm("/fight"), FOES_ATTACK, dice=[6, 10, 24, MISS, MISS])
    assert card.pings == {owner.member.id, bystander.member.id}
    assert card.cards[0].content.count("<@") == 2
    assert [row[-1] for row in card.button_rows[:2]] == [TAKE_IT.of("Hans"), TAKE_IT.of("Greta")]
    assert not card.offers(FOES_ATTACK)
    taken = await gm.press(card, TAKE_IT.of("Hans"), dice=[1])
    assert taken.find(TAKE_IT) == [TAKE_IT.of("Hans"), TAKE_IT.of("Greta")] and not taken.pings
    assert taken.find(TAKE_IT)[0].order != card.find(TAKE_IT)[0].order
    await gm("/undo", "/undo")
    assert await gm.state() == before


async def test_a_foe_without_ws_is_passed_over_and_named(gm):
    await gm("/character add name:Rat count:1 wounds:1 toughness:1")
    card = await gm.press(await gm("/fight"), FOES_ATTACK, dice=[MISS] * 5)
    assert "Rat 1: has no WS or S" in card and not card.offers(FOES_ATTACK)


async def test_every_victim_gets_a_row_however_many_there_are(table, gm):
    for number in range(6):
        await gm(f"/character add name:Guard {number} profile:WS 30, T 3, W 9")
    await gm(
        "/character add name:Wolf count:4 profile:WS 25, S 3, T 3, W 5", "/character edit character:Erich profile:WS 9"
    )
    reply = await gm.press(await gm("/fight"), FOES_ATTACK, dice=[1] * 9)
    assert len(reply.find(TAKE_IT)) == 9
    assert reply.offers(NEXT_ROUND)


@pytest.mark.parametrize(("many", "options"), [(5, 0), (6, 11), (60, 25)])
async def test_past_ten_foes_they_are_a_menu(gm, owner, many, options):
    card = await gm(f"/character add name:Goblin count:{many} profile:WS 25, S 3, T 3, W 5, I 20", "/fight")
    assert len(card.options) == options
    assert "Hans misses Goblin 10" in await owner.press(card, "Goblin 10", dice=[MISS])


async def test_the_newest_card_has_the_buttons_after_a_critical_or_an_undo(gm, owner):
    await gm("/damage wounds:8 character:Hans")
    critical = await owner.press(await a_hit_on_hans(gm), TAKE_IT, dice=[3])
    assert critical.button_rows[0] == [ROLL.of("Hans"), MY_DICE]
    later = await gm("/attack target:Goblin 1 attacker:Greta roll:99")
    bleeding = await owner.press(later, ROLL.of("Hans"), dice=[65])
    assert bleeding.offers(STAUNCH) and bleeding.offers(foe("Goblin 1")) and not bleeding.offers(OPERATE)
    assert len(bleeding.find(NEXT_ROUND)) == 1
    assert (await gm("/undo", "/undo", "/undo")).offers(TAKE_IT)


async def test_a_hit_lands_when_a_command_leaves_its_victim_no_defence(gm):
    await a_hit_on_hans(gm)
    reply = await gm.tries("/gm set character:Hans conscious:False", dice=[5])
    assert "Goblin 1 hits Hans" in reply and "8 → 5/8 W" in reply and not reply.offers(TAKE_IT)
    assert "8/8 W" in await gm("/undo", "/status character:Hans")


async def test_the_next_round_lands_the_hits_and_says_so(gm):
    card = await gm.press(await a_hit_on_hans(gm), NEXT_ROUND, dice=[5])
    assert all(words in card for words in ("Round 2", "Goblin 1 hits Hans", "Hans 5/8 W"))


async def test_confirm_lands_the_waiting_hits_and_asks_again_about_a_new_danger(gm):
    await gm("/damage wounds:8 character:Hans")
    question = await gm.press(await a_hit_on_hans(gm), END_FIGHT)
    assert not question.changed and "1 hit to answer" in question and question.offers(TAKE_IT)
    reply = await gm.press(question, CONFIRM, dice=[5])
    assert reply.changed and "Critical +3" in reply and "No time has passed" in reply
    assert "The fight is over" in await gm.press(reply, CONFIRM)


async def test_the_end_of_the_fight_takes_its_buttons_away(gm):
    await gm("/attack target:Goblin 1 attacker:Hans roll:99", "/aftermath")
    assert not (await gm("/gm set character:Hans wounds:1")).offers(ANY_FOE)


async def test_a_waiting_hit_and_the_counts_survive_a_restart_and_an_export(table, gm, owner):
    await owner("/attack target:Goblin 1 roll:99")
    card = await a_hit_on_hans(gm)
    await table.restart()
    await gm.imports(await gm.export())
    await owner.is_refused("/attack target:Goblin 1", because="no attack left")
    await owner.press(card, defence("parry"), dice=[MISS, 5])
    assert "Hans 5/8 W · no attack left" in await gm("/round")


async def test_fate_drops_no_hit_for_the_living_and_a_take_back_returns_the_attack(gm, owner):
    await owner("/attack target:Goblin 1 roll:6")
    await gm("/undo character:Goblin 1")
    assert "Goblin #1–5 5/5 W" in await gm("/fight")
    await a_hit_on_hans(gm)
    await gm("/critical character:Hans result:6 location:head", "/fate character:Hans")
    assert (await gm("/fight")).offers(TAKE_IT)


async def test_a_hidden_attacker_is_never_named(gm, owner):
    await gm("/character add name:Otto profile:WS 61, S 7, T 3, W 9 hidden:True")
    assert (await gm("/attack target:Hans attacker:Otto roll:62")).private
    await gm("/round")
    hit = await gm("/attack target:Hans attacker:Otto roll:6")
    assert "against WS 61" in hit and hit.public.pings == {owner.member.id}
    taken = await owner.press(hit.public, TAKE_IT, dice=[1])
    seen = "\n".join(reply.text for reply in (hit.public, taken, await owner("/history"), await owner("/fight")))
    assert "Damage 8" in seen and not any(words in seen for words in ("Otto", "WS 61", "S 7"))


async def test_a_hidden_victims_hit_waits_in_private(gm, owner):
    await gm("/character add name:Otto profile:WS 61, S 7, T 3, W 9 hidden:True")
    hit = await gm("/attack target:Otto attacker:Goblin 1 roll:6")
    assert hit.private and hit.offers(TAKE_IT) and not (await owner("/fight")).offers(TAKE_IT)
    assert (await gm.press(hit, defence("parry"), dice=[1, 1, 1])).private


async def test_a_rolled_hit_uses_the_weapon_and_skills_unless_a_bonus_is_typed(gm, owner):
    await owner("/character edit character:Hans weapons:halberd skills:Strike Mighty Blow")
    blow = "/hit character:Goblin 1 location:body"
    assert "D6 [1] + S 4 + 2 weapon + 1 Mighty Blow = 8" in await owner.tries(blow, dice=[1])
    assert "D6 [1] + S 4 - 2 = 3" in await owner.tries(f"{blow} bonus:-2", dice=[1])
    assert "Hans 8/8 W · halberd · I 35" in await gm("/fight")


async def test_a_weakness_of_weeks_is_only_on_the_first_rounds_card(gm):
    await gm("/gm effect character:Hans note:Ague changes:WS -5 days:20")
    assert "Ague" in await gm("/fight") and "Ague" not in await gm("/round")


async def test_the_card_offers_to_end_each_fire_and_poison_even_on_a_foe(gm):
    await gm(*["/gm effect character:Goblin 1 note:Fire loses:1"] * 2)
    card = await gm("/gm effect character:Hans note:Manbane rounds:2 fatal:True", "/round")
    assert "100% to die next round" in card and card.text.count("Fire, loses 1 W") == 2
    assert card.button_rows[0].count(END_EFFECT) == 3


async def test_two_hundred_a_side_fit_discords_limits(table, gm):
    await gm("/character add name:Orc count:195 profile:WS 45, S 3, T 4, W 7, I 25")
    await gm("/character add name:Guard count:197 profile:WS 35, S 3, T 3, W 6, I 30 side:party")
    reply = await gm.press(await gm("/fight"), FOES_ATTACK)
    assert reply.offers(NEXT_ROUND) and len(reply.cards) <= 3
    assert "Round 2" in await gm.press(reply, NEXT_ROUND)


async def test_next_round_says_that_it_would_land_the_waiting_hits(gm):
    await a_hit_on_hans(gm)
    assert "lands 2 hits" in (await a_hit_on_hans(gm, goblin=2)).label(NEXT_ROUND)


async def test_the_buttons_of_a_fight_say_who_may_die(gm, owner):
    await gm("/damage wounds:8 character:Hans")
    critical = await owner.press(await a_hit_on_hans(gm), TAKE_IT, dice=[3])
    assert critical.label(ROLL) == "Roll (20% to die): Hans’s body"
    assert "Hans may die" in (await owner.press(critical, ROLL, dice=[65])).label(NEXT_ROUND)


async def test_with_four_victims_the_foes_buttons_follow_on_a_card_of_their_own(gm):
    await gm("/character edit character:Erich profile:WS 30", "/character add name:Otto profile:WS 30, T 3, W 7")
    for number, name in enumerate(["Hans", "Greta", "Erich", "Otto"], 1):
        reply = await gm(f"/attack target:{name} attacker:Goblin {number} roll:6")
    assert [row[-1] for row in reply.button_rows[:4]] == [
        TAKE_IT.of(name) for name in ("Hans", "Greta", "Erich", "Otto")
    ]
    assert len(reply.cards) == 2 and reply.button_rows[4] == goblin_buttons(1, 5)
    assert len((await gm.press(reply, TAKE_IT.of("Otto"), dice=[1])).cards) == 1


async def test_the_gm_can_tap_a_foe_who_alone_has_an_attack_left(gm, owner):
    await gm.press(await gm("/character remove character:Greta, Erich, Goblin 2-5"), CONFIRM)
    card = await owner.press(await owner("/fight"), foe("Goblin 1"), dice=[MISS])
    form = await gm.press(card, foe("Goblin 1"))
    assert (form.defaults["Attacker"], form.defaults["Target"]) == ("Goblin 1", "Hans")


@pytest.mark.parametrize(("weapons", "offered"), [("bow, halberd, dagger", "dagger"), ("bow", "fists")])
async def test_a_tap_with_a_weapon_that_needs_a_lost_arm_asks_for_another(gm, owner, weapons, offered):
    await gm(
        f"/character edit character:Hans weapons:{weapons}", "/injury kind:broken character:Hans location:left arm"
    )
    form = await owner.press(await owner("/fight"), foe("Goblin 2"))
    assert not form.changed and offered in await owner.fill(form, dice=[MISS])


async def test_undoing_an_attack_says_who_hit_whom_once(gm):
    await gm.tries("/attack target:Goblin 1 attacker:Hans roll:6", dice=[1])
    assert (await gm("/undo")).text.count("Hans hits Goblin 1") == 1


async def test_a_crowded_row_says_how_much_it_leaves_out(gm):
    await gm(*(f"/gm effect character:Hans note:Curse {number} changes:WS -1 rounds:5" for number in range(10)))
    assert "2 more" in await gm("/fight")
