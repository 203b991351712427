import re

from discord.app_commands import ContextMenu

COMMAND = re.compile(r"`(/[^`]+)`")


async def pages(seat):
    first = await seat("/help")
    return [await seat.press(first, topic) for topic in first.options]


async def test_every_topic_is_one_whole_message(table, owner):
    (option,) = table.commands["help"].parameters
    asked = [await owner(f"/help topic:{choice.value}") for choice in option.choices]
    assert [page.text for page in asked] == [page.text for page in await pages(owner)]
    assert len({page.text for page in asked}) == len(asked)
    assert all(len(page.cards) == 1 and not page.files for page in asked)


async def test_help_names_every_command_and_only_real_ones(table, owner):
    named = {line for page in await pages(owner) for line in COMMAND.findall(page.markdown)}
    groups = {f"/{command.name}" for command in table.bot.tree.get_commands()} - {f"/{name}" for name in table.commands}
    assert {table.parse(line)[0] for line in named - groups} >= set(table.commands) - {"help"}


async def test_the_commands_are_within_discords_limits(table):
    def size(entry):
        assert re.fullmatch(r"[a-z_-]{1,32}", entry["name"])
        assert 1 <= len(entry["description"]) <= 100
        options, choices = entry.get("options", []), entry.get("choices", [])
        assert max(len(options), len(choices)) <= 25
        assert options == sorted(options, key=lambda option: not option.get("required"))
        words = [entry["name"], entry["description"], *(f"{each['name']}{each['value']}" for each in choices)]
        return len("".join(words)) + sum(map(size, options))

    for command in table.bot.tree.get_commands():
        definition = command.to_dict(table.bot.tree)
        if isinstance(command, ContextMenu):
            assert 1 <= len(definition["name"]) <= 32
        else:
            assert size(definition) <= 8000
        assert definition["contexts"] == [0]
        assert definition["default_member_permissions"] is None
