"""What a weapon does in one character's hands, given their arms and skills."""

from enum import StrEnum

from msgspec.structs import replace

from rules.body import ARMS, sword_arm
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.current import current, current_or_none, unusable_limbs
from rules.campaign.equipment import FISTS, HAND_WEAPON, Weapon
from rules.campaign.strikes import Strike
from rules.errors import Refusal
from rules.events import Modifier
from rules.profile import Skill, Stat
from rules.tables.weapons import Reach, WeaponRow, row_of


class Range(StrEnum):
    LONG = "long"
    EXTREME = "extreme"


# To hit, then to damage.
RANGES = {Range.LONG: (-10, -1), Range.EXTREME: (-20, -2)}

_WRONG_HAND = Modifier("wrong hand", -10)
_MARKSMANSHIP = Modifier(Skill.MARKSMANSHIP, 10)
_MIGHTY_BLOW = Modifier("Mighty Blow", 1)


def take_in_hand(campaign: Campaign, character: Character, weapon: Weapon) -> None:
    """Hold this weapon until the fight ends. A change of weapon ends any reloading."""
    if weapon != campaign.in_hand(character):
        fighter = campaign.enlist(character)
        fighter.weapon, fighter.loaded_in = None if weapon == character.first_weapon else weapon, 0


def change_weapon(campaign: Campaign, character: Character, weapon: Weapon) -> None:
    """Take another weapon without attacking, which spends nothing."""
    if character.is_down or character.is_away:
        raise Refusal("{} is in no state to change weapons, or is away.", character.name)
    if reason := cannot_wield(character, weapon):
        raise Refusal(f"{{}} {reason}.", character.name)
    if weapon == campaign.in_hand(character):
        raise Refusal("{} has the {} in hand already.", character.name, weapon.name)
    take_in_hand(campaign, character, weapon)


def at_hand(campaign: Campaign, character: Character) -> list[Weapon]:
    """The weapon in hand, the others that they carry, and their fists."""
    return list(dict.fromkeys([campaign.in_hand(character), character.first_weapon, *character.weapons, FISTS]))


def spare_weapons(campaign: Campaign, character: Character) -> list[Weapon]:
    """Those at hand that they could change to."""
    return [each for each in at_hand(campaign, character)[1:] if not cannot_wield(character, each)]


def is_picked_up(character: Character, weapon: Weapon) -> bool:
    is_carried = weapon == character.first_weapon or weapon in character.weapons
    return not is_carried and row_of(weapon).reach in (Reach.HELD, Reach.MISSILE)


def is_reloading(campaign: Campaign, character: Character) -> bool:
    takes_time = row_of(campaign.in_hand(character)).reload > 0  # An edit may have replaced the weapon that shot.
    return takes_time and campaign.world.round < campaign.fighter(character).loaded_in


def cannot_wield(character: Character, weapon: Weapon) -> str | None:
    """Why their arms rule out this weapon, as words to follow their name. None if they do not."""
    row, bad_arms = row_of(weapon), unusable_limbs(character).keys() & ARMS
    if len(bad_arms) == len(ARMS) and row.reach is not Reach.NATURAL:
        return "has no arm to use, which leaves only natural weapons, such as `weapon:bite`"
    if bad_arms and row.both_arms:
        return f"has lost the use of an arm, and the {weapon.name} takes both. Choose another `weapon`"
    return None


def stat_to_hit(weapon: Weapon) -> Stat:
    return Stat.BS if row_of(weapon).is_missile else Stat.WS


def stats_lacking(character: Character, weapon: Weapon) -> list[Stat]:
    """The characteristics that an attack with this weapon rolls on, and that were never entered."""
    needed = (stat_to_hit(weapon), Stat.S) if row_of(weapon).strength is None else (stat_to_hit(weapon),)
    return [stat for stat in needed if stat not in character.profile]


def can_use(character: Character, weapon: Weapon) -> bool:
    return not stats_lacking(character, weapon) and not cannot_wield(character, weapon)


def modifiers_to_hit(character: Character, weapon: Weapon, at: Range | None) -> tuple[Modifier, ...]:
    row = _row_with_skills(character, weapon)
    found = [Modifier(weapon.name, row.to_hit), *_wrong_hand(character, weapon)]
    if row.is_missile and Skill.MARKSMANSHIP in character.skills:
        found.append(_MARKSMANSHIP)
    if at:
        found.append(Modifier(f"{at} range", RANGES[at][0]))
    return _without_zeros(found)


def modifiers_to_parry(character: Character, weapon: Weapon) -> tuple[Modifier, ...] | None:
    """None if they cannot parry with this weapon."""
    parry = row_of(weapon).parry
    if parry is None or cannot_wield(character, weapon):
        return None
    return _without_zeros([Modifier(weapon.name, parry), *_wrong_hand(character, weapon)])


def strike_of(attacker: Character, weapon: Weapon, at: Range | None = None) -> Strike:
    row, stat = _row_with_skills(attacker, weapon), stat_to_hit(weapon)
    bonuses = [Modifier("weapon", row.damage + weapon.bonus)]
    if not row.is_missile and Skill.STRIKE_MIGHTY_BLOW in attacker.skills:
        bonuses.append(_MIGHTY_BLOW)
    if at:
        bonuses.append(Modifier("range", RANGES[at][1]))
    return Strike(
        attacker=attacker.name,
        strength=current(attacker, Stat.S) if row.strength is None else row.strength,
        bonuses=_without_zeros(bonuses),
        tested="BS" if stat is Stat.BS else "WS",
        target=current_or_none(attacker, stat),
        fists=row.reach is Reach.FISTS,
        visibility=attacker.visibility,
    )


def strike_with_bonus(attacker: Character, bonus: int) -> Strike:
    """A blow with a typed damage `bonus`, which replaces those of the weapon and skills."""
    return replace(strike_of(attacker, HAND_WEAPON), bonuses=_without_zeros([Modifier("", bonus)]))


def _row_with_skills(character: Character, weapon: Weapon) -> WeaponRow:
    row = row_of(weapon)
    brawls = row.reach is Reach.FISTS and Skill.STREET_FIGHTER in character.skills
    return row._replace(to_hit=0, damage=0) if brawls else row


def _wrong_hand(character: Character, weapon: Weapon) -> list[Modifier]:
    in_a_hand = row_of(weapon).reach in (Reach.HELD, Reach.FISTS)
    return [_WRONG_HAND] if in_a_hand and sword_arm(character.left_handed) in unusable_limbs(character) else []


def _without_zeros(modifiers: list[Modifier]) -> tuple[Modifier, ...]:
    return tuple(each for each in modifiers if each.value)
