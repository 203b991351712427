import pytest

from rules.campaign.conditions import Fracture, Sleep
from rules.corrections import set_conscious
from rules.dice import formula
from rules.errors import Refusal
from rules.events import Staunched
from rules.injuries.bleeding import open_wounds
from rules.treatment.magic import can_benefit, cast_spell, drink_potion
from tests.rules.kit import (
    BODY,
    DAY,
    DEAD,
    HEAD,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    PASS,
    SEVERE,
    START,
    UNHURT,
    WEEK,
    Game,
    state,
)

MAGIC = pytest.mark.parametrize(("magic", "four"), [(drink_potion, "D6=1 D6=3"), (cast_spell, "D6=4")])


def battered():
    return Game(pools="distributed").hurt(5, HEAD).hurt(9, BODY).hurt(1, LEFT_ARM)


@MAGIC
@pytest.mark.parametrize(("loss", "after"), [(8, (4, LIGHT)), (1, (8, UNHURT))])
def test_on_the_single_pool(magic, four, loss, after):
    game = Game().hurt(loss)
    game.do(magic, dice=four)
    assert game.state == after


def test_a_potion_is_rolled_once_for_every_location():
    game = battered()
    game.do(drink_potion, dice="D6=1 D6=3")
    assert game.pools == [5, 8, 8, 7, 9, 9]


@pytest.mark.parametrize(("at", "after"), [(None, [5, 8, 7, 3, 9, 9]), (BODY, [1, 8, 7, 7, 9, 9])])
def test_a_spell_heals_the_location_named_or_the_worst(at, after):
    game = battered()
    game.do(cast_spell, at, dice="D6=4")
    assert game.pools == after


@pytest.mark.parametrize("kind", [None, "none"])
def test_it_counts_as_successful_first_aid(kind):
    game = Game().injure(kind) if kind else Game().hurt(8)
    game.do(cast_spell, dice="D6=1")
    assert game.state == (1, LIGHT)
    with pytest.raises(Refusal, match="this fight"):
        game.aid()


@MAGIC
def test_it_staunches_but_the_operation_is_still_needed(magic, four):
    game = Game().injure("bleeding")
    game.do(magic, dice=four)
    assert game.turns(DAY, state) == ((4, SEVERE), (4, DEAD))


def test_a_spell_staunches_only_its_own_pool():
    game = Game(pools="distributed").injure("bleeding", HEAD).injure("bleeding", BODY)
    game.do(cast_spell, BODY, dice="D6=1")
    assert [wound.location for wound in open_wounds(game.hans)] == [HEAD]


@pytest.mark.parametrize("amount", ["0", "-3", "D6-6", "1-D6"])
def test_an_amount_that_could_restore_nothing_is_refused(amount):
    with pytest.raises(Refusal, match="restore nothing"):
        Game().hurt(7).do(drink_potion, formula(amount))


@pytest.mark.parametrize("face", [1, 5])
def test_magic_that_restores_nothing_does_nothing(face):
    bleeding, heavy = Game().injure("bleeding"), Game().hurt(7)
    for game in (bleeding, heavy):
        game.do(drink_potion, formula("D6-5"), dice=f"D6={face}")
    assert (len(open_wounds(bleeding.hans)), heavy.state) == (1, (1, HEAVY))


@MAGIC
def test_it_sets_no_limb_and_shortens_no_clock(magic, four):
    game = Game().injure("broken", LEFT_LEG, loss="1").operate("bleeding", 140)
    game.do(magic, dice=four)
    assert (game.the(Fracture).ends, game.the(Sleep).ends) == (START + WEEK, START + 26 * HOUR)
    assert game.advance(26 * HOUR).state == (4, SEVERE)


@pytest.mark.parametrize("magic", [drink_potion, cast_spell])
def test_whom_it_cannot_help(magic):
    comatose = Game().injure("bleeding").operate("bleeding", 60)
    for game, why in ((Game(), "no W\\."), (Game().injure("fatal"), "dead"), (comatose, "coma")):
        with pytest.raises(Refusal, match=why):
            game.do(magic)


def test_a_spell_on_a_sound_location_is_refused():
    with pytest.raises(Refusal, match="no W there"):
        battered().do(cast_spell, LEFT_LEG)


def test_a_spell_passes_over_an_injured_pool_that_is_full():
    game = Game(pools="distributed").injure("broken", LEFT_LEG).hurt(2, HEAD)
    game.do(cast_spell, amount=formula("9"))
    game.do(cast_spell, dice="D6=1")
    assert game.pools == [5, 8, 8, 12, 9, 9]


def test_the_unhurt_the_comatose_and_the_dead_cannot_benefit():
    games = Game().hurt(1), Game(), Game().injure("bleeding").operate("bleeding", 60), Game().injure("fatal")
    assert [can_benefit(game.hans) for game in games] == [True, False, False, False]


def test_a_spell_prefers_a_single_lost_w_to_an_injured_pool_that_is_full():
    game = Game(pools="distributed").injure("other", HEAD).hurt(1, BODY)
    for _ in range(2):
        game.do(cast_spell, dice="D6=6")
    assert game.pools == [6, 8, 8, 12, 9, 9]


def test_an_amount_that_could_restore_just_1_w_is_taken():
    game = Game().hurt(3)
    game.do(cast_spell, None, formula("2-D6"), dice="D6=1")
    assert game.state == (6, LIGHT)


def test_magic_after_a_coma_counts_as_first_aid_so_that_a_later_bonus_is_not_forfeit():
    game = Game().injure("broken", LEFT_LEG, loss="1").operate("bleeding", 60)
    game.do(set_conscious, True)
    game.do(cast_spell, dice="D6=1")
    assert game.operate("fracture", 170, dice="D3=1 D3=2").state == (4, LIGHT)


def test_a_spell_goes_to_a_pool_that_bleeds_before_another_as_badly_hurt():
    game = Game(pools="distributed").injure("other", HEAD).injure("bleeding", LEFT_LEG)
    game.do(cast_spell, dice="D6=2")
    assert (game.pools, open_wounds(game.hans)) == ([0, 8, 8, 12, 9, 2], [])


def test_magic_does_not_staunch_again_what_is_staunched():
    game = Game().injure("bleeding").aid("staunch", dice=PASS)
    game.do(cast_spell, dice="D6=3")
    assert (game.pools, game.events(Staunched)) == ([3], [])
