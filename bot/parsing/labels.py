"""What the columns of a profile are called, in English, Polish and French."""

from bot.parsing.lists import Found, Phrases
from rules.profile import Stat

FATE, AGILITY = "Fate", "Ag"
FATE_NAMES = "fate(?: points?| pts)?|fp"

_ENGLISH = (
    r"m|mv|mov|move|movement, ws|w\.s|weapon skill, bs|b\.s|ballistics? skill|bow skill, s|str|strength,"
    r"t|tough|toughness, w|(?<!heal\s)wounds?, i|ini|init|initiative, a|att|atk|attacks?, dex|dx|dexterity,"
    r"ld|ldr|leadership, int|intelligence, cl|cool, wp|w\.p|will power, fel|fell|fellowship"
)
_POLISH = (
    "sz|szybkosc, ww|walka wrecz, us|umiejetnosci strzeleckie, sila, wt|wytrzymalosc, zw|zyw|zywotnosc, inicjatywa,"
    "ataki?, zr|zrecznosc, cp|cechy przywodcze, inteligencja, op|opanowanie, sw|sila woli, ogd|ogl|oglada"
)
_FRENCH = (
    "mouvement, cc|capacite de combat, ct|capacite de tir, f|force, e|endurance, b|(?:points de )?blessures?,"
    "initiative, attaques, dexterite, cd|commandement, intelligence, calme, fm|force mentale, soc|sociabilite"
)
# Columns that character sheets put among the characteristics.
_OTHERS = {FATE: FATE_NAMES, AGILITY: "ag|agi|agility"} | {name: name for name in ("SB", "TB", "Mag", "MP", "IP", "XP")}


def _labels(*languages: str) -> Phrases[str]:
    """Each language has the spellings of M to Fel, with commas between the characteristics."""
    rows = zip(Stat, *(language.split(",") for language in languages), strict=True)
    return Phrases({stat: "|".join(map(str.strip, spellings)) for stat, *spellings in rows} | _OTHERS)


ENGLISH = _labels(_ENGLISH)
_LANGUAGES = (ENGLISH, _labels(_ENGLISH, _POLISH), _labels(_ENGLISH, _FRENCH))


def find_labels(text: str) -> list[Found[str]]:
    """The labels in a text, in whichever language matches most. In English, `Wt` is a weight and `F` is a sex."""
    return max(
        (language.scan(text) for language in _LANGUAGES), key=lambda found: len({each.meaning for each in found})
    )
