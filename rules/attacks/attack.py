"""One attack: who may make it, and its roll to hit."""

from msgspec import Struct

from rules.attacks.counts import attacks_left, spent_after
from rules.attacks.defences import land, receive_melee_hit
from rules.attacks.wielding import Range, cannot_wield, modifiers_to_hit, stat_to_hit, stats_needed, strike_of
from rules.body import Location, location_of, reversed_digits
from rules.campaign.character import Character, Side
from rules.campaign.current import require_stat
from rules.campaign.handicaps import Restraint
from rules.campaign.strikes import PendingHit
from rules.checks import discretion, roll_test
from rules.errors import Refusal
from rules.events import Attacked, Modifier, Purpose
from rules.profile import Skill
from rules.scene import Scene
from rules.tables.weapons import row_of

_STUNNING = Modifier("to stun", -20)
_STRIKE_TO_STUN_BONUS = 20
_RESTRAINED = {
    Restraint.UNCONSCIOUS: "is unconscious",
    Restraint.HELPLESS: "is helpless",
    Restraint.PARRY: "may only parry",
}


class Manner(Struct, frozen=True):
    """An attack's options. `roll` is a D100 to hit that was rolled at the table."""

    modifier: int = 0
    range: Range | None = None
    stun: bool = False
    roll: int | None = None


_NO_OPTIONS = Manner()


def cannot_attack(attacker: Character) -> str | None:
    """Why they cannot attack now with any weapon, as words to follow their name. None if they can."""
    if attacker.death:
        return "is dead, and cannot attack"
    if restraint := attacker.restraint:
        return f"{_RESTRAINED[restraint]}, and cannot attack"
    return None if attacks_left(attacker) else "has no attack left in this round"


def attack(scene: Scene, attacker: Character, victim: Character, manner: Manner = _NO_OPTIONS) -> None:
    """Attack with the weapon in hand. A hit deals its damage now, or waits in `victim.hits` for a defence."""
    is_missile = row_of(attacker.in_hand).is_missile
    _require_possible(attacker, victim, manner, is_missile=is_missile)
    needs_test = is_missile or not victim.is_down
    if needs_test:
        require_stat(attacker, *stats_needed(attacker))
    strike, test = strike_of(attacker, manner.range), None
    is_stunner = Skill.STRIKE_TO_STUN in attacker.skills
    if needs_test:
        modifiers = modifiers_to_hit(attacker, manner.range) + discretion(manner.modifier, "modifier")
        modifiers += (_STUNNING,) if manner.stun and not is_stunner else ()
        test = roll_test(scene, attacker, stat_to_hit(attacker), modifiers, roll=manner.roll, purpose=Purpose.ATTACK)
    if test and not test.passed:
        location = None
    elif manner.stun:
        location = Location.HEAD
    else:
        roll = test.roll if test else scene.d100(manner.roll)
        location = location_of(reversed_digits(roll.total))
    scene.record(victim, Attacked(attacker.name, attacker.in_hand, test, location, attacker.visibility))
    attacker.spent_attacks = spent_after(attacker, takes_all=is_missile)
    _set_opponent(attacker, victim)
    _set_opponent(victim, attacker)
    if location:
        stun_bonus = (_STRIKE_TO_STUN_BONUS if is_stunner else 0) if manner.stun else None
        hit = PendingHit(id=scene.campaign.new_id(), strike=strike, location=location, stun_bonus=stun_bonus)
        if is_missile:
            land(scene, victim, hit)
        else:
            receive_melee_hit(scene, victim, hit)


def _require_possible(attacker: Character, victim: Character, manner: Manner, *, is_missile: bool) -> None:
    if attacker.id == victim.id:
        raise Refusal("{} cannot attack themselves. Name another `target`.", attacker.name)
    victim.require_alive()
    if reason := cannot_attack(attacker) or cannot_wield(attacker):
        raise Refusal(f"{{}} {reason}.", attacker.name)
    if manner.stun and is_missile:
        raise Refusal("Stunning is hand to hand, and the {} is a missile weapon.", attacker.in_hand.name)
    if manner.range and not is_missile:
        raise Refusal("`range` is for a missile, and {} has the {} in hand.", attacker.name, attacker.in_hand.name)


def _set_opponent(character: Character, other: Character) -> None:
    """Remember who is fighting whom. A foe's opponent must be in the party.

    A hidden character is never recorded as an opponent, since players could notice the effect.
    """
    if not other.hidden and (other.in_party or character.side is not Side.FOE):
        character.opponent = other.id
