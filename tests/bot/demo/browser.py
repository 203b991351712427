"""The demo's page in a real Chromium, for its tests and for the manual's screenshots."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot.demo.server import serve_page

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

_OFFLINE_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Visitor:
    """Someone at the page. Each action returns once its answer is shown."""

    def __init__(self, page):
        self.page = page
        self.input = page.get_by_role("combobox", name="Command")
        self.posts = page.locator(".post")
        self.suggestions = page.locator("#suggestions button")

    async def settle(self):
        await self.page.wait_for_selector("body[aria-busy=false]")

    async def send(self, line):
        await self.input.fill(line)
        await self.key("Enter")

    async def key(self, key):
        await self.page.keyboard.press(key)
        await self.settle()

    async def tap(self, target):
        await target.click()
        await self.settle()

    async def double_click(self, target):
        """The second click comes after the answer to the first is drawn, and hits whatever is there by then."""
        await self.tap(target)
        await self.page.mouse.down(click_count=2)
        await self.page.mouse.up(click_count=2)
        await self.settle()

    async def sit_as(self, name):
        await self.tap(self.page.get_by_role("group").get_by_role("button", name=name))

    async def press(self, label):
        await self.tap(self.posts.get_by_role("button", name=label).last)


@asynccontextmanager
async def open_browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE_FLAGS)
        yield browser
        await browser.close()


@asynccontextmanager
async def visit(browser, table, **screen):
    """Open the table's page. Any script error, or any request to another address, fails the visit."""
    async with serve_page(table) as address, await browser.new_context(**screen) as context:
        page = await context.new_page()
        page.set_default_timeout(60_000)
        errors, requests = [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(address)
        visitor = Visitor(page)
        await visitor.settle()
        yield visitor
        assert not errors, errors
        assert all(url.startswith(address) for url in requests), requests
