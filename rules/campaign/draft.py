"""Changing a campaign without touching the original: a draft for the rules to work on, and the patch that results."""

from collections import UserDict
from collections.abc import Mapping

from msgspec import Struct

from rules.campaign.character import Character
from rules.campaign.state import Campaign, World, in_order


class Patch(Struct):
    """The difference between two states of a campaign. None marks a removed character."""

    world: World
    characters: dict[int, Character | None]

    def applied_to(self, campaign: Campaign) -> Campaign:
        characters, reordered = dict(campaign.characters), False
        for id, character in self.characters.items():
            if character:
                reordered = reordered or id not in characters or characters[id].ordinal != character.ordinal
                characters[id] = character
            else:
                characters.pop(id, None)
        return Campaign(self.world, in_order(characters.values()) if reordered else characters)

    def inverse(self, campaign: Campaign) -> "Patch":
        """The patch that undoes this one. `campaign` is the state before this patch."""
        return Patch(campaign.world, {id: campaign.characters.get(id) for id in self.characters})


class _CopyOnAccess(UserDict[int, Character]):
    """A mapping that copies each character when it is first accessed, so that the originals never change."""

    def __init__(self, originals: Mapping[int, Character]) -> None:
        super().__init__()
        self.data.update(originals)
        self.touched: dict[int, Character | None] = {}

    def __getitem__(self, id: int) -> Character:
        if id not in self.touched:
            self[id] = self.data[id].copy()
        return self.data[id]

    def __setitem__(self, id: int, character: Character) -> None:
        self.data[id] = self.touched[id] = character

    def __delitem__(self, id: int) -> None:
        del self.data[id]
        self.touched[id] = None


class Draft(Campaign):
    """A working copy of a campaign. Only the characters that are accessed are copied."""

    def __init__(self, original: Campaign, last_id: int = 0) -> None:
        self._original = original
        self._copies = _CopyOnAccess(original.characters)
        super().__init__(original.world.copy(), self._copies, last_id)

    def as_it_stands(self) -> Campaign:
        return Campaign(self.world, self._copies.data)

    def patch(self) -> Patch:
        before = self._original.characters
        return Patch(self.world, {id: new for id, new in self._copies.touched.items() if new != before.get(id)})
