"""The `profile` option, which takes anything from `WS +10` to a whole pasted entry."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import shorten

from bot.parsing.advances import labels_first, split_advances
from bot.parsing.labels import AGILITY, ENGLISH, FATE, FATE_NAMES
from bot.parsing.lists import items_of
from bot.parsing.pasted import Section, before_headings, plain, section, sections
from bot.parsing.rows import Table, cells_of, choose, find_tables
from bot.parsing.skills import SkillList, skills_in
from rules.errors import Refusal
from rules.profile import Profile, Stat, bounds, check_values
from rules.record import MAX_POINTS

_EXAMPLE = f"Give the 14 numbers of {' '.join(Stat)}, or label them, as in `T 4, W 8`."
# A row with a value in one of these ranges has slipped by a column, or is from another game.
_UNLIKELY = {
    Stat.WS: range(1, 10), Stat.S: range(11, 21), Stat.T: range(11, 21), Stat.I: range(1, 5), Stat.A: range(11, 101)
}  # fmt: skip
_HEAD_COUNT = re.compile(r"[0-9]+ ?x? [^\W\d]|[^\n(]*(?:s \([0-9]+\)|\bx ?[0-9])", re.IGNORECASE)
_FATE_LABEL = FATE_NAMES.replace(" ", r"\s?")
# A number on the line below the label is its value, unless it begins a row of numbers.
_FATE = re.compile(
    rf"(?:(?<![a-z] )|(?<!of )(?=(?-i:F)ate(?:\spoints|:)|(?-i:FP)))\b(?:{_FATE_LABEL}|pp|points\sde\sdestin)"
    r"(?:[ :=|]*|[\s:]*(?![0-9]+[ |\t]+[0-9]))(?:-\s)?([0-9]+)\b(?! (?-i:(?!left|and)[a-z]))"
    r"|(?:^|[,;.\n]) *([0-9]+)\sfate\spoints?(?= *(?:$|[,;.\n]))",
    re.IGNORECASE,
)


@dataclass
class StatBlock:
    """What a `profile` says. `name` is from its first line. `notes` are plain text, and say what to check.

    `entry` has its sections, for their gear. `unused` has the items under no heading that were not read.
    """

    values: Profile = field(default_factory=dict)
    advances: Profile = field(default_factory=dict)
    removed: set[Stat] = field(default_factory=set)
    name: str = ""
    # Whether that line has a count, as in `5 Goblins` or `Goblins (6)`.
    counts_several: bool = False
    skills: SkillList = field(default_factory=SkillList)
    entry: list[Section] = field(default_factory=list)
    # Whether it is a whole profile or has trappings, rather than a few values.
    is_pasted: bool = False
    unused: list[str] = field(default_factory=list)
    fate: int | None = None
    notes: list[str] = field(default_factory=list)

    def new_profile(self) -> Profile:
        """The profile of a new character, who has nothing to advance."""
        for stat, size in self.advances.items():
            raise Refusal(f"{stat} {size:+} is an advance, and a new character has no {stat} yet. Give its value.")
        return self.values

    def applied_to(self, profile: Profile, *, replaces: bool = False) -> Profile:
        """The profile that an edit leaves. One that `replaces` keeps only the characteristics that it names.

        >>> read_stat_block("WS +10, BS -").applied_to({Stat.WS: 31, Stat.BS: 25})
        {<Stat.WS: 'WS'>: 41}
        """
        for stat in self.removed & {Stat.T, Stat.W}:
            raise Refusal(f"{stat} cannot be removed, since every character needs it.")
        edited = {stat: value for stat, value in profile.items() if stat not in self.removed and not replaces}
        edited, profile = edited | self.values, profile | self.values
        for stat, size in self.advances.items():
            if stat not in profile:
                raise Refusal(f"{stat} was never entered, so there is nothing to advance. Give its value instead.")
            edited[stat] = profile[stat] + size
            least, most = bounds(stat)
            if not least <= edited[stat] <= most:
                change = f"{stat} {size:+} would take {stat} from {profile[stat]} to {edited[stat]}"
                raise Refusal(f"{change}. It must be from {least} to {most}.")
        return edited


def read_stat_block(pasted: str, overruling: Profile | None = None, *, is_edit: bool = False) -> StatBlock:
    """Read the first entry of a text. `overruling` values replace its cells.

    >>> read_stat_block("Goblin: Toughness 3, W5").values
    {<Stat.T: 'T'>: 3, <Stat.W: 'W'>: 5}
    """
    text = labels_first(plain(pasted))
    text, advances = split_advances(text) if is_edit else (text, {})
    if not (tables := find_tables(text)):
        raise Refusal(f"I found no characteristics in “{{}}”. {_EXAMPLE}", shorten(text[:200], 60, placeholder="…"))
    table, end, notes = choose(tables, text)
    if AGILITY in table.labels:
        raise Refusal("Agility belongs to a later edition's profile. Sawbones runs the first.")
    cells, passed_over = cells_of(table, text)
    block = StatBlock(dict(overruling or {}), notes=notes + passed_over + _ignored_values(table, tables, text[:end]))
    for stat in Stat:
        if stat in cells and stat not in block.values:
            _enter(block, stat, cells[stat], in_a_row=table.has_rows)
    block.advances |= advances
    check_values(block.values)
    if table.has_rows:
        # A dash in a row of advances changes nothing, and a whole row cannot be meant to remove T, W or A.
        block.removed = set() if block.advances else block.removed - {Stat.T, Stat.W, Stat.A}
    opening, rest = text[: table.start], text[table.runs[-1].read_to : end]
    block.name = _name(pasted, opening)
    block.counts_several = bool(_HEAD_COUNT.match(opening.lstrip()))
    block.fate = read_fate(text[:end], block.notes, cells.get(FATE, ""))
    gaps = [text[one.read_to : other.start] for one, other in pairwise(table.runs)]
    _read_lists(block, opening, gaps, rest, has_next=end < len(text))
    block.is_pasted = table.has_rows or table.labels >= {*Stat} or any(each.kind == "trappings" for each in block.entry)
    if is_edit and not table.has_rows:
        block.unused += [item for item in items_of(before_headings(opening)) if re.search("[0-9]", item)]
    return block


def _read_lists(block: StatBlock, opening: str, gaps: list[str], rest: str, *, has_next: bool) -> None:
    """Read the text before, among and after the profile's values. With `has_next`, another profile follows it."""
    if has_next:
        # The line above the next profile is its name, unless it is a list. The heading keeps it out of one.
        rest = re.sub(r"\n([A-Z][^\n:]* [^\n:]*\n\W*)$", r".\nNotes: \1", rest)
    # The extra heading keeps the text after the profile out of any section that began before it.
    own = sections(f"{opening}.\nNotes: {rest}")
    if has_next and own[-1].kind == "trappings" and not own[-1].prose and not re.search(r"\n\W*$", rest):
        # With no line break before the next profile, nothing shows where its name begins.
        ending = " ".join(own[-1].listed.split()[-6:])[-60:]
        block.notes.append(f"The trappings end with “{ending}”, which may include the next profile's name.")
    description = ", ".join(items_of(before_headings(opening))[1:])
    block.entry = [*own, Section("other", "", description)]
    # With no heading, the skills may be listed among the values, or straight after them.
    unheaded = "\n\n".join([*gaps, before_headings(rest)])
    skills = [each for each in own if each.kind == "skills"]
    block.skills = skills_in(skills or [section("", unheaded)])
    block.unused = items_of(unheaded) if skills else []


def without_fate(item: str, fate: int | None) -> str:
    """The item without its words for the Fate that was read. A different figure stays."""
    return _FATE.sub(lambda found: "" if (found[1] or found[2]) == str(fate) else found[0], item).strip()


def _enter(block: StatBlock, stat: Stat, cell: str, *, in_a_row: bool) -> None:
    numbers = [int(digits[:9]) for digits in re.findall("[0-9]+", cell)]
    if not numbers:
        block.removed.add(stat)
    elif "." in cell:
        raise Refusal(f"{stat} must be a whole number, not {cell[:20]}.")
    elif cell[0] in "+-":
        block.advances[stat] = numbers[0] if cell[0] == "+" else -numbers[0]
    elif cell.isdigit():
        if in_a_row and numbers[0] in _UNLIKELY.get(stat, ()):
            raise Refusal(
                f"That row gives {stat} {numbers[0]}, so it looks shifted by a column, or from another game."
                f" If it is right, label each value, as in `{stat} {numbers[0]}`."
            )
        block.values[stat] = numbers[0]
    elif stat in (Stat.W, Stat.T):
        option = "wounds" if stat is Stat.W else "toughness"
        raise Refusal(f"{stat} is given as {{}}. Put one number in its place, or give `{option}` as well.", cell[:20])
    else:
        ones = re.sub(r"(?i)([0-9]*)[dk][0-9]+", lambda dice: dice[1] or "1", cell)
        block.values[stat] = min(numbers) if ones == cell else sum(int(each[:9]) for each in ones.split("+"))
        block.notes.append(f"{stat} is given as {cell[:20]}. Took its lowest value, {block.values[stat]}.")


def _ignored_values(table: Table, tables: list[Table], entry: str) -> list[str]:
    """A note on ignored values near a partial profile, which may have been meant for it, such as `Wonds 8`."""
    if table.labels >= {*Stat}:
        return []
    near = entry[: table.end] + before_headings(entry[table.end :])
    ignored = [near[each.start : each.end] for each in tables if not each.labels <= table.labels]
    pairs = re.findall(r"(?:^|[,;]) *([A-Za-z]+[ :]+[+-]?[0-9]+)(?= *(?:[,;]|$))", near)
    ignored += [pair for pair in pairs if not any(found.start == 0 for found in ENGLISH.scan(pair))]
    named = ", ".join(f"“{each[:30]}”" for each in ignored[:5] if each)
    return [f"Passed over {named}."] if named else []


def _name(pasted: str, opening: str) -> str:
    """The first line up to its first punctuation, without any part of the profile or of a section."""
    line = re.sub(r"(?i)^[\W_]*(?:name\W*:[\W_]*)?", "", pasted).partition("\n")[0]
    outside = re.sub(r"(?i)^\W*(?:name\W*:\W*)?", "", before_headings(opening)).partition("\n")[0]
    return re.split(r"[,(:|*]| [-–—] ", " ".join(line.split()[: len(outside.split())]))[0].strip(" _-")


def read_fate(entry: str, notes: list[str], cell: str = "") -> int | None:
    labelled = _FATE.search(entry)
    digits = cell if cell.isdigit() else labelled and (labelled[1] or labelled[2])
    if not digits:
        if mention := re.search(r"(?i:[0-9]{1,3} fate points?)|(?<!of )Fate [0-9]+", entry):
            notes.append(f"Passed over “{mention[0][-20:]}”. Fate counts only under its label.")
        return None
    if int(digits[:9]) > MAX_POINTS:
        raise Refusal(f"Fate must be from 0 to {MAX_POINTS}, not {digits[:9]}.")
    return int(digits[:9])
