"""Every kind of condition, through everything that handles one. A new kind fails here until it has a sample."""

import re
from typing import NamedTuple, get_args

import pytest

from rules.campaign import conditions
from rules.campaign.conditions import Complication, ComplicationKind, Condition, Effect
from rules.campaign.effects import EffectKind
from rules.profile import SMALL, TESTABLE
from tests.bot.buttons import CONFIRM, SPEND_FATE

STATUS = "/status character:Hans"
BLEEDING = "/injury kind:bleeding character:Hans", "/treat staunch roll:1"
BROKEN = "/injury kind:broken character:Hans location:left leg"
SEVERED = "/injury kind:severed character:Hans location:left arm"
FAINTS = "/gm effect character:Hans kind:low blood pressure", "/test characteristic:Cl character:Hans roll:99"


class Sample(NamedTuple):
    """How the GM brings it about, and what the book says of it. An operation's net modifier is +63."""

    commands: tuple
    words: str
    # How it changes Hans's profile, as `/status` writes that.
    penalty: str = ""
    has_clock: bool = True
    outlasts_fate: bool = True
    hinders: bool = False
    for_good: bool = False


def old_injury(kind, words, penalty="", location=None):
    command = f"/gm effect character:Hans kind:{kind}" + (f" location:{location}" if location else "")
    return Sample((command,), words, penalty=penalty, has_clock=False, for_good=True)


def set_off(kind, stat, words, penalty):
    commands = f"/gm effect character:Hans kind:{kind}", f"/test characteristic:{stat} character:Hans roll:99"
    return Sample(commands, words, penalty=penalty, hinders=True)


SAMPLES = {
    conditions.UnnamedCritical: Sample(
        ("/damage wounds:9 character:Hans",), "not yet resolved", has_clock=False, hinders=True
    ),
    conditions.MinorCritical: Sample(
        ("/injury kind:none character:Hans",), "critical, needs first aid", has_clock=False, outlasts_fate=False
    ),
    conditions.Bleeding: Sample(BLEEDING, "bleeding", outlasts_fate=False),
    conditions.Fracture: Sample((BROKEN,), "broken", penalty="M 4 → 2"),
    conditions.Condemned: Sample(
        (BROKEN, "/treat fracture roll:1 modifier:-50", "/advance hours:4"),
        "must come off",
        penalty="M 4 → 2",
        has_clock=False,
    ),
    conditions.OtherInjury: Sample(
        ("/critical character:Hans result:7 location:head",), "injury (scalp)", penalty="WS 41 → 31", has_clock=False
    ),
    conditions.Infection: Sample(("/gm effect character:Hans kind:infection",), "infected", has_clock=False),
    conditions.Sleep: Sample((*BLEEDING, "/treat bleeding roll:80"), "asleep", outlasts_fate=False, hinders=True),
    conditions.Coma: Sample((*BLEEDING, "/treat bleeding roll:1"), "coma", outlasts_fate=False, hinders=True),
    conditions.Convalescence: Sample(
        (SEVERED, "/treat amputation bleeding_roll:80 roll:80", "/advance hours:26"), "convalesc", outlasts_fate=False
    ),
    conditions.Strapping: Sample((BROKEN, "/treat fracture roll:60"), "strapped", penalty="M 4 → 2"),
    conditions.Blackout: Sample(
        ("/gm set character:Hans conscious:False",), "unconscious", outlasts_fate=False, hinders=True
    ),
    conditions.Stun: Sample(
        ("/critical character:Hans result:4 location:left leg",),
        "M and I halved",
        penalty="I 35 → 17",
        outlasts_fate=False,
        hinders=True,
    ),
    conditions.Weakness: Sample(
        ("/critical character:Hans result:11 location:body", "/treat other roll:1"), "weakened", penalty="WS 41 → 20"
    ),
    ComplicationKind.INTERNAL_BLEEDING: Sample(
        (*BLEEDING, "/treat bleeding roll:1 modifier:-50"), "bleeds inside", outlasts_fate=False
    ),
    ComplicationKind.GANGRENE: Sample(
        (BROKEN, "/treat fracture roll:1 modifier:-50"), "festering", outlasts_fate=False
    ),
    ComplicationKind.INFECTION: Sample((*BLEEDING, "/treat bleeding roll:37"), "brewing"),
    ComplicationKind.STUMP_INFECTION: Sample((SEVERED, "/treat amputation bleeding_roll:80 roll:30"), "brewing"),
    EffectKind.MIGRAINES: old_injury("migraines", "migraines"),
    EffectKind.LOW_BLOOD_PRESSURE: old_injury("low blood pressure", "low blood pressure"),
    EffectKind.CLOT: old_injury("clot on the lung", "clot", penalty="I 35 → 25"),
    EffectKind.LOST_EYE: old_injury("lost eye", "eye", penalty="BS 30 → 10"),
    EffectKind.BRAIN_DAMAGE: old_injury("brain damage", "brain damage", penalty="Fel 26 → 16"),
    EffectKind.COLLAPSED_LUNG: old_injury("collapsed lung", "collapsed lung", penalty="T 5 → 4"),
    EffectKind.PARALYSED: old_injury("paralysed", "paralysed", penalty="M 4 → 1"),
    EffectKind.LOCKING: old_injury("locking joint", "locks", location="left leg"),
    EffectKind.STIFF: old_injury("stiff limb", "stiff", penalty="WS 41 → 31", location="right arm"),
    EffectKind.DISABLED: old_injury("disabled limb", "disabled", penalty="I 35 → 15", location="left leg"),
    EffectKind.USELESS: old_injury("useless limb", "useless", penalty="Dex 31 → 15", location="left arm"),
    EffectKind.MISSING: old_injury("missing limb", "missing", penalty="I 35 → 15", location="left leg"),
    EffectKind.OLD_BREAK: old_injury("old break", "old break", location="left leg"),
    EffectKind.MIGRAINE_ATTACK: set_off("migraines", "Int", words="migraine attack", penalty="Ld 27 → 22"),
    EffectKind.LOCKED: set_off("locking joint location:left leg", "I", words="locked", penalty="I 35 → 25"),
    EffectKind.GROGGY: Sample((*FAINTS, "/advance minutes:3"), "groggy", penalty="S 4 → 3", hinders=True),
    EffectKind.CUSTOM: Sample(
        ("/gm effect character:Hans note:Cursed changes:WP -7 hours:1",), "Cursed", penalty="WP 30 → 23", hinders=True
    ),
}
KINDS = [
    *(kind for kind in get_args(Condition) if kind not in (Effect, Complication)),
    *ComplicationKind,
    *EffectKind,
]


def kind_of(condition):
    if isinstance(condition, Effect):
        return condition.kind
    return condition.what if isinstance(condition, Complication) else type(condition)


async def hans_has(table, kind):
    """As it is on the disk."""
    (hosted,) = (await table.on_disk(table.gm.channel.guild.id)).campaigns.values()
    hans, *_ = hosted.campaign.characters.values()
    return any(kind_of(condition) is kind for condition in hans.conditions)


async def check_saving(gm):
    status, exported = await gm(STATUS), await gm.state()
    assert (await gm.imports(exported)).changed
    assert await gm.state() == exported
    assert (await gm(STATUS)).text == status.text


async def check_cards(gm, owner, kind, sample):
    status = await owner("/status")
    assert sample.words in status
    assert sample.penalty in status
    assert status.text == (await gm(STATUS)).text
    # An old break matters only to a surgeon.
    assert (sample.words in await owner("/party")) == (kind is not EffectKind.OLD_BREAK)
    next_round = await gm("/round")
    if sample.hinders:
        assert sample.words in next_round
    elif sample.penalty and not sample.for_good:
        assert "Hans" in next_round
    report = await gm("/undo", "/advance minutes:1")
    if report.offers(CONFIRM):
        report = await gm.press(report, CONFIRM)
    assert (sample.words in report) == (not sample.for_good and kind is not conditions.Stun)
    await gm("/undo")


async def check_rolls_use_what_is_shown(owner):
    status = await owner("/status")
    profile = status.text.partition("\nProfile\n")[2]
    for stat in TESTABLE:
        shown = int(re.search(rf"\b{stat} (?:\d+ → )?(\d+)", profile)[1])
        card = await owner(f"/test characteristic:{stat} roll:1")
        assert f"against {10 * shown if stat in SMALL else shown} " in card
        if "migraine attack" in card:
            await owner.table.gm("/undo")


async def check_fate(table, kind, sample):
    death = await table.gm(
        "/gm effect character:Hans note:Doom fatal:True hours:1", "/gm clock character:Hans clock:Doom hours:0"
    )
    await table.owner.press(death, SPEND_FATE)
    assert await hans_has(table, kind) == sample.outlasts_fate
    await table.gm("/undo", "/undo", "/undo")


async def check_overruling(table, kind, sample):
    gm = table.gm
    (name,) = await gm.suggestions("/gm clear character:Hans", "what", sample.words)
    assert (name in await gm.suggestions("/gm clock character:Hans", "clock")) == sample.has_clock
    if sample.has_clock:
        assert "9 hours" in await gm("/gm clock character:Hans hours:9", clock=name)
        await gm("/gm clock character:Hans hours:0", clock=name)
        assert not await hans_has(table, kind) or "Dead" in await gm(STATUS)
        await gm("/undo")
    await gm("/gm clear character:Hans", what=name)
    assert not await hans_has(table, kind)
    assert sample.words not in await gm(STATUS)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__ if isinstance(kind, type) else kind.name)
async def test_a_condition_is_saved_shown_counted_and_ended(table, gm, owner, kind):
    sample, table.dice.share = SAMPLES[kind], 0.5
    await gm(*sample.commands)
    assert await hans_has(table, kind)
    await check_cards(gm, owner, kind=kind, sample=sample)
    await check_rolls_use_what_is_shown(owner)
    await check_fate(table, kind, sample)
    await check_saving(gm)
    await check_overruling(table, kind, sample)


@pytest.mark.parametrize("kind", list(ComplicationKind))
async def test_a_secret_complication_is_for_the_gm_alone(table, gm, owner, kind):
    *injury, operation = SAMPLES[kind].commands
    words = SAMPLES[kind].words
    await gm(*injury, f"{operation} secret:True")
    assert await hans_has(table, kind)
    assert words in await gm(f"{STATUS} private:True")
    for line in ("/status private:True", "/party", "/history"):
        assert words not in await owner(line)
    for line in (STATUS, "/round", "/aftermath"):
        assert words not in (await gm(line)).public
