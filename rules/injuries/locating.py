"""Finding where a blow lands."""

from rules.body import Location, location_of, reversed_digits
from rules.campaign.character import Character
from rules.dice import D100, Roll
from rules.events import Located
from rules.scene import Scene


def locate(scene: Scene, victim: Character, attack_roll: int | None = None, *, decides: bool = True) -> Location:
    """Find the location by reversing `attack_roll`, or with a fresh D100. See `Scene.roll` for `decides`."""
    if attack_roll is None:
        roll = scene.roll(D100, decides=decides)
        number = roll.total
    else:
        # The table rolled this for the attack, so it does not set `scene.rolled`.
        roll = Roll(D100, (attack_roll,), attack_roll, typed=True)
        number = reversed_digits(attack_roll)
    location = location_of(number)
    scene.record(victim, Located(location, roll, number))
    return location
