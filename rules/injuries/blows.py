"""Blows: the damage that is rolled, what armour stops, where they land, and the critical that an excess brings."""

from rules.body import ARMS, Location
from rules.campaign.character import Character
from rules.campaign.current import current, unusable_limbs
from rules.checks import take_test
from rules.dice import D6
from rules.errors import Refusal
from rules.events import Blow, Change, Damaged, Purpose, Swung
from rules.injuries.criticals import resolve_critical
from rules.injuries.locating import locate
from rules.injuries.recording import add_critical
from rules.injuries.shock import suffer_shock
from rules.profile import Stat
from rules.scene import Scene
from rules.settling import settle
from rules.wounds import wound

_MOST_THAT_LEATHER_SOFTENS = 3
_MOST_EXTRA_DICE = 100


def roll_damage(scene: Scene, attacker: Character, victim: Character, bonus: int = 0) -> int:
    """D6 + S + the weapon's bonus. A 6 and a passed WS test add another D6, and one more for each further 6."""
    if not attacker.conscious:
        raise Refusal(f"{{}} is {'dead' if attacker.death else 'unconscious'}, and strikes nobody.", attacker.name)
    # The dice would give away a hidden attacker's S and WS.
    scene.secret = attacker.hidden
    strength, faces = current(attacker, Stat.S), [scene.roll(D6).total]
    test = None
    if faces[0] == 6 and Stat.WS in attacker.profile:
        test = take_test(scene, attacker, Stat.WS, purpose=Purpose.ADDITIONAL_DAMAGE, patient=victim)
        while test.passed and faces[-1] == 6 and len(faces) <= _MOST_EXTRA_DICE:
            faces.append(scene.roll(D6).total)
    swing = Swung(faces=tuple(faces), strength=strength, bonus=bonus, test=test)
    scene.record(victim, swing)
    scene.secret = False
    return swing.total


def holds_shield(character: Character) -> bool:
    """Whether they have a shield, and the two good arms that it takes."""
    return character.armour.shield and unusable_limbs(character).keys().isdisjoint(ARMS)


def armour_points(character: Character) -> dict[Location, int]:
    """The armour points at each location, with the shield and without leather."""
    shield = int(holds_shield(character))
    return {location: character.armour.points.get(location, 0) + shield for location in Location}


def damage(
    scene: Scene, victim: Character, loss: int, location: Location | None = None, *, shock_roll: int | None = None
) -> None:
    """Lose exactly this many W."""
    victim.require_alive()
    if location is None and victim.distributed:
        location = locate(scene, victim, decides=loss > 0)
    _land(scene, victim, loss, location=location, blow=None, shock_roll=shock_roll)


def hit(
    scene: Scene,
    victim: Character,
    rolled_damage: int,
    *,
    armour: int | None = None,
    location: Location | None = None,
    attack_roll: int | None = None,
    shock_roll: int | None = None,
) -> None:
    """Take a blow, less Toughness and the armour where it lands. `armour` stands in for all that is worn."""
    victim.require_alive()
    blows = _blow_at_each_location(scene, victim, rolled_damage, armour=armour)
    if location is None:
        losses = {blow.loss for blow in blows.values()}
        # The location matters if it changes the loss, chooses a pool for it, or chooses a critical's table.
        same_anywhere_up_to = 0 if victim.distributed else victim.pools[0].wounds
        decides = len(losses) > 1 or max(losses) > same_anywhere_up_to
        location = locate(scene, victim, attack_roll, decides=decides)
    blow = blows[location]
    _land(scene, victim, blow.loss, location=location, blow=blow, shock_roll=shock_roll)


def _blow_at_each_location(scene: Scene, victim: Character, rolled: int, armour: int | None) -> dict[Location, Blow]:
    toughness = current(victim, Stat.T) if scene.campaign.settings.toughness == "on" else None
    if armour is not None:
        return dict.fromkeys(Location, Blow(rolled, toughness, armour))
    blows = {location: Blow(rolled, toughness, points) for location, points in armour_points(victim).items()}
    for location in victim.armour.leather:
        blows[location].leather = 0 < blows[location].loss <= _MOST_THAT_LEATHER_SOFTENS
    return blows


def _land(
    scene: Scene, victim: Character, loss: int, *, location: Location | None, blow: Blow | None, shock_roll: int | None
) -> None:
    pool = victim.pool_at(location)
    before, excess = pool.wounds, max(0, loss - pool.wounds)
    if loss:
        change = wound(victim, pool, loss)
    else:
        change = Change(pool.location, before, after=before, maximum=victim.maximum(pool))
    scene.record(victim, Damaged(location=location, blow=blow, loss=loss, change=change, critical=excess))
    if not loss:
        return
    critical = add_critical(scene, victim, excess, location=location) if excess else None
    suffer_shock(scene, victim, loss, pool_before=before, roll=shock_roll)
    if critical and scene.campaign.settings.criticals == "roll":
        resolve_critical(scene, victim, critical, sudden_death=victim.extra)
    settle(scene, victim)
