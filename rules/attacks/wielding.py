"""What a weapon does in one character's hands, given their arms and skills."""

from enum import StrEnum

from rules.body import ARMS
from rules.campaign.character import Character
from rules.campaign.current import current, current_or_none, unusable_limbs
from rules.campaign.equipment import MAX_WEAPONS, Weapon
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


def take_in_hand(character: Character, weapon: Weapon) -> None:
    """Move the weapon to the front of their list, adding it if it is new."""
    if weapon == character.in_hand:
        return
    others = [each for each in character.weapons or [character.in_hand] if each != weapon]
    if len(others) >= MAX_WEAPONS:
        raise Refusal(f"{{}} has {MAX_WEAPONS} weapons, the most. `/character edit` changes them.", character.name)
    character.weapons = (weapon, *others)


def cannot_wield(character: Character) -> str | None:
    """Why they cannot use the weapon in hand, as words to follow their name. None if they can."""
    row, bad_arms = row_of(character.in_hand), unusable_limbs(character).keys() & ARMS
    if len(bad_arms) == len(ARMS) and row.reach is not Reach.NATURAL:
        return "has no arm to use, which leaves only natural weapons, such as `weapon:bite`"
    if bad_arms and row.both_arms:
        return f"has lost the use of an arm, and the {character.in_hand.name} takes both. Choose another `weapon`"
    return None


def usable_weapon(character: Character) -> Weapon:
    """For someone with a bad arm: the first of their weapons that takes only one, or else their fists."""
    return next((each for each in character.weapons if not row_of(each).both_arms), Weapon("fists"))


def stat_to_hit(character: Character) -> Stat:
    return Stat.BS if row_of(character.in_hand).is_missile else Stat.WS


def stats_needed(character: Character) -> tuple[Stat, ...]:
    """The characteristics that an attack with the weapon in hand rolls on."""
    has_own_strength = row_of(character.in_hand).strength is not None
    return (stat_to_hit(character),) if has_own_strength else (stat_to_hit(character), Stat.S)


def modifiers_to_hit(character: Character, at: Range | None) -> tuple[Modifier, ...]:
    row = _row_with_skills(character)
    found = [Modifier(character.in_hand.name, row.to_hit), *_wrong_hand(character)]
    if row.is_missile and Skill.MARKSMANSHIP in character.skills:
        found.append(_MARKSMANSHIP)
    if at:
        found.append(Modifier(f"{at} range", RANGES[at][0]))
    return _without_zeros(found)


def modifiers_to_parry(character: Character) -> tuple[Modifier, ...] | None:
    """The modifiers to a parry with the weapon in hand, or None if it cannot parry."""
    parry = row_of(character.in_hand).parry
    if parry is None or cannot_wield(character):
        return None
    return _without_zeros([Modifier(character.in_hand.name, parry), *_wrong_hand(character)])


def strike_of(attacker: Character, at: Range | None = None) -> Strike:
    """A blow with the weapon in hand."""
    row, stat = _row_with_skills(attacker), stat_to_hit(attacker)
    bonuses = [Modifier("weapon", row.damage + attacker.in_hand.bonus)]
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
    return Strike(
        attacker=attacker.name,
        strength=current(attacker, Stat.S),
        bonuses=_without_zeros([Modifier("", bonus)]),
        target=current_or_none(attacker, Stat.WS),
        visibility=attacker.visibility,
    )


def _row_with_skills(character: Character) -> WeaponRow:
    row = row_of(character.in_hand)
    brawls = row.reach is Reach.FISTS and Skill.STREET_FIGHTER in character.skills
    return row._replace(to_hit=0, damage=0) if brawls else row


def _wrong_hand(character: Character) -> list[Modifier]:
    in_a_hand = row_of(character.in_hand).reach in (Reach.HELD, Reach.FISTS)
    return [_WRONG_HAND] if in_a_hand and character.sword_arm in unusable_limbs(character) else []


def _without_zeros(modifiers: list[Modifier]) -> tuple[Modifier, ...]:
    return tuple(each for each in modifiers if each.value)
