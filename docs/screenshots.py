"""Draw the manual's screenshots again: `python docs/screenshots.py`, with the `screenshots` extra and Chromium.

It types into the demo's page at phone width, as a person would. The dice are seeded, so each run plays alike.
"""

import asyncio
import random
from functools import partial
from pathlib import Path

from bot.demo.table import open_table
from tests.bot.demo.browser import Visitor, visit

SEED = 5
# As wide as a phone, and tall enough that no card is cut off.
SCREEN = {"viewport": {"width": 390, "height": 1600}, "device_scale_factor": 2}


async def shoot(visitor: Visitor, path: Path) -> None:
    await visitor.input.focus()
    await visitor.page.mouse.move(0, 0)
    await visitor.posts.last.screenshot(path=path)


async def main(images: Path) -> None:
    async with open_table(dice=partial(random.Random(SEED).randint, 1)) as table, visit(table, **SCREEN) as visitor:
        await visitor.send("/treat amputation")
        await shoot(visitor, images / "preview.png")
        await visitor.send("press Roll")
        await shoot(visitor, images / "result.png")
        await visitor.send("/status character:Hans")
        await shoot(visitor, images / "status.png")
        await visitor.send("/rest days:7")
        await shoot(visitor, images / "rest.png")
        await visitor.send("/character add name:Goblin wounds:5 toughness:3 count:3")
        await visitor.send("/hit damage:7 character:Goblin 1")
        await visitor.send("/hit damage:11 character:Greta location:right leg")
        await visitor.send("/critical roll:65")
        await shoot(visitor, images / "critical.png")
        await visitor.send("/treat staunch roll:90")
        await visitor.send("/damage wounds:6 character:Goblin 2 location:head")
        await visitor.send("/critical roll:35")
        await visitor.send("/round roll:20")
        await shoot(visitor, images / "round.png")


if __name__ == "__main__":
    asyncio.run(main(Path(__file__).parent / "images"))
