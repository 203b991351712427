"""Finding the character whom an order means, by name or by default. The result is the draft's copy, to be changed."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.actions.core.context import Context, Question
from bot.actions.core.naming import NoSuchName, means_several, named, named_in_list
from bot.cards.core.card import Card
from bot.cards.core.prompts import MOST_OPTIONS, character_options, picker, refusal_card
from bot.cards.overview.party import NOBODY_YET
from bot.orders.base import Order, Several
from bot.parsing.names import fold
from rules.campaign.character import Character
from rules.errors import Refusal

Fits = Callable[[Context, Character], object]
"""A filter for the characters who could be meant when no name is given."""

NO_CHARACTER_YET = "You have no character yet. Make one with `/character add`, or ask the GM to give you one."


def anyone(context: Context, character: Character) -> bool:
    return True


def alive_and_here(context: Context, character: Character) -> bool:
    return character.is_alive_and_here


def theirs(fits: Fits) -> Fits:
    return lambda context, character: context.controls(character) and fits(context, character)


def in_party(fits: Fits) -> Fits:
    """Narrow a filter to the party. A foe, or someone away, is treated only when named."""
    return lambda context, character: character.in_party and fits(context, character)


def find(
    context: Context,
    order: Order,
    field: str,
    *,
    fits: Fits = anyone,
    otherwise: Fits | None = None,
    last_resort: Fits | None = None,
    nobody: str = "Name the character.",
) -> Character:
    """The character in this field of the order.

    If the field is empty, the candidates are those who pass `fits`, or if none does, `otherwise`. A player's own
    characters are preferred. With several candidates a menu asks, and with none it refuses with the text `nobody`.
    `last_resort` finds someone for whom the rule will refuse, so that it can say why. No menu asks about those.
    """
    who: Several = getattr(order, field)
    if isinstance(who, tuple):
        raise Refusal("That takes one character at a time.")
    if isinstance(who, int):
        return _by_id(context, who, field)
    if not context.callers_view.characters:
        raise Refusal(NOBODY_YET)
    found = _by_default(context, fits, otherwise) if who is None else _by_name(context, order, field, fits, otherwise)
    if not found and last_resort:
        found = _by_default(context, last_resort, None)[:1]
    if not found:
        raise Refusal(nobody)
    if len(found) > 1:
        raise Question(_picker(order, field, found))
    return context.subject(found[0], field)


def find_own(
    context: Context,
    order: Order,
    fits: Fits = alive_and_here,
    *,
    otherwise: Fits | None = None,
    nobody: str = "is alive",
) -> Character:
    """As `find`, for what a player may do only to their own character. `nobody` ends the sentence "Nobody …"."""
    found = find(
        context,
        order,
        "character",
        fits=theirs(fits),
        otherwise=otherwise and theirs(otherwise),
        nobody=nobody_of_theirs(context, nobody),
    )
    context.require_control(found)
    return found


def nobody_of_theirs(context: Context, ending: str) -> str:
    if context.is_gm:
        return f"Nobody {ending}."
    return f"No character of yours {ending}." if own_characters(context) else NO_CHARACTER_YET


def own_characters(context: Context) -> list[Character]:
    return context.callers_view.those(context.owns)


def may_act_on_others(context: Context) -> bool:
    """A player needs a living character to hurt a foe or to heal by magic."""
    return context.is_gm or any(not each.death for each in own_characters(context))


def find_several(
    context: Context,
    order: Order,
    find_one: Callable[[], Character],
    *,
    field: str = "character",
    hidden_too: bool = False,
) -> list[Character]:
    """All who are meant by this field of the order. If it is not a list, a range or `party`, `find_one` decides.

    `hidden_too` is as for `named_in_list`. The caller checks who may do what to each.
    """
    who: Several = getattr(order, field)
    everyone = context.callers_view.characters.values()
    if who and isinstance(who, tuple):
        return [_by_id(context, id, field) for id in who]
    is_list = isinstance(who, str) and means_several(everyone, who)
    found = named_in_list(everyone, str(who), hidden_too=hidden_too) if is_list else []
    return [context.subject(each, field) for each in found] or [find_one()]


def find_several_own(
    context: Context, order: Order, fits: Fits = alive_and_here, *, hidden_too: bool = False
) -> list[Character]:
    """As `find_several`, for what a player may do only to their own characters."""
    found = find_several(context, order, lambda: find_own(context, order, fits), hidden_too=hidden_too)
    for character in found:
        context.require_control(character)
    return found


def _by_id(context: Context, id: int, field: str) -> Character:
    if id not in context.callers_view.characters:
        raise Refusal("That character is no longer in this campaign.")
    return context.subject(context.callers_view.characters[id], field)


def _by_name(context: Context, order: Order, field: str, *fits: Fits | None) -> list[Character]:
    try:
        return named(context.callers_view.characters.values(), getattr(order, field))
    except NoSuchName as refusal:
        # The menu saves typing the whole command again.
        fitting = [each for each in refusal.candidates if any(test and test(context, each) for test in fits)]
        menus = _picker(order, field, fitting).controls if fitting else []
        raise Question(replace(refusal_card(refusal), controls=menus)) from None


def _by_default(context: Context, fits: Fits, otherwise: Fits | None) -> list[Character]:
    found = context.callers_view.those(lambda each: fits(context, each))
    if otherwise and not found:
        found = context.callers_view.those(lambda each: otherwise(context, each))
    if context.is_gm:
        return found
    return [each for each in found if context.owns(each)] or found


def _picker(order: Order, field: str, characters: list[Character]) -> Card:
    return picker(f"Which {field}?", order, field, options=character_options(characters))


def suggest(context: Context, typed: str, fits: Fits) -> list[str]:
    """Names for autocomplete. Any part of a name matches, and those who fit come first."""
    wanted = fold(typed)
    matching = context.callers_view.those(lambda each: wanted in fold(each.name))
    fitting: list[str] = []
    others: list[str] = []
    matching.sort(key=lambda each: (fold(each.name) != wanted, not context.owns(each), not each.in_party))
    for each in matching:
        if fits(context, each) or fold(each.name) == wanted:
            fitting.append(each.name)
        else:
            others.append(each.name)
        if len(fitting) == MOST_OPTIONS:
            break
    return list(dict.fromkeys(fitting + others))[:MOST_OPTIONS]
