import pytest

from tests.bot.buttons import CONFIRM, KEEP_GM, NEXT_ROUND

ADD = "/character add wounds:7 toughness:3"


async def test_a_named_gm_replaces_the_managers_who_may_still_name_others(gm, owner, bystander):
    await gm("/campaign gm", user=owner.member)
    await owner("/round")
    await gm.is_refused("/round", because="Only the GM")
    await gm.is_refused("/gm secrets", because="Only the GM")
    await gm("/campaign gm", user=bystander.member)
    await bystander("/round")
    named = await gm("/campaign gm")
    assert all(seat.member.mention in named for seat in (owner, bystander))
    await owner("/campaign gm remove:True", user=bystander.member)
    await bystander.is_refused("/round", because="Only the GM")
    await owner("/campaign gm remove:True", user=owner.member)
    await gm("/round")


async def test_a_role_is_gm(table, gm, owner):
    guild = gm.channel.guild
    role = guild.create_role("Storyteller")
    await gm("/campaign gm", role=role)
    await gm.is_refused("/round", because="Only the GM")
    await owner.is_refused("/round", because="Only the GM")
    await table.restart()
    owner.member = guild.add_member(table.env.create_user("storyteller"), roles=[role])
    await owner("/round")


async def test_everyone_can_be_gm(gm, bystander):
    await gm("/campaign gm", role=gm.channel.guild.default_role)
    assert (await bystander("/round")).changed


async def test_naming_that_changes_nothing_is_refused(gm, owner):
    await gm.is_refused("/campaign gm remove:True", because="Give the user or role")
    await gm.is_refused("/campaign gm remove:True", because="not named", user=owner.member)
    await gm("/campaign gm", user=owner.member)
    await gm.is_refused("/campaign gm", because="already named", user=owner.member)


async def test_a_channels_campaign_takes_in_its_threads_and_nothing_else(table, gm):
    parent = gm.channel.guild.create_text_channel("other")
    first, second = gm.at(table.thread(parent)), gm.at(table.thread(parent))
    assert "Hans" in await first("/party")
    await first("/campaign new name:Middenheim", f"{ADD} name:Udo", "/rest")
    await second.is_refused("/campaign new name:Again", because="already has its own")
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
            await elsewhere.is_refused(line, because=value, character=value)
        await elsewhere.is_refused("/rest", because=value, carer=value)
        await elsewhere.is_refused("/rest", because=value, active=value)
    picker = await elsewhere("/damage wounds:1")
    assert "no longer in this campaign" in await elsewhere.use(picker.cards[0], picker.controls[0], hans)
    assert await elsewhere.suggestions("/status", "character") == ["Udo", "Ulla"]
    assert "Hans" not in await elsewhere("/history")
    await elsewhere("/undo", "/undo", "/campaign settings shock:on")
    assert await gm.state() == before


@pytest.mark.parametrize("lines", [["/round"], ["/campaign delete"], ["/injury kind:other note:" + "x" * 200]])
async def test_no_button_acts_on_another_campaign(gm, elsewhere, lines):
    foreign, local = await gm(*lines), await elsewhere("/damage wounds:1")
    _, _, control, value = next(foreign.choices())
    refusal = await elsewhere.use(local.cards[0], control, value)
    assert "another campaign" in refusal or "too old" in refusal, "a long order is not even found"


async def test_a_gm_of_one_campaign_is_a_player_in_another(gm, owner):
    other = gm.channel.guild.create_text_channel("other")
    await gm.at(other)("/campaign new name:Other", "/campaign gm", user=owner.member)
    await owner.at(other)("/round")
    await owner.is_refused("/round", because="Only the GM")


async def test_a_button_from_before_the_channel_had_its_own_campaign_is_refused(gm):
    card = await gm("/round")
    await gm("/campaign new name:Other")
    await gm.cannot_press(card, NEXT_ROUND, because="another campaign")


async def test_deleting_is_for_good_and_spares_other_campaigns(table, gm, elsewhere):
    question = await elsewhere("/campaign delete")
    assert not question.changed
    await elsewhere.press(question, CONFIRM)
    await elsewhere.cannot_press(question, CONFIRM, because="another campaign")
    assert "Udo" not in await elsewhere("/party")
    assert "Udo" not in await elsewhere("/history")
    assert b"Udo" not in b"".join(file.read_bytes() for file in table.path.parent.glob("test.db*"))
    assert "Hans" in await gm("/party")


async def test_after_a_deletion_the_server_starts_afresh(gm):
    await gm.press(await gm("/rest", "/campaign delete"), CONFIRM)
    await gm.is_refused("/undo", because="nothing to undo")
    await gm.is_refused("/campaign delete", because="no campaign here")
    assert "Day 1, 08:00" in await gm(f"{ADD} name:Hans", "/party")


async def test_a_named_gm_who_deletes_the_servers_campaign_stays_gm_and_can_restore_it(table, gm, owner, bystander):
    await gm("/campaign gm", user=owner.member)
    file, question = await owner.export(), await owner("/campaign delete")
    assert "Delete the server's campaign?" in question
    await owner.press(question, CONFIRM)
    assert list((await table.on_disk(gm.channel.guild.id)).people) == [owner.member.id]
    await table.restart()
    await gm.is_refused("/round", because="Only the GM")
    await owner.imports(file)
    assert "Greta" in await bystander("/status")


async def test_a_channels_own_gm_is_warned_that_they_could_not_restore_it(gm, owner):
    await gm("/campaign new name:Other", "/campaign gm", user=owner.member)
    question = await owner("/campaign delete")
    assert "Delete Other?" in question
    assert "Only the server's GM could import" in question


@pytest.fixture
async def stranded(gm):
    """Udo's campaign, Bögenhafen, whose channel nobody will type in again. Returns the GM's seat there."""
    seat = gm.at(gm.channel.guild.create_text_channel("doomed"))
    await seat("/campaign new name:Bögenhafen", f"{ADD} name:Udo")
    return seat


async def test_another_channels_campaign_is_exported_and_deleted_by_name(gm, owner, stranded):
    (file,) = (await gm("/campaign export campaign:bogenhafen")).files.values()
    assert b"Udo" in file
    assert b"Hans" not in file
    assert await owner.suggestions("/campaign delete", "campaign") == []
    await owner.is_refused("/campaign export campaign:Bögenhafen", because="Only the GM")
    await gm.is_refused("/campaign delete campaign:Nuln", because="no campaign called Nuln")

    (choice,) = await gm.suggestions("/campaign delete", "campaign", "bög")
    question, again = [await gm("/campaign delete", campaign=choice) for _ in range(2)]
    assert "Delete Bögenhafen?" in question
    assert "Deleted: Bögenhafen" in await gm.press(question, CONFIRM)
    await gm.cannot_press(again, CONFIRM, because="has been deleted")
    assert "Hans" in await gm("/party")


async def test_the_campaign_option_takes_the_label_that_it_offered(gm, stranded):
    choices = await gm.member.autocomplete(gm.channel, "campaign export", "campaign", "")
    assert len(choices) == 2
    for choice in choices:
        by_label, by_value = [await gm("/campaign export", campaign=choice[key]) for key in ("name", "value")]
        assert by_label.files == by_value.files
        assert await gm.suggestions("/campaign export", "campaign", choice["name"]) == [choice["value"]]


async def test_two_campaigns_of_one_name_are_never_guessed_between(gm, stranded):
    await gm("/campaign new name:Bögenhafen")
    await gm.is_refused("/campaign delete campaign:Bögenhafen", because="Several campaigns")
    assert len(set(await gm.suggestions("/campaign delete", "campaign", "Bögenhafen"))) == 2


async def test_no_campaign_of_another_server_can_be_named(table, gm, stranded):
    (choice,) = await gm.suggestions("/campaign export", "campaign", "bög")
    await table.new_server()[0].is_refused("/campaign export", because="no campaign called", campaign=choice)


async def test_a_manager_reaches_a_campaign_whose_gm_is_gone_only_by_openly_naming_one(gm, owner, stranded):
    await stranded("/campaign gm", user=owner.member)
    await gm.is_refused("/campaign export campaign:Bögenhafen", because="lets Manage Server name another")
    assert not (await gm("/campaign gm campaign:Bögenhafen", user=gm.member)).private
    assert (await gm("/campaign export campaign:Bögenhafen")).files
    assert "Whoever has Manage Server" in await gm("/campaign gm")


async def test_deleting_the_only_gm_role_hands_the_campaign_back(table, gm):
    role = gm.channel.guild.create_role("Storyteller")
    await gm("/campaign gm", role=role)
    await table.bot.get_guild(gm.channel.guild.id).get_role(role.id).delete()
    await table.env.settle()
    assert "Whoever has Manage Server" in await gm("/campaign gm")
    assert (await gm("/round")).changed


async def test_naming_a_co_gm_says_that_the_caller_is_out_and_offers_the_way_back(gm, owner, bystander):
    card = await gm("/campaign gm", user=owner.member)
    assert "gm is no longer a GM" in card
    await bystander.cannot_press(card, KEEP_GM, because="Only the GM")
    assert "no longer" not in await gm.press(card, KEEP_GM)
    assert (await gm("/round")).changed
    assert (await owner("/round")).changed


async def test_naming_oneself_first_brings_no_warning(table):
    gm, owner, _ = table.new_server()
    assert "no longer" not in await gm("/campaign gm", user=gm.member)
    assert "no longer" not in await gm("/campaign gm", user=owner.member)


async def test_in_a_forum_each_post_has_a_campaign_of_its_own(table, gm):
    forum = gm.channel.guild.create_forum_channel("games")
    first, second = gm.at(table.thread(forum)), gm.at(table.thread(forum))
    await first("/campaign new name:Middenheim", f"{ADD} name:Udo")
    assert "Hans" in await second("/party")
    await second("/campaign new name:Nuln")
    assert "Udo" in await first("/party")


async def test_the_date_is_set_shown_undone_and_dropped(table, gm, owner):
    assert "Day 1, 08:00" in await owner("/campaign date")
    await owner.is_refused("/campaign date date:1 Nachexen 2512", because="Only the GM")
    await gm.is_refused("/campaign date date:33 Nachexen 2512", because="32 days")
    assert "24 Jahrdrung 2512, 08:00" in await gm("/campaign date date:24th jahrdrung, 2512")
    assert not (await gm("/campaign date date:24 Jahrdrung 2512")).changed
    await gm("/rest days:10")
    await table.restart()
    assert "Mitterfruhl 2512, 08:00" in await owner("/campaign date")
    assert "Day 1, 08:00 → 24 Jahrdrung 2512, 08:00" in await owner("/history")
    assert "Day 11, 08:00" in await gm("/campaign date date:none")
    assert "Mitterfruhl 2512, 08:00" in await gm("/undo")


async def test_history_tells_only_the_settings_that_changed(gm):
    assert "criticals ask → roll" in await gm("/campaign settings criticals:roll shock:off")
    history = await gm("/history")
    assert "criticals ask → roll" in history
    assert "shock" not in history


async def test_forget_me_leaves_no_trace_and_undo_brings_none_back(table, gm, owner):
    await owner("/damage wounds:3")
    await gm("/campaign gm", user=gm.member)
    await gm("/campaign gm", user=owner.member)
    await gm("/campaign import", file=("campaign.json", await gm.export()))
    question = await owner("/forget-me")
    assert not question.changed
    await owner.press(question, CONFIRM)
    assert "8/8 W" in await gm("/undo", "/status character:Hans")
    identity = owner.member.id
    stored = b"".join(file.read_bytes() for file in table.path.parent.glob("test.db*"))
    assert str(identity).encode() not in stored + await gm.export()
    assert identity.to_bytes(8) not in stored
    assert str(identity) not in await gm("/history")
    await owner.is_refused("/round", because="Only the GM")
    await owner(f"{ADD} name:Udo")
    await owner.is_refused("/damage wounds:1 character:Hans", because="not your character")


async def test_forgetting_the_only_gm_hands_the_campaign_back(gm, owner):
    await gm("/campaign gm", user=owner.member)
    await owner.press(await owner("/forget-me"), CONFIRM)
    assert (await gm("/round")).changed


async def test_a_server_that_falls_out_of_memory_is_read_back(table, gm):
    await gm("/damage wounds:3 character:Hans")
    table.store.cache.clear()
    assert "5/8 W" in await gm("/status character:Hans")
    assert "8/8 W" in await gm("/undo", "/status character:Hans")


async def test_a_date_takes_the_present_year_and_says_that_it_leaves_the_clock_alone(gm):
    await gm.is_refused("/campaign date date:3 Brauzeit", because="needs its year")
    assert "not used" not in await gm("/campaign date date:33 Vorhexen 2512, 8:00")
    await gm("/rest days:1")
    for _ in range(2):
        reply = await gm("/campaign date date:3 Brauzeit, 14:30")
        assert "3 Brauzeit 2513, 08:00" in reply and "“14:30” was not used" in reply
