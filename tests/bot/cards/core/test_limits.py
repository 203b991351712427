import random
import re

import pytest
import simcord

from tests.bot.buttons import CONFIRM, PARTY_PAGE
from tests.bot.random_play import CHANGES, VIEWS, play

ADD = "/character add toughness:3"
MIB = 2**20
MARKUP = "**b** _i_ ~~s~~ ||x|| `c` [a](http://x.y) <@1> @everyone :x:"
WIDEST = "\N{SKULL}"
ODD = [MARKUP, "*" * 60, "\\" * 60, WIDEST * 60, "{} {0} %s {", "# <t:1:R> <#1> > -", "ﷺ" * 60]
# Discord itself turns away what lies outside an option's declared range.
OUT_OF_RANGE = None


@pytest.mark.parametrize(
    ("line", "last", "too_far", "reason"),
    [
        (ADD + " wounds:5 name:{}", "x" * 60, "y" * 61, "60 characters"),
        (ADD + " wounds:5 count:10 name:{}", "x" * 57, "y" * 58, "60 characters"),
        ("/character edit character:Hans name:{}", "x" * 60, "y" * 61, "60 characters"),
        ("/campaign new name:{}", "x" * 60, "y" * 61, "60 characters"),
        (ADD + " wounds:5 name:Rat count:{}", 497, 498, "500 characters"),
        (ADD + " name:Udo wounds:{}", 999, 1000, OUT_OF_RANGE),
        (ADD + " name:Udo wounds:{}", 1, 0, OUT_OF_RANGE),
        (ADD + " name:Udo profile:W {}", 999, 1000, "1 to 999"),
        (ADD + " name:Udo wounds:5 dex:{}", 100, 101, OUT_OF_RANGE),
        (ADD + " name:Udo wounds:5 int:{}", 0, -1, OUT_OF_RANGE),
        (ADD + " name:Udo wounds:5 profile:WS {}", 100, 101, "0 to 100"),
        ("/test characteristic:I character:Hans modifier:{}", 999, 1000, OUT_OF_RANGE),
        ("/table name:bleeding modifier:{}", -999, -1000, OUT_OF_RANGE),
        ("/gm effect character:Hans changes:WS {}", "+999", "+1000", "±999"),
        ("/gm effect character:Hans note:{}", "x" * 200, "y" * 201, "200 characters"),
        ("/test characteristic:I character:Hans roll:{}", 100, 101, OUT_OF_RANGE),
        ("/rest days:{}", 365, 366, OUT_OF_RANGE),
        ("/rest weeks:52 days:1 hours:{}", 0, 1, "365 days"),
        ("/advance days:365 minutes:{}", 0, 1, "365 days"),
        ("/round count:{}", 365 * 8640, 365 * 8640 + 1, OUT_OF_RANGE),
        ("/heal potion amount:{}", "100D6", "101D6", "100 dice"),
        ("/heal potion amount:50D6+{}", "50D4", "51D4", "100 dice"),
    ],
    ids=lambda value: str(value)[-24:],
)
async def test_a_limit(gm, line, last, too_far, reason):
    await gm("/damage wounds:1 character:Hans")
    if reason is OUT_OF_RANGE:
        with pytest.raises(simcord.SetupError):
            await gm.tries(line.format(too_far))
    else:
        await gm.is_refused(line.format(too_far), because=reason)
    await gm(line.format(last))


async def test_an_import_may_be_8_mib_and_no_more(gm):
    data = await gm.export()
    assert "8 MiB" in await gm.imports(data.ljust(8 * MIB + 1))
    assert not (await gm.imports(data.ljust(8 * MIB))).refused


async def crowd(gm, name_of):
    """Five hundred copies of Hans as he now is."""
    state = await gm.state()
    hans = state["characters"][0]
    state["characters"] = [hans | {"id": id, "name": name_of(id)} for id in range(1, 501)]
    assert (await gm.imports(state)).changed
    return [each["name"] for each in state["characters"]]


@pytest.mark.parametrize(
    "line",
    [
        "/damage wounds:99 character:Hans location:head",
        "/gm effect character:Hans changes:M+1 S+1 T+1 I+1 A+1 WS+1 BS+1 Ld+1 Cl+1 WP+1",
        "/gm effect character:Hans note:" + WIDEST * 200,
    ],
    ids=["criticals", "changes", "notes"],
)
async def test_an_export_at_the_limits_can_be_imported(gm, line):
    await gm("/campaign settings pools:distributed")
    assert any([(await gm.tries(line)).is_refusal("can hold no more") for _ in range(100)])
    await gm("/status character:Hans")
    await crowd(gm, lambda id: str(id).rjust(60, WIDEST))
    assert len(await gm.export()) <= 8 * MIB


def odd_name(id):
    return f"{id:03}{ODD[id % len(ODD)]}"[:60].strip()


async def test_a_full_campaign_of_odd_names_fits_every_card_and_reports_every_death(table, gm):
    await gm("/character edit character:Hans skills:Heal Wounds, Surgery", "/injury kind:bleeding character:Hans")
    names = await crowd(gm, odd_name)
    await gm.is_refused(f"{ADD} wounds:5 name:Udo", because="500")
    assert len(await gm.suggestions("/status", "character")) == 25
    preview = await gm.press(await gm("/treat bleeding"), names[0])
    assert max(len(control.get("options", [])) for control in preview.controls) == 25
    await gm("/party live:True")
    pages = [await gm("/party")]
    while pages[-1].offers(PARTY_PAGE.where(first=bool)):
        pages.append(await gm.press(pages[-1], PARTY_PAGE.where(first=bool)))
    listed = "".join(page.text for page in pages)
    assert all(name in listed for name in names)
    table.dice.share = 0.99
    report = await gm.press(await gm("/rest"), CONFIRM)
    assert all(name in report.text for name in names)
    await gm("/history", "/undo", "/redo", "/gm secrets")


async def test_random_play_among_five_hundred_fits_discord(gm):
    await gm(f"{ADD} wounds:9 count:450", name="*" * 56)
    await gm("/character add name:Goblin count:40 wounds:5 toughness:2")
    assert sum([reply.changed async for reply in play([gm], random.Random(5), 30, [*CHANGES[6:], *VIEWS])]) > 5


@pytest.mark.parametrize("words", ODD, ids=range(len(ODD)))
async def test_names_and_notes_stay_text(gm, words):
    async def check(reply):
        assert words in reply.text
        assert not re.search(r"(?<!\\)(<@1>|<#1>|<t:1:|@everyone|\]\(|://|\|\||~~|_i_|\*\*\*)", reply.markdown), (
            reply.markdown
        )

    await check(await gm("/campaign new", name=words))
    await check(await gm("/campaign delete"))
    await check(await gm.is_refused("/campaign new name:Again", because="already"))
    await gm(f"{ADD} name:Hans wounds:8")
    await check(await gm.is_refused("/status", because="Nobody is called", character=words))
    await check(await gm(f"{ADD} wounds:6 dex:61 int:55 skills:Heal Wounds, Surgery", name=words))
    await check(await gm.is_refused(f"{ADD} wounds:6", because="already someone called", name=words))
    await check(await gm("/gm effect character:Hans hours:1", note=words))
    await check(await gm("/injury kind:broken character:Hans location:left leg", note=words))
    for line in ("/treat first-aid", "/treat fracture", "/treat fracture roll:70 secret:True", "/gm secrets"):
        await check(await gm(line))
    await check(await gm("/care patient:Hans", carer=words))
    for line in ("/status character:Hans", "/rest days:2", "/party"):
        await check(await gm(line))
    await check(await gm("/character edit profile:S 1", character=words))
    await check(await gm("/hit character:Hans bonus:-9", attacker=words))
    await check(await gm("/gm set character:Hans wounds:8", "/gm effect character:Hans loses:1 rounds:1", note=words))
    for line in ("/damage wounds:0 character:party", "/aftermath", "/round"):
        await check(await gm(line))
    for line in ("/hit damage:20 location:left arm", "/injury kind:severed", "/test characteristic:T", "/status"):
        await check(await gm(line, character=words))
    await check(warning := await gm("/rest"))
    await check(await gm.press(warning, CONFIRM))
    for line in ("/fate", "/history", "/character edit fate:1", "/gm set fate:2", "/character remove"):
        await check(await gm(line, character=words))
    await check(await gm("/injury kind:fatal character:Hans", note=words))
    await check(await gm("/undo"))


async def test_nobody_is_ever_pinged(table):
    assert table.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_a_server_has_25_channel_campaigns_and_a_campaign_25_gms(gm):
    guild = gm.channel.guild
    started = [await gm.at(guild.create_text_channel("other")).tries("/campaign new name:Other") for _ in range(26)]
    named = [await gm.tries("/campaign gm", role=guild.create_role("GM")) for _ in range(26)]
    for replies in (started, named):
        assert [reply.refused for reply in replies] == [False] * 25 + [True]
        assert "25" in replies[-1]


async def test_a_report_too_long_for_discord_loses_nobody(gm):
    names = [f"Soldier {number:03} of the Averland foot" for number in range(200)]
    await gm("/damage wounds:4 character:Erich")
    state = await gm.state()
    state["characters"] = [state["characters"][2] | {"id": id, "name": name} for id, name in enumerate(names, 1)]
    await gm.imports(state)
    report = await gm("/rest days:2")
    whole = report.text + "".join(map(bytes.decode, report.files.values()))
    assert all(name in whole for name in names)
