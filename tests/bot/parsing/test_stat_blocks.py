"""Whole entries, as they come out of adventures, wikis, forums, generators and PDFs."""

import itertools

import pytest

from bot.parsing.profiles import read_stat_block
from rules.errors import Refusal
from rules.profile import Skill, Stat

HEAL, SURGERY, CURE = Skill.HEAL_WOUNDS, Skill.SURGERY, Skill.CURE_DISEASE
HEADER = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
ROW = "4 43 27 3 4 9 41 2 35 32 48 37 39 28"
STARTER = "4 33 27 3 4 7 31 1 35 32 38 37 39 28"
ADVANCES = "- +10 - - - +2 +10 +1 - - +10 - - -"
MULE = "7 25 0 3 3 5 30 0 - 10 10 10 10 -"
MASTER = "4 63 47 4 5 12 61 3 45 52 58 57 49 48"


def profile(row=ROW):
    return {stat: int(cell) for stat, cell in zip(Stat, row.split(), strict=True) if cell != "-"}


def pairs(row=ROW, form="{} {}", between=" ", header=HEADER):
    return between.join(map(form.format, header.split(), row.split()))


def bars(cells):
    return f"| {' | '.join(cells.split())} |".replace(" _ ", " ")


def tabs(cells):
    return "\t".join(cells.split()).replace("_", "")


def with_and_without_lines(text):
    """A slash command's option has spaces where the form keeps line breaks."""
    return [read_stat_block(text), read_stat_block(text.replace("\n", " "))]


OPENINGS = [
    "",
    "Ottilie Brandt, Physician (ex-Student), age 34",
    "Watchman 2:",
    "3 Footpads",
    "Karl I, a 40-year-old Level 2 Wizard",
    "Guard A, at the gate",
    "## Area 12: The Cellar\nA 20 foot drop leads to Grolm, 2nd mate. He is 5'4\" and weighs 160 lbs.",
    "Sex: M Age: 23 Wt 150 Height: 1.75 m",
    "Current career: Rat Catcher",
]
TABLES = [
    ROW,
    f"{HEADER}\n{ROW}",
    f"{bars(HEADER)}\n{'|---' * 14}|\n{bars(ROW)}",
    "\n".join(f"{HEADER} {ROW}".split()),
    pairs(),
    pairs(form="**{}:** {}", between="\n"),
    "M WS BS S T W I\n4 43 27 3 4 9 41\nA Dex Ld Int Cl WP Fel\n2 35 32 48 37 39 28",
    f"{HEADER}\nStarter {STARTER}\nAdvances {ADVANCES}\nCurrent {ROW}",
]
ENDINGS = [
    "",
    "Skills: Dodge Blow, 25% chance of Luck\nTrappings: 2 daggers (I +10, D -2, P -20), 3D6 shillings",
    "2 daggers and a sling",
    "* Those on the roof have BS 45 and S 4.",
    "¹ Includes a bonus of +1 S",
    "Special Rules: when drunk, WS 33, I 31, Cl 57",
    "Armour: Head 0 Body 1 Arms 0 0 Legs 1 1\nMagic Points: 14",
    "He fights until reduced to W 3, and then has a 50% chance to flee at M 5.",
    f"His mule\n{HEADER}\n{MULE}",
    f"His current horse:\n{HEADER}\n{MULE}",
    f"He now rides a mule.\n{HEADER}\n{MULE}",
    f"Mule, current profile\n{HEADER}\n{MULE}",
    f"Current profile of his mule\n{HEADER}\n{MULE}",
    f"Current Leader:\n{HEADER}\n{MASTER}",
    f"His master's current profile\n{HEADER}\n{MASTER}",
    f"Boris\n{HEADER}\nStarter {STARTER}\nCurrent {MASTER}",
]


@pytest.mark.parametrize("table", TABLES)
def test_the_text_around_a_table_never_changes_it(table):
    for opening, ending in itertools.product(OPENINGS, ENDINGS):
        text = f"{opening}\n{table}\n{ending}"
        for pasted in (text, text.replace("\n", " ")):
            try:
                assert read_stat_block(pasted).new_profile() == profile(), pasted
            except Refusal as refusal:
                pytest.fail(f"{pasted!r}: {refusal}")


@pytest.mark.parametrize("mark", ["¹", "²³", "*", "**", "†", "‡", "♦", "[1]", "(1)", "^2", "<sup>1</sup>", "ᵃ"])
@pytest.mark.parametrize("place", [1, 5, 10, 13])
def test_a_footnote_mark_is_no_digit(mark, place):
    cells = ROW.split()
    cells[place] += mark
    assert read_stat_block(f"{HEADER} {' '.join(cells)} {mark} With the amulet.").new_profile() == profile()


@pytest.mark.parametrize(
    "text",
    [
        f"Sz WW US S Wt Żw I A Zr CP Int Op SW Ogd\n{ROW}\nUmiejętności: Uniki i 2 inne",
        pairs(header="Sz WW US S Wt Zyw I A Zr CP Int Op SW Ogd", form="{}: {}"),
        f"Gaston, 31 ans\nM CC CT F E B I A Dex Cd Int Cl FM Soc\n{ROW}\nIl a 3 dagues",
        pairs(header="M CC CT F E B I A Dex Cd Int Cl FM Soc", between=", "),
        f"B KG BF ST WI LP I A GE FÜ IN KB WK CH\n{ROW}",
        f"{HEADER.replace(' ', '')}{ROW}Skills: Ride",
        f"{HEADER} Fate\n{ROW} 2",
        f"[table][tr][td]{'[/td][td]'.join(f'{HEADER} {ROW}'.split())}[/td][/tr][/table]",
        "{{Profile|" + pairs(form="{}={}", between="|") + "}}",
        "{" + pairs(form='"{}": {}', between=", ") + "}",
        pairs(form="{} - {}") + " and he is tall",
        f"Mr T {pairs().lower()}",
        pairs(form="* {} {}", between="\n"),
        pairs(form="{} {} Roll: 12", between="\n"),
        f"{HEADER}\n4 43 27 3 (4 with his gauntlets on, see below) 4 9 41 2 35 32 48 37 39 28",
        f"{HEADER}\nCurrent {ROW}\nAdvance scheme +10 +2\nStarting {STARTER}",
        f"Starter Profile\n{HEADER}\n{STARTER}\nAdvance Scheme\n{HEADER}\n{ADVANCES}\nCurrent Profile\n{HEADER}\n{ROW}",
        f"Advance Scheme\n{HEADER}\n{ADVANCES}\nProfile\n{ROW}",
        f"{HEADER}\nInitial {STARTER}\nAdvances 0 10 0 0 0 2 10 1 0 0 10 0 0 0\nTotal {ROW}",
        f"Starter: {pairs(STARTER)}\nAdvances: WS +10, W +2\nCurrent: {pairs()}",
        f"{HEADER}\nPoczątkowa {STARTER}\nSchemat rozwoju +10 +2\nAktualna {ROW}",
        f"{HEADER}\nProfil de départ {STARTER}\nPlan de carrière +10 +2\nProfil actuel {ROW}",
        f"{pairs()}\nCurrent Wounds: 5",
        pairs(form="{}: {}").replace(" T:", " Career: Thief T:"),
        pairs(header="M W.S. B.S. S T W I A Dex. Ld. Int. Cl. W.P. Fel."),
        f"{HEADER}\n{ROW}\n1 A per round when mounted",
        f"{HEADER}\n{STARTER}\nHis current stats:\n{ROW}",
        f"{HEADER}\nStarter {STARTER}\nCurrent (Soldier) {ROW}",
        f"{HEADER}\nStarter {STARTER}\nSkills: Ride, Swim\nCurrent Profile {ROW}",
        f"{HEADER}\n4 43 27 3 4 9 41 2 35 † 32 48 37 39 28 and he is tall",
        f"{HEADER}\n4 43 ¹ 27 3 4 9 41 2 35 32 48 ² 37 39 28 ¹ with a sword ² when sober",
        f"{HEADER}\nBasic Profile {ROW}\nChampion +10 +1\nMount {MULE}",
    ],
)
def test_other_layouts(text):
    for block in with_and_without_lines(text):
        assert block.new_profile() == profile()


@pytest.mark.parametrize(
    "text",
    [
        *(f"{HEADER}\n{MULE.replace('-', blank)}\nSpecial Rules: kicks" for blank in ("-", "—", "--", "n/a")),
        f"{bars(HEADER)}\n{'|-' * 14}|\n{bars(MULE)}",
        f"{bars(HEADER)}\n{bars(MULE.replace('-', '_'))}",
        f"{bars(HEADER)}\n{bars(MULE.replace('-', '_'))}\nIt kicks.",
        f"{tabs(HEADER)}\n{tabs(MULE.replace('-', '_'))}",
        f"Mule 2: {MULE.replace(' ', '/')}",
        pairs(MULE),
        pairs(MULE).replace(" -", ""),
        pairs(MULE).replace("-", "*"),
    ],
)
def test_blank_cells(text):
    for block in with_and_without_lines(text):
        assert block.new_profile() == profile(MULE)


@pytest.mark.parametrize(
    ("cell", "least"),
    [("2-5", 2), ("2–5", 2), ("3/1", 1), ("1+", 1), ("D3", 1), ("d6+2", 3), ("2D4 + 1", 3), ("1+k3", 2)],
)
def test_a_range_or_dice_gives_its_lowest_value_and_says_so(cell, least):
    block = read_stat_block(f"{HEADER} 4 43 27 3 4 9 41 {cell} 35 32 48 37 39 28")
    assert block.values == profile() | {Stat.A: least}
    assert block.notes == [f"A is given as {cell.replace('–', '-').replace(' ', '')}. Took its lowest value, {least}."]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"{HEADER} 4 43 27 3 4 2D6 41 2 35 32 48 37 39 28", "W is given as 2D6"),
        ("T 3-5, W 9", "T is given as 3-5"),
        (f"{HEADER} 4 43 27 3 4 9 - 12 41 2 35 32 48 37 39 28 Skills: Ride", "16 cells"),
        (f"{HEADER} 4 43 27 3 4 9 41 2 35 32 48 37 39 Skills: Ride, BS 45", "13 cells"),
        (f"{HEADER} 4 43 27 3 4 9 41 2 35 32 48 37 39 2 daggers", "13 cells"),
        (f"{HEADER} 4 43 27 3 4 9 41 2 35 32 48 37 39 35% chance of fleas", "13 cells"),
        (f"{HEADER}\n4 43 27 3 4 9 41 2 35 32 48 37 39\n12 Arrows", "13 cells"),
        (f"{HEADER} 4 43 27 3 4 9 41 2 35 32 48 37 39 * See below", "13 cells"),
        (f"{HEADER} 4 43 27 3 4 9 41 2 35 32 4 8 37 39 28 Skills: Ride", "15 cells"),
        (f"Watchman 2 {ROW}", "15 cells"),
        ("Watchman 2 4 43 27 3 4 9 41 2 35 32 48 37 39", "shifted"),
        (f"{HEADER} 2 4 25 17 3 3 5 20 1 18 18 18 18 18", "shifted"),
        (f"{HEADER} 4 43 3 4 9 41 2 35 32 48 37 39 28 12", "shifted"),
        ("M WS BS S T W I A Ld 4 3 3 3 3 1 3 1 7", "another game"),
        (f"{HEADER} Starter {STARTER} Current 4 43 27 3 4 9 41", "7 cells"),
        (f"{HEADER} Starter {STARTER} Current - 43 - - - 9 41 2 - - 48 - - -", "empty cells"),
        (f"{HEADER}\n{STARTER}\n{ROW}", "none is called current"),
        ("M 4 4\nWS 33 43\nT 4 4\nW 7 9", "several values"),
        ("T 4, W 8, Fel - 35", "whether Fel is blank or 35"),
        (f"{HEADER} 4 43 27 3 4 9 41 2 35 32 48 Mule {HEADER} {MULE}", "11 cells"),
        (f"{ROW} Ride, Heal Wonds", "Did you mean Heal Wounds"),
        ("M WS BS S T I Ag Dex Int WP Fel W 4 43 27 33 41 35 32 48 37 39 28 13", "later edition"),
    ],
)
def test_a_doubtful_row_is_refused_and_never_guessed(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_stat_block(text)


def test_an_option_makes_up_for_dice_in_a_cell():
    assert read_stat_block("T 3, W 2D6", {Stat.W: 8}).values == {Stat.T: 3, Stat.W: 8}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"{HEADER} Otto {ROW} Mule {MULE}", "more than one profile"),
        (f"{HEADER} Starter {STARTER} Advance Scheme {ADVANCES}", "have not been added"),
        ("T 4, W 8, Luck 4", "Passed over “Luck 4”"),
        ("T 4, W 8. Its bite has S 5", "Passed over “S 5”"),
        ("T 4, Wonds 8", "Passed over “Wonds 8”"),
        (f"{HEADER} {ROW} 12 Arrows", "Passed over “12”"),
        (f"{ROW}\nHe lost 2 Fate Points.", "Passed over “2 Fate Points”"),
    ],
)
def test_what_is_passed_over_is_mentioned(text, note):
    [said] = read_stat_block(text).notes
    assert note in said


def test_a_clean_entry_needs_no_notes():
    assert read_stat_block(f"{OPENINGS[1]} {HEADER} {ROW} {ENDINGS[1]}").notes == []


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        (f"{ROW}\nSkills: Heal Wounds; Surgery\nTrappings: scroll of Cure Disease", (HEAL, SURGERY)),
        (f"{ROW}\nTrappings: potion of healing, Surgery tools\nSkills: Cure Disease", (CURE,)),
        (f"Skills: Ride, Surgery\n{HEADER}\n{ROW}\nHe sells healing draughts.", (SURGERY,)),
        (f"{ROW}\nSKILLS\nHerb Lore\nHeal Wounds\nPOSSESSIONS\nBook: Surgery", (HEAL,)),
        (f"{ROW}\n**Skills**\n-Surgery\n-Ride", (SURGERY,)),
        (f"{ROW}\nRide, Heal Wounds, Swim", (HEAL,)),
        (f"Udo, Barber-Surgeon and healer\n{ROW}\nSkills: Haggle\nCareer Exits: Surgeon", ()),
        (f"In the Surgery\n{ROW}\nSkills: Ride. He needs surgery on his knee.", ()),
        (f"Area 4: Surgery\nUdo\n{ROW}\nSkills: Ride", ()),
        (f"{ROW}\nSkills: Cast Spells - Petty Magic\nSpells: Cure Disease, Heal Injury", ()),
        (f"Udo {ROW}\nSkills: Heal Wounds\nHis tutor {STARTER}\nSkills: Surgery", (HEAL,)),
        (f"{ROW}\nUmiejętności: leczenie ran, chirurgia\nEkwipunek: księga Leczenie chorób", (HEAL, SURGERY)),
        (f"{ROW}\nCompétences : Chirurgie, Équitation", (SURGERY,)),
        (f"{ROW}\nChirurgien, 41 ans", ()),
        (f"{ROW}\nSkills: Heal Wounds 50% chance of Surgery", (HEAL,)),
        ("T 3, W 7, Heal Wounds, Surgery", (HEAL, SURGERY)),
        ("T 3, W 7, Heal Wounds, Int 40, Surgery, Fate 2", (HEAL, SURGERY)),
        (f"{ROW}\nSkills:\nHerb Lore\nHistory\nSurgery", (SURGERY,)),
        (f"{ROW}\nSkills & Trappings: Surgery, sword", (SURGERY,)),
        (f"{ROW}\nSkills: Ride. He dreads surgery.", ()),
        (f"{ROW}\nSkills: Heal Wounds. Trappings: club. His wife Anna. Skills: Surgery", (HEAL,)),
        (f"{ROW}\nSkills: Swim\nAnna\nSkills: Ride\nTalents: Surgery", ()),
        (f"{ROW}\nSkills: Swim. His wife Anna has Surgery.", ()),
        (f"{ROW}\nRacial Skills: Night Vision\nCareer Skills: Surgery", (SURGERY,)),
        (f"{ROW}\nSkills: Swim\nTalents: Surgery", (SURGERY,)),
        (f"{ROW}\nHis skills are many.\nSkills: Surgery", (SURGERY,)),
    ],
)
def test_the_skills_of_an_entry(text, skills):
    for block in with_and_without_lines(text):
        assert block.skills.applied_to(()) == skills


@pytest.mark.parametrize(
    ("text", "fate"),
    [
        (f"Fate Points: 3 {HEADER} {ROW}", 3),
        (f"{pairs()} FatePoints : 2", 2),
        (f"{ROW} Skills: Ride. Fate 1", 1),
        (f"{ROW}\n3 Fate Points, 2 Insanity Points", 3),
        (f"{HEADER} FP IP {ROW} 2 5", 2),
        (f"Sz WW US S Wt Żw I A Zr CP Int Op SW Ogd {ROW} PP: 2 PD: 300", 2),
        (f"{ROW} He met his fate 20 years ago.", None),
        (f"{ROW} Fate Points unknown", None),
        (f"{ROW} Trappings: Deck of Fate 3 cards", None),
        (f"{ROW} Trappings: Ring of Fate: 3 Charges. Fate 1", 1),
        (f"{ROW} Trappings: club, 3 Fate cards", None),
        (f"{ROW} Trappings: an amulet that grants 1 Fate Point", None),
        (f"{ROW} Notes: his fate: 3 years in gaol", None),
        (f"{ROW} Trappings: club, Fate 2 left", 2),
        (f"{ROW} He lost 2 Fate Points last year.", None),
        (f"{ROW} He once had Fate 2", None),
        (f"{ROW} His tutor {STARTER} Fate 3", None),
    ],
)
def test_fate_is_taken_where_it_is_labelled(text, fate):
    block = read_stat_block(text)
    assert (block.fate, block.values) == (fate, profile())


@pytest.mark.parametrize(
    "text",
    [
        f"{bars(HEADER)} {'|---' * 14}| {bars(ROW.removesuffix('28') + '_')}".replace("| |", "|  |"),
        pairs().replace("Fel 28", "Fel - 35% chance of infected wounds"),
    ],
)
def test_a_blank_last_cell_neither_shifts_the_row_nor_takes_the_next_number(text):
    assert read_stat_block(text).values == profile(ROW.removesuffix("28") + "-")


def test_rows_with_no_titles_end_with_the_current_one_if_advances_come_between():
    assert read_stat_block(f"{HEADER}\n{STARTER}\n{ADVANCES}\n{ROW}").values == profile()


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("## Jürgen D’Arcy - Rat Catcher\n", "Jürgen D’Arcy"),
        ("\n**Odo Pfeil** (mercenary)\nA tall man\n", "Odo Pfeil"),
        ("Name : Odo Race : Dwarf ", "Odo"),
        ("Giant Rat ", "Giant Rat"),
        ("Skills: Ride\n", ""),
        ("| ", ""),
    ],
)
def test_the_name_is_on_the_first_line(opening, name):
    assert read_stat_block(f"{opening}{HEADER}\n{ROW}").name == name


def test_a_skill_in_a_second_list_is_mentioned():
    [note] = read_stat_block(f"{ROW} Skills: Swim. His wife Anna. Skills: Surgery").skills.notes(())
    assert "Surgery was not granted" in note


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Wound Healing", HEAL),
        ("Healing of Wounds", HEAL),
        ("Ride, wound-healing", HEAL),
        ("Ride Cure Wounds", HEAL),
        ("Disease Curing", CURE),
    ],
)
def test_a_reworded_skill_is_not_passed_over(typed, meant):
    with pytest.raises(Refusal, match=f"Did you mean {meant}"):
        read_stat_block(f"{ROW} Skills: {typed}")


@pytest.mark.parametrize(
    "things", ["Gold Crowns", "gold crowns", "Arrows", "Crossbow Bolts, rope", "Gold Skills: Ride"]
)
def test_a_last_cell_that_may_count_what_follows_it_is_to_be_checked(things):
    (note,) = read_stat_block(f"{HEADER} {ROW} {things}").notes
    assert note.startswith(f"Took Fel 28 from “28 {things[:4]}")


@pytest.mark.parametrize(
    "after",
    [
        "\nGold Crowns: 5",
        "Skills Ride",
        "Trappings 5 Arrows",
        "Heal Wounds, Ride",
        "He fights well.",
        "Mutations: none",
    ],
)
def test_other_text_after_a_whole_row_needs_no_checking(after):
    assert read_stat_block(f"{HEADER} {ROW} {after}").notes == []
