import pytest

from rules.dice import formula


@pytest.mark.parametrize(
    ("dice", "ways"),
    [
        ("4", {4: 1}),
        ("D1", {1: 1}),
        ("2D3+1", {3: 1, 4: 2, 5: 3, 6: 2, 7: 1}),
        ("5-D4", {1: 1, 2: 1, 3: 1, 4: 1}),
        ("D3-D1", {0: 1, 1: 1, 2: 1}),
    ],
)
def test_the_ways_in_which_each_total_can_fall(dice, ways):
    assert dict(formula(dice).ways()) == ways
