"""The kinds of permanent and temporary effect, and the handicap of each."""

from enum import StrEnum

from rules.body import LEGS, Location
from rules.campaign.handicaps import ALL_DOWN_A_STEP, NO_HANDICAP, USELESS_LIMB, Handicap
from rules.profile import PERCENTAGES, Stat


class EffectKind(StrEnum):
    MIGRAINES = "migraines"
    LOW_BLOOD_PRESSURE = "low blood pressure"
    CLOT = "clot on the lung"
    LOST_EYE = "lost eye"
    BRAIN_DAMAGE = "brain damage"
    COLLAPSED_LUNG = "collapsed lung"
    PARALYSED = "paralysed"
    LOCKING = "locking joint"
    STIFF = "stiff limb"
    DISABLED = "disabled limb"
    USELESS = "useless limb"
    MISSING = "missing limb"
    OLD_BREAK = "old break"
    MIGRAINE_ATTACK = "migraine attack"
    GROGGY = "groggy"
    LOCKED = "locked joint"
    CUSTOM = "custom"


def _on_an_arm(penalty: int) -> Handicap:
    return Handicap(changes={Stat.BS: penalty, Stat.DEX: penalty}, sword_arm={Stat.WS: penalty})


_OF_THE_WHOLE_BODY = {
    EffectKind.MIGRAINES: NO_HANDICAP,
    EffectKind.LOW_BLOOD_PRESSURE: NO_HANDICAP,
    EffectKind.CLOT: Handicap(changes={Stat.I: -10}),
    EffectKind.LOST_EYE: Handicap(changes={Stat.BS: -20}, floors={Stat.BS: 5}),
    EffectKind.BRAIN_DAMAGE: Handicap(changes=dict.fromkeys(PERCENTAGES, -10)),
    EffectKind.COLLAPSED_LUNG: Handicap(changes={Stat.T: -1}),
    EffectKind.PARALYSED: Handicap(caps={Stat.M: 1}),
    EffectKind.MIGRAINE_ATTACK: Handicap(changes=dict.fromkeys(PERCENTAGES, -5)),
    EffectKind.GROGGY: Handicap(changes=ALL_DOWN_A_STEP),
}
# For an arm, then for a leg.
_OF_A_LIMB = {
    EffectKind.LOCKING: (NO_HANDICAP, NO_HANDICAP),
    EffectKind.STIFF: (_on_an_arm(-10), Handicap(changes={Stat.M: -1, Stat.I: -10}, floors={Stat.M: 2})),
    EffectKind.DISABLED: (_on_an_arm(-20), Handicap(changes={Stat.M: -2, Stat.I: -20}, floors={Stat.M: 1})),
    EffectKind.USELESS: (USELESS_LIMB, USELESS_LIMB),
    EffectKind.MISSING: (Handicap(limb="missing"), Handicap(limb="missing")),
    EffectKind.OLD_BREAK: (NO_HANDICAP, NO_HANDICAP),
    EffectKind.LOCKED: (_on_an_arm(-10), Handicap(changes={Stat.M: -1, Stat.I: -10})),
}

LIMB_EFFECTS = frozenset(_OF_A_LIMB)
PASSING_EFFECTS = (EffectKind.MIGRAINE_ATTACK, EffectKind.GROGGY, EffectKind.LOCKED)
LASTING_EFFECTS = tuple(kind for kind in EffectKind if kind not in (*PASSING_EFFECTS, EffectKind.CUSTOM))
# These stack. A character has at most one of any other kind at each location.
CUMULATIVE_EFFECTS = frozenset({
    EffectKind.CLOT, EffectKind.LOST_EYE, EffectKind.BRAIN_DAMAGE, EffectKind.COLLAPSED_LUNG, EffectKind.STIFF,
    EffectKind.DISABLED,
})  # fmt: skip


def handicap_of(kind: EffectKind, location: Location | None) -> Handicap:
    """The handicap of this kind of effect. Not for `CUSTOM`, where each effect has its own changes."""
    if kind in _OF_A_LIMB:
        arm, leg = _OF_A_LIMB[kind]
        return leg if location in LEGS else arm
    return _OF_THE_WHOLE_BODY[kind]
