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


def numbers_on(reply):
    return [button.label[0] for button in reply.buttons if button.label[0].isdigit()]


async def test_each_steps_answer_offers_the_next(gm):
    answer = await gm("/help")
    assert numbers_on(answer) == list("12345") and answer.buttons[0].label.startswith("1. ")
    for number in "1234":
        answer = await gm.press(answer, f"{number}. ")
    assert "Goblin 1" in [button.label for button in answer.buttons]
    (berta,) = [line for line in answer.text.splitlines() if "Berta" in line]
    assert "attack" not in berta
    party = await gm.press(answer, "5. ")
    assert "Otto" in party.text
    assert not numbers_on(party)


async def test_a_step_whose_name_is_taken_is_passed_over(gm):
    await gm("/character add name:berta wounds:5 toughness:3")
    first = await gm.press(await gm("/help"), "1. ")
    assert numbers_on(first) == ["3"]


async def test_only_the_gm_takes_the_steps(gm, owner):
    first = await gm.press(await gm("/help"), "1. ")
    await owner.cannot_press(first, "2. ", because="Only the GM")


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
