"""The 64 entries of the critical chart, typed from the rules and not from the code. Every test in them is failed."""

from typing import NamedTuple

PARRY, HELPLESS, UNCONSCIOUS = RESTRAINTS = ("parry only", "helpless", "unconscious")
PERCENTAGES = "WS BS I Dex Ld Int Cl WP Fel"


def halved(stats):
    return dict.fromkeys(stats.split(), lambda value: value // 2)


def less(amount, stats):
    return dict.fromkeys(stats.split(), lambda value: value - amount)


def applied(penalties, profile):
    """The characteristics that these penalties change in this profile. None goes below 1."""
    values = {stat: max(1, penalty(profile[stat])) for stat, penalty in penalties.items()}
    return {stat: value for stat, value in values.items() if value != profile[stat]}


ONE_ARM, ONE_LEG = halved("Dex BS"), halved("M") | less(20, "I")
LAME, LAME_AND_SLOW, CRAWLING = halved("M"), halved("M I"), {"M": lambda _: 1}
CLUMSY, ONE_EYED, BRAIN_DAMAGE = less(10, "WS BS"), less(10, "WS") | less(30, "BS"), less(10, PERCENTAGES)
A_STEP_DOWN, HALVED, FRAIL = BRAIN_DAMAGE | less(1, "M S T A"), halved(f"M S T A {PERCENTAGES}"), less(1, "T")


class Entry(NamedTuple):
    injuries: str = ""
    # Until the injuries are treated. With no injury, until the rounds are over.
    penalties: dict = {}
    # The dice that it throws, in order. A D100 is a test.
    dice: str = ""
    # What hinders the victim, in turn, and for how many rounds: a number or a die.
    rounds: tuple = ()
    until_treated: str | None = None
    sudden_death: bool = False
    # After the treatment: the penalties while a limb is strapped and for good, and the weeks of recovery.
    strapped: dict = {}
    for_good: dict = {}
    halved_weeks: int | str = 0
    weeks_in_bed: int = 0
    # On the critical's own card, and on `/status` two days after the treatment, with every die at its highest.
    told: str = ""
    later: str = ""


def hindered(hindrance, rounds, dice="", **more):
    """If the rounds are a die, it is thrown after the other dice."""
    return Entry(rounds=((hindrance, rounds),), dice=f"{dice} {rounds}" if isinstance(rounds, str) else dice, **more)


def arm(injuries, **more):
    return Entry(injuries, ONE_ARM, strapped=ONE_ARM, **more)


def leg(injuries, penalties, dice="D100", **more):
    """Its victim goes down for D4 rounds."""
    return hindered(PARRY, "D4", dice, injuries=injuries, penalties=penalties, **more)


def lost(penalties, loss, until_treated, told=""):
    more = {"for_good": penalties, "sudden_death": True, "told": told, "later": "missing"}
    return Entry(f"severed, bleeding {loss}", penalties, until_treated=until_treated, **more)


DEAD = Entry("dead")
DROPS = "drops what"

ARM = {
    1: Entry(told=DROPS),
    2: Entry(told=DROPS),
    3: hindered("useless", 1, penalties=ONE_ARM, told=DROPS),
    4: arm("dislocated", told=DROPS),
    5: arm("broken", told=DROPS),
    6: hindered("useless", "D6", penalties=ONE_ARM, told="destroyed"),
    7: arm("dislocated"),
    8: Entry("injury", ONE_ARM, told=DROPS),
    9: arm("broken", told=DROPS),
    10: arm("broken", told=DROPS),
    11: arm("broken, bleeding 1", sudden_death=True, told=DROPS),
    12: lost(ONE_ARM, "D4", UNCONSCIOUS, told="Dex and BS halved"),
    13: lost(ONE_ARM, "D4", HELPLESS),
    14: lost(ONE_ARM, "D6", HELPLESS),
    15: DEAD,
    16: DEAD,
}
HEAD = {
    1: hindered(PARRY, 1, told="tip of an ear"),
    2: hindered(PARRY, 1),
    3: hindered(PARRY, "D4"),
    4: hindered(HELPLESS, 1),
    5: hindered(HELPLESS, "D4"),
    6: hindered(PARRY, "D4", told="prone for the round after"),
    7: Entry("injury", CLUMSY, told="until treated, WS -10, BS -10"),
    8: hindered(PARRY, 1, injuries="injury", penalties=CLUMSY),
    9: hindered(HELPLESS, 1, injuries="injury", penalties=ONE_EYED, for_good=less(20, "BS"), told="sight"),
    10: Entry("injury", dice="D4", until_treated=HELPLESS, told="D4 [4] hours"),
    11: Entry("injury", dice="D100 D10", until_treated=HELPLESS, for_good=BRAIN_DAMAGE, told="D10 [10] hours"),
    12: Entry("artery", dice="D4", until_treated=HELPLESS, told="dies in 4 rounds unless staunched"),
    13: Entry(
        "artery",
        dice="D100 D6",
        until_treated=HELPLESS,
        for_good=BRAIN_DAMAGE,
        told="dies in 6 rounds unless staunched",
    ),
    14: DEAD,
    15: DEAD,
    16: DEAD,
}
BODY = {
    1: hindered(PARRY, 1),
    2: hindered(HELPLESS, 1),
    3: hindered(PARRY, "D4"),
    4: hindered(PARRY, "D4", told="shield only"),
    5: Entry(dice="D4 D4", rounds=((HELPLESS, "D4"), (PARRY, "D4")), told="prone"),
    6: hindered(HELPLESS, 1, injuries="injury", penalties=CLUMSY),
    7: Entry("injury", A_STEP_DOWN),
    8: Entry("injury", A_STEP_DOWN | CRAWLING, told="I test each round"),
    9: Entry("bleeding 1", until_treated=UNCONSCIOUS),
    10: Entry("bleeding D4", FRAIL, until_treated=UNCONSCIOUS, for_good=FRAIL, weeks_in_bed=10, later="68d 14h left"),
    11: Entry(
        "injury",
        dice="D6 D6 D6",
        until_treated=PARRY,
        halved_weeks="3D6",
        told="T test each round",
        later="124 days left",
    ),
    12: Entry("injury", CRAWLING, dice="D100", until_treated=HELPLESS, for_good=CRAWLING, later="paralysed"),
    13: Entry("bleeding D4", HALVED, until_treated=PARRY, halved_weeks=10, later="68 days left"),
    14: DEAD,
    15: DEAD,
    16: DEAD,
}
LEG = {
    1: Entry(dice="D100", told=DROPS),
    2: hindered(PARRY, 1),
    3: leg("", {}, told=DROPS),
    4: hindered("M and I halved", "D4", penalties=LAME_AND_SLOW),
    5: leg("dislocated", LAME_AND_SLOW, "D100 D100", strapped=LAME, told="against 35, goes down"),
    6: leg("dislocated", LAME_AND_SLOW, "D100 D100", strapped=LAME, told="against 17, goes down"),
    7: leg("broken", LAME_AND_SLOW, strapped=LAME, told=DROPS),
    8: leg("bleeding 1", {}, sudden_death=True, told=DROPS),
    9: leg("broken, bleeding 1", LAME, strapped=LAME, sudden_death=True, told="rises only on an I test"),
    10: leg("broken, bleeding D4", LAME, dice="", strapped=LAME, sudden_death=True, told="only with help"),
    11: lost(ONE_LEG, "D4", UNCONSCIOUS, told="M halved, I -20"),
    12: lost(ONE_LEG, "D4", HELPLESS),
    13: leg("bleeding D4", HALVED, sudden_death=True, halved_weeks=10, later="68 days left"),
    14: lost(ONE_LEG, "D6", HELPLESS),
    15: DEAD,
    16: DEAD,
}
CHART = {"Arm": ARM, "Head": HEAD, "Body": BODY, "Leg": LEG}
