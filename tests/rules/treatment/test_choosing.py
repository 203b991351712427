"""Who treats or attends when nobody is named."""

import pytest

from rules.campaign.character import Side
from rules.corrections import add_infection
from rules.profile import Skill
from rules.tables import Procedure
from rules.treatment.care import put_to_bed
from rules.treatment.choosing import Chooser, best_carer, carers_in_party, choose_healer, healers_for, ready_for
from rules.treatment.plan import choose_site
from tests.rules.kit import BODY, Game


def names(characters):
    return [each.name for each in characters]


def infected(game, patient):
    game.run(add_infection, patient, BODY)
    return patient.infections[0]


def test_cure_disease_serves_for_an_infection_alone():
    game = Game().hurt(2)
    game.add("Ulla", Skill.CURE_DISEASE, Int=90)
    assert names(ready_for(game.campaign, game.hans, infected(game, game.hans))) == ["Greta", "Erich", "Ulla"]
    assert names(ready_for(game.campaign, game.hans, game.hans.pools[0])) == ["Greta", "Erich"]


def test_an_int_test_goes_to_the_highest_int_and_an_operation_to_the_best_physician():
    game = Game().injure("bleeding", BODY)
    game.add("Ulla", Skill.HEAL_WOUNDS, Dex=10, Int=90)
    wound, site = game.hans.injuries[0], choose_site(Procedure.BLEEDING, game.hans)
    assert names(choose_healer(game.campaign, game.hans, job, Chooser()) for job in (wound, site)) == ["Ulla", "Erich"]


def test_a_surgeon_wins_a_tie():
    game = Game().hurt(2)
    game.add("Ulla", Skill.HEAL_WOUNDS, Int=55)
    assert choose_healer(game.campaign, game.hans, game.hans.pools[0], Chooser()) is game.surgeon


def test_one_may_treat_but_not_operate_on_oneself_and_with_no_healer_anyone_may_operate():
    game = Game().injure("bleeding", BODY)
    game.hans.skills, game.healer.skills, game.surgeon.skills = (Skill.SURGERY,), (), ()
    assert names(healers_for(game.campaign, game.hans, game.hans.injuries[0])) == ["Hans"]
    site = choose_site(Procedure.BLEEDING, game.hans)
    assert names(healers_for(game.campaign, game.hans, site)) == ["Greta", "Erich"]
    game.campaign.world.settings = Game(treatment="basic").campaign.settings
    assert healers_for(game.campaign, game.hans, site) == []


def test_a_carer_who_is_away_with_the_patient_is_their_healer():
    game = Game().hurt(2)
    put_to_bed(game.hans, game.healer)
    game.hans.side = game.healer.side = Side.AWAY
    assert choose_healer(game.campaign, game.hans, game.hans.pools[0], Chooser()) is game.healer


@pytest.mark.parametrize(("loss", "is_infected", "carer"), [(0, True, "Ulla"), (2, True, "Erich"), (2, False, "Erich")])
def test_cure_disease_makes_the_best_carer_only_where_a_cure_is_all_that_is_needed(loss, is_infected, carer):
    game = Game().hurt(loss)
    game.add("Ulla", Skill.CURE_DISEASE, Int=90)
    if is_infected:
        infected(game, game.hans)
    assert best_carer(carers_in_party(game.campaign), [game.hans]).name == carer


def test_cure_disease_alone_attends_only_the_infected():
    game = Game().hurt(2)
    ulla = game.add("Ulla", Skill.CURE_DISEASE)
    assert best_carer([ulla], [game.hans]) is None
    infected(game, game.hans)
    assert best_carer([ulla], [game.hans]) is ulla
