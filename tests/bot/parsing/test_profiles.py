import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.actions.characters.entered import Entered
from bot.orders.characters import Details
from bot.parsing.advances import read_changes
from bot.parsing.armour import read_armour
from bot.parsing.dates import read_date
from bot.parsing.exports import read_export
from bot.parsing.lists import Unread
from bot.parsing.names import read_name
from bot.parsing.profiles import read_stat_block
from bot.parsing.skills import read_skills
from bot.parsing.weapons import read_weapons
from rules.errors import Refusal
from rules.profile import Stat

HEADER = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
ROW = "4 37 28 3 4 8 35 1 31 27 44 33 30 26"
PROFILE = dict(zip(HEADER.split(), map(int, ROW.split()), strict=True))
LONG_NAMES = (
    "Movement 4 Weapon Skill 37 Ballistic Skill 28 Strength 3 Toughness 4 Wounds 8 Initiative 35 Attacks 1"
    " Dexterity 31 Leadership 27 Intelligence 44 Cool 33 Will Power 30 Fellowship 26"
)


def read_profile(text):
    return read_stat_block(text).new_profile()


def between(separator, words):
    return separator.join(words.split())


@pytest.mark.parametrize(
    "pasted",
    [
        ROW,
        f"{HEADER} {ROW}",
        "| M | WS | BS | S | T | W | I | A || Dex | Ld | Int | Cl | WP | Fel | |---|---|"
        " | 4 | 37 | 28 | 3 | 4 | 8 | 35 | 1 || 31 | 27 | 44 | 33 | 30 | 26 |",
        "M4, WS 37, BS 28, S3, T4*, W8, I 35%, A1, dex: 31, Ld 27, INT=44, Cl 33, WP 30, Fel 26",
        *(between(separator, ROW) for separator in ("\t", "\n", "/", ",", ", ", ";", " / ", "\xa0", "|")),
        *(between(separator, f"{HEADER} {ROW}") for separator in ("\t", ",", "** **")),
        f"| {between(' | ', HEADER)} | {'|:-:' * 14}| | {between(' | ', ROW)} |",
        f"| {between(' | ', HEADER)} | {'| --- ' * 14}| | {between(' | ', ROW)} |",
        f"|{between('|', HEADER)}| {'|-' * 14}| |{between('|', ROW)}|",
        f"```{HEADER} {'-' * 38} {ROW}```",
        f"{HEADER.lower()} {ROW}.",
        f"{HEADER} Current {ROW}",
        "M WS BS S T W I 4 37 28 3 4 8 35 A Dex Ld Int Cl WP Fel 1 31 27 44 33 30 26",
        LONG_NAMES,
        re.sub(r"(\d) ", r"\1\n", LONG_NAMES),
        *(
            f"{name} {rest}"
            for name in (
                "Hans",
                "**Jürgen D’Arcy**:",
                "Goblin 2:",
                "Hans - Rat Catcher -",
                "Josef K.",
                "A Thug",
                "Mr T",
            )
            for rest in (ROW, f"{HEADER} {ROW}", LONG_NAMES)
        ),
        f"Hans (Thief, age 23) {HEADER} {ROW}",
        f"{HEADER} {ROW} Skills: Dodge Blow, Strike Mighty Blow",
    ],
)
def test_these_all_read_alike(pasted):
    assert read_profile(pasted) == PROFILE


@pytest.mark.parametrize(
    ("pasted", "profile"),
    [
        ("Toughness 4, W 8", {"T": 4, "W": 8}),
        *((pasted, {"T": 4, "W": 8}) for pasted in ("T W 4 8", "4 T, 8 W", "T4W8", "t-4 w-8")),
        ("Toughness (T): 4 Wounds (W): 8", {"T": 4, "W": 8}),
        ("T 4, W 8. Its bite has S 5 and may fester", {"T": 4, "W": 8}),
        ("T 4, W 8 Skills: Ride Trappings: dagger (I +10), sling S 3", {"T": 4, "W": 8}),
        ("T 4, W 8. A 10% bonus applies", {"T": 4, "W": 8}),
        ("T 4, W 8\nA 6' tall brute", {"T": 4, "W": 8}),
        ("Wt 4, Żw 8", {"T": 4, "W": 8}),
        ("Endurance 4, Blessures 8", {"T": 4, "W": 8}),
        ("Wolf: T 2; W 5; BS -; Fel –", {"T": 2, "W": 5}),
        ("9 33 - 2 2 5 30 1 - - - - - -", {"M": 9, "WS": 33, "S": 2, "T": 2, "W": 5, "I": 30, "A": 1}),
        *(
            (pasted, {"T": 3, "W": 5})
            for pasted in (
                "Goblin 2 (T 3, W 5)",
                "Goblin #2(T3 W5)",
                "Goblins 1-3 (t: 3, w: 5) Skills: Ride",
                "Goblin 2 (Toughness 3, W 5)",
                "Goblin 2 (a runt) T 3 (S 4), W 5",
            )
        ),
        ("T 4, W 8, A 1 - 3, Dex 30", {"T": 4, "W": 8, "A": 1, "Dex": 30}),
        ("T 4 (5), W 08", {"T": 4, "W": 8}),
    ],
)
def test_part_of_a_profile(pasted, profile):
    assert read_profile(pasted) == profile


@pytest.mark.parametrize(
    ("pasted", "reason"),
    [
        (ROW.removesuffix(" 26"), "13"),
        (f"{HEADER} {ROW.removesuffix(' 26')}", "13"),
        (f"{ROW} 5", "15"),
        ("T 45, W 12", "edition"),
        ("WS BS S T Ag Int WP Fel 31 28 33 35 30 29 30 27", "edition"),
        ("T 4, T 5", "twice"),
        ("T 4.5", "whole"),
        ("WS 101", "100"),
        ("W 0", "1"),
        ("Luck 4", "Luck"),
        ("T 4, W +8", "is an advance"),
        ("a big orc", "14"),
    ],
)
def test_a_profile_is_refused_with_the_reason(pasted, reason):
    with pytest.raises(Refusal, match=reason):
        read_profile(pasted)


def edited(typed):
    return read_stat_block(typed, is_edit=True).applied_to({Stat(name): value for name, value in PROFILE.items()})


@pytest.mark.parametrize(
    ("typed", "changed"),
    [
        ("WS +10, W +1", {"WS": 47, "W": 9}),
        ("ws+10 w+1", {"WS": 47, "W": 9}),
        ("Weapon Skill + 10% and Wounds +1", {"WS": 47, "W": 9}),
        ("+10 to WS, +1 W", {"WS": 47, "W": 9}),
        *((typed, {"WS": 47, "A": 2}) for typed in ("+10 WS, A+1", "+10 WS A+1", "A+1 +10 WS", "A +1 and +10% to WS")),
        *((typed, {"WS": 50}) for typed in ("WS 40, WS +10", "+10 WS, WS 40", "WS 40+10", "WS 60 -10", "WS 40 +10 WS")),
        ("WS 40 +10 BS 30", {"WS": 50, "BS": 30}),
        ("WS -10", {"WS": 27}),
        ("WS: −10", {"WS": 27}),
        ("WS-27", {"WS": 27}),
        ("WS - 27", {"WS": 27}),
        ("WS +10, T 5", {"WS": 47, "T": 5}),
        ("WS +10 then T 5", {"WS": 47, "T": 5}),
        ("Advances: WS +10, I +10, Cl +20", {"WS": 47, "I": 45, "Cl": 53}),
        (f"{HEADER} - +10 - - - +2 - - - - - - - -", {"WS": 47, "W": 10}),
    ],
)
def test_signed_values_are_advances(typed, changed):
    assert edited(typed) == PROFILE | changed


def test_a_dash_alone_removes_a_characteristic():
    assert edited("BS -, WS +10, A -, Fel –").keys() == PROFILE.keys() - {"BS", "A", "Fel"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("WS +70", "from 37 to 107"), ("W -8", "from 8 to 0"), ("T +17", "0 to 20"), ("W -", "W cannot be removed")],
)
def test_an_edit_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        edited(typed)


def test_what_was_never_entered_cannot_advance():
    with pytest.raises(Refusal, match="WS was never entered"):
        read_stat_block("WS +10").applied_to({Stat.T: 3, Stat.W: 7})


@pytest.mark.parametrize(
    "typed",
    [
        "WS -10, M +1",
        "ws−10 m+1",
        "Weapon Skill: –10%; Movement + 1.",
        "-10 WS, +1 M",
        "-10 WS, M+1",
        "-10 to WS and +1 to M",
    ],
)
def test_changes(typed):
    assert read_changes(typed) == {"WS": -10, "M": 1}


@pytest.mark.parametrize("typed", ["WS 10", "WS", "Luck -1", "WS -10 or so", "WS -1.5"])
def test_a_change_is_never_guessed(typed):
    with pytest.raises(Refusal, match=r"I cannot read “.+” as a change"):
        read_changes(typed)


PIECES = [
    *HEADER.split(),
    *ROW.split(),
    *"-−+|,.:*%(){}²٣\u017f\u0130\u0131\u212a\ud800",
    "9" * 5000,
    "Ag",
    "heal",
    "2D6",
    "Current",
    "Fate",
    "head",
    "Sonnstill",
    "surgery",
    "Trappings:",
    "mail shirt",
    "sword",
    "AP",
    "\n",
    "---",
    " ",
]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES) | st.just(" "), max_size=40).map("".join)


@pytest.mark.parametrize(
    "read",
    [
        read_profile,
        read_changes,
        read_skills,
        read_name,
        lambda text: read_armour(text, Unread()),
        lambda text: Entered(Details(profile=f"T 3, W 7 {text}"), is_new=False, additions=text),
        lambda text: Entered(Details(armour=f"+{text}", weapons=f"-{text}"), is_new=False),
        read_weapons,
        read_date,
        lambda text: read_export(text.encode(errors="replace")),
    ],
)
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(TEXTS)
def test_a_reader_gives_a_result_or_a_refusal(read, text):
    try:
        read(text)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 600


@pytest.mark.parametrize("twice", ["WS +10, WS +10", "+10 WS, I +10, +10 WS", "WS -10, WS -10"])
def test_an_advance_that_is_given_twice_is_refused_rather_than_counted_once(twice):
    with pytest.raises(Refusal, match="WS is given twice"):
        read_stat_block(twice, is_edit=True)
