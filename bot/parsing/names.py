"""Names and notes as typed: tidied for keeping, and folded for comparing."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.campaign.character import MAX_NAME
from rules.errors import Refusal
from rules.record import MAX_NOTE

# Control codes, half characters, zero-width spaces, and marks that would reverse the rest of a card.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """
    >>> fold("  Jürgen  D’Arcy ")
    "jurgen d'arcy"
    """
    letters = unicodedata.normalize("NFKD", tidy(text).translate(_PLAIN)).casefold().translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()


def read_name(text: str) -> str:
    name = tidy(text)
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters, and that has {len(name)}.")
    if not fold(name):
        raise Refusal("That name is blank.")
    return name


def read_note(text: str | None) -> str:
    note = tidy(text or "")
    if len(note) > MAX_NOTE:
        raise Refusal(f"A note has at most {MAX_NOTE} characters, and that has {len(note)}.")
    return note


def near(typed: str, names: list[str]) -> list[str]:
    """For suggestions only: `goblin 3` is as near to Goblin 1 as to Goblin 2."""
    found = process.extract(typed, names, scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=60)
    return [name for name, _, _ in found]
