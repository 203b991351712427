"""What holds after any play, under any settings. Any exception but a refusal fails these tests too."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import Settings
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.current import current
from rules.campaign.death import Cause
from rules.campaign.secrecy import players_view
from rules.fate import revive
from rules.injuries.recording import record_injury
from rules.profile import Skill, Stat
from rules.roster import add_character, remove_characters
from rules.scene import Scene
from rules.tables.criticals import InjuryKind
from rules.tables.treatment import Procedure
from rules.timeline import Pace, Passage
from rules.timeline.forecast import fit_at
from rules.timeline.loop import pass_time
from rules.timeline.warnings import dangers
from rules.treatment.first_aid import Aid, give_aid, open_tasks
from rules.treatment.operation import operate
from rules.treatment.plan import plan_operation, sites
from rules.validation import faults
from rules.wounds import needs_rest
from tests.rules.kit import DAY, UNHURT, YEAR
from tests.rules.random_play import (
    LENGTHS,
    MOVES,
    OPTIONS,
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
)


def check_move(name, before, after):
    assert reload(after) == after
    assert after.now >= before.now
    assert all(danger.at > after.now for danger in dangers(after, after.now + YEAR))
    for character in after.characters.values():
        was = before.characters[character.id]
        assert list(faults(after, character)) == []
        assert all(0 <= pool.wounds <= character.maximum(pool) for pool in character.pools)
        assert all(current(character, stat) >= 0 for stat in character.profile)
        assert (fit_at(players_view(after), character) or after.now) >= after.now
        if was.death and name != "fate":
            assert character.death == was.death
        if name == "settings":
            assert character.category is was.category


@examples(250)
@given(all_settings, patients, moves)
def test_every_reachable_state_is_sound(settings, patient, sequence):
    for move in play(begin(settings, patient), sequence):
        check_move(*move)


@pytest.mark.parametrize(("seed", "values"), list(enumerate(product(*OPTIONS.values()))))
def test_every_combination_of_settings_can_be_played(seed, values):
    pick = seeded_dice(seed)
    sequence = [(MOVES[pick(len(MOVES)) - 1], pick(2**32)) for _ in range(40)]
    played = list(play(begin(Settings(*values), {}), sequence))
    assert played
    for move in played:
        check_move(*move)


def pass_all_of(scene, seconds, passage):
    while seconds:
        seconds = pass_time(scene, seconds, passage)


passages = st.one_of(
    st.builds(
        Passage, st.just(Pace.REST), st.sampled_from([None, 2, 3, 4]), st.frozensets(st.integers(1, 4), max_size=1)
    ),
    st.sampled_from(Pace).map(Passage),
)


@examples(250)
@given(campaigns(), st.lists(st.sampled_from(LENGTHS), min_size=2, max_size=8), passages, seeds)
def test_any_slicing_of_time_gives_the_same_state_and_log(campaign, slices, passage, seed):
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
    if patient.death:
        revive(scene, patient)
    for _ in range(200):
        treat_all(scene, patient, surgeon)
        pass_time(scene, DAY, Passage(Pace.REST, surgeon.id))
        if patient.death:
            # No treatment undoes a botched operation, or a coma whose chance has reached 100%.
            assert patient.death.cause in (Cause.INTERNAL_BLEEDING, Cause.COMA)
            revive(scene, patient)
        if not needs_rest(patient) and not patient.clocks:
            break
    assert (patient.category, patient.conscious, patient.clocks, patient.infections) == (UNHURT, True, [], [])
