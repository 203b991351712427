"""Two named foes who differ in every figure must look the same to the players."""

import re

import pytest

from tests.bot.buttons import FOES_ATTACK, GM_SCREEN, ROLL, SPEND_FATE, TAKE_IT

FOES = [
    "profile:WS 67, BS 41, S 4, T 4, W 83, I 20, A 2, Dex 61, Int 58, Cl 44 armour:mail shirt weapons:halberd fate:3"
    " skills:Heal Wounds, Surgery, Dodge Blow",
    "profile:WS 52, BS 77, S 6, T 2, W 47, I 9, A 3, Dex 66, Int 53, Cl 91 armour:3 weapons:axe"
    " skills:Heal Wounds, Surgery, Acrobatics",
]
VIEWS = ["/status character:Knud", "/status character:Knud private:True", "/party", "/fight", "/history"]
BLEEDING = "/injury kind:bleeding character:Knud location:body bleeding:D4 critical:2"
# Who types what, with the dice for the first foe and for the second, chosen so that the outcomes agree.
# In `{one|other}`, each foe gets its own text.
PLAYS = {
    "a blow": [
        ("owner", "/hit damage:16 character:Knud location:head"),
        ("owner", "/hit character:Knud", [3, 50], [3, 50]),
    ],
    "plain damage, a fall and magic": [
        ("gm", "/damage wounds:30 character:Knud location:body"),
        ("gm", "/fall yards:4 character:Knud", [1], [4]),
        ("owner", "/heal potion character:Knud", [1, 1], [1, 1]),
        ("gm", "/rest days:2"),
    ],
    "an attack on it": [("owner", "/attack target:Knud roll:6", [100, 5], [5])],
    "a stun": [("owner", "/attack target:Knud roll:6 stun:True", [100, 5, 1], [5, 1])],
    "its attack": [
        ("gm", "/attack target:Erich attacker:Knud", [6, 1], [6, 1]),
        ("gm", "/attack target:Hans attacker:Knud", [60], [70]),
    ],
    "its waiting hit": [("gm", "/attack target:Hans attacker:Knud", [6], [6]), ("gm", "/round", [5], [5])],
    "its rolled blow": [("owner", "/hit attacker:Knud character:Hans location:body", [2], [2])],
    "a test": [("gm", "/test characteristic:Cl character:Knud", [44], [90])],
    "a critical": [("gm", "/critical character:Knud result:12 location:body", [1], [1]), ("gm", "/round")],
    "bleeding": [("gm", BLEEDING), ("gm", "/gm set character:Knud wounds:1 fate:1"), ("gm", "/round", [1], [2, 1])],
    "an operation on it": [
        ("gm", BLEEDING),
        ("owner", "/status"),
        ("bystander", "/treat bleeding patient:Knud"),
        ("gm", "/treat bleeding patient:Knud healer:Erich", None, None),
        ("gm", "/treat bleeding patient:Knud roll:95"),
    ],
    "a coma": [("gm", BLEEDING), ("gm", "/treat bleeding patient:Knud roll:22"), ("gm", "/rest days:3")],
    "its treatments": [
        ("gm", "/damage wounds:3 character:Hans"),
        ("gm", "/treat first-aid healer:Knud", [55, 1], [2, 1]),
        ("gm", "/injury kind:bleeding character:Greta"),
        ("gm", "/treat bleeding healer:Knud", None, None),
        ("gm", "/treat bleeding healer:Knud roll:90"),
    ],
    "a critical's value and odds": [
        ("gm", "/gm set character:Knud wounds:0"),
        ("owner", "/hit damage:9 character:Knud location:left arm"),
        ("gm", "/critical"),
        ("gm", "/critical character:Knud result:9"),
        ("owner", "/hit damage:9 character:Knud location:body"),
        ("gm", "/critical character:Knud sudden_death:True", [1], [2]),
    ],
    "its weapon and reloading": [
        ("gm", "/attack target:Hans attacker:Knud weapon:{crossbow|sling} roll:99"),
        ("gm", "/round"),
    ],
    "the aftermath of its death": [("gm", "/injury kind:fatal character:Knud"), ("gm", "/aftermath")],
    "its death": [("gm", "/injury kind:fatal character:Knud"), ("gm", "/round"), ("gm", "/fate character:Knud")],
    "an edit and its undo": [("gm", "/character edit character:Knud profile:T +1"), ("gm", "/undo")],
    "an edit of all its sheet, with another's": [
        (
            "gm",
            "/character edit character:Knud name:Knud {wounds:20 fate:2 weapons:axe|wounds:30 weapons:bow, 9 arrows}",
        ),
        ("gm", "/character edit character:Knud, Erich armour:+shield skills:+Dodge Blow side:foe"),
    ],
    "its care of another": [
        ("gm", "/character edit character:Knud skills:{-Heal Wounds, -Surgery, +Cure Disease|+Cure Disease}"),
        ("gm", "/damage wounds:3 character:Hans"),
        ("gm", "/care patient:Hans carer:Knud"),
        ("gm", "/status character:Hans"),
    ],
    "being sent away": [
        ("gm", "/damage wounds:9 character:Knud"),
        ("gm", "/character edit character:Knud side:away"),
        ("gm", "/care patient:Knud carer:Erich"),
        ("gm", "/injury kind:fatal character:Knud"),
    ],
    "six pools": [
        ("gm", "/damage wounds:30 character:Knud"),
        ("gm", "/campaign settings pools:distributed shock:stagger"),
        ("owner", "/hit damage:30 character:Knud location:head", [], [1]),
    ],
}


async def seen_by_players(table, which, play):
    table.gm, table.owner, table.bystander = table.new_server()
    await table.seat_party()
    replies = [(await table.gm(f"/character add name:Knud side:foe {FOES[which]}")).public]
    for role, line, *dice in play:
        table.dice.share = 0.5
        line = re.sub(r"{(.*)\|(.*)}", rf"\{which + 1}", line)
        reply = await getattr(table, role).tries(line, dice=(dice and dice[which]) or ())
        assert not reply.refused, (line, reply)
        replies.append(reply.public if role == "gm" else reply)
        replies += [await table.owner.tries(view) for view in VIEWS]
    return [(re.sub(r"<[@t][^>]*>", "", each.text), each.labels, each.options, each.files) for each in replies]


@pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)
async def test_two_different_foes_look_the_same(table, play):
    first, second = [await seen_by_players(table, which, play) for which in (0, 1)]
    for one, other in zip(first, second, strict=True):
        assert one == other


@pytest.fixture
async def knud(gm):
    await gm(f"/character add name:Knud side:foe {FOES[0]}")


async def test_the_gm_sees_everything_in_private(gm, owner, knud):
    assert "Damage 16 to the head · 🟡 Lightly wounded" in await owner("/hit damage:16 character:Knud location:head")
    status, history = await gm("/status character:Knud"), await gm("/history")
    assert status.private and all(words in status for words in ("71/83 W", "WS 67", "Fate 3", "Halberd"))
    assert history.private and "Damage 16 - T 4 = 12" in history


async def test_the_veil_lifts_when_it_joins_the_party(gm, owner, knud):
    assert "WS 67" in await gm("/character edit character:Knud side:away", "/status character:Knud")
    assert "WS 67" not in await owner("/status character:Knud")
    await gm("/character edit character:Knud side:party", "/character edit character:Knud side:away")
    assert "WS 67" in await owner("/status character:Knud")


async def test_only_the_gm_resolves_its_criticals(gm, owner, knud):
    card = await owner("/hit damage:99 character:Knud location:head")
    await owner.cannot_press(card, ROLL, because="Only the GM")
    await owner.is_refused("/critical character:Knud roll:5", because="Only the GM")
    await owner.is_refused("/injury kind:fatal character:Knud", because="Only the GM")
    death = await gm.press(card, ROLL)
    assert death.offers(SPEND_FATE) and not death.public.offers(SPEND_FATE)
    assert (await gm("/status character:Knud")).offers(SPEND_FATE)


async def test_it_never_makes_an_attacker_wait(gm, owner, knud):
    card = await owner.tries("/attack target:Knud roll:6", dice=[20])
    assert card.text.startswith("Knud dodges Hans") and not card.offers(TAKE_IT) and "20" not in card
    assert "20 against" in await gm("/history")


async def test_a_waiting_hit_lands_when_its_victim_becomes_a_foe(gm, knud):
    await gm("/character edit character:Erich profile:WS 30", "/attack target:Erich attacker:Hans roll:6")
    reply = await gm.tries("/character edit character:Erich side:foe", dice=[1])
    assert "Hans hits Erich" in reply.cards[-1].text and "/6 W" not in reply.cards[-1].text


@pytest.mark.parametrize("line", ["/treat first-aid healer:Knud", "/treat bleeding healer:Knud", "/care carer:Knud"])
async def test_a_player_cannot_probe_its_skills(gm, owner, knud, line):
    await gm("/injury kind:bleeding character:Hans")
    refusal = await owner.is_refused(line, because="GM")
    await gm("/character edit character:Knud skills:none profile:Int -")
    assert (await owner.tries(line)).text == refusal.text


@pytest.mark.parametrize("line", ["/damage wounds:4 character:Knud", "/hit damage:9 armour:2 character:Knud"])
async def test_options_that_would_give_a_figure_away_are_answered_in_private_first(gm, knud, line):
    assert [card.private for card in (await gm(line)).cards] == [True, False]


async def test_the_foes_turn_is_offered_until_the_table_has_seen_it_taken(gm, knud):
    card = await gm.press(await gm("/fight"), FOES_ATTACK, dice=[100, 100])
    assert not card.offers(FOES_ATTACK) and (await gm("/round")).offers(FOES_ATTACK)


async def test_after_the_aftermath_a_dead_foe_with_fate_looks_like_one_without(gm, owner, knud):
    await gm("/injury kind:fatal character:Knud", "/aftermath")
    await owner.is_refused("/status character:Knud", because="Nobody is called")
    assert (await gm.press(await gm("/status character:Knud"), SPEND_FATE)).changed


async def test_the_aftermath_offers_to_roll_its_waiting_critical(gm, knud):
    assert (await gm("/damage wounds:85 character:Knud location:head", "/aftermath")).offers(ROLL)


async def test_one_who_is_sent_away_is_not_the_partys_patient(gm, knud):
    await gm("/injury kind:broken character:Knud location:left arm", "/character edit character:Knud side:away")
    assert "broken" in await gm("/status character:Knud") and "broken" not in await gm("/party")
    first = await gm("/rest days:1")
    assert "Knud" not in first and not first.controls
    assert "Day 10" in await gm("/rest days:8")


async def test_a_report_does_not_deny_the_care_that_it_gave(gm, knud):
    await gm("/damage wounds:6 character:Hans", "/character edit character:Hans wounds:60")
    report = await gm("/care patient:Hans carer:Knud", "/rest days:1")
    assert "from care" in report and "no care" not in report


@pytest.mark.parametrize(("roll", "words"), [(1, "· stuns"), (100, "fails to stun")])
async def test_a_stun_says_whether_it_worked(owner, knud, roll, words):
    assert words in await owner.tries("/attack target:Knud roll:6 stun:True", dice=[100, 5, roll])


async def test_the_screen_and_the_foes_turn_tell_the_players_nothing(table):
    seen, told = [], []
    for which, weapon in enumerate(("crossbow", "bow")):
        gm, owner, _ = table.gm, table.owner, table.bystander = table.new_server()
        await table.seat_party()
        table.dice.share = 0.99
        await gm(f"/character add name:Knud side:foe hidden:True {FOES[which]}")
        await gm(
            f"/character edit character:Knud weapons:{weapon}",
            "/character add name:Rat count:1 profile:WS 1, S 1, T 1, W 1",
        )
        replies = [await gm.choose(await gm("/gm secrets"), "Bring in", "Knud")]
        replies += [await gm.press(replies[-1], FOES_ATTACK), await gm("/round")]
        told.append(await gm.press(replies[-1], FOES_ATTACK))
        replies += [await gm.choose(await gm("/gm secrets"), menu, "Knud") for menu in ("Sit out", "Send off")]
        seen.append([(each.public.text, each.public.labels) for each in replies] + [told[-1].public.labels])
        await owner.cannot_press(replies[0], GM_SCREEN, because="Only the GM")
    assert seen[0] == seen[1]
    assert "Knud: reloading" in told[0] and "reloading" not in told[0].public


@pytest.mark.parametrize(
    "line",
    [
        "/test characteristic:WS character:Knud roll:45",
        "/test characteristic:WS character:Knud modifier:10",
        "/hit attacker:Knud character:Hans bonus:2",
        "/hit attacker:Knud character:Hans attack_roll:45",
        "/hit damage:9 character:Knud armour:0",
        "/heal potion character:Knud amount:3",
        "/damage wounds:3 character:Hans, Knud",
        "/attack target:Hans attacker:Knud weapon:dagger",
        "/treat first-aid patient:Hans healer:Knud roll:50",
        "/critical character:Knud value:2",
        "/gm set character:Knud fate:1",
    ],
)
async def test_a_figure_typed_for_it_is_answered_in_private_first(gm, knud, line):
    reply = await gm("/damage wounds:3 character:Hans, Knud", line)
    assert reply.cards[0].private and not re.search(r"\b45\b", reply.public.text)


@pytest.mark.parametrize(
    "line",
    [
        "/hit damage:9 character:Knud attack_roll:45 location:head",
        "/attack target:Knud weapon:dagger roll:99 modifier:10",
        "/heal potion character:Knud",
        "/treat first-aid patient:Knud healer:Erich roll:50",
    ],
)
async def test_a_figure_that_is_about_someone_else_stays_public(gm, knud, line):
    line += " attacker:Hans" if line.startswith("/attack") else ""
    assert not (await gm("/damage wounds:3 character:Knud", line)).cards[0].private


async def test_its_critical_value_is_the_gms_alone(gm, owner, knud):
    seen = [await owner("/damage wounds:100 character:Knud location:body"), await owner("/status character:Knud")]
    assert not any("+17" in each or "%" in str(each.labels) for each in (*seen, await owner("/history character:Knud")))
    assert "critical (+17, body)" in await gm("/gm secrets") and "Critical +17" in await gm("/history")
