"""The order of a round, and the foes' turn in it."""

from collections import Counter
from collections.abc import Iterable

from rules.attacks.attack import attack, cannot_attack
from rules.attacks.wielding import cannot_wield, stats_needed
from rules.campaign.character import Character, Side
from rules.campaign.current import current_or_none
from rules.profile import Stat
from rules.scene import Scene

# The first bounds the work of one turn, and any foes left over attack in another. The second stops foes attacking
# someone with this many injuries, which bounds the size of a saved character.
MAX_ATTACKS_PER_TURN = 400
TARGET_INJURY_LIMIT = 20


def by_initiative(characters: Iterable[Character]) -> list[Character]:
    """The highest current I first, and last those who have none entered. Ties keep their order."""
    return sorted(
        characters, key=lambda each: -1 if (value := current_or_none(each, Stat.I)) is None else value, reverse=True
    )


def takes_the_foes_turn(character: Character) -> bool:
    return character.side is Side.FOE and not character.hidden and not character.owner


def seems_able_to_attack(character: Character) -> bool:
    """Whether they can attack, as far as players know. Players may not know how many attacks a veiled foe has left."""
    if character.veiled:
        return not (character.death or character.restraint or character.took_turn)
    return not cannot_attack(character)


def is_equipped(character: Character) -> bool:
    """Whether they can use the weapon in hand, and have the characteristics for it."""
    return all(stat in character.profile for stat in stats_needed(character)) and not cannot_wield(character)


def is_a_target(character: Character) -> bool:
    """Whether `foes_attack` may choose them as a victim."""
    is_standing = character.in_party and not character.hidden and not character.is_down
    return is_standing and len(character.injuries) < TARGET_INJURY_LIMIT


def foes_attack(scene: Scene) -> list[Character]:
    """Have every foe make its remaining attacks. Returns the foes that were skipped because `is_equipped` is false."""
    campaign = scene.campaign
    standing = {each.id: each for each in campaign.those(is_a_target)}
    foes = campaign.those(lambda each: each.side is Side.FOE and not each.hidden and not each.is_down)
    foes_on = Counter(foe.opponent for foe in foes)
    due, made = by_initiative(each for each in foes if takes_the_foes_turn(each) and not cannot_attack(each)), 0
    for foe in filter(is_equipped, due):
        while standing and made < MAX_ATTACKS_PER_TURN and not cannot_attack(foe):
            victim = standing.get(foe.opponent or 0) or standing[min(standing, key=foes_on.__getitem__)]
            foes_on[foe.opponent] -= 1
            foes_on[victim.id] += 1
            attack(scene, foe, victim)
            made += 1
            if not is_a_target(victim):
                del standing[victim.id]
    for foe in foes:
        foe.took_turn = foe.veiled and bool(cannot_attack(foe) or not is_equipped(foe))
    return [foe for foe in due if not is_equipped(foe)]
