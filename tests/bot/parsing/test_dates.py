import pytest

from bot.parsing.dates import read_date, time_in
from rules.calendar import DAYS_IN_A_YEAR, ImperialDay
from rules.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "24 Jahrdrung 2512",
        "24th of Jahrdrung, 2512 IC",
        "Jahrdrung 24 2512",
        "JAHRDRUNG 24th, 2512 I.C.",
        "2512 jahrdrung 24",
        "IC 2512, Jahrdrung the 24th",
        "24. Jahrdrung 2512IC",
        "24-Jahr-2512",
        "24Jahrdrung2512",
        "Wellentag, the twenty-fourth day of Jahrdrung in the year 2,512",
        "24 Jahrdrung 2512, 08:00",
        "24 Jahrdung 2512",
        "24 Jahrdrung 2512 (Festag), Nuln",
        "Altdorf, 24 Jahrdrung, 2512",
        "24 Jahrdrung 2512 in Nuln",
        "24 Jahrdrung 2512 - the road to Nuln",
    ],
)
def test_these_are_one_day(typed):
    assert read_date(typed) == 2512 * 400 + 1 + 32 + 23


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("1st Nachhexen 2500", "1 Nachexen 2500"),
        ("Mitterfrühl 2512", "Mitterfruhl 2512"),
        ("Mitterfruehl, 2512", "Mitterfruhl 2512"),
        ("Sonstill 2512 IC", "Sonnstill 2512"),
        ("33rd Erntzeit 2512", "33 Erntezeit 2512"),
        ("2512 Mondstill", "Mondstille 2512"),
        ("second of Ulric-zeit 12", "2 Ulriczeit 12"),
    ],
)
def test_other_spellings(typed, date):
    assert str(ImperialDay.numbered(read_date(typed))) == date


def test_every_day_reads_as_it_is_shown():
    for number in range(2512 * DAYS_IN_A_YEAR, 2513 * DAYS_IN_A_YEAR):
        assert read_date(str(ImperialDay.numbered(number))) == number


def test_none_is_no_date():
    assert read_date(" None ") is None


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("33 Nachexen 2512", "Nachexen has 32 days"),
        ("0 Jahrdrung 2512", "Jahrdrung has 33 days"),
        ("5 Sonnstill 2512", "feast day"),
        ("24 Jahrdrung", "needs its year"),
        ("Sonnstill", "needs its year"),
        ("Jahrdrung 2512", "needs its day"),
        ("24 March 2512", "no Imperial month in “24 March 2512”"),
        ("24 Nach 2512", "no Imperial month"),
        ("24 Nachexen Jahrdrung 2512", "no Imperial month"),
        ("24/2/2512", "no Imperial month"),
        ("3 days after Sonnstill 2512", "no Imperial month"),
        ("1 Hexenstag", "needs its year"),
        ("1 2 Jahrdrung 2512", "more numbers"),
        (f"24 Jahrdrung {'9' * 5000}", "year must be"),
    ],
)
def test_a_date_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_date(typed)


@pytest.mark.parametrize(
    ("typed", "date"),
    [
        ("3rd Brauzeit", "3 Brauzeit 2512"),
        ("Sonnstill", "Sonnstill 2512"),
        ("Sonnstill 2513", "Sonnstill 2513"),
        ("1 Hexenstag", "Hexenstag 2512"),
        ("Hexenstag the 1st", "Hexenstag 2512"),
    ],
)
def test_a_date_with_no_year_is_in_the_present_one(typed, date):
    assert str(ImperialDay.numbered(read_date(typed, this_year=2512))) == date


def test_the_present_year_does_not_make_up_for_a_missing_day():
    with pytest.raises(Refusal, match="needs its day"):
        read_date("Brauzeit", this_year=2512)


@pytest.mark.parametrize("time", ["14:30", "9:05", "3 pm", "8.30am", "14h30", "noon", "evening"])
def test_a_time_of_day_is_told_apart_from_the_date(time):
    typed = f"24 Jahrdrung 2512 at {time}"
    assert (read_date(typed), time_in(typed)) == (read_date("24 Jahrdrung 2512"), time)
