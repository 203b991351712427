"""Faults that have hit other wound trackers."""

import pytest

ADD = "/character add wounds:7 toughness:3"


@pytest.mark.parametrize("names", [("Daniel", "Dan"), ("Dan", "Daniel")])
async def test_dan_is_not_blocked_by_daniel(gm, names):
    await gm(*(f"{ADD} name:{name}" for name in names), "/damage wounds:2 character:dan")
    assert "7/7 W" in await gm("/status character:Dani")
    assert "5/7 W" in await gm("/status character:Dan")
    assert (await gm.suggestions("/status", "character", "dan"))[0] == "Dan"


@pytest.mark.parametrize(
    ("given", "typed"), [("D’Arcy", "D'Arcy"), ("D'Arcy", "D’Arcy"), ("Udo ", "Udo"), ("Udo", "Udo ")]
)
async def test_a_curly_apostrophe_or_a_trailing_space_is_the_same_name(gm, given, typed):
    await gm(ADD, name=given)
    assert "6/7 W" in await gm("/damage wounds:1", character=typed)
    assert await gm.suggestions("/status", "character", typed) == [given.strip()]
    await gm.is_refused(ADD, name=typed)


async def test_a_rest_moves_the_date_once_however_many_rest(gm):
    await gm(*(f"/damage wounds:3 character:{name}" for name in ("Hans", "Greta", "Erich")))
    party = await gm("/rest", "/party")
    assert all(words in party for words in ("Day 2, 08:00", "6/8", "5/7", "4/6"))


async def test_one_critical_takes_one_leg(gm):
    question = await gm.press(await gm("/damage wounds:12 character:Hans"), "Severed")
    await gm.press(question, "Left leg")
    assert (await gm.press(question, "Right leg")).refused
    status = await gm("/treat amputation bleeding_roll:99 roll:99", "/status character:Hans")
    assert "M 4 → 2" in status
    assert "right leg" not in status


async def test_a_report_too_long_for_discord_loses_nobody(gm):
    names = [f"Soldier {number:03} of the Averland foot" for number in range(200)]
    await gm("/damage wounds:4 character:Erich")
    state = await gm.state()
    state["characters"] = [state["characters"][2] | {"id": id, "name": name} for id, name in enumerate(names, 1)]
    await gm.imports(state)
    report = await gm("/rest days:2")
    whole = report.text + "".join(map(bytes.decode, report.files.values()))
    assert all(name in whole for name in names)


async def test_a_clock_ends_at_zero_and_a_permanent_effect_never_does(gm):
    await gm("/gm effect character:Hans note:Drunk changes:WS -10 hours:2", "/gm effect character:Hans changes:I -5")
    assert "WS 41 → 31" in await gm("/advance minutes:119", "/status character:Hans")
    at_zero = await gm("/advance minutes:1", "/status character:Hans")
    assert "Drunk" not in at_zero
    assert "I 35 → 30" in at_zero
    much_later = await gm("/rest days:365", "/status character:Hans")
    assert much_later.text == at_zero.text.replace("Day 1,", "Day 366,")


@pytest.mark.parametrize(("edit", "wounds"), [("wounds:10", "3/10"), ("profile:T 4, W 8", "3/8"), ("wounds:2", "2/2")])
async def test_editing_a_profile_does_not_refill_w(owner, edit, wounds):
    assert f"{wounds} W" in await owner("/damage wounds:5", f"/character edit character:Hans {edit}", "/status")


async def test_a_hidden_npc_shows_in_no_roll_and_no_suggestion(gm, owner):
    await gm("/character add name:Assassin wounds:9 toughness:7 hidden:True")
    assert (await gm("/hit damage:9 character:Assassin")).private
    assert (await gm("/test characteristic:T character:Assassin")).private
    assert await gm.suggestions("/status", "character", "ass") == ["Assassin"]
    assert await owner.suggestions("/status", "character", "ass") == []
    assert "Assassin" not in await owner.is_refused("/status character:Assasin")
    assert "7/7 W" in await owner(f"{ADD} name:Assassin", "/status character:Assassin")
    assert len((await gm("/status character:Assassin")).options) == 2
