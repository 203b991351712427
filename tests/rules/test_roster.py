import pytest

from rules.campaign import Settings
from rules.campaign.character import Side
from rules.campaign.state import in_order
from rules.errors import Refusal
from rules.profile import Stat
from rules.roster import change_side, remove_characters, set_hidden
from rules.treatment.care import put_to_bed
from tests.rules.kit import Game


def test_default_settings():
    assert Settings() == Settings("tables", "single", "off", "on", "rising", False)


def test_a_is_1_unless_given():
    assert [Game(A=attacks).hans.profile[Stat.A] for attacks in (None, 3)] == [1, 3]


@pytest.mark.parametrize(("stat", "least", "most"), [("W", 1, 999), ("T", 0, 20), ("M", 0, 20), ("Int", 0, 100)])
def test_bounds(stat, least, most):
    assert [Game(**{stat: value}).hans.profile[stat] for value in (least, most)] == [least, most]
    for value in (least - 1, most + 1):
        with pytest.raises(Refusal, match=f"{stat} must be"):
            Game(**{stat: value})


@pytest.mark.parametrize(
    ("stats", "why"), [({"T": 45}, "later edition"), ({"T": None}, "needs T"), ({"W": None}, "needs W")]
)
def test_profiles_that_are_refused(stats, why):
    with pytest.raises(Refusal, match=why):
        Game(**stats)


def test_a_campaign_holds_500():
    game = Game()
    for number in range(497):
        game.add(f"Goblin {number}")
    with pytest.raises(Refusal, match="500"):
        game.add("One too many")


def test_a_new_id_is_never_one_in_use():
    game = Game()
    game.campaign.last_id = 0
    assert game.add("Anna").id == 4


@pytest.mark.parametrize("stats", [{"T": -1}, {"M": 45}])
def test_only_a_high_s_or_t_suggests_a_later_edition(stats):
    with pytest.raises(Refusal, match="must be") as caught:
        Game(**stats)
    assert "edition" not in str(caught.value)


@pytest.mark.parametrize(("hidden", "attended"), [(True, False), (False, True)])
def test_hiding_a_carer_dismisses_them(hidden, attended):
    game = Game().hurt(3)
    put_to_bed(game.hans, game.healer)
    assert set_hidden(game.campaign, game.healer, hidden) == ([] if attended else [game.hans])
    assert (game.healer.hidden, game.campaign.carer_of(game.hans) is game.healer) == (hidden, attended)


def test_removing_a_character_leaves_other_carers_at_work():
    game = Game().hurt(3)
    put_to_bed(game.hans, game.healer)
    assert remove_characters(game.campaign, [game.surgeon]) == []
    assert list(game.campaign.characters.values()) == [game.hans, game.healer]
    assert game.campaign.carer_of(game.hans) is game.healer


def test_the_order_of_joining_does_not_depend_on_ids():
    game = Game()
    for last_id, name in ((90, "Anna"), (60, "Berta"), (30, "Carla")):
        game.campaign.last_id = last_id
        game.add(name)
    listed = in_order(game.campaign.characters.values())
    assert [each.name for each in listed.values()] == ["Hans", "Greta", "Erich", "Anna", "Berta", "Carla"]


@pytest.mark.parametrize(
    ("patient", "before", "after", "dismissed"),
    [
        (Side.PARTY, Side.PARTY, Side.AWAY, True),
        (Side.PARTY, Side.PARTY, Side.FOE, True),
        (Side.PARTY, Side.PARTY, Side.PARTY, False),
        (Side.PARTY, Side.FOE, Side.AWAY, True),
        (Side.AWAY, Side.PARTY, Side.AWAY, False),
        (Side.AWAY, Side.AWAY, Side.PARTY, True),
    ],
)
def test_a_carer_who_leaves_their_patients_side_stops_attending(patient, before, after, dismissed):
    game = Game().hurt(3)
    game.hans.side, game.healer.side = patient, before
    put_to_bed(game.hans, game.healer)
    unattended = change_side(game.campaign, [game.healer], after)
    assert game.healer.side is after
    assert (unattended, game.hans.bed.carer) == (([game.hans], None) if dismissed else ([], game.healer.id))


def test_a_carer_who_is_hidden_stops_attending_a_patient_who_is_away():
    game = Game().hurt(3)
    game.hans.side = Side.AWAY
    put_to_bed(game.hans, game.healer)
    set_hidden(game.campaign, game.healer, True)
    assert game.hans.bed.carer is None


@pytest.mark.parametrize(("before", "after"), [(Side.PARTY, Side.AWAY), (Side.AWAY, Side.PARTY)])
@pytest.mark.parametrize("together", [True, False])
def test_a_patient_keeps_only_a_carer_who_moves_with_them(before, after, together):
    game = Game().hurt(3)
    game.hans.side = game.healer.side = before
    put_to_bed(game.hans, game.healer)
    unattended = change_side(game.campaign, [game.hans, game.healer] if together else [game.hans], after)
    assert (unattended, game.hans.bed.carer) == (([], game.healer.id) if together else ([game.hans], None))


@pytest.mark.parametrize("patient_too", [True, False])
def test_removing_a_carer_reports_the_patients_who_remain(patient_too):
    game = Game().hurt(3)
    put_to_bed(game.hans, game.healer)
    unattended = remove_characters(game.campaign, [game.healer, game.hans] if patient_too else [game.healer])
    assert unattended == ([] if patient_too else [game.hans])
