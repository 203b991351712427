"""Chances and labels."""

from fractions import Fraction

import pytest

from bot.cards.core import text
from tests.rules.kit import Game


@pytest.mark.parametrize(
    ("chance", "words"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/200", "1%"), ("994/1000", "99%"), ("995/1000", ">99%"), ("1", "100%")],
)
def test_only_what_is_certain_is_0_or_100_percent(chance, words):
    assert text.percent(Fraction(chance)) == words


def test_a_label_cuts_the_name_and_keeps_an_extras_number():
    extra = Game().add("Bloodthirsty goblin wolf rider 12")
    extra.extra = True
    assert text.label("Next round ({} may die)", extra) == "Next round (Bloodthirsty … 12 may die)"
