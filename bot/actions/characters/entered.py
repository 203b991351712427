"""The parsed options of `/character add` and `/character edit`."""

from bot.cards.characters.sheets import Remarks
from bot.orders.characters import Details
from bot.parsing.additions import sort_additions
from bot.parsing.lists import Unread
from bot.parsing.pasted import as_written
from bot.parsing.profiles import StatBlock, read_stat_block, without_fate
from bot.parsing.purchases import Change, Gear, armour_changes, replacement, weapon_changes
from bot.parsing.skills import read_skills
from bot.parsing.trappings import trappings_in
from rules.campaign.character import Character
from rules.profile import Stat


class Entered:
    """The parsed options. A separate option overrides the pasted `profile`.

    `additions` is the box of the GM's form for whatever the stat block lacks.
    """

    def __init__(self, details: Details, *, is_new: bool, additions: str = "") -> None:
        self.details = details
        self._written = " ".join(
            filter(None, [details.profile, details.skills, details.armour, details.weapons, additions])
        )
        added = sort_additions(additions)
        given = {Stat.W: details.wounds, Stat.T: details.toughness}
        given |= {Stat.DEX: details.dex, Stat.INT: details.intelligence}
        overruling = added.values | {stat: value for stat, value in given.items() if value is not None}
        self.block = StatBlock(overruling)
        if details.profile:
            self.block = read_stat_block(details.profile, overruling, is_edit=not is_new)
        self.fate = next((each for each in (details.fate, added.fate, self.block.fate) if each is not None), None)
        self.skills = read_skills("\n\n".join([details.skills or "", *added.others]))
        self._unread = Unread()
        self._armour = armour_changes(details.armour, self._unread, is_new=is_new) if details.armour else []
        self._weapons = weapon_changes(details.weapons, self._unread, is_new=is_new) if details.weapons else []
        pasted = trappings_in([*self.block.entry, added.gear], self._unread)
        self._lacking: list[str] = []
        self._take_pasted(self._armour, pasted.armour, pasted.armour_items, "armour")
        self._take_pasted(self._weapons, pasted.weapons, pasted.weapon_items, "weapon")

    def _take_pasted(self, changes: list[Change[Gear]], pasted: Gear, items: list[str], kind: str) -> None:
        """Pasted gear replaces what they had, unless an option does. A purchase is then added to it."""
        if any(not change.item for change in changes):
            self._unread.unused += items
        elif items:
            changes.insert(0, replacement(pasted))
        elif self.block.is_pasted and not changes:
            self._lacking.append(kind)

    def equip(self, character: Character) -> None:
        character.armour = self._changed(character.armour, self._armour).copy()
        character.weapons = self._changed(character.weapons, self._weapons)

    def _changed(self, gear: Gear, changes: list[Change[Gear]]) -> Gear:
        for change in changes:
            before, gear = gear, change.apply(gear)
            if change.item and gear == before:
                self._unread.unused.append(change.item)
        return gear

    def remarks(self, character: Character) -> Remarks:
        """Whatever was assumed or ignored in the text, once it has been applied to this character."""
        skills = self.block.skills.notes(character.skills) + self.skills.notes(character.skills)
        notes = [*self.block.notes, *dict.fromkeys(skills)]
        lists = (self._unread, self.skills.unread, self.block.skills.unread, Unread(self.block.unused))
        unclear = dict.fromkeys(item for each in lists for item in each.unclear)
        items = dict.fromkeys(item for each in lists for item in each.unused if item not in unclear)
        items = dict.fromkeys(without_fate(item, self.block.fate) for item in items)
        unused = [
            item
            for item in items
            if item.lower() not in ("", "none") and not any(f"“{item}”" in each for each in notes)
        ]
        return Remarks(
            notes, as_written(list(unclear), self._written), as_written(unused, self._written), self._lacking
        )
