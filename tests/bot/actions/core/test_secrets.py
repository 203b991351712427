"""Two campaigns that differ only in a secret look the same to the players."""

import itertools
import random
import re
from unittest.mock import patch

import pytest

from tests.bot.buttons import CONFIRM, MY_DICE, ROLL, SCREEN_MENU
from tests.bot.kit import open_table
from tests.bot.random_play import CHANGES, VIEWS, play, press_something, random_line

BLEEDING = "/injury kind:bleeding character:Hans critical:3"
BROKEN = "/injury kind:broken character:Hans location:left leg critical:3"
SEVERED = "/injury kind:severed character:Hans location:left arm critical:3"

# The injury, the operation, its bad and its plain dice, and what the bad ones lead to.
SECRETS = {
    "internal bleeding": (BLEEDING, "bleeding", "roll:2", "roll:90", "Dead"),
    "infection": (BLEEDING, "bleeding", "roll:50", "roll:90", "infected"),
    "gangrene": (BROKEN, "fracture modifier:-20", "roll:2", "roll:90", "Severely wounded"),
    "stump infection": (SEVERED, "amputation bleeding_roll:90", "roll:30", "roll:90", "infected"),
    "stump bleeding": (SEVERED, "amputation roll:90", "bleeding_roll:2", "bleeding_roll:90", "Dead"),
}
LOOKS = [
    *("/status", "/status character:Hans private:True", "/party", "/history", "/history character:Hans"),
    *("/history character:Erich", "/treat infection", "/treat amputation", "/treat first-aid patient:Hans"),
    *("/undo", "/redo", "/gm secrets", "/status character:Otto", "/status character:Ott", "/status character:Oto"),
]
# Most of all, they try things on the patient.
PLAYERS_PLAY = [*CHANGES, *VIEWS, *LOOKS, *(line.replace("{who}", "Hans") for line in CHANGES if "/gm" not in line)]
GMS_PLAY = [
    *("/round", "/advance minutes:{small}", "/aftermath", "/party", "/status character:Hans"),
    *("/care patient:Hans carer:Erich", "/hit damage:{small} character:party", "/fall yards:1 character:party"),
]
# All that the GM can do without bringing the truth due, or being asked about it.
SHORT_OF_THE_TRUTH = [
    line for line in PLAYERS_PLAY if not line.startswith(("/rest", "/advance", "/after", "/gm cl", "/undo", "/redo"))
]


class Witness:
    """Notes all that players see. Ids come from chance, so it seeds that afresh for each command."""

    def __init__(self, table, ids):
        self.table, self.ids, self.seen = table, ids, []
        self.ticks = itertools.count(1)

    def tick(self):
        self.ids.seed(next(self.ticks))

    def note(self, line, reply):
        cards = [(card.private, card.content, card.embeds, card.controls, card.files) for card in reply.cards]
        self.seen.append((line, re.sub(r"<t:\d+|/attachments/[\d/]+", "", str(cards))))
        self.tick()

    async def look_at_suggestions(self):
        for name, command in self.table.commands.items():
            for option in (option.name for option in command.parameters if option.autocomplete):
                self.seen.append((name, option, await self.table.owner.suggestions(f"/{name}", option)))

    async def play(self, seat, line, chance):
        self.note(line, reply := await seat.tries(line))
        while reply.controls and chance.random() < 0.6:
            self.note("press", reply := await press_something(seat, reply, chance))


async def witnessed(prepare, seed, gms_play):
    chance, ids = random.Random(seed), random.Random(0)
    with patch("secrets.randbits", ids.getrandbits):
        async with open_table() as table:
            table.dice.share = 0.5
            witness = Witness(table, ids)
            await prepare(table, witness)
            witness.tick()
            await witness.look_at_suggestions()
            for line in LOOKS:
                witness.note(line, await table.owner.tries(line))
            for _ in range(30):
                await witness.play(
                    chance.choice([table.owner, table.bystander]), random_line(chance, PLAYERS_PLAY), chance
                )
                if chance.random() < 0.4:
                    witness.note("GM", (await table.gm.tries(random_line(chance, gms_play))).public)
            return witness.seen


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("secret", SECRETS)
async def test_a_seeming_success_looks_like_a_plain_one(secret, seed):
    injury, operation, bad, plain, _ = SECRETS[secret]

    def rolling(dice):
        async def prepare(table, witness):
            witness.note("operation", (await table.gm(injury, f"/treat {operation} {dice} secret:True")).public)
            for line in ("/undo", "/redo"):
                witness.note(line, (await table.gm(line)).public)

        return prepare

    seeming, real = [await witnessed(rolling(dice), f"{secret}{seed}", SHORT_OF_THE_TRUTH) for dice in (bad, plain)]
    assert seeming == real


@pytest.mark.parametrize("seed", range(4))
async def test_a_hidden_npc_looks_like_nobody(seed):
    async def without(table, witness):
        witness.tick()
        await table.gm(BROKEN)

    async def with_otto(table, witness):
        for line in (
            "/character add name:Otto wounds:9 toughness:3 dex:99 int:99 skills:Surgery, Heal Wounds hidden:True",
            "/character add name:Goblin count:2 wounds:5 toughness:3 hidden:True",
            "/hit damage:12 character:Goblin 1",
            "/injury kind:bleeding",
            "/critical character:Goblin 2 result:5 location:head",
            "/status character:Otto",
            "/gm effect character:Otto kind:infection",
        ):
            assert (await table.gm(line)).private
        await without(table, witness)

    assert await witnessed(with_otto, seed, GMS_PLAY) == await witnessed(without, seed, GMS_PLAY)


@pytest.mark.parametrize("secret", SECRETS)
async def test_the_gm_knows_at_once_and_the_players_when_it_falls_due(gm, owner, secret):
    injury, operation, bad, _, truth = SECRETS[secret]
    reply = await gm(injury, f"/treat {operation} {bad} secret:True")
    assert [card.private for card in reply.cards] == [True, False]
    working = re.search(r"\d+ \+ \d+ = \d+", reply.text)[0]
    assert working not in reply.public
    assert "Net modifier +" in reply.public
    secrets = await gm("/gm secrets")
    assert secrets.private
    assert working in secrets
    assert truth not in await owner("/status")
    assert (await gm("/advance hours:7")).changed
    assert truth in await owner("/status")


async def test_a_secret_preview_is_private_and_its_result_is_posted(gm):
    preview = await gm(BLEEDING, "/treat bleeding secret:True")
    assert preview.private
    reply = await gm.press(preview, ROLL, dice=[2])
    assert "2 + 48 = 50" in reply
    assert "Hans" in reply.public
    assert "= 50" not in reply.public


async def test_rolls_are_open_by_default(gm, owner):
    assert "2 + 48 = 50" in (await gm(BLEEDING, "/treat bleeding roll:2")).public
    assert "2 + 48 = 50" in await owner("/history")


async def test_secret_rolls_hides_a_players_operation_too(gm, owner):
    await gm("/campaign settings secret_rolls:True", SEVERED)
    await owner.is_refused("/treat amputation roll:90", because="while rolls are secret")
    await owner.is_refused("/treat amputation bleeding_roll:90", because="while rolls are secret")
    card = await owner.press(await owner("/treat amputation"), ROLL, dice=[90, 30])
    assert card.changed
    assert "+ 48 =" not in card
    assert "+ 48 =" not in await owner("/history")
    assert "30 + 48 = 78" in await gm("/gm secrets")


async def test_the_gm_may_lift_a_secret_unseen(gm):
    await gm(BLEEDING, "/treat bleeding roll:2 secret:True")
    assert (await gm("/gm clock character:Hans clock:inside hours:1")).private
    assert (await gm("/gm clear character:Hans what:inside")).private
    assert (await gm("/undo")).private
    assert "internal bleeding" in (await gm("/gm clock character:Hans clock:inside hours:0")).public


async def test_a_hidden_npc_is_kept_off_every_public_card(gm):
    await gm("/character add name:Otto wounds:9 toughness:3 dex:99 int:99 skills:Surgery hidden:True", BROKEN)
    await gm.is_refused("/treat fracture healer:Otto", because="Otto is hidden")
    await gm.is_refused("/care patient:Hans carer:Otto", because="Otto is hidden")
    await gm.is_refused("/rest carer:Otto", because="Otto is hidden")
    for line in ("/damage wounds:3 character:Otto", "/undo", "/redo", "/treat first-aid patient:Otto roll:99"):
        assert (await gm(line)).private
    for line in ("/party", "/treat fracture", "/rest", "/history", "/gm secrets", "/rest active:Otto"):
        reply = await gm(line)
        assert "Otto" not in reply.public
        assert not reply.public.offers("Otto")
    assert "Otto" in await gm("/gm secrets")
    assert reply.cards[0].private
    assert (await gm.press(await gm("/character remove character:Otto"), CONFIRM)).private


async def test_under_secret_rolls_the_gms_typed_roll_is_answered_privately_first(gm):
    reply = await gm("/campaign settings secret_rolls:True", BLEEDING, "/treat bleeding roll:2")
    assert [card.private for card in reply.cards] == [True, False]
    assert "= 50" in reply and "= 50" not in reply.public


async def test_the_numbers_of_extras_do_not_count_hidden_ones(gm):
    await gm("/character add name:Goblin wounds:5 toughness:3 count:3 hidden:True")
    assert "Goblin 1 to Goblin 2" in await gm("/character add name:Goblin wounds:5 toughness:3 count:2")


async def test_a_dead_hidden_carer_is_refused_in_private(gm):
    await gm("/character add name:Witch wounds:5 toughness:3 int:50 skills:Heal Wounds hidden:True")
    await gm("/injury kind:fatal character:Witch")
    await gm.is_refused("/rest carer:Witch", because="dead")


async def test_a_hidden_npc_shows_in_no_roll_and_no_suggestion(gm, owner):
    await gm("/character add name:Assassin wounds:9 toughness:7 hidden:True")
    assert (await gm("/hit damage:9 character:Assassin")).private
    assert (await gm("/test characteristic:T character:Assassin")).private
    assert await gm.suggestions("/status", "character", "ass") == ["Assassin"]
    assert await owner.suggestions("/status", "character", "ass") == []
    assert "Assassin" in await gm.tries("/status character:Assasin")
    assert "Assassin" not in await owner.is_refused("/status character:Assasin", because="Nobody is called")
    assert "7/7 W" in await owner("/character add name:Assassin wounds:7 toughness:3", "/status character:Assassin")
    assert len((await gm("/status character:Assassin")).options) == 2


@pytest.mark.parametrize(("roll", "mark"), [(30, "migraine"), (40, "low blood pressure"), (70, "clot")])
async def test_what_a_secret_operation_leaves_for_good_shows_once_the_patient_is_up(gm, owner, roll, mark):
    await gm(BLEEDING, "/treat bleeding roll:90 secret:True")
    plain = await owner("/status")
    await gm("/undo", f"/treat bleeding roll:{roll} secret:True")
    assert (await owner("/status")).text == plain.text
    assert mark in await gm("/status character:Hans private:True")
    assert "against 35" in await owner("/test characteristic:I")
    for line in ("/advance hours:25", "/party", "/round"):
        assert mark not in await gm(line)
    assert mark in await gm("/advance hours:1", "/status character:Hans")


async def test_what_a_secret_setting_leaves_shows_once_the_strapping_is_off(gm, owner):
    await gm(BROKEN)
    await gm("/treat fracture roll:20 secret:True", dice=[1])
    assert "disabled" not in await gm("/rest days:13", "/status character:Hans")
    assert "disabled" in await gm("/gm secrets")
    await gm("/rest")
    assert "I 35 → 15" in await owner("/status")


async def test_under_secret_rolls_my_dice_is_the_gms_and_its_answer_is_private(gm, owner):
    await gm("/campaign settings secret_rolls:True", BLEEDING)
    preview = await owner("/treat bleeding")
    await owner.cannot_press(preview, MY_DICE, because="while rolls are secret")
    reply = await gm.fill(await gm.press(preview, MY_DICE), roll=2)
    assert "2 + 48 = 50" in reply
    assert "out of sight" in reply.public
    assert "= 50" not in reply.public


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_the_gm_does_with_a_hidden_npc_no_player_reads_the_name(gm, owner, seed):
    chance = random.Random(seed)
    await gm("/character add name:Zarkov profile:WS 77, S 6, T 3, W 7, Int 60 skills:Surgery hidden:True fate:3")
    about_him = [line.replace("{who}", "Zarkov").replace("{several}", "Hans, Zarkov") for line in (*CHANGES, *VIEWS)]
    for _ in range(60):
        line = random_line(chance, [*CHANGES, *about_him, "/undo", "/redo"])
        replies = []
        async for reply in play([gm], chance, 1, [line]):
            replies.append(reply)
            if SCREEN_MENU in reply.menus:  # Its menus would reveal him on purpose.
                break
        assert replies[0].cards[0].private or "Zarkov" not in line, line
        for reply in (*(each.public for each in replies), await owner("/history")):
            assert "Zarkov" not in f"{reply.text} {reply.labels} {reply.options}", line
    assert "Zarkov" in await gm("/history character:Zarkov")


async def test_taking_back_a_shared_blow_by_a_hidden_name_answers_privately_first(gm):
    await gm("/character add name:Zarkov wounds:7 toughness:3 hidden:True", "/damage wounds:1 character:Hans, Zarkov")
    reply = await gm("/undo character:Zarkov")
    assert reply.cards[0].private
    assert "Zarkov" in reply and "Hans" in reply.public and "Zarkov" not in reply.public


async def test_an_open_setting_does_not_tell_what_a_secret_one_left_in_the_same_limb(gm, owner):
    await gm(BROKEN)
    await gm("/treat fracture roll:20 secret:True", dice=[1])
    assert "disabled" not in await gm(BROKEN, "/treat fracture roll:100")
    assert "disabled" not in await owner("/history")
    assert "disabled" in await gm("/gm secrets")


async def test_rounds_that_run_again_are_shown_even_if_what_was_taken_back_is_secret(gm, owner):
    await gm(BLEEDING, "/treat bleeding roll:2 secret:True", "/gm set character:Hans wounds:8")
    await gm("/gm effect character:Hans note:Fire loses:D4", "/gm clock character:Hans clock:inside hours:9")
    await gm("/round", dice=[3])
    reply = await gm("/undo character:Hans")
    assert "8 → 5/8 W" in reply.public
    assert "inside" in reply and "inside" not in reply.public
    history = await owner("/history")
    assert "8 → 5/8 W" in history
    assert "inside" in await gm("/history") and "inside" not in history
