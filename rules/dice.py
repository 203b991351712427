"""Dice formulas, and rolls that remember every die."""

import re
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from operator import sub

from msgspec import Struct

from rules.errors import Refusal

Dice = Callable[[int], int]
"""The random source: given a number of sides, it returns the face rolled."""

MAX_DICE = 100
MAX_NUMBER = 999

_TERM = re.compile(r"([+-]?) ?(?:([0-9]*+) ?d ?([0-9]+)|([0-9]+)) ?")


class Roll(Struct, frozen=True, gc=False):
    formula: "Formula"
    faces: tuple[int, ...]
    total: int
    typed: bool = False


class Formula(Struct, frozen=True, gc=False):
    """Dice such as 2D6+1. `dice` has the number of sides of each die, negated if that die is subtracted."""

    text: str
    dice: tuple[int, ...]
    bonus: int

    def roll(self, dice: Dice) -> Roll:
        faces = tuple([dice(sides) if sides > 0 else -dice(-sides) for sides in self.dice])
        return Roll(self, faces, sum(faces) + self.bonus)

    @property
    def highest(self) -> int:
        return self.bonus + sum(max(sides, -1) for sides in self.dice)

    @property
    def lowest(self) -> int:
        return self.bonus + sum(min(sides, 1) for sides in self.dice)

    def chance_above(self, number: int) -> Fraction:
        ways = self.ways()
        return Fraction(sum(many for total, many in ways.items() if total > number), ways.total())

    def ways(self) -> Counter[int]:
        """The number of ways to roll each total."""
        ways = [1]
        for sides in map(abs, self.dice):
            # Adding a die turns each count into a sliding-window sum of the old counts, taken here from prefix sums.
            sums = list(accumulate([0] * sides + ways + [0] * (sides - 1)))
            ways = list(map(sub, sums[sides:], sums))
        return Counter(dict(enumerate(ways, start=self.lowest)))


def formula(typed: str) -> Formula:
    """Read dice as players write them.

    >>> formula("6 + d6")
    Formula(text='6+D6', dice=(6,), bonus=6)
    """
    text = " ".join(typed.lower().split()).replace("−", "-").replace("–", "-")
    dice: list[int] = []
    bonus = position = 0
    while position < len(text) or not position:  # An empty text is tried once, and so refused.
        term = _TERM.match(text, position)
        if not term or (position and not term[1]):
            raise Refusal("“{}” is not a number or dice. Try `5`, `D6` or `2D6+1`.", typed[:40])
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * _number(term[4], range(MAX_NUMBER + 1), f"A number beside dice goes up to {MAX_NUMBER}.")
        else:
            many = _number(term[2] or "1", range(1, MAX_DICE - len(dice) + 1), f"Throw from 1 to {MAX_DICE} dice.")
            sides = _number(term[3], range(1, MAX_NUMBER + 1), f"A die has from 1 to {MAX_NUMBER} sides.")
            dice += [sign * sides] * many
        position = term.end()
    return Formula("".join(text.split()).upper(), tuple(dice), bonus)


def _number(digits: str, allowed: range, complaint: str) -> int:
    if len(digits) > 9 or int(digits) not in allowed:
        raise Refusal(complaint)
    return int(digits)


D3, D4, D6, D10, D100 = map(formula, ("D3", "D4", "D6", "D10", "D100"))
