import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.names import fold, read_name, tidy
from rules.errors import Refusal

HEALER = "\U0001f469\u200d\u2695\ufe0f"
ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
INVISIBLE = ["\u200d", "\u200c", "\u00ad", "\u034f", "\ufe0f", "\u061c", "\u180e", "\U000e0041", "\u200b"]
FILLERS = ["\u3164", "\u2800", "\uffa0", "\u115f"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("ハンス", "バンス"), ("Андрей", "Андреи"), ("कल", "क्ल"), ("ไม่", "ไม้"), (ENGLAND, SCOTLAND)],
)
def test_marks_tell_names_apart_outside_the_latin_alphabet(one, other):
    assert fold(one) != fold(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Jürgen", "JURGEN"), ("Łucja Żak", "lucja zak"), ("Nguyễn", "nguyen"), ("ﾊﾞﾝｽ", "バンス"), ("ЙОЖ", "йож")],
)
def test_case_width_and_latin_accents_do_not(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize("unseen", INVISIBLE)
def test_an_invisible_character_makes_no_new_name(unseen):
    assert fold(f"{unseen}Ha{unseen}ns {unseen} Ott{unseen}") == "hans ott"


@pytest.mark.parametrize("filler", FILLERS)
def test_a_filler_counts_as_the_space_that_it_looks_like(filler):
    assert fold(f"Hans{filler}Ott{filler}") == "hans ott"


@pytest.mark.parametrize("name", ["", " ", "\u0301", "\u200d \u3164\ufe0f", *INVISIBLE, *FILLERS])
def test_a_name_with_nothing_visible_is_refused(name):
    with pytest.raises(Refusal, match="blank"):
        read_name(name)


@pytest.mark.parametrize("name", [HEALER, ENGLAND, "نیک\u200cنژند", "ශ්\u200dරී", "?"])
def test_emoji_and_scripts_keep_their_joiners(name):
    assert read_name(name) == name


def test_saved_names_with_nothing_visible_can_still_be_told_apart():
    assert len({fold(""), fold(tidy("\u3164")), fold(tidy("\u2800"))}) == 3


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(max_size=20))
def test_a_name_that_was_accepted_is_found_as_typed_and_as_shown(typed):
    name = read_name(f"x{typed}")
    assert read_name(name) == name
    assert fold(name) == fold(f" X{typed} ")


def test_long_texts_are_not_hoarded():
    tracemalloc.start()
    for number in range(100):
        fold(f"{number}{'ж' * 6000}")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 500_000
