from bot.demo.completion import complete
from bot.demo.table import open_table


async def lines_after(table, typed, person=None):
    return [entry.line for entry in (await complete(table, person or table.guild.gm, typed)).entries]


async def test_commands_options_and_names_are_completed():
    first_completions = [
        ("/sta", "/status "),
        ("/amp", "/treat amputation "),
        ("/rest ", "/rest days:"),
        ("/rest days:7 ca", "/rest days:7 carer:"),
        ("/status character:gre", "/status character:Greta "),
        ("/status character:Greta ", "/status character:Greta private:"),
        ("/status private:t", "/status private:True "),
        ("/damage wounds:many character:Er", "/damage wounds:many character:Erich "),
        ("/damage wounds:1 location:left l", "/damage wounds:1 location:left leg "),
        ("/character add name:Otto player:p", "/character add name:Otto player:Player "),
        ("as p", "as Player"),
        ("press o", "press Operate on the stump"),
        ("@p", "@Player Wounds"),
    ]
    async with open_table() as table:
        for typed, first in first_completions:
            assert (await lines_after(table, typed))[0] == first, typed


async def test_a_slash_lists_every_command_of_the_bot():
    async with open_table() as table:
        offered = [line.strip("/ ") for line in await lines_after(table, "/")]
        assert offered == sorted(table.guild.gm.available_commands(table.guild.channel))


async def test_names_are_those_that_the_viewer_may_know():
    async with open_table() as table:
        await table.send(table.guild.gm, "/character add name:Spy wounds:5 toughness:3 hidden:True")
        assert await lines_after(table, "/status character:Sp") == ["/status character:Spy "]
        assert await lines_after(table, "/status character:Sp", table.guild.players[0]) == []


async def test_an_option_is_offered_once():
    async with open_table() as table:
        assert await lines_after(table, "/rest days:7 d") == []
        assert await lines_after(table, "/rest nights:") == []
