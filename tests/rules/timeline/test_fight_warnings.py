"""What is asked before time ends a fight."""

import pytest

from rules.campaign.character import Side
from rules.corrections import add_own_effect
from rules.injuries import InjuryKind, record_injury
from rules.timeline import Pace, Passage
from rules.timeline.warnings import LastChance, Peril, Undefended, warnings, warnings_of_ending_fight
from rules.views import players_view
from tests.rules.attacks.kit import Fight
from tests.rules.kit import BODY, DAY, LEFT_ARM, LEFT_LEG, MINUTE, ROUND


@pytest.mark.parametrize(("pace", "asks"), [(Pace.REST, True), (Pace.ADVANCE, True), (Pace.ROUNDS, False)])
def test_a_waiting_hit_asks_before_any_time_but_a_round(pace, asks):
    fight = Fight().is_struck()
    assert warnings(fight.campaign, ROUND, Passage(pace)) == [Undefended(fight.hans, fight.hits[0])] * asks
    assert warnings(fight.answers(None, "D6=1").campaign, ROUND, Passage(pace)) == []


@pytest.mark.parametrize(
    ("harm", "perils"),
    [
        (lambda fight, foe: fight.run(record_injury, foe, InjuryKind.BLEEDING), [Peril.DRAIN]),
        (lambda fight, foe: fight.run(add_own_effect, foe, "Fire", {}, None, loses="1"), [Peril.DRAIN]),
        (lambda fight, foe: fight.run(add_own_effect, foe, "Venom", {}, DAY, fatal=True), [Peril.DEATH]),
        (lambda fight, foe: fight.run(record_injury, foe, InjuryKind.BROKEN, LEFT_LEG), []),
    ],
)
@pytest.mark.parametrize("who", ["named", "extra", "hidden"])
def test_ending_a_fight_asks_about_a_named_foe_in_view_who_may_die(harm, perils, who):
    fight = Fight()
    foe = fight.foe("Knud", extra=who == "extra", W=999)
    foe.hidden = who == "hidden"
    harm(fight, foe)
    for view in (fight.campaign, players_view(fight.campaign)):
        assert [each.peril for each in warnings_of_ending_fight(view)] == perils * (who == "named")


@pytest.mark.parametrize(
    ("entries", "fate", "asks"),
    [([9], 1, True), ([13], 1, True), ([9], 0, False), ([7], 1, False), ([9, 1], 1, False), ([9, 1], 2, True)],
)
def test_ending_a_fight_asks_while_fate_could_save_a_limb(entries, fate, asks):
    fight = Fight()
    fight.hans.fate = fate
    for place, entry in zip((LEFT_ARM, BODY), entries, strict=False):
        fight.critical(place, entry)
    assert warnings_of_ending_fight(fight.campaign) == [LastChance(fight.hans, fight.hans.fresh_criticals[-1])] * asks


@pytest.mark.parametrize(
    "then",
    [
        lambda fight: fight.advance(MINUTE),
        lambda fight: fight.operate("fracture", 100, dice="D4=1"),
        lambda fight: setattr(fight.hans, "side", Side.FOE),
    ],
)
def test_it_does_not_ask_once_that_chance_is_gone_or_is_a_foes(then):
    fight = Fight().critical(LEFT_ARM, 9)
    fight.hans.fate = 1
    then(fight)
    assert warnings_of_ending_fight(fight.campaign) == []
