"""The chart and Sudden Death, typed afresh."""

import pytest

from rules.tables.criticals import MUST_FLEE, chart_number, deadly_from

# For each Critical Value, the entries from 1–10 down to 91–100.
COLUMNS = {
    1: (1, 2, 3, 4, 5, 7, 9, 11, 16, 15),
    2: (3, 4, 5, 7, 9, 12, 16, 15, 16, 15),
    3: (5, 6, 8, 10, 14, 15, 16, 15, 16, 15),
    4: (7, 9, 14, 13, 16, 15, 16, 15, 16, 15),
    5: (11, 13, 16, 15, 16, 15, 16, 15, 16, 15),
    6: (14, 15, 16, 15, 16, 15, 16, 15, 16, 15),
}


@pytest.mark.parametrize(("value", "column"), [*zip(COLUMNS, COLUMNS, strict=True), (0, 1), (7, 6), (999, 6)])
def test_every_cell_of_the_chart(value, column):
    expected = [number for number in COLUMNS[column] for _ in range(10)]
    assert [chart_number(roll, value) for roll in range(1, 101)] == expected


def test_the_thresholds_of_sudden_death():
    assert [deadly_from(excess) for excess in range(-1, 8)] == [101, 101, 51, 41, 31, 21, 10, 1, 1]


def test_who_must_flee():
    assert list(MUST_FLEE) == [8, 9, 10, 11, 12, 13, 14]
