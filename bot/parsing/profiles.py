"""The `profile` option, which takes anything from `WS +10` to a whole pasted entry, and an effect's changes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import shorten

from bot.parsing.labels import AGILITY, ENGLISH, FATE, FATE_NAMES
from bot.parsing.pasted import before_headings, plain, section, sections
from bot.parsing.rows import Table, cells_of, choose, find_tables
from bot.parsing.skills import SkillList, skills_in
from bot.parsing.trappings import Trappings, trappings_in
from rules.errors import Refusal
from rules.profile import Profile, Stat, bounds, check_values
from rules.record import MAX_POINTS

_EXAMPLE = f"Give the 14 numbers of {' '.join(Stat)}, or label them, as in `T 4, W 8`."
# A row with a value in one of these ranges has slipped by a column, or is from another game.
_UNLIKELY = {
    Stat.WS: range(1, 10), Stat.S: range(11, 21), Stat.T: range(11, 21), Stat.I: range(1, 5), Stat.A: range(11, 101)
}  # fmt: skip
_VALUE_FIRST = re.compile(r"([+-]? ?[0-9]+)%? ?(?:to )?([A-Za-z]+(?: skill| power)?)(?:[ ,;]|and\b)*+", re.IGNORECASE)
_HEAD_COUNT = re.compile(r"[0-9]+ ?x? [^\W\d]|[^\n(]*(?:s \([0-9]+\)|\bx ?[0-9])", re.IGNORECASE)
_FATE = re.compile(
    rf"(?:(?<![a-z] )|(?<!of )(?=(?-i:F)ate(?: points|:)))\b(?:{FATE_NAMES.replace(' ', ' ?')}|pp|points de destin)"
    r"[ :=|]*(?:- )?([0-9]+)\b(?! (?-i:(?!left|and)[a-z]))|(?:^|[,;.\n]) *([0-9]+) fate points?(?= *(?:$|[,;.\n]))",
    re.IGNORECASE,
)


@dataclass
class StatBlock:
    """What a `profile` says. `name` is from its first line. `notes` are plain text, and say what to check."""

    values: Profile = field(default_factory=dict)
    advances: Profile = field(default_factory=dict)
    removed: set[Stat] = field(default_factory=set)
    name: str = ""
    # Whether that line has a count, as in `5 Goblins` or `Goblins (6)`.
    counts_several: bool = False
    skills: SkillList = field(default_factory=SkillList)
    trappings: Trappings = field(default_factory=Trappings)
    fate: int | None = None
    notes: list[str] = field(default_factory=list)

    def new_profile(self) -> Profile:
        """The profile of a new character, who has nothing to advance."""
        for stat, size in self.advances.items():
            raise Refusal(f"{stat} {size:+} is an advance, and a new character has no {stat} yet. Give its value.")
        return self.values

    def applied_to(self, profile: Profile) -> Profile:
        """The profile that an edit leaves.

        >>> read_stat_block("WS +10, BS -").applied_to({Stat.WS: 31, Stat.BS: 25})
        {<Stat.WS: 'WS'>: 41}
        """
        for stat in self.removed & {Stat.T, Stat.W}:
            raise Refusal(f"{stat} cannot be removed, since every character needs it.")
        edited = {stat: value for stat, value in profile.items() if stat not in self.removed} | self.values
        for stat, size in self.advances.items():
            if stat not in profile:
                raise Refusal(f"{stat} was never entered, so there is nothing to advance. Give its value instead.")
            edited[stat] = profile[stat] + size
            least, most = bounds(stat)
            if not least <= edited[stat] <= most:
                change = f"{stat} {size:+} would take {stat} from {profile[stat]} to {edited[stat]}"
                raise Refusal(f"{change}. It must be from {least} to {most}.")
        return edited


def read_stat_block(pasted: str, overruling: Profile | None = None) -> StatBlock:
    """Read the first entry of a text. `overruling` values replace its cells.

    >>> read_stat_block("Goblin: Toughness 3, W5").values
    {<Stat.T: 'T'>: 3, <Stat.W: 'W'>: 5}
    """
    text = _labels_first(plain(pasted))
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
    check_values(block.values)
    if table.has_rows:
        # A dash in a row of advances changes nothing, and a whole row cannot be meant to remove T, W or A.
        block.removed = set() if block.advances else block.removed - {Stat.T, Stat.W, Stat.A}
    opening, rest = text[: table.start], text[table.end : end]
    if end < len(text):
        # The line above the next profile is its name, unless it is a list. The prefix turns it into prose.
        rest = re.sub(r"\n[A-Z][^\n:]* [^\n:]*\n\W*$", lambda line: f"\nThe next: {line[0]}", rest)
    # The extra heading keeps the text after the profile out of any section that began before it.
    own = sections(f"{opening}\nNotes: {rest}")
    block.name = _name(pasted, opening)
    block.counts_several = bool(_HEAD_COUNT.match(opening.lstrip()))
    # With no heading, the skills may be listed among the values, or straight after them.
    unheaded = [*(text[one.end : other.start] for one, other in pairwise(table.runs)), before_headings(rest)]
    block.skills = skills_in([each for each in own if each.kind == "skills"] or [section("", ",".join(unheaded))])
    block.trappings = trappings_in(own)
    if end < len(text) and own[-1].kind == "trappings" and not own[-1].prose and not re.search(r"\n\W*$", rest):
        # With no line break before the next profile, nothing shows where its name begins.
        ending = " ".join(own[-1].listed.split()[-6:])[-60:]
        block.trappings.notes.append(f"The trappings end with “{ending}”, which may include the next profile's name.")
    block.fate = _fate(cells.get(FATE, ""), text[:end], block.notes)
    return block


def _labels_first(text: str) -> str:
    """Turn `+10 to WS, 8 W` into `WS +10, W 8`, if the whole text is written that way."""
    turned, count = _VALUE_FIRST.subn(r"\2 \1, ", text.strip(" ."))
    return turned if count and not _VALUE_FIRST.sub("", text.strip(" .")) else text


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


def _fate(cell: str, entry: str, notes: list[str]) -> int | None:
    labelled = _FATE.search(entry)
    digits = cell if cell.isdigit() else labelled and (labelled[1] or labelled[2])
    if not digits:
        if mention := re.search(r"(?i:[0-9]{1,3} fate points?)|(?<!of )Fate [0-9]+", entry):
            notes.append(f"Passed over “{mention[0][-20:]}”. Fate counts only under its label.")
        return None
    if int(digits[:9]) > MAX_POINTS:
        raise Refusal(f"Fate must be from 0 to {MAX_POINTS}, not {digits[:9]}.")
    return int(digits[:9])


def read_changes(text: str) -> Profile:
    """What an effect adds to or takes from each characteristic. Every value needs its sign.

    >>> read_changes("WS -10, m+1")
    {<Stat.WS: 'WS'>: -10, <Stat.M: 'M'>: 1}
    """
    rest = _labels_first(plain(text)).strip(" ,;.")
    changes: Profile = {}
    while rest:
        change = re.match(r"(?:and )?([^:+-]+)[\s:]*([+-])\s*([0-9]{1,9})%?(?![0-9.])[\s,;]*", rest)
        stat = ENGLISH.whole(change[1].strip()) if change else None
        if not change or not isinstance(stat, Stat):
            raise Refusal("I cannot read “{}” as a change. Write them as `WS -10, M -1`.", rest[:40])
        changes[stat] = changes.get(stat, 0) + int(change[2] + change[3])
        rest = rest[change.end() :]
    return changes
