"""The armour among a pasted entry's trappings."""

import re

from bot.parsing.armour import read_armour
from bot.parsing.pasted import plain, split_at_headings
from rules.errors import Refusal

_ASIDE = re.compile(r"\([^()]*\)")
_SEPARATOR = re.compile(r"[,;:.&\n•|]|\band\b")
# A number would be read as armour points, and among trappings it is likelier to be money.
_WORDS_ALONE = re.compile(r"[a-z][a-z' -]{3,40}")


def armour_among_trappings(entry: str) -> list[str]:
    """Each piece of armour that is listed under any heading but the skills'.

    >>> armour_among_trappings("T 4, W 8. Trappings: axe, Mail Shirt (1 AP), a shield and 12 GC")
    ['mail shirt', 'a shield']
    """
    _, sections = split_at_headings(plain(entry))
    lists = [section for heading, section in sections if not heading["skills"]]
    items = (item.strip(" *_-\t") for each in lists for item in _SEPARATOR.split(_ASIDE.sub("", each).lower()))
    return [item for item in dict.fromkeys(items) if _WORDS_ALONE.fullmatch(item) and _is_a_piece(item)]


def _is_a_piece(item: str) -> bool:
    try:
        armour = read_armour(item)
    except Refusal:
        return False
    return bool(armour.points or armour.leather or armour.shield)
