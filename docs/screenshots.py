"""Draw the manual's screenshots again: `python docs/screenshots.py`, with the `screenshots` extra and Chromium.

It types into the demo's page at phone width, as a person would. The dice are seeded, so each run plays alike.
"""

import asyncio
import random
from functools import partial
from pathlib import Path

from bot.demo.table import open_table
from tests.bot.demo.browser import Visitor, open_browser, visit

SEED = 5
# As wide as a phone, and tall enough that no card is cut off.
SCREEN = {"viewport": {"width": 390, "height": 1600}, "device_scale_factor": 2}


async def shoot(visitor: Visitor, path: Path) -> None:
    if unsent := await visitor.input.input_value():
        raise SystemExit(f"{path.name} was not drawn, because the demo did not accept: {unsent}")
    await visitor.input.focus()
    await visitor.page.mouse.move(0, 0)
    await visitor.posts.last.screenshot(path=path)


async def the_main_job(visitor: Visitor, images: Path) -> None:
    await visitor.send("/treat amputation")
    await shoot(visitor, images / "preview.png")
    await visitor.send("press Roll")
    await shoot(visitor, images / "result.png")
    await visitor.send("/status character:Hans")
    await shoot(visitor, images / "status.png")
    await visitor.send("/rest days:7")
    await visitor.send("press Have Erich attend")
    await shoot(visitor, images / "rest.png")


async def a_critical(visitor: Visitor, images: Path) -> None:
    await visitor.send("/hit damage:11 character:Greta location:right leg")
    await visitor.send("/critical roll:65")
    await shoot(visitor, images / "critical.png")
    await visitor.send("/undo")
    await visitor.send("/undo")


async def a_fight(visitor: Visitor, images: Path) -> None:
    await visitor.send("/rest weeks:6 carer:Erich")
    await visitor.send("/character add name:Goblin profile:WS 25, S 3, T 3, W 5, I 20 count:3")
    await visitor.send("/hit damage:6 character:Goblin 1")
    await visitor.send("/attack target:Greta attacker:Goblin 2 roll:14")
    await visitor.sit_as("Ann")
    await shoot(visitor, images / "attack.png")
    await visitor.press("Dodge")
    await visitor.sit_as("GM")
    await visitor.press("Next round")
    await shoot(visitor, images / "fight.png")


async def main(images: Path) -> None:
    dice = partial(random.Random(SEED).randint, 1)
    async with open_browser() as browser, open_table(dice=dice) as table, visit(browser, table, **SCREEN) as visitor:
        await the_main_job(visitor, images)
        await a_critical(visitor, images)
        await a_fight(visitor, images)


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).parent / "images"))
