import copy
import json
import random

import discord
import pytest

from bot.parsing.exports import VERSION, read_export
from rules.campaign import World
from rules.errors import Refusal
from tests.bot.buttons import CANCEL, CONFIRM, CONTINUE
from tests.bot.random_play import play

RICH = [
    "/character add name:Otto wounds:9 toughness:3 hidden:True",
    "/character add name:Goblin wounds:5 toughness:2 count:2",
    "/injury kind:broken character:Hans location:left leg bleeding:D4 note:a mace",
    "/treat staunch roll:1",
    "/treat fracture roll:1 modifier:-30 secret:True",
    "/injury kind:severed character:Hans location:right arm",
    "/treat amputation bleeding_roll:90 roll:20 secret:True",
    "/injury kind:bleeding character:Goblin 1",
    "/treat bleeding patient:Goblin 1 roll:10",
    "/injury kind:fatal character:Goblin 2",
    "/injury kind:dislocated character:Otto location:left arm",
    "/injury kind:other character:Otto",
    "/damage wounds:1 character:Otto",
    "/damage wounds:3 character:Greta",
    "/care patient:Greta carer:Erich",
    "/gm effect character:Greta kind:infection",
    "/gm effect character:Erich note:Drunk changes:WS -10 hours:5",
    "/gm set character:Otto conscious:False",
    "/advance minutes:30",
]
ODD_VALUES = [
    *(
        None,
        True,
        False,
        -1,
        0,
        1,
        2,
        100,
        999,
        86_399,
        10**6,
        10**9,
        2**53,
        2**64,
        1.5,
        "",
        "x" * 61,
        "\ud800",
        [],
        {},
    ),
    *("head", "left leg", "right arm", "sleep", "coma", "strapping", "convalescence", "blackout", "fracture", "other"),
    *("gangrene", "stump infection", "missing limb", "locked joint", "groggy", "custom", "basic", "distributed", "D6"),
]


def places(node):
    for key, value in list(node.items() if isinstance(node, dict) else enumerate(node)):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutated(document, chance):
    """One value is dropped, repeated, made odd, or swapped for one that stands elsewhere under the same key."""
    document = json.loads(json.dumps(document))
    everywhere = list(places(document))
    node, key = chance.choice(everywhere)
    match chance.randrange(5):
        case 0:
            del node[key]
        case 1 if isinstance(node, list):
            node.append(node[key])
        case 2:
            node[key] = copy.deepcopy(chance.choice([other[key] for other, name in everywhere if name == key]))
        case _:
            node[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return document


def is_accepted(data):
    try:
        return bool(read_export(data))
    except Refusal:
        return False


def without_people(state):
    """Each server has its own numbers for people, so put their Discord ids in."""
    owned = [each | {"owner": state["players"].get(str(each.get("owner")))} for each in state["characters"]]
    return state | {"players": None, "characters": owned}


async def test_a_round_trip_through_another_server(table, gm):
    await gm(*RICH)
    state = await gm.state()
    other = table.new_server()[0]
    reply = await other.imports(state)
    assert reply.cards[0].private
    assert "Otto" in await other("/status character:Otto") and "Otto" not in reply.public
    await table.restart()
    assert without_people(await other.state()) == without_people(state)


async def test_an_import_asks_first_keeps_the_gms_and_can_be_undone(table, gm, owner, bystander):
    assert (await gm("/campaign export")).private
    start = await gm.export()
    await gm(*RICH)
    later = await gm.export()
    await gm("/campaign gm", user=bystander.member)
    question = await bystander("/campaign import", file=("campaign.json", start))
    assert question.private
    assert not question.changed
    await table.restart()
    await bystander.press(question, CONFIRM)
    assert await bystander.export() == start
    assert "Greta" not in await owner("/status")
    await gm.is_refused("/round", because="Only the GM")
    await bystander("/undo")
    assert await bystander.export() == later


async def test_all_of_the_world_is_saved_exported_and_undone(table, gm):
    before = await gm.state()
    assert set(World.__struct_encode_fields__) <= set(before)
    await gm.imports(before | {"round": 4, "calendar": 1_000_000})
    await table.restart()
    assert await gm.state() == before | {"round": 4, "calendar": 1_000_000}
    await gm("/undo")
    assert await gm.state() == before


async def test_an_import_that_only_reorders_the_characters_does_so(gm):
    state = await gm.state()
    state["characters"][0]["ordinal"] = 9
    await gm.imports(state)
    assert [each["name"] for each in (await gm.state())["characters"]] == ["Greta", "Erich", "Hans"]


async def test_a_channels_campaign_comes_back_to_its_channel_and_spares_the_servers(gm):
    side, before = gm.at(gm.channel.guild.create_text_channel("side")), await gm.export()
    await side("/campaign new name:Side", "/character add name:Udo wounds:5 toughness:2")
    file = await side.export()
    await side.press(await side("/campaign delete"), CONFIRM)
    assert "Side is this channel's own campaign" in await side("/campaign import", file=("side.json", file))
    assert (await side.export(), await gm.export()) == (file, before)
    assert "Import over Side?" in await side("/campaign import", file=("side.json", file))
    assert "Import over the server's campaign?" in await gm("/campaign import", file=("main.json", before))


async def ask_to_import(gm, name):
    state = await gm.state()
    state["characters"][0]["name"] = name
    return await gm("/campaign import", file=("campaign.json", json.dumps(state).encode()))


def on_disk(table):
    return b"".join(file.read_bytes() for file in table.path.parent.glob("test.db*"))


async def test_only_the_newest_import_waits_and_a_cancelled_one_leaves_no_trace(table, gm, owner):
    first, second = await ask_to_import(gm, "Zacharias"), await ask_to_import(gm, "Yorick")
    await gm.cannot_press(first, CONFIRM, because="no longer waiting")
    await gm.press(first, CANCEL)
    assert b"Yorick" in on_disk(table)
    await gm.press(second, CANCEL)
    assert not [trace for trace in ("Zacharias", "Yorick", str(owner.member.id)) if trace.encode() in on_disk(table)]
    await gm.cannot_press(second, CONFIRM, because="no longer waiting")


async def test_a_confirmed_import_leaves_no_file_behind(table, gm, owner):
    await gm.press(await ask_to_import(gm, "Zacharias"), CONFIRM)
    assert "Zacharias" in await owner("/status")
    assert str(owner.member.id).encode() not in on_disk(table)


async def test_the_file_is_fetched_only_for_a_gm_and_with_no_lock_held(table, gm, owner, monkeypatch):
    file, locked = await gm.export(), []

    async def read(attachment):
        locked.append(table.store.lock(gm.channel.guild.id).locked())
        return file

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "Only the GM" in await owner.imports(file)
    assert (await gm.imports(file)).changed
    assert locked == [False]


@pytest.mark.parametrize("field", ["now", "settings", "characters"])
async def test_an_import_that_lacks_a_main_field_is_refused(gm, field):
    state = await gm.state()
    del state[field]
    assert f"missing required field {field}" in await gm.imports(state)


async def test_two_characters_cannot_share_an_id(gm):
    state = await gm.state()
    state["characters"][1]["id"] = state["characters"][0]["id"]
    assert "characters[1].id" in await gm.imports(state)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_an_import_is_read_however_an_editor_saved_it(gm, encoding):
    await gm("/character edit character:Hans name:Jürgen")
    state = await gm.state()
    saved = json.dumps(state, sort_keys=True, indent="\t", ensure_ascii=False).replace("\n", "\r\n").encode(encoding)
    await gm("/rest")
    assert (await gm.imports(saved)).changed
    assert await gm.state() == state


async def test_every_text_of_an_import_is_tidied(gm):
    await gm(*RICH, "/character add name:Orc count:1 profile:WS 50, S 4, T 3, W 7 weapons:Orcrist +1")
    await gm("/attack target:Greta attacker:Orc 1 roll:10")
    state = await gm.state()
    untidy = json.dumps(state)
    for text in ("Orcrist", "Orc 1", "Orc", "Drunk", "a mace"):
        assert f'"{text}"' in untidy
        untidy = untidy.replace(f'"{text}"', json.dumps(f"\n{text}\u202e "))
    assert (await gm.imports(untidy.encode())).changed
    assert await gm.state() == state


async def test_an_import_cut_short_is_refused(gm):
    data = (await gm.export()).rstrip()
    for length in range(1, len(data), 41):
        assert (await gm.imports(data[:length])).is_refusal("line")


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("version", VERSION + 1, ["version", "newer"]),
        ("format", "other", ["format"]),
        ("now", -1, ["now", ">= 0"]),
        ("settings.pools", "distributed", ["characters[0].pools"]),
        ("characters.2.pools.0.wounds", 7, ["characters[2].pools[0].wounds", "maximum"]),
        ("characters.1.profile.Int", 101, ["characters[1].profile", "100"]),
        ("characters.1.name", "HANS", ["characters[1].name", "same"]),
        ("characters.1.name", " ", ["characters[1].name", "blank"]),
        ("characters.1.fate", "two", ["characters[1].fate", "int"]),
        ("characters.1.mood", 1, ["characters[1]", "mood"]),
        ("characters.0.bed", {"carer": 5}, ["characters[0].bed.carer"]),
    ],
)
async def test_an_invalid_import_is_refused_with_place_and_cause(gm, path, value, words):
    node = state = await gm.state()
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        node = node[key]
    node[last] = value
    refusal = await gm.imports(state)
    assert all(map(refusal.is_refusal, words)), refusal


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"\x89PNG\r\n\xff", b"[" * 100_000, b"9" * 5000, b'{"now": 1, "now": 2}', b'{"\\ud800": NaN}'],
    ids=lambda data: repr(data[:12]),
)
async def test_what_is_no_export_is_refused(gm, data):
    assert "cannot be imported" in await gm.imports(data)


async def test_values_are_counted_before_parsing_but_not_the_commas_in_texts(gm, monkeypatch):
    monkeypatch.setattr("bot.parsing.exports._MOST_VALUES", 150)
    await gm("/gm effect character:Hans", note='"' + "[," * 90)
    assert is_accepted(await gm.export())
    assert (await gm.imports(b"[" + b"[]," * 80 + b"0]")).is_refusal("more than an export can")


async def test_a_damaged_file_is_read_or_refused(gm):
    await gm(*RICH)
    data, chance = await gm.export(), random.Random(0)
    document, verdicts = json.loads(data), set()
    for _ in range(200):
        at = chance.randrange(len(data))
        verdicts.add(is_accepted(data[:at] + chance.randbytes(chance.randrange(3)) + data[at + chance.randrange(3) :]))
        verdicts.add(is_accepted(json.dumps(mutated(mutated(document, chance), chance)).encode()))
    assert verdicts == {True, False}


@pytest.mark.parametrize("pools", ["single", "distributed"])
async def test_no_accepted_import_can_make_a_later_command_fail(gm, pools):
    await gm(*RICH, f"/campaign settings pools:{pools}")
    rich, chance = await gm.state(), random.Random(pools)
    for _ in range(8):
        document = rich
        for _ in range(60):
            candidate = mutated(document, chance)
            document = candidate if is_accepted(json.dumps(candidate).encode()) else document
        assert (await gm.imports(document)).changed
        await gm("/party", "/gm secrets", *(f"/status character:{each['name']}" for each in document["characters"]))
        assert [reply async for reply in play([gm], chance, 10)]
        reply = await gm("/rest weeks:12")
        while button := next(filter(reply.offers, (CONFIRM, CONTINUE)), None):
            reply = await gm.press(reply, button)
        assert is_accepted(await gm.export())


async def test_a_recovery_that_waits_on_nothing_is_refused(gm):
    await gm("/injury kind:bleeding character:Hans", "/treat bleeding roll:80")
    state = await gm.state()
    del state["characters"][0]["clocks"]
    assert (await gm.imports(state)).is_refusal("pools[0].recovery")


async def test_a_held_convalescence_that_ends_before_it_starts_is_refused(gm):
    state = await gm.state()
    state["characters"][0]["clocks"] = [{"kind": "convalescence", "starts": 400_000, "ends": 0, "held": True}]
    assert (await gm.imports(state)).is_refusal("clocks[0]")


async def test_a_foe_who_was_away_can_be_edited_into_the_party(gm):
    await gm("/character add name:Knud side:foe wounds:9 toughness:3", "/gm set character:Knud wounds:1")
    await gm("/character edit character:Knud side:away")
    state = await gm.state()
    state["characters"][-1]["side"] = "party"
    await gm.imports(state)
    assert "Knud will heal nothing" in await gm("/rest days:2")


async def test_a_remembered_extras_armour_is_checked(gm):
    await gm("/character add name:Goblin count:1 wounds:5 toughness:3")
    state = await gm.state()
    state["templates"][0]["armour"] = {"points": {"body": 1}, "leather": ["body"]}
    assert (await gm.imports(state)).is_refusal("templates[0].armour.leather")


async def test_a_text_file_is_not_taken_for_a_damaged_export(gm):
    assert (await gm.imports(b"Session notes")).is_refusal("not a file from /campaign export")


async def test_an_import_in_mid_fight_points_to_the_fight_and_the_board(gm):
    await gm("/character add name:Goblin count:1 wounds:5 toughness:3", "/round")
    file = await gm.export()
    await gm.press(await gm("/campaign delete"), CONFIRM)
    card = await gm.imports(file)
    assert "/fight" in card and "/party live:True" in card
