"""Resolving a critical, on the chart or by Sudden Death, and the chance that either kills."""

from fractions import Fraction

from msgspec.structs import replace

from rules.body import Location, location_of
from rules.campaign.character import Character, Side
from rules.campaign.conditions import Afterwards, Stun, UnnamedCritical
from rules.campaign.current import current_or_none, missing_limbs
from rules.campaign.effects import EffectKind
from rules.campaign.handicaps import NO_HANDICAP
from rules.checks import take_test
from rules.dice import Roll
from rules.errors import Refusal
from rules.events import ChartRead, Modifier, Purpose, SaveTested, SuddenDeath
from rules.gametime import HOUR, ROUND
from rules.injuries.locating import locate
from rules.injuries.recording import Harm, inflict, inflict_critical, naming
from rules.injuries.shock import knock_out
from rules.lasting import gain_effect, gain_insanity
from rules.scene import Scene
from rules.settling import settle
from rules.tables.criticals import (
    CHART,
    ENTRIES,
    GETTING_UP,
    KEEP_GRIP,
    MUST_FLEE,
    ChartEntry,
    ForRounds,
    InjuryKind,
    Save,
    Stake,
    chart_number,
    deadly_from,
    region_of,
)


def only_sudden_death(victim: Character) -> bool:
    """Whether an earlier critical has made every further one Sudden Death."""
    return any(injury.handicap.sudden_death for injury in victim.injuries)


def chance_of_sudden_death(value: int) -> Fraction:
    return Fraction(101 - deadly_from(max(1, value)), 100)


def chance_of_death(victim: Character, critical: UnnamedCritical) -> Fraction:
    """The chance that rolling this critical kills outright."""
    if only_sudden_death(victim):
        return chance_of_sudden_death(critical.critical)
    places = [critical.location] if critical.location else [location_of(roll) for roll in range(1, 101)]
    numbers = [chart_number(10 * row + 1, critical.critical) for row in range(len(CHART))]
    fatal_rows = {
        place: sum(ENTRIES[region_of(_suffered_at(victim, place))][each].injury is InjuryKind.FATAL for each in numbers)
        for place in set(places)
    }
    return Fraction(sum(fatal_rows[place] for place in places), len(places) * len(numbers))


def _suffered_at(victim: Character, location: Location) -> Location:
    return Location.BODY if location in missing_limbs(victim) else location


def sudden_critical(scene: Scene, victim: Character, value: int, location: Location | None) -> UnnamedCritical:
    """Add an unresolved critical that the GM calls for without a blow."""
    victim.require_alive()
    if location is None and victim.distributed:
        location = locate(scene, victim)
    return inflict_critical(scene, victim, value, location=location)


def resolve_critical(
    scene: Scene,
    victim: Character,
    critical: UnnamedCritical,
    *,
    roll: int | None = None,
    result: int | None = None,
    sudden_death: bool = False,
) -> None:
    """Find what the critical did, and start all that follows. `result` is an entry that the GM has looked up."""
    victim.require_alive()
    if result is not None and (roll is not None or sudden_death):
        raise Refusal("`result` is the entry itself, so it takes no `roll` and no `sudden_death`.")
    by_sudden_death = result is None and (sudden_death or only_sudden_death(victim))
    with naming(scene, victim, critical):
        if by_sudden_death:
            _risk_sudden_death(scene, victim, critical, roll=scene.d100(roll, cause="sudden death"))
        else:
            struck = critical.location or locate(scene, victim)
            die = scene.d100(roll) if result is None else None
            reading = ChartRead(
                number=chart_number(die.total, critical.critical) if die else result or 1,
                struck=struck,
                location=_suffered_at(victim, struck),
                value=critical.critical,
                roll=die,
            )
            scene.record(victim, reading)
            _apply_entry(scene, victim, reading)
        if not victim.death and not victim.extra:
            gain_insanity(scene, victim)


def call_knock_out(scene: Scene, victim: Character, critical: UnnamedCritical) -> None:
    """End a critical from fists as a knock-out, which counts as no critical."""
    victim.require_alive()
    if not critical.from_fists:
        raise Refusal("Only a critical from fists can be called a knock-out.")
    victim.remove(critical)
    victim.fresh_criticals = [each for each in victim.fresh_criticals if each.id != critical.id]
    knock_out(scene, victim)
    settle(scene, victim)


def _risk_sudden_death(scene: Scene, victim: Character, critical: UnnamedCritical, roll: Roll) -> None:
    value = max(1, critical.critical)
    verdict = SuddenDeath(value, roll, kills=roll.total >= deadly_from(value))
    scene.record(victim, verdict)
    kind = InjuryKind.FATAL if verdict.kills else InjuryKind.NONE
    inflict(scene, victim, Harm(kind, critical.location, critical.critical, entry="Sudden Death"))


def _apply_entry(scene: Scene, victim: Character, reading: ChartRead) -> None:
    """Apply one entry of the chart. Its tests come first, so that its own penalties do not affect them."""
    entry = ENTRIES[reading.region][reading.number]
    lost = entry.save.stake if entry.save and _fails(scene, victim, entry.save) else None
    down = entry.down or lost is Stake.FOOTING
    if down:
        _fails(scene, victim, KEEP_GRIP)
    until_treated = NO_HANDICAP if entry.at_most_hours else entry.until_treated
    harm = Harm(
        kind=entry.injury,
        location=reading.location,
        critical=reading.value,
        loss=entry.loss,
        countdown=scene.roll(entry.countdown, cause="countdown") if entry.countdown else None,
        entry=reading.name,
        until_treated=replace(until_treated, sudden_death=True) if entry.sudden_death else until_treated,
        afterwards=_afterwards(scene, entry, brain_damage=lost is Stake.BRAIN),
    )
    injury = inflict(scene, victim, harm)
    if injury and reading.number in MUST_FLEE and victim.side is Side.FOE:
        scene.campaign.enlist(victim).sits_out = True
    if injury and entry.at_most_hours:
        hours = scene.roll(entry.at_most_hours, cause="hours")
        ends = scene.now + hours.total * HOUR
        scene.begin(victim, Stun(starts=scene.now, ends=ends, handicap=entry.until_treated, injury=injury.id), hours)
    _stun(scene, victim, GETTING_UP if down else entry.stuns, location=reading.location)
    lasting = EffectKind.PARALYSED if lost is Stake.SPINE else entry.lasting
    if lasting:
        gain_effect(scene, victim, lasting)


def _fails(scene: Scene, victim: Character, save: Save) -> bool:
    """Take an entry's test, and return whether it failed. If the characteristic was never entered, the GM decides."""
    value, test = current_or_none(victim, save.stat), None
    if value is not None:
        halving = (Modifier("halved", value // 2 - value),) if save.halved else ()
        test = take_test(scene, victim, save.stat, modifiers=halving, purpose=Purpose.SAVE)
    scene.record(victim, SaveTested(save, test))
    return bool(test and not test.passed)


def _afterwards(scene: Scene, entry: ChartEntry, brain_damage: bool) -> Afterwards | None:
    afterwards = Afterwards(
        lasting=EffectKind.BRAIN_DAMAGE if brain_damage else None,
        halved_weeks=scene.roll(entry.halved_weeks, cause="weeks").total if entry.halved_weeks else 0,
        convalescence_weeks=entry.convalescence_weeks,
    )
    return None if afterwards == Afterwards() else afterwards


def _stun(scene: Scene, victim: Character, stuns: tuple[ForRounds, ...], location: Location) -> None:
    """Start an entry's stuns. Two in sequence both start now, and the more severe first one masks the second."""
    ends = scene.now + ROUND  # The blow's own round is not counted.
    for handicap, length in stuns:
        rounds = scene.roll(length, cause="stun")
        ends += rounds.total * ROUND
        stun = Stun(starts=scene.now, ends=ends, handicap=handicap, location=location if handicap.limb else None)
        like = [
            each
            for each in victim.all_of(Stun)
            if (each.handicap, each.location, each.injury) == (handicap, stun.location, None)
        ]
        # Of two identical stuns, keep whichever ends later.
        if all(each.ends < ends for each in like):
            for each in like:
                victim.remove(each)
            scene.begin(victim, stun, rounds)
