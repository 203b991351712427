"""Penalties in words and numbers."""

from bot.cards.core.text import sentence, signed
from rules.body import ARMS, LEGS, Location
from rules.campaign.character import Character
from rules.campaign.current import I_FOR_LEGS_MISSING, M_WITHOUT_LEGS, changes_of, missing_limbs
from rules.campaign.effects import LIMB_EFFECTS, EffectKind, handicap_of
from rules.campaign.handicaps import ALL_BUT_W, ALL_DOWN_A_STEP, Handicap
from rules.checks import FAINTS_PAST, LOCKED_HOURS, LOCKS_AT, MENTAL, MIGRAINE_HOURS
from rules.profile import PERCENTAGES, Profile, Stat
from rules.treatment.modifiers import BROKEN_BEFORE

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
_LOCKS = f"on failing {{test}} test by {LOCKS_AT} or more, {{locked}} for {LOCKED_HOURS.text} hours"
_SET_AGAIN = f"{signed(BROKEN_BEFORE.value)} to set it again"
# The penalties of the limb effects that a handicap cannot fully express, for an arm and for a leg.
_MEANINGS_FOR_A_LIMB = {
    EffectKind.LOCKING: (_LOCKS, _LOCKS),
    EffectKind.USELESS: (_ONE_ARMED, "M halved; needs a crutch"),
    EffectKind.MISSING: (_ONE_ARMED, f"M halved, I\xa0{signed(I_FOR_LEGS_MISSING[1])}"),
    EffectKind.OLD_BREAK: (_SET_AGAIN, _SET_AGAIN),
}


def changes_text(changes: Profile) -> str:
    if changes == ALL_DOWN_A_STEP:
        return f"percentages {signed(changes[Stat.WS])}; M, S, T and A {signed(changes[Stat.M])}"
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
    """The penalties of one of the book's effects. With no `location`, a limb's effect is given for a leg and an arm."""
    if kind in LIMB_EFFECTS and not location:
        leg, arm = effect_meaning(kind, Location.LEFT_LEG), effect_meaning(kind, Location.RIGHT_ARM)
        return f"a leg, {leg}; the sword arm, {arm}"

    def cost_of(kind: EffectKind) -> str:
        return handicap_text(handicap_of(kind, location), location, left_handed)

    if kind in _MEANINGS_FOR_A_LIMB:
        arm, leg = _MEANINGS_FOR_A_LIMB[kind]
        words, test = (leg, "an I") if location in LEGS else (arm, "a Dex")
        return words.format(test=test, locked=cost_of(EffectKind.LOCKED))
    match kind:
        case EffectKind.MIGRAINES:
            tests, cost = f"{', '.join(MENTAL[:-1])} or {MENTAL[-1]}", cost_of(EffectKind.MIGRAINE_ATTACK)
            return f"after a test of {tests}, {cost} for {MIGRAINE_HOURS.text} hours"
        case EffectKind.LOW_BLOOD_PRESSURE:
            return f"faints on failing a Cl test by more than {FAINTS_PAST}"
        case EffectKind.LOST_EYE:
            return f"{cost_of(kind)}; no skills of sight"
    return cost_of(kind)


def cost_of_losing(character: Character, limb: Location) -> str:
    """What it costs them to be without this limb, whether or not it is gone yet."""
    gone = missing_limbs(character) | {limb}
    if limb in LEGS and gone >= set(LEGS):
        return f"without both, M is {M_WITHOUT_LEGS} and I\xa0{signed(I_FOR_LEGS_MISSING[2])}"
    if limb in ARMS and gone >= set(ARMS):
        return "without both, Dex, BS and WS are 0"
    return effect_meaning(EffectKind.MISSING, limb)


def lost_limb_lines(character: Character, location: Location | None) -> list[str]:
    """For the card on which a limb comes off."""
    if character.death or location not in missing_limbs(character):
        return []
    assert location
    return [f"▸ {sentence(location)} missing · {cost_of_losing(character, location)}"]
