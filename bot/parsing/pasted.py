"""Pasted text: making it plain, and knowing the headings that divide an entry."""

import re
import unicodedata

FOOTNOTE = "†"

# Left alone, these would turn into digits and letters: W 7¹ is not W 71.
_RAISED = re.compile(
    r"[¹²³ªº\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1dbf\u2070-\u209f\u2460-\u24ff\u2776-\u2793]+"
    r"|<sup>[^<]{0,12}</sup>|\[\^?[0-9a-z]\]|(?<=[0-9])\^[0-9a-z]"
)
_MARKUP = re.compile(r"</?[a-z]{1,6}(?: [^<>]{0,80})?/?>|\[/?(?:table|t[drh]|[biu]|code)\]|&nbsp;")
_SIMPLER = str.maketrans("\u2010\u2012\u2013\u2014\u2015\u2212’‘\u2044łŁ\r", "------''/lL\n")

_SKILLS = r"(?<!weapon\ )(?<!ballistic\ )skills(?:\ (?:&|and)\ trappings)?|umiejetnosci(?!\ strzeleckie)|competences"
_BELONGINGS = r"trappings?|possessions|equipment|equipement|ekwipunek|wyposazenie|dobytek|dotations?"
# These also turn up in sentences and in skills' names, so they are headings only where they are set out as one.
_COMMON_WORDS = (
    r"gear|items|inventory|belongings|carries|weapons?(?!\sskill)|armou?r|money|spells|magic\ items|careers?|notes?"
    r"|background|description|personality|appearance|quotes?|secrets|motivations?"
    r"|bron|zbroja|czary|armes|armure|sorts"
)
HEADING = rf"""
    \b(?:
        (?P<skills>{_SKILLS}|(?<!weapon\ )(?<!ballistic\ )skill(?=[*_\ ]*:)|(?:talents|abilities)(?=[*_\ ]*:))
      | {_BELONGINGS}|special\ (?:rules?|attacks?|abilities)|psychological\ traits|career\ (?:exits|entries)
      | (?<!specialist\ )(?<!cast\ )(?:{_COMMON_WORDS})(?=[*_\ ]*:)
      | (?:^|(?<=[.\n*\#])|(?<=[.\#]\ ))(?:{_COMMON_WORDS})(?=[*_\ ]*(?:\n|-\ )|(?-i:\ [A-Z0-9]))
    )\b
"""
"""A pattern for verbose mode. Its group `skills` is set for the heading of a skill list."""

_HEADING = re.compile(HEADING, re.IGNORECASE | re.VERBOSE)


def split_at_headings(text: str) -> tuple[str, list[tuple[re.Match[str], str]]]:
    """What comes before the first heading, and then each heading with the text under it."""
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings), len(text)]
    sections = [(heading, text[heading.end() : end]) for heading, end in zip(headings, ends[1:], strict=True)]
    return text[: ends[0]], sections


def plain(text: str) -> str:
    """The text without accents, markup or fancy dashes. It keeps its case and its lines.

    >>> plain("Żw <b>7</b>¹")
    'Zw  7 †'
    """
    marked = _MARKUP.sub(" ", _RAISED.sub(FOOTNOTE, text))
    letters = unicodedata.normalize("NFKD", marked).translate(_SIMPLER)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf", "Cs"))
