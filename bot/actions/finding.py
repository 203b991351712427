"""Finding the character who is meant. Names are forgiving, and never guessed."""

from collections.abc import Callable

from bot.actions.turn import Question, Turn
from bot.cards import text
from bot.cards.card import Option
from bot.cards.party import FIRST_COMMAND
from bot.cards.prompts import MOST_OPTIONS, picker
from bot.orders import Order, Who
from bot.reading.names import fold, near, tidy
from rules.character import Character
from rules.errors import Refusal

Fits = Callable[[Turn, Character], object]


def anyone(turn: Turn, character: Character) -> bool:
    return True


def alive(turn: Turn, character: Character) -> bool:
    return not character.death


def alive_and_theirs(turn: Turn, character: Character) -> bool:
    return not character.death and turn.controls(character)


def ask_who(order: Order, field: str, characters: list[Character]) -> Question:
    options = [
        Option(each.name, each.id, text.CATEGORIES[each.category][1] + ", hidden" * each.hidden) for each in characters
    ]
    return Question(picker(f"Which {field}?", order, field, options))


def find(
    turn: Turn,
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
    characters = turn.known.characters
    if isinstance(who, int):
        if who not in characters:
            raise Refusal("That character is no longer in this campaign.")
        return characters[who]
    if not characters:
        raise Refusal(f"Nobody is here yet. {FIRST_COMMAND}")
    if who is not None:
        found = named(turn, who)
    else:
        found = [each for each in characters.values() if fits(turn, each)]
        if otherwise and not found:
            found = [each for each in characters.values() if otherwise(turn, each)]
        if not turn.is_gm:
            found = [each for each in found if turn.owns(each)] or found
    if not found:
        raise Refusal(nobody)
    if len(found) > 1:
        raise ask_who(order, field, found)
    return found[0]


def find_own(
    turn: Turn,
    order: Order,
    fits: Fits = alive,
    nobody: str = "is alive: see `/character add`",
    otherwise: Fits | None = None,
) -> Character:
    """As `find`, for what a player may do only to their own character."""

    def theirs(fits: Fits) -> Fits:
        return lambda turn, character: turn.controls(character) and fits(turn, character)

    nobody = f"{'Nobody' if turn.is_gm else 'No character of yours'} {nobody}."
    character = find(turn, order, "character", theirs(fits), nobody, otherwise and theirs(otherwise))
    turn.require_control(character)
    return character


def named(turn: Turn, typed: str) -> list[Character]:
    """An exact name, or else a prefix that fits one. Only a hidden NPC can share a name, and make two."""
    wanted, everyone = fold(typed), turn.known.characters.values()
    begun = [each for each in everyone if fold(each.name).startswith(wanted)] if wanted else []
    if exact := [each for each in begun if fold(each.name) == wanted]:
        return exact
    if len(begun) == 1:
        return begun
    names = [each.name for each in begun[:5]] or near(typed, [each.name for each in everyone])
    hint = f"Did you mean {' or '.join(['{}'] * len(names))}?" if names else "`/party` lists everyone."
    opening = "“{}” could be more than one." if begun else "Nobody is called “{}”."
    raise Refusal(f"{opening} {hint}", text.clip(tidy(typed), 60), *names)


def named_in_list(turn: Turn, typed: str) -> list[Character]:
    """Names between commas, though a name may have a comma of its own."""
    names = {fold(each.name) for each in turn.known.characters.values()}
    parts, found = typed.split(","), []
    while parts:
        length = next((n for n in range(min(len(parts), 5), 1, -1) if fold(",".join(parts[:n])) in names), 1)
        if fold(name := ",".join(parts[:length])):
            found += named(turn, name)
        del parts[:length]
    return found


def suggest(turn: Turn, typed: str, fits: Fits) -> list[str]:
    """For autocomplete: any part of a name matches, and those who fit come first."""
    wanted = fold(typed)
    matching = [each for each in turn.known.characters.values() if wanted in fold(each.name)]
    fitting: list[str] = []
    others: list[str] = []
    for each in sorted(matching, key=lambda each: (fold(each.name) != wanted, not turn.owns(each))):
        (fitting if fits(turn, each) or fold(each.name) == wanted else others).append(each.name)
        if len(fitting) == MOST_OPTIONS:
            break
    return list(dict.fromkeys(fitting + others))[:MOST_OPTIONS]
