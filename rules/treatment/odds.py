"""Exact odds, counted from the same rows that the roll reads."""

from fractions import Fraction
from typing import NamedTuple

from rules.tables.treatment import TABLES, Procedure, Row, Table
from rules.treatment.coma import chance_of_waking, weeks_of_coma
from rules.treatment.modifiers import DELIBERATE


class Odds(NamedTuple):
    """`faces` has each table's possible rows, with how many faces of the D100 give each."""

    faces: tuple[tuple[tuple[Row, int], ...], ...]
    survives: Fraction

    @property
    def limb_saved(self) -> Fraction:
        """The chance that a setting saves the limb. Only meaningful for a fracture."""
        return Fraction(sum(many for row, many in self.faces[0] if row.outcome.saves_limb), 100)


def odds_of(tables: tuple[Table, ...], added_to_die: int, *, toughness: int, flat_coma: bool) -> Odds:
    """The odds of each row, and of living through all that follows.

    That counts a coma's weeks as unattended, and the amputation that a botched setting brings, by the same physician.
    """
    faces = tuple(_faces(table, added_to_die) for table in tables)
    alive = awake = 1
    for rows in faces:
        survivors = [(row, many) for row, many in rows if not row.outcome.fatal]
        alive *= sum(many for _, many in survivors)
        awake *= sum(many for row, many in survivors if not row.outcome.coma)
    # Two coma results give a single coma, so its risk counts once.
    wakes, out_of = chance_of_waking(weeks_of_coma(toughness), flat_coma).as_integer_ratio()
    survives = Fraction(awake * out_of + (alive - awake) * wakes, out_of * 100 ** len(tables))
    if condemned := sum(many for row, many in faces[0] if row.outcome.condemns_limb):
        modifier = added_to_die + DELIBERATE.value
        amputation = odds_of(TABLES[Procedure.AMPUTATION], modifier, toughness=toughness, flat_coma=flat_coma)
        survives -= Fraction(condemned, 100) * (1 - amputation.survives)
    return Odds(faces, survives)


def _faces(table: Table, added_to_die: int) -> tuple[tuple[Row, int], ...]:
    found, counted = [], 0
    for row in table.rows:
        reached = 100 if row.highest is None else min(100, row.highest - added_to_die)
        if reached > counted:
            found.append((row, reached - counted))
            counted = reached
    return tuple(found)
