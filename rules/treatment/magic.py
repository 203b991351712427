"""Healing potions and spells."""

from rules.body import Location
from rules.campaign.character import Character, Pool
from rules.campaign.conditions import Coma
from rules.dice import D6, Formula, formula
from rules.errors import Refusal
from rules.events import Source
from rules.injuries.bleeding import open_wounds
from rules.injuries.recording import mend_by_magic
from rules.scene import Scene
from rules.settling import settle
from rules.wounds import heal, mark_treated

POTION, SPELL = formula("2D6"), D6


def can_benefit(character: Character, location: Location | None = None) -> bool:
    if location and not character.lost(character.pool_at(location)):
        return False
    return character.has_lost_wounds and not character.has_clock(Coma)


def drink_potion(scene: Scene, character: Character, amount: Formula | None = None) -> None:
    _restore(scene, character, character.pools, amount=amount or POTION, source=Source.POTION)


def cast_spell(
    scene: Scene, character: Character, location: Location | None = None, amount: Formula | None = None
) -> None:
    drained = [character.pool_at(bleeding.location) for bleeding in open_wounds(character)]
    worst = max(
        character.pools, key=lambda pool: (character.lost(pool) > 0, pool in drained, character.severity_of(pool))
    )
    pool = character.pool_at(location) if location else worst
    _restore(scene, character, [pool], amount=amount or SPELL, source=Source.SPELL)


def _restore(scene: Scene, character: Character, pools: list[Pool], amount: Formula, source: Source) -> None:
    character.require_alive()
    if character.has_clock(Coma):
        raise Refusal(f"{{}} is in a coma, where no {source} can help.", character.name)
    if amount.highest <= 0:
        raise Refusal("That amount could restore nothing. `/damage` takes W away.")
    hurt = [pool for pool in pools if character.lost(pool)]
    if not hurt:
        there = " there" if can_benefit(character) else ""
        raise Refusal(f"{{}} has lost no W{there}. Keep the {source}.", character.name)
    roll = scene.roll(amount)
    for pool in hurt:
        heal(scene, character, pool, amount=max(0, roll.total), source=source, roll=roll)
        if roll.total > 0:
            mark_treated(character, pool)
            mend_by_magic(scene, character, character.injuries_in(pool))
    settle(scene, character)
