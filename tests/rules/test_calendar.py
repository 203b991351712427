import pytest

from rules.calendar import ImperialDay
from rules.errors import Refusal
from tests.rules.kit import DAY, HOUR, WEEK, Game

YEAR = """Hexenstag, Nachexen 32, Jahrdrung 33, Mitterfruhl, Pflugzeit 33, Sigmarzeit 33, Sommerzeit 33, Sonnstill,
Vorgeheim 33, Geheimnistag, Nachgeheim 32, Erntezeit 33, Mittherbst, Brauzeit 33, Kaldezeit 33, Ulriczeit 33,
Mondstille, Vorhexen 33"""


def test_every_day_of_a_year():
    expected = []
    for name, *length in map(str.split, YEAR.split(",")):
        expected += [f"{day + 1} {name} 2512" for day in range(int(length[0]))] if length else [f"{name} 2512"]
    first = ImperialDay(2512, "Hexenstag").number
    days = [ImperialDay.numbered(first + passed) for passed in range(401)]
    assert list(map(str, days)) == [*expected, "Hexenstag 2513"]
    assert [day.number - first for day in days] == list(range(401))


@pytest.mark.parametrize(
    ("day", "why"),
    [
        (ImperialDay(2512, "Nachexen", 33), "has 32 days"),
        (ImperialDay(2512, "Jahrdrung", 0), "has 33 days"),
        (ImperialDay(2512, "Sonnstill", 2), "feast day"),
        (ImperialDay(0, "Sonnstill"), "from 1 to 9999"),
        (ImperialDay(10_000, "Sonnstill"), "from 1 to 9999"),
    ],
)
def test_days_that_the_calendar_lacks(day, why):
    with pytest.raises(Refusal, match=why):
        _ = day.number


def test_saying_what_today_is_passes_no_time():
    game = Game().advance(WEEK)
    campaign = game.campaign
    campaign.world.set_date(ImperialDay(2512, "Jahrdrung", 33).number)
    assert (campaign.date(), game.elapsed) == ("33 Jahrdrung 2512, 08:00", WEEK)
    assert campaign.date(campaign.now + 16 * HOUR) == "Mitterfruhl 2512, 00:00"
    assert campaign.day(campaign.now + WEEK, with_year=False) == "6 Pflugzeit"
    campaign.world.set_date(None)
    assert (campaign.date(), campaign.day(campaign.now + DAY)) == ("Day 8, 08:00", "Day 9")


@pytest.mark.parametrize("year", [1, 9999])
def test_the_first_and_the_last_year(year):
    assert ImperialDay(year, "Hexenstag").number == 400 * year


def test_a_day_is_named_with_its_year_unless_asked_otherwise():
    campaign = Game().campaign
    campaign.world.set_date(ImperialDay(2512, "Jahrdrung", 24).number)
    assert campaign.day(campaign.now) == "24 Jahrdrung 2512"
