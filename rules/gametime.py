"""Game time, in seconds since the midnight that began Day 1."""

from typing import Annotated

from msgspec import Meta

from rules.calendar import ImperialDay

ROUND = 10
MINUTE = TURN = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY

FIRST_MORNING = 8 * HOUR
END_OF_TIME = 10_000 * YEAR

Seconds = Annotated[int, Meta(ge=0, le=2 * END_OF_TIME)]


def day_of(instant: int) -> int:
    return instant // DAY + 1


def day(instant: int, calendar: int | None = None, *, with_year: bool = True) -> str:
    """The day as text. `calendar` is the Imperial day number of Day 1. If it is None, the text is like "Day 8"."""
    if calendar is None:
        return f"Day {day_of(instant)}"
    imperial = ImperialDay.numbered(calendar + instant // DAY)
    return str(imperial) if with_year else imperial.without_year


def time_of_day(instant: int) -> str:
    hours, minutes = divmod(instant % DAY // MINUTE, 60)
    return f"{hours:02}:{minutes:02}"


def date(instant: int, calendar: int | None = None) -> str:
    """
    >>> date(FIRST_MORNING + WEEK)
    'Day 8, 08:00'
    """
    return f"{day(instant, calendar)}, {time_of_day(instant)}"


def count(number: int, unit: str) -> str:
    return f"{number} {unit}" if number == 1 else f"{number} {unit}s"


def span(seconds: int) -> str:
    """A length of time in its two largest units.

    >>> span(26 * HOUR), span(9 * DAY + HOUR), span(30)
    ('26 hours', '9d 1h', '3 rounds')
    """
    if seconds < MINUTE:
        return count(-(-seconds // ROUND), "round")
    if seconds < HOUR:
        units = (MINUTE, "minute"), (1, "second")
    elif seconds < 2 * DAY:
        units = (HOUR, "hour"), (MINUTE, "minute")
    else:
        units = (DAY, "day"), (HOUR, "hour")
    (large, large_name), (small, small_name) = units
    whole, rest = seconds // large, seconds % large // small
    return f"{whole}{large_name[0]} {rest}{small_name[0]}" if rest else count(whole, large_name)


def seconds_in(
    *,
    weeks: int | None = None,
    days: int | None = None,
    hours: int | None = None,
    minutes: int | None = None,
    rounds: int | None = None,
) -> int:
    return (
        (weeks or 0) * WEEK + (days or 0) * DAY + (hours or 0) * HOUR + (minutes or 0) * MINUTE + (rounds or 0) * ROUND
    )
