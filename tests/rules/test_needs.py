"""What a character needs next, and who could give it."""

import pytest

from rules.campaign.character import Side
from rules.corrections import add_infection, add_own_effect
from rules.injuries.recording import add_critical
from rules.needs import Wait, needs_of, urgency, urgent_needs
from rules.roster import remove_characters
from tests.rules.attacks.kit import Fight
from tests.rules.kit import BODY, DAY, FAIL, LEFT_ARM, LEFT_LEG, MINUTE, PASS, ROUND, START, WEEK, Game


def needs(game, **options):
    return [(type(each.what).__name__, each.wait) for each in needs_of(game.campaign, game.hans, **options)]


def without(game, *healers):
    remove_characters(game.campaign, list(healers))
    return game


def test_the_unhurt_need_nothing():
    assert needs(Game()) == []


def test_the_nearest_deadline_comes_first_and_each_need_has_its_healers():
    game = Game().injure("broken", LEFT_LEG).injure("bleeding", BODY)
    found = needs_of(game.campaign, game.hans)
    assert [(type(each.what).__name__, each.deadline - START) for each in found] == [
        ("Bleeding", ROUND),
        ("Site", DAY),
        ("Fracture", WEEK),
        ("Site", WEEK),
    ]
    assert all(each.healers == (game.healer, game.surgeon) for each in found)


def test_in_a_fight_only_staunching_can_be_done():
    fight = Fight().injure("bleeding", BODY)
    assert needs(fight) == [("Bleeding", None), ("Site", Wait.FOR_THE_FIGHT_TO_END)]
    assert needs(fight, after_the_fight=True) == [("Bleeding", None), ("Site", None)]


def test_a_waiting_hit_and_a_waiting_critical_are_urgent():
    fight = Fight().hurt(31).is_struck()
    assert [each.what for each in urgent_needs(fight.campaign, fight.hans)] == [*fight.hits, *fight.hans.injuries]


def test_staunching_waits_a_round_once_everyone_has_tried():
    game = Game().injure("bleeding", BODY).aid("staunch", dice=FAIL)
    assert needs_of(game.campaign, game.hans)[0].healers == (game.surgeon,)
    assert needs(game.aid("staunch", by=game.surgeon, dice=FAIL))[0] == ("Bleeding", Wait.FOR_ANOTHER_TRY)
    assert needs(game.rounds(dice=PASS))[0] == ("Bleeding", None)


def test_a_basic_operation_waits_for_staunching():
    game = Game(treatment="basic").injure("bleeding", BODY)
    assert needs(game) == [("Bleeding", None), ("Site", Wait.FOR_STAUNCHING)]
    assert needs(game.aid("staunch", dice=PASS)) == [("Site", None)]


@pytest.mark.parametrize(
    ("hurt", "aid", "need"),
    [
        (lambda game: game.hurt(8), "first-aid", "Pool"),
        (lambda game: game.injure("other"), "other", "OtherInjury"),
        (lambda game: game.do(add_infection, None), "infection", "Infection"),
    ],
)
def test_a_failed_treatment_waits_a_day(hurt, aid, need):
    game = Game()
    hurt(game)
    assert needs(game) == [(need, None)]
    assert needs(game.aid(aid, dice=FAIL).advance(DAY - MINUTE)) == [(need, Wait.FOR_ANOTHER_TRY)]
    assert needs(game.advance(MINUTE)) == [(need, None)]


@pytest.mark.parametrize(("loss", "expected"), [(3, []), (7, [(Wait.FOR_A_HEALER, True)])])
def test_with_no_healer_only_heavy_wounds_call_for_a_doctor(loss, expected):
    game = Game().hurt(loss)
    found = needs_of(without(game, game.healer, game.surgeon).campaign, game.hans)
    assert [(each.wait, each.wants_a_doctor) for each in found] == expected


@pytest.mark.parametrize(("side", "wants"), [(Side.PARTY, True), (Side.FOE, False)])
def test_an_operation_with_no_surgeon_calls_for_a_doctor_except_on_a_foe(side, wants):
    game = Game().injure("bleeding", BODY).aid("staunch", dice=PASS)
    game.hans.side = side
    assert not needs_of(game.campaign, game.hans)[0].wants_a_doctor
    assert needs_of(without(game, game.surgeon).campaign, game.hans)[0].wants_a_doctor is wants


def test_nobody_staunches_or_nurses_a_foes_extra():
    game = Game().injure("bleeding", BODY)
    game.hans.side, game.hans.extra = Side.FOE, True
    assert needs(game) == []


@pytest.mark.parametrize(
    ("side", "fate", "is_offered"), [(Side.PARTY, 0, True), (Side.FOE, 0, False), (Side.FOE, 1, True)]
)
def test_the_dead_need_only_fate(side, fate, is_offered):
    game = Game().injure("bleeding", BODY).injure("fatal")
    game.hans.side, game.hans.fate = side, fate
    assert needs(game) == [("Death", None)] * is_offered


@pytest.mark.parametrize(
    ("entry", "fate", "offers", "urgent_offers"), [(9, 1, 1, 1), (9, 0, 0, 0), (7, 1, 1, 0), (1, 1, 0, 0)]
)
def test_fate_is_offered_for_an_injury_and_urgently_for_a_limb(entry, fate, offers, urgent_offers):
    game = Game().critical(LEFT_ARM, entry)
    game.hans.fate = fate
    found = ([each.what for each in listed(game.campaign, game.hans)] for listed in (needs_of, urgent_needs))
    assert [each.count(game.hans.fresh_criticals[0]) for each in found] == [offers, urgent_offers]


@pytest.mark.parametrize(("options", "due"), [({"loses": "1"}, [ROUND]), ({"fatal": True}, [MINUTE]), ({}, [])])
def test_an_effect_that_drains_or_kills_is_urgent(options, due):
    game = Game()
    game.do(add_own_effect, "Poison", {}, MINUTE, **options)
    assert [each.deadline - START for each in urgent_needs(game.campaign, game.hans)] == due


def test_those_who_lose_w_are_the_most_urgent_and_the_dead_the_least():
    games = [
        Game().injure("bleeding"),
        Game().injure("bleeding").aid("staunch", dice=PASS),
        Game().injure("broken", LEFT_LEG),
        Game().injure("other"),
        Game().hurt(7),
        Game().hurt(1),
        Game(),
        Game().injure("fatal"),
    ]
    keys = [urgency(game.hans) for game in games]
    assert keys == sorted(set(keys))


def test_only_the_oldest_waiting_hit_and_the_oldest_critical_are_offered():
    fight = Fight().hurt(31).hurt(1).is_struck().is_struck(free=True)
    found = [each.what for each in urgent_needs(fight.campaign, fight.hans)]
    assert (len(fight.hits), found) == (2, [fight.hits[0], fight.hans.injuries[0]])


def test_first_aid_that_a_healer_can_give_calls_for_no_doctor():
    game = Game().hurt(7)
    (need,) = needs_of(without(game, game.surgeon).campaign, game.hans)
    assert (need.healers, need.wants_a_doctor) == ((game.healer,), False)


def test_an_operation_that_waits_for_the_fight_to_end_calls_for_no_doctor_yet():
    fight = Fight().injure("bleeding", BODY)
    assert not needs_of(without(fight, fight.surgeon).campaign, fight.hans)[1].wants_a_doctor


def test_poison_is_as_urgent_as_its_deadline():
    poisoned, broken = Game(), Game().injure("broken", LEFT_LEG)
    poisoned.do(add_own_effect, "Poison", {}, DAY, fatal=True)
    assert urgency(poisoned.hans) < urgency(broken.hans)


def test_first_aid_that_failed_a_day_ago_is_not_waited_for_under_a_new_injury():
    game = Game().hurt(8).aid(dice=FAIL)
    game.do(add_critical, 1, BODY)
    assert needs(game.advance(DAY - MINUTE))[-1] == ("Pool", Wait.FOR_ANOTHER_TRY)
    assert needs(game.advance(MINUTE)) == [("UnnamedCritical", None)]
