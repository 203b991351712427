"""Make the README's screenshots again: `python docs/screenshots.py`, with the `screenshots` extra and Chromium.

It types into the demo at phone width, as a person would. The dice are seeded, so each run plays the same evening.
"""

import asyncio
import os
import random
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from playwright.async_api import Locator, Page, async_playwright

from bot.demo.tavern import Tavern, open_tavern, stage_ambush

SEED = 5


class Phone:
    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def last_message(self) -> Locator:
        return self.page.locator("#channel-message-list > *").last

    async def _settle(self) -> None:
        await self.page.wait_for_timeout(300)
        await self.page.wait_for_selector("#preview-app[aria-busy=false]")
        await self.page.wait_for_timeout(500)

    async def type(self, command: str, **options: object) -> None:
        page = self.page
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator(".command-entry-title").get_by_text(f"/{command}", exact=True).click()
        for name, value in options.items():
            field = page.locator(f".command-option-input[data-option={name}]")
            if not await field.count():
                await page.locator(".command-ghost").click()
                await page.locator(".command-popup [role=option]").get_by_text(name, exact=True).click()
            await field.fill(str(value))
            await page.wait_for_timeout(400)
            suggestion = page.locator(".command-popup [role=option]").get_by_text(str(value), exact=True)
            if await suggestion.count():
                await suggestion.first.click()
        await page.keyboard.press("Escape")
        await page.locator(".command-chip").press("Enter")
        await self._settle()

    async def press(self, label: str) -> None:
        await self.page.locator("#channel-message-list button", has_text=label).last.click()
        await self._settle()

    async def choose(self, menu: str, label: str) -> None:
        await self.page.locator(".select-trigger", has_text=menu).last.click()
        await self.page.locator(".select-option").get_by_text(label, exact=True).last.click()
        await self._settle()

    async def shoot(self, path: Path) -> None:
        await self.last_message.scroll_into_view_if_needed()
        await self.page.mouse.move(0, 0)
        await self.last_message.screenshot(path=path)


@asynccontextmanager
async def phone_at(tavern: Tavern) -> AsyncIterator[Phone]:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    async with tavern.page() as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page(viewport={"width": 400, "height": 1500}, device_scale_factor=1.5)
        await page.goto(preview.url)
        await page.wait_for_selector("#preview-app[aria-busy=false]")
        yield Phone(page)


async def main(images: Path) -> None:
    async with open_tavern(partial(random.Random(SEED).randint, 1)) as tavern:
        await stage_ambush(tavern)
        async with phone_at(tavern) as phone:
            await phone.type("treat amputation")
            await phone.shoot(images / "preview.png")
            await phone.press("Roll")
            await phone.shoot(images / "result.png")
            await phone.type("status", character="Hans")
            await phone.page.wait_for_timeout(2000)
            await phone.shoot(images / "status.png")
            await phone.type("rest", days=7)
            await phone.shoot(images / "rest.png")


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).parent / "images"))
