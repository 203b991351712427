import pytest

from rules.campaign.character import Side
from rules.campaign.conditions import Bleeding, Fracture
from rules.corrections import add_infection, set_conscious
from rules.errors import Refusal
from rules.events import Change, Healed, Source, Staunched
from rules.treatment.choosing import have_all_tried, healers_for
from rules.treatment.first_aid import Aid, give_aid, open_tasks
from rules.treatment.healers import can_treat
from tests.rules.kit import (
    BODY,
    CURE_DISEASE,
    DAY,
    FAIL,
    HEAD,
    HEAL_WOUNDS,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    MINUTE,
    PASS,
    SEVERE,
    SURGERY,
    UNHURT,
    Game,
)


def can(game, aid="first-aid"):
    return bool(open_tasks(Aid(aid), game.hans, game.campaign.now))


@pytest.mark.parametrize(
    ("skills", "loss", "dice", "after"),
    [
        ([HEAL_WOUNDS], 6, "D3=3", (5, LIGHT)),
        ([SURGERY], 6, "D3=2", (4, LIGHT)),
        ([HEAL_WOUNDS], 1, "D3=3", (8, UNHURT)),
        ([HEAL_WOUNDS], 8, "", (1, LIGHT)),
        ([HEAL_WOUNDS], 7, "", (2, LIGHT)),
        ([SURGERY], 8, "D3=1", (1, LIGHT)),
        ([SURGERY], 7, "D3=3", (4, LIGHT)),
        ([HEAL_WOUNDS, SURGERY], 8, "D3=3", (3, LIGHT)),
    ],
)
def test_what_it_restores(skills, loss, dice, after):
    game = Game().hurt(loss)
    assert game.aid(by=game.add("Anna", *skills), dice=PASS + dice).state == after
    assert game.elapsed == 0


@pytest.mark.parametrize(
    ("roll", "modifier", "after"),
    [(50, 0, (1, LIGHT)), (51, 0, (0, HEAVY)), (60, 10, (1, LIGHT)), (41, -10, (0, HEAVY))],
)
def test_it_is_an_int_test(roll, modifier, after):
    assert Game().hurt(8).aid(roll=roll, modifier=modifier).state == after


def test_new_damage_undoes_being_treated():
    game = Game().hurt(7).aid(dice=PASS)
    assert game.hurt(1).state == (1, HEAVY)


def test_a_blow_that_costs_nothing_is_no_new_damage():
    game = Game().hurt(8).aid(dice=PASS).advance(MINUTE).hurt(0)
    assert (game.state, can(game)) == ((1, LIGHT), False)


@pytest.mark.parametrize(("loss", "dice"), [(4, PASS + "D3=1"), (4, FAIL), (8, PASS)])
def test_one_attempt_a_fight_by_anyone(loss, dice):
    game = Game().hurt(loss).aid(dice=dice)
    with pytest.raises(Refusal, match="this fight"):
        game.aid(by=game.surgeon)


STEPS = {
    "damage": lambda game: game.hurt(1),
    "rounds": lambda game: game.rounds(100),
    "advance": lambda game: game.advance(MINUTE),
    "rest": lambda game: game.rest(HOUR),
}


@pytest.mark.parametrize(
    ("steps", "allowed"),
    [
        ("damage", False),
        ("advance", False),
        ("rest", False),
        ("damage rounds", False),
        ("rounds damage", False),
        ("damage advance", True),
        ("advance damage", True),
        ("damage rest", True),
        ("rest damage", True),
    ],
)
def test_another_attempt_needs_damage_and_time(steps, allowed):
    game = Game().hurt(2).aid(dice=FAIL)
    for step in steps.split():
        STEPS[step](game)
    assert can(game) is allowed


def test_time_before_the_attempt_does_not_count():
    assert not can(Game().hurt(2).advance(HOUR).aid(dice=FAIL).hurt(1))


def test_an_operation_uses_the_attempt_up():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=1")
    assert (game.state, can(game)) == ((1, LIGHT), False)


@pytest.mark.parametrize(("first", "second"), [(2, 5), (7, 1)])
def test_damage_that_leaves_heavy_wounds_always_allows_an_attempt(first, second):
    assert Game().hurt(first).aid(dice=FAIL).hurt(second).aid(dice=PASS).hans.category is LIGHT


def test_failure_on_the_heavily_wounded_may_be_retried_after_24_hours():
    game = Game().hurt(8).aid(dice=FAIL)
    with pytest.raises(Refusal, match="24 hours"):
        game.aid(by=game.surgeon)
    assert game.turns(DAY, can) == (False, True)


@pytest.mark.parametrize(
    ("who", "dice", "after"),
    [("healer", PASS, (1, LIGHT)), ("surgeon", PASS + "D3=3", (3, LIGHT)), ("healer", FAIL, (0, SEVERE))],
)
def test_a_critical_with_no_injury_is_treated_like_heavy_wounds(who, dice, after):
    game = Game().hurt(10).injure("none")
    assert game.aid(by=getattr(game, who), dice=dice).state == after
    assert not can(game)


@pytest.mark.parametrize(
    ("prepare", "why"),
    [
        (lambda game: game, "lost no W"),
        (lambda game: game.hurt(9), "not been resolved"),
        (lambda game: game.injure("bleeding"), "restores nothing"),
        (lambda game: game.injure("other"), "restores nothing"),
        (lambda game: game.injure("bleeding").operate("bleeding", 140), "restores nothing"),
        (lambda game: game.injure("fatal"), "dead"),
    ],
)
def test_whom_it_cannot_help(prepare, why):
    game = prepare(Game())
    assert not can(game)
    with pytest.raises(Refusal, match=why):
        game.aid()


@pytest.mark.parametrize("kind", ["broken", "dislocated"])
@pytest.mark.parametrize(("dice", "result"), [(PASS, "worked"), (FAIL, "failed")])
def test_field_treatment_is_one_attempt_and_restores_nothing(kind, dice, result):
    game = Game().injure(kind, LEFT_LEG).aid(dice=dice)
    assert (game.the(Fracture).field_treatment, game.state) == (result, (0, SEVERE))
    with pytest.raises(Refusal, match="one attempt"):
        game.aid(by=game.surgeon)


def test_field_treatment_is_open_for_an_hour():
    assert Game().injure("broken", LEFT_LEG).turns(HOUR, can) == (True, False)


def test_field_treatment_needs_heal_wounds():
    game = Game().injure("broken", LEFT_LEG)
    with pytest.raises(Refusal, match="Heal Wounds"):
        game.aid(by=game.add("Barber", SURGERY))


def test_a_surgeon_without_heal_wounds_turns_to_a_pool_that_they_can_help():
    game = Game(pools="distributed").injure("broken", LEFT_LEG).hurt(3, HEAD)
    assert game.aid(by=game.add("Barber", SURGERY), dice=PASS + "D3=1").pools == [4, 8, 8, 12, 9, 0]


@pytest.mark.parametrize(("aid", "kind"), [("first-aid", "none"), ("staunch", "bleeding"), ("other", "other")])
@pytest.mark.parametrize("skills", [(), (CURE_DISEASE,)])
def test_only_healers_and_surgeons_treat(aid, kind, skills):
    game = Game().injure(kind)
    with pytest.raises(Refusal, match="lacks"):
        game.aid(aid, by=game.add("Anna", *skills))


def test_the_dead_the_unconscious_and_the_hidden_treat_nobody():
    game = Game().hurt(3)
    game.run(set_conscious, game.surgeon, False)
    game.healer.hidden = True
    corpse = game.add("Corpse", HEAL_WOUNDS)
    corpse.death = Game().injure("fatal").hans.death
    for healer, why in ((game.surgeon, "not awake"), (game.healer, "hidden"), (corpse, "dead")):
        with pytest.raises(Refusal, match=why):
            game.aid(by=healer)


@pytest.mark.parametrize(("aid", "kind"), [("first-aid", "none"), ("staunch", "bleeding"), ("infection", "none")])
def test_one_may_treat_oneself(aid, kind):
    game = Game().injure(kind)
    game.hans.skills = (HEAL_WOUNDS,)
    game.do(add_infection, None)
    assert can(game, aid)
    assert not can(game.aid(aid, by=game.hans, dice=PASS), aid)


def test_other_injuries_take_one_attempt_a_day():
    game = Game().injure("other").aid("other", dice=FAIL)
    assert game.turns(DAY, lambda game: can(game, "other")) == (False, True)
    assert game.state == (0, SEVERE)
    assert game.aid("other", by=game.surgeon, roll=55).state == (1, LIGHT)


@pytest.mark.parametrize("skill", [CURE_DISEASE, HEAL_WOUNDS, SURGERY])
def test_any_of_three_skills_cures_an_infection_at_one_attempt_a_day(skill):
    game = Game()
    anna = game.add("Anna", skill)
    game.do(add_infection, None)
    game.aid("infection", by=anna, roll=41)
    assert game.turns(DAY, lambda game: can(game, "infection")) == (False, True)
    assert not game.aid("infection", by=anna, roll=40).hans.infections


def test_each_pool_has_its_own_first_aid_and_the_worst_comes_first():
    game = Game(pools="distributed").hurt(7, BODY).hurt(5, HEAD).hurt(1, LEFT_ARM)
    assert game.aid(dice=PASS).pools == [2, 8, 7, 5, 9, 9]
    assert game.aid(at=LEFT_ARM, dice=PASS + "D3=3").pools == [2, 8, 8, 5, 9, 9]
    assert game.run(give_aid, Aid.FIRST_AID, game.hans, game.healer, dice=FAIL).location is BODY
    assert not can(game)
    with pytest.raises(Refusal, match="no W there"):
        game.aid(at=LEFT_LEG)


def test_a_refused_retry_says_how_long_is_left():
    game = Game().injure("other").aid("other", dice=FAIL).advance(HOUR)
    with pytest.raises(Refusal, match="in 23 hours"):
        game.aid("other")


@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_a_fight_ends_for_someone_whom_first_aid_left_unhurt(pools):
    game = Game(pools=pools).hurt(2, LEFT_ARM).aid(dice=PASS + "D3=2").advance(MINUTE)
    assert game.hurt(3, LEFT_ARM).aid(dice=PASS + "D3=1").hans.pool_at(LEFT_ARM).wounds == 6


def test_what_first_aid_restores_is_reported_with_its_die():
    (healed,) = Game().hurt(2).aid(dice=PASS + "D3=3").events(Healed)
    assert (healed.source, healed.change, healed.roll.total) == (Source.FIRST_AID, Change(None, 6, 8, 8), 3)


def test_staunching_is_reported():
    game = Game().injure("bleeding").aid("staunch", dice=PASS)
    assert game.events(Staunched) == [Staunched(game.the(Bleeding))]


@pytest.mark.parametrize(
    ("has", "needs", "able"),
    [((), (), True), ((), (SURGERY,), False), ((HEAL_WOUNDS,), (SURGERY,), False), ((SURGERY,), (SURGERY,), True)],
)
def test_treating_takes_the_skill_and_being_awake(has, needs, able):
    game = Game()
    anna = game.add("Anna", *has)
    assert can_treat(anna, needs) is able
    game.run(set_conscious, anna, False)
    assert not can_treat(anna, needs)


def test_any_location_names_the_single_pool():
    assert Game().hurt(4, LEFT_ARM).aid(at=LEFT_ARM, dice=PASS + "D3=2").state == (6, LIGHT)


def test_whether_every_healer_has_tried_to_staunch_this_round():
    game = Game().injure("bleeding").aid("staunch", dice=FAIL)
    tried = []
    for leaver in (game.surgeon, game.healer, game.hans):
        tried.append(have_all_tried(game.campaign, game.hans, game.the(Bleeding)))
        leaver.side = Side.AWAY
    assert tried == [False, True, False]


@pytest.mark.parametrize(
    ("field", "value", "can"),
    [("side", Side.PARTY, True), ("side", Side.AWAY, False), ("extra", True, False), ("skills", (), False)],
)
def test_who_treats_when_no_healer_is_named(field, value, can):
    game = Game().hurt(3)
    setattr(game.healer, field, value)
    assert (game.healer in healers_for(game.campaign, game.hans, game.hans.pools[0])) is can
