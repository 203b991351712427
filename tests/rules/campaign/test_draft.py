import pytest

from rules.campaign.draft import Draft
from rules.injuries.blows import damage
from rules.profile import Stat
from rules.roster import add_character, remove_characters
from rules.scene import Scene
from rules.timeline import Pace, Passage, pass_time
from tests.rules.kit import DAY, Game, Script
from tests.rules.random_play import reload

HANS, GRETA, ERICH = 1, 2, 3


@pytest.fixture
def original():
    """Hans is hurt. The test fails if it changes any of this."""
    campaign = Game().hurt(3).campaign
    before = reload(campaign)
    yield campaign
    assert campaign == before


def copied(draft, original):
    return [id for id, each in draft.as_it_stands().characters.items() if each is not original.characters.get(id)]


def test_only_those_who_are_taken_are_copied_and_only_once(original):
    draft = Draft(original)
    assert (len(draft.characters), list(draft.characters), copied(draft, original)) == (3, [1, 2, 3], [])
    assert draft.those(lambda each: each.name == "Greta")[0] is draft.characters[GRETA]
    assert copied(draft, original) == [GRETA]


def test_time_copies_only_those_whom_it_can_change(original):
    draft = Draft(original)
    pass_time(Scene(draft, Script("")), DAY, Passage(Pace.REST))
    assert (copied(draft, original), draft.now) == ([HANS], original.now + DAY)


def test_a_patch_holds_only_those_who_changed(original):
    draft = Draft(original)
    damage(Scene(draft, Script("")), draft.characters[GRETA], 1)
    damage(Scene(draft, Script("")), draft.characters[ERICH], 0)
    passer_by = add_character(draft, "Anna", {Stat.W: 5, Stat.T: 3})
    remove_characters(draft, [passer_by, draft.characters[HANS]])
    assert draft.patch().characters == {HANS: None, GRETA: draft.characters[GRETA]}


def test_a_patch_and_its_inverse_keep_the_order_of_joining(original):
    draft = Draft(original, last_id=40)
    add_character(draft, "Anna", {Stat.W: 5, Stat.T: 3})
    remove_characters(draft, [draft.characters[HANS]])
    draft.characters[GRETA].fate, draft.world.round = 2, 5
    patch = draft.patch()
    after = patch.applied_to(original)
    assert (list(after.characters), after.characters[GRETA].fate, after.world.round) == ([GRETA, ERICH, 41], 2, 5)
    undone = patch.inverse(original).applied_to(after)
    assert (undone.world, list(undone.characters.items())) == (original.world, list(original.characters.items()))


def test_a_patch_that_changes_an_ordinal_moves_the_character(original):
    draft = Draft(original)
    draft.characters[HANS].ordinal = draft.characters[ERICH].ordinal + 1
    assert list(draft.patch().applied_to(original).characters) == [GRETA, ERICH, HANS]
