"""What holds after any play, under any settings. Any exception but a refusal fails these tests too."""

from contextlib import suppress
from itertools import product

import msgspec
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rules.attacks.defences import land_waiting_hits
from rules.body import Location
from rules.campaign import Campaign, Settings
from rules.campaign.character import Side
from rules.campaign.conditions import Coma, Complication, Fracture, Strapping, UnnamedCritical
from rules.campaign.current import current
from rules.campaign.death import Cause
from rules.campaign.draft import Draft
from rules.errors import Refusal
from rules.events import Purpose, Tested
from rules.fate import revive, spend_fate
from rules.injuries.bleeding import chance_of_dying_next_round, drains
from rules.injuries.criticals import resolve_critical, sudden_critical
from rules.injuries.recording import record_injury
from rules.profile import Skill, Stat
from rules.roster import add_character, remove_characters
from rules.scene import Scene
from rules.tables.criticals import InjuryKind
from rules.tables.treatment import Procedure
from rules.timeline import Pace, Passage
from rules.timeline.forecast import forecast
from rules.timeline.loop import pass_time, rerun_rounds
from rules.timeline.until_fit import plan_rest
from rules.timeline.warnings import dangers
from rules.treatment.care import put_to_bed
from rules.treatment.first_aid import Aid, give_aid, open_tasks
from rules.treatment.operation import operate
from rules.treatment.plan import plan_operation, sites
from rules.validation import faults, world_faults
from rules.views import players_view
from rules.wounds import needs_rest
from tests.rules.kit import DAY, ROUND, UNHURT, WEEK, YEAR
from tests.rules.random_play import (
    LENGTHS,
    MOVES,
    OPTIONS,
    Move,
    all_settings,
    begin,
    campaigns,
    examples,
    moves,
    patients,
    play,
    reload,
    seeded_dice,
    seeds,
    warned_of_foes,
)


def sheet(character):
    return character.profile, character.skills, character.armour, character.weapons


def check_move(name, before, after):
    assert reload(after) == after
    assert after.now >= before.now
    assert after.in_a_fight or not before.in_a_fight or name == "time"
    assert list(world_faults(after)) == []
    assert all(danger.at > after.now for danger in dangers(after, after.now + YEAR))
    for character in after.characters.values():
        was = before.characters[character.id]
        assert list(faults(after, character)) == []
        assert all(0 <= pool.wounds <= character.maximum(pool) for pool in character.pools)
        assert all(current(character, stat) >= 0 for stat in character.profile)
        assert not (plan := plan_rest(players_view(after), character)) or plan.seconds > 0
        if was.death and name != "fate":
            assert character.death == was.death
        if name not in ("arm", "wear", "edit"):
            assert sheet(character) == sheet(was)
        assert (after.carer_of(character) or character).is_with(character)
        if name == "settings":
            assert character.category is was.category
        assert 0 <= chance_of_dying_next_round(character, after.now) <= 1
        fractures, strappings = ([each.location for each in character.all_of(kind)] for kind in (Fracture, Strapping))
        assert (len(set(fractures)), len(set(strappings))) == (len(fractures), len(strappings))
    view = players_view(after)
    seen = msgspec.json.encode([view.world, view.characters])
    assert b'"secret":' not in seen
    assert b'"hidden":' not in seen
    assert not warned_of_foes(after)


@examples(250)
@given(all_settings, patients, moves)
def test_every_reachable_state_is_sound(settings, patient, sequence):
    for move in play(begin(settings, patient), sequence):
        check_move(*move)


@pytest.mark.parametrize(("seed", "values"), list(enumerate(product(*OPTIONS.values()))))
def test_every_combination_of_settings_can_be_played(seed, values):
    pick = seeded_dice(seed)
    sequence = [(MOVES[pick(len(MOVES)) - 1], pick(2**32)) for _ in range(20)]
    played = list(play(begin(Settings(*values), {}), sequence))
    assert played
    for move in played:
        check_move(*move)


def pass_all_of(scene, seconds, passage):
    while seconds:
        seconds = pass_time(scene, seconds, passage)


passages = st.one_of(
    st.builds(
        Passage,
        pace=st.just(Pace.REST),
        carer=st.sampled_from([None, 2, 3, 4]),
        active=st.frozensets(st.integers(1, 4), max_size=1),
    ),
    st.sampled_from(Pace).map(Passage),
)


@examples(250)
@given(campaigns(), st.lists(st.sampled_from(LENGTHS), min_size=2, max_size=8), passages, seeds)
def test_any_slicing_of_time_gives_the_same_state_and_log(campaign, slices, passage, seed):
    assume(not passage.carer or not campaign.characters[passage.carer].hidden)
    whole, sliced = (Scene(reload(campaign), seeded_dice(seed)) for _ in range(2))
    pass_all_of(whole, sum(slices), passage)
    for seconds in slices:
        pass_all_of(sliced, seconds, passage)
    assert sliced.campaign == whole.campaign
    assert sliced.log == whole.log


def treat_all(scene, patient, surgeon):
    while patient.all_of(UnnamedCritical):
        record_injury(scene, patient, InjuryKind.NONE)
    for aid in Aid:
        while open_tasks(aid, patient, scene.now):
            give_aid(scene, aid, patient, surgeon)
    for procedure in Procedure:
        while found := sites(procedure, patient):
            operate(scene, plan_operation(scene.campaign, found[0], patient, surgeon, modifier=999))


@examples(250)
@given(campaigns())
def test_a_perfect_surgeon_and_time_bring_anyone_back_to_unhurt(campaign):
    patient, *others = campaign.characters.values()
    for other in others:
        remove_characters(campaign, [other])
    surgeon = add_character(campaign, "Shallya", {Stat.W: 9, Stat.T: 9, Stat.DEX: 100, Stat.INT: 100}, tuple(Skill))
    scene = Scene(campaign, lambda sides: sides)
    patient.side = Side.PARTY
    land_waiting_hits(scene, patient)
    if patient.death:
        revive(scene, patient)
    for _ in range(300):
        treat_all(scene, patient, surgeon)
        pass_time(scene, DAY, Passage(Pace.REST, surgeon.id))
        if patient.death:
            # No treatment undoes a botched operation, a coma whose chance has reached 100%, or the GM's hazards.
            assert patient.death.cause in (Cause.INTERNAL_BLEEDING, Cause.COMA, Cause.HAZARD)
            revive(scene, patient)
        if not needs_rest(patient) and not patient.clocks:
            break
    assert (patient.category, patient.conscious, patient.clocks, patient.infections) == (UNHURT, True, [], [])


criticals = st.tuples(st.sampled_from(Location), st.sampled_from([None, *range(1, 15)]))


@examples(150)
@given(campaigns(), st.lists(criticals, min_size=1, max_size=4), seeds)
def test_fate_leaves_the_conditions_as_they_were_before_each_critical(campaign, suffered, seed):
    scene, victim = Scene(campaign, seeded_dice(seed)), campaign.characters[1]
    if victim.death:
        revive(scene, victim)
    assume(not victim.death)
    earlier = []
    for location, result in suffered:
        earlier.append((location, victim.copy()))
        resolve_critical(scene, victim, sudden_critical(scene, victim, 1, location=location), result=result)
        assume(not victim.death)
    for location, before in reversed(earlier):
        spend_fate(scene, victim, on_credit=True)
        assert sorted(map(repr, victim.conditions)) == sorted(map(repr, before.conditions))
        assert (victim.insanity, victim.fresh_criticals) == (before.insanity, before.fresh_criticals)
        assert victim.pool_at(location).wounds >= 1


def likelier(sides):
    return (sides + 1) // 2


@examples(200)
@given(campaigns(), st.sampled_from([None, 1, 2, 3, 4]), st.sampled_from([0, ROUND, DAY, WEEK]))
def test_the_forecast_agrees_with_a_real_rest(campaign, carer, head_start):
    scene, patient = Scene(campaign, lambda sides: sides), campaign.characters[1]
    for each in campaign.characters.values():
        land_waiting_hits(scene, each)
    if patient.death:
        revive(scene, patient)
    surgeon = add_character(campaign, "Shallya", {Stat.W: 9, Stat.T: 9, Stat.DEX: 100, Stat.INT: 100}, tuple(Skill))
    with suppress(Refusal):
        treat_all(scene, patient, surgeon)
        put_to_bed(patient, campaign.characters.get(carer))
    # With these dice nobody bleeds to death, so anyone who loses W would do so for weeks of rounds.
    assume(not any(drains(each) for each in campaign.characters.values() if not each.death))
    scene = Scene(campaign, likelier)
    pass_all_of(scene, head_start, Passage(Pace.ADVANCE))
    outlook = forecast(campaign, patient, Passage(Pace.REST))
    fit = outlook.ends if outlook and outlook.fit else None
    # A forecast assumes that neither of them dies or suffers a complication.
    cast = [patient, campaign.carer_of(patient) or patient]
    assume(fit and not any(each.has_clock(Coma, Complication) or drains(each) for each in cast))
    pass_all_of(scene, fit - campaign.now - 1, Passage(Pace.REST))
    was_unfit = needs_rest(patient)
    pass_all_of(scene, 1, Passage(Pace.REST))
    # It also assumes that a failed treatment works at the second try, which these dice never allow.
    tests = [entry.event for entry in scene.log if isinstance(entry.event, Tested)]
    assume(all(test.passed or test.purpose is Purpose.CARE for test in tests))
    assert (was_unfit, needs_rest(patient), patient.death) == (True, False, None)


@examples(100)
@given(campaigns(), st.integers(1, 8), seeds)
def test_rounds_that_run_again_give_what_they_gave(campaign, rounds, seed):
    remove_characters(campaign, list(campaign.characters.values())[1:])
    played = Scene(reload(campaign), seeded_dice(seed))
    pass_all_of(played, rounds * ROUND, Passage(Pace.ROUNDS))
    again = Scene(Campaign(played.campaign.world.copy(), campaign.characters, campaign.last_id), seeded_dice(seed))
    rerun_rounds(again, list(campaign.characters.values()), then=campaign.world, until=played.now, throws=played.throws)
    assert (again.campaign.characters, again.log) == (played.campaign.characters, played.log)


@examples(100)
@given(campaigns(), st.sampled_from(MOVES), seeds)
def test_a_move_on_a_draft_is_the_same_move_and_leaves_the_original_alone(campaign, name, seed):
    before, direct, draft = reload(campaign), reload(campaign), Draft(campaign, campaign.last_id)
    for each in (direct, draft):
        with suppress(Refusal):
            getattr(Move(each, seed), name)()
    after = draft.patch().applied_to(campaign)
    assert (campaign, after.world, after.characters) == (before, direct.world, direct.characters)
    assert draft.patch().inverse(campaign).applied_to(after).characters == before.characters
