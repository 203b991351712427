import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.cogs import COGS
from bot.parsing.profiles import read_stat_block
from rules.tables.criticals import chart_number, deadly_from
from rules.tables.weapons import WEAPONS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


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
    assert sorted(re.findall(r"^\| `(/[^`]+)` \|", page("commands"), re.MULTILINE)) == sorted(
        map(synopsis, commands().values())
    )


def test_the_manuals_profiles_read_alike():
    profiles = [
        read_stat_block(line).new_profile() for line in re.findall(r"^    (.+)", page("characters"), re.MULTILINE)
    ]
    assert [list(profile.values()) for profile in profiles] == [[4, 37, 28, 3, 4, 8, 35, 1, 31, 27, 44, 33, 30, 26]] * 3


def test_the_manual_prints_the_chart_that_is_rolled_on():
    rows = re.findall(r"^\| (\d+)–(\d+) \|(.+)\|$", page("criticals"), re.MULTILINE)
    printed = {roll: cells.split("|") for low, high, cells in rows for roll in range(int(low), int(high) + 1)}
    assert [[int(cell) for cell in printed[roll]] for roll in range(1, 101)] == [
        [chart_number(roll, value) for value in range(1, 7)] for roll in range(1, 101)
    ]
    assert f"| {' | '.join(str(deadly_from(value)) for value in range(1, 7))} |" in page("criticals")


def test_the_manual_prints_the_weapons_that_are_rolled_with():
    tables = re.findall(r"^\| (?:Hand to hand|Missile) .*\n.*\n((?:.+\n)+)", page("fights"), re.MULTILINE)
    printed = {}
    for line in "".join(tables).replace("−", "-").lower().splitlines():
        names, *cells = line.strip("| ").split(" | ")
        figures = [int(cell) if cell[-1].isdigit() else None for cell in cells]
        printed |= {name.rstrip("†"): (name.endswith("†"), figures) for name in names.split(", ")}
    assert printed == {
        name: (row.both_arms, [row.strength] if row.is_missile else [row.to_hit, row.damage, row.parry])
        for name, row in WEAPONS.items()
    }


def test_every_command_typed_in_the_manual_or_in_help_exists():
    known = commands()
    pages = [*PAGES, *ROOT.glob("bot/cards/overview/pages/*.md")]
    typed = [each for path in pages for each in re.findall(r"`/([a-z][a-z -]*?) (\w+:[^`]*)`", path.read_text("utf-8"))]
    assert typed
    for name, options in typed:
        assert set(re.findall(r"(\w+):", options)) <= {each.display_name for each in known[name].parameters}, name


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []
