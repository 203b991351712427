"""What a change did to characters in the fight's record, and removing that again. What they did themselves stays."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.campaign import Campaign, World
from rules.campaign.fight import Fighter


class Suffered(NamedTuple):
    """What a change did to one character: the hits that it left waiting, and whether they sat out or came in."""

    hits: set[int]
    was_moved: bool
    sat_out_before: bool | None


def suffered_between(before: World, after: World) -> dict[int, Suffered]:
    """By character id, for each character who suffered anything."""
    found, earlier = {}, Campaign(before).fighters
    for id, fighter in Campaign(after).fighters.items():
        was = earlier.get(id) or Fighter()
        hits = {hit.id for hit in fighter.hits if hit not in was.hits}
        # Someone who joins in by attacking has more than that changed.
        is_brought_in = fighter == replace(was, sits_out=False)
        was_moved = fighter.sits_out != was.sits_out and bool(fighter.sits_out or is_brought_in)
        if hits or was_moved:
            found[id] = Suffered(hits, was_moved, was.sits_out)
    return found


def remove_suffered(world: World, suffered: dict[int, Suffered]) -> set[int]:
    """Returns the ids of the characters who still had any of those hits waiting."""
    fighters, relieved = Campaign(world).fighters, set()
    for id in suffered.keys() & fighters.keys():
        fighter = fighters[id]
        kept = [hit for hit in fighter.hits if hit.id not in suffered[id].hits]
        if kept != fighter.hits:
            relieved.add(id)
        fighter.hits = kept
        if suffered[id].was_moved:
            fighter.sits_out = suffered[id].sat_out_before
    return relieved
