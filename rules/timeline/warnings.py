"""What the GM should hear before time passes: dangers that could be prevented, and time that would be wasted."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from rules.attacks.defences import with_waiting_hits
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, FreshCritical
from rules.campaign.conditions import Bleeding, Coma, Effect, Fracture, UnnamedCritical
from rules.campaign.strikes import PendingHit
from rules.events import ComaWeek, Purpose, Tested
from rules.gametime import DAY, ROUND, WEEK
from rules.injuries.cancelling import could_save_a_limb
from rules.profile import Skill
from rules.scene import Scene
from rules.timeline.forecast import scratch_campaign
from rules.timeline.loop import pass_time
from rules.timeline.passage import Pace, Passage
from rules.treatment.choosing import carers_in_party
from rules.treatment.coma import LONGEST_COMA, can_still_be_attended
from rules.treatment.healers import MEDICAL, can_treat, has_any
from rules.treatment.modifiers import next_day_lost

# Long enough for any coma and the first aid after it. It bounds the simulation even if the GM set a longer clock.
_LONGEST_SIMULATION = (LONGEST_COMA + 1) * WEEK


class Peril(StrEnum):
    DRAIN = "drain"
    DEATH = "death"
    LOST_LIMB = "lost limb"


class Danger(NamedTuple):
    """Harm that players know is coming, and could still prevent."""

    at: int
    character: Character
    cause: Bleeding | Fracture | Effect
    peril: Peril


class Unresolved(NamedTuple):
    """A critical that nobody has rolled or named, which may yet bleed or kill."""

    character: Character
    cause: UnnamedCritical


class Help(StrEnum):
    """What a carer can do beyond making healing faster, the most important first."""

    SURVIVAL = "survival"
    CURE = "cure"
    TREATMENT = "treatment"
    FIRST_AID = "first aid"


_HELP_BY_TEST = {Purpose.CURE: Help.CURE, Purpose.FIRST_AID: Help.FIRST_AID, Purpose.OTHER: Help.TREATMENT}


class Untended(NamedTuple):
    """A patient who would go without help that one of these `carers` could give."""

    character: Character
    missed: Help
    carers: list[Character]


class HarderSetting(NamedTuple):
    """A limb that a surgeon could set now, and whose setting gets harder by the day."""

    character: Character
    cause: Fracture
    surgeon: Character


class Undefended(NamedTuple):
    """Waiting hits that would land with no defence. `cause` is the newest of them."""

    character: Character
    cause: PendingHit


class LastChance(NamedTuple):
    """A limb that Fate could save until the fight ends. `cause` is the critical that it would cancel first."""

    character: Character
    cause: FreshCritical


Warning = Danger | Unresolved | Untended | HarderSetting | Undefended | LastChance


def _is_of_the_party(character: Character) -> bool:
    return character.in_party and not character.hidden


def dangers(campaign: Campaign, until: int) -> list[Danger]:
    """The dangers that would strike the party or their companions by this time, the nearest first."""
    ours = campaign.those(lambda each: (each.stops_time or _is_of_the_party(each)) and not each.death)
    return [each for each in _dangers_to(ours, campaign.now) if each.at <= until]


def _dangers_to(characters: list[Character], now: int) -> list[Danger]:
    found = [
        Danger(at, character, cause, peril)
        for character in characters
        for cause in character.conditions
        if isinstance(cause, Bleeding | Fracture | Effect)
        for at, peril in _perils(cause, now)
    ]
    return sorted(found, key=lambda danger: danger.at)


def _perils(cause: Bleeding | Fracture | Effect, now: int) -> Iterator[tuple[int, Peril]]:
    """What the condition threatens, and when."""
    if isinstance(cause, Fracture):
        yield cause.ends, Peril.LOST_LIMB
    elif isinstance(cause, Bleeding):
        yield (cause.ends, Peril.DEATH) if cause.staunched else (now + ROUND, Peril.DRAIN)
    else:
        if cause.loses:
            yield now + ROUND, Peril.DRAIN
        if cause.fatal and cause.ends:
            yield cause.ends, Peril.DEATH


def warnings(campaign: Campaign, seconds: int, passage: Passage) -> list[Warning]:
    """The warnings to confirm before this much time passes. Combat rounds have none."""
    if passage.pace is Pace.ROUNDS:
        return []
    until = campaign.now + seconds
    party = campaign.those(lambda each: _is_of_the_party(each) and not each.death)
    found: list[Warning] = [Undefended(each, campaign.fighter(each).hits[-1]) for each in with_waiting_hits(campaign)]
    found += dangers(campaign, until)
    found += [
        Unresolved(each, injury) for each in party for injury in each.injuries if isinstance(injury, UnnamedCritical)
    ]
    if passage.pace is Pace.REST:
        carers = carers_in_party(campaign)
        found += filter(None, (_untended(campaign, each, seconds, passage, carers) for each in party))
        found += _harder_settings(campaign, until, party) if seconds >= DAY else []
    return found


def warnings_of_ending_fight(campaign: Campaign) -> list[Warning]:
    """The further warnings before the aftermath. They read no W, since a named foe's may be veiled."""
    named_foes = campaign.those(lambda each: each.is_foe_in_view and not each.extra)
    party = campaign.those(lambda each: _is_of_the_party(each) and could_save_a_limb(each))
    return [
        *(each for each in _dangers_to(named_foes, campaign.now) if each.peril is not Peril.LOST_LIMB),
        *(LastChance(each, each.fresh_criticals[-1]) for each in party),
    ]


def _untended(
    campaign: Campaign, patient: Character, seconds: int, passage: Passage, carers: list[Character]
) -> Untended | None:
    """Simulate the rest as ordered and again with a carer, and report any help that only the carer would give."""
    only_needs_time = patient.category < Category.HEAVY and not patient.infections and not patient.clocks
    if only_needs_time or not carers or passage.attending(campaign, patient):
        return None
    as_ordered = _help_given(campaign, patient, seconds, passage)
    missed: Counter[Help] = Counter()
    helpers = []
    # Carers with the same kind of skill attempt the same things, so simulate only one of each kind.
    for medical in (True, False):
        if alike := [each for each in carers if has_any(each, MEDICAL) is medical]:
            gain = _help_given(campaign, patient, seconds, passage._replace(carer=alike[0].id)) - as_ordered
            missed |= gain
            helpers += alike if gain else []
    return Untended(patient, min(missed, key=list(Help).index), helpers) if missed else None


def _help_given(campaign: Campaign, patient: Character, seconds: int, passage: Passage) -> Counter[Help]:
    """Simulate the rest. Count 1 for each kind of treatment attempted, and 1 for each attended week of a coma."""
    # Every die rolls its maximum, so the patient survives a coma and every treatment fails and stays needed.
    scene = Scene(scratch_campaign(campaign, patient, passage), dice=lambda sides: sides)
    # Nothing new comes up once the last clock has run out.
    last_clock = max([campaign.now, *filter(None, (each.ends_at for each in (*patient.injuries, *patient.clocks)))])
    pass_time(scene, min(seconds, last_clock - campaign.now + 2 * DAY, _LONGEST_SIMULATION), passage)
    rested, log = scene.campaign.characters[patient.id], [entry for entry in scene.log if entry.who == patient.id]
    tried = {entry.event.purpose for entry in log if isinstance(entry.event, Tested)}
    given = Counter(help for purpose, help in _HELP_BY_TEST.items() if purpose in tried)
    given[Help.SURVIVAL] = sum(isinstance(entry.event, ComaWeek) and entry.event.attended for entry in log)
    for coma in rested.all_of(Coma):
        given[Help.SURVIVAL] += coma.next_roll <= coma.ends and can_still_be_attended(rested, coma, scene.now)
    return given


def _harder_settings(campaign: Campaign, until: int, party: list[Character]) -> list[HarderSetting]:
    """The fractures that would get harder to set by `until`. One that would expire is a `Danger` instead."""
    if campaign.settings.treatment != "tables":
        return []
    surgeons = campaign.those(lambda each: each.in_party and can_treat(each, (Skill.SURGERY,)))
    found = []
    for patient in party:
        for injury in patient.injuries:
            if isinstance(injury, Fracture) and next_day_lost(injury, campaign.now) <= until < injury.ends:
                surgeon = next((each for each in surgeons if each.id != patient.id), None)
                if surgeon:
                    found.append(HarderSetting(patient, injury, surgeon))
    return found
