"""The `sawbones` command."""

import argparse
import asyncio
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from bot import __version__
from bot.config import load_config
from bot.errors import HostError
from bot.serve import serve
from bot.storage import files


def _port(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(typed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sawbones", description="With no command, run the bot. DISCORD_TOKEN and SAWBONES_DB may stand in .env."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="play in a browser or a terminal, with no token or account")
    demo.add_argument("--terminal", action="store_true", help="play on standard input and output, with no page")
    demo.add_argument("--port", type=_port, default=0, help="the port on 127.0.0.1; by default, any free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--empty", action="store_true", help="start with an empty campaign")
    commands.add_parser("backup", help="copy the database, even while the bot runs").add_argument("file", type=Path)
    commands.add_parser("restore", help="put a backup in the database's place").add_argument("file", type=Path)
    return parser


def _demo(arguments: argparse.Namespace) -> None:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise HostError('The demo needs its extra. In a clone of Sawbones, run: pip install ".[demo]"')
    from bot.demo.server import play_in_browser
    from bot.demo.terminal import play_in_terminal

    ambush = not arguments.empty
    if not arguments.terminal:
        asyncio.run(play_in_browser(arguments.port, open_browser=not arguments.no_browser, ambush=ambush))
        return
    try:
        asyncio.run(play_in_terminal(ambush))
        sys.stdout.flush()
    except KeyboardInterrupt:
        print()
    except BrokenPipeError:
        # The reader, such as `head`, closed the pipe. Redirect the output, or Python would fail to flush it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    arguments = _parser().parse_args()
    os.umask(0o077)  # The database holds other people's secrets.
    try:
        if arguments.command == "demo":
            _demo(arguments)
        elif arguments.command == "backup":
            files.back_up(load_config().database, arguments.file)
            print(f"Backed up to {arguments.file}.")
        elif arguments.command == "restore":
            replaced = files.restore(load_config().database, arguments.file)
            print(f"Restored {arguments.file}.")
            if replaced:
                print(f"The database it replaced is now {replaced}.")
        else:
            asyncio.run(serve(load_config()))
    except HostError as error:
        sys.exit(str(error))
