"""W lost each round to bleeding or a custom effect, and the risk of sudden death that follows."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.campaign.character import Character, Pool
from rules.campaign.conditions import Bleeding, Condition, Effect
from rules.campaign.death import Cause
from rules.dice import Formula, formula
from rules.events import Bled, Staunched
from rules.gametime import ROUND
from rules.scene import Scene
from rules.tables.criticals import MAX_CRITICAL_VALUE, deadly_from
from rules.wounds import kill, wound

# Losses are saved as text, and would otherwise be parsed again every round.
_cached_formula = lru_cache(maxsize=4096)(formula)


class Drain(NamedTuple):
    """A wound or an effect that costs W each round, and how many."""

    cause: Bleeding | Effect
    loss: Formula

    @property
    def label(self) -> str:
        """The `cause` of its saved rolls. A wound's id is not used, because replaying a hit changes that id."""
        cause = self.cause
        return str(cause.id) if isinstance(cause, Effect) else f"{cause.location} {cause.starts}"


def open_wounds(character: Character) -> list[Bleeding]:
    """The wounds not yet staunched, the deadliest first: a countdown, then the fastest loss."""
    wounds = [injury for injury in character.injuries if isinstance(injury, Bleeding) and not injury.staunched]
    return sorted(
        wounds, key=lambda each: (not each.kills_at, each.kills_at or 0, -_cached_formula(each.loss or "0").highest)
    )


def staunch(scene: Scene, patient: Character, bleeding: Bleeding) -> None:
    bleeding.staunched, bleeding.kills_at = True, None
    bleeding.tried_by, bleeding.tried_at = [], 0
    scene.record(patient, Staunched(bleeding))


def drains(character: Character) -> list[Drain]:
    """Everything that costs them W each round."""
    found = [Drain(each, _cached_formula(each.loss)) for each in open_wounds(character) if each.loss]
    return found + [Drain(each, _cached_formula(each.loses)) for each in character.effects if each.loses]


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
    """Lose one round's W. Losses from the same pool are added up, and bring at most one roll for sudden death."""
    for pool, found in _by_pool(character):
        losses = tuple((each.cause, scene.roll(each.loss, cause=each.label)) for each in found)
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
    """When an untreated bleeding or a fatal effect will kill. Complications are left out, as they may be secret."""
    deadly = isinstance(condition, Bleeding) or (isinstance(condition, Effect) and condition.fatal)
    return condition.due_at if deadly else None


def _runs_out_of_time(character: Character, now: int) -> bool:
    return any(at and at <= now + ROUND for at in map(kills_at, character.conditions))


def may_die_next_round(character: Character, now: int) -> bool:
    return _runs_out_of_time(character, now) or bool(pools_at_risk(character))


def chance_of_dying_next_round(character: Character, now: int) -> Fraction:
    if _runs_out_of_time(character, now):
        return Fraction(1)
    lives = Fraction(1)
    for pool, found in _by_pool(character):
        lives *= _chance_of_surviving(tuple(each.loss for each in found), pool.wounds)
    return 1 - lives


@lru_cache(maxsize=1024)
def _chance_of_surviving(losses: tuple[Formula, ...], wounds: int) -> Fraction:
    if sum(loss.highest for loss in losses) <= wounds:
        return Fraction(1)
    # Any excess of `MAX_CRITICAL_VALUE` or more is certain death, so only smaller totals need counting.
    all_ways = math.prod(sides for loss in losses for sides in loss.dice)
    ways = _ways_to_lose(losses, below=wounds + MAX_CRITICAL_VALUE, all_ways=all_ways)
    ways.append(all_ways - sum(ways))
    safe_faces = sum(many * (deadly_from(total - wounds) - 1) for total, many in enumerate(ways))
    return Fraction(safe_faces, 100 * all_ways)


def _ways_to_lose(losses: tuple[Formula, ...], *, below: int, all_ways: int) -> list[int]:
    """In how many ways these losses add up to 0, 1, 2 and so on. A loss below 0 counts as 0.

    Each distribution is packed into one integer, with `width` bytes for each total. Multiplying two such integers
    convolves them (Kronecker substitution), far faster than nested loops.
    """
    width = all_ways.bit_length() // 8 + 1
    packed, wanted = 1, (1 << 8 * width * below) - 1
    for loss in sorted(losses, key=lambda each: each.highest):
        ways = [0] * (loss.highest + 1)
        for total, many in loss.ways().items():
            ways[max(0, total)] += many
        packed = packed * int.from_bytes(b"".join(many.to_bytes(width, "little") for many in ways), "little") & wanted
    data = packed.to_bytes(width * below, "little")
    return [int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width)]
