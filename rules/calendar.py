"""The Imperial calendar. Its days are numbered from 0, the Hexenstag of the year 0."""

from typing import NamedTuple

from rules.errors import Refusal

# A feast day belongs to no month. It is listed here as a month of one day.
MONTHS = {
    "Hexenstag": 1, "Nachexen": 32, "Jahrdrung": 33, "Mitterfruhl": 1, "Pflugzeit": 33, "Sigmarzeit": 33,
    "Sommerzeit": 33, "Sonnstill": 1, "Vorgeheim": 33, "Geheimnistag": 1, "Nachgeheim": 32, "Erntezeit": 33,
    "Mittherbst": 1, "Brauzeit": 33, "Kaldezeit": 33, "Ulriczeit": 33, "Mondstille": 1, "Vorhexen": 33,
}  # fmt: skip
MAX_YEAR = 9999

_YEAR = [(month, day) for month, length in MONTHS.items() for day in range(1, length + 1)]
DAYS_IN_A_YEAR = len(_YEAR)


class ImperialDay(NamedTuple):
    """
    >>> print(ImperialDay.numbered(ImperialDay(2512, "Jahrdrung", 24).number + 10))
    Mitterfruhl 2512
    """

    year: int
    month: str
    day: int = 1

    @classmethod
    def numbered(cls, number: int) -> "ImperialDay":
        year, day_of_year = divmod(number, DAYS_IN_A_YEAR)
        return cls(year, *_YEAR[day_of_year])

    @property
    def number(self) -> int:
        """The day number. Refuses a date that does not exist."""
        if not 1 <= self.year <= MAX_YEAR:
            raise Refusal(f"The year must be from 1 to {MAX_YEAR}.")
        if (self.month, self.day) not in _YEAR:
            length = "is a feast day, and takes no number" if self.is_feast else f"has {MONTHS[self.month]} days"
            raise Refusal(f"{self.month} {length}.")
        return self.year * DAYS_IN_A_YEAR + _YEAR.index((self.month, self.day))

    @property
    def is_feast(self) -> bool:
        return MONTHS[self.month] == 1

    @property
    def without_year(self) -> str:
        return self.month if self.is_feast else f"{self.day} {self.month}"

    def __str__(self) -> str:
        return f"{self.without_year} {self.year}"
