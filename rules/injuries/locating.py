"""Finding where a blow lands."""

from rules.body import Location, location_of, reversed_digits
from rules.campaign.character import Character
from rules.dice import D100, Roll
from rules.events import Located
from rules.scene import Scene


def locate(scene: Scene, victim: Character, attack_roll: int | None = None, *, decides: bool = True) -> Location:
    """Reverse the attack's roll, or throw a fresh D100. Unless it `decides` something, that counts as no roll."""
    if attack_roll is None:
        roll = scene.roll(D100, decides=decides)
        number = roll.total
    else:
        # The attack was settled elsewhere, so this is no roll of ours.
        roll = Roll(D100, (attack_roll,), attack_roll, typed=True)
        number = reversed_digits(attack_roll)
    location = location_of(number)
    scene.record(victim, Located(location, roll, number))
    return location
