"""Bringing a character saved in format 1 up to date, whether from a database, an undo step or an export."""

import unicodedata
from collections.abc import Container, Iterable

from bot.parsing.names import plain_letters
from rules.campaign.character import Character, Side
from rules.campaign.conditions import UnnamedCritical


def format_1_ordinals(character_ids: Iterable[int]) -> dict[int, int]:
    """Format 1 listed characters in the order of their ids."""
    return {id: ordinal for ordinal, id in enumerate(sorted(character_ids), start=1)}


def format_1_fold(name: str) -> str:
    """A name as format 1 compared it. Invisible characters counted, so its campaigns may hold names that fold alike."""
    return "".join(letter for letter in plain_letters(name) if not unicodedata.combining(letter)).strip()


def upgrade_from_format_1(character: Character, ordinal: int, players: Container[int]) -> None:
    """Fill in what format 1 did not save. An owner who is not among the `players` was forgotten, and left an NPC."""
    character.ordinal = ordinal
    if character.extra and character.owner not in players:
        character.side = Side.FOE
    for critical in character.all_of(UnnamedCritical):
        critical.mended = character.pool_at(critical.location).treated
