"""Imperial dates as people write them."""

import re

from bot.parsing.names import fold, nearest, tidy
from rules.calendar import MONTHS, ImperialDay
from rules.errors import Refusal

_EXAMPLE = "Write it as `24 Jahrdrung 2512` or `Sonnstill 2512`, or `none` to count days."

# A similarity score that accepts Nachhexen, Sonstill and Erntzeit, but confuses no two months.
_SAME_MONTH = 85

_WEEKDAYS = "wellentag|aubentag|marktag|backertag|bezahltag|konistag|angestag|festag"
_PADDING = re.compile(
    rf"\b(?:{_WEEKDAYS}|the|of|day|month|year|in|on|today|it|is|ki|cs|r)\b"
    r"|(?<![a-z])i\.? ?c\b|(?<=[0-9]),(?=[0-9]{3}\b)"
)
_TIME = re.compile(
    r"\b(?:at )?(?P<time>[0-9]{1,2}(?:[:.][0-9]{2})? ?(?:[ap]\.?m|o'clock)|[0-9]{1,2}[:h][0-9]{2}(?::[0-9]{2})?"
    r"|dawn|sunrise|morning|noon|midday|afternoon|dusk|sunset|evening|night|midnight)\b"
)
_ORDINALS = re.findall(
    r"\w+",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
    " sixteenth seventeenth eighteenth nineteenth twentieth",
)
_ORDINALS += [*(f"twenty{unit}" for unit in _ORDINALS[:9]), "thirtieth", *(f"thirty{unit}" for unit in _ORDINALS[:9])]
# The separators between the date and a remark, such as a place.
_PART = re.compile(r"[;()|]|(?<![0-9]),|,(?![0-9]{3}\b)| (?:-|in|at|near) |(?<=[0-9]{4})\.? (?=[^0-9]*$)")


def time_in(text: str) -> str | None:
    """The time of day that was typed with a date, which `read_date` passes over."""
    found = _TIME.search(fold(text))
    return found["time"] if found else None


def read_date(text: str, this_year: int | None = None) -> int | None:
    """The day number of a date, or None for `none`. One with no year is in `this_year`, if that is known.

    >>> print(ImperialDay.numbered(read_date("the 24th of jahrdrung, 2512 IC")))
    24 Jahrdrung 2512
    """
    folded = fold(text)
    if folded.strip(" .") == "none":
        return None
    parts = (_PADDING.sub("", part) for part in _PART.split(_in_figures(_TIME.sub("", folded))))
    figures = " ".join(part for part in parts if re.search("[0-9]", part) or _month(part))
    if not (month := _month(figures)):
        raise Refusal(f"I find no Imperial month in “{{}}”. The year runs: {', '.join(MONTHS)}.", tidy(text)[:60])
    numbers = [int(digits[:9]) for digits in re.findall(r"[0-9]+", figures)]
    if len(numbers) > 2:
        raise Refusal(f"That date has more numbers than a day and a year. {_EXAMPLE}")
    if len(numbers) == 2:
        day, year = numbers if numbers[0] < 100 else numbers[::-1]
        return ImperialDay(year, month, day).number
    if numbers and numbers[0] >= 100 and MONTHS[month] == 1:
        return ImperialDay(numbers[0], month).number
    has_day = numbers[0] < 100 if numbers else MONTHS[month] == 1
    if has_day and this_year:
        return ImperialDay(this_year, month, numbers[0] if numbers else 1).number
    lacking = "day" if not has_day and (numbers or this_year) else "year"
    raise Refusal(f"That date needs its {lacking}. {_EXAMPLE}")


def _in_figures(text: str) -> str:
    """Turns `24th` and `twenty-fourth` into `24`."""
    joined = re.sub(r"\b(twenty|thirty)[ -]", r"\1", text)
    spelt = re.sub(rf"\b(?:{'|'.join(_ORDINALS)})\b", lambda word: str(_ORDINALS.index(word[0]) + 1), joined)
    return re.sub(r"(?<=[0-9]) ?(?:st|nd|rd|th)\b", "", spelt)


def _month(words: str) -> str | None:
    word = "".join(re.findall(r"[^\W\d_]", words))
    begun = [month for month in MONTHS if month.lower().startswith(word)]
    if len(begun) == 1 and len(word) >= 3:
        return begun[0]
    return nearest(word, MONTHS, _SAME_MONTH)
