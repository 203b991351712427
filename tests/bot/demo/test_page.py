"""The page in a real browser."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.demo.guide import AFTER_THE_TOUR, BANDITS
from bot.demo.table import open_table
from bot.orders.time import NextRound
from tests.bot.demo.browser import CHROMIUM, DESKTOP, PHONE, open_browser, visit
from tests.bot.demo.kit import highest, lowest, seeded

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="the demo's page needs Chromium on PATH to be tested"),
    pytest.mark.asyncio(loop_scope="module"),
]
on_both_screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])

expect.set_options(timeout=30_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with open_browser() as browser:
        yield browser


def label_of(table, order_class):
    """Of the newest button that carries such an order."""
    buttons = [button for post in table.posts(table.guild.gm) for button in post.buttons.values()]
    return [button.label for button in buttons if isinstance(button.order, order_class)][-1]


async def assert_top_in_view(visitor, post):
    """All of the post shows, or else it begins at the top of the feed."""
    feed, box = await visitor.page.locator("#feed").bounding_box(), await post.bounding_box()
    assert box["y"] >= feed["y"] - 1
    assert box["y"] <= feed["y"] + 1 or box["y"] + box["height"] <= feed["y"] + feed["height"] + 1
    assert await visitor.page.evaluate(
        "feed.scrollWidth <= feed.clientWidth && document.body.scrollWidth <= innerWidth"
    )


@on_both_screens
async def test_one_enter_sends_and_the_answer_is_in_view(browser, screen):
    async with open_table(dice=highest) as table, visit(browser, table, **screen) as visitor:
        answers = {"/treat amputation": "Net modifier +48", "/help": "/character add", "/party": "Erich"}
        for line, phrase in (answers | {"/status character:Hans": "WS 41"}).items():
            await visitor.input.press_sequentially(line)
            await visitor.key("Enter")
            await expect(visitor.posts.last).to_contain_text(phrase)
            await expect(visitor.input).to_have_value("")
            await assert_top_in_view(visitor, visitor.posts.last)
        assert await visitor.posts.last.locator(".embed img").evaluate("picture => picture.naturalWidth") > 0

        await visitor.send("press Roll")
        await assert_top_in_view(visitor, visitor.posts.filter(has_text="100 + 48 = 148"))

        await visitor.send("/status")
        await visitor.tap(visitor.posts.last.locator(".select"))
        await visitor.tap(visitor.page.get_by_role("menuitem", name="Greta"))
        await expect(visitor.posts.last).to_contain_text("WS 33")


async def test_tapping_the_suggestions_plays_the_whole_tour(browser):
    async with open_table(dice=seeded(3)) as table, visit(browser, table, **PHONE) as visitor:
        for _ in range(60):
            if await visitor.page.locator("#hint").inner_text() == AFTER_THE_TOUR.hint:
                break
            await visitor.tap(visitor.suggestions.first)
            await expect(visitor.page.get_by_role("alert")).to_be_hidden()
        await expect(visitor.suggestions).to_have_text(AFTER_THE_TOUR.lines)


async def test_the_keyboard_alone_completes_sends_and_presses(browser):
    async with open_table(dice=highest) as table, visit(browser, table, **DESKTOP) as visitor:
        keyboard = visitor.page.keyboard
        for typed, completed in (("/amp", "/treat amputation "), ("pat", "patient:"), ("h", "Hans ")):
            await keyboard.type(typed)
            await keyboard.press("Tab")
            await visitor.page.wait_for_function("end => line.value.endsWith(end)", arg=completed)
        await expect(visitor.input).to_have_value("/treat amputation patient:Hans ")
        await visitor.key("Enter")

        async def tab_to(target, key):
            for _ in range(12):
                if await target.evaluate("node => node === document.activeElement"):
                    return
                await keyboard.press(key)
            pytest.fail(f"{key} never reached {target}")

        await tab_to(visitor.posts.last.get_by_role("button", name="room"), "Shift+Tab")
        for key in ("Enter", "ArrowUp", "Enter"):
            await visitor.key(key)
        await expect(visitor.posts.last).to_contain_text("Net modifier +33")
        await tab_to(visitor.posts.last.get_by_role("button", name="Roll", exact=True), "Tab")
        await visitor.key("Enter")
        await expect(visitor.posts.last).to_contain_text("100 + 33 = 133")

        await keyboard.type("/pa")
        await expect(visitor.page.get_by_role("option")).to_have_count(1)
        await keyboard.press("ArrowDown")
        await keyboard.press("Enter")
        await expect(visitor.input).to_have_value("/party ")
        await visitor.key("Enter")
        await keyboard.press("ArrowUp")
        await expect(visitor.input).to_have_value("/party")


async def test_mistakes_and_secrets_stay_private_and_text_stays_text(browser):
    async with open_table(dice=highest) as table, visit(browser, table, **PHONE) as visitor:
        page, count = visitor.page, await visitor.posts.count()
        await visitor.send("/treat amputation secret:True rol:97")
        await expect(page.get_by_role("alert")).to_contain_text("Did you mean roll?")
        await expect(visitor.input).to_have_value("/treat amputation secret:True rol:97")
        await expect(visitor.posts).to_have_count(count)

        await visitor.send("/treat amputation secret:True bleeding_roll:99 roll:97")
        await expect(page.get_by_role("alert")).to_be_hidden()
        await expect(visitor.posts.filter(has_text="97 + 48")).to_contain_text("Only you can see this")
        await visitor.sit_as("Player")
        assert "97" not in await page.locator("#posts").inner_text()

        await visitor.send("/character add name:<b id=x>**Otto** wounds:5 toughness:3")
        await expect(visitor.posts.last.locator(".embed")).to_contain_text("<b id=x>**Otto**")
        await expect(page.locator("#x")).to_have_count(0)


async def test_files_and_the_live_board(browser, tmp_path):
    async with open_table(dice=highest) as table, visit(browser, table, **DESKTOP) as visitor:
        page, board = visitor.page, visitor.posts.filter(has_text="Live board")
        await visitor.send("/campaign export")
        async with page.expect_download() as download:
            await visitor.posts.last.locator(".file").click()
        await (await download.value).save_as(tmp_path / "my campaign.json")

        await visitor.send("/party live:True")
        await visitor.send("/damage wounds:2 character:Erich")
        await expect(board).to_contain_text("4/6")

        async with page.expect_file_chooser() as chooser:
            await page.get_by_role("button", name="Attach a file").click()
        await (await chooser.value).set_files(tmp_path / "my campaign.json")
        await visitor.key("Enter")
        await visitor.press("Confirm")
        await expect(board).to_contain_text("6/6")


@on_both_screens
async def test_a_form_is_filled_in_or_cancelled(browser, screen):
    async with open_table() as table, visit(browser, table, **screen) as visitor:
        form, count = visitor.page.get_by_role("dialog"), await visitor.posts.count()
        await visitor.send("/character add")
        await visitor.key("Escape")
        await expect(form).to_be_hidden()
        await expect(visitor.posts).to_have_count(count)

        await visitor.send("/character add side:party")
        await visitor.page.keyboard.type("Otto")
        await visitor.page.keyboard.press("Tab")
        await visitor.page.keyboard.type("A pit fighter\n4 39 30 4 4 9 35 1 31 27 30 38 30 26")
        await visitor.tap(form.get_by_role("button", name="Submit"))
        await expect(visitor.posts.last).to_contain_text("WS 39")
        await assert_top_in_view(visitor, visitor.posts.last)


async def test_commands_and_people_on_a_card_can_be_tapped(browser):
    async with open_table() as table, visit(browser, table, **PHONE) as visitor:
        await visitor.posts.last.get_by_role("link", name="/treat amputation").tap()
        await expect(visitor.input).to_have_value("/treat amputation ")
        await visitor.tap(visitor.page.get_by_role("button", name="Send", exact=True))
        await expect(visitor.posts.last.locator(".embed")).to_contain_text("Net modifier")

        await visitor.sit_as("Player")
        await visitor.send("/party")
        await visitor.posts.last.locator(".person").tap()
        await visitor.tap(visitor.page.get_by_role("menuitem", name="Wounds"))
        await expect(visitor.posts.last).to_contain_text("WS 41")


async def test_a_double_click_counts_once(browser):
    async with open_table(dice=highest) as table, visit(browser, table, **DESKTOP) as visitor:
        await visitor.send("/character add name:Goblin wounds:5 toughness:3 count:2")
        await visitor.send("/round")
        await visitor.double_click(visitor.posts.last.get_by_role("button", name=label_of(table, NextRound)))
        await expect(visitor.posts.last).to_contain_text("Round 3")

        await visitor.send("/treat amputation")
        await visitor.double_click(visitor.posts.last.locator(".select"))
        await expect(visitor.page.get_by_role("menu")).to_be_visible()


async def test_a_player_never_comes_upon_the_gms_lines_or_dice(browser):
    secret = "/treat amputation secret:True bleeding_roll:99 roll:97"
    async with open_table(dice=highest) as table, visit(browser, table, **DESKTOP) as visitor:
        await visitor.send(secret)
        await visitor.input.fill("/gm effect note:poisoned")
        await visitor.sit_as("Player")
        await expect(visitor.input).to_have_value("")
        await visitor.input.press("ArrowUp")
        await expect(visitor.input).to_have_value("")

        await visitor.sit_as("GM")
        await visitor.input.press("ArrowUp")
        await expect(visitor.input).to_have_value(secret)

        await visitor.sit_as("Player")
        await visitor.page.reload()
        await visitor.settle()
        await expect(visitor.page.get_by_role("button", pressed=True)).to_have_text("Player")
        assert "97" not in await visitor.page.locator("#posts").inner_text()


async def test_submit_is_in_view_on_a_small_phone(browser):
    small = PHONE | {"viewport": {"width": 390, "height": 600}}
    async with open_table() as table, visit(browser, table, **small) as visitor:
        await visitor.send("/character add")
        await expect(visitor.page.get_by_role("button", name="Submit")).to_be_in_viewport(ratio=1)


async def test_a_fight_by_taps_with_a_menu_of_foes_a_form_and_a_ping(browser):
    async with open_table(dice=lowest) as table, visit(browser, table, **PHONE) as visitor:
        page, form = visitor.page, visitor.page.get_by_role("dialog")
        await visitor.send(BANDITS.replace("count:2", "count:11"))
        await visitor.send("/fight")
        await visitor.tap(visitor.posts.last.locator(".select"))
        await visitor.tap(page.get_by_role("menuitem", name="Bandit 7"))
        await expect(form.get_by_label("Target").locator("option:checked")).to_have_text("Bandit 7")
        await form.get_by_label("Attacker").select_option(label="Bandit 2")
        await form.get_by_label("Target").select_option(label="Greta")
        await visitor.tap(form.get_by_role("button", name="Submit"))
        await expect(visitor.posts.last).to_contain_text("Bandit 2 hits Greta")
        await expect(visitor.posts.last.locator(".content")).to_have_text("@Ann")
        await expect(page.locator(".ping")).to_have_count(0)

        await visitor.sit_as("Ann")
        defences = page.locator(".ping .row").filter(has_text="Take it").get_by_role("button")
        await expect(defences).to_contain_text(["Parry 33%", "Dodge 44%", "Take it"])
        await visitor.press("Dodge")
        await expect(visitor.posts.last.locator(".embed")).to_contain_text("dodge", ignore_case=True)
        await expect(visitor.posts.last.get_by_role("button", name=label_of(table, NextRound))).to_be_in_viewport(
            ratio=1
        )


async def test_several_entries_of_the_gms_screen_are_ticked_and_sent_at_once(browser):
    async with open_table() as table, visit(browser, table, **PHONE) as visitor:
        page = visitor.page
        await visitor.send("/gm secrets")
        await visitor.press("Send off")
        done = page.get_by_role("button", name="Done")
        await expect(done).to_be_disabled()
        for name in ("Hans", "Greta", "Erich", "Hans"):
            await page.get_by_role("menuitemcheckbox", name=name).tap()
        await visitor.tap(done)
        away = (await table.guild.campaign()).those(lambda each: each.is_away)
        assert [each.name for each in away] == ["Greta", "Erich"]


async def test_the_steps_of_the_help_are_in_view_at_once_on_a_phone(browser):
    phone = PHONE | {"viewport": {"width": 390, "height": 720}}
    async with open_table(ambush=False) as table, visit(browser, table, **phone) as visitor:
        await visitor.send("/help")
        await assert_top_in_view(visitor, visitor.posts.last)
        buttons = await visitor.posts.last.locator(".row").get_by_role("button").all()
        for number, button in zip("12345", buttons[:5], strict=True):
            await expect(button).to_contain_text(f"{number}. ")
            await expect(button).to_be_in_viewport(ratio=1, timeout=5_000)


async def test_the_tours_heading_shows_only_with_its_chapters(browser):
    for ambush in (True, False):
        async with open_table(ambush) as table, visit(browser, table, **DESKTOP) as visitor:
            assert await visitor.page.get_by_role("heading", name="The tour").is_visible() is ambush


async def test_a_form_that_fails_to_send_keeps_its_paste_and_says_why(browser):
    paste = "A pit fighter\n4 39 30 4 4 9 35 1 31 27 30 38 30 26"
    async with open_table() as table, visit(browser, table, **PHONE) as visitor:
        page, form = visitor.page, visitor.page.get_by_role("dialog")
        await visitor.send("/character add side:party")
        await page.keyboard.type("Otto")
        await form.locator("textarea").first.fill(paste)
        await page.route("**/submit", lambda route: route.fulfill(body="Cut off"), times=1)
        await visitor.tap(form.get_by_role("button", name="Submit"))
        await expect(form.get_by_role("alert")).to_contain_text("not answering")
        await expect(form.locator("textarea").first).to_have_value(paste)

        await visitor.tap(form.get_by_role("button", name="Submit"))
        await expect(form).to_be_hidden()
        await expect(visitor.posts.last).to_contain_text("WS 39")
        await visitor.send("/character add")
        await expect(form.get_by_role("alert")).to_be_hidden()


async def test_the_seats_are_big_enough_to_tap_and_stay_in_view_with_large_text(browser):
    async with open_table(ambush=False) as table, visit(browser, table, **PHONE) as visitor:
        seats = await visitor.page.locator("#viewers button").all()
        assert len(seats) == 5
        # A phone enlarges either the text alone, or the whole page, which is then narrower.
        for width, text in ((390, "14px"), (390, "28px"), (195, "14px")):
            await visitor.page.set_viewport_size({"width": width, "height": 844})
            for seat in seats:
                await seat.evaluate("(seat, size) => seat.style.fontSize = size", text)
            for box in [await seat.bounding_box() for seat in seats]:
                assert min(box["width"], box["height"]) >= 44
                assert 0 <= box["x"] <= width - box["width"]
