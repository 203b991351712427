"""Lists of labelled values, such as `+10 WS, A +1`, in which a value stands before or after its label."""

import re
from collections import Counter

from bot.parsing.labels import ENGLISH
from bot.parsing.pasted import plain
from rules.errors import Refusal
from rules.profile import Profile, Stat

_GAP = r"(?:[\s,;.]|and\b)*+"
_LABEL = r"[a-z]++(?: skill| power| points)?+"
# A value before a label that has none after it. A sign with no label is an advance on the value before it.
_PAIR = re.compile(
    rf"{_GAP}(?:(?P<label>{_LABEL})(?P<value>[\s:=]*+[+-]?\s?[0-9]++)%?"
    rf"|(?P<early_value>[+-]? ?[0-9]++)%?\s?(?:to\s)?(?P<late_label>{_LABEL})(?![:=]? ?[0-9]))"
    r"|(?<=[0-9%]) ?(?P<no_label>(?:\+ ?|(?<= )-)[0-9]++)%?",
    re.IGNORECASE,
)
# `WS-37` and `WS - 37` are values.
_SIGNED = re.compile(r"(?:\+\s?|(?<=[\s:=])-)[0-9]{1,9}")


def _stat(label: str | None) -> Stat | None:
    stat = ENGLISH.whole(label or "")
    return stat if isinstance(stat, Stat) else None


def _opening_pairs(text: str) -> tuple[list[re.Match[str]], str]:
    """The labelled values that the text opens with, and the rest of it."""
    pairs, end = [], 0
    while pair := _PAIR.match(text, end):
        pairs.append(pair)
        end = pair.end()
    return pairs, text[end:]


def labels_first(text: str) -> str:
    """Put each label before its value. An unsigned number may count things, so it moves only if no other text follows.

    >>> labels_first("A+1, +10 to WS")
    'A+1, WS +10'
    """
    pairs, rest = _opening_pairs(text)
    turned = ""
    for pair in pairs:
        value, label = pair["early_value"], pair["late_label"]
        moves = _stat(label) and (value[0] in "+-" or not rest.strip(" .\n"))
        turned += f", {label} {value}" if moves else pair[0]
    return turned + rest


def split_advances(text: str) -> tuple[str, Profile]:
    """Take out the advances on values that the text gives itself. Its labels must come first.

    >>> split_advances("WS 45, T 3+1, WS -10, A +1")
    ('WS 45, T 3, A +1', {<Stat.T: 'T'>: 1, <Stat.WS: 'WS'>: -10})
    """
    pairs, rest = _opening_pairs(text)
    stated = {_stat(pair["label"]) for pair in pairs if not _SIGNED.search(pair[0])}
    advances: Counter[Stat] = Counter()
    kept, stat = "", None
    for pair in pairs:
        stat = stat if pair["no_label"] else _stat(pair["label"])
        if stat and stat in stated and (advance := _SIGNED.search(pair[0])):
            advances[stat] += int("".join(advance[0].split()))
        else:
            kept += pair[0]
    return kept + rest, dict(advances)


def read_changes(text: str) -> Profile:
    """What an effect adds to or takes from each characteristic. Every value needs its sign.

    >>> read_changes("WS -10, m+1")
    {<Stat.WS: 'WS'>: -10, <Stat.M: 'M'>: 1}
    """
    rest = labels_first(plain(text)).strip(" ,;.")
    changes: Profile = {}
    while rest:
        change = re.match(r"(?:and )?([^:+-]+)[\s:]*([+-])\s*([0-9]{1,9})%?(?![0-9.])[\s,;]*", rest)
        stat = _stat(change[1].strip()) if change else None
        if not change or not stat:
            raise Refusal("I cannot read “{}” as a change. Write them as `WS -10, M -1`.", rest[:40])
        changes[stat] = changes.get(stat, 0) + int(change[2] + change[3])
        rest = rest[change.end() :]
    return changes
