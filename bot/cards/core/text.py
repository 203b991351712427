"""Small pieces of wording that every card shares."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.cards.core.card import LONGEST_LABEL, Colour
from bot.parsing.bands import band_of
from rules.body import Location
from rules.campaign.character import Category, Character, Pool
from rules.dice import Roll
from rules.events import Change

_ESCAPES = str.maketrans({symbol: f"\\{symbol}" for symbol in "\\*_~`|<>[]#@:"})


class Look(NamedTuple):
    icon: str
    words: str
    colour: Colour


CATEGORIES = {
    Category.UNHURT: Look("🟢", "Unhurt", Colour.GOOD),
    Category.LIGHT: Look("🟡", "Lightly wounded", Colour.FAIR),
    Category.HEAVY: Look("🟠", "Heavily wounded", Colour.POOR),
    Category.SEVERE: Look("🔴", "Severely wounded", Colour.GRAVE),
    Category.DEAD: Look("💀", "Dead", Colour.DEAD),
}


def escape(text: str) -> str:
    r"""Users' text stays text: no markdown, mention, timestamp, emoji code or link.

    >>> print(escape("[a](http://x.y) <@1>"))
    \[a\](http\://x.y) \<\@1\>
    """
    escaped = text.translate(_ESCAPES)
    return f"\\{escaped}" if escaped.startswith("-") else escaped


def name(character: Character) -> str:
    return f"**{escape(character.name)}**"


def short_name(character: Character, most: int = LONGEST_LABEL) -> str:
    """For a button's label, which is not markdown and so is not escaped. An extra keeps its number."""
    band = band_of(character)
    number = character.name.removeprefix(band) if band else ""
    return clip(character.name.removesuffix(number), max(2, most - len(number))) + number


def label(template: str, character: Character) -> str:
    """A button's label, with the name in place of `{}` and cut as short as the rest requires."""
    return template.replace("{}", short_name(character, LONGEST_LABEL - len(template) + len("{}")), 1)


def and_more(left_out: int, hint: str = "") -> list[str]:
    """The line that ends a shortened list, or no line if nothing was left out."""
    return [f"And {left_out} more{hint}."] if left_out > 0 else []


def listed(characters: Sequence[Character], most: int = 8) -> str:
    """As in `Hans, Greta and Erich`, with a count in place of the end of a long list."""
    names = [escape(each.name) for each in characters[:most]]
    if len(characters) > most:
        names.append(f"{len(characters) - most} more")
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"


def runs(numbers: Iterable[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive numbers.

    >>> runs([5, 1, 3, 4])
    [(1, 1), (3, 5)]
    """
    found = set(numbers)
    firsts, lasts = (sorted(each for each in found if each + step not in found) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(value: int) -> str:
    return str(value) if value >= 0 else f"−{-value}"


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def term(value: int) -> str:
    return f"+ {value}" if value >= 0 else f"− {-value}"


def percent(chance: Fraction) -> str:
    """The nearest whole number, but 100% and 0% only for what is certain."""
    rounded = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def bar(part: int, whole: int, width: int = 8) -> str:
    """A progress bar. It is empty only at zero, and full only at 99.95% or more."""
    if part <= 0:
        filled = 0
    elif 2000 * part >= 1999 * whole:
        filled = width
    else:
        filled = min(width - 1, max(1, round(width * part / whole)))
    return "▰" * filled + "▱" * (width - filled)


def dice(roll: Roll) -> str:
    """Every die, as in `2D6+1 [3, 5] = 9`."""
    if not roll.faces:
        return number(roll.total)
    faces = ", ".join(map(number, roll.faces[:20])) + ("…" if len(roll.faces) > 20 else "")
    total = "" if roll.faces == (roll.total,) else f" = {number(roll.total)}"
    return f"{clip(roll.formula.text, 40)} [{faces}]{total}"


def typed_in(roll: Roll) -> str:
    return " (typed in)" if roll.typed else ""


def points(location: Location | None, wounds: str, maximum: int) -> str:
    return f"{sentence(location)}\xa0{wounds}/{maximum}" if location else f"{wounds}/{maximum}\xa0W"


def pool_points(character: Character, pool: Pool) -> str:
    return points(pool.location, str(pool.wounds), character.maximum(pool))


def changed_points(change: Change) -> str:
    before = "" if change.before == change.after else f"{change.before}\xa0→\xa0"
    return points(change.location, f"{before}{change.after}", change.maximum)


def changes_in_points(before: Character, after: Character) -> list[str]:
    """Each pool whose W changed. In the players' view, those of a veiled foe never do."""
    return [
        changed_points(Change(new.location, old.wounds, after=new.wounds, maximum=after.maximum(new)))
        for old, new in zip(before.pools, after.pools, strict=True)
        if old.wounds != new.wounds
    ]


def hurt_points(character: Character) -> str:
    """Current and maximum W, or with distributed wounds those of each hurt location.

    A veiled foe has only a category.
    """
    if character.masked:
        return CATEGORIES[character.category].words
    pools = [pool for pool in character.pools if not pool.location or character.lost(pool)]
    return ", ".join([pool_points(character, pool) for pool in pools]) or "all locations full"


def icon(character: Character) -> str:
    return CATEGORIES[character.category].icon


def category(character: Character) -> str:
    icon, words, _ = CATEGORIES[character.category]
    return f"{icon}\xa0{words}"


def colour(character: Character) -> Colour:
    return CATEGORIES[character.category].colour


def standing(character: Character) -> str:
    """Their wound category and W, as in `🟡 Lightly wounded · 5/8 W`."""
    if character.death or character.masked:
        return category(character)
    return f"{category(character)} · {hurt_points(character)}"
