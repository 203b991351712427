"""How a typed name finds its character."""

import pytest


@pytest.fixture
async def cast(gm):
    await gm("/character add name:Goblin count:12 wounds:5 toughness:3")
    for name in ("Doktor Weiss", "Weisskopf the Elder", "Otto von Bar", "Anna von Bar"):
        await gm(f"/character add name:{name} wounds:6 toughness:3")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Goblin #2", "Goblin 2"),
        ("goblin#1", "Goblin 1"),
        ("Goblin # 12", "Goblin 12"),
        ("elder", "Weisskopf the Elder"),
        ("the elder", "Weisskopf the Elder"),
        ("weiss", "Weisskopf the Elder"),  # A prefix wins over a later word.
    ],
)
async def test_a_name_may_be_a_later_word_or_have_a_number_sign(gm, cast, typed, meant):
    assert f"{meant} is hit" in await gm("/damage wounds:1", character=typed)


async def test_a_later_word_must_be_whole_and_fit_one_character(gm, cast):
    await gm.is_refused("/damage wounds:1 character:von Bar", because="more than one")
    await gm.is_refused("/damage wounds:1 character:eld", because="Nobody is called")


@pytest.mark.parametrize("typed", ["Goblin 1\nGoblin 3\n", "Goblin 1,\r\nGoblin 3", "Goblin #1, #3"])
async def test_a_list_may_be_on_separate_lines(gm, cast, typed):
    assert "Goblin 1 and Goblin 3 are hit" in await gm("/damage wounds:1", character=typed)
