"""The real bot on a throwaway database, in a simulated server that a browser can play in."""

import asyncio
import webbrowser

import simcord

from bot.demo.tavern import open_tavern, stage_ambush
from bot.demo.typed_lines import run_typed_lines
from bot.errors import HostError
from bot.serve import stop_signal

_WELCOME = """The demo is at {}
Type /treat amputation there, or /help. Pick a command from the list and press Enter until it is sent,
or type a whole line such as /rest days:7. Scroll down for the answer. Ctrl-C ends the demo."""


async def run_demo(port: int | None, browser: bool, ambush: bool) -> None:
    stop = stop_signal()
    async with open_tavern() as tavern:
        if ambush:
            await stage_ambush(tavern)
        try:
            async with tavern.page(port) as page:
                print(_WELCOME.format(page.url), flush=True)
                if browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                tasks = [
                    asyncio.create_task(job) for job in (stop.wait(), page.wait_closed(), run_typed_lines(tavern, page))
                ]
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                for task in tasks:
                    task.cancel()
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"The demo could not start: {error}") from None
