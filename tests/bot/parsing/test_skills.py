import pytest

from bot.parsing.skills import read_skills
from rules.errors import Refusal
from rules.profile import Skill

HEAL, SURGERY, CURE = Skill.HEAL_WOUNDS, Skill.SURGERY, Skill.CURE_DISEASE


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Heal Wounds, Surgery", (HEAL, SURGERY)),
        ("surgery heal wounds", (HEAL, SURGERY)),
        ("healer and surgeon", (HEAL, SURGERY)),
        ("HealWounds", (HEAL,)),
        ("Cure Disease; **Heal Wounds**; Manufacture Drugs; Read/Write", (HEAL, CURE)),
        ("• HEAL-WOUNDS • Scroll Lore • Surgery (+10%)", (HEAL, SURGERY)),
        ("- Heal Wounds\n- Surgery", (HEAL, SURGERY)),
        ("-Heal Wounds\n-Surgery", (HEAL, SURGERY)),
        ("RideHeal WoundsSwimSurgery", (HEAL, SURGERY)),
        ("Heal\nWounds, Sur-\ngery", (HEAL, SURGERY)),
        ("Specialist Weapon: Flail, Cast Spells: Petty Magic, Surgery", (SURGERY,)),
        ("Heal Wounds 30% chance of Luck", (HEAL,)),
        ("25% chance of Luck, Heal Wounds", (HEAL,)),
        ("50% chance of Swim Surgery", (SURGERY,)),
        ("Leczenie chorób, leczenie ran, CHIRURGIA", (HEAL, SURGERY, CURE)),
        ("Traumatologie, Chirurgie", (HEAL, SURGERY)),
        ("Trappings: Surgery textbook. Skills: Heal Wounds", (HEAL,)),
        ("Otto, Barber-Surgeon. Skills: Haggle", ()),
        ("Ride. Possessions draught of Heal Wounds, surgeon's saw", ()),
        ("Ride, potion of healing, healing draught, surgeon's saw", ()),
        ("Ride\nSpells\nCure Disease", ()),
        ("Animal Care, Heal Animal, Herb Lore, Immunity to Disease, Strike to Injure, Forgery", ()),
        ("Sorcery, Cause Disease, Herb Lore Disease Resistance, Leczenie zwierząt", ()),
        ("none", ()),
        ("Disarm, Dodge\nBlow, Strike Mighty Blow (+1 damage)", (Skill.STRIKE_MIGHTY_BLOW, Skill.DODGE_BLOW)),
        ("Strike to Injure Strike to Stun Street Fighting Ride", (Skill.STREET_FIGHTER, Skill.STRIKE_TO_STUN)),
        (", ".join(Skill), tuple(Skill)),
    ],
)
def test_the_skills_of_a_new_character(typed, skills):
    assert read_skills(typed).given_to_newcomer(()) == skills


@pytest.mark.parametrize(
    "typed",
    [
        "Swim, 40% chance of Surgery",
        "Swim 40 % Chance of Surgery Ride",
        "Surgery (25% chance)",
        "Surgery (50%), Ride",
        "Surgery - 10% chance; Ride",
        "50% Surgery",
        "25% chance of Herb Lore or Surgery",
        "10% chance of each of these: Ride, Surgery, Swim",
        "50% szans na: Chirurgia",
        "Ride, but no Surgery",
        "Ride, never learned Surgery",
        "Ride never learned Surgery",
        "Ride, never learned\nSurgery",
        "Ride fears Surgery",
        "Ride, wants to learn Swim and Surgery",
        "Ride. He wishes he knew Swim, Surgery and Dance.",
        "Animal Surgery, Ride",
        "Surgery tools",
    ],
)
def test_a_skill_that_is_in_doubt_is_withheld_and_mentioned(typed):
    skills = read_skills(typed)
    assert skills.applied_to(()) == ()
    assert skills.notes(()) == ["Surgery was not granted: it is not a whole item of their own list of skills."]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Surgey", SURGERY),
        ("Dodge Blow, Heal Wonds", HEAL),
        ("Herb Lore Hael Wounds Ride", HEAL),
        ("Heal Wounds Cure Desease", CURE),
        ("Chirugia", SURGERY),
        ("Ride, Doge Blow", Skill.DODGE_BLOW),
    ],
)
def test_a_slip_in_a_medical_skill_is_not_passed_over(typed, meant):
    with pytest.raises(Refusal, match=f"Did you mean {meant}"):
        read_skills(typed)


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Cure Disease", (HEAL, SURGERY, CURE)),
        ("-Surgery", (HEAL,)),
        ("−surgery, Cure Disease", (HEAL, CURE)),
        ("-Heal Wounds -Surgery", ()),
        ("- Cure Disease", (HEAL, SURGERY, CURE)),
        ("None", ()),
        ("none, Cure Disease", (CURE,)),
        ("Ride", (HEAL, SURGERY)),
    ],
)
def test_an_edit_adds_and_removes(typed, skills):
    assert read_skills(typed).applied_to((HEAL, SURGERY)) == skills
