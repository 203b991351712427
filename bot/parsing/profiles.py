"""Pasted profiles, and changes to one such as `WS -10`."""

import re
import unicodedata
from dataclasses import dataclass, field

from rules.errors import Refusal
from rules.profile import Profile, Stat, check_values

_LONG_NAMES = (
    "movement|move", "weapon ?skill", "ballistic ?skill", "strength|str", "toughness", "wounds?", "initiative|init",
    "attacks?", "dexterity", "leadership", "intelligence", "cool", "will ?power", "fellowship",
)  # fmt: skip
_LABEL = "|".join(f"(?P<{stat.name}>{long}|{stat})" for stat, long in zip(Stat, _LONG_NAMES, strict=True))
_LETTER = r"[^\W\d_]"
_TOKEN = re.compile(
    rf"(?:{_LABEL})(?!{_LETTER}|['’-]{_LETTER})(?:-(?=[0-9]))?"
    rf"|(?P<word>{_LETTER}+(?:['’-]{_LETTER}+)*)|(?P<number>[+-]?[0-9]+(?:\.[0-9]+)?)|(?P<dash>-+)",
    re.IGNORECASE,
)
_CHANGE = re.compile(rf"[\s,;]*(?:and\s+)?(?:{_LABEL})[\s:]*(?P<sign>[+-])\s*(?P<size>[0-9]{{1,9}})%?", re.IGNORECASE)
_SIGN_FIRST = re.compile(rf"([+-]\s*[0-9]+)%?\s*(?:to\s+)?({_LETTER}+(?: (?:skill|power))?)", re.IGNORECASE)
_ASIDES = re.compile(r"(?<=[0-9])\s*\([^()]{0,20}\)|:?-{2,}:?(?=\s*\|)|:-:")
_DASHES = str.maketrans("−–—", "---")
_LATER_EDITIONS = {"ag", "agi", "agility", "sb", "tb", "mag"}

_EXAMPLE = "Paste all 14 numbers, from M to Fel, or name each one, as in `T 4, W 8`."


@dataclass
class _Run:
    """Labels, then their values: a pair such as `T 4`, or a table's header and its row."""

    labels: list[Stat] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    after_word: str = ""


def read_profile(text: str) -> Profile:
    """
    >>> read_profile("Goblin: Toughness 3, W5")
    {<Stat.T: 'T'>: 3, <Stat.W: 'W'>: 5}
    """
    runs = [run for run in _runs(text) if run.values]
    # A name in front may end in a number, or in a letter that is also a label.
    if len(runs) > 1 and not runs[0].labels and len(runs[0].values) == 1:
        runs.pop(0)
    profile: Profile = {}
    for run in runs:
        for stat, value in _pairs(run):
            if value != "-" and profile.setdefault(stat, _number(stat, value)) != _number(stat, value):
                raise Refusal(f"That profile gives {stat} twice, as {profile[stat]} and {value}.")
    if not profile:
        raise Refusal(f"I found no characteristics in that profile. {_EXAMPLE}")
    check_values(profile)
    return profile


def _runs(text: str) -> list[_Run]:
    runs = [_Run()]
    for token in _TOKEN.finditer(_ASIDES.sub(" ", unicodedata.normalize("NFKC", text).translate(_DASHES))):
        kind, run = token.lastgroup or "", runs[-1]
        if kind in ("number", "dash"):
            run.values.append("-" if kind == "dash" else token[0])
            continue
        if run.values:
            runs.append(run := _Run())
        if kind != "word":
            run.labels.append(Stat[kind])
        elif token[0].lower() in _LATER_EDITIONS:
            raise Refusal("{} belongs to a later edition's profile. Sawbones runs the first.", token[0])
        else:
            run.after_word = token[0]
            if len(run.labels) == 1:
                run.labels.clear()
    return runs


def _pairs(run: _Run) -> list[tuple[Stat, str]]:
    labels, values = run.labels, run.values
    if len(labels) < 2 and len(values) > 2:
        labels = list(Stat)
    elif not labels:
        if set(values) == {"-"}:
            return []
        raise Refusal(f"I do not know “{{}}” in that profile. {_EXAMPLE}", f"{run.after_word} {values[0]}".strip()[:40])
    elif len(labels) == len(Stat) + 1 or (len(labels) == 2 and len(values) == 1 and run.after_word):
        labels = labels[1:]
    spare = values[: max(0, len(values) - len(labels))]
    if set(spare) == {"-"} or (len(spare) == 1 and len(labels) == len(Stat) and run.after_word):
        values = values[len(spare) :]
    if len(values) != len(labels):
        names = " ".join(labels[: len(Stat)])
        raise Refusal(f"That has {len(values)} numbers where {names} needs {len(labels)}. {_EXAMPLE}")
    return list(zip(labels, values, strict=True))


def _number(stat: Stat, value: str) -> int:
    if not value.isdigit() or len(value) > 9:
        raise Refusal(f"{stat} must be a plain whole number, not {value[:12]}.")
    return int(value)


def read_changes(text: str) -> Profile:
    """
    >>> read_changes("WS -10, m+1")
    {<Stat.WS: 'WS'>: -10, <Stat.M: 'M'>: 1}
    """
    rest = text.translate(_DASHES).strip(" ,;.")
    if rest.startswith(("+", "-")):
        rest = _SIGN_FIRST.sub(r"\2 \1", rest)
    changes: Profile = {}
    while rest:
        change = _CHANGE.match(rest)
        if not change:
            raise Refusal("I cannot read “{}” as a change. Write them as `WS -10, M -1`.", rest.strip(" ,;")[:40])
        stat = next(stat for stat in Stat if change[stat.name])
        changes[stat] = changes.get(stat, 0) + int(change["sign"] + change["size"])
        rest = rest[change.end() :]
    return changes
