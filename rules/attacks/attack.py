"""One attack: who may make it, and its roll to hit."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from rules.attacks.counts import attacks_left, cost_in_attacks
from rules.attacks.defences import land, receive_melee_hit
from rules.attacks.wielding import (
    Range,
    at_hand,
    can_use,
    cannot_wield,
    is_picked_up,
    modifiers_to_hit,
    stat_to_hit,
    stats_lacking,
    strike_of,
)
from rules.body import ARMS, Location, location_of, reversed_digits
from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.campaign.current import current, require_stat
from rules.campaign.equipment import Weapon
from rules.campaign.handicaps import Restraint
from rules.campaign.strikes import PendingHit
from rules.checks import discretion, roll_test
from rules.errors import Refusal
from rules.events import Attacked, Modifier, Purpose
from rules.profile import Skill, Stat
from rules.scene import Scene
from rules.tables.weapons import row_of

CHARGING, STUNNING = Modifier("charge", 10), Modifier("to stun", -20)
AIMING = {each: Modifier("aimed", -20 if each in (Location.HEAD, *ARMS) else -10) for each in Location}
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
    aim: Location | None = None
    charge: bool = False
    # It needs no attack left, and spends none.
    free: bool = False


_NO_OPTIONS = Manner()


def cannot_attack(campaign: Campaign, attacker: Character, *, free: bool = False) -> str | None:
    """Why they cannot attack now with any weapon, as words to follow their name. None if they can."""
    if attacker.death:
        return "is dead, and cannot attack"
    if attacker.is_away:
        return "is away, and cannot attack"
    if restraint := attacker.restraint:
        return f"{_RESTRAINED[restraint]}, and cannot attack"
    return None if free or attacks_left(campaign, attacker) else "has no attack left in this round"


def could_still_attack(campaign: Campaign, character: Character, *, free: bool = False) -> bool:
    """Whether they could land a plain blow now with some weapon at hand, as far as this view of the campaign shows."""
    if cannot_attack(campaign, character, free=free):
        return False
    usable = (each for each in at_hand(campaign, character) if can_use(character, each))
    return character.masked or any(_number_to_hit(character, each, _NO_OPTIONS) > 0 for each in usable)


def _needs_test(weapon: Weapon, victim: Character) -> bool:
    return row_of(weapon).is_missile or not victim.is_down


def _modifiers(attacker: Character, weapon: Weapon, manner: Manner) -> tuple[Modifier, ...]:
    found = [*modifiers_to_hit(attacker, weapon, manner.range), *discretion(manner.modifier, "modifier")]
    if manner.charge:
        found.append(CHARGING)
    if manner.aim:
        found.append(AIMING[manner.aim])
    if manner.stun and Skill.STRIKE_TO_STUN not in attacker.skills:
        found.append(STUNNING)
    return tuple(found)


def _number_to_hit(attacker: Character, weapon: Weapon, manner: Manner) -> int:
    require_stat(attacker, *stats_lacking(attacker, weapon))
    modifiers = _modifiers(attacker, weapon, manner)
    return current(attacker, stat_to_hit(weapon)) + sum(each.value for each in modifiers)


def _check(campaign: Campaign, attacker: Character, weapon: Weapon, victim: Character, manner: Manner) -> None:
    is_missile = row_of(weapon).is_missile
    if attacker.id == victim.id:
        raise Refusal("{} cannot attack themselves. Name another `target`.", attacker.name)
    victim.require_alive()
    if reason := cannot_attack(campaign, attacker, free=manner.free) or cannot_wield(attacker, weapon):
        raise Refusal(f"{{}} {reason}.", attacker.name)
    if is_missile and (manner.stun or manner.charge):
        act = "Stunning" if manner.stun else "Charging"
        raise Refusal(f"{act} is hand to hand, and the {{}} is a missile weapon.", weapon.name)
    if manner.range and not is_missile:
        raise Refusal("`range` is for a missile, and {} has the {} in hand.", attacker.name, weapon.name)
    if manner.stun and manner.aim:
        raise Refusal("A stun cannot be aimed. Leave out `aim` or `stun`.")
    if _needs_test(weapon, victim) and _number_to_hit(attacker, weapon, manner) <= 0:
        raise Refusal(
            "{} could not hit on any roll, so no attack was spent. Try another weapon, or a plainer blow.",
            attacker.name,
        )
    if row_of(weapon).strength is None:  # Even a blow that needs no test adds S to its damage.
        require_stat(attacker, Stat.S)


def weapons_for(
    campaign: Campaign, attacker: Character, victim: Character, manner: Manner = _NO_OPTIONS
) -> Iterator[Weapon]:
    """The weapons at hand with which this attack would not be refused, beginning with the one in hand."""
    for weapon in at_hand(campaign, attacker):
        with suppress(Refusal):
            _check(campaign, attacker, weapon, victim, manner)
            yield weapon


def attack(scene: Scene, attacker: Character, victim: Character, manner: Manner = _NO_OPTIONS) -> None:
    """Make an attack that a person has asked for, with the weapon in hand. Refuses one that cannot be made."""
    _check(scene.campaign, attacker, scene.campaign.in_hand(attacker), victim, manner)
    roll_attack(scene, attacker, victim, manner)


def roll_attack(scene: Scene, attacker: Character, victim: Character, manner: Manner = _NO_OPTIONS) -> None:
    """Roll to hit. A hit deals its damage now, or waits for a defence. Only the victim and the fight change."""
    campaign = scene.campaign
    weapon = campaign.in_hand(attacker)
    strike, test = strike_of(attacker, weapon, manner.range), None
    if _needs_test(weapon, victim):
        modifiers = _modifiers(attacker, weapon, manner)
        test = roll_test(scene, attacker, stat_to_hit(weapon), modifiers, roll=manner.roll, purpose=Purpose.ATTACK)
    if test and not test.passed:
        location = None
    elif manner.stun or manner.aim:
        location = manner.aim or Location.HEAD
    else:
        roll = test.roll if test else scene.d100(manner.roll)
        location = location_of(reversed_digits(roll.total))
    picked_up = is_picked_up(attacker, weapon)
    scene.record(victim, Attacked(attacker.name, weapon, test, location, attacker.visibility, picked_up, manner.free))
    _note_in_fight(campaign, attacker, victim, free=manner.free)
    if not location:
        return
    campaign.begin_fight(is_noticed=not victim.hidden)
    stun_bonus = _STRIKE_TO_STUN_BONUS if Skill.STRIKE_TO_STUN in attacker.skills else 0
    hit = PendingHit(
        id=campaign.new_id(), strike=strike, location=location, stun_bonus=stun_bonus if manner.stun else None
    )
    if row_of(weapon).is_missile:
        land(scene, victim, hit)
    else:
        receive_melee_hit(scene, victim, hit)


def _note_in_fight(campaign: Campaign, attacker: Character, victim: Character, *, free: bool) -> None:
    """Spend the attack, and start reloading or make the two opponents."""
    fighter, row = campaign.enlist(attacker), row_of(campaign.in_hand(attacker))
    if not free:
        fighter.spent_attacks += cost_in_attacks(campaign, attacker, takes_all=row.is_missile)
    if campaign.sits_out(attacker):
        fighter.sits_out = False
    if row.reload:
        fighter.loaded_in = campaign.world.round + row.reload + 1
    if not row.is_missile:
        _set_opponent(campaign, attacker, victim)
        if not opponent_of(campaign, victim):
            _set_opponent(campaign, victim, attacker)


def opponent_of(campaign: Campaign, character: Character) -> Character | None:
    """Their opponent, if that one is standing and does not sit out."""
    opponent = campaign.characters.get(campaign.fighter(character).opponent or 0)
    return opponent if opponent and opponent.is_standing and not campaign.sits_out(opponent) else None


def _set_opponent(campaign: Campaign, character: Character, other: Character) -> None:
    """A foe's opponent is always of the party. Nobody hidden becomes one, since players could notice the effect."""
    if not other.hidden and (other.in_party or character.side is not Side.FOE):
        campaign.enlist(character).opponent = other.id
