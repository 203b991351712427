"""Falls, and the GM's custom effects, such as fire and poison."""

from fractions import Fraction

from rules.campaign.character import Character
from rules.campaign.conditions import Effect
from rules.dice import D6, formula
from rules.errors import Refusal
from rules.events import Fell
from rules.injuries.blows import damage
from rules.profile import MAX_MODIFIER, Skill, Stat
from rules.scene import Scene

MAX_LOSS_DICE, MAX_LOSS_SIDES = 10, 20
MAX_DRAINING_EFFECTS = 5
_ACROBATICS = 2


def fall(scene: Scene, victim: Character, yards: int) -> None:
    """Take the W that a fall costs. Toughness and armour do not help."""
    victim.require_alive()
    landing = Fell(yards, scene.roll(D6), acrobatics=_ACROBATICS if Skill.ACROBATICS in victim.skills else 0)
    scene.record(victim, landing)
    damage(scene, victim, landing.loss)


def check_effect(effect: Effect) -> None:
    """Refuse a custom effect that is invalid, or too costly to simulate."""
    if Stat.W in effect.changes:
        raise Refusal("An effect cannot change W. Use `loses` for W lost each round, or `/gm set` for current W.")
    if any(abs(change) > MAX_MODIFIER for change in effect.changes.values()):
        raise Refusal(f"A change must be within ±{MAX_MODIFIER}.")
    if effect.fatal and not effect.ends:
        raise Refusal("A `fatal` effect kills when it runs out, so give it `rounds`, `minutes`, `hours` or `days`.")
    if not effect.loses:
        return
    loss = formula(effect.loses)
    if len(loss.dice) > MAX_LOSS_DICE or not all(0 < sides <= MAX_LOSS_SIDES for sides in loss.dice):
        raise Refusal(f"`loses` adds up at most {MAX_LOSS_DICE} dice, of at most {MAX_LOSS_SIDES} sides.")
    if loss.highest <= 0:
        raise Refusal("That `loses` could never cost any W. Give a number or dice, such as `1` or `D4`.")
    # Such an effect is simulated round by round, so one that rarely costs W could run for a year of rounds.
    if loss.lowest <= 0 and loss.chance_above(0) < Fraction(1, 10):
        raise Refusal("That `loses` would cost W in fewer than one round in ten. Take less off the dice.")


def check_drains(character: Character) -> None:
    if sum(bool(each.loses) for each in character.effects) > MAX_DRAINING_EFFECTS:
        raise Refusal(f"At most {MAX_DRAINING_EFFECTS} effects can cost one character W each round.")
