"""A server's data in memory. A published campaign is never changed: a command works on a copy and publishes that."""

import secrets
from collections.abc import MutableMapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, NoReturn

from msgspec import Struct

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.draft import Patch
from rules.views import PlayersView, players_view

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


class _OnDisk(MutableMapping[int, Character]):
    """Stands in for characters who are not in memory. They can be counted, and any other use is a bug."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __len__(self) -> int:
        return self._count

    def _fail(self, *arguments: object) -> NoReturn:
        raise RuntimeError("This campaign's characters are not in memory. Call Store.with_characters first.")

    __getitem__ = __setitem__ = __delitem__ = __iter__ = _fail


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
    view: PlayersView = field(default_factory=PlayersView)

    @property
    def is_loaded(self) -> bool:
        """Whether its characters are in memory. All the rest of it always is."""
        return not isinstance(self.campaign.characters, _OnDisk)

    def loaded(self, characters: dict[int, Character]) -> "HostedCampaign":
        campaign = Campaign(self.campaign.world, characters)
        return replace(self, campaign=campaign, view=players_view(campaign))

    def unloaded(self, character_count: int) -> "HostedCampaign":
        campaign = Campaign(self.campaign.world, _OnDisk(character_count))
        return replace(
            self,
            campaign=campaign,
            view=replace(players_view(Campaign(campaign.world)), characters=campaign.characters),
        )

    def patched(self, patch: Patch) -> "HostedCampaign":
        campaign = patch.applied_to(self.campaign)
        return replace(self, campaign=campaign, view=self.view.after(patch, campaign))


@dataclass
class Server:
    """`people` maps Discord user ids to internal ids, which all other records use. `campaigns` is keyed by channel."""

    id: int
    people: dict[int, int]
    campaigns: dict[int, HostedCampaign]
    # It can write at least this many bytes more before it reaches its quota.
    bytes_to_spare: int

    @property
    def characters_loaded(self) -> int:
        return sum(len(hosted.campaign.characters) for hosted in self.campaigns.values() if hosted.is_loaded)

    def campaign_in(self, *places: int) -> HostedCampaign:
        """The campaign of the first of these channels that has one, or else the whole server's."""
        for place in (*places, WHOLE_SERVER):
            if place in self.campaigns:
                return self.campaigns[place]
        return self.campaigns.setdefault(WHOLE_SERVER, HostedCampaign(self.id))

    def discord_ids(self) -> dict[int, int]:
        return {person: discord_id for discord_id, person in self.people.items()}
