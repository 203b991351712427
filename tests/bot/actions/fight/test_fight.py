"""The round's card, effects that burn or kill, the aftermath, and a whole fight."""

import pytest

from tests.bot.buttons import (
    CONFIRM,
    CONTINUE,
    END_EFFECT,
    END_FIGHT,
    FIRST_AID_ALL_ROUND,
    NEXT_ROUND,
    OPERATE,
    ROLL,
    SEND_OFF_FOES,
    SPEND_FATE,
    STAUNCH,
)

GOBLINS = "/character add name:Goblin count:5 profile:WS 25, S 3, T 3, W 5"
BLEEDING = "/injury kind:bleeding character:Hans"
STATUS = "/status character:Hans"


def row_of(name, card):
    (row,) = [line for line in card.text.splitlines() if name in line]
    return row


async def names(gm):
    return [each["name"] for each in (await gm.state())["characters"]]


async def test_rounds_are_counted_until_time_moves_any_other_way(gm):
    second = await gm("/round")
    assert "Round 2" in second
    assert "Round 3" in await gm.press(second, NEXT_ROUND)
    assert "Round 7" in await gm("/round count:4")
    assert "Round 4" in await gm("/undo", "/round")
    for line in ("/advance minutes:1", "/rest", "/aftermath"):
        assert "Round 2" in await gm(line, "/round")


async def test_the_round_shows_what_hinders_each(table, gm):
    table.dice.share = 0.4
    await gm(GOBLINS, "/critical character:Goblin 2 result:12 location:left arm", "/campaign settings shock:stagger")
    await gm("/critical character:Hans result:3 location:head", "/critical character:Greta result:4 location:head")
    await gm("/heal potion character:Goblin 2 amount:5", "/gm effect character:Erich note:Webbed changes:A -1 rounds:8")
    card = await gm("/round")
    assert "parry only" in row_of("Hans", card)
    assert "helpless" in row_of("Greta", card)
    assert "Webbed (7 rounds left), A -1" in row_of("Erich", card)
    assert "unconscious" in row_of("Goblin 2", card)
    assert "Goblin #1, 3–5 5/5 W" in card


async def test_the_round_gives_every_penalty_of_an_injury_once(gm):
    await gm("/critical character:Hans result:13 location:body", "/critical character:Greta result:7 location:left leg")
    card = await gm("/round", dice=[1, 1])
    assert row_of("Hans", card).count("parry only") == 1
    assert all(words in row_of("Hans", card) for words in ("to die next round", "bleeding D4", "all but W halved"))
    assert all(words in row_of("Greta", card) for words in ("left leg useless", "I halved"))


async def test_the_party_card_shows_the_fight(gm):
    await gm(GOBLINS, "/campaign settings shock:stagger", "/damage wounds:4 character:Hans roll:45")
    await gm("/critical character:Greta result:4 location:head", "/critical character:Goblin 1 result:2 location:head")
    party = await gm("/party")
    assert all(words in party for words in ("no attack left, and loses 1 more", "helpless"))
    assert "parry only" in row_of("Goblin", party)
    assert "no attack" in row_of("Hans", await gm("/round"))


async def test_an_artery_kills_at_its_round_and_the_card_counts_down(gm):
    await gm("/critical character:Hans result:12 location:head", dice=[3])
    assert "dies in 2 rounds" in await gm("/round")
    warning = await gm("/round")
    assert "100% to die next round" in warning
    assert warning.offers(STAUNCH.of("Hans"))
    death = await gm("/round count:5")
    assert all(words in death for words in ("Round 4", "bled to death"))
    assert death.offers(SPEND_FATE.of("Hans"))
    assert "Round 8" in await gm.press(death, CONTINUE)


@pytest.mark.parametrize(("roll", "dies"), [(50, False), (51, True)])
async def test_the_tables_d100_decides_a_sudden_death(gm, roll, dies):
    card = await gm(BLEEDING, f"/round roll:{roll}")
    assert f"{roll} (typed in)" in card
    assert ("bled to death" in card) == dies


async def test_the_tables_d100_is_for_exactly_one_sudden_death(gm):
    await gm.is_refused("/round roll:5", because="none is due")
    await gm(BLEEDING)
    await gm.is_refused("/round roll:5 count:2", because="for one round")
    await gm("/injury kind:bleeding character:Greta")
    await gm.is_refused("/round roll:5", because="2 are due")


async def test_a_hidden_npcs_round_is_told_to_the_gm_alone(gm):
    quiet = await gm("/round")
    await gm(
        "/undo", "/character add name:Otto wounds:5 toughness:3 hidden:True", "/injury kind:bleeding character:Otto"
    )
    reply = await gm("/round roll:99")
    # The table would see the option `roll` beside a first answer that was public.
    assert reply.cards[0].private
    assert "Otto bled to death" in reply
    assert reply.public.text == quiet.text


@pytest.mark.parametrize(("loses", "dice", "left"), [("2", [], 2), ("d4", [1, 2, 4], 1)])
async def test_fire_burns_at_each_of_its_rounds(gm, loses, dice, left):
    await gm(f"/gm effect character:Hans note:On fire rounds:3 loses:{loses}")
    assert "Over: On fire" in await gm("/round count:3", dice=dice)
    status = await gm("/round", STATUS)
    assert f"{left}/8 W" in status
    assert "fire" not in status


async def test_fire_at_0_w_risks_sudden_death_and_is_not_staunched(gm):
    card = await gm("/damage wounds:8 character:Hans", "/gm effect character:Hans note:On fire loses:2")
    assert "60% to die next round" in card
    await gm.is_refused("/treat staunch", because="Nobody of the party is bleeding")
    assert "succumbed (On fire)" in await gm("/round roll:41")
    assert "fire" not in await gm("/fate", STATUS)


async def test_poison_kills_when_it_runs_out(gm):
    await gm("/gm effect character:Hans note:Poison rounds:3 fatal:True")
    assert "100% to die next round" in await gm("/round count:2")
    assert "succumbed (Poison)" in await gm("/round")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("note:Poison fatal:True", "give it rounds"),
        ("note:Fire loses:0", "never cost any W"),
        ("note:Fire loses:lots", "dice"),
        ("note:Fire loses:11D6", "at most 10 dice"),
        ("note:Fire rounds:0", "above 0"),
        ("kind:migraines rounds:3", "its own rules"),
    ],
)
async def test_an_effect_that_could_not_run_is_refused(gm, options, reason):
    await gm.is_refused(f"/gm effect character:Hans {options}", because=reason)


async def test_the_aftermath_clears_the_dead_foes_and_extras_and_is_one_step(gm, owner):
    await gm(GOBLINS, "/character add name:Chief wounds:5 toughness:3 side:foe")
    await gm("/character add name:Ghost wounds:5 toughness:3 side:foe hidden:True")
    await owner("/character add name:Dog count:1 wounds:3 toughness:2")
    await gm(*(f"/injury kind:fatal character:{name}" for name in ("Goblin 1", "Chief", "Ghost", "Dog 1", "Erich")))
    everyone = await names(gm)
    card = await gm.press(await gm("/round"), END_FIGHT)
    assert all(words in card for words in ("Day 1, 08:10", "cleared away: Goblin 1 and Chief."))
    assert "Ghost" in await gm("/history") and "Ghost" not in card.public
    assert card.offers(SPEND_FATE.of("Erich"))
    assert await names(gm) == ["Hans", "Greta", "Erich", "Goblin 2", "Goblin 3", "Goblin 4", "Goblin 5", "Dog 1"]
    assert "cleared away: Goblin 1 and Chief." in await owner("/history")
    await gm("/undo")
    assert await names(gm) == everyone


async def test_a_button_clears_the_other_extras_but_not_later_ones(gm):
    card = await gm(GOBLINS, "/character add name:Guard count:1 wounds:5 toughness:3 side:party", "/aftermath")
    await gm("/character add name:Orc count:1 wounds:5 toughness:3")
    await gm.press(card, SEND_OFF_FOES.where(chosen=lambda ids: len(ids) == 5))
    assert await names(gm) == ["Hans", "Greta", "Erich", "Guard 1", "Orc 1"]
    await gm("/round")
    await gm.cannot_press(card, SEND_OFF_FOES, because="no longer applies")


async def test_the_aftermath_lists_the_most_urgent_first(gm):
    await gm("/damage wounds:2 character:Hans", "/injury kind:broken character:Greta location:left arm")
    card = await gm("/injury kind:bleeding character:Erich", "/treat staunch roll:1", "/aftermath")
    assert card.text.index("Erich") < card.text.index("Greta") < card.text.index("Hans")
    assert card.buttons[0] == OPERATE.of("Erich")


async def test_the_aftermath_waits_for_bleeding_and_still_ends_the_fight(gm):
    warning = await gm(GOBLINS, "/injury kind:fatal character:Goblin 1", BLEEDING, "/aftermath")
    assert not warning.changed
    death = await gm.press(warning, CONFIRM, dice=[51])
    assert death.offers(SPEND_FATE)
    end = await gm.press(death, CONTINUE)
    assert all(words in end for words in ("The fight is over", "Day 1, 08:10", "Goblin 1"))


async def test_a_button_that_ends_the_fight_is_for_its_own_round(gm):
    card = await gm("/round")
    await gm("/round")
    await gm.cannot_press(card, END_FIGHT, because="Time has moved")


async def test_first_aid_all_round_treats_the_party_once_in_one_step(gm, owner):
    await gm(
        GOBLINS, "/damage wounds:4 character:Hans, Goblin 1", "/injury kind:broken character:Greta location:left arm"
    )
    card = await gm("/aftermath")
    aid = await gm.press(card, FIRST_AID_ALL_ROUND, dice=[55, 55, 3])
    assert all(words in aid for words in ("Field treatment", "4 → 7/8 W"))
    assert "Goblin" not in aid
    await owner.cannot_press(card, FIRST_AID_ALL_ROUND, because="all the first aid")
    assert "4/8 W" in await gm("/undo", STATUS)
    await gm("/round")
    await gm.cannot_press(card, FIRST_AID_ALL_ROUND, because="Time has moved")


async def test_a_players_first_aid_all_round_uses_only_the_healers_they_may(table, gm, owner, bystander):
    table.dice.share = 0
    card = await gm("/damage wounds:4 character:Hans, Greta", "/aftermath")
    by_the_npc = await owner.press(card, FIRST_AID_ALL_ROUND)
    assert "Erich" in by_the_npc
    assert "for want of a healer whom you may use: Greta" in by_the_npc
    assert "all round" not in await gm("/history character:Greta")
    await gm("/gm set character:Hans fate:1")
    await owner.cannot_press(card, FIRST_AID_ALL_ROUND, because="whom you may use")
    assert "(Erich, Int 55)" in await bystander.press(card, FIRST_AID_ALL_ROUND)


async def test_first_aid_all_round_is_by_the_highest_int_whoever_the_carer_is(gm):
    await gm("/character add name:Quack wounds:5 toughness:3 skills:Surgery", "/damage wounds:4 character:Hans")
    card = await gm("/care patient:Hans carer:Greta", "/aftermath")
    assert "(Erich, Int 55)" in await gm.press(card, FIRST_AID_ALL_ROUND)


async def test_the_aftermath_offers_to_send_a_named_foe_away_with_his_critical(gm):
    await gm("/character add name:Bruno wounds:5 toughness:3 side:foe", "/damage wounds:6 character:Bruno")
    await gm.press(await gm("/aftermath"), SEND_OFF_FOES.of("Bruno"))
    assert "Bruno" not in (await gm("/round")).public


async def test_the_round_tells_all_of_someone_away_who_is_bleeding(gm):
    await gm("/character edit character:Erich side:away", "/injury kind:bleeding character:Erich bleeding:1")
    assert "50% to die next round" in await gm.tries("/round", dice=[1])


async def test_an_attacker_is_left_out_of_the_group_that_they_strike(gm):
    assert "Hans hits Greta and Erich" in await gm("/hit attacker:Hans character:party")


async def test_a_player_who_owns_two_picks_the_attacker_and_then_the_foe(gm, owner):
    await gm("/character add name:Orc wounds:30 toughness:3 count:2")
    await owner("/character add name:Dog profile:S 2, T 2, W 4")
    foes = await owner.press(await owner("/hit"), "Dog")
    assert "Dog hits Orc 2" in await owner.press(foes, "Orc 2")


async def test_a_player_is_told_why_an_npc_cannot_be_struck(owner):
    await owner.is_refused("/hit character:Erich", because="not a foe")


async def test_a_blow_says_when_a_typed_roll_was_not_used(gm):
    assert "Your roll was not used" in await gm("/hit damage:7 character:Hans roll:42")
    assert "not used" not in await gm("/campaign settings shock:on", "/hit damage:7 character:Hans roll:42")


async def test_first_aid_all_round_says_when_a_failure_may_be_tried_again(gm):
    card = await gm("/damage wounds:8 character:Hans", "/aftermath")
    assert "tried again in 24 hours" in await gm.press(card, FIRST_AID_ALL_ROUND, dice=[99])


async def test_first_aid_all_round_reaches_every_wounded_location(table, gm):
    table.dice.share = 0
    await gm("/campaign settings pools:distributed", "/damage wounds:3 character:Hans location:head")
    aid = await gm.press(await gm("/damage wounds:3 character:Hans location:body", "/aftermath"), FIRST_AID_ALL_ROUND)
    assert all(words in aid for words in ("Head 3 → 4/6", "Body 9 → 10/12"))


async def test_a_whole_fight_takes_one_command_a_blow_and_three_lines(gm, owner, bystander):
    await gm(GOBLINS, "/campaign settings criticals:roll")
    await owner("/character edit character:Hans armour:mail shirt, helmet & shield")
    await bystander("/character edit character:Greta profile:WS 33, S 3 armour:leather jacket, helmet")
    # The dice are the damage, the location, and any Sudden Death.
    fight = [
        (owner, "/hit character:Goblin 1", [3, 60]),
        (bystander, "/hit character:Goblin 2", [4, 20]),
        (gm, "/hit attacker:Goblin 3 character:Hans", [5, 85]),
        (gm, "/round", []),
        (owner, "/hit character:Goblin 1", [4, 10, 70]),
        (bystander, "/hit character:Goblin 2", [3, 60, 90]),
        (gm, "/hit attacker:Goblin 4 character:Greta", [3, 60]),
        (gm, "/round", []),
        (owner, "/hit character:Goblin 3", [6, 20, 4, 40, 80]),
        (gm, "/hit attacker:Goblin 5 character:Hans", [2, 5]),
        (gm, "/round", []),
        (bystander, "/hit character:Goblin 4", [5, 95]),
        (owner, "/hit character:Goblin 4", [1, 30, 55]),
        (gm, "/aftermath", []),
    ]
    replies = [await seat(line, dice=dice) for seat, line, dice in fight]
    assert all(reply.changed and len(reply.cards) == 1 and not reply.private for reply in replies)
    assert sum("Critical +" in reply for reply in replies) == 4
    assert not any(reply.offers(ROLL) for reply in replies)
    assert "Round 4" in replies[10]
    blows = [reply for reply, (_, line, _) in zip(replies, fight, strict=True) if line.startswith("/hit")]
    assert {len(reply.text.splitlines()) for reply in blows if "Critical +" not in reply} == {3}
    assert await names(gm) == ["Hans", "Greta", "Erich", "Goblin 5"]
    party = await gm("/party")
    assert all(words in party for words in ("Hans 6/8 W", "Greta 5/7 W"))


async def test_the_round_offers_to_put_out_a_fire(gm):
    card = await gm("/gm effect character:Hans note:On fire loses:1", "/round")
    await gm.press(card, END_EFFECT.of("Hans"))
    assert "On fire" not in (await gm("/round")).public


async def test_foes_who_are_left_can_still_be_cleared_away_from_a_rests_report(gm):
    report = await gm(GOBLINS, "/aftermath", "/rest")
    await gm.press(report, SEND_OFF_FOES.where(chosen=lambda ids: len(ids) == 5))
    assert await names(gm) == ["Hans", "Greta", "Erich"]
