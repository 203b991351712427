"""Blows and lost W, up to the critical that the GM then looks up."""

from rules.body import Location, location_of, reversed_digits
from rules.campaign.character import Character
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.current import current
from rules.dice import D100, Roll
from rules.events import Blow, Change, Damaged, Located
from rules.injuries.shock import suffer_shock
from rules.profile import Stat
from rules.scene import Scene
from rules.wounds import settle, wound


def damage(
    scene: Scene, victim: Character, loss: int, location: Location | None = None, shock_roll: int | None = None
) -> None:
    """Lose exactly this many W."""
    victim.require_alive()
    if location is None and victim.distributed:
        location = _locate(scene, victim, None)
    _land(scene, victim, None, loss, location, shock_roll)


def hit(
    scene: Scene,
    victim: Character,
    rolled_damage: int,
    armour: int = 0,
    location: Location | None = None,
    attack_roll: int | None = None,
    shock_roll: int | None = None,
) -> None:
    """Take a blow, less Toughness and armour."""
    victim.require_alive()
    toughness = current(victim, Stat.T) if scene.campaign.settings.toughness == "on" else None
    loss = max(0, rolled_damage - (toughness or 0) - armour)
    location = location or _locate(scene, victim, attack_roll)
    _land(scene, victim, Blow(rolled_damage, toughness, armour), loss, location, shock_roll)


def _locate(scene: Scene, victim: Character, attack_roll: int | None) -> Location:
    if attack_roll is None:
        roll = scene.d100()
        number = roll.total
    else:
        # The attack was settled elsewhere, so this is no roll of ours.
        roll = Roll(D100, (attack_roll,), attack_roll, typed=True)
        number = reversed_digits(attack_roll)
    location = location_of(number)
    scene.record(victim, Located(location, roll, number))
    return location


def _land(
    scene: Scene, victim: Character, blow: Blow | None, loss: int, location: Location | None, shock_roll: int | None
) -> None:
    pool = victim.pool_at(location)
    before = pool.wounds
    if loss <= 0:
        unchanged = Change(pool.location, before, before, victim.maximum(pool))
        scene.record(victim, Damaged(location, blow, 0, unchanged, 0))
        return
    critical = max(0, loss - before)
    scene.record(victim, Damaged(location, blow, loss, wound(victim, pool, loss), critical))
    if critical:
        victim.add(UnnamedCritical(id=scene.campaign.new_id(), starts=scene.now, location=location, critical=critical))
    suffer_shock(scene, victim, loss, before, shock_roll)
    settle(scene, victim)
