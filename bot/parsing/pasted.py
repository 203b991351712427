"""Pasted text: removing its markup, and cutting an entry into sections at its headings."""

import re
import unicodedata
from typing import NamedTuple

from bot.parsing.lists import unwrapped

# Left alone, superscripts would turn into digits and letters: W 7¹ is not W 71.
_FOOTNOTE_OR_MARKUP = re.compile(
    r"[¹²³ªº†‡♦\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1dbf\u2070-\u209f\u2460-\u24ff\u2776-\u2793]+|<sup>[^<]{0,12}</sup>"
    r"|\[\^?[0-9a-z]\]|(?<=[0-9])\^[0-9a-z]|</?[a-z]{1,6}(?: [^<>]{0,80})?/?>|\[/?(?:table|t[drh]|[biu]|code)\]"
    r"|&nbsp;|\*{2,}|(?<=[0-9%])\*|`|(?<![a-z])_|_(?![a-z])"
)
_SIMPLER = str.maketrans("’‘\u2044łŁ[]", "''/lL()", "\r")

# In a heading, a space also matches a line break, and `\x20` does not.
_SKILLS = (
    r"(?<!weapon\x20)(?<!ballistic\x20)skills(?: (?:&|and) trappings)?|skills(?=:)"
    r"|umiejetnosci(?! strzeleckie)|competences"
)
_TRAPPINGS = r"trappings?|possessions|equipment|equipement|ekwipunek|wyposazenie|dobytek|dotations?|armou?r points"
_OTHER = r"special (?:rules?|attacks?|abilities)|psychological traits|career exits|(?:fate|insanity|magic) points"
# These are ordinary words too, so they are headings only before a colon, or where they open a line as a title does.
_MAYBE_SKILLS = r"(?<!weapon )(?<!ballistic )skill|talents|abilities"
_MAYBE_TRAPPINGS = (
    r"gear|items|inventory|belongings|carries|wears|(?<!specialist\s)(?<!hand\s)(?<!handed\s)weapons?(?! skill)|armou?r"
)
_MAYBE_OTHER = (
    r"money|treasure|loot|(?<!cast )spells|careers?|notes?|background|description|personality|appearance|quotes?|fate"
    r"|secrets|motivations?|tactics|age|race|sex|height|weight|alignment|religion|languages|insanit\w+|xp|experience"
)
_QUALIFIER = r"(?:(?:career|racial|other|additional|extra|new|previous|basic|advanced|combat|magic|missile)\x20)?"
# What follows a word that is part of an item or a sentence: `Writing Equipment, rope` or `2 Armour Points on the body`.
_GOES_ON = r"\s*(?:[,;)]|(?-i:and|of|on|to|for|all)\b)"
_HEADING = re.compile(
    (
        rf"\b{_QUALIFIER}(?:(?P<skills>{_SKILLS}|(?:{_MAYBE_SKILLS})(?= *:))"
        rf"|(?P<trappings>{_TRAPPINGS}|(?:{_MAYBE_TRAPPINGS})(?= *:)|^(?:{_MAYBE_TRAPPINGS})(?= *(?:\n|-|(?-i:[A-Z]))))"
        rf"|{_OTHER}|(?:{_MAYBE_OTHER})(?= *:)|^(?:{_MAYBE_OTHER})(?= *\n))\b(?!{_GOES_ON})"
    ).replace(" ", r"\s")
    + r"(?:\s*:)?[ :]*",
    re.IGNORECASE | re.MULTILINE,
)
# The end of a list: the start of a sentence, or of a choice such as `one of the following`.
_PROSE = re.compile(
    r"\b(?:He|She|They|It|His|Her|Their|The|There|This|If|When) [a-z]"
    r"|\b[A-Z][a-z]+ (?:is|was|has|had|keeps|kept|will|can|may|owns|knows|wears|carries|also|once)\b"
    r"|(?<=[^,;:]\s)[A-Z][a-z]*(?: [a-z']+){2,12} (?:the|his|her|is|are)(?: [\w']+){1,12}\."
    r"|\b(?:In|Under|On|At|Hidden|Kept|Stored) [\w' ]{1,30}:"
    r"|(?i:\b(?:each|any|one|two) of\b|\bthe following\b|\bchoose\b|\bchance of ?:)"
)


class Section(NamedTuple):
    """`kind` is `skills`, `trappings` or `other`. `listed` is the list under the heading, and `prose` is the rest."""

    kind: str
    listed: str
    prose: str


def plain(text: str) -> str:
    """The text without accents, markup, footnote marks or fancy dashes. It keeps its case and its lines.

    >>> plain("Żw <b>7</b>¹").split()
    ['Zw', '7']
    """
    # A few symbols decompose into whole sentences, which would only slow the reading down.
    decomposed = (unicodedata.normalize("NFKD", each)[:3] for each in _FOOTNOTE_OR_MARKUP.sub(" ", text))
    letters = plain_dashes("".join(decomposed)).translate(_SIMPLER)
    kept = "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf", "Cs"))
    return re.sub(r"(?m)^[ #>]+", "", kept)


def plain_dashes(text: str) -> str:
    return re.sub("[\u2010-\u2015\u2212]", "-", text)


def as_written(words: list[str], original: str) -> list[str]:
    """Give back the accents that `plain` took from these parts of the original."""
    accented = {plain(word): word for word in re.findall(r"[^\W\d]+", original) if not word.isascii()}
    return [re.sub(r"[^\W\d]+", lambda word: accented.get(word[0], word[0]), each) for each in words]


def _headings(text: str) -> list[re.Match[str]]:
    """The headings in a text. A lower-case word in mid-line with no colon is not one: `his skills are many`."""
    found = _HEADING.finditer(text)
    return [each for each in found if not each[0].islower() or ":" in each[0] or text[each.start() - 1] == "\n"]


def before_headings(text: str) -> str:
    return text[: min((each.start() for each in _headings(text)), default=len(text))]


def section(kind: str, text: str) -> Section:
    text = re.sub(r"(?<=[a-z])-\s+(?=[a-z])", "", text)  # A word that is broken over two lines.
    prose = _PROSE.search(text.replace("\n", " "))
    cut = prose.start() if prose else len(text)
    return Section(kind, text[:cut], unwrapped(text)[cut:])


def sections(text: str) -> list[Section]:
    """The section under each heading. A repeated heading may begin another NPC, so the rest counts as prose."""
    headings = _headings(text)
    # With no colon and nothing under it, the word ends an item: `Writing Equipment`.
    ends = [*(each.start() for each in headings[1:]), len(text)]
    headings = [
        each
        for each, end in zip(headings, ends, strict=False)
        if ":" in each[0] or text[each.end() : end].strip(" .\n")
    ]
    found: list[Section] = []
    seen, repeated = set(), False
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        kind, title = heading.lastgroup or "other", re.sub(r"\W", "", heading[0].lower())
        body = text[heading.end() : following.start() if following else None]
        repeated = repeated or (title in seen and kind != "other")
        seen.add(title)
        if found and kind == "other" and text[: heading.start()].rstrip().endswith((",", ";")):
            # The list may go on after it, as in `sword, Money: 5 GC, rope`.
            found.append(Section(found[-1].kind, "", (heading[0] + body).replace("\n", " ")))
        else:
            found.append(Section(kind, "", body) if repeated else section(kind, body))
    return found
