"""Weapons as people write them."""

import re
from collections.abc import Iterable

from bot.parsing.lists import ASIDE, Phrases, Span, Unread, blank_asides, items_of
from bot.parsing.names import nearest, read_name
from bot.parsing.pasted import plain, plain_dashes
from rules.campaign.equipment import MAX_WEAPON_BONUS, MAX_WEAPONS, Weapon
from rules.errors import Refusal
from rules.tables.weapons import WEAPONS, row_of

_OTHER_SPELLINGS = {
    "sword": "(?:long|short|broad) swords?|sabre|saber|scimitar|falchion",
    "axe": "(?:battle|hand|war) axe?s?|ax|hatchet",
    "hammer": "war hammers?",
    "club": "cudgel|truncheon|cosh",
    "pick": "pick axe?",
    "dagger": "stiletto|dirk",
    "knife": "knives",
    "bastard sword": "hand and a half(?: sword)?",
    "two-handed sword": "great sword|zweihander|claymore|(?:two|2|double) handed weapon|great weapon",
    "two-handed axe": "great axe?",
    "two-handed hammer": "great hammer",
    "halberd": "halbard|pole axe?",
    "quarterstaff": "(?:quarter )?staff",
    "flail": "morning star",
    "knuckle-duster": "brass knuckles",
    "fists": "fist|unarmed|bare hand(?:s|ed)|punch",
    "natural": "natural weapons?",
    "claws": "claw|talons",
    "crossbow": "cross bows?",
    "crossbow pistol": "(?:pistol|hand) crossbow",
    "repeating crossbow": "repeater crossbow",
    "blowpipe": "blow (?:pipe|gun)",
    "elf bow": "(?:elf|elven|elvish) (?:long )?bow",
    "javelin": "throwing spears?",
    "throwing knife": "throwing (?:knives|daggers?)",
}
WEAPON_NAMES = Phrases(
    {name: "|".join(filter(None, [_OTHER_SPELLINGS.get(name), f"{name.replace('-', ' ')}s?"])) for name in WEAPONS}
)
# Words that change the kind of weapon, wherever in the item they stand: `axe (2-handed)`.
_KINDS = Phrases(
    {"two-handed": "(?:two|2|double) hand(?:ed|er)?|2h", "throwing": "throwing|thrown"}
    | {"elf": "elf|elven|elvish", "repeating": "repeating|repeater", "bastard": "bastard"}
)
_NOT_A_WEAPON = re.compile(
    r"\b(?:lock|tooth)[ -]picks?|\b\w+ (?:bag|belt|sheath|scabbard|case|oil|string|pendant|amulet|symbol)s?\b",
    re.IGNORECASE,
)
_AMMUNITION = re.compile(
    r"(?:\+ ?)?(?:[0-9d]{1,6} )?(?:\b(?:crossbow|sling|pistol) )?\b(?:arrows?|bolts?|ammunition|ammo|shots?"
    r"|stones|balls|bullets|powder|quiver)\b",
    re.IGNORECASE,
)
_BONUS = re.compile(r"^[+-][0-9]+(?= )|(?:\+ ?|-)[0-9]+(?=(?: (?:to )?(?:damage|dmg))? *(?:$|[()]))", re.IGNORECASE)
# The book's own modifiers, which entries print after a weapon: `dagger (I +10, D -2, P -20)`.
_MODIFIERS = re.compile(
    r"\b(?:(?P<damage>D|dam\w*|dmg)|(?P<parry>P|parry)|(?P<to_hit>WS|hit)|BS|init\w*|[MTWIA]|Dex|Ld|Int|Cl|WP|Fel)"
    r" ?:? ?[+-] ?[0-9]+",
    re.IGNORECASE,
)
_SIGNED = re.compile(r"([+-]) ?([0-9]{1,3})\b(?: (?:to )?(?:damage|dmg))?", re.IGNORECASE)
_NONE = re.compile(r"\W*(?:none|nothing|no weapons?)\W*|-", re.IGNORECASE)


def read_weapons(text: str, unread: Unread | None = None) -> tuple[Weapon, ...]:
    """The `weapons` option. What is left of it is added to `unread`.

    >>> read_weapons("Great axe +1 & longbow")
    (Weapon(name='two-handed axe', bonus=1), Weapon(name='long bow', bonus=0))
    """
    if _NONE.fullmatch(text.strip()):
        return ()
    if not (weapons := typed_weapons(text, unread or Unread())):
        raise Refusal("That names no weapon. Give a list, as in `sword, dagger & bow`, or `none`.")
    return carried(weapons)


def carried(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """These weapons, each once. Too many are refused."""
    distinct = tuple(dict.fromkeys(weapons))
    if len(distinct) > MAX_WEAPONS:
        raise Refusal(f"A character has at most {MAX_WEAPONS} weapons.")
    return distinct


def typed_weapons(text: str, unread: Unread) -> list[Weapon]:
    """Read a list that is meant as weapons, so that an item is refused unless it is a weapon or ammunition."""
    weapons: list[Weapon] = []
    for item in items_of(re.sub(r"/(?![^()]*\))", "&", plain_dashes(text)), WEAPON_NAMES):
        words = plain(item)
        found = None if re.search(r"(?i)\bor\b", item) else weapons_in(words)
        own_name = []
        if found is None or not (found or (_AMMUNITION.search(item) and not _BONUS.search(item))):
            found, own_name = [_own_weapon(item)], [(0, len(words.partition("(")[0]))]
        unread.add_rest(words, own_name + spans_of_weapons(words, found))
        weapons += found
    return weapons


def spans_of_weapons(item: str, weapons: list[Weapon]) -> list[Span]:
    """What these weapons of an item account for: their names, their bonuses, and any figure that the tables share."""
    if not weapons:
        return []
    spans = WEAPON_NAMES.spans(item) + _KINDS.spans(item) + [each.span() for each in re.finditer("(?i)weapon", item)]
    modifiers = {each.end(): each for each in _MODIFIERS.finditer(item)}
    bonuses, rows = {weapon.bonus for weapon in weapons}, {row_of(weapon) for weapon in weapons}
    for figure in _SIGNED.finditer(item):
        modifier, known = modifiers.get(figure.end(2)), bonuses
        if modifier:
            known = {getattr(row, modifier.lastgroup) for row in rows if modifier.lastgroup}
        if int(figure[1] + figure[2]) in known:
            spans.append((modifier or figure).span())
    return spans


def weapons_in(item: str) -> list[Weapon] | None:
    """The weapons that one item of a list names. None if it has one that cannot be read for certain."""
    item = _MODIFIERS.sub("", _AMMUNITION.sub("", _NOT_A_WEAPON.sub("", item))).strip()
    # Brackets name no weapon, unless they say which one is meant, as in `hand weapon (axe)`.
    if (which := re.search(r"(?i)(?:hand )?weapon ?[(:-] ?", item)) and WEAPON_NAMES.scan(item[which.end() :]):
        item = item[: which.start()] + item[which.end() :]
    found = WEAPON_NAMES.scan(blank_asides(item))
    weapons, start = [], 0
    for each in found:
        # What stands between two weapons belongs to the second, except for brackets and a bonus.
        trailer = re.match(r"(?: ?\([^()]*\)| ?[+-][0-9]+)*", item[each.end :])
        end = each.end + len(trailer[0]) if trailer and each != found[-1] else len(item)
        weapons.append(_weapon(each.meaning, item[start:end].strip()))
        start = end
    return None if None in weapons else list(filter(None, weapons))


def _weapon(name: str, words: str) -> Weapon | None:
    """The weapon with its kind and bonus. None if the tables lack that kind, or a signed number is not a bonus."""
    for kind, _, _ in _KINDS.scan(words):
        if f"{kind} {name}" in WEAPONS:
            name = f"{kind} {name}"
        elif kind in ("two-handed", "throwing") and not (WEAPONS[name].both_arms or WEAPONS[name].is_missile):
            return None
    unread = re.search(r"\+ ?[0-9]|(?<!\S)-[0-9]", ASIDE.sub("", _BONUS.sub("", words, count=1)))
    return None if unread else Weapon(name, _bonus(words))


def _bonus(words: str) -> int:
    stated = _BONUS.search(words)
    bonus = int(stated[0].replace(" ", "")[:9]) if stated else 0
    if abs(bonus) > MAX_WEAPON_BONUS:
        raise Refusal(f"A weapon adds at most {MAX_WEAPON_BONUS} to damage, not {bonus:+}.")
    return bonus


def _own_weapon(item: str) -> Weapon:
    """A weapon that is not in the tables is a hand weapon, if it has a signed number."""
    name = _BONUS.split(item)[0].strip(" (") or _BONUS.sub("", item).strip()
    if _BONUS.search(item) and name and not re.search(r"(?i)handed|throwing", item) and not WEAPON_NAMES.scan(name):
        return Weapon(read_name(name), _bonus(item))
    if near := nearest(item, WEAPONS):
        hint = f"Did you mean {near}?"
    elif "shield" in item.lower():
        hint = "A shield goes in `armour`."
    else:
        hint = "Give one such as sword or bow. Any name with a bonus, as in `Runefang +3`, is a hand weapon."
    raise Refusal(f"“{{}}” is not a weapon that I know. {hint}", item[:40])
