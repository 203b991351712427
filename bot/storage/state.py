"""A server's data in memory. A published campaign is never changed: a command works on a copy and publishes that."""

import secrets
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from rules.campaign import Campaign, Settings
from rules.campaign.character import Character
from rules.campaign.secrecy import players_view

WHOLE_SERVER = 0


def random_id() -> int:
    return secrets.randbits(52) + 1


class GMs(Struct, frozen=True):
    people: frozenset[int] = frozenset()
    roles: frozenset[int] = frozenset()


class Board(NamedTuple):
    channel: int
    message: int


@dataclass(frozen=True)
class HostedCampaign:
    """A campaign, with where it is played and who runs it."""

    server: int
    channel: int = WHOLE_SERVER
    name: str = ""
    id: int = field(default_factory=random_id)
    campaign: Campaign = field(default_factory=Campaign)
    gms: GMs = field(default_factory=GMs)
    board: Board | None = None
    history_length: int = 0
    undo_depth: int = 0
    saved: bool = False

    @cached_property
    def view(self) -> Campaign:
        return players_view(self.campaign)


@dataclass
class Server:
    """`people` maps Discord user ids to the numbers that stand for them everywhere else."""

    id: int
    people: dict[int, int]
    campaigns: dict[int, HostedCampaign]

    def campaign_in(self, channel: int) -> HostedCampaign:
        if hosted := self.campaigns.get(channel) or self.campaigns.get(WHOLE_SERVER):
            return hosted
        return self.campaigns.setdefault(WHOLE_SERVER, HostedCampaign(self.id))

    def discord_ids(self) -> dict[int, int]:
        return {person: discord_id for discord_id, person in self.people.items()}


class Patch(Struct):
    """What turns one state of a campaign into another. A character who is to go is None."""

    now: int
    settings: Settings
    characters: dict[int, Character | None]

    def applied_to(self, campaign: Campaign) -> Campaign:
        characters = campaign.characters.copy()
        for id, character in self.characters.items():
            if character:
                characters[id] = character
            else:
                del characters[id]
        if not self.characters.keys() <= campaign.characters.keys():
            characters = dict(sorted(characters.items()))
        return Campaign(self.now, self.settings, characters)

    def inverse(self, campaign: Campaign) -> "Patch":
        """What would take this patch back, once it has been applied to this campaign."""
        return Patch(campaign.now, campaign.settings, {id: campaign.characters.get(id) for id in self.characters})


def difference(before: Campaign, after: Campaign) -> Patch:
    old = before.characters
    changed: dict[int, Character | None] = {
        id: new for id, new in after.characters.items() if new is not old.get(id) and new != old.get(id)
    }
    return Patch(after.now, after.settings, changed | dict.fromkeys(old.keys() - after.characters.keys()))
