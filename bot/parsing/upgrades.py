"""Bringing characters saved in an older format up to date, whether from a database, an undo step or an export."""

import itertools
import unicodedata
from collections.abc import Collection, Container
from typing import Annotated

from msgspec import Meta

from bot.parsing.names import fold, name_key, plain_letters
from rules.campaign.character import Character, Side
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.fight import Fight, Fighter, ThisRound
from rules.campaign.state import MAX_TEMPLATES, Template, World
from rules.campaign.strikes import MAX_WAITING_HITS, PendingHit
from rules.record import MAX_NAME, Id, Points


def upgrade_from_format_1(characters: Collection[Character], players: Container[int]) -> None:
    """Fill in what format 1 did not save. It listed characters in the order of their ids.

    An owner who is not among the `players` was forgotten, and left an NPC.
    """
    ordinals = {id: ordinal for ordinal, id in enumerate(sorted({each.id for each in characters}), start=1)}
    for character in characters:
        character.ordinal = ordinals[character.id]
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


class Format3World(World):
    """Formats 2 and 3 had no record of a fight, and format 3 called the templates `kinds`."""

    kinds: Annotated[tuple[Template, ...], Meta(max_length=MAX_TEMPLATES)] = ()


class Format3Character(Character, kw_only=True):
    """Format 3 kept a fight's state on its characters, and counted their spent attacks in `lost_attacks`."""

    opponent: Id | None = None
    parries: Points = 0
    dodged: bool = False
    took_turn: bool = False
    hits: Annotated[list[PendingHit], Meta(max_length=MAX_WAITING_HITS)] = []

    @property
    def has_fought(self) -> bool:
        return not self.death and bool(self.opponent or self.parries or self.dodged or self.took_turn or self.hits)

    def as_fighter(self) -> Fighter:
        return Fighter(
            self.lost_attacks, ThisRound(self.parries, self.dodged, self.took_turn), self.opponent, self.hits
        )

    def upgraded(self) -> Character:
        character = Character(**{name: getattr(self, name) for name in Character.__struct_fields__})
        character.last_carer = self.bed.carer if self.bed else None
        character.lost_attacks = 0 if self.has_fought else self.lost_attacks
        return character


def world_from_format_3(old: Format3World, everyone: Collection[Format3Character]) -> World:
    """A fight was on once anyone in view had fought, or after a round or a critical with a foe in view."""
    in_view = [each for each in everyone if not each.hidden]
    has_begun = old.round > 1 or any(each.fresh_criticals and not each.death for each in in_view)
    is_on = any(each.has_fought or (has_begun and each.is_foe_in_view) for each in in_view)
    fighters = {each.id: each.as_fighter() for each in everyone if each.has_fought}
    fight = Fight(fighters, is_noticed=is_on) if fighters or is_on else None
    return World(old.now, old.settings, old.round, old.calendar, old.kinds, fight)
