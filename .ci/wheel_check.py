"""Play the three main commands with an installed Sawbones. Run it outside the checkout, in that environment."""

import asyncio
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import bot
from bot.demo.tavern import open_tavern, stage_ambush


async def play() -> None:
    async with open_tavern(dice=lambda sides: sides) as tavern:
        await stage_ambush(tavern)
        gm, channel = tavern.gm, tavern.channel
        preview = (await gm.slash(channel, "treat amputation")).response
        result = (await gm.click(preview, label="Roll")).response
        assert "100 + 48 = 148" in str(result.embeds[0].to_dict())
        status = (await tavern.player.slash(channel, "status")).response
        assert status.embeds[0].title == "Hans" and status.attachments
        assert (await gm.slash(channel, "rest", days=7)).response.embeds[0].title == "Day 8, 08:00"
        assert "five commands" in (await gm.slash(channel, "help")).response.embeds[0].title


def serve_demo() -> None:
    command = [Path(sys.executable).with_name("sawbones"), "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<html" in direct.open(address, timeout=30).read()
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


assert "site-packages" in bot.__file__, f"this is not an installed copy: {bot.__file__}"
asyncio.run(play())
serve_demo()
print("The installed package plays.")
