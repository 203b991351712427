import msgspec
import pytest

from bot.demo.guide import BANDITS
from bot.demo.lines import Mistake
from bot.demo.posts import Button, Post
from bot.demo.table import open_table
from bot.orders.gm import MoveCharacters
from bot.orders.time import NextRound
from tests.bot.demo.kit import highest, text_of


async def test_the_ambush_is_staged_without_a_refusal():
    async with open_table() as table:
        posts = table.posts(table.guild.gm)
        assert posts == [post for post in posts if post.embeds and not post.private]
        assert "staunched" in text_of(posts[-1:])


async def test_a_press_answers_with_the_card_that_it_changed():
    async with open_table(dice=highest) as table:
        gm = table.guild.gm
        await table.send(gm, "/treat amputation")
        await table.send(gm, "/party")
        await table.send(gm, "choose clean")
        assert "100 + 53 = 153" in text_of((await table.send(gm, "press roll")).answers)


async def test_a_missing_control_names_those_at_hand():
    async with open_table() as table:
        with pytest.raises(Mistake, match=r"no button “Dance”\. The nearest are: .*Operate"):
            await table.send(table.guild.gm, "press Dance")


async def test_the_player_sees_nothing_of_a_secret_roll_or_of_a_mistyped_one():
    async with open_table(dice=highest) as table:
        gm, player = table.guild.gm, table.guild.players[0]
        before = table.posts(player)
        with pytest.raises(Mistake, match="no option “rol”"):
            await table.send(gm, "/treat amputation secret:True rol:97")
        assert table.posts(player) == before

        outcome = await table.send(gm, "/treat amputation secret:True bleeding_roll:99 roll:97")
        assert "97 + 48" in text_of(outcome.answers)
        seen = table.posts(player)[len(before) :]
        assert seen
        assert "97" not in text_of(seen)
        assert b"roll:97" not in msgspec.json.encode(seen)


async def test_a_button_that_has_left_its_card_is_not_sent():
    async with open_table(dice=highest) as table:
        gm = table.guild.gm
        (card,) = (await table.send(gm, "/treat amputation")).answers
        await table.send(gm, "press Roll")
        with pytest.raises(Mistake, match="card may have changed"):
            await table.use(gm, card.id, card.buttons["Roll"].id)


async def test_a_private_card_cannot_be_used_by_anyone_else():
    async with open_table() as table:
        (card,) = (await table.send(table.guild.gm, "/help")).answers
        with pytest.raises(Mistake, match="message is gone"):
            await table.use(table.guild.players[0], card.id, card.menus[0].id, values=["time"])


async def test_the_live_board_follows_and_is_not_the_answer():
    async with open_table() as table:
        gm = table.guild.gm
        await table.send(gm, "/party live:True")
        outcome = await table.send(gm, "/damage wounds:2 character:Erich")
        assert len(outcome.answers) == 1
        assert "Live board" in text_of(outcome.edited)
        assert "Erich 4/6 W" in text_of(outcome.edited)


async def test_a_persons_context_menu_shows_their_character_privately():
    async with open_table() as table:
        (card,) = (await table.send(table.guild.gm, "@player wounds")).answers
        assert card.private and "Hans" in text_of([card])
        with pytest.raises(Mistake, match="comes one of: Wounds"):
            await table.send(table.guild.gm, "@Player Dance")


async def test_my_dice_opens_a_form_whose_rolls_count():
    async with open_table(dice=highest) as table:
        gm = table.guild.gm
        await table.send(gm, "/treat amputation")
        form = (await table.send(gm, "press My dice")).form
        outcome = await table.submit(gm, {field.id: "91" for field in form.fields})
        assert "91 + 48 = 139" in text_of(outcome.answers)


async def test_a_command_in_advice_is_tappable():
    async with open_table() as table:
        (embed,) = table.posts(table.guild.gm)[-1].embeds
        spans = [span for section in embed.sections for span in section.text]
        assert "/treat amputation" in [span.text for span in spans if span.kind == "command"]


def test_buttons_with_the_same_label_are_numbered():
    rows = [[Button(id, "Take it", "secondary")] for id in ("first", "second")]
    post = Post("1", None, private=False, mentions_viewer=False, content=[], embeds=[], files=[], rows=rows)
    assert text_of([post]).endswith("press: [Take it]\npress: [Take it (2)]")
    assert post.buttons["Take it (2)"].id == "second"


async def test_lines_as_people_type_them():
    async with open_table(dice=highest) as table:
        gm = table.guild.gm
        assert (await table.send(gm, "as player")).viewer is table.guild.players[0]
        assert (await table.send(gm, "AS gm")).viewer is gm
        assert "Net modifier" in text_of((await table.send(gm, "  `/treat amputation`\n")).answers)
        assert "100 + 48" in text_of((await table.send(gm, "Press  roll")).answers)
        for line, reason in (("as Karl", "people at this table are: GM, Player, Ann"), (" ", "not a command")):
            with pytest.raises(Mistake, match=reason):
                await table.send(gm, line)


async def test_a_button_has_its_order_even_one_too_long_for_its_id():
    async with open_table() as table:
        gm = table.guild.gm
        await table.send(gm, "/character add name:Rat count:30 wounds:1 toughness:1")
        (card,) = (await table.send(gm, "/round")).answers
        assert NextRound((await table.guild.campaign()).now) in [button.order for button in card.buttons.values()]
        await table.send(gm, "/aftermath")
        await table.send(gm, "press Confirm")
        buttons = [button for post in table.posts(gm) for button in post.buttons.values()]
        (long,) = [button for button in buttons if isinstance(button.order, MoveCharacters)]
        assert "#" in long.id and len(long.order.chosen) == 30


async def test_a_form_that_could_not_be_sent_can_be_sent_again_but_only_once():
    async with open_table(dice=highest) as table:
        gm = table.guild.gm
        await table.send(gm, "/treat amputation")
        rolls = {field.id: "91" for field in (await table.send(gm, "press My dice")).form.fields}
        with pytest.raises(Mistake, match="would not send"):
            await table.submit(gm, dict.fromkeys(rolls, "9" * 5000))
        assert "91 + 48 = 139" in text_of((await table.submit(gm, rolls)).answers)
        with pytest.raises(Mistake, match="form is closed"):
            await table.submit(gm, rolls)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("choose Greta, Erich", "could be Sit out: Greta, Send off: Greta"),
        ("choose Send off: Greta, Karl", "no menu entry “Karl”. The nearest are: .*Greta, Erich"),
        ("choose Send off: Greta,", "Say which menu entry"),
    ],
)
async def test_an_unclear_choice_of_several_entries_sends_nothing(line, complaint):
    async with open_table() as table:
        await table.send(table.guild.gm, BANDITS)
        await table.send(table.guild.gm, "/gm secrets")
        before = table.posts(table.guild.gm)
        with pytest.raises(Mistake, match=complaint):
            await table.send(table.guild.gm, line)
        assert table.posts(table.guild.gm) == before


async def test_an_ordinary_menu_takes_one_entry_which_may_have_a_comma():
    async with open_table() as table:
        gm = table.guild.gm
        await table.send(gm, "/damage wounds:9 character:Greta location:left leg")
        with pytest.raises(Mistake, match="takes only one entry"):
            await table.send(gm, "choose Dislocated, Fatal")
        assert "loses a limb" in text_of((await table.send(gm, "choose Severed, no bleeding")).answers)


async def test_a_menu_of_several_keeps_its_name_with_only_one_entry():
    async with open_table(ambush=False) as table:
        for line in ("/character add name:Otto wounds:5 toughness:3", "/gm secrets", "choose Send off: Otto"):
            await table.send(table.guild.gm, line)
        (otto,) = (await table.guild.campaign()).characters.values()
        assert otto.is_away
