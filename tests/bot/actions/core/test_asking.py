"""Where a command could mean several things, nothing is done on a guess."""

import pytest

from tests.bot.buttons import ENTER_DAMAGE, MY_DICE, ROLL, ROLL_CRITICALS, ROLL_DAMAGE

GOBLIN = "/character add name:Goblin count:1 profile:S 3, T 3, W 20"


async def test_a_bare_hit_throws_no_dice_and_offers_both_meanings(gm, owner):
    await gm(GOBLIN)
    question = await owner("/hit")
    assert question.private and not question.changed
    form = await owner.press(question, ENTER_DAMAGE)
    assert "8 → 6/8 W" in await owner.fill(form, {"damage": 7, "Who was hit": "Hans"})
    assert "Hans hits Goblin 1" in await owner.press(await owner("/hit"), ROLL_DAMAGE.of("Hans"))


async def test_a_bare_hit_offers_the_gm_every_attacker_who_has_a_strength(gm):
    assert (await gm(GOBLIN, "/hit")).options == ["Hans", "Goblin 1"]


@pytest.mark.parametrize("line", ["/hit damage:7", "/damage wounds:2"])
async def test_with_a_foe_in_view_a_figure_with_no_victim_asks_who_was_hit(gm, owner, line):
    await gm(GOBLIN, "/character edit character:Goblin 1 hidden:True")
    assert "Hans is hit" in await owner(line)
    await gm("/character edit character:Goblin 1 hidden:False")
    question = await owner(line)
    assert (question.options, question.changed) == (["Hans", "Goblin 1"], False)
    assert "Goblin 1 is hit" in await owner.press(question, "Goblin 1")


async def test_a_bare_critical_throws_no_dice_however_many_wait(gm, owner):
    await gm(GOBLIN, "/damage wounds:9 character:Hans location:left leg")
    question = await owner("/critical")
    assert not question.changed
    await gm("/damage wounds:21 character:Goblin 1 location:head")
    both = await owner("/critical")
    assert not both.changed and [row[0] for row in both.button_rows] == [ROLL.of("Hans"), ROLL.of("Goblin 1")]
    assert "Leg 9" in await owner.fill(await owner.press(question, MY_DICE), roll=65)


async def test_two_criticals_are_offered_and_resolved_oldest_first(gm):
    await gm("/damage wounds:9 character:Hans location:left leg")
    for card in (await gm("/damage wounds:1 character:Hans location:head"), await gm("/status character:Hans")):
        assert "left leg" in card.label(ROLL)
    assert "left leg" in (await gm("/round")).label(ROLL.of("Hans"))
    assert "Leg 2" in await gm("/critical result:2")


async def test_a_players_shared_roll_says_whose_criticals_it_left(gm, owner):
    card = await gm(GOBLIN, "/damage wounds:21 character:Goblin 1, Greta")
    assert "Still to roll, by their own player or the GM: Greta" in await owner.press(card, ROLL_CRITICALS)


async def test_criticals_of_several_are_resolved_together(gm):
    await gm("/character add name:Rat count:3 wounds:1 toughness:1", "/damage wounds:7 character:Rat 1, 3")
    card = await gm("/critical character:Rat 1-3 sudden_death:True")
    assert card.text.count("Killed") == 2 and "No critical was waiting for Rat 2" in card


@pytest.mark.parametrize("line", ["/critical character:Goblin 1 value:6", "/injury kind:other critical:6"])
async def test_a_player_cannot_change_a_foes_critical_value(gm, owner, line):
    await gm(GOBLIN, "/damage wounds:21 character:Goblin 1")
    await owner.is_refused(line, because="Only the GM")
    await owner(line.replace("6", "1"))


@pytest.mark.parametrize(
    "state", ["/injury kind:fatal character:Goblin 1", "/gm set character:Goblin 1 conscious:False"]
)
async def test_the_dead_and_the_unconscious_strike_nobody_even_with_typed_damage(gm, state):
    await gm(GOBLIN, state)
    await gm.is_refused("/hit attacker:Goblin 1 character:Hans damage:8", because="strikes nobody")
