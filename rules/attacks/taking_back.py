"""What a change did to characters in the fight's record, and removing that again. What they did themselves stays."""

from typing import NamedTuple

from rules.campaign import Campaign, World
from rules.campaign.fight import Fighter


class Suffered(NamedTuple):
    """The ids of the hits that a change left waiting for one character, and whether it made them sit out."""

    hits: set[int]
    sat_out: bool


def suffered_between(before: World, after: World) -> dict[int, Suffered]:
    """By character id, for each character who suffered anything."""
    found, earlier = {}, Campaign(before).fighters
    for id, fighter in Campaign(after).fighters.items():
        was = earlier.get(id) or Fighter()
        hits = {hit.id for hit in fighter.hits if hit not in was.hits}
        sat_out = bool(fighter.sits_out and not was.sits_out)
        if hits or sat_out:
            found[id] = Suffered(hits, sat_out)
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
        if suffered[id].sat_out:
            fighter.sits_out = False
    return relieved
