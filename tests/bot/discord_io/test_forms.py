import pytest

from bot.cards.core.card import Button, Card, Form, FormField
from bot.orders.overview import ShowHelp
from bot.orders.treatment import Heal
from rules.errors import Refusal


def potion(answers):
    if not answers["amount"].isdigit():
        raise Refusal("“{}” is not a number.", answers["amount"])
    return Heal("potion", answers["who"] or "Hans", amount=answers["amount"])


FORM = Form("A potion", [FormField("amount", "How much"), FormField("who", "Who", required=False, long=True)], potion)
OFFER = Card("Drink?", controls=[Button("My dice", ShowHelp(), replaces=True)])


@pytest.fixture(autouse=True)
async def wounded(gm, answer_help_with):
    """`/help` opens the form, and `/help topic:gm` offers a button that does."""
    answer_help_with(Card("", form=FORM))
    answer_help_with(OFFER, topic="gm")
    await gm("/damage wounds:5 character:Hans")


async def test_a_forms_answers_become_an_order(gm):
    form = await gm("/help")
    assert [(label, box["required"]) for label, box in form.fields.items()] == [("How much", True), ("Who", False)]
    assert "5/8 W" in (await gm.fill(form, {"How much": " 2 "})).public


async def test_a_form_from_a_command_is_checked_as_typed_when_it_is_sent(gm, owner):
    form = await gm("/help")
    await gm("/campaign gm", user=gm.member)
    await gm("/campaign gm", user=owner.member)
    await owner("/campaign gm remove:True", user=gm.member)
    assert "Only the GM" in await gm.fill(form, amount=2)


async def test_a_form_from_a_button_replaces_its_card_once_and_is_not_typed(gm, owner):
    offer = await gm("/help topic:gm")
    first, second = await owner.press(offer, "My dice"), await gm.press(offer, "My dice")
    answer = await owner.fill(first, amount=2)
    assert "5/8 W" in answer and answer.cards[0].message is offer.cards[0].message
    assert "just been done" in await gm.fill(second, amount=2)


async def test_a_refused_form_opens_again_with_its_answers(gm):
    refusal = await gm.fill(await gm("/help"), amount="two", who="Hans")
    assert refusal.refused and "not a number" in refusal
    again = await gm.press(refusal, "Edit my answers")
    assert [box["value"] for box in again.fields.values()] == ["two", "Hans"]
    assert "5/8 W" in (await gm.fill(again, amount=2)).public
    await gm.cannot_press(refusal, "Edit my answers", because="form has closed")


async def test_a_typed_form_stays_typed_when_a_button_opens_it_again(owner):
    refusal = await owner.fill(await owner("/help"), amount=2)
    assert "Only the GM" in refusal
    assert "Only the GM" in await owner.fill(await owner.press(refusal, "Edit my answers"))


async def test_a_form_sent_after_a_restart_changes_nothing(table, gm):
    form = await gm("/help")
    await table.restart()
    answer = await gm.fill(form, amount=2)
    assert answer.refused and "restarted" in answer


async def test_a_form_sent_after_its_hour_changes_nothing(table, gm):
    form = await gm("/help")
    await table.env.advance_time(3601)
    answer = await gm.fill(form, amount=2)
    assert answer.refused and "over an hour old" in answer
