"""Planning an operation: who, where, the modifiers, and the tables to roll on."""

from msgspec import Struct

from rules.body import Location
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Condemned, Fracture
from rules.campaign.current import current, require_stat
from rules.checks import after_mental_test, discretion
from rules.errors import Refusal
from rules.events import Modifier
from rules.injuries.bleeding import open_wounds
from rules.injuries.recording import require_limb
from rules.profile import Skill, Stat
from rules.tables.treatment import TABLES, Procedure, Table, basic_tests
from rules.treatment import modifiers
from rules.treatment.healers import can_treat, require_healer
from rules.treatment.modifiers import Hygiene

Operable = Bleeding | Fracture | Condemned

_NOTHING_TO_DO = {
    Procedure.BLEEDING: "has no bleeding to operate on{there}.",
    Procedure.FRACTURE: "has no broken or dislocated limb to set{there}.",
    Procedure.AMPUTATION: "has no severed or condemned limb. To take one off, name it as the `location`.",
}


class Site(Struct, frozen=True):
    """What is to be operated on. `injury` is None only for an amputation by choice."""

    procedure: Procedure
    location: Location | None
    injury: Operable | None


class Plan(Struct, frozen=True):
    site: Site
    patient: Character
    healer: Character
    conscious: bool
    toughness: int
    modifiers: tuple[Modifier, ...]
    tables: tuple[Table, ...]
    # Whether hygiene and consciousness affect the roll.
    surroundings_count: bool = True

    @property
    def net(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    @property
    def basic(self) -> bool:
        return self.tables[0].is_test

    @property
    def added_to_die(self) -> int:
        return 0 if self.basic else self.net

    @property
    def veiled(self) -> bool:
        """Whether its numbers would reveal a veiled foe's profile."""
        return self.patient.veiled or self.healer.veiled

    @property
    def causes_insanity(self) -> bool:
        """Whether the patient gains Insanity Points, for being awake while a limb comes off."""
        return self.site.procedure is Procedure.AMPUTATION and self.conscious and not self.basic

    @property
    def needs_consent(self) -> bool:
        return self.site.injury is None or Skill.SURGERY not in self.healer.skills


def site_of(injury: Operable) -> Site:
    if isinstance(injury, Fracture):
        return Site(Procedure.FRACTURE, injury.location, injury)
    keeps_limb = isinstance(injury, Bleeding) and not injury.stump
    return Site(Procedure.BLEEDING if keeps_limb else Procedure.AMPUTATION, injury.location, injury)


def sites(procedure: Procedure, patient: Character) -> list[Site]:
    """The sites that need this operation, the worst first. For bleeding, stumps are included but come last."""
    if patient.death:
        return []
    every = [site_of(each) for each in patient.injuries if isinstance(each, Operable)]
    fitting = [
        site
        for site in every
        if site.procedure is procedure or (procedure is Procedure.BLEEDING and isinstance(site.injury, Bleeding))
    ]
    return sorted(fitting, key=lambda site: (site.procedure is not procedure, -_critical(site, patient)))


def choose_site(procedure: Procedure, patient: Character, location: Location | None = None) -> Site:
    patient.require_alive()
    for site in sites(procedure, patient):
        if location in (None, site.location or Location.BODY):
            return site
    if procedure is Procedure.AMPUTATION and location:
        return Site(procedure, require_limb(patient, location), None)
    raise Refusal("{} " + _NOTHING_TO_DO[procedure].format(there=" there" if location else ""), patient.name)


def skills_to_operate(campaign: Campaign) -> tuple[Skill, ...]:
    return (Skill.SURGERY,) if campaign.settings.treatment == "basic" else ()


def stats_to_operate(campaign: Campaign) -> tuple[Stat, ...]:
    return (Stat.INT,) if campaign.settings.treatment == "basic" else (Stat.DEX, Stat.INT)


def same_physician(campaign: Campaign, site: Site) -> Character | None:
    """Whoever botched this limb, if they can still operate. They are the first choice to take it off."""
    physician = campaign.characters.get(site.injury.physician) if isinstance(site.injury, Condemned) else None
    return physician if physician and can_treat(physician, skills_to_operate(campaign)) else None


def ability(campaign: Campaign, healer: Character) -> int | None:
    """The healer's own share of an operation's roll, or None if the characteristics for it were never entered."""
    if any(stat not in healer.profile for stat in stats_to_operate(campaign)):
        return None
    if campaign.settings.treatment == "basic":
        return current(healer, Stat.INT)
    return sum(modifier.value for modifier in modifiers.physician(healer))


def plan_operation(
    campaign: Campaign,
    site: Site,
    patient: Character,
    healer: Character,
    *,
    hygiene: Hygiene = Hygiene.AVERAGE,
    conscious: bool | None = None,
    modifier: int = 0,
) -> Plan:
    if healer.id == patient.id:
        raise Refusal("Nobody can operate on themselves. Name another `healer` for {}.", patient.name)
    require_healer(healer, skills_to_operate(campaign))
    if must_be_staunched_first(campaign, patient, site):
        raise Refusal("Under basic treatment, {}'s bleeding must be staunched first: `/treat staunch`.", patient.name)
    conscious = patient.conscious if conscious is None else conscious
    toughness, injury = current(patient, Stat.T), site.injury
    tables, surroundings_count = TABLES[site.procedure], False
    if campaign.settings.treatment == "basic":
        found = modifiers.basic_setting(injury) if isinstance(injury, Fracture) else []
        bonus = sum(each.value for each in found) + modifier
        first, second = (current(each, Stat.INT) + bonus for each in (healer, after_mental_test(healer)))
        tables = basic_tests(site.procedure, first, second)
    elif isinstance(injury, Condemned) and injury.physician == healer.id:
        found = [Modifier("As for the failed setting", injury.modifier), modifiers.DELIBERATE]
    else:
        surroundings_count = True
        require_stat(healer, *stats_to_operate(campaign))
        found = modifiers.physician(healer)
        found += modifiers.circumstances(
            toughness=toughness, conscious=conscious, critical=_critical(site, patient), hygiene=hygiene
        )
        if isinstance(injury, Fracture):
            found += modifiers.fracture_history(patient, injury, campaign.now)
        elif not isinstance(injury, Bleeding):
            found.append(modifiers.DELIBERATE)
    return Plan(
        site=site,
        patient=patient,
        healer=healer,
        conscious=conscious,
        toughness=toughness,
        modifiers=(*found, *discretion(modifier)),
        tables=tables,
        surroundings_count=surroundings_count,
    )


def _critical(site: Site, patient: Character) -> int:
    if site.injury:
        return site.injury.critical
    return max((injury.critical for injury in patient.injuries if injury.location is site.location), default=0)


def must_be_staunched_first(campaign: Campaign, patient: Character, site: Site) -> bool:
    basic = campaign.settings.treatment == "basic"
    return basic and any(bleeding.location is site.location for bleeding in open_wounds(patient))
