"""Which weapon a typed name means."""

from bot.actions.core.context import Context, Question
from bot.actions.core.finding import own_characters
from bot.actions.core.naming import matching
from bot.cards.core import text
from bot.cards.core.card import Option
from bot.cards.core.prompts import picker
from bot.cards.wording.weapons import weapon_words
from bot.orders.fight import Attack, ChangeWeapon
from bot.parsing.names import fold
from bot.parsing.weapons import read_weapons
from rules.campaign.character import Character
from rules.campaign.equipment import Weapon
from rules.errors import Refusal
from rules.tables.weapons import WEAPONS


def weapon_meant(attacker: Character, order: Attack | ChangeWeapon) -> Weapon:
    """A carried weapon wherever one fits, or else one from the tables. If several carried ones fit, a menu asks."""
    typed = order.weapon or ""
    found = _carried(attacker, typed)
    if not found:
        read = read_weapons(typed)
        if len(read) != 1:
            raise Refusal("“{}” is not one weapon. Name one, or `fists` for none.", text.clip(typed, 60))
        # Another spelling finds a carried weapon too, so that `longsword` means their `sword +1`.
        found = _carried(attacker, weapon_words(read[0])) or [read[0]]
    if len(found) > 1:
        options = [Option(words, words) for words in map(weapon_words, found)]
        raise Question(picker("Which weapon?", order, "weapon", options))
    return found[0]


def _carried(attacker: Character, typed: str) -> list[Weapon]:
    """Those with this name, with or without its bonus, or else those whose name holds it, as crossbow does bow."""
    carried = {each: weapon_words(each) for each in attacker.weapons}
    in_full = [each for each, words in carried.items() if fold(words) == fold(typed)]
    by_name = [each for each in carried if fold(each.name) == fold(typed)]
    by_word = [each for each in carried if len(typed) > 2 and fold(each.name).endswith(fold(typed))]
    return in_full or by_name or by_word or matching(typed, carried)


def suggest_weapons(context: Context, attacker: str, typed: str) -> list[str]:
    """For autocomplete: the weapons of the named attacker, or of the caller's own characters, and then the tables'."""
    everyone = context.callers_view.characters
    usable = {each.id: each.name for each in everyone.values() if context.controls(each)}
    meant = [everyone[id] for id in matching(attacker, usable)] or own_characters(context)
    names = [*(weapon_words(weapon) for each in meant for weapon in each.weapons), *WEAPONS]
    return [name for name in dict.fromkeys(names) if fold(typed) in fold(name)]
