"""What follows a hit: the victim's parry or dodge, and then the damage or the stun."""

from typing import NamedTuple

from rules.attacks.counts import spent_after
from rules.attacks.wielding import modifiers_to_parry
from rules.campaign.character import Character
from rules.campaign.current import attacks_per_round, current
from rules.campaign.handicaps import Restraint
from rules.campaign.strikes import MAX_WAITING_HITS, PendingHit
from rules.checks import roll_test, trigger_lasting_effects
from rules.dice import D6
from rules.errors import Refusal
from rules.events import Blow, Defence, Defended, Modifier, Purpose, StunRolled
from rules.injuries.blows import blow_at_each_location, holds_shield, lose_wounds, roll_damage
from rules.injuries.shock import knock_out
from rules.profile import Skill, Stat
from rules.scene import Scene

STUN_PER_WOUND = 5

_SHIELD = Modifier("shield", 20)


class DefenceOption(NamedTuple):
    """An available defence. `chance` is a percentage, and `cost` is what it adds to `spent_attacks`."""

    stat: Stat
    modifiers: tuple[Modifier, ...]
    chance: int
    cost: int


def open_defences(victim: Character) -> dict[Defence, DefenceOption]:
    """The defences that they could use against a hand-to-hand hit now."""
    if victim.extra or victim.is_down:
        return {}

    def option(stat: Stat, modifiers: tuple[Modifier, ...], count: int) -> DefenceOption:
        target = current(victim, stat) + sum(each.value for each in modifiers)
        return DefenceOption(stat, modifiers, chance=max(0, min(100, target)), cost=count - victim.spent_attacks)

    options = {}
    if Stat.WS in victim.profile and victim.parries < attacks_per_round(victim):
        if (modifiers := modifiers_to_parry(victim)) is not None:
            options[Defence.PARRY] = option(Stat.WS, modifiers, spent_after(victim, takes_all=False))
        if holds_shield(victim):
            options[Defence.SHIELD] = option(Stat.WS, (_SHIELD,), spent_after(victim, takes_all=True))
    if Skill.DODGE_BLOW in victim.skills and Stat.I in victim.profile and not victim.dodged:
        options[Defence.DODGE] = option(Stat.I, (), victim.spent_attacks)
    return options


def receive_melee_hit(scene: Scene, victim: Character, hit: PendingHit) -> None:
    """Queue the hit if the victim can choose a defence, or else land it. A veiled foe defends automatically."""
    options = open_defences(victim)
    if victim.veiled and (defence := _veiled_foes_choice(victim, options)):
        _defend(scene, victim, hit, defence, options[defence])
    elif options and not victim.veiled and len(victim.hits) < MAX_WAITING_HITS:
        victim.hits.append(hit)
    else:
        land(scene, victim, hit, doubled=victim.is_down)


def _veiled_foes_choice(victim: Character, options: dict[Defence, DefenceOption]) -> Defence | None:
    if Defence.DODGE in options:
        return Defence.DODGE
    if victim.restraint is not Restraint.PARRY:
        return None
    return max(options, key=lambda each: options[each].chance, default=None)


def answer(scene: Scene, victim: Character, hit: PendingHit, defence: Defence | None) -> None:
    """Resolve a waiting hit with this defence, or with none. If that leaves no defence, the other hits land too."""
    options = open_defences(victim)
    if defence and defence not in options:
        raise Refusal(f"{{}} can no longer use that defence ({defence}). See the newest card.", victim.name)
    victim.hits.remove(hit)
    if defence:
        _defend(scene, victim, hit, defence, options[defence])
    else:
        _take(scene, victim, hit)
    land_indefensible_hits(scene, victim)


def has_indefensible_hits(victim: Character) -> bool:
    return bool(victim.hits) and (victim.veiled or not open_defences(victim))


def land_indefensible_hits(scene: Scene, victim: Character) -> None:
    if has_indefensible_hits(victim):
        land_waiting_hits(scene, victim)


def land_waiting_hits(scene: Scene, victim: Character) -> None:
    """Land every waiting hit, with no defence and no doubling. If the victim dies, `kill` drops the rest."""
    while victim.hits:
        hit = victim.hits.pop(0)
        with scene.dice_for(victim, f"hit {hit.id}"):
            _take(scene, victim, hit)


def _take(scene: Scene, victim: Character, hit: PendingHit) -> None:
    scene.record(victim, Defended(hit.strike.attacker, hit.location, None, None, hit.strike.visibility))
    land(scene, victim, hit)


def _defend(scene: Scene, victim: Character, hit: PendingHit, defence: Defence, option: DefenceOption) -> None:
    test = roll_test(scene, victim, option.stat, option.modifiers, roll=None, purpose=Purpose.DEFENCE)
    scene.record(victim, Defended(hit.strike.attacker, hit.location, defence, test, hit.strike.visibility))
    victim.spent_attacks += option.cost
    if defence is Defence.DODGE:
        victim.dodged = True
    else:
        victim.parries += 1
    trigger_lasting_effects(scene, victim, option.stat, margin=test.margin)
    if not (defence is Defence.DODGE and test.passed):
        land(scene, victim, hit, parried=test.passed)


def land(scene: Scene, victim: Character, hit: PendingHit, *, parried: bool = False, doubled: bool = False) -> None:
    """Roll a hit's damage, and apply it as W lost or as a chance to stun."""
    rolled = roll_damage(scene, hit.strike, victim)
    blow = blow_at_each_location(scene, victim, rolled, fists=hit.strike.fists)[hit.location]
    blow.parried, blow.doubled = scene.roll(D6) if parried else None, doubled
    if hit.stun_bonus is None:
        lose_wounds(scene, victim, blow.loss, location=hit.location, blow=blow, resolve_at_once=victim.is_hostile_extra)
    else:
        _stun(scene, victim, blow, hit.stun_bonus)


def _stun(scene: Scene, victim: Character, blow: Blow, bonus: int) -> None:
    chance = min(100, STUN_PER_WOUND * blow.loss + bonus)
    attempt = StunRolled(blow, bonus, chance, scene.d100() if chance else None)
    scene.record(victim, attempt)
    if attempt.stuns:
        knock_out(scene, victim)
