"""Finding the character who is meant. Names are forgiving, and never guessed."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.actions.context import Context, Question
from bot.cards.card import Card
from bot.cards.party import NOBODY_YET
from bot.cards.prompts import MOST_OPTIONS, character_options, picker, refusal_card
from bot.cards.wording import text
from bot.orders import Order, Who
from bot.parsing.names import fold, near, tidy
from rules.campaign.character import Character
from rules.errors import Refusal

Fits = Callable[[Context, Character], object]


def anyone(context: Context, character: Character) -> bool:
    return True


def alive(context: Context, character: Character) -> bool:
    return not character.death


def alive_and_theirs(context: Context, character: Character) -> bool:
    return not character.death and context.controls(character)


class NoSuchName(Refusal):
    def __init__(self, typed: str, ambiguous: bool, candidates: list[Character]) -> None:
        names = [each.name for each in candidates[:5]]
        opening = "“{}” could be more than one." if ambiguous else "Nobody is called “{}”."
        hint = f"Did you mean {' or '.join(['{}'] * len(names))}?" if names else "`/party` lists everyone."
        super().__init__(f"{opening} {hint}", text.clip(tidy(typed), 60), *names)
        self.candidates = candidates


def _picker(order: Order, field: str, characters: list[Character]) -> Card:
    return picker(f"Which {field}?", order, field, character_options(characters))


def find(
    context: Context,
    order: Order,
    field: str,
    fits: Fits = anyone,
    nobody: str = "Name the character.",
    otherwise: Fits | None = None,
) -> Character:
    """The character in this field of the order.

    If it is empty: the only one who fits, or if none does, who fits `otherwise`; and a player's own first.
    """
    who: Who = getattr(order, field)
    characters = context.known.characters
    if isinstance(who, int):
        if who not in characters:
            raise Refusal("That character is no longer in this campaign.")
        return characters[who]
    if not characters:
        raise Refusal(NOBODY_YET)
    if who is not None:
        try:
            found = named(context, who)
        except NoSuchName as refusal:
            # The menu saves typing the whole command again.
            menus = _picker(order, field, refusal.candidates).controls if refusal.candidates else []
            raise Question(replace(refusal_card(refusal), controls=menus)) from None
    else:
        found = [each for each in characters.values() if fits(context, each)]
        if otherwise and not found:
            found = [each for each in characters.values() if otherwise(context, each)]
        if not context.is_gm:
            found = [each for each in found if context.owns(each)] or found
    if not found:
        raise Refusal(nobody)
    if len(found) > 1:
        raise Question(_picker(order, field, found))
    return found[0]


def find_own(
    context: Context,
    order: Order,
    fits: Fits = alive,
    nobody: str = "is alive",
    otherwise: Fits | None = None,
) -> Character:
    """As `find`, for what a player may do only to their own character."""

    def theirs(fits: Fits) -> Fits:
        return lambda context, character: context.controls(character) and fits(context, character)

    nobody = f"{'Nobody' if context.is_gm else 'No character of yours'} {nobody}."
    if not context.is_gm and not any(map(context.owns, context.known.characters.values())):
        nobody = "You have no character yet. Make one with `/character add`, or ask the GM to give you one."
    character = find(context, order, "character", theirs(fits), nobody, otherwise and theirs(otherwise))
    context.require_control(character)
    return character


def named(context: Context, typed: str) -> list[Character]:
    """An exact name, or else a prefix that fits one. Only a hidden NPC can share a name, and make two."""
    wanted, everyone = fold(typed), context.known.characters.values()
    begun = [each for each in everyone if fold(each.name).startswith(wanted)] if wanted else []
    if exact := [each for each in begun if fold(each.name) == wanted]:
        return exact
    if len(begun) == 1:
        return begun
    if not begun and len(unspaced := [each for each in everyone if _unspaced(each.name) == _unspaced(typed)]) == 1:
        return unspaced
    by_name = {each.name: each for each in everyone}
    raise NoSuchName(typed, bool(begun), begun or [by_name[name] for name in near(typed, list(by_name))])


def _unspaced(name: str) -> str:
    return fold(name).replace(" ", "")


def named_in_list(context: Context, typed: str) -> list[Character]:
    """Names between commas, though a name may have a comma of its own."""
    names = {fold(each.name) for each in context.known.characters.values()}
    parts, found = typed.split(","), []
    while parts:
        length = next((n for n in range(min(len(parts), 5), 1, -1) if fold(",".join(parts[:n])) in names), 1)
        if fold(name := ",".join(parts[:length])):
            found += named(context, name)
        del parts[:length]
    return found


def suggest(context: Context, typed: str, fits: Fits) -> list[str]:
    """For autocomplete: any part of a name matches, and those who fit come first."""
    wanted = fold(typed)
    matching = [each for each in context.known.characters.values() if wanted in fold(each.name)]
    fitting: list[str] = []
    others: list[str] = []
    for each in sorted(matching, key=lambda each: (fold(each.name) != wanted, not context.owns(each))):
        (fitting if fits(context, each) or fold(each.name) == wanted else others).append(each.name)
        if len(fitting) == MOST_OPTIONS:
            break
    return list(dict.fromkeys(fitting + others))[:MOST_OPTIONS]
