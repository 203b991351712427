import pytest

from rules.campaign.conditions import Complication
from rules.campaign.draft import Draft
from rules.campaign.secrecy import secrets_of
from rules.checks import take_test
from rules.events import Began, Died, InsanityGained, OperationRolled
from rules.fate import spend_fate
from rules.profile import Stat
from rules.reporting import players_log
from rules.views import gm_view, players_view
from tests.rules.kit import DAY, HOUR, LEFT_LEG, ROUND, WEEK, Game
from tests.rules.random_play import reload

INJURIES = {"bleeding": "bleeding", "fracture": "broken", "amputation": "severed"}
PLAIN = {"bleeding": ((140,), ""), "fracture": ((100,), "D4=1"), "amputation": ((140, 140), "D6=1")}


def treated(procedure, totals, dice, **options):
    game = Game().injure(INJURIES[procedure], LEFT_LEG)
    return game.operate(procedure, *totals, dice=dice, **{"secret": True} | options)


def seen(game):
    return players_view(game.campaign), players_log(game.campaign, game.scene.log)


@pytest.mark.parametrize(
    ("procedure", "totals", "dice", "shows_after"),
    [
        ("bleeding", (55,), "D4=1", 4 * HOUR),
        ("bleeding", (100,), "D4=1", 3 * HOUR),
        ("bleeding", (80,), "", 26 * HOUR),
        ("bleeding", (90,), "", 26 * HOUR),
        ("bleeding", (120,), "", 26 * HOUR),
        ("amputation", (120, 140), "D6=1", 26 * HOUR + WEEK),
        ("fracture", (45,), "D4=1 D4=1", 2 * HOUR),
        ("fracture", (65,), "D4=1", 2 * WEEK),
        ("fracture", (75,), "D4=1", 2 * WEEK),
        ("fracture", (90,), "D4=1", 2 * WEEK),
        ("amputation", (55, 140), "D6=1 D4=1", 4 * HOUR),
        ("amputation", (100, 140), "D6=1 D4=1", 3 * HOUR),
        ("amputation", (140, 100), "D6=1 D4=1", 3 * HOUR),
    ],
)
def test_a_seeming_success_looks_like_a_plain_one_until_the_truth_falls_due(procedure, totals, dice, shows_after):
    seeming, plain = treated(procedure, totals, dice), treated(procedure, *PLAIN[procedure])
    assert seen(seeming) == seen(plain)
    assert seen(seeming.rest(shows_after - ROUND)) == seen(plain.rest(shows_after - ROUND))
    assert seen(seeming.rest(ROUND))[0] != seen(plain.rest(ROUND))[0]


def test_open_rolls_hide_nothing():
    game = treated("fracture", (45,), "D4=1 D4=1", secret=False)
    view, log = seen(game)
    assert (view.characters, log) == (game.campaign.characters, game.scene.log)


def test_a_death_and_the_screams_are_never_secret():
    game = treated("amputation", (100, 45), "D6=1", conscious=True)
    assert [type(entry.event) for entry in seen(game)[1]] == [InsanityGained, Died]
    assert (len(game.events(OperationRolled)), game.scene.secret) == (2, False)


def test_looking_changes_nothing():
    game = treated("fracture", (65,), "D4=1")
    before = reload(game.campaign)
    seen(game)
    assert game.campaign == before


def test_a_hidden_character_does_not_exist_for_players():
    game = Game()
    game.hans.hidden = True
    view, log = seen(game.hurt(3))
    assert ([each.name for each in view.characters.values()], log) == (["Greta", "Erich"], [])


def test_nothing_is_secret_unless_asked_for():
    game = Game().injure("broken", LEFT_LEG)
    assert seen(game)[1] == game.scene.log != []
    game.operate("fracture", 65, dice="D4=1")
    assert seen(game)[1] == game.scene.log != []


def test_a_secret_result_hides_none_of_the_open_ones():
    game = treated("fracture", (65,), "D4=1", secret=False).injure("bleeding").operate("bleeding", 100, dice="D4=1")
    before = reload(game.campaign).characters[game.hans.id].clocks
    game.injure("bleeding").operate("bleeding", 55, dice="D4=1", secret=True)
    assert seen(game)[0].characters[game.hans.id].clocks == before


def test_a_limb_well_set_in_secret_leaves_no_secret_to_keep():
    assert not secrets_of(treated("fracture", *PLAIN["fracture"]).hans)


@pytest.mark.parametrize(("view", "shown"), [(players_view, 0), (gm_view, 1)])
def test_only_the_gms_view_shows_secrets(view, shown):
    game = treated("bleeding", (55,), "D4=1")
    assert len(view(game.campaign).characters[game.hans.id].all_of(Complication)) == shown


def test_a_secret_clot_counts_once_it_shows():
    assert treated("bleeding", (120,), "").turns(26 * HOUR, lambda game: game.changed) == ({}, {"I": 30})


def test_secret_migraines_that_were_had_already_are_had_once():
    game = treated("bleeding", (80,), "").injure("bleeding").operate("bleeding", 80, secret=True)
    assert game.rest(2 * DAY).effects == ["migraines"]


def test_a_limb_left_useless_in_secret_shows_at_once_as_there_is_no_strapping():
    assert "useless limb" in [effect.kind for effect in seen(treated("fracture", (50,), ""))[0].characters[1].effects]


@pytest.mark.parametrize(("total", "dice"), [(45, "D4=1 D4=1"), (65, "D4=1")])
def test_what_a_severed_limb_took_with_it_stays_secret_and_comes_back_with_fate(total, dice):
    seeming, plain = treated("fracture", (total,), dice), treated("fracture", *PLAIN["fracture"])
    secrets = [each.copy() for each in secrets_of(seeming.hans)]
    assert seen(seeming.injure("severed", LEFT_LEG)) == seen(plain.injure("severed", LEFT_LEG))
    seeming.do(spend_fate, on_credit=True)
    assert secrets_of(seeming.hans) == secrets


def test_a_patch_keeps_the_players_view_in_step():
    game = Game().injure("bleeding")
    before = game.campaign
    game.campaign = draft = Draft(before)
    game.hans = draft.characters[game.hans.id]
    game.operate("bleeding", 55, dice="D4=1", secret=True)
    draft.characters[game.healer.id].hidden = True
    del draft.characters[game.surgeon.id]
    assert players_view(before).after(draft.patch(), draft.as_it_stands()) == players_view(draft.as_it_stands())


def test_what_a_severed_limb_took_with_it_stays_secret_beside_another_critical():
    games = treated("fracture", (65,), "D4=1"), treated("fracture", *PLAIN["fracture"])
    seeming, plain = (game.injure("other").injure("severed", LEFT_LEG) for game in games)
    assert seen(seeming) == seen(plain)


@pytest.mark.parametrize(("first", "second"), [(True, False), (False, True)])
def test_a_limb_set_twice_keeps_the_secret_of_either_setting(first, second):
    def set_twice(secret_total):
        game = Game()
        for secret in (first, second):
            game.injure("broken", LEFT_LEG)
            game.operate("fracture", secret_total if secret else 100, dice="D4=1", secret=secret)
        return players_view(game.campaign)

    assert set_twice(65) == set_twice(100)


def test_the_w_that_a_secret_setting_gives_are_logged_in_secret():
    game = treated("fracture", (160,), "D3=1 D3=3")
    assert (game.pools, seen(game)[1]) == ([4], [])


def test_secret_migraines_bring_no_attack_until_the_patient_is_up():
    game = treated("amputation", (80, 140), "D6=1").rest(26 * HOUR)
    game.do(take_test, Stat.INT, roll=1)
    assert (game.hans.conscious, game.changed) == (True, {"M": 2, "I": 20})
    game.rest(WEEK).do(take_test, Stat.INT, roll=1, dice="D10=1")
    assert game.changed["Int"] == 35


@pytest.mark.parametrize(
    ("first", "second", "told"), [(True, False, ()), (False, False, ("stiff limb",)), (True, True, ("stiff limb",))]
)
def test_an_open_setting_does_not_tell_what_a_secret_one_left(first, second, told):
    game = treated("fracture", (75,), "D4=1", secret=first).injure("broken", LEFT_LEG)
    game.operate("fracture", 100, dice="D4=1", secret=second)
    assert [began.condition.lasting_effects for began in game.events(Began)] == [told]
