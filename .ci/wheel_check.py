"""Play both demos with an installed Sawbones. Run it outside the checkout, in that environment."""

import json
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import bot

SAWBONES = Path(sys.executable).with_name("sawbones")
PAGE_FILES = Path(__file__).resolve().parent.parent / "bot/demo/page"


def play_in_terminal() -> None:
    lines = ["/treat amputation bleeding_roll:100 roll:100", "/status character:Hans", "/rest days:7", "/help"]
    command = [SAWBONES, "demo", "--terminal"]
    played = subprocess.run(command, input="\n".join(lines), stdout=subprocess.PIPE, encoding="utf-8", check=True)
    for phrase in ("100 + 48 = 148", "shows a picture", "Day 8, 08:00", "six commands"):
        assert phrase in played.stdout, f"{phrase!r} is missing from:\n{played.stdout}"


def play_on_page() -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([SAWBONES, "demo", "--no-browser"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = demo.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            for file in PAGE_FILES.iterdir():
                assert direct.open(address + file.name, timeout=30).read() == file.read_bytes(), file.name
            line = json.dumps({"line": "/treat amputation"}).encode()
            assert b"Net modifier +48" in direct.open(f"{address}as/GM/send", line, timeout=30).read()
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


assert "site-packages" in bot.__file__, f"this is not an installed copy: {bot.__file__}"
play_in_terminal()
play_on_page()
print("The installed package plays.")
