"""What the columns of a profile are called, in English, Polish and French."""

import re
from enum import StrEnum

from rules.profile import Stat


class Other(StrEnum):
    """Columns that character sheets put among the characteristics."""

    FATE = "Fate"
    AGILITY = "Ag"
    STRENGTH_BONUS = "SB"
    TOUGHNESS_BONUS = "TB"
    MAGIC = "Mag"
    MAGIC_POINTS = "MP"
    INSANITY = "IP"
    ARMOUR_POINTS = "AP"
    EXPERIENCE = "XP"


Label = Stat | Other


def _names(characteristics: str, others: dict[Other, str]) -> dict[str, Label]:
    """Each spelling's label. `characteristics` goes from M to Fel, with bars between the spellings of one."""
    listed: list[tuple[Label, str]] = [*zip(Stat, characteristics.split(","), strict=True), *others.items()]
    return {spelling.strip(): label for label, spellings in listed for spelling in spellings.split("|")}


ENGLISH = _names(
    """m|mv|mov|move|movement, ws|w.s|weapon skill, bs|b.s|ballistic skill|ballistics skill|bow skill,
    s|str|strength, t|tough|toughness, w|wound|wounds, i|ini|init|initiative, a|att|atk|attack|attacks,
    dex|dx|dexterity, ld|ldr|leadership, int|intelligence, cl|cool, wp|w.p|will power, fel|fell|fellowship""",
    {
        Other.FATE: "fate|fate point|fate points|fate pts|fp",
        Other.AGILITY: "ag|agi|agility",
        Other.STRENGTH_BONUS: "sb|strength bonus",
        Other.TOUGHNESS_BONUS: "tb|toughness bonus",
        Other.MAGIC: "mag",
        Other.MAGIC_POINTS: "mp|magic points",
        Other.INSANITY: "ip|insanity|insanity points",
        Other.ARMOUR_POINTS: "ap",
        Other.EXPERIENCE: "xp|ep|exp",
    },
)
POLISH = _names(
    """sz|szybkosc, ww|walka wrecz, us|umiejetnosci strzeleckie, s|sila, wt|wytrzymalosc, zw|zyw|zywotnosc,
    i|inicjatywa, a|atak|ataki, zr|zrecznosc, cp|cechy przywodcze, int|inteligencja, op|opanowanie, sw|sila woli,
    ogd|ogl|oglada""",
    {Other.FATE: "pp|punkty przeznaczenia"},
)
FRENCH = _names(
    """m|mouvement, cc|capacite de combat, ct|capacite de tir, f|force, e|endurance,
    b|blessures|points de blessure|points de blessures, i|initiative, a|attaques, dex|dexterite, cd|commandement,
    int|intelligence, cl|calme, fm|force mentale, soc|sociabilite""",
    {Other.FATE: "pd|destin|point de destin|points de destin"},
)


def _unspaced(spelling: str) -> str:
    return re.sub(r"[\s_-]", "", spelling).lower()


class Language:
    """The labels of one language, with a pattern that finds them."""

    def __init__(self, names: dict[str, Label]) -> None:
        self._labels = {_unspaced(spelling): label for spelling, label in names.items()}
        spellings = (re.escape(each).replace(r"\ ", r"[\ _-]?") for each in sorted(names, key=len, reverse=True))
        self.pattern = rf"(?a:{'|'.join(spellings)})(?![^\W\d_]|['-][^\W\d_])"
        self._finder = re.compile(rf"(?<![^\W\d_])(?<!'){self.pattern}", re.IGNORECASE)

    def label(self, spelling: str) -> Label:
        return self._labels[_unspaced(spelling)]

    def count_in(self, text: str) -> int:
        """How many different labels of this language the text has."""
        return len({self.label(spelling) for spelling in self._finder.findall(text)})


IN_ENGLISH = Language(ENGLISH)
_LANGUAGES = (IN_ENGLISH, Language(ENGLISH | POLISH), Language(ENGLISH | FRENCH))


def language_of(text: str) -> Language:
    """The language that accounts for most labels. In an English entry, `Wt` is a weight and `F` is a sex."""
    return max(_LANGUAGES, key=lambda language: language.count_in(text))
