import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cogs import COGS
from bot.parsing.profiles import read_profile

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def commands():
    cogs = [cog(dispatcher=None) for cog in COGS]
    found = [
        command for cog in cogs for command in (cog.app_command.commands if cog.app_command else cog.get_app_commands())
    ]
    return {command.qualified_name: command for command in found if isinstance(command, app_commands.Command)}


def synopsis(command):
    options = [each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters]
    return " ".join([f"/{command.qualified_name}", *options])


def test_the_manual_lists_exactly_the_commands_and_their_options():
    assert sorted(re.findall(r"^\| `(/[^`]+)` \|", MANUAL, re.MULTILINE)) == sorted(map(synopsis, commands().values()))


def test_the_manuals_profiles_read_alike():
    profiles = [read_profile(line) for line in re.findall(r"^    (.+)", MANUAL, re.MULTILINE)]
    assert [list(profile.values()) for profile in profiles] == [[4, 37, 28, 3, 4, 8, 35, 1, 31, 27, 44, 33, 30, 26]] * 3


def test_every_command_typed_in_the_manual_or_in_help_exists():
    known = commands()
    pages = [*PAGES, *ROOT.glob("bot/cards/pages/*.md")]
    typed = [each for page in pages for each in re.findall(r"`/([a-z][a-z -]*?) (\w+:[^`]*)`", page.read_text("utf-8"))]
    assert typed
    for name, options in typed:
        assert set(re.findall(r"(\w+):", options)) <= {each.display_name for each in known[name].parameters}, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
