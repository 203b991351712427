"""What the words before a row say of it: whether it is a starter, advance or current row, and whose."""

import re
from collections.abc import Container
from enum import Enum, auto
from itertools import pairwise

from bot.parsing.stat_blocks.tokens import Kind, Token

LONGEST_ROW_NAME = 8


class Role(Enum):
    """What a row of a character sheet holds."""

    STARTER = auto()
    ADVANCES = auto()
    CURRENT = auto()


_ROLE_WORDS = {
    Role.STARTER: r"start(?:er|ing)?|initial|basic|base|original|poczatkow\w+|depart",
    Role.ADVANCES: r"advances?|scheme|schemat|rozwoju?|rozwiniecia|plan",
    Role.CURRENT: r"current|(?:with|after) advances|total|now|final|actual|aktualn\w+|obecn\w+|biezac\w+|actuel(?:le)?",
}
_ROLE = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{role.name}>{words})' for role, words in _ROLE_WORDS.items())})\b(?! career| profesja)",
    re.IGNORECASE,
)
_OWNERS = {"his", "her", "their", "its", "jego", "jej", "ich", "son", "sa", "ses", "leur"}
# Words that can be in a row's name and say nothing of whose it is.
_NEUTRAL = re.compile(
    rf"{'|'.join([*_ROLE_WORDS.values(), *_OWNERS])}|profile?|stat(?:s|line|istics|ystyki)?|c(?:h?arac|harak)ter\w*"
    r"|attributes|(?:value|score|total|number)s?|row|line|cechy|wartosci?|valeurs?|the|with|after|incl(?:uding)?|has",
    re.IGNORECASE,
)


def roles_in(tokens: list[Token]) -> list[Role]:
    """The roles that these words name. In `current horse`, the word is about something else than a row."""
    about_other_things = [word for word, then in pairwise(tokens) if _qualifies(word, then)]
    words = " ".join(token.text for token in tokens if not token.label and token not in about_other_things)
    return [Role[found.lastgroup or ""] for found in _ROLE.finditer(words)]


def _qualifies(word: Token, then: Token) -> bool:
    is_current = re.fullmatch(_ROLE_WORDS[Role.CURRENT], word.text, re.IGNORECASE)
    return bool(is_current) and then.gap == " " and then.kind is Kind.WORD and not _NEUTRAL.fullmatch(then.text)


def role_given_by(lead: list[Token]) -> Role | None:
    """The role that the last few words before a row give it."""
    words = [token for token in lead if not token.label]
    if {Role.STARTER, Role.CURRENT} <= set(roles_in(words[-LONGEST_ROW_NAME:])):
        return None  # The names of all the rows have been listed together.
    roles = roles_in(words[-4:])
    if Role.CURRENT in roles:
        return Role.CURRENT
    return roles[-1] if roles else None


def row_name(lead: list[Token]) -> list[str]:
    """The words of the last sentence or line before a row, in lower case."""
    name: list[str] = []
    for token in lead:
        if token.kind is Kind.WORD:
            if re.search(r"[.!?\n]", token.gap):
                name = []
            name.append(token.text.lower())
    return name[-LONGEST_ROW_NAME:]


def strange_words(name: list[str], known: Container[str]) -> list[str]:
    """The words of a row's name that could be another creature's. Those `known` are the character's own name."""
    return [word for word in name if not _NEUTRAL.fullmatch(word) and word.removesuffix("'s") not in known]


def has_an_owner(name: list[str]) -> bool:
    """Whether it reads like `his horse` or `Otto's master`."""
    return any(word in _OWNERS or word.endswith("'s") for word in name)
