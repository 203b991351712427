"""A server's data in memory. A published campaign is never changed: a command works on a copy and publishes that."""

import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from msgspec import Struct

from rules.campaign import Campaign
from rules.campaign.draft import Patch
from rules.campaign.secrecy import players_patch

WHOLE_SERVER = 0


def random_id() -> int:
    return secrets.randbits(52) + 1


class GMs(Struct, frozen=True):
    """The people and the Discord roles who are named as a campaign's GMs."""

    people: frozenset[int] = frozenset()
    roles: frozenset[int] = frozenset()

    @property
    def anyone(self) -> bool:
        return bool(self.people or self.roles)


class Board(NamedTuple):
    """Where a live board was posted."""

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
    # The players' view of `campaign`. `patched` keeps it in step, so that a command need not work it out afresh.
    view: Campaign = field(default_factory=Campaign)

    def patched(self, patch: Patch) -> "HostedCampaign":
        return replace(self, campaign=patch.applied_to(self.campaign), view=players_patch(patch).applied_to(self.view))


@dataclass
class Server:
    """`people` maps Discord user ids to the numbers that stand for them everywhere else."""

    id: int
    people: dict[int, int]
    campaigns: dict[int, HostedCampaign]

    def campaign_in(self, *places: int) -> HostedCampaign:
        """The campaign of the first of these channels that has one, or else the whole server's."""
        for place in (*places, WHOLE_SERVER):
            if place in self.campaigns:
                return self.campaigns[place]
        return self.campaigns.setdefault(WHOLE_SERVER, HostedCampaign(self.id))

    def campaign_by_id(self, campaign_id: int) -> HostedCampaign | None:
        return next((hosted for hosted in self.campaigns.values() if hosted.id == campaign_id), None)

    def discord_ids(self) -> dict[int, int]:
        return {person: discord_id for discord_id, person in self.people.items()}
