"""The one loop that moves time. It jumps from event to event, earliest first, so an idle year costs nothing."""

import heapq

from rules.attacks.counts import begin_rounds
from rules.attacks.defences import land_waiting_hits
from rules.campaign import Campaign, World
from rules.campaign.character import Character
from rules.campaign.conditions import Condemned
from rules.campaign.state import MAX_ROUND
from rules.errors import Refusal
from rules.events import Began, Died, Entry
from rules.gametime import DAY, END_OF_TIME, HOUR, MINUTE, ROUND, YEAR, span
from rules.injuries.bleeding import bleed, drains
from rules.scene import SavedRoll, Scene
from rules.timeline.clocks import next_due, run_clocks
from rules.timeline.passage import Pace, Passage
from rules.timeline.rest import collect_gains, next_gain, spend_time
from rules.timeline.visits import try_cures, visit
from rules.treatment.healers import CURING, require_carer
from rules.wounds import needs_rest

# Limits on `Scene.work`, whose unit is about a microsecond. Any command may do `MAX_WORK`. Past that it goes on only
# while it costs no more a day than a full campaign's rest, so a heavier one is refused early, and not at its end.
MAX_WORK = 1_200_000
WORK_PER_DAY = 25_000
# The work of one scheduled event, and what each condition, pool, drain and visit adds. A die of a drain adds 1.
_EVENT_WORK = 9
_CONDITION_WORK, _POOL_WORK, _DRAIN_WORK, _VISIT_WORK = 3, 12, 6, 18


def check_step(campaign: Campaign, seconds: int, passage: Passage) -> None:
    if seconds <= 0:
        raise Refusal("No time would pass. Give a length above 0.")
    if seconds > YEAR:
        raise Refusal("Time moves at most 365 days at a step.")
    if campaign.now + seconds > END_OF_TIME:
        raise Refusal("The calendar ends after 10,000 years.")
    if passage.carer and not campaign.characters[passage.carer].death:
        require_carer(campaign.characters[passage.carer])


def pass_time(scene: Scene, seconds: int, passage: Passage) -> int:
    """Move the clock, stopping early for a death or a condemned limb. Returns the seconds left over."""
    campaign = scene.campaign
    check_step(campaign, seconds, passage)
    began = scene.now
    if passage.pace is not Pace.ROUNDS:
        scene.throws = None
    elif campaign.has_foe_in_view:
        campaign.begin_fight()
    affected = campaign.those(lambda each: _is_affected_by_time(campaign, each, passage.pace))
    _Timeline(scene, passage, affected).run(began + seconds)
    if passage.pace is Pace.ROUNDS:
        campaign.world.round = min(MAX_ROUND, campaign.world.round + (scene.now - began) // ROUND)
    else:
        campaign.world.round, campaign.world.fight = 1, None
    return began + seconds - scene.now


def rerun_rounds(
    scene: Scene, characters: list[Character], *, then: World, until: int, throws: list[SavedRoll]
) -> None:
    """Replay past combat rounds for these characters alone, with the rolls that were saved.

    `then` is the world as it was before those rounds.
    """
    today, scene.campaign.world = scene.campaign.world, then.copy()
    ids = {each.id for each in characters}
    scene.replay(throw for throw in throws if throw.who in ids)
    _Rerun(scene, Passage(Pace.ROUNDS), characters).run(until)
    scene.campaign.world = today


def _is_affected_by_time(campaign: Campaign, character: Character, pace: Pace) -> bool:
    """Whether passing time could change them, or their part in the fight."""
    if character.id in campaign.fighters or character.lost_attacks:
        return True
    if character.death:
        return False
    if character.conditions or needs_rest(character):
        return True
    return pace is not Pace.ROUNDS and any(pool.aid_awaits_time for pool in character.pools)


def stops_time(campaign: Campaign, entries: list[Entry]) -> bool:
    """Whether these entries have a death or a condemned limb that the table must deal with before time goes on."""
    return any(
        campaign.characters[entry.who].stops_time
        for entry in entries
        if isinstance(entry.event, Died)
        or (isinstance(entry.event, Began) and isinstance(entry.event.condition, Condemned))
    )


class _Timeline:
    """An event queue for one step of time. A character is updated only at their own events, and at the end."""

    def __init__(self, scene: Scene, passage: Passage, affected: list[Character]) -> None:
        self._scene, self._passage, self._affected = scene, passage, affected
        self._campaign = scene.campaign
        self._began = scene.now
        self._caught_up_to: dict[int, int] = {}
        # A heap of (time, ordinal, id), so that simultaneous events run in the order of the roster.
        self._queue: list[tuple[int, int, int]] = []

    def run(self, until: int) -> None:
        scene, queue = self._scene, self._queue
        for character in self._affected:
            land_waiting_hits(scene, character)
            self._schedule(character)
        # A hit that has just killed stops time as any death does, at the end of its round.
        if self._stops_for([entry for entry in scene.log if entry.at == scene.now]):
            until = min(until, scene.now + ROUND)
        while queue and queue[0][0] <= until:
            now, logged = queue[0][0], len(scene.log)
            self._campaign.world.now = now
            due = {}
            while queue and queue[0][0] == now:
                *_, who = heapq.heappop(queue)
                due[who] = self._campaign.characters[who]
            if scene.work > max(MAX_WORK, WORK_PER_DAY * (now - scene.began) // DAY):
                raise self._too_much_work()
            self._resolve(due)
            if self._stops_for(scene.log[logged:]):
                until = now
        self._campaign.world.now = until
        for character in self._affected:
            self._catch_up(character)

    def _too_much_work(self) -> Refusal:
        half = (self._scene.now - self._scene.began) // 2
        unit = next((each for each in (DAY, HOUR, MINUTE) if each <= half), ROUND)
        return Refusal(
            f"That is too much to work out at once. Move time by {span(max(unit, half - half % unit))} or less"
            " at a step, or remove some of the wounded. Any who lose W every round cost the most."
        )

    def _stops_for(self, entries: list[Entry]) -> bool:
        return stops_time(self._campaign, entries)

    def _resolve(self, due: dict[int, Character]) -> None:
        """Process this instant's events. Days of rest end first, so a carer who wakes now has not attended them."""
        scene, carers = self._scene, []
        for character in due.values():
            if self._catch_up(character):
                with scene.dice_for(character, "care"):
                    carers += self._end_day(character)
            else:
                collect_gains(scene, character)
        for character in due.values():
            with scene.dice_for(character, "round"):
                if not character.death and scene.now % ROUND == 0:
                    bleed(scene, character, self._typed_roll(character))
                run_clocks(scene, character)
        # A carer's own test may have started a migraine, which must end on time.
        for character in ({each.id: each for each in carers} | due).values():
            self._catch_up(character)
            self._schedule(character)

    def _end_day(self, patient: Character) -> list[Character]:
        """End a day of rest. Returns whoever attended."""
        nurse = self._passage.attending(self._campaign, patient)
        if nurse:
            visit(self._scene, patient, nurse)
        collect_gains(self._scene, patient)
        curer = self._passage.attending(self._campaign, patient, CURING) if patient.infections else None
        if curer:
            try_cures(self._scene, patient, curer)
        return [each for each in (nurse, curer) if each]

    def _typed_roll(self, character: Character) -> int | None:
        who, roll = self._passage.typed_roll or (None, None)
        return roll if who == character.id else None

    def _catch_up(self, character: Character) -> bool:
        """Apply the time since this character was last updated. True if a day of rest has just ended."""
        now = self._scene.now
        seconds = now - self._caught_up_to.get(character.id, self._began)
        if not seconds:
            return False
        self._caught_up_to[character.id] = now
        if self._passage.pace is Pace.ROUNDS:
            begin_rounds(self._campaign, character, seconds // ROUND)
        else:
            character.lost_attacks, character.fresh_criticals = 0, []
            for pool in character.pools:
                pool.aid_awaits_time = False
        return needs_rest(character) and spend_time(character, seconds, self._passage.rests(character))

    def _schedule(self, character: Character) -> None:
        if character.death:
            return
        scene = self._scene
        now, resting, waits = scene.now, self._passage.rests(character), []
        if clock := next_due(character):
            waits.append(max(0, clock[0] - now))
        scene.work += _EVENT_WORK + _CONDITION_WORK * len(character.conditions) + _POOL_WORK * len(character.pools)
        if losses := drains(character):
            scene.work += sum(_DRAIN_WORK + len(each.loss.dice) for each in losses)
            waits.append(ROUND - now % ROUND)
        if gain := next_gain(character, resting):
            waits.append(gain)
        if resting and self._passage.carers_of(self._campaign, character) and needs_rest(character):
            scene.work += _VISIT_WORK
            waits.append(DAY - character.rest.rested)
        if waits:
            heapq.heappush(self._queue, (now + min(waits), character.ordinal, character.id))


class _Rerun(_Timeline):
    """A replay of past rounds. A death does not stop it, and carers outside the replay are not scheduled."""

    def _too_much_work(self) -> Refusal:
        return Refusal("Too many rounds have passed since to run them again. `/gm set` corrects a number.")

    def _stops_for(self, entries: list[Entry]) -> bool:
        return False

    def _end_day(self, patient: Character) -> list[Character]:
        return [carer for carer in super()._end_day(patient) if carer in self._affected]
