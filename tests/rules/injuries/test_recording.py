import pytest

from rules.campaign.conditions import (
    Bleeding,
    Coma,
    Complication,
    ComplicationKind,
    Convalescence,
    Fracture,
    OtherInjury,
    Strapping,
    UnnamedCritical,
    Weakness,
)
from rules.campaign.death import Cause, Death
from rules.campaign.effects import EffectKind
from rules.corrections import set_time_left
from rules.errors import Refusal
from rules.events import Ended
from rules.treatment.magic import cast_spell, drink_potion
from tests.rules.kit import (
    BODY,
    DAY,
    HEAD,
    HEAVY,
    HOUR,
    LEFT_ARM,
    LEFT_LEG,
    LIGHT,
    PASS,
    RIGHT_ARM,
    SEVERE,
    START,
    WEEK,
    YEAR,
    Game,
    state,
)


@pytest.mark.parametrize("kind", ["bleeding", "broken", "dislocated", "severed", "other", "none"])
def test_recording_an_injury_sets_w_to_0(kind):
    game = Game().injure(kind, LEFT_ARM)
    assert (game.state, game.hans.conscious, len(game.hans.injuries)) == ((0, SEVERE), True, 1)


def test_a_fatal_critical():
    assert Game().injure("fatal", HEAD, note="Skull").hans.death == Death(START, Cause.CRITICAL, HEAD, "Skull")


@pytest.mark.parametrize(
    ("at", "critical", "named", "waiting"),
    [
        (None, None, (HEAD, 2), 3),
        (LEFT_ARM, None, (LEFT_ARM, 3), 2),
        (BODY, None, (BODY, 2), 3),
        (None, 5, (HEAD, 5), 3),
        (None, 0, (HEAD, 0), 3),
    ],
)
def test_an_injury_names_the_oldest_critical_that_fits(at, critical, named, waiting):
    game = Game().hurt(10, HEAD).hurt(3, LEFT_ARM).injure("other", at, critical=critical)
    assert (game.the(OtherInjury).location, game.the(OtherInjury).critical) == named
    assert game.the(UnnamedCritical).critical == waiting


def test_a_later_critical_can_be_named_first():
    game = Game().hurt(10).hurt(3)
    assert game.injure("other", names=game.hans.injuries[1]).the(OtherInjury).critical == 3


def test_an_injury_does_not_name_the_critical_of_another_pool():
    game = Game(pools="distributed").hurt(9, HEAD).injure("other", BODY)
    assert (game.the(OtherInjury).critical, game.the(UnnamedCritical).critical) == (0, 3)


def test_a_broken_and_bleeding_limb_is_two_injuries_with_one_value():
    game = Game().hurt(11, LEFT_LEG).injure("broken", loss="D6")
    assert (game.the(Fracture).critical, game.the(Bleeding).critical, game.the(Bleeding).loss) == (3, 3, "D6")


@pytest.mark.parametrize(("loss", "bleeds"), [(None, "D4"), ("1", "1"), ("D6", "D6")])
def test_a_severed_limb_is_missing_and_bleeds(loss, bleeds):
    game = Game().injure("severed", LEFT_ARM, loss=loss)
    assert (game.the(Bleeding).loss, game.the(Bleeding).stump, game.effects) == (bleeds, True, [EffectKind.MISSING])


def test_severing_a_bleeding_limb_keeps_the_earlier_deadline():
    game = Game().injure("broken", LEFT_ARM, loss="1").aid("staunch", dice=PASS).advance(HOUR)
    assert [injury.ends for injury in game.injure("severed", LEFT_ARM).hans.injuries] == [START + DAY]


@pytest.mark.parametrize("kind", ["broken", "dislocated", "severed"])
@pytest.mark.parametrize(("at", "why"), [(None, "arm or a leg"), (HEAD, "not the head"), (LEFT_ARM, "no left arm")])
def test_limb_injuries_need_a_limb(kind, at, why):
    with pytest.raises(Refusal, match=why):
        Game().have(EffectKind.MISSING, LEFT_ARM).injure(kind, at)


@pytest.mark.parametrize("kind", ["none", "fatal"])
def test_what_cannot_bleed(kind):
    with pytest.raises(Refusal, match="does not bleed"):
        Game().injure(kind, loss="D4")


@pytest.mark.parametrize("kind", ["broken", "dislocated"])
def test_an_unset_limb_is_useless_for_good_after_7_days(kind):
    game = Game().injure(kind, LEFT_LEG)
    assert game.turns(WEEK, state) == ((0, SEVERE), (0, HEAVY))
    assert game.rest(YEAR).changed == {"M": 2}
    with pytest.raises(Refusal, match="no broken"):
        game.plan("fracture")


@pytest.mark.parametrize("kind", ["other", "none"])
def test_time_alone_mends_no_critical(kind):
    assert Game().injure(kind).rest(YEAR).state == (0, SEVERE)


def test_a_harmless_critical_does_not_take_back_magic_given_since_the_blow():
    game = Game().hurt(9)
    game.do(cast_spell, dice="D6=4")
    assert game.state == (4, SEVERE)
    assert game.injure("none").state == (4, LIGHT)


def test_severely_wounded_until_the_last_injury_is_dealt_with():
    game = Game().injure("broken", LEFT_LEG).injure("broken", RIGHT_ARM)
    assert game.operate("fracture", 100, dice="D4=1").hans.category is SEVERE
    assert game.operate("fracture", 100, dice="D4=1").state == (1, LIGHT)


def test_the_1_w_waits_for_the_last_sleep():
    game = (
        Game().injure("broken", LEFT_LEG, loss="1").operate("bleeding", 140).operate("fracture", 160, dice="D3=1 D3=2")
    )
    assert game.turns(26 * HOUR, state) == ((0, SEVERE), (3, LIGHT))


@pytest.mark.parametrize("totals", [(60, 140), (140, 60)])
def test_of_two_treatments_the_worse_category_holds(totals):
    game = Game(T=9).injure("bleeding").injure("bleeding")
    for total in totals:
        game.operate("bleeding", total)
    assert game.advance(2 * HOUR + WEEK, dice="D100=100").state == (1, HEAVY)


def test_the_worse_category_holds_though_the_other_injury_is_treated_after_waking():
    game = Game(T=9).injure("bleeding").injure("other").operate("bleeding", 60)
    assert game.advance(2 * WEEK, dice="D100=100").aid("other", dice=PASS).state == (1, HEAVY)


def test_damage_after_one_treatment_counts_when_the_other_injury_lapses():
    game = Game().injure("broken", LEFT_LEG).injure("broken", RIGHT_ARM).operate("fracture", 100, dice="D4=1")
    assert game.hurt(1).advance(WEEK).state == (0, HEAVY)


def test_a_coma_takes_away_an_earlier_bonus():
    game = Game(T=9).injure("broken", LEFT_LEG, loss="1").operate("fracture", 160, dice="D3=3 D3=1")
    assert game.operate("bleeding", 60).state == (0, SEVERE)
    assert game.advance(2 * HOUR + WEEK, dice="D100=100").state == (1, HEAVY)


def test_a_comas_heavy_wounds_hold_against_another_treatments_bonus():
    game = Game(T=9).injure("broken", LEFT_LEG, loss="1").operate("bleeding", 60)
    assert game.operate("fracture", 160, dice="D3=3").state == (0, SEVERE)
    assert game.advance(2 * HOUR + WEEK, dice="D100=100").state == (1, HEAVY)


def test_a_second_critical_on_a_severed_limb_still_waits_for_its_name():
    game = Game().hurt(10, LEFT_ARM).hurt(3, LEFT_ARM).injure("severed")
    assert (game.the(Bleeding).critical, game.the(UnnamedCritical).critical) == (2, 3)


def test_the_dead_take_no_injury():
    with pytest.raises(Refusal, match="dead"):
        Game().injure("fatal").injure("other")


@pytest.mark.parametrize(("total", "brewing"), [(55, [ComplicationKind.INTERNAL_BLEEDING]), (100, [])])
def test_a_lost_limb_takes_a_coming_infection_with_it_but_not_internal_bleeding_or_the_sleep(total, brewing):
    game = Game().injure("bleeding", LEFT_LEG).operate("bleeding", total, dice="D4=1").injure("severed", LEFT_LEG)
    assert ([each.what for each in game.hans.all_of(Complication)], game.hans.conscious) == (brewing, False)


def test_a_limb_broken_twice_is_marked_once():
    game = Game().injure("broken", LEFT_LEG).injure("broken", LEFT_LEG).advance(WEEK)
    assert game.effects == [EffectKind.OLD_BREAK, EffectKind.USELESS]


def test_the_end_of_the_week_for_setting_a_limb_is_reported():
    game = Game().injure("broken", LEFT_LEG)
    fracture = game.the(Fracture)
    assert game.advance(WEEK).events(Ended) == [Ended(fracture)]


@pytest.mark.parametrize("kind", ["bleeding", "broken", "dislocated", "severed", "other", "none"])
@pytest.mark.parametrize("pools", ["single", "distributed"])
def test_magic_since_the_blow_counts_as_if_it_came_after_the_naming(kind, pools):
    def outcome(game):
        injuries = [(type(each), getattr(each, "staunched", None)) for each in game.hans.injuries]
        return game.hans.pools, game.hans.category, injuries

    early, late = (Game(pools=pools).hurt(10, LEFT_ARM) for _ in range(2))
    early.do(drink_potion, dice="D6=2 D6=3")
    early.injure(kind)
    late.injure(kind).do(drink_potion, dice="D6=2 D6=3")
    assert outcome(early) == outcome(late)
    assert early.rounds().hans.pool_at(LEFT_ARM).wounds == 5


def test_magic_before_the_blow_staunches_nothing():
    game = Game().hurt(3)
    game.do(drink_potion, dice="D6=1 D6=1")
    assert not game.hurt(9).injure("bleeding").the(Bleeding).staunched


@pytest.mark.parametrize(
    ("first", "second", "dislocated", "broken_before"),
    [
        ("broken", "broken", False, True),
        ("dislocated", "broken", False, False),
        ("broken", "dislocated", False, False),
        ("dislocated", "dislocated", True, False),
    ],
)
@pytest.mark.parametrize("values", [(1, 3), (3, 1)])
def test_a_limb_that_breaks_again_before_it_is_set_stays_one_injury(first, second, dislocated, broken_before, values):
    game = Game().injure(first, LEFT_LEG, critical=values[0]).advance(DAY).injure(second, LEFT_LEG, critical=values[1])
    fracture = game.the(Fracture)
    assert (fracture.critical, fracture.ends, fracture.dislocated) == (3, START + WEEK, dislocated)
    # Skill 58, T 15, the critical −15 and a day −10.
    assert game.plan("fracture", conscious=False).net == (28 if broken_before else 48)
    assert game.operate("fracture", 100, dice="D4=1").state == (1, LIGHT)
    assert game.the(Strapping).location is LEFT_LEG


@pytest.mark.parametrize(("first", "second"), [(4, 1), (1, 4)])
def test_a_strapped_limb_that_is_set_again_has_one_strapping_and_both_marks(first, second):
    game = Game().injure("broken", LEFT_LEG).operate("fracture", 75, dice=f"D4={first}")
    game.injure("broken", LEFT_LEG).operate("fracture", 90, dice=f"D4={second}")
    assert (game.the(Strapping).ends, game.changed) == (START + 5 * WEEK, {"M": 2})
    assert game.rest(5 * WEEK).effects == [EffectKind.OLD_BREAK, EffectKind.STIFF, EffectKind.LOCKING]


def test_a_limb_severed_without_bleeding_is_missing_and_needs_only_first_aid():
    game = Game().injure("severed", LEFT_ARM, loss="none").advance(WEEK)
    assert (game.state, game.effects) == ((0, SEVERE), [EffectKind.MISSING])
    assert game.aid(dice=PASS).state == (1, LIGHT)


def test_bleeding_must_bleed():
    with pytest.raises(Refusal, match="must bleed"):
        Game().injure("bleeding", loss="none")


def test_an_injury_named_by_hand_brings_no_insanity():
    assert Game().hurt(9, LEFT_ARM).injure("severed").hans.insanity == 0


def test_a_death_by_the_chart_names_its_entry():
    assert Game().critical(HEAD, 14).hans.death.note == "Head 14"


@pytest.mark.parametrize(("first", "second", "kept"), [("Mace", "Fall", "Fall"), ("Mace", "", "Mace")])
def test_a_limb_that_breaks_again_keeps_the_latest_note(first, second, kept):
    game = Game().injure("broken", LEFT_ARM, note=first).injure("broken", LEFT_ARM, note=second)
    assert game.the(Fracture).note == kept


def test_a_limb_that_breaks_again_keeps_the_latest_entry():
    game = Game().critical(LEFT_ARM, 5).critical(LEFT_ARM, 9)
    assert game.the(Fracture).entry == "Arm 9"
    assert game.injure("broken", LEFT_ARM).the(Fracture).entry == "Arm 9"


def test_the_earlier_deadline_is_the_second_breaks_if_the_gm_put_off_the_firsts():
    game = Game().injure("broken", LEFT_ARM)
    game.do(set_time_left, game.the(Fracture), 2 * WEEK)
    assert game.injure("broken", LEFT_ARM).the(Fracture).ends == START + WEEK


def test_a_limb_injury_with_no_location_is_refused_without_naming_one():
    with pytest.raises(Refusal, match=r"as its `location`\. "):
        Game().injure("broken")


def test_a_bonus_that_is_still_to_come_outlasts_a_second_operation():
    game = Game().injure("severed", LEFT_LEG).injure("bleeding").operate("amputation", 176, 176, dice="D4=1 D3=3")
    assert game.operate("bleeding", 140).advance(26 * HOUR + 5 * DAY).state == (4, LIGHT)


def test_a_coma_forfeits_a_bonus_that_is_still_to_come():
    game = Game(T=9).injure("severed", LEFT_LEG).injure("bleeding").operate("amputation", 176, 176, dice="D4=1 D3=3")
    assert game.operate("bleeding", 60).advance(2 * HOUR + WEEK, dice="D100=100").state == (1, HEAVY)


def test_closing_a_stump_keeps_the_w_restored_since_the_limb_was_lost():
    game = Game().injure("severed", LEFT_LEG)
    game.do(cast_spell, dice="D6=5")
    assert game.operate("amputation", 140, 140, dice="D6=1").state == (5, SEVERE)


def test_an_infected_stump_holds_back_no_other_convalescence():
    game = Game().operate("amputation", 140, 140, at=LEFT_LEG, dice="D6=1").advance(2 * DAY)
    game.operate("amputation", 140, 100, at=LEFT_ARM, dice="D6=1 D4=1").advance(3 * HOUR)
    ends = {each.location: each.ends_at for each in game.hans.all_of(Convalescence)}
    assert ends == {LEFT_LEG: START + 26 * HOUR + WEEK, LEFT_ARM: None}


@pytest.mark.parametrize("entry", [1, 8])
def test_an_arms_lesser_injuries_go_with_the_arm(entry):
    game = Game().critical(LEFT_ARM, entry).operate("amputation", 140, 140, at=LEFT_ARM, dice="D6=1")
    assert game.advance(26 * HOUR + WEEK).state == (1, LIGHT)


def test_a_coma_outlasts_the_limb_whose_operation_brought_it():
    game = Game().injure("bleeding", LEFT_LEG).operate("bleeding", 60).injure("severed", LEFT_LEG, loss="none")
    assert game.the(Coma).ends == START + 2 * HOUR + 7 * WEEK


def test_weeks_of_halving_outlast_the_leg_that_brought_them():
    game = Game().critical(LEFT_LEG, 13, dice=PASS + "D4=1").operate("bleeding", 140)
    assert game.injure("severed", LEFT_LEG, loss="none").the(Weakness).ends == START + 10 * WEEK
