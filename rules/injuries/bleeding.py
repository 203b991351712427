"""Blood lost round by round, and the sudden death that it risks."""

from collections import Counter
from fractions import Fraction
from typing import get_args

from rules.campaign.character import Character, Pool
from rules.campaign.conditions import Bleeding, BloodLoss, Cause
from rules.dice import formula
from rules.events import Bled
from rules.scene import Scene
from rules.wounds import kill, wound

_LOSSES = {loss: formula(loss) for loss in get_args(BloodLoss)}
_DEADLY_FROM = (101, 51, 41, 31, 21, 10, 1)


def open_wounds(character: Character) -> list[Bleeding]:
    """Those not yet staunched, the fastest first."""
    wounds = [injury for injury in character.injuries if isinstance(injury, Bleeding) and not injury.staunched]
    return sorted(wounds, key=lambda bleeding: _LOSSES[bleeding.loss].dice, reverse=True)


def _by_pool(character: Character) -> list[tuple[Pool, list[Bleeding]]]:
    wounds = open_wounds(character)
    pairs = [(pool, [each for each in wounds if character.pool_at(each.location) is pool]) for pool in character.pools]
    return [pair for pair in pairs if pair[1]]


def _deadly_from(excess: int) -> int:
    return _DEADLY_FROM[max(0, min(excess, 6))]


def bleed(scene: Scene, character: Character) -> None:
    """One round. Wounds that drain the same pool add up to one excess."""
    for pool, wounds in _by_pool(character):
        losses = tuple(scene.roll(_LOSSES[each.loss]) for each in wounds)
        loss = sum(roll.total for roll in losses)
        excess = max(0, loss - pool.wounds)
        change = wound(character, pool, loss)
        roll = scene.d100() if excess else None
        scene.record(character, Bled(losses, change, excess, _deadly_from(excess) if excess else None, roll))
        if roll and roll.total >= _deadly_from(excess):
            kill(scene, character, Cause.BLOOD_LOSS, wounds[0].location)
            return


def chance_of_bleeding_out(character: Character) -> Fraction:
    """The exact chance of dying in the next round."""
    lives = Fraction(1)
    for pool, wounds in _by_pool(character):
        ways = Counter({0: 1})
        for each in wounds:
            ways = _with_loss(ways, each.loss)
        safe_faces = sum(many * (_deadly_from(loss - pool.wounds) - 1) for loss, many in ways.items())
        lives *= Fraction(safe_faces, 100 * ways.total())
    return 1 - lives


def _with_loss(ways: Counter[int], loss: BloodLoss) -> Counter[int]:
    sums: Counter[int] = Counter()
    for face in range(1, max(_LOSSES[loss].dice, default=1) + 1):
        for total, many in ways.items():
            sums[total + face] += many
    return sums
