"""Rows of controls, menus in forms, pings and double taps."""

import pytest

from bot.cards.core.card import Button, Card, Form, FormField, Menu, Option
from bot.discord_io.components import view_of
from bot.discord_io.custom_ids import chosen_value
from bot.orders.harm import Damage
from bot.orders.overview import ShowHelp
from rules.errors import Refusal

MENU = Menu("How hard", Damage(character="Hans", wounds=1), "wounds", [Option("Two", 2)], replaces=False)


def button(label, **how):
    return Button(label, Damage(character="Hans", wounds=1), **how)


@pytest.mark.parametrize(
    ("controls", "rows"),
    [
        ([MENU, *map(button, "abcdef")], ["abcde", "f", "_"]),
        ([button("a"), MENU, button("b"), button("c", starts_row=True), button("d")], ["a", "_", "b", "cd"]),
        ([button("a", starts_row=True), *map(button, "bcdefg")], ["abcde", "fg"]),
        ([button(label, starts_row=True) for label in "abcdef"], list("abcde")),
    ],
)
async def test_controls_are_laid_out_in_rows(gm, answer_help_with, controls, rows):
    answer_help_with(Card("Rows", controls=controls))
    sent = (await gm("/help")).cards[0].message.components
    assert ["".join(each.get("label", "_") for each in row["components"]) for row in sent] == rows


def blow(answers):
    if not answers["wounds"].isdigit():
        raise Refusal("That is not a number.")
    return Damage(character=answers["who"] or "Erich", wounds=int(answers["wounds"]))


WHO = FormField("who", "Who", required=False, default="Hans", options=(Option("H", "Hans"), Option("G", "Greta")))
FORM = Form("A blow", [WHO, FormField("wounds", "Wounds", default="1")], blow)


def chosen(form):
    return [option["label"] for option in form.fields["Who"]["options"] if option.get("default")]


async def send(seat, form, **values):
    return await seat.table.watch(seat, seat.member.submit_modal(form.form, values), dice=())


async def test_a_form_opens_with_its_defaults_and_reopens_with_what_was_chosen(gm, answer_help_with):
    answer_help_with(Card("", form=FORM))
    form = await gm("/help")
    assert (chosen(form), form.fields["Wounds"]["value"]) == (["H"], "1")
    again = await gm.press(await send(gm, form, who=["Greta"], wounds="x"), "Edit my answers")
    assert (chosen(again), again.fields["Wounds"]["value"]) == (["G"], "x")
    assert "5/7 W" in await send(gm, again, who=["Greta"], wounds="2")


async def test_a_menu_left_blank_answers_with_nothing(gm, answer_help_with):
    answer_help_with(Card("", form=FORM))
    assert "5/6 W" in await send(gm, await gm("/help"), who=[], wounds="1")


@pytest.mark.parametrize("pressed", [None, "public", "private"])
async def test_a_ping_is_a_new_message_that_notifies_only_its_users(table, gm, owner, answer_help_with, pressed):
    user = owner.member.id
    answer_help_with(Card("Ouch", ["x" * 900] * 9, controls=[button("Take it")], pings=(user, user)))
    answer_help_with(Card("Go", controls=[Button("Go", ShowHelp(), replaces=True)], private=pressed == "private"), "gm")
    offer = await gm("/help topic:gm")
    reply = await (gm.press(offer, "Go") if pressed else gm("/help"))
    (pinged,) = (card for card in reply.cards if "<@" in card.content)
    assert pinged.content == f"<@{user}>" and pinged.embeds and pinged.controls and not pinged.private
    assert pinged.message is not offer.cards[0].message
    assert bool(offer.cards[0].message.components) == (not pressed)
    (body,) = (each.json for each in table.env.http_requests if "<@" in str(each.json))
    assert body.get("data", body)["allowed_mentions"] == {"parse": [], "users": [user]}


@pytest.fixture
async def shared_card(gm, answer_help_with, monkeypatch):
    monkeypatch.setattr(Damage, "once_per_user", True)
    answer_help_with(Card("", form=FORM), topic="gm")
    answer_help_with(Card("Fight", controls=[button("One"), Button("Form", ShowHelp("gm")), MENU]))
    return await gm("/help")


async def test_each_user_acts_once_from_a_shared_card(gm, owner, shared_card):
    assert "7/8 W" in await owner.press(shared_card, "One")
    assert "6/8 W" in await gm.press(shared_card, "One")
    await gm("/round")
    for label in ("One", "Two"):
        await owner.cannot_press(shared_card, label, because="newest card")
    assert "4/8 W" in await owner.press(await gm("/help"), "Two")


async def test_a_form_from_a_shared_card_is_never_a_double_tap(gm, shared_card):
    for left in (7, 6):
        assert f"{left}/8 W" in await send(gm, await gm.press(shared_card, "Form"), who=["Hans"], wounds="1")
    assert "5/8 W" in await gm.press(shared_card, "One")
    assert "4/8 W" in await send(gm, await gm.press(shared_card, "Form"), who=["Hans"], wounds="1")


@pytest.mark.parametrize(("values", "sent"), [([7], (7,)), (["Goblin"], ("Goblin",)), ([7, "a, b"], (7, "a, b"))])
async def test_a_menu_of_several_always_gives_a_tuple(values, sent):
    menu = MENU._replace(options=[Option("Entry", value) for value in values], several=True)
    (select,) = view_of([menu], ["id"]).children
    assert chosen_value(tuple(option.value for option in select.options)) == sent
