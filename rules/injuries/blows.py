"""Blows: the damage that is rolled, what armour stops, where they land, and the critical that an excess brings."""

from rules.body import ARMS, Location
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.current import current, unusable_limbs
from rules.campaign.strikes import Strike
from rules.dice import D6, Formula
from rules.errors import Refusal
from rules.events import Blow, Change, Damaged, DamageRolled, DamageThrown, Purpose, Tested
from rules.injuries.criticals import resolve_critical
from rules.injuries.locating import locate
from rules.injuries.recording import add_critical
from rules.injuries.shock import suffer_shock
from rules.profile import Stat
from rules.scene import Scene
from rules.settling import settle
from rules.tables.weapons import row_of
from rules.wounds import wound

_LEATHER_MAX_LOSS = 3
_MAX_EXTRA_DICE = 100


def roll_damage(scene: Scene, strike: Strike, victim: Character) -> int:
    """D6 + S + the bonuses. A 6 and a passed test add another D6, and one more for each further 6."""
    faces, test = [scene.roll(D6).total], None
    if faces[0] == 6 and strike.target is not None:
        test = Tested(
            purpose=Purpose.ADDITIONAL_DAMAGE,
            tester=strike.attacker,
            stat=Stat(strike.tested),
            value=strike.target,
            modifiers=(),
            target=strike.target,
            roll=scene.d100(),
        )
        while test.passed and faces[-1] == 6 and len(faces) <= _MAX_EXTRA_DICE:
            faces.append(scene.roll(D6).total)
    swing = DamageRolled(tuple(faces), strike, test)
    scene.record(victim, swing)
    return swing.total


def throw_damage(scene: Scene, dice: Formula, victim: Character) -> int:
    if dice.highest < 0:
        raise Refusal("Damage cannot be below 0. `/heal` restores W.")
    roll = scene.roll(dice)
    scene.record(victim, DamageThrown(roll))
    return max(0, roll.total)


def holds_shield(campaign: Campaign, character: Character) -> bool:
    """Whether their shield counts: they are not down, both arms work, and their weapon does not take both."""
    if not character.armour.shield or character.is_down or row_of(campaign.in_hand(character)).both_arms:
        return False
    return unusable_limbs(character).keys().isdisjoint(ARMS)


def armour_points(campaign: Campaign, character: Character) -> dict[Location, int]:
    """The armour points at each location, with the shield and without leather."""
    shield = int(holds_shield(campaign, character))
    return {location: character.armour.points.get(location, 0) + shield for location in Location}


def damage(
    scene: Scene, victim: Character, loss: int, location: Location | None = None, *, shock_roll: int | None = None
) -> None:
    """Lose exactly this many W."""
    victim.require_alive()
    if location is None and victim.distributed:
        location = locate(scene, victim, decides=loss > 0)
    lose_wounds(scene, victim, loss, location=location, shock_roll=shock_roll)


def hit(
    scene: Scene,
    victim: Character,
    rolled_damage: int,
    *,
    armour: int | None = None,
    fists: bool = False,
    location: Location | None = None,
    attack_roll: int | None = None,
    shock_roll: int | None = None,
) -> None:
    """Take a blow, less Toughness and the armour where it lands. If `armour` is given, it replaces all that is worn."""
    victim.require_alive()
    blows = blow_at_each_location(scene, victim, rolled_damage, armour=armour, fists=fists)
    if location is None:
        losses = {blow.loss for blow in blows.values()}
        # The location matters if it changes the loss, chooses a pool for it, or chooses a critical's table.
        # Against a veiled foe it always counts as a roll, or whether a player may undo it would reveal the armour.
        same_anywhere_up_to = 0 if victim.distributed else victim.pools[0].wounds
        decides = len(losses) > 1 or max(losses) > same_anywhere_up_to or victim.veiled
        location = locate(scene, victim, attack_roll, decides=decides)
    blow = blows[location]
    lose_wounds(scene, victim, blow.loss, location=location, blow=blow, shock_roll=shock_roll)


def blow_at_each_location(
    scene: Scene, victim: Character, rolled: int, *, armour: int | None = None, fists: bool = False
) -> dict[Location, Blow]:
    toughness = current(victim, Stat.T) if scene.campaign.settings.toughness == "on" else None
    worn = armour_points(scene.campaign, victim) if armour is None else dict.fromkeys(Location, armour)
    blows = {
        location: Blow(rolled, toughness, 2 * points if fists else points, fists=fists)
        for location, points in worn.items()
    }
    for location in victim.armour.leather if armour is None else ():
        blows[location].leather = 0 < blows[location].loss <= _LEATHER_MAX_LOSS
    return blows


def lose_wounds(
    scene: Scene,
    victim: Character,
    loss: int,
    *,
    location: Location | None,
    blow: Blow | None = None,
    shock_roll: int | None = None,
    resolve_at_once: bool = False,
) -> None:
    """Take the W, with any shock and critical. A critical stays unresolved, unless it is to be rolled at once."""
    scene.campaign.note_harm(victim)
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
    if critical and blow and blow.fists:
        critical.from_fists = True
    elif critical and (resolve_at_once or scene.campaign.settings.criticals == "roll"):
        resolve_critical(scene, victim, critical, sudden_death=victim.extra)
    settle(scene, victim)
