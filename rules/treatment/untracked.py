"""A roll on a treatment table for a patient who is not in the campaign."""

from rules.body import Location
from rules.campaign import Campaign
from rules.checks import discretion
from rules.events import Modifier
from rules.profile import MAX_WOUNDS, Skill, Stat
from rules.roster import add_character
from rules.tables.treatment import TABLES, Procedure
from rules.treatment.modifiers import Hygiene, circumstances, training
from rules.treatment.plan import Plan, Site

USUAL_TOUGHNESS = 3


def plan_untracked(
    scratch: Campaign,
    procedure: Procedure,
    *,
    skill: int | None,
    skills: tuple[Skill, ...],
    toughness: int | None,
    conscious: bool,
    critical: int,
    hygiene: Hygiene,
    modifier: int,
) -> Plan:
    """Plan an operation on a temporary patient, who is added to `scratch`.

    A value that is None adds no modifier. `skill` is also used as Int, and a coma's length assumes T 3 by default.
    """
    assumed = USUAL_TOUGHNESS if toughness is None else toughness
    patient = add_character(scratch, "The patient", {Stat.W: MAX_WOUNDS, Stat.T: assumed})
    patient.pools[0].wounds = 0
    healer = add_character(scratch, "The physician", {Stat.W: 1, Stat.T: 1, Stat.INT: skill or 0}, skills=skills)
    found = [] if skill is None else [Modifier("Skill", skill)]
    found += training(skills) + circumstances(
        toughness=toughness, conscious=conscious, critical=critical, hygiene=hygiene
    )
    site = Site(procedure, None if procedure is Procedure.BLEEDING else Location.LEFT_LEG, None)
    return Plan(
        site=site,
        patient=patient,
        healer=healer,
        conscious=conscious,
        toughness=assumed,
        modifiers=(*found, *discretion(modifier)),
        tables=TABLES[procedure],
    )
