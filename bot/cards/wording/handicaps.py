"""Penalties in words and numbers."""

from bot.cards.wording.text import sentence, signed
from rules.body import ARMS, LEGS, Location
from rules.campaign.character import Character
from rules.campaign.current import changes_of, missing_limbs
from rules.campaign.effects import LIMB_EFFECTS, EffectKind, handicap_of
from rules.campaign.handicaps import ALL_BUT_W, ALL_DOWN_A_STEP, Handicap
from rules.profile import PERCENTAGES, Profile

EFFECT_NAMES = {
    EffectKind.MIGRAINES: "migraines",
    EffectKind.LOW_BLOOD_PRESSURE: "low blood pressure",
    EffectKind.CLOT: "clot on the lung",
    EffectKind.LOST_EYE: "lost an eye",
    EffectKind.BRAIN_DAMAGE: "brain damage",
    EffectKind.COLLAPSED_LUNG: "collapsed lung",
    EffectKind.PARALYSED: "paralysed from the waist",
    EffectKind.LOCKING: "locks at times",
    EffectKind.STIFF: "stiff",
    EffectKind.DISABLED: "disabled",
    EffectKind.USELESS: "useless",
    EffectKind.MISSING: "missing",
    EffectKind.OLD_BREAK: "has an old break",
    EffectKind.MIGRAINE_ATTACK: "migraine attack",
    EffectKind.GROGGY: "groggy",
    EffectKind.LOCKED: "locked",
}
_ONE_ARMED = "Dex and BS halved; no shield, bow or two-handed weapon; may have to fight wrong-handed"
# What an effect's handicap does not say.
_MEANINGS = {
    EffectKind.MIGRAINES: "after a test of Ld, Int, Cl, WP or Fel, every percentage −5 for D10 hours",
    EffectKind.LOW_BLOOD_PRESSURE: "faints on failing a Cl test by more than 30",
}
# The same for an arm, then for a leg.
_MEANINGS_FOR_A_LIMB = {
    EffectKind.LOCKING: (
        "on failing a Dex test by 30 or more, {locked} for D4 hours",
        "on failing an I test by 30 or more, {locked} for D4 hours",
    ),
    EffectKind.USELESS: (_ONE_ARMED, "M halved; needs a crutch"),
    EffectKind.MISSING: (_ONE_ARMED, "M halved, I\xa0−20"),
    EffectKind.OLD_BREAK: ("−20 to set it again", "−20 to set it again"),
}


def changes_text(changes: Profile) -> str:
    if changes == ALL_DOWN_A_STEP:
        return "percentages −10; M, S, T and A −1"
    if set(changes) == set(PERCENTAGES) and len(sizes := set(changes.values())) == 1:
        return f"every percentage {signed(sizes.pop())}"
    return ", ".join(f"{stat}\xa0{signed(change)}" for stat, change in changes.items())


def limb_cost(limb: Location | None) -> str:
    return "M halved" if limb in LEGS else "Dex and BS halved"


def handicap_text(handicap: Handicap, location: Location | None = None, left_handed: bool = False) -> str:
    """All that it does, such as `helpless; WS −10, BS −10`."""
    facts = [handicap.restraint, changes_text(changes_of(handicap, location, left_handed))]
    if handicap.halves:
        halved = "all but W" if handicap.halves == ALL_BUT_W else " and ".join(handicap.halves)
        facts.append(f"{halved} halved")
    facts += [f"{stat} is {most}" for stat, most in handicap.caps.items()]
    if handicap.limb:
        facts.append(f"{handicap.limb} ({limb_cost(location)})")
    if handicap.sudden_death:
        facts.append("further criticals are Sudden Death")
    return "; ".join(filter(None, facts))


def effect_meaning(kind: EffectKind, location: Location | None, left_handed: bool = False) -> str:
    """What an effect of the book's costs. With no limb given, a limb's is told for a leg and for the sword arm."""
    if kind in LIMB_EFFECTS and not location:
        leg, arm = effect_meaning(kind, Location.LEFT_LEG), effect_meaning(kind, Location.RIGHT_ARM)
        return f"a leg, {leg}; the sword arm, {arm}"
    if kind not in _MEANINGS_FOR_A_LIMB:
        return _MEANINGS.get(kind) or handicap_text(handicap_of(kind, location), location, left_handed)
    arm, leg = _MEANINGS_FOR_A_LIMB[kind]
    locked = handicap_text(handicap_of(EffectKind.LOCKED, location), location, left_handed)
    return (leg if location in LEGS else arm).format(locked=locked)


def cost_of_losing(character: Character, limb: Location) -> str:
    """What it costs them to be without this limb, whether or not it is gone yet."""
    gone = missing_limbs(character) | {limb}
    if limb in LEGS and gone >= set(LEGS):
        return "without both, M is 1 and I\xa0−50"
    if limb in ARMS and gone >= set(ARMS):
        return "without both, Dex, BS and WS are 0"
    return effect_meaning(EffectKind.MISSING, limb)


def lost_limb_lines(character: Character, location: Location | None) -> list[str]:
    """For the card on which a limb comes off."""
    if character.death or location not in missing_limbs(character):
        return []
    assert location
    return [f"▸ {sentence(location)} missing · {cost_of_losing(character, location)}"]
