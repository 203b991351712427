import gc
from unittest.mock import AsyncMock

import discord
import pytest

from bot.actions import carry_out
from bot.cards.core.card import Button, Card, Menu, Option
from bot.orders.harm import Damage
from bot.orders.overview import ShowHelp, ShowStatus
from bot.storage import pending
from tests.bot.buttons import NEXT_ROUND

BROKEN = "/injury kind:broken character:Hans location:left leg"
BLEEDING = "/injury kind:bleeding character:Hans", "/treat staunch roll:1"
OFFERS = {
    "Roll": [BROKEN, "/treat fracture modifier:50"],
    "Broken": ["/damage wounds:9 character:Hans location:left arm"],
    "Greta": ["/damage wounds:1"],
    NEXT_ROUND: ["/round"],
    "Staunch": ["/injury kind:bleeding character:Hans"],
    "First aid": ["/damage wounds:7 character:Hans"],
    "Field treatment": [BROKEN],
    "Spend Fate": ["/injury kind:fatal character:Hans"],
    "Confirm": [*BLEEDING, "/rest days:2"],
    "Stop": [*BLEEDING, "/rest days:2"],
    "Continue": [*BLEEDING, "/treat bleeding roll:1 modifier:-99", "/rest days:2"],
}


@pytest.mark.parametrize("label", OFFERS)
async def test_a_double_click_acts_once(table, gm, label):
    table.dice.share = 0.9
    card = await gm(*OFFERS[label])
    assert (await gm.press(card, label)).changed
    await gm.cannot_press(card, label, because="just been done")


@pytest.mark.parametrize("label", OFFERS)
async def test_a_button_outlives_a_restart(table, gm, label):
    card = await gm(*OFFERS[label])
    await table.restart()
    assert (await gm.press(card, label)).changed


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("Roll", "no broken or dislocated limb"),
        ("Broken", "recorded already"),
        ("Staunch", "no bleeding to staunch"),
        ("First aid", "this fight's first aid"),
        ("Field treatment", "one attempt"),
        ("Spend Fate", "is alive"),
        *((label, "Time has moved") for label in (NEXT_ROUND, "Confirm", "Stop", "Continue")),
    ],
)
async def test_a_button_that_has_done_its_work_stays_spent_after_a_restart(table, gm, label, reason):
    table.dice.share = 0
    card = await gm(*OFFERS[label])
    await gm.press(card, label)
    await table.restart()
    await gm.cannot_press(card, label, because=reason)


@pytest.mark.parametrize("label", ["Roll", "Broken", "Staunch", "First aid", "Field treatment", "Spend Fate"])
async def test_a_button_does_not_reach_a_namesake(gm, label):
    card = await gm(*OFFERS[label])
    await gm.press(await gm("/character remove character:Hans"), "Confirm")
    await gm("/character add name:Hans wounds:8 toughness:5", *OFFERS[label])
    await gm.cannot_press(card, label, because="no longer in this campaign")


@pytest.mark.parametrize(
    ("label", "reason"),
    [
        ("Roll", "nothing was rolled"),
        ("Broken", "recorded already"),
        ("Staunch", "no longer has"),
        ("Field treatment", "no longer has"),
    ],
)
async def test_a_button_does_not_reach_the_injury_that_replaced_an_undone_one(gm, label, reason):
    card = await gm(*OFFERS[label])
    await gm("/undo", *OFFERS[label])
    answer = await gm.tries_pressing(card, label)
    assert reason in answer
    assert not answer.changed


@pytest.mark.parametrize("label", [NEXT_ROUND, "Confirm", "Stop", "Continue"])
async def test_a_button_that_moves_time_is_stale_once_time_has_moved(gm, label):
    card = await gm(*OFFERS[label])
    await gm("/advance minutes:1")
    await gm.cannot_press(card, label, because="Time has moved")


async def test_a_fate_button_is_for_its_own_death(gm):
    card = await gm(*OFFERS["Spend Fate"])
    await gm("/fate", "/round", *OFFERS["Spend Fate"])
    await gm.cannot_press(card, "Spend Fate", because="earlier death")


@pytest.mark.parametrize(
    ("change", "net"),
    [
        ("/advance days:1", 53),
        ("/treat first-aid roll:1", 73),
        ("/character edit character:Erich dex:71", 68),
        ("/gm set character:Hans conscious:False", 83),
    ],
)
async def test_a_preview_whose_modifiers_have_changed_shows_itself_afresh(gm, change, net):
    preview = await gm(BROKEN, "/treat fracture")
    await gm(change)
    afresh = await gm.press(preview, "Roll")
    assert not afresh.changed
    assert f"Net modifier +{net}" in afresh
    assert f"50 + {net} = {50 + net}" in await gm.press(afresh, "Roll", dice=[50])


async def test_a_change_to_someone_else_does_not_disturb_a_preview(gm):
    preview = await gm(BROKEN, "/treat fracture")
    await gm("/injury kind:broken character:Greta location:left leg", "/advance hours:1")
    assert "50 + 63 = 113" in await gm.press(preview, "Roll", dice=[50])


async def test_a_spent_preview_never_takes_off_a_sound_limb(gm):
    preview = await gm("/injury kind:severed character:Hans location:left arm", "/treat amputation")
    await gm("/undo")
    await gm.cannot_press(preview, "Roll", because="no longer there")


async def test_a_button_checks_who_presses_when_it_is_pressed(gm, owner, bystander):
    question = await owner("/character remove character:Hans")
    await gm("/character edit character:Hans", player=bystander.member)
    await owner.cannot_press(question, "Confirm", because="not your character")


async def test_a_long_active_list_waits_behind_confirm_and_continue(table, gm):
    await gm("/character add name:Guard count:30 wounds:8 toughness:3", "/damage wounds:4 character:Guard 30")
    await gm("/damage wounds:4 character:Greta", *BLEEDING)
    warning = await gm("/rest days:3", active=", ".join(f"Guard {number}" for number in range(1, 31)))
    await table.restart()
    await gm.press(await gm.press(warning, "Confirm"), "Continue")
    assert "4/8 W" in await gm("/status character:Guard 30")
    assert "6/7 W" in await gm("/status character:Greta")


async def test_a_long_note_waits_behind_two_pickers(table, gm):
    note = " ".join(["Überfahren"] * 18)
    who = await gm("/injury kind:broken", note=note)
    await table.restart()
    await gm.press(await gm.press(who, "Greta"), "Left arm")
    assert note in await gm("/status character:Greta")


async def test_a_long_order_that_has_been_dropped_is_refused(gm, monkeypatch):
    monkeypatch.setattr(pending, "LONG_ORDERS_KEPT", 3)
    pickers = [await gm("/injury kind:other", note="x" * 200) for _ in range(4)]
    await gm.cannot_press(pickers[0], "Hans", because="too old")
    assert (await gm.press(pickers[-1], "Hans")).changed


@pytest.mark.parametrize("value", ["", "nonsense", "-1", "1e400", "9" * 30, "[]", "{}", '"Nobody"', '["fatal", 7]'])
async def test_a_value_that_no_menu_offered_is_refused(gm, value):
    for lines in (["/damage wounds:1"], OFFERS["Broken"], OFFERS["Roll"]):
        reply = await gm(*lines)
        for menu in (control for control in reply.controls if "options" in control):
            answer = await gm.use(reply.cards[-1], menu, value)
            assert answer.refused
            assert any(why in answer for why in ("too old", "no longer", "one character", "Nobody is called"))


@pytest.mark.parametrize("custom_id", ["nonsense", "0=-zzzzAAAA", "0=-0000AAAA", "0+-0000#9" + "9" * 30, "form:"])
async def test_a_press_that_matches_nothing_is_answered(gm, custom_id):
    (card,) = (await gm("/round")).cards
    control = card.controls[0] | {"custom_id": custom_id}
    assert "too old" in await gm.use(card, control, None)


async def test_no_view_is_kept_and_private_cards_do_not_take_other_buttons_with_them(table, gm):
    def views():
        gc.collect()
        return sum(isinstance(each, discord.ui.View) for each in gc.get_objects())

    card = await gm(*OFFERS["Roll"])
    await gm("/help")
    before = views()
    await gm(*["/help"] * 5)
    assert views() <= before
    await table.env.advance_time(3600)
    assert (await gm.press(card, "Roll")).changed


def blows(private=False):
    menu = Menu(
        "How hard",
        Damage(character="Hans", wounds=1),
        "wounds",
        [Option("One", 1), Option("Two", 2)],
        replaces=False,
    )
    return Card("Blows", controls=[menu], private=private)


def edits_of(table, reply):
    """How often the card was edited, through its channel or as an interaction's first answer."""
    id = str(reply.cards[0].message.id)
    requests = table.env.http_requests
    by_channel = [each for each in requests if each.method == "PATCH" and each.path.endswith(id)]
    as_answer = [each for each in requests if each.path.endswith("/callback") and each.json and each.json["type"] == 7]
    return len(by_channel) + len(as_answer)


@pytest.mark.parametrize("private", [False, True])
async def test_a_menu_that_stays_is_reset_and_takes_the_same_choice_again(table, gm, answer_help_with, private):
    answer_help_with(blows(private))
    card = await gm("/help")
    assert "7/8 W" in (await gm.press(card, "One")).public
    assert edits_of(table, card) == 1
    await gm.cannot_press(card, "One", because="just been done")
    await gm("/undo")
    assert "7/8 W" in await gm.press(card, "One")
    assert "5/8 W" in await gm.press(card, "Two")
    assert edits_of(table, card) == 4
    assert card.cards[0].message.components


async def test_a_menu_is_reset_after_a_refusal(table, gm, bystander):
    preview = await gm(*OFFERS["Roll"])
    menu = next(control for control in preview.controls if "options" in control)
    assert "GM" in await bystander.use(preview.cards[0], menu, menu["options"][0]["value"])
    assert edits_of(table, preview) == 1


async def test_a_reset_that_fails_loses_no_answer(table, gm, answer_help_with):
    answer_help_with(blows())
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    assert "7/8 W" in await gm.press(await gm("/help"), "One")


async def test_a_button_that_its_own_answer_offers_again_works_again(table, gm, answer_help_with):
    again = Card("Again", controls=[Button("Hit", ShowHelp("gm"), replaces=True)])

    async def hit(context):
        await carry_out(Damage(character="Hans", wounds=1), context)

    answer_help_with(again)
    answer_help_with(again, topic="gm", first=hit)
    card = await gm.press(await gm("/help"), "Hit")
    await gm.cannot_press(card, "Hit", because="just been done")
    await gm("/round")
    assert (await gm.press(card, "Hit")).changed


async def test_a_long_order_outlasts_an_evening_of_others(gm):
    pickers = [await gm("/injury kind:other", note="x" * 200) for _ in range(30)]
    assert (await gm.press(pickers[0], "Hans")).changed


async def test_the_long_orders_of_one_command_share_a_commit(table, gm, answer_help_with, monkeypatch):
    buttons = [Button(name, ShowStatus(name * 200)) for name in "ABC"]
    answer_help_with(Card("Long", controls=buttons))
    write = AsyncMock(wraps=table.store.database.write)
    monkeypatch.setattr(table.store.database, "write", write)
    reply = await gm("/help")
    assert write.await_count == 1
    for name in "ABC":
        await gm.cannot_press(reply, name, because=f"Nobody is called “{name * 3}")
