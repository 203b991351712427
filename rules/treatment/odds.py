"""Exact odds, counted from the same rows that the roll reads."""

from fractions import Fraction
from typing import NamedTuple

from rules.tables.treatment import Row, Table
from rules.treatment.coma import chance_of_waking, weeks_of_coma


class Odds(NamedTuple):
    """For each table, the rows that can come up and on how many faces of the D100."""

    faces: tuple[tuple[tuple[Row, int], ...], ...]
    survives: Fraction

    @property
    def limb_saved(self) -> Fraction:
        """For the setting of a limb, which is one roll."""
        return Fraction(sum(many for row, many in self.faces[0] if row.outcome.saves_limb), 100)


def odds_of(tables: tuple[Table, ...], added_to_die: int, toughness: int, flat_coma: bool) -> Odds:
    """Survival counts a coma's weeks as unattended. Two comas are one, so its risk is taken once."""
    faces = tuple([_faces(table, added_to_die) for table in tables])
    alive = awake = 1
    for rows in faces:
        lives = [(row.outcome.coma, many) for row, many in rows if not row.outcome.fatal]
        alive *= sum([many for _, many in lives])
        awake *= sum([many for coma, many in lives if not coma])
    wakes, of = chance_of_waking(weeks_of_coma(toughness), flat_coma).as_integer_ratio()
    return Odds(faces, Fraction(awake * of + (alive - awake) * wakes, of * 100 ** len(tables)))


def _faces(table: Table, added_to_die: int) -> tuple[tuple[Row, int], ...]:
    found, counted = [], 0
    for row in table.rows:
        reached = 100 if row.highest is None else min(100, row.highest - added_to_die)
        if reached > counted:
            found.append((row, reached - counted))
            counted = reached
    return tuple(found)
