"""Only the newest card keeps the fight's buttons."""

import pytest

from bot.cards.core.card import Button, Card, Form, FormField, Menu, Option
from bot.discord_io import responder
from bot.orders.harm import Damage
from bot.orders.overview import ShowHelp, ShowParty
from bot.orders.time import EndFight, NextRound
from rules.errors import Refusal
from tests.standin.table import Table, answer_to
from tests.standin.waiting import until

FIGHT = [Button("Next round", NextRound(0), starts_row=True), Button("End", EndFight())]
NEWER = ShowHelp("gm")
OWN = [
    Button("Newer", NEWER),
    Button("Form", ShowHelp("rules")),
    Button("Party", ShowParty()),
    Menu("Menu", NEWER, "topic", [Option("Entry", "gm")], replaces=False),
]
OWN_ROWS = [["Newer", "Form", "Party"], ["Menu"]]


def newer_unless_mistyped(answers):
    if answers["word"]:
        raise Refusal("Leave it empty.")
    return NEWER


@pytest.fixture(autouse=True)
def pages(answer_help_with, monkeypatch):
    monkeypatch.setattr(responder, "SECONDS_BEFORE_DEFERRING", 600)
    answer_help_with(Card("Older", controls=OWN + FIGHT))
    answer_help_with(Card("Newer", controls=FIGHT), "gm")
    form = Form("Form", [FormField("word", "Word", required=False)], newer_unless_mistyped)
    answer_help_with(Card("", form=form), "rules")


async def tap(person, card, how):
    if how == "button":
        return await person.press(card, "Newer")
    if how == "menu":
        return await person.choose(card, "Entry")
    form = await person.press(card, "Form")
    if how == "reopened form":
        reopened = await person.press(await person.fill(form, word="x"), "Edit my answers")
        assert reopened.form["custom_id"] != form.form["custom_id"]
        form = reopened
    return await person.fill(form, word="")


@pytest.mark.parametrize("how", ["button", "menu", "form", "reopened form"])
async def test_the_tapped_card_keeps_only_its_own_controls_after_one_edit(table, bot, how):
    card = await table.gm("help")
    with table.discord.stalled():
        answer = await tap(table.gm, card, how)
        await until(lambda: answer.button("Next round") and table.discord.edits)
    await bot.dispatcher.close()
    assert card.rows == OWN_ROWS and len(table.discord.edits) == 1


@pytest.mark.parametrize("how", ["button", "menu", "form"])
async def test_it_needs_no_bot_user(bot, standin, how):
    table = Table(standin)
    card = await table.gm("help")
    await tap(table.gm, card, how)
    await bot.dispatcher.close()
    assert card.rows == OWN_ROWS and not standin.edits


@pytest.mark.parametrize("answer", ["no fight buttons", "private", "rejected"])
async def test_the_buttons_stay_unless_the_table_has_newer_ones(table, bot, answer_help_with, answer):
    card = await table.gm("help")
    answer_help_with(
        Card("Newer", controls=FIGHT[1:] if answer == "no fight buttons" else FIGHT, private=answer == "private"), "gm"
    )
    table.discord.rejections = int(answer == "rejected")
    await table.gm.press(card, "Newer")
    await bot.dispatcher.close()
    assert card.button("Next round") and not table.discord.edits


async def test_a_tap_that_was_on_its_way_is_taken_but_no_other_missing_button(table, answer_help_with):
    blow = Button("Blow", Damage(character="Hans", wounds=1))
    now = (await table.gm.campaign())["now"]
    answer_help_with(Card("Older", controls=[Button("Next round", NextRound(now)), blow]))
    card = await table.gm("help")
    answers = []
    for label in ("Next round", "Blow"):
        message, custom_id = card.button(label)
        answers.append(await answer_to(await table.gm.click(message | {"components": []}, custom_id)))
    assert "Round" in answers[0].public and "too old" in answers[1]
