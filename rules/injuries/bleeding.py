"""W lost round by round, to open wounds and to the GM's effects, and the sudden death that it risks."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from rules.campaign.character import Character, Pool
from rules.campaign.conditions import Bleeding, Condition, Effect
from rules.campaign.death import Cause
from rules.dice import Formula, formula
from rules.events import Bled, Staunched
from rules.gametime import ROUND
from rules.scene import Scene
from rules.tables.criticals import MOST_VALUE, deadly_from
from rules.wounds import kill, wound


class Drain(NamedTuple):
    cause: Bleeding | Effect
    loss: Formula


def open_wounds(character: Character) -> list[Bleeding]:
    """The wounds not yet staunched, the deadliest first: a countdown, then the fastest loss."""
    wounds = [injury for injury in character.injuries if isinstance(injury, Bleeding) and not injury.staunched]
    return sorted(wounds, key=lambda each: (not each.kills_at, each.kills_at or 0, -formula(each.loss or "0").highest))


def staunch(scene: Scene, patient: Character, bleeding: Bleeding) -> None:
    bleeding.staunched, bleeding.kills_at = True, None
    bleeding.tried_by, bleeding.tried_at = [], 0
    scene.record(patient, Staunched(bleeding))


def drains(character: Character) -> list[Drain]:
    """All that costs them W each round."""
    found = [Drain(each, formula(each.loss)) for each in open_wounds(character) if each.loss]
    return found + [Drain(each, formula(each.loses)) for each in character.effects if each.loses]


def is_bleeding_or_drained(character: Character) -> bool:
    """Whether the next round could cost them W or their life. A cut artery drains nothing, and still counts."""
    return bool(open_wounds(character) or drains(character))


def _by_pool(character: Character) -> list[tuple[Pool, list[Drain]]]:
    """Each pool that is being drained, with what drains it."""
    every, drained = drains(character), []
    for pool in character.pools:
        if found := [drain for drain in every if character.pool_at(drain.cause.location) is pool]:
            drained.append((pool, found))
    return drained


def pools_at_risk(character: Character) -> list[Pool]:
    """The pools that the next round could take below 0, and so bring a roll for sudden death."""
    return [pool for pool, found in _by_pool(character) if sum(each.loss.highest for each in found) > pool.wounds]


def bleed(scene: Scene, character: Character, typed_roll: int | None = None) -> None:
    """Lose one round's W. All that drains the same pool adds up to one excess."""
    for pool, found in _by_pool(character):
        losses = tuple((each.cause, scene.roll(each.loss, cause=str(each.cause.id))) for each in found)
        loss = sum(max(0, roll.total) for _, roll in losses)
        if not loss:
            continue
        excess = max(0, loss - pool.wounds)
        change = wound(character, pool, loss)
        roll = scene.d100(typed_roll, cause=f"sudden death {pool.location}") if excess else None
        scene.record(character, Bled(losses=losses, change=change, excess=excess, roll=roll))
        if roll and roll.total >= deadly_from(excess):
            killer = found[0].cause
            if isinstance(killer, Effect):
                kill(scene, character, Cause.HAZARD, location=killer.location, note=killer.note)
            else:
                kill(scene, character, Cause.BLOOD_LOSS, location=killer.location)
            return


def kills_at(condition: Condition) -> int | None:
    """When it will kill, as far as anyone knows, if nothing is done."""
    deadly = isinstance(condition, Bleeding) or (isinstance(condition, Effect) and condition.fatal)
    return condition.due_at if deadly else None


def chance_of_dying_next_round(character: Character, now: int) -> Fraction:
    if any(at and at <= now + ROUND for at in map(kills_at, character.conditions)):
        return Fraction(1)
    lives = out_of = 1
    for pool, found in _by_pool(character):
        ways = Counter({0: 1})
        for drain in found:
            ways = _added(ways, drain.loss.ways(), most=pool.wounds + MOST_VALUE)
        safe_faces = sum(many * (deadly_from(loss - pool.wounds) - 1) for loss, many in ways.items())
        lives, out_of = lives * safe_faces, out_of * 100 * ways.total()
    return Fraction(out_of - lives, out_of)


def _added(totals: Counter[int], losses: Counter[int], most: int) -> Counter[int]:
    """The ways to each total after one more loss. All totals from `most` up are counted as that."""
    sums: Counter[int] = Counter()
    for loss, ways in losses.items():
        for total, many in totals.items():
            sums[min(most, total + max(0, loss))] += many * ways
    return sums
