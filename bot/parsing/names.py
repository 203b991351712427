"""Typed names and notes: cleaning them for storage (`tidy`), and normalising them for comparison (`fold`)."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from rules.campaign.character import Character
from rules.errors import Refusal
from rules.record import MAX_NAME, MAX_NOTE

# Control codes, lone surrogates, zero-width spaces, and direction marks that would reverse the rest of a card.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# Joiners, variation selectors and the like. Emoji and some scripts need them, so they are kept, but never compared.
# The tags of a regional flag are all that tells it from another, so the first group keeps those.
_INVISIBLE = re.compile(
    "(\U0001f3f4[\U000e0020-\U000e007f]+)"
    "|[\u00ad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200c\u200d\u206a-\u206f\ufe00-\ufe0f\ufff0-\ufffb"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
# Letters and symbols that are drawn as an empty space.
_FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
_LATIN_ACCENTS = re.compile("(?<=[a-z\u00df-\u02af])[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]+")
_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i"}
)


def tidy(text: str) -> str:
    """The text as it is kept: on one line, and without the characters that would damage a card."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def _visible(text: str) -> str:
    return _FILLERS.sub(" ", _INVISIBLE.sub(r"\1", text)).strip()


def plain_letters(text: str) -> str:
    """The text in lower case and ordinary forms, with each accent apart from its letter."""
    return unicodedata.normalize("NFKD", text.translate(_PLAIN)).casefold().translate(_PLAIN)


def fold(text: str) -> str:
    """The text as it is compared: without case, Latin accents or invisible characters.

    A saved name with nothing visible in it folds to itself, so that its owner can still be picked and renamed.

    >>> fold("  Jürgen  D’Arcy ")
    "jurgen d'arcy"
    """
    return _fold_name(text) if len(text) <= MAX_NAME else _fold_long_text(text)


def _fold(text: str) -> str:
    tidied = tidy(text)
    return tidy(_LATIN_ACCENTS.sub("", plain_letters(_visible(tidied)))) or tidied


# A long text can have thousands of characters, so only a few of those are cached.
_fold_name = lru_cache(maxsize=4096)(_fold)
_fold_long_text = lru_cache(maxsize=8)(_fold)


def read_name(text: str) -> str:
    name = tidy(text)
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters, and that has {len(name)}.")
    # Separators, controls and marks with no letter to sit on show nothing. An unassigned code may be a new emoji.
    if all(unicodedata.category(each).startswith(("Z", "M", "Cc", "Cf")) for each in _visible(name)):
        raise Refusal("That name is blank. It needs at least one character that can be seen.")
    return name


def read_note(text: str | None) -> str:
    note = tidy(text or "")
    if len(note) > MAX_NOTE:
        raise Refusal(f"A note has at most {MAX_NOTE} characters, and that has {len(note)}.")
    return note


def near(typed: str, names: list[str]) -> list[str]:
    """The names most like what was typed. They are only to suggest: `goblin 3` is as near to Goblin 1 as to 2."""
    found = process.extract(typed[:MAX_NAME], names, scorer=fuzz.WRatio, processor=fold, limit=3, score_cutoff=60)
    return [name for name, _, _ in found]


def nearest(typed: str, known: Iterable[str], least_score: int = 75) -> str | None:
    """The known word of which the typed one may be a misspelling. The score is a similarity, out of 100."""
    found = process.extractOne(typed, list(known), scorer=fuzz.ratio, processor=str.lower, score_cutoff=least_score)
    return found[0] if found else None


def name_key(character: Character) -> tuple[str, bool]:
    """The key that must be unique in a campaign. A hidden NPC may have the same name as a visible character."""
    return fold(character.name), character.hidden
