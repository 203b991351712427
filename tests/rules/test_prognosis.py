import pytest

from rules.care import put_to_bed
from rules.corrections import add_infection, set_conscious
from rules.prognosis import fit_at
from rules.recovery import needs_rest
from tests.rules.kit import (
    BODY,
    DAY,
    FAIL,
    HEAD,
    HEAL_WOUNDS,
    HOUR,
    LEFT_LEG,
    PASS,
    START,
    SURGERY,
    WEEK,
    Game,
)


def forecast(game):
    return fit_at(game.campaign, game.hans)


def knocked_out(game):
    game.hurt(4, BODY).do(set_conscious, False)
    return game


CASES = {
    "scratched": lambda game: game.hurt(1, BODY),
    "a week and a bit": lambda game: game.hurt(11, BODY).hurt(2, HEAD),
    "part rested": lambda game: game.hurt(17, BODY).rest(3 * DAY + 5 * HOUR),
    "off the road": lambda game: game.hurt(17, BODY).advance(DAY + 5 * HOUR),
    "asleep": lambda game: game.injure("bleeding").operate("bleeding", 176, dice="D3=1"),
    "asleep and hurt elsewhere": lambda game: game.hurt(19, BODY).injure("bleeding", HEAD).operate("bleeding", 140),
    "knocked out": knocked_out,
    "strapped": lambda game: game.injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=4"),
    "convalescing": lambda game: game.operate("amputation", 140, 180, at=LEFT_LEG, dice="D4=1 D3=3"),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_unattended_it_agrees_with_the_timeline(case, pools):
    game = CASES[case](Game(W=20, pools=pools))
    assert game.turns(forecast(game) - game.campaign.now, lambda game: needs_rest(game.hans)) == (True, False)


def test_the_unhurt_are_fit_now():
    assert forecast(Game()) == START


def test_no_forecast_while_something_waits_on_treatment():
    infected = Game().hurt(1)
    infected.do(add_infection, None)
    comatose = Game().injure("bleeding").operate("bleeding", 60)
    games = Game().hurt(7), Game().injure("other"), Game().injure("fatal"), infected, comatose
    assert [forecast(game) for game in games] == [None] * 5


@pytest.mark.parametrize(
    ("skill", "intelligence", "days"), [(HEAL_WOUNDS, 30, 6), (HEAL_WOUNDS, 29, 8), (SURGERY, 50, 2), (SURGERY, 49, 3)]
)
def test_a_carers_tests_go_their_likelier_way(skill, intelligence, days):
    game = Game(W=20).hurt(18)
    put_to_bed(game.hans, game.add("Anna", skill, Int=intelligence))
    assert forecast(game) == START + days * DAY
    assert not needs_rest(game.advance(days * DAY, dice=(PASS if intelligence % 10 == 0 else FAIL) * days).hans)


def test_a_surgeon_hastens_strapping_and_convalescence():
    strapped = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=2")
    amputee = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 140, dice="D6=3")
    for game in (strapped, amputee):
        put_to_bed(game.hans, game.surgeon)
    assert (forecast(strapped), forecast(amputee)) == (START + WEEK, START + 26 * HOUR + 4 * DAY)
