"""Two veiled foes who differ only in what is secret look the same to players."""

import pytest

from rules.attacks.attack import attack
from rules.attacks.foes import foes_attack, foes_can_attack
from rules.attacks.wielding import take_in_hand
from rules.campaign.character import Side
from rules.campaign.conditions import Coma, Complication, ComplicationKind, Condemned, UnnamedCritical
from rules.campaign.equipment import Armour, Weapon
from rules.campaign.fight import Fighter
from rules.injuries import InjuryKind, record_injury
from rules.injuries.blows import hit
from rules.injuries.criticals import resolve_critical
from rules.treatment.first_aid import Aid, give_aid
from rules.views import gm_view, players_view
from tests.rules.attacks.kit import MISS, Fight
from tests.rules.kit import BODY, HEAD, HEAVY, LEFT_ARM, LEFT_LEG, LIGHT, PASS, RIGHT_ARM, UNHURT, Game


def twin(weapon="sword", fate=0, armour=0, **stats):
    fight = Fight(A=9)
    fight.orc.hidden, fight.knud = True, fight.foe("Knud", extra=False, **stats)
    fight.knud.weapons, fight.knud.fate, fight.knud.armour = (Weapon(weapon),), fate, Armour({BODY: armour})
    return fight.rounds()


def assert_alike(one, other):
    def seen(view):
        return [view(fight.campaign, fight.scene.log) for fight in (one, other)]

    assert seen(players_view)[0] == seen(players_view)[1]
    assert seen(gm_view)[0] != seen(gm_view)[1]


@pytest.mark.parametrize("secret", [{"W": 20}, {"T": 4}, {"armour": 2}, {"fate": 2}, {"weapon": "flail"}, {"A": 3}])
def test_an_exchange_of_blows_gives_nothing_away(secret):
    twins = twin(), twin(**secret)
    assert_alike(*(fight.strikes("D100=6 D6=5", fight.knud) for fight in twins))
    assert_alike(*(fight.is_struck(MISS, by=fight.knud) for fight in twins))
    assert_alike(*(fight.is_struck(by=fight.knud) for fight in (each.rounds() for each in twins)))


def with_criticals(location):
    """Of +1 and +2."""
    twins = twin(W=7), twin(W=6)
    for fight in twins:
        fight.run(hit, fight.knud, 10, location=location)
    assert_alike(*twins)
    return [(fight, fight.knud.all_of(UnnamedCritical)[0]) for fight in twins]


def test_a_critical_value_is_not_shown_by_the_entry_or_its_treatment():
    twins = []
    for (fight, critical), roll in zip(with_criticals(LEFT_ARM), (61, 41), strict=True):  # Both give 9.
        fight.run(resolve_critical, fight.knud, critical, roll=roll)
        twins.append(fight)
    assert_alike(*twins)
    for fight in twins:
        fight.run(give_aid, Aid.FIRST_AID, fight.knud, fight.healer, dice=PASS)
    assert_alike(*twins)


@pytest.mark.parametrize("rolls", [(50, 40), (51, 41)])
def test_nor_by_sudden_death(rolls):
    twins = with_criticals(BODY)
    for (fight, critical), roll in zip(twins, rolls, strict=True):
        fight.run(resolve_critical, fight.knud, critical, roll=roll, sudden_death=True)
    assert_alike(*(fight for fight, _ in twins))


def test_nor_by_bleeding_or_staunching():
    twins = [fight for fight, _ in with_criticals(LEFT_LEG)]
    for step in (
        lambda fight: fight.run(record_injury, fight.knud, InjuryKind.BLEEDING),
        lambda fight: fight.rounds(dice=PASS),
        lambda fight: fight.run(give_aid, Aid.STAUNCH, fight.knud, fight.healer, dice=PASS),
    ):
        for fight in twins:
            step(fight)
        assert_alike(*twins)


def test_a_death_does_not_show_fate():
    twins = twin(), twin(fate=3)
    for fight in twins:
        fight.run(record_injury, fight.knud, InjuryKind.FATAL)
    assert_alike(*twins)


def test_the_weapon_in_hand_and_reloading_are_not_shown():
    twins = twin("bow"), twin()
    take_in_hand(twins[1].campaign, twins[1].knud, Weapon("blunderbuss"))
    for fight in twins:
        fight.run(attack, fight.knud, fight.hans, dice=MISS)
    assert_alike(*twins)
    assert_alike(*(fight.rounds() for fight in twins))
    assert foes_can_attack(players_view(twins[1].campaign))
    for fight, dice in zip(twins, (MISS, ""), strict=True):
        fight.run(foes_attack, dice=dice)
    assert players_view(twins[0].campaign) == players_view(twins[1].campaign)


def test_a_limb_that_is_or_will_be_condemned_keeps_the_figures_of_its_setting_secret():
    twins = twin(), twin()
    for figure, fight in enumerate(twins, 1):
        limb = Condemned(id=1, starts=0, location=LEFT_ARM, critical=figure, physician=fight.hans.id, modifier=figure)
        gangrene = Complication(starts=0, ends=10**6, what=ComplicationKind.GANGRENE, condemns=limb)
        for condition in (limb, gangrene):
            fight.scene.begin(fight.knud, condition)
    assert_alike(*twins)
    (seen,) = players_view(fight.campaign).characters[fight.knud.id].injuries
    assert (seen.location, seen.critical, seen.modifier) == (LEFT_ARM, 0, 0)


def as_a_veiled_foe(game):
    game.hans.side = Side.FOE
    return players_view(game.campaign).characters[game.hans.id]


def test_players_see_how_badly_each_location_is_hurt_and_not_by_how_much():
    game = Game(pools="distributed").hurt(5, HEAD).hurt(1, RIGHT_ARM).hurt(5, LEFT_ARM)
    seen = as_a_veiled_foe(game)
    assert [seen.category_of(pool) for pool in seen.pools] == [HEAVY, LIGHT, LIGHT, UNHURT, UNHURT, UNHURT]
    assert [bool(seen.lost(pool)) for pool in seen.pools] == [True, True, True, False, False, False]
    head, grazed, gashed = map(seen.severity_of, seen.pools[:3])
    assert head > grazed == gashed
    assert (any(map(game.hans.impaired, game.hans.pools)), any(map(seen.impaired, seen.pools))) == (True, False)


def test_a_coma_is_shown_without_the_length_that_would_give_t_away():
    games = [Game(T=toughness).injure("bleeding").operate("bleeding", 60) for toughness in (3, 4)]
    assert games[0].the(Coma) != games[1].the(Coma)
    assert as_a_veiled_foe(games[0]).all_of(Coma) == as_a_veiled_foe(games[1]).all_of(Coma) != []


def test_players_see_the_fight_and_the_parts_of_those_in_view():
    fight = twin()
    fight.strikes(MISS, fight.knud).is_struck(MISS)
    view = players_view(fight.campaign)
    assert fight.orc.id in gm_view(fight.campaign).fighters
    assert (view.in_a_fight, view.fighters.keys()) == (True, {fight.hans.id, fight.knud.id})
    assert view.fighters[fight.hans.id] == fight.campaign.fighter(fight.hans) != Fighter()


@pytest.mark.parametrize(
    ("view", "for_gm", "order"),
    [
        (players_view, False, ["Knud", "Greta", "Erich", "Hans"]),
        (gm_view, True, ["Knud", "Greta", "Erich", "Orc", "Hans"]),
    ],
)
def test_a_veiled_foe_has_its_true_place_in_the_order_and_a_hidden_one_only_for_the_gm(view, for_gm, order):
    seen = view(twin(I=60).campaign)
    assert (seen.for_gm, [seen.characters[id].name for id in seen.order_of_acting()]) == (for_gm, order)
