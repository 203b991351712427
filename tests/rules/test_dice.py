import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import formula
from rules.errors import Refusal
from rules.gametime import date, seconds_in, span
from rules.scene import Scene
from tests.rules.kit import DAY, HOUR, MINUTE, WEEK, Game, Script
from tests.rules.random_play import examples


@pytest.mark.parametrize(
    ("typed", "text", "dice", "total"),
    [
        ("5", "5", "", 5),
        ("0", "0", "", 0),
        ("999", "999", "", 999),
        ("d6", "D6", "D6=4", 4),
        ("D1", "D1", "D1=1", 1),
        ("D999", "D999", "D999=999", 999),
        ("2D6+1", "2D6+1", "D6=2 D6=5", 8),
        (" 2 d 6 + 1 ", "2D6+1", "D6=2 D6=5", 8),
        ("6+D6+2", "6+D6+2", "D6=3", 11),
        ("D6−2", "D6-2", "D6=1", -1),
        ("D6–D4", "D6-D4", "D6=6 D4=4", 2),
        ("-D3", "-D3", "D3=2", -2),
        ("60D2+40D3", "60D2+40D3", "D2=1 " * 60 + "D3=2 " * 40, 140),
    ],
)
def test_formula(typed, text, dice, total):
    script = Script(dice)
    roll = formula(typed).roll(script)
    assert (roll.formula.text, roll.total, len(roll.faces), script.left) == (text, total, len(dice.split()), [])


@pytest.mark.parametrize(
    "typed",
    ["", " ", "d", "2d", "+", "D6+", "D6 D6", "2 3", "D6++1", "1.5", "2*3", "six", "{}", "{0.x}", "²", "٣"],
)
def test_an_unreadable_formula_is_refused(typed):
    with pytest.raises(Refusal, match="is not a number or dice"):
        formula(typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((each, "from 1 to 100 dice") for each in ("0D6", "101D6", "60D6+41D6")),
        *((each, "from 1 to 999 sides") for each in ("D0", "D1000")),
        ("1000", "up to 999"),
        pytest.param("9" * 5000, "up to 999", id="endless"),
    ],
)
def test_an_oversized_formula_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        formula(typed)


@pytest.mark.parametrize(("typed", "lowest", "in_36"), [("2D6-10", -8, 3), ("D6-D6", -5, 15), ("3", 3, 36)])
def test_a_formulas_lowest_total_and_its_chance_of_being_above_0(typed, lowest, in_36):
    assert (formula(typed).lowest, formula(typed).chance_above(0) * 36) == (lowest, in_36)


@examples(300)
@given(st.text(max_size=20) | st.text("0123456789dD+-− \t{}", max_size=12))
def test_any_text_is_refused_or_reads_back_the_same(typed):
    try:
        read = formula(typed)
    except Refusal as refusal:
        assert refusal.template.count("{}") == len(refusal.quoted)
    else:
        assert formula(read.text) == read
        assert len(read.dice) <= 100
        assert read.roll(lambda sides: sides).total == sum(read.dice) + read.bonus


@examples(60)
@given(st.lists(st.tuples(st.sampled_from((1, -1)), st.integers(1, 20), st.integers(0, 999)), min_size=1, max_size=5))
def test_terms_add_up(terms):
    typed = " ".join(f"{sign * many:+}" + (f"d{sides}" if sides else "") for sign, many, sides in terms)
    highest = sum(sign * many * (sides or 1) for sign, many, sides in terms)
    assert formula(typed).roll(lambda sides: sides).total == highest


@pytest.mark.parametrize("face", [1, 100])
def test_typed_roll_is_marked_and_counts_as_rolled(face):
    game = Game()
    roll = game.run(Scene.d100, face)
    assert (roll.total, roll.typed, game.scene.rolled) == (face, True, True)


@pytest.mark.parametrize("face", [0, 101])
def test_typed_roll_must_be_on_the_die(face):
    with pytest.raises(Refusal, match="1 to 100"):
        Game().run(Scene.d100, face)


@pytest.mark.parametrize(("typed", "dice", "rolled"), [("5", "", False), ("D6", "D6=5", True)])
def test_only_dice_count_as_rolled(typed, dice, rolled):
    game = Game()
    roll = game.run(Scene.roll, formula(typed), dice=dice)
    assert (roll.typed, game.scene.rolled) == (False, rolled)


def test_dates():
    start = Game().campaign.now
    dates = [date(start + later) for later in (0, 10, 16 * HOUR - MINUTE, 16 * HOUR, WEEK)]
    assert dates == ["Day 1, 08:00", "Day 1, 08:00", "Day 1, 23:59", "Day 2, 00:00", "Day 8, 08:00"]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (1, "1 round"),
        (50, "5 rounds"),
        (MINUTE, "1 minute"),
        (HOUR - 10, "59m 50s"),
        (HOUR, "1 hour"),
        (2 * DAY - MINUTE, "47h 59m"),
        (2 * DAY, "2 days"),
        (9 * DAY + HOUR, "9d 1h"),
    ],
)
def test_spans(seconds, text):
    assert span(seconds) == text


def test_a_refusal_keeps_what_was_typed_apart_from_its_own_words():
    with pytest.raises(Refusal) as caught:
        formula("*six*")
    assert caught.value.quoted == ("*six*",)
    assert "six" not in caught.value.template


@pytest.mark.parametrize(
    ("length", "seconds"),
    [
        ({}, 0),
        ({"weeks": 2}, 2 * WEEK),
        ({"weeks": 1, "days": 2, "hours": 3, "minutes": 4}, WEEK + 2 * DAY + 3 * HOUR + 4 * MINUTE),
    ],
)
def test_lengths_of_time_add_up(length, seconds):
    assert seconds_in(**length) == seconds
