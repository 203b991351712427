import pytest

ADD = "/character add wounds:7 toughness:3"


async def test_a_named_gm_replaces_the_managers_who_may_still_name_others(gm, owner, bystander):
    await gm("/campaign gm", user=owner.member)
    await owner("/round")
    await gm.is_refused("/round")
    await gm.is_refused("/gm secrets")
    await gm("/campaign gm", user=bystander.member)
    await bystander("/round")
    named = await gm("/campaign gm")
    assert all(seat.member.mention in named for seat in (owner, bystander))
    await owner("/campaign gm remove:True", user=bystander.member)
    await bystander.is_refused("/round")
    await owner("/campaign gm remove:True", user=owner.member)
    await gm("/round")


async def test_a_role_is_gm(table, gm, owner):
    guild = gm.channel.guild
    role = guild.create_role("Storyteller")
    await gm("/campaign gm", role=role)
    await gm.is_refused("/round")
    await owner.is_refused("/round")
    await table.restart()
    owner.member = guild.add_member(table.env.create_user("storyteller"), roles=[role])
    await owner("/round")


async def test_everyone_can_be_gm(gm, bystander):
    await gm("/campaign gm", role=gm.channel.guild.default_role)
    assert (await bystander("/round")).changed


async def test_naming_that_changes_nothing_is_refused(gm, owner):
    await gm.is_refused("/campaign gm remove:True")
    await gm.is_refused("/campaign gm remove:True", user=owner.member)
    await gm("/campaign gm", user=owner.member)
    await gm.is_refused("/campaign gm", user=owner.member)


@pytest.mark.parametrize("kind", ["text", "forum"])
async def test_a_channels_campaign_takes_in_its_threads_and_nothing_else(table, gm, kind):
    parent = getattr(gm.channel.guild, f"create_{kind}_channel")("other")
    first, second = gm.at(table.thread(parent)), gm.at(table.thread(parent))
    assert "Hans" in await first("/party")
    await first("/campaign new name:Middenheim", f"{ADD} name:Udo", "/rest")
    await second.is_refused("/campaign new name:Again")
    await table.restart()
    party = await second("/party")
    assert all(words in party for words in ("Middenheim", "Udo", "Day 2, 08:00"))
    assert "Hans" not in party
    for seat in (gm, gm.at(table.thread(gm.channel))):
        party = await seat("/party")
        assert all(words in party for words in ("Hans", "Day 1, 08:00"))
        assert "Udo" not in party


@pytest.fixture(params=["another channel", "another server"])
async def elsewhere(request, table, gm):
    """The GM of another campaign, which has Udo and Ulla."""
    if request.param == "another server":
        seat = table.new_server()[0]
    else:
        seat = gm.at(gm.channel.guild.create_text_channel("other"))
        await seat("/campaign new name:Other")
    await seat(f"{ADD} name:Udo", f"{ADD} name:Ulla")
    return seat


async def test_no_value_reaches_into_another_campaign(table, gm, elsewhere):
    await gm("/damage wounds:3 character:Hans")
    before = await gm.state()
    hans = str(before["characters"][0]["id"])
    for value in ("Hans", hans):
        for line in ("/status", "/history", "/damage wounds:1", "/character remove", "/gm set fate:1"):
            await elsewhere.is_refused(line, character=value)
        await elsewhere.is_refused("/rest", carer=value)
        await elsewhere.is_refused("/rest", active=value)
    picker = await elsewhere("/damage wounds:1")
    assert (await elsewhere.use(picker.cards[0], picker.controls[0], hans)).refused
    assert await elsewhere.suggestions("/status", "character") == ["Udo", "Ulla"]
    assert "Hans" not in await elsewhere("/history")
    await elsewhere("/undo", "/undo", "/campaign settings shock:on")
    assert await gm.state() == before


@pytest.mark.parametrize("lines", [["/round"], ["/campaign delete"], ["/injury kind:other note:" + "x" * 200]])
async def test_no_button_acts_on_another_campaign(gm, elsewhere, lines):
    foreign, local = await gm(*lines), await elsewhere("/damage wounds:1")
    _, _, control, value = next(foreign.choices())
    assert (await elsewhere.use(local.cards[0], control, value)).refused


async def test_a_gm_of_one_campaign_is_a_player_in_another(gm, owner):
    other = gm.channel.guild.create_text_channel("other")
    await gm.at(other)("/campaign new name:Other", "/campaign gm", user=owner.member)
    await owner.at(other)("/round")
    await owner.is_refused("/round")


async def test_a_button_from_before_the_channel_had_its_own_campaign_is_refused(gm):
    card = await gm("/round")
    await gm("/campaign new name:Other")
    assert (await gm.press(card, "Next round")).refused


async def test_deleting_is_for_good_and_spares_other_campaigns(table, gm, elsewhere):
    question = await elsewhere("/campaign delete")
    assert not question.changed
    await elsewhere.press(question, "Confirm")
    assert not (await elsewhere.press(question, "Confirm")).changed
    assert "Udo" not in await elsewhere("/party")
    assert "Udo" not in await elsewhere("/history")
    assert b"Udo" not in b"".join(file.read_bytes() for file in table.path.parent.glob("test.db*"))
    assert "Hans" in await gm("/party")


async def test_after_a_deletion_the_server_starts_afresh(gm, owner):
    await gm("/rest", "/campaign gm", user=owner.member)
    await owner.press(await owner("/campaign delete"), "Confirm")
    await gm.is_refused("/undo")
    await gm.is_refused("/campaign delete")
    assert "Day 1, 08:00" in await gm(f"{ADD} name:Hans", "/party")


async def test_forget_me_leaves_no_trace_and_undo_brings_none_back(table, gm, owner):
    await owner("/damage wounds:3")
    await gm("/campaign gm", user=gm.member)
    await gm("/campaign gm", user=owner.member)
    await gm("/campaign import", file=("campaign.json", await gm.export()))
    question = await owner("/forget-me")
    assert not question.changed
    await owner.press(question, "Confirm")
    assert "8/8 W" in await gm("/undo", "/status character:Hans")
    identity = owner.member.id
    stored = b"".join(file.read_bytes() for file in table.path.parent.glob("test.db*"))
    assert str(identity).encode() not in stored + await gm.export()
    assert identity.to_bytes(8) not in stored
    assert str(identity) not in await gm("/history")
    await owner.is_refused("/round")
    await owner(f"{ADD} name:Udo")
    await owner.is_refused("/damage wounds:1 character:Hans")


async def test_forgetting_the_only_gm_hands_the_campaign_back(gm, owner):
    await gm("/campaign gm", user=owner.member)
    await owner.press(await owner("/forget-me"), "Confirm")
    assert (await gm("/round")).changed


async def test_a_server_that_falls_out_of_memory_is_read_back(table, gm, monkeypatch):
    monkeypatch.setattr("bot.storage.cache.CHARACTERS_IN_MEMORY", 4)
    await gm("/damage wounds:3 character:Hans")
    await table.new_server()[0]("/rest")
    assert "5/8 W" in await gm("/status character:Hans")
    assert "8/8 W" in await gm("/undo", "/status character:Hans")
