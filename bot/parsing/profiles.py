"""The `profile` option, which takes anything from `WS +10` to a whole pasted entry, and an effect's changes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import shorten

from rapidfuzz import fuzz, process

from bot.parsing.pasted import plain
from bot.parsing.skills import SkillList, skills_in_entry
from bot.parsing.stat_blocks.choosing import Choice, choose
from bot.parsing.stat_blocks.labels import ENGLISH, IN_ENGLISH, Other
from bot.parsing.stat_blocks.rows import EXAMPLE, find_rows
from bot.parsing.stat_blocks.tokens import Kind, Token, lowest, split
from rules.errors import Refusal
from rules.profile import Profile, Stat, bounds, check_values
from rules.record import MAX_POINTS

_CHANGE = re.compile(
    rf"[\s,;]*(?:and\s+)?(?P<label>{IN_ENGLISH.pattern})[\s:]*(?P<sign>[+-])\s*(?P<size>[0-9]{{1,9}})%?", re.IGNORECASE
)
_SIGN_FIRST = re.compile(r"([+-]\s*[0-9]+)%?\s*(?:to\s+)?([^\W\d_]+(?: (?:skill|power))?)", re.IGNORECASE)
_AFTER_FATE = ("point", "points", "pts", "left", "remaining")
# As in `an amulet that grants 1 Fate Point`.
_GIVING = re.compile(r"(?:grant|giv|restor|add|cost|spend|hold)(?:e?s|ing)?|worth", re.IGNORECASE)


@dataclass
class StatBlock:
    """What a `profile` says. `notes` are plain text, and say what had to be assumed."""

    values: Profile = field(default_factory=dict)
    advances: Profile = field(default_factory=dict)
    removed: set[Stat] = field(default_factory=set)
    skills: SkillList = field(default_factory=SkillList)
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
                raise Refusal(
                    f"{stat} {size:+} would take {stat} from {profile[stat]} to {edited[stat]}. "
                    f"It must be from {least} to {most}."
                )
        return edited


def read_stat_block(pasted: str, overruling: Profile | None = None) -> StatBlock:
    """Finds the profile in a text, with its medical skills and Fate Points. `overruling` values replace its cells.

    >>> read_stat_block("Goblin: Toughness 3, W5").values
    {<Stat.T: 'T'>: 3, <Stat.W: 'W'>: 5}
    """
    text = plain(pasted)
    tokens = split(text)
    choice = choose(find_rows(tokens), tokens)
    if not choice:
        raise Refusal(f"I found no characteristics in “{{}}”. {EXAMPLE}", shorten(text[:200], 60, placeholder="…"))
    if Other.AGILITY in choice.cells:
        raise Refusal("Agility belongs to a later edition's profile. Sawbones runs the first.")
    block = StatBlock(dict(overruling or {}), notes=choice.notes)
    for label, cell in choice.cells.items():
        if isinstance(label, Stat) and label not in block.values:
            _enter(block, label, cell)
    if choice.is_table:
        # A dash in a row of advances changes nothing, and a whole row cannot be meant to remove T, W or A.
        block.removed = set() if block.advances else block.removed - {Stat.T, Stat.W, Stat.A}
    check_values(block.values)
    own = [token for token in tokens if choice.entry_end is None or token.start < choice.entry_end]
    block.notes += _unknown_labels(own, choice)
    block.fate = _fate(own, choice)
    block.skills = skills_in_entry(choice.text_around(text))
    return block


def _enter(block: StatBlock, stat: Stat, cell: Token) -> None:
    shown = cell.text[:20]
    if cell.kind is Kind.DASH:
        block.removed.add(stat)
    elif cell.kind is Kind.SIGNED:
        block.advances[stat] = -lowest(cell) if cell.text.startswith("-") else lowest(cell)
    elif cell.kind is Kind.SPREAD:
        if stat in (Stat.W, Stat.T):
            option = "wounds" if stat is Stat.W else "toughness"
            raise Refusal(f"{stat} is given as {{}}. Put one number in its place, or give `{option}` as well.", shown)
        block.values[stat] = lowest(cell)
        block.notes.append(f"{stat} is given as {shown}. Took its lowest value, {lowest(cell)}.")
    elif cell.kind is Kind.NUMBER:
        if not cell.text.isdigit():
            raise Refusal(f"{stat} must be a whole number, not {shown}.")
        block.values[stat] = lowest(cell)


def _unknown_labels(tokens: list[Token], choice: Choice) -> list[str]:
    """Notes on pairs such as `Luck 4` in a partial profile. A slip for a characteristic that it lacks is refused."""
    lacking = {name: stat for name, stat in ENGLISH.items() if isinstance(stat, Stat) and stat not in choice.cells}
    if choice.is_table or not lacking:
        return []
    unknown = []
    for word, cell in pairwise(tokens):
        if word.kind is Kind.WORD and cell.is_cell and not cell.is_blank and not cell.gap.strip(" :="):
            near = word.start <= choice.end + len(", ") and cell.end >= choice.start - len(", ")
            slip = process.extractOne(word.text.lower(), list(lacking), scorer=fuzz.ratio, score_cutoff=80)
            pair = f"{word.text[:20]} {cell.text[:12]}"
            if near and slip:
                raise Refusal(f"I do not know “{{}}” in that profile. Did you mean {lacking[slip[0]]}? {EXAMPLE}", pair)
            if near and word.start > choice.start:
                unknown.append(f"“{pair}”")
    return [f"Passed over {', '.join(unknown[:5])}: no characteristic has that name."] if unknown else []


def _fate(tokens: list[Token], choice: Choice) -> int | None:
    """The Fate Points in the table, or else the first that are labelled: `Fate: 2` or `2 Fate Points`."""
    cell = choice.cells.get(Other.FATE) or _labelled_fate(tokens, choice)
    if not cell or cell.is_blank or cell.kind is Kind.SIGNED:
        return None
    if lowest(cell) > MAX_POINTS:
        raise Refusal(f"Fate must be from 0 to {MAX_POINTS}, not {lowest(cell)}.")
    return lowest(cell)


def _labelled_fate(tokens: list[Token], choice: Choice) -> Token | None:
    edge = Token(Kind.HEADING, "")
    padded = [edge, edge, *tokens, edge, edge]
    for place, name in enumerate(padded):
        if name.label is not Other.FATE:
            continue
        earlier, before, _, after, then = padded[place - 2 : place + 3]
        # Without `Points`, the word may be part of a name or a sentence: `Deck of Fate 3 cards`, `2 Fate cards`.
        is_bare = name.text.lower() == "fate"
        if is_bare and name.gap.lower().endswith("of "):
            continue
        if after.kind in (Kind.NUMBER, Kind.SPREAD) and not set(after.gap) & set(",;."):
            counts_things = then.is_small_word and then.gap == " " and then.text not in _AFTER_FATE
            is_label = ":" in after.gap and not name.text.islower()
            if is_label or not (is_bare and counts_things):
                return after
        elif after.kind is Kind.DASH and then.kind is Kind.NUMBER and then.gap == " ":
            return then
        elif before.kind is Kind.NUMBER and name.gap == " " and before not in choice.cells.values():
            names_a_thing = is_bare and after.kind is Kind.WORD and after.gap == " " and after.text not in _AFTER_FATE
            if not names_a_thing and not _GIVING.fullmatch(earlier.text):
                return before
    return None


def read_changes(text: str) -> Profile:
    """What an effect adds to or takes from each characteristic. Every value needs its sign.

    >>> read_changes("WS -10, m+1")
    {<Stat.WS: 'WS'>: -10, <Stat.M: 'M'>: 1}
    """
    rest = plain(text).strip(" ,;.")
    if rest.startswith(("+", "-")):
        rest = _SIGN_FIRST.sub(r"\2 \1", rest)
    changes: Profile = {}
    while rest:
        change = _CHANGE.match(rest)
        stat = IN_ENGLISH.label(change["label"]) if change else None
        if not change or not isinstance(stat, Stat):
            raise Refusal("I cannot read “{}” as a change. Write them as `WS -10, M -1`.", rest.strip(" ,;")[:40])
        changes[stat] = changes.get(stat, 0) + int(change["sign"] + change["size"])
        rest = rest[change.end() :]
    return changes
