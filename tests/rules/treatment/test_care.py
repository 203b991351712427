import pytest

from rules.campaign.character import Bed, Side
from rules.campaign.conditions import Convalescence, Sleep, Strapping
from rules.corrections import add_infection, add_own_effect, set_conscious, set_time_left, set_wounds
from rules.errors import Refusal
from rules.events import Hastened, Tested
from rules.injuries.recording import record_injury
from rules.profile import Stat
from rules.roster import change_profile, remove_characters
from rules.tables.criticals import InjuryKind
from rules.treatment.care import get_up, put_to_bed
from rules.treatment.healers import inability_to_care
from rules.treatment.magic import cast_spell
from rules.wounds import needs_rest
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
    PASS,
    ROUND,
    SEVERE,
    START,
    SURGERY,
    UNHURT,
    WEEK,
    Game,
    state,
)


def hurt(**options):
    """Lightly wounded, on 10 of 200 W."""
    return Game(W=200, **options).hurt(190)


@pytest.mark.parametrize(
    ("skills", "roll", "toughness", "gain"),
    [
        ([HEAL_WOUNDS], 60, 3, 3),
        ([HEAL_WOUNDS], 61, 3, 2),
        ([HEAL_WOUNDS], 61, 4, 2),
        ([HEAL_WOUNDS], 61, 1, 1),
        ([SURGERY], 40, 3, 9),
        ([SURGERY], 41, 3, 6),
        ([HEAL_WOUNDS, SURGERY], 40, 4, 12),
        ([HEAL_WOUNDS, SURGERY], 41, 4, 8),
        ([HEAL_WOUNDS], 1, 0, 1),
        ([SURGERY], 1, 0, 1),
    ],
)
def test_a_day_of_care_by_someone_with_int_40(skills, roll, toughness, gain):
    game = hurt(T=toughness)
    assert game.turns(DAY, state, f"D100={roll}", game.add("Anna", *skills)) == ((10, LIGHT), (10 + gain, LIGHT))


def test_the_test_is_rolled_daily_and_the_week_comes_on_top():
    game = hurt()
    assert game.rest(WEEK, game.surgeon, dice=PASS * 4 + FAIL * 3).state == (10 + 4 * 9 + 3 * 6 + 3, LIGHT)


def test_one_may_care_for_oneself():
    game = hurt()
    game.hans.skills = (HEAL_WOUNDS,)
    assert game.rest(DAY, game.hans, dice=PASS).state == (13, LIGHT)


@pytest.mark.parametrize("kind", [None, "none", "other"])
def test_visits_go_on_first_aid_until_it_works(kind):
    game = Game().injure(kind) if kind else Game().hurt(8)
    days = [game.rest(DAY, game.healer, dice=f"D100={roll}").state for roll in (51, 50, 70)]
    assert days == [(0, SEVERE if kind else HEAVY), (1, LIGHT), (4, LIGHT)]


def test_a_visit_respects_the_24_hours_after_failed_first_aid():
    game = Game().hurt(8).rest(HOUR).aid(dice=FAIL)
    assert game.rest(23 * HOUR, game.healer).state == (0, HEAVY)
    assert game.rest(DAY, game.healer, dice=PASS).state == (1, LIGHT)


def test_a_change_of_category_restarts_the_carers_day():
    game = Game().hurt(8).rest(12 * HOUR).aid(dice=PASS)
    assert game.turns(DAY, state, PASS, game.healer) == ((1, LIGHT), (4, LIGHT))


@pytest.mark.parametrize("kind", [InjuryKind.FATAL, InjuryKind.OTHER])
def test_a_dead_or_severely_wounded_carer_gives_no_care(kind):
    game = hurt()
    put_to_bed(game.hans, game.healer)
    game.run(record_injury, game.healer, kind)
    assert game.advance(DAY).state == (11, LIGHT)


@pytest.mark.parametrize(("out_from", "dice", "after"), [(23 * HOUR - ROUND, PASS, 13), (23 * HOUR, "", 11)])
def test_a_carer_must_be_conscious_as_the_day_ends(out_from, dice, after):
    game = hurt().rest(out_from)
    game.run(set_conscious, game.healer, False)
    assert game.rest(DAY - out_from, game.healer, dice=dice).state == (after, LIGHT)


def test_a_heavily_wounded_carer_still_attends():
    game = hurt()
    game.healer.pools[0].wounds = 0
    put_to_bed(game.hans, game.healer)
    assert game.advance(DAY, dice=PASS).state == (13, LIGHT)


def test_a_patients_own_carer_comes_before_the_one_for_the_rest():
    game = hurt()
    put_to_bed(game.hans, game.healer)
    assert game.rest(DAY, game.surgeon, dice=PASS).state == (13, LIGHT)


def test_bed_lasts_until_unhurt():
    game = Game().hurt(2)
    put_to_bed(game.hans)
    assert game.advance(DAY).hans.bed
    assert (game.advance(DAY).state, game.hans.bed) == ((8, UNHURT), None)
    with pytest.raises(Refusal, match="needs no bed"):
        put_to_bed(game.hans)


def test_getting_up():
    game = hurt()
    put_to_bed(game.hans)
    get_up(game.hans)
    assert game.advance(DAY).state == (10, LIGHT)
    with pytest.raises(Refusal, match="not in bed"):
        get_up(game.hans)


def test_removing_the_carer_leaves_the_patient_in_bed():
    game = hurt()
    put_to_bed(game.hans, game.healer)
    remove_characters(game.campaign, [game.healer])
    assert (game.hans.bed.carer, game.advance(DAY).state) == (None, (11, LIGHT))


def test_a_carer_needs_a_skill_and_a_known_int():
    game = hurt()
    game.healer.hidden = True
    for carer, why in ((game.add("A"), "lacks"), (game.add("B", SURGERY, Int=None), "Int"), (game.healer, "hidden")):
        with pytest.raises(Refusal, match=why):
            put_to_bed(game.hans, carer)
        with pytest.raises(Refusal, match=why):
            game.rest(DAY, carer)


@pytest.mark.parametrize(("who", "dice", "days"), [("surgeon", PASS, 3), ("surgeon", FAIL, 2), ("healer", PASS, 1)])
def test_a_surgeons_day_counts_as_more_of_a_strapping(who, dice, days):
    game = Game(W=60).injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=1")
    game.rest(DAY, getattr(game, who), dice=dice)
    assert game.the(Strapping).ends - game.campaign.now == (14 - days) * DAY


def test_a_surgeon_goes_on_with_the_strapping_after_w_is_full():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=1")
    put_to_bed(game.hans, game.surgeon)
    assert (game.advance(4 * DAY, dice=PASS * 4).state, game.changed) == ((8, UNHURT), {"M": 2})
    assert (game.advance(DAY, dice=PASS).changed, game.hans.bed) == ({}, None)


@pytest.mark.parametrize(("dice", "days"), [(PASS, 4), (FAIL, 6)])
def test_a_surgeon_shortens_a_convalescence_of_12_days_but_not_the_sleep(dice, days):
    game = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 140, dice="D6=6")
    assert game.rest(DAY, game.surgeon).the(Sleep).ends == START + 26 * HOUR
    assert game.rest(2 * HOUR, game.surgeon).the(Convalescence).ends == START + 26 * HOUR + 12 * DAY
    assert game.rest(days * DAY - ROUND, game.surgeon, dice=dice * days).state == (0, SEVERE)
    assert game.rest(ROUND, game.surgeon).state == (1, LIGHT)


def test_a_surgeon_does_not_move_a_deadline():
    game = Game().injure("broken", LEFT_LEG)
    assert game.turns(WEEK, state, carer=game.surgeon) == ((0, SEVERE), (0, HEAVY))


def test_a_carer_tries_to_cure_each_day_and_care_too_heals_only_every_second_day():
    game = hurt()
    game.do(add_infection, None)
    days = [game.rest(DAY, game.healer, dice=dice).pools[0] for dice in (PASS + "D100=51", PASS + "D100=50", PASS)]
    assert (days, game.hans.infections) == ([10, 13, 16], [])


def test_cure_disease_alone_cures_but_gives_no_care():
    game = hurt()
    anna = game.add("Anna", CURE_DISEASE)
    game.do(add_infection, None)
    assert game.rest(2 * DAY, anna, dice=PASS).state == (11, LIGHT)
    assert not game.hans.infections


@pytest.mark.parametrize(
    ("named", "arm_loss", "after"),
    [
        (None, 2, [6, 20, 19, 21, 22, 22]),
        (HEAD, 2, [8, 20, 19, 19, 22, 22]),
        (LEFT_LEG, 2, [6, 20, 19, 21, 22, 22]),
        (None, 20, [6, 20, 1, 19, 22, 22]),
        (HEAD, 20, [8, 20, 0, 19, 22, 22]),
    ],
)
def test_care_goes_to_the_pool_named_else_to_first_aid_else_to_the_most_lost(named, arm_loss, after):
    game = Game(W=20, pools="distributed").hurt(10, HEAD).hurt(12, BODY).hurt(arm_loss, LEFT_ARM)
    put_to_bed(game.hans, game.healer, named)
    assert game.advance(DAY, dice=PASS).pools == after


def test_first_aid_comes_before_a_pool_that_has_lost_more():
    game = Game(pools="distributed").hurt(6, HEAD).hurt(9, BODY)
    assert game.rest(DAY, game.healer, dice=PASS).pools == [1, 8, 8, 4, 9, 9]


def test_care_replaces_the_daily_point_of_a_pool_that_came_off_the_road():
    """Two days of rest under a healer give 2 × T. The half day before them can add at most the point of that night."""
    game = Game(W=20, pools="distributed").hurt(20, BODY).advance(12 * HOUR)
    assert 16 <= game.rest(2 * DAY, game.healer, dice=PASS * 2).pools[3] <= 17


def test_a_carer_who_has_lost_the_skill_gives_no_care():
    game = hurt()
    put_to_bed(game.hans, game.healer)
    game.healer.skills = ()
    assert game.advance(DAY).state == (11, LIGHT)


def test_the_dead_keep_their_bed_and_need_no_rest():
    game = hurt()
    put_to_bed(game.hans)
    assert (game.injure("fatal").hans.bed, needs_rest(game.hans)) == (Bed(), False)
    with pytest.raises(Refusal, match="dead"):
        put_to_bed(game.hans)


def test_care_goes_to_the_worse_of_two_pools():
    game = Game(pools="distributed").hurt(3, HEAD).hurt(6, BODY)
    assert game.rest(DAY, game.healer, dice=PASS).pools == [4, 8, 8, 9, 9, 9]


def test_the_active_get_no_visit():
    game = Game(pools="distributed").hurt(6, BODY)
    assert game.rest(DAY, game.healer, active=[game.hans]).pools[3] == 7


def test_an_hour_of_activity_restarts_the_carers_day_for_the_heavily_wounded():
    game = Game().hurt(8).rest(12 * HOUR).advance(HOUR)
    assert game.turns(DAY, state, PASS, game.healer) == ((0, HEAVY), (1, LIGHT))


def test_a_dead_carer_cannot_be_named_but_does_not_stop_a_rest():
    game = hurt()
    game.run(record_injury, game.healer, InjuryKind.FATAL)
    with pytest.raises(Refusal, match="Greta is dead"):
        put_to_bed(game.hans, game.healer)
    assert game.rest(DAY, game.healer).state == (11, LIGHT)


@pytest.mark.parametrize(
    "disable",
    [
        lambda game: game.run(record_injury, game.healer, InjuryKind.OTHER),
        lambda game: setattr(game.healer, "skills", ()),
        lambda game: game.healer.profile.pop(Stat.INT),
    ],
)
def test_a_carer_who_cannot_attend_tries_no_cure(disable):
    game = hurt()
    game.do(add_infection, None)
    put_to_bed(game.hans, game.healer)
    disable(game)
    assert game.advance(DAY).hans.infections


def test_a_carer_respects_the_day_after_a_failed_cure():
    game = hurt()
    anna = game.add("Anna", CURE_DISEASE)
    game.do(add_infection, None)
    assert game.rest(HOUR).aid("infection", dice=FAIL).rest(23 * HOUR, anna).hans.infections
    assert not game.rest(DAY, anna, dice=PASS).hans.infections


def test_a_carer_cures_the_unhurt_too_after_a_whole_day_with_each_infection():
    game = Game()
    game.do(add_infection, None)
    game.rest(12 * HOUR).aid("infection", dice=PASS).do(add_infection, None)
    assert game.turns(DAY, lambda game: len(game.hans.infections), PASS, game.healer) == (1, 0)


def test_a_surgeon_saves_no_more_days_than_are_left():
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 100, dice="D4=1")
    game.rest(5 * DAY, game.surgeon, dice=PASS * 5)
    assert [hastened.seconds / DAY for hastened in game.events(Hastened)] == [2, 2, 2, 2, 1]


def test_a_surgeon_hastens_only_the_location_attended():
    game = Game(pools="distributed")
    for limb in (LEFT_ARM, LEFT_LEG):
        game.injure("broken", limb).operate("fracture", 100, dice="D4=1")
    put_to_bed(game.hans, game.surgeon, LEFT_ARM)
    game.advance(DAY, dice=PASS)
    left = {clock.location: clock.ends - game.campaign.now for clock in game.hans.clocks}
    assert left == {LEFT_ARM: 11 * DAY, LEFT_LEG: 13 * DAY}


def test_a_day_that_ends_as_the_sleep_does_is_no_day_of_convalescence():
    game = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 140, dice="D6=1")
    game.do(set_time_left, game.the(Sleep), DAY)
    convalescence = game.rest(DAY, game.surgeon).the(Convalescence)
    assert (convalescence.starts, convalescence.ends) == (START + DAY, START + DAY + WEEK)


def test_a_surgeon_cannot_hasten_a_convalescence_that_waits_on_a_cure():
    game = Game().injure("severed", LEFT_LEG).operate("amputation", 140, 100, dice="D6=1 D4=1").advance(26 * HOUR)
    convalescence = game.rest(2 * DAY, game.surgeon, dice=FAIL + PASS).the(Convalescence)
    assert (convalescence.starts, convalescence.ends) == (START + 3 * DAY, START + 3 * DAY + WEEK)


@pytest.mark.parametrize(
    "mend",
    [
        lambda game: game.do(set_wounds, 8),
        lambda game: game.do(change_profile, {Stat.W: 6}),
        lambda game: game.do(cast_spell, dice="D6=2"),
    ],
)
def test_bed_ends_however_the_patient_comes_to_be_unhurt(mend):
    game = Game().hurt(2)
    put_to_bed(game.hans)
    mend(game)
    assert (game.hans.category, game.hans.bed) == (UNHURT, None)


def test_bed_ends_when_a_critical_that_magic_has_healed_proves_to_be_nothing():
    game = Game(W=6).hurt(7)
    put_to_bed(game.hans)
    game.do(cast_spell, dice="D6=6")
    assert (game.injure("none").state, game.hans.bed) == ((6, UNHURT), None)


@pytest.mark.parametrize(
    "disable",
    [
        lambda game: game.run(record_injury, game.healer, InjuryKind.FATAL),
        lambda game: game.run(record_injury, game.healer, InjuryKind.OTHER),
        lambda game: game.healer.add(Sleep(starts=START, ends=START + WEEK)),
        lambda game: setattr(game.healer, "skills", (CURE_DISEASE,)),
    ],
)
def test_whoever_attends_the_party_stands_in_for_a_carer_who_gives_no_care(disable):
    game = hurt()
    put_to_bed(game.hans, game.healer)
    disable(game)
    assert game.rest(DAY, game.surgeon, active=[game.healer], dice=PASS).state == (19, LIGHT)


def test_a_carer_with_only_cure_disease_cures_while_the_stand_in_gives_care():
    game = hurt()
    game.do(add_infection, None)
    put_to_bed(game.hans, game.add("Anna", CURE_DISEASE))
    game.rest(DAY, game.surgeon, dice=PASS * 2)
    assert ([test.tester for test in game.events(Tested)], game.hans.infections) == (["Erich", "Anna"], [])


@pytest.mark.parametrize("side", [Side.FOE, Side.AWAY])
def test_only_a_carer_of_their_own_attends_those_who_are_not_of_the_party(side):
    game = hurt()
    game.hans.side = game.healer.side = side
    assert game.rest(DAY, game.surgeon).state == (11, LIGHT)
    put_to_bed(game.hans, game.healer)
    assert game.rest(DAY, game.surgeon, dice=PASS).state == (14, LIGHT)


def test_each_days_test_is_reported_against_that_days_target():
    game = hurt()
    game.run(add_own_effect, game.healer, "Drunk", changes={Stat.INT: -25}, seconds=DAY + HOUR)
    game.rest(2 * DAY, game.healer, dice="D100=60 D100=60")
    assert [(test.target, test.passed) for test in game.events(Tested)] == [(45, False), (70, True)]


def test_someone_with_no_medical_skill_cannot_care():
    assert inability_to_care(Game().hans) == "no healer"
