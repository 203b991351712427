"""Bringing characters saved in an older format up to date, whether from a database, an undo step or an export."""

import itertools
import unicodedata
from collections.abc import Container, Iterable

from bot.parsing.names import fold, name_key, plain_letters
from rules.campaign.character import Character, Side
from rules.campaign.conditions import UnnamedCritical
from rules.record import MAX_NAME


def format_1_ordinals(character_ids: Iterable[int]) -> dict[int, int]:
    """Format 1 listed characters in the order of their ids."""
    return {id: ordinal for ordinal, id in enumerate(sorted(character_ids), start=1)}


def upgrade_from_format_1(character: Character, ordinal: int, players: Container[int]) -> None:
    """Fill in what format 1 did not save. An owner who is not among the `players` was forgotten, and left an NPC."""
    character.ordinal = ordinal
    if character.extra and character.owner not in players:
        character.side = Side.FOE
    for critical in character.all_of(UnnamedCritical):
        critical.mended = character.pool_at(critical.location).treated


def rename_lookalikes(rosters: list[list[Character]]) -> bool:
    """Number the names that differ from an earlier character's only invisibly, which formats 1 and 2 could hold.

    Each roster lists one campaign's characters, in order, at one point of its undo stack. A name is changed in all of
    them alike. Returns whether any was changed.
    """
    everyone = [each for roster in rosters for each in roster]
    taken = {fold(each.name) for each in everyone}
    renamed: dict[tuple[int, str], str] = {}
    for roster in rosters:
        first_names: dict[tuple[str, bool], str] = {}
        for each in roster:
            if (each.id, each.name) not in renamed:
                first = first_names.setdefault(name_key(each), each.name)
                if first != each.name and _format_1_fold(first) != _format_1_fold(each.name):
                    renamed[each.id, each.name] = numbered = _numbered(each.name, taken)
                    taken.add(fold(numbered))
    for each in everyone:
        each.name = renamed.get((each.id, each.name), each.name)
    return bool(renamed)


def _format_1_fold(name: str) -> str:
    """A name as format 1 compared it, when invisible characters counted."""
    return "".join(letter for letter in plain_letters(name) if not unicodedata.combining(letter)).strip()


def _numbered(name: str, taken: Container[str]) -> str:
    suffixes = (f" ({number})" for number in itertools.count(2))
    names = (name[: MAX_NAME - len(suffix)].rstrip() + suffix for suffix in suffixes)
    return next(each for each in names if fold(each) not in taken)
