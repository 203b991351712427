"""The one loop that moves time. It jumps from event to event, earliest first, so an idle year costs nothing."""

import heapq
from enum import StrEnum
from typing import NamedTuple

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Coma, Condemned, Fracture, Sleep
from rules.errors import Refusal
from rules.events import Began, Died, Entry
from rules.gametime import DAY, END_OF_TIME, ROUND, YEAR
from rules.injuries.bleeding import bleed, open_wounds
from rules.injuries.shock import regain_attacks
from rules.scene import Scene
from rules.timeline.clocks import next_due, run_clocks
from rules.timeline.rest import collect_gains, next_gain, spend_time
from rules.timeline.visits import try_cures, visit
from rules.treatment.healers import require_carer
from rules.wounds import needs_rest


class Pace(StrEnum):
    REST = "rest"
    ADVANCE = "advance"
    ROUNDS = "round"


class Passage(NamedTuple):
    """How time is spent. In a rest, all rest but the `active`, and `carer` attends whoever has no carer."""

    pace: Pace
    carer: int | None = None
    active: frozenset[int] = frozenset()

    def rests(self, character: Character) -> bool:
        if character.id in self.active:
            return character.has_clock(Sleep, Coma)
        return self.pace is Pace.REST or bool(character.bed) or character.laid_up

    def carer_of(self, campaign: Campaign, character: Character) -> Character | None:
        return campaign.carer_of(character) or (campaign.characters[self.carer] if self.carer else None)


class Danger(NamedTuple):
    """Something that the table knows of and could still prevent."""

    at: int
    character: Character
    injury: Bleeding | Fracture


def dangers(campaign: Campaign, until: int) -> list[Danger]:
    found = [
        Danger(campaign.now + ROUND if injury in open_wounds(character) else injury.ends, character, injury)
        for character in campaign.characters.values()
        if character.injuries and character.stops_time and not character.death
        for injury in character.injuries
        if isinstance(injury, Bleeding | Fracture)
    ]
    return sorted((danger for danger in found if danger.at <= until), key=lambda danger: danger.at)


def check_step(campaign: Campaign, seconds: int, passage: Passage) -> None:
    if seconds <= 0:
        raise Refusal("No time would pass. Give a length above 0.")
    if seconds > YEAR:
        raise Refusal("Time moves at most a year (365 days) at a step.")
    if campaign.now + seconds > END_OF_TIME:
        raise Refusal("The calendar ends after 10,000 years.")
    if passage.carer and not campaign.characters[passage.carer].death:
        require_carer(campaign.characters[passage.carer])


def pass_time(scene: Scene, seconds: int, passage: Passage) -> int:
    """Move the clock, stopping early for a death or a condemned limb. Returns the seconds left over."""
    check_step(scene.campaign, seconds, passage)
    until = scene.now + seconds
    _Timeline(scene, passage).run(until)
    return until - scene.now


def feels_time(character: Character) -> bool:
    """Whether passing time could change them at all. A carer with any effect might get a migraine."""
    if character.death:
        return False
    busy = character.injuries or character.clocks or character.effects or character.lost_attacks
    return bool(busy) or needs_rest(character) or any(pool.aid_awaits_time for pool in character.pools)


def _is_grave(campaign: Campaign, entry: Entry) -> bool:
    event = entry.event
    grave = isinstance(event, Died) or (isinstance(event, Began) and isinstance(event.condition, Condemned))
    return grave and campaign.characters[entry.who].stops_time


class _Timeline:
    """Each character's hours are counted only when something falls due for them, and once more at the end."""

    def __init__(self, scene: Scene, passage: Passage) -> None:
        self._scene, self._passage = scene, passage
        self._characters = scene.campaign.characters
        self._moving = scene.campaign.those(feels_time)
        self._counted_to = dict.fromkeys(self._characters, scene.now)
        self._queue: list[tuple[int, int]] = []

    def run(self, until: int) -> None:
        scene, queue = self._scene, self._queue
        for character in self._moving:
            self._schedule(character)
        while queue and queue[0][0] <= until:
            scene.campaign.world.now, logged = queue[0][0], len(scene.log)
            due = {}
            while queue and queue[0][0] == scene.now:
                who = heapq.heappop(queue)[1]
                due[who] = self._characters[who]
            self._resolve(due)
            if any(_is_grave(scene.campaign, entry) for entry in scene.log[logged:]):
                until = scene.now
        scene.campaign.world.now = until
        for character in self._moving:
            self._count(character)

    def _resolve(self, due: dict[int, Character]) -> None:
        """Days end before clocks do: a carer who wakes as the day ends has not attended it."""
        scene, carers = self._scene, {}
        for character in due.values():
            carer = self._carer(character) if self._count(character) else None
            if carer:
                if carer.effects:
                    carers[carer.id] = carer
                visit(scene, character, carer)
            collect_gains(scene, character)
            if carer:
                try_cures(scene, character, carer)
        for character in due.values():
            if character.injuries and not character.death and scene.now % ROUND == 0:
                bleed(scene, character)
            run_clocks(scene, character)
        # A carer's own test may have started a migraine, which must end on time.
        for character in (carers | due).values():
            self._count(character)
            self._schedule(character)

    def _carer(self, character: Character) -> Character | None:
        return self._passage.carer_of(self._scene.campaign, character)

    def _count(self, character: Character) -> bool:
        """Bring a character's hours up to now. True if a day of rest has just ended."""
        seconds = self._scene.now - self._counted_to[character.id]
        if not seconds or character.death:
            return False
        self._counted_to[character.id] = self._scene.now
        if character.lost_attacks:
            regain_attacks(character, seconds)
        if self._passage.pace is not Pace.ROUNDS:
            for pool in character.pools:
                pool.aid_awaits_time = False
        return needs_rest(character) and spend_time(character, seconds, self._passage.rests(character))

    def _schedule(self, character: Character) -> None:
        if character.death:
            return
        now, resting, waits = self._scene.now, self._passage.rests(character), []
        if clock := next_due(character):
            waits.append(max(0, clock[0] - now))
        if character.injuries and open_wounds(character):
            waits.append(ROUND - now % ROUND)
        if gain := next_gain(character, resting):
            waits.append(gain)
        if resting and self._carer(character) and needs_rest(character):
            waits.append(DAY - character.rest.rested)
        if waits:
            heapq.heappush(self._queue, (now + min(waits), character.id))
