import pytest
import pytest_asyncio

from bot.demo.guild import open_guild
from bot.demo.lines import Mistake, read_slash
from bot.demo.table import no_files
from tests.bot.demo.kit import highest

STAT_BLOCK = "M WS BS S T W\n4 41 30 4 4 8\nSkills: Heal Wounds\nTrappings: a saw, http://example.com"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def guild():
    """Parsing needs only the server's commands and people, which outlast the simulator."""
    async with open_guild(highest) as guild:
        return guild


def test_a_line_is_read_as_discord_reads_it(guild):
    typed = "/character add name:Old Otto wounds: 7 skills:Heal Wounds, Surgery player:@Player hidden:false"
    line = read_slash(guild, typed, no_files)
    assert line.name == "character add"
    assert line.options == {
        "name": "Old Otto",
        "wounds": 7,
        "skills": "Heal Wounds, Surgery",
        "player": guild.players[0],
        "hidden": False,
    }


@pytest.mark.parametrize(
    ("typed", "name", "options"),
    [
        ("/Rest Days: 7", "rest", {"days": 7}),
        ("rest\xa0days:7 Hours:+2", "rest", {"days": 7, "hours": 2}),
        ("/treat  amp modifier:−10", "treat amputation", {"modifier": -10}),
        ("/amp", "treat amputation", {}),
        ("/amp modifier:5", "treat amputation", {"modifier": 5}),
        ("/test characteristic:dex", "test", {"characteristic": "Dex"}),
        ("/test characteristic:i", "test", {"characteristic": "I"}),
        ("/damage wounds:1 location:left l", "damage", {"wounds": 1, "location": "left leg"}),
        (f"/character add name:Otto profile:{STAT_BLOCK}", "character add", {"name": "Otto", "profile": STAT_BLOCK}),
    ],
)
def test_lines_as_people_type_them(guild, typed, name, options):
    line = read_slash(guild, typed, no_files)
    assert (line.name, line.options) == (name, options)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("/rest 7", "For example: /rest days:7"),
        ("/rest 7 days", "For example: /rest days:7$"),
        ("/rest 1 Week", "For example: /rest weeks:1$"),
        ("/rest hours 3", "For example: /rest hours:3$"),
        ("/rest seven days", "The options are days"),
        ("/rest 2 months", "The options are days"),
        ("/status Hans", "For example: /status character:Hans"),
        ("/rest dyas:7", "no option “dyas”. Did you mean days"),
        ("/rest xyz:7", "The options are days, hours"),
        ("/rest days:seven", "whole number, and “seven” is not one"),
        (f"/rest days:{'9' * 5000}", "whole number"),
        ("/rest days:366", "at most 365"),
        ("/rest days:-1", "at least 0"),
        ("/rest days:", "needs a value"),
        ("/rest days:1 days:2", "given twice"),
        ("/redo now", "takes no options"),
        ("/damage character:Hans", "needs the option wounds"),
        ("/injury kind:bruised", "one of: bleeding"),
        ("/damage wounds:1 location:left", "one of: .*left arm"),
        (f"/character add name:{'a' * 7000}", r"at most [\d,]+ characters"),
        ("/treat", "could be .*/treat amputation"),
        ("/staus", "Did you mean /status"),
        ("/", "could be"),
        ("hello", "not a command"),
        ("", "not a command"),
        ("/campaign import file:/etc/hostname", "No file is attached"),
    ],
    ids=lambda value: value[:30],
)
def test_a_line_that_cannot_be_read_names_the_cause(guild, typed, reason):
    with pytest.raises(Mistake, match=reason):
        read_slash(guild, typed, no_files)
