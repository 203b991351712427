import pytest

from rules.gametime import seconds_in
from tests.rules.kit import DAY, HOUR, MINUTE, ROUND, WEEK


@pytest.mark.parametrize(
    ("unit", "seconds"), [("weeks", WEEK), ("days", DAY), ("hours", HOUR), ("minutes", MINUTE), ("rounds", ROUND)]
)
def test_the_seconds_in_each_unit(unit, seconds):
    assert seconds_in(**{unit: 3}) == 3 * seconds
