"""Tests against a characteristic, and the migraines, faints and locked joints that a test can trigger."""

from msgspec.structs import replace

from rules.body import ARMS, LEGS, Location
from rules.campaign.character import Character
from rules.campaign.conditions import Blackout, Effect
from rules.campaign.current import current
from rules.campaign.effects import EffectKind
from rules.dice import D4, D10, Formula, Roll
from rules.errors import Refusal
from rules.events import Began, Fainted, Modifier, Purpose, Tested
from rules.gametime import HOUR, TURN
from rules.profile import SMALL, TESTABLE, Stat
from rules.scene import Scene

MENTAL = (Stat.LD, Stat.INT, Stat.CL, Stat.WP, Stat.FEL)
_LIMBS_BY_STAT = {Stat.I: LEGS, Stat.DEX: ARMS}
MIGRAINE_HOURS, LOCKED_HOURS = D10, D4
# Low blood pressure needs a test failed by more than the first figure. A locking joint needs at least the second.
FAINTS_PAST, LOCKS_AT = 30, 30


def discretion(modifier: int, label: str = "GM's discretion") -> tuple[Modifier, ...]:
    return (Modifier(label, modifier),) if modifier else ()


def take_test(
    scene: Scene,
    tester: Character,
    stat: Stat,
    modifiers: tuple[Modifier, ...] = (),
    *,
    roll: int | None = None,
    purpose: Purpose = Purpose.TEST,
    patient: Character | None = None,
) -> Tested:
    """Roll and log a test, and trigger any lasting effects. With a `patient`, it is logged under the patient."""
    test = roll_test(scene, tester, stat, modifiers, roll=roll, purpose=purpose)
    scene.record(patient or tester, test)
    # A healer's unexplained migraine would reveal that a hidden patient exists.
    if not (patient and patient.hidden):
        trigger_lasting_effects(scene, tester, stat, margin=test.margin)
    return test


def roll_test(
    scene: Scene, tester: Character, stat: Stat, modifiers: tuple[Modifier, ...], *, roll: int | None, purpose: Purpose
) -> Tested:
    """Roll a test against the current value, without logging it or triggering lasting effects."""
    tester.require_alive()
    if stat not in TESTABLE:
        raise Refusal(f"Nothing is tested against {stat}. Test one of {', '.join(TESTABLE)}.")
    value = current(tester, stat) * (10 if stat in SMALL else 1)
    return Tested(
        purpose=purpose,
        tester=tester.name,
        stat=stat,
        value=value,
        modifiers=modifiers,
        target=value + sum(modifier.value for modifier in modifiers),
        roll=scene.d100(roll, cause=f"{purpose} {stat}"),
        veiled=tester.veiled,
    )


def trigger_lasting_effects(scene: Scene, tester: Character, stat: Stat, margin: int) -> None:
    if stat in MENTAL and tester.effect(EffectKind.MIGRAINES):
        _suffer_for_hours(scene, tester, EffectKind.MIGRAINE_ATTACK, hours=MIGRAINE_HOURS)
    if stat is Stat.CL and margin < -FAINTS_PAST and tester.effect(EffectKind.LOW_BLOOD_PRESSURE):
        out, groggy = scene.roll(D4), scene.roll(D10)
        faint = Blackout(starts=scene.now, ends=scene.now + out.total * TURN, groggy_for=groggy.total * TURN)
        tester.add(faint)
        scene.record(tester, Fainted(out, groggy))
    if margin <= -LOCKS_AT:
        for limb in _LIMBS_BY_STAT.get(stat, ()):
            if tester.effect(EffectKind.LOCKING, limb):
                _suffer_for_hours(scene, tester, EffectKind.LOCKED, hours=LOCKED_HOURS, limb=limb)


def after_mental_test(tester: Character) -> Character:
    """A copy of the tester with the migraine that a test would bring on, for working out a second test's odds."""
    if not tester.effect(EffectKind.MIGRAINES) or tester.effect(EffectKind.MIGRAINE_ATTACK):
        return tester
    return replace(tester, effects=[*tester.effects, Effect(EffectKind.MIGRAINE_ATTACK)])


def _suffer_for_hours(
    scene: Scene, character: Character, kind: EffectKind, hours: Formula, limb: Location | None = None
) -> None:
    roll = scene.roll(hours)
    suffer(scene, character, Effect(kind, limb, starts=scene.now, ends=scene.now + roll.total * HOUR), roll=roll)


def suffer(scene: Scene, character: Character, attack: Effect, roll: Roll | None = None) -> None:
    """Start a temporary effect. If one of the same kind is running, keep whichever ends later."""
    running = character.effect(attack.kind, attack.location)
    if not running:
        scene.begin(character, attack, roll)
    elif running.ends and attack.ends and running.ends < attack.ends:
        # Replace it, so that a Fate Point can restore the original if a critical's test triggered this.
        character.remove(running)
        scene.begin(character, replace(running, ends=attack.ends), roll)
    else:
        scene.record(character, Began(running, roll))
