"""Keeping each character's name different from the others'."""

from itertools import chain, count

from bot.actions.core.context import Context
from bot.cards.core import text
from bot.parsing.names import fold, name_key
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.record import MAX_NAME


def _taken(context: Context, but: int = 0) -> set[str]:
    return {fold(each.name) for each in context.callers_view.characters.values() if each.id != but}


def require_free(context: Context, name: str, but: int = 0) -> None:
    if fold(name) in _taken(context, but):
        raise Refusal("There is already someone called {}. Pick another name, or use `/character edit`.", name)


def unused_name(context: Context, name: str) -> str:
    """This name, or if it is taken, the same with the first free number."""
    taken = _taken(context)
    return next(each for each in chain([name], (f"{name} {n}" for n in count(2))) if fold(each) not in taken)


def rename_if_taken(context: Context, just_hidden: list[Character]) -> None:
    """Number anyone who now shares a name with an NPC who was hidden already."""
    taken = {name_key(each) for each in context.hosted.campaign.characters.values() if each.hidden}
    for character in just_hidden:
        if name_key(character) in taken:
            character.name = unused_name(context, text.clip(character.name, MAX_NAME - len(" 999")))
