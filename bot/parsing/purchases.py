"""The `armour` and `weapons` options, as changes: a list replaces, and items with a sign are added or taken away."""

from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from bot.parsing.armour import read_armour, together, typed_armour
from bot.parsing.lists import SIGN, Unread, items_of
from bot.parsing.names import fold, read_name
from bot.parsing.pasted import plain, plain_dashes
from bot.parsing.weapons import WEAPON_NAMES, carried, read_weapons, typed_weapons
from rules.campaign.equipment import Armour, Weapon, Weapons
from rules.errors import Refusal
from rules.tables.armour import put_on, take_off

Gear = TypeVar("Gear")

MOST_SIGNED_ITEMS = 20


class Change(NamedTuple, Generic[Gear]):
    """`item` is the signed item that asks for this change. It is empty for a list that replaces."""

    apply: Callable[[Gear], Gear]
    item: str = ""


def replacement(gear: Gear) -> Change[Gear]:
    return Change(lambda _: gear)


def armour_changes(text: str, unread: Unread, *, is_new: bool) -> list[Change[Armour]]:
    if not (signed := _signed_items(plain(text), is_new=is_new)):
        return [replacement(read_armour(text, unread))]
    changes = []
    # A piece may add nothing to the others that come with it, as a pot helmet does to a coif.
    idle = typed_armour(", ".join(item for item in signed if item[0] == "+"), Unread()).idle_pieces()
    for item in signed:
        armour = together(typed_armour(item, unread))
        if item in idle:
            idle.remove(item)
            armour = Armour()
        changes.append(Change(partial(take_off, less=armour) if item[0] == "-" else partial(put_on, more=armour), item))
    return changes


def weapon_changes(text: str, unread: Unread, *, is_new: bool) -> list[Change[Weapons]]:
    if not (signed := _signed_items(plain_dashes(text), is_new=is_new)):
        return [replacement(read_weapons(text, unread))]
    changes = []
    for item in signed:
        name = item[1:]
        if item[0] == "-" and not WEAPON_NAMES.scan(name):
            # A weapon with a name of its own is taken away with or without its bonus.
            weapons = [Weapon(read_name(name.rstrip("+-0123456789")))]
        else:
            weapons = typed_weapons(name, unread)
        changes += [Change(partial(_without if item[0] == "-" else _with, each), item) for each in weapons]
    return changes


def _with(weapon: Weapon, weapons: Weapons) -> Weapons:
    return carried([*weapons, weapon])


def _without(weapon: Weapon, weapons: Weapons) -> Weapons:
    """`-sword` also takes away a sword +1, if they have no plain one."""
    alike = [each for each in weapons if fold(each.name) == fold(weapon.name) and not weapon.bonus]
    gone = weapon if weapon in weapons or not alike else alike[0]
    return tuple(each for each in weapons if each != gone)


def _signed_items(text: str, *, is_new: bool) -> list[str]:
    """The items of a list in which each has a sign, with the losses first. Empty if the list replaces."""
    items = items_of(text)
    signs = [item[0] for item in items if SIGN.match(item)]
    are_bullets = is_new and len(signs) > 1 and "+" not in signs
    if not signs or are_bullets:
        return []
    if unsigned := [item for item in items if not SIGN.match(item)]:
        raise Refusal(
            "“{}” has no sign, and other items have. To change what they have, begin every item with `+` or `-`."
            " To replace it, use no signs.",
            unsigned[0][:60],
        )
    if len(items) > MOST_SIGNED_ITEMS:
        raise Refusal(f"A list adds or takes away at most {MOST_SIGNED_ITEMS} items at a time.")
    return sorted(items, key=lambda item: item[0] == "+")
