"""A campaign, and the events of a change to it, as one audience may know them. Cards are built from nothing else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.current import by_initiative
from rules.campaign.draft import Patch
from rules.campaign.secrecy import as_players_see, world_as_players_see
from rules.events import Entry
from rules.reporting import players_log


@dataclass(kw_only=True)
class View(Campaign):
    """It shares state with the campaign, so it is for reading only. A card built from the GM's must be private."""

    for_gm: ClassVar[bool]

    log: list[Entry] = field(default_factory=list)
    # Everyone's id, in order of Initiative. A veiled foe has its true place, though its I is not in the view.
    order_of_acting: Callable[[], list[int]] = field(default=list, compare=False)


class GMView(View):
    for_gm = True


class PlayersView(View):
    """It has no hidden NPCs, secret results or figures of veiled foes."""

    for_gm = False

    def after(self, patch: Patch, campaign: Campaign, log: Sequence[Entry] = ()) -> "PlayersView":
        """The view once `patch` has given this `campaign`. Only the characters in the patch are worked out again."""
        seen = {id: as_players_see(each) if each and not each.hidden else None for id, each in patch.characters.items()}
        return _players_view(campaign, dict(Patch(patch.world, seen).applied_to(self).characters), log)


def gm_view(campaign: Campaign, log: Sequence[Entry] = ()) -> GMView:
    return GMView(
        campaign.world, campaign.characters, log=list(log), order_of_acting=_order(campaign, campaign.characters)
    )


def players_view(campaign: Campaign, log: Sequence[Entry] = ()) -> PlayersView:
    seen = {id: as_players_see(each) for id, each in campaign.characters.items() if not each.hidden}
    return _players_view(campaign, seen, log)


def _players_view(campaign: Campaign, seen: dict[int, Character], log: Sequence[Entry]) -> PlayersView:
    world = world_as_players_see(campaign.world, seen)
    return PlayersView(world, seen, log=players_log(campaign, log), order_of_acting=_order(campaign, seen))


def _order(campaign: Campaign, ids: Iterable[int]) -> Callable[[], list[int]]:
    return lambda: [each.id for each in by_initiative(campaign.characters[id] for id in ids)]
