"""The parsed options of `/character add` and `/character edit`."""

from bot.orders.characters import Details
from bot.parsing.armour import read_armour
from bot.parsing.profiles import StatBlock, read_stat_block
from bot.parsing.skills import SkillList, read_skills
from bot.parsing.trappings import Trappings
from bot.parsing.weapons import read_weapons
from rules.campaign.character import Character
from rules.campaign.equipment import Armour
from rules.profile import Stat


class Entered:
    """The parsed options. A separate option overrides the pasted `profile`, and one that was not given is None."""

    def __init__(self, details: Details) -> None:
        self.details = details
        given = {Stat.W: details.wounds, Stat.T: details.toughness}
        given |= {Stat.DEX: details.dex, Stat.INT: details.intelligence}
        overruling = {stat: value for stat, value in given.items() if value is not None}
        self.block = read_stat_block(details.profile, overruling) if details.profile else StatBlock(overruling)
        self.skills = read_skills(details.skills) if details.skills else SkillList()
        self.armour: Armour | None = None
        self._left_out: list[str] = []
        if details.armour:
            self.armour, self._left_out = read_armour(details.armour)
        self.weapons = read_weapons(details.weapons) if details.weapons else None
        self.fate = self.block.fate if details.fate is None else details.fate

    def to_offer(self, character: Character) -> Trappings:
        """The gear in the trappings that they are not using. It may be stowed or loot, so it is only offered."""
        found = self.block.trappings
        return Trappings(
            found.armour if self.armour is None and found.armour != character.armour else Armour(),
            found.weapons if self.weapons is None and found.weapons != character.weapons else (),
        )

    def to_check(self, character: Character) -> list[str]:
        """The "Please check" notes: whatever was assumed or ignored in the text."""
        skills = self.block.skills.notes(character.skills) + self.skills.notes(character.skills)
        trappings = self.block.trappings.notes if self.armour is None or self.weapons is None else []
        return [*self.block.notes, *dict.fromkeys(skills), *self._left_out, *trappings]
