"""The foes' turn: who attacks whom, and who is passed over."""

from collections import Counter
from enum import Enum, auto

from rules.attacks.attack import cannot_attack, opponent_of, roll_attack
from rules.attacks.wielding import can_use, is_reloading, take_in_hand
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.current import by_initiative
from rules.campaign.equipment import HAND_WEAPON, Weapon
from rules.scene import Scene
from rules.tables.weapons import row_of

# The first bounds the work of one turn, and any foes left over attack in another. The second stops foes attacking
# someone with this many injuries, which bounds the size of a saved character.
MAX_ATTACKS_PER_TURN = 400
TARGET_INJURY_LIMIT = 20


class Hindrance(Enum):
    """Why the foes' turn passes over a foe who has an attack left."""

    SITS_OUT = auto()
    CRITICAL_WAITS = auto()
    RELOADING = auto()
    CANNOT_USE_WEAPON = auto()


# Players cannot see these on a veiled foe, so to them it has simply had its turn.
_VEILED_HINDRANCES = (Hindrance.RELOADING, Hindrance.CANNOT_USE_WEAPON)


def _is_due(campaign: Campaign, character: Character) -> bool:
    return character.is_foe_in_view and not character.owner and not cannot_attack(campaign, character)


def _is_a_target(campaign: Campaign, character: Character) -> bool:
    return character.is_standing and not campaign.sits_out(character) and len(character.injuries) < TARGET_INJURY_LIMIT


def _shoots(campaign: Campaign, character: Character) -> bool:
    return row_of(campaign.in_hand(character)).is_missile


def weapon_for_turn(campaign: Campaign, foe: Character) -> Weapon:
    """The weapon in hand, except that a foe who has an opponent gives up a missile weapon."""
    if _shoots(campaign, foe) and opponent_of(campaign, foe):
        return next((each for each in foe.weapons if not row_of(each).is_missile), HAND_WEAPON)
    return campaign.in_hand(foe)


def hindrance_of(campaign: Campaign, foe: Character) -> Hindrance | None:
    if campaign.sits_out(foe):
        return Hindrance.SITS_OUT
    if foe.all_of(UnnamedCritical):
        return Hindrance.CRITICAL_WAITS
    if is_reloading(campaign, foe) and not opponent_of(campaign, foe):
        return Hindrance.RELOADING
    return None if foe.masked or can_use(foe, weapon_for_turn(campaign, foe)) else Hindrance.CANNOT_USE_WEAPON


def foes_can_attack(campaign: Campaign) -> bool:
    """Whether the foes' turn would make an attack, as far as this view of the campaign shows."""
    everyone = campaign.characters.values()
    has_attacker = any(_is_due(campaign, each) and not hindrance_of(campaign, each) for each in everyone)
    return has_attacker and any(_is_a_target(campaign, each) for each in everyone)


def foes_attack(scene: Scene) -> list[tuple[Character, Hindrance]]:
    """Have every foe make its remaining attacks. Returns those who were passed over, each with the reason."""
    campaign = scene.campaign
    targets = {each.id: each for each in campaign.those(lambda each: _is_a_target(campaign, each))}
    # An attack never changes its attacker, so the foes need not be copied.
    foes = campaign.as_it_stands().those(lambda each: each.is_foe_in_view and not each.is_down)
    foes_on = Counter(campaign.fighter(each).opponent for each in foes if not campaign.sits_out(each))
    passed_over, made = [], 0
    for foe in by_initiative(each for each in foes if _is_due(campaign, each)):
        while not (hindrance := hindrance_of(campaign, foe)):
            if not targets or made == MAX_ATTACKS_PER_TURN or cannot_attack(campaign, foe):
                break
            victim = _attack_once(scene, foe, targets, foes_on)
            made += 1
            if not _is_a_target(campaign, victim):
                del targets[victim.id]
        if hindrance and not cannot_attack(campaign, foe):
            passed_over.append((foe, hindrance))
        if foe.veiled and (hindrance in _VEILED_HINDRANCES or cannot_attack(campaign, foe)):
            campaign.enlist(foe).this_round.took_turn = True
    return passed_over


def _attack_once(
    scene: Scene, foe: Character, targets: dict[int, Character], foes_on: Counter[int | None]
) -> Character:
    """Attack the foe's opponent, or else whoever has the fewest foes on them. Returns the victim."""
    campaign = scene.campaign
    take_in_hand(campaign, foe, weapon_for_turn(campaign, foe))
    opponent, is_melee = campaign.fighter(foe).opponent, not _shoots(campaign, foe)
    victim = targets.get(opponent or 0) or min(
        targets.values(), key=lambda each: (is_melee and _shoots(campaign, each), foes_on[each.id])
    )
    foes_on[opponent] -= 1
    foes_on[victim.id] += 1
    roll_attack(scene, foe, victim)
    return victim
