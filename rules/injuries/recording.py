"""Turning a critical into injuries, whether the chart gave them or the GM named them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypedDict

from msgspec.structs import replace

from rules.body import LIMBS, Location
from rules.campaign.afflictions import Afflictions
from rules.campaign.character import Character, FreshCritical
from rules.campaign.conditions import (
    Afterwards,
    Bleeding,
    BloodLoss,
    Effect,
    Fracture,
    Injury,
    MinorCritical,
    OtherInjury,
    UnnamedCritical,
)
from rules.campaign.death import Cause
from rules.campaign.effects import EffectKind
from rules.campaign.handicaps import NO_HANDICAP, Handicap
from rules.dice import Roll
from rules.errors import Refusal
from rules.events import Ended
from rules.gametime import DAY, ROUND, WEEK
from rules.injuries.bleeding import staunch
from rules.lasting import begin_afterwards, gain_effect, lose_limb
from rules.scene import Scene
from rules.settling import settle
from rules.tables.criticals import InjuryKind
from rules.wounds import kill, wound

LIMB_INJURIES = (InjuryKind.BROKEN, InjuryKind.DISLOCATED, InjuryKind.SEVERED)
_USUAL_LOSS: dict[InjuryKind, BloodLoss] = {InjuryKind.BLEEDING: "1", InjuryKind.SEVERED: "D4"}

StatedLoss = BloodLoss | Literal["none"]


class Harm(NamedTuple):
    """The result of a critical. If it gives two injuries, `until_treated` and `afterwards` go on the bleeding one."""

    kind: InjuryKind
    location: Location | None
    critical: int
    loss: BloodLoss | None = None
    # Rounds until it kills, unless it is staunched.
    countdown: Roll | None = None
    note: str = ""
    entry: str = ""
    until_treated: Handicap = NO_HANDICAP
    afterwards: Afterwards | None = None


class _InjuryFields(TypedDict):
    """The constructor arguments that all injuries share."""

    id: int
    starts: int
    location: Location | None
    critical: int
    note: str
    entry: str
    until_treated: Handicap
    afterwards: Afterwards | None


def critical_to_name(character: Character, location: Location | None) -> UnnamedCritical | None:
    """The oldest unnamed critical; given a location, the oldest there or else in the same pool."""
    waiting = character.all_of(UnnamedCritical)
    if location:
        pool = character.pool_at(location)
        in_pool = [each for each in waiting if character.pool_at(each.location or location) is pool]
        waiting = [each for each in in_pool if each.location is location] or in_pool
    return waiting[0] if waiting else None


def add_critical(scene: Scene, victim: Character, value: int, location: Location | None) -> UnnamedCritical:
    """Add a critical that has yet to be rolled or named."""
    id = scene.campaign.new_id()
    victim.add(critical := UnnamedCritical(id=id, source=id, starts=scene.now, location=location, critical=value))
    victim.fresh_criticals.append(FreshCritical(id, location, injuries=[id]))
    return critical


def inflict_critical(scene: Scene, victim: Character, value: int, location: Location | None) -> UnnamedCritical:
    """Add a critical without a blow. It empties the pool, as a blow would have."""
    pool = victim.pool_at(location)
    wound(victim, pool, pool.wounds)
    return add_critical(scene, victim, value, location=location)


def record_injury(
    scene: Scene,
    character: Character,
    kind: InjuryKind,
    location: Location | None = None,
    *,
    critical: int | None = None,
    loss: StatedLoss | None = None,
    note: str = "",
    names: UnnamedCritical | None = None,
) -> None:
    """Record the injury that the GM chose for a waiting critical, or for a new one if none is waiting.

    `names` is the critical to resolve. By default it is the one that `critical_to_name` finds.
    """
    character.require_alive()
    unnamed = names or critical_to_name(character, location)
    if unnamed:
        location = location or unnamed.location
    if kind in LIMB_INJURIES:
        location = require_limb(character, location)
    bleeds = _loss_for(kind, loss)
    unnamed = unnamed or inflict_critical(scene, character, critical or 0, location=location)
    harm = Harm(kind, location, unnamed.critical if critical is None else critical, loss=bleeds, note=note)
    with naming(scene, character, unnamed):
        inflict(scene, character, harm)


def _loss_for(kind: InjuryKind, stated: StatedLoss | None) -> BloodLoss | None:
    if stated == "none":
        if kind is InjuryKind.BLEEDING:
            raise Refusal("An injury of kind `bleeding` must bleed. `bleeding:none` is for a severed limb.")
        return None
    if stated and kind in (InjuryKind.NONE, InjuryKind.FATAL):
        raise Refusal(f"An injury of kind `{kind}` does not bleed. Leave out `bleeding`, or use `kind:bleeding`.")
    return stated or _USUAL_LOSS.get(kind)


@contextmanager
def naming(scene: Scene, victim: Character, unnamed: UnnamedCritical) -> Iterator[None]:
    """Replace this critical with the conditions that the block adds, and record the changes so Fate can undo them."""
    scene.campaign.note_harm(victim)
    victim.remove(unnamed)
    before, insanity = Afflictions.of(victim.conditions), victim.insanity
    yield
    brought = [each for each in victim.conditions if not before.has(each)]
    for condition in brought:
        condition.source = unnamed.id
    injuries = [each for each in brought if isinstance(each, Injury)]
    fresh = FreshCritical(
        id=unnamed.id,
        location=unnamed.location,
        injuries=[each.id for each in injuries],
        insanity=victim.insanity - insanity,
        displaced=Afflictions.of(each for each in before.conditions if not victim.has(each)),
    )
    if unnamed.starts >= scene.campaign.world.fight_began:
        victim.fresh_criticals = [*(each for each in victim.fresh_criticals if each.id != unnamed.id), fresh]
    else:
        # It is from an earlier fight, so Fate cannot cancel it. It is now the newest, so it blocks the others too.
        victim.fresh_criticals = []
    if unnamed.mended:
        mend_by_magic(scene, victim, injuries)
    settle(scene, victim)


def mend_by_magic(scene: Scene, victim: Character, injuries: list[Injury]) -> None:
    """Apply healing magic to these injuries. An unresolved critical remembers it, for the injuries that it gives."""
    for injury in injuries:
        if isinstance(injury, Bleeding) and not injury.staunched:
            staunch(scene, victim, injury)
        elif isinstance(injury, MinorCritical):
            victim.remove(injury)
        elif isinstance(injury, UnnamedCritical):
            injury.mended = True


def inflict(scene: Scene, victim: Character, harm: Harm) -> Injury | None:
    """Add the harm's injuries. Returns the one that carries `until_treated`, or None if the victim dies."""
    if harm.kind is InjuryKind.FATAL:
        kill(scene, victim, Cause.CRITICAL, location=harm.location, note=harm.note or harm.entry)
        return None
    deadline = scene.now + DAY
    if harm.kind is InjuryKind.SEVERED:
        lost = lose_limb(victim, harm.location)
        begin_afterwards(scene, victim, lost, wakes=scene.now)
        # If the limb was already bleeding, the earlier deadline still applies.
        deadline = min([deadline, *(each.ends for each in lost if isinstance(each, Bleeding))])
    if not harm.loss and not harm.countdown:
        return _injure(scene, victim, harm)
    if harm.kind not in (InjuryKind.BLEEDING, InjuryKind.SEVERED):
        _injure(scene, victim, harm._replace(until_treated=NO_HANDICAP, afterwards=None))
    stump = harm.kind is InjuryKind.SEVERED
    kills_at = scene.now + harm.countdown.total * ROUND if harm.countdown else None
    bleeding = Bleeding(ends=deadline, loss=harm.loss, stump=stump, kills_at=kills_at, **_injury_fields(scene, harm))
    scene.begin(victim, bleeding, harm.countdown)
    return bleeding


def _injury_fields(scene: Scene, harm: Harm) -> _InjuryFields:
    return _InjuryFields(
        id=scene.campaign.new_id(),
        starts=scene.now,
        location=harm.location,
        critical=harm.critical,
        note=harm.note,
        entry=harm.entry,
        until_treated=harm.until_treated,
        afterwards=harm.afterwards,
    )


def _injure(scene: Scene, victim: Character, harm: Harm) -> Injury:
    """Start the part of the harm that is not bleeding."""
    injury: Injury
    if harm.kind in (InjuryKind.BROKEN, InjuryKind.DISLOCATED):
        facts = _injury_fields(scene, harm._replace(until_treated=replace(harm.until_treated, limb="useless")))
        injury = Fracture(ends=scene.now + WEEK, dislocated=harm.kind is InjuryKind.DISLOCATED, **facts)
        for earlier in victim.all_of(Fracture):
            if earlier.location is harm.location:
                injury = _broken_again(victim, earlier, injury)
    elif harm.kind is InjuryKind.OTHER:
        injury = OtherInjury(**_injury_fields(scene, harm))
    else:
        injury = MinorCritical(**_injury_fields(scene, harm))
    scene.begin(victim, injury)
    return injury


def _broken_again(victim: Character, earlier: Fracture, later: Fracture) -> Fracture:
    """Join two fractures of one limb into one, with the higher Critical Value and the earlier deadline."""
    victim.remove(earlier)
    if not earlier.dislocated and not later.dislocated:
        _add_old_break(victim, earlier.location)
    return replace(
        earlier,
        critical=max(earlier.critical, later.critical),
        ends=min(earlier.ends, later.ends),
        dislocated=earlier.dislocated and later.dislocated,
        note=later.note or earlier.note,
        entry=later.entry or earlier.entry,
        until_treated=later.until_treated if later.until_treated.halves else earlier.until_treated,
    )


def require_limb(character: Character, location: Location | None) -> Location:
    if location is None or location not in LIMBS:
        place = f", not the {location}" if location else ""
        raise Refusal(f"That needs an arm or a leg as its `location`{place}. Ribs or a jaw are `/injury kind:other`.")
    if character.effect(EffectKind.MISSING, location):
        raise Refusal(f"{{}} has no {location} left.", character.name)
    return location


def _add_old_break(character: Character, limb: Location | None) -> None:
    if not character.effect(EffectKind.OLD_BREAK, limb):
        character.add(Effect(EffectKind.OLD_BREAK, limb))


def close_fracture(character: Character, fracture: Fracture) -> None:
    """End a fracture, set or not. After a break, the limb counts as broken before."""
    character.remove(fracture)
    if not fracture.dislocated:
        _add_old_break(character, fracture.location)


def expire_fracture(scene: Scene, character: Character, fracture: Fracture) -> None:
    """Leave the limb useless for good, since nobody set it within the week."""
    close_fracture(character, fracture)
    scene.record(character, Ended(fracture))
    gain_effect(scene, character, EffectKind.USELESS, location=fracture.location)
