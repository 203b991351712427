"""What follows a hit: the victim's parry or dodge, and then the damage or the stun."""

from typing import NamedTuple

from rules.attacks.counts import cost_in_attacks
from rules.attacks.wielding import modifiers_to_parry
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.current import attacks_per_round, current
from rules.campaign.handicaps import Restraint
from rules.campaign.strikes import MAX_WAITING_HITS, PendingHit
from rules.checks import roll_test, trigger_lasting_effects
from rules.dice import D6
from rules.errors import Refusal
from rules.events import Blow, Defence, Defended, Modifier, Overwhelmed, Purpose, StunRolled
from rules.injuries.blows import blow_at_each_location, holds_shield, lose_wounds, roll_damage
from rules.injuries.shock import knock_out
from rules.profile import Skill, Stat
from rules.scene import Scene
from rules.wounds import drop_waiting_hits

STUN_PER_WOUND = 5

_SHIELD = Modifier("shield", 20)


class DefenceOption(NamedTuple):
    """An available defence. `chance` is a percentage, and `cost` is the attacks that it spends."""

    stat: Stat
    modifiers: tuple[Modifier, ...]
    chance: int
    cost: int


def open_defences(campaign: Campaign, victim: Character) -> dict[Defence, DefenceOption]:
    """The defences that they could use against a hand-to-hand hit now, with some chance of success."""
    if victim.extra or victim.is_down or victim.is_away:
        return {}

    def option(stat: Stat, modifiers: tuple[Modifier, ...], cost: int) -> DefenceOption:
        target = current(victim, stat) + sum(each.value for each in modifiers)
        return DefenceOption(stat, modifiers, chance=max(0, min(100, target)), cost=cost)

    options, used = {}, campaign.fighter(victim).this_round
    if Stat.WS in victim.profile and used.parries < attacks_per_round(victim):
        if (modifiers := modifiers_to_parry(victim, campaign.in_hand(victim))) is not None:
            options[Defence.PARRY] = option(Stat.WS, modifiers, cost_in_attacks(campaign, victim, takes_all=False))
        if holds_shield(campaign, victim):
            options[Defence.SHIELD] = option(Stat.WS, (_SHIELD,), cost_in_attacks(campaign, victim, takes_all=True))
    if Skill.DODGE_BLOW in victim.skills and Stat.I in victim.profile and not used.dodged:
        options[Defence.DODGE] = option(Stat.I, (), cost=0)
    return {defence: option for defence, option in options.items() if option.chance}


def receive_melee_hit(scene: Scene, victim: Character, hit: PendingHit) -> None:
    """Queue the hit if the victim can choose a defence, or else land it. A veiled foe defends automatically."""
    campaign = scene.campaign
    options = open_defences(campaign, victim)
    if victim.veiled and (defence := _veiled_foes_choice(victim, options)):
        _defend(scene, victim, hit, defence, options[defence])
    elif victim.veiled or not options:
        land(scene, victim, hit, doubled=victim.is_down)
    elif len(campaign.fighter(victim).hits) < MAX_WAITING_HITS:
        campaign.enlist(victim).hits.append(hit)
    else:
        land(scene, victim, hit)
        scene.record(victim, Overwhelmed())


def _veiled_foes_choice(victim: Character, options: dict[Defence, DefenceOption]) -> Defence | None:
    if Defence.DODGE in options:
        return Defence.DODGE
    if victim.restraint is not Restraint.PARRY:
        return None
    return max(options, key=lambda each: options[each].chance, default=None)


def answer(scene: Scene, victim: Character, hit: PendingHit, defence: Defence | None) -> None:
    """Resolve a waiting hit with this defence, or with none. If that leaves no defence, the other hits land too."""
    options = open_defences(scene.campaign, victim)
    if defence and defence not in options:
        raise Refusal(f"{{}} can no longer use that defence ({defence}). See the newest card.", victim.name)
    scene.campaign.enlist(victim).hits.remove(hit)
    if defence:
        _defend(scene, victim, hit, defence, options[defence])
    else:
        _take(scene, victim, hit)
    if cannot_choose_defence(scene.campaign, victim):
        land_waiting_hits(scene, victim)


def with_waiting_hits(campaign: Campaign) -> list[Character]:
    victims = (campaign.characters[id] for id, fighter in campaign.fighters.items() if fighter.hits)
    return sorted(victims, key=lambda each: each.ordinal)


def cannot_choose_defence(campaign: Campaign, victim: Character) -> bool:
    return victim.veiled or not open_defences(campaign, victim)


def land_waiting_hits(scene: Scene, victim: Character) -> None:
    """Land every waiting hit, with no defence and no doubling. Those on someone dead or away are dropped."""
    if not victim.is_alive_and_here:
        drop_waiting_hits(scene, victim)
    hits = scene.campaign.fighter(victim).hits
    while hits:
        hit = hits.pop(0)
        with scene.dice_for(victim, f"hit {hit.id}"):
            _take(scene, victim, hit)


def _take(scene: Scene, victim: Character, hit: PendingHit) -> None:
    scene.record(victim, Defended(hit.strike.attacker, hit.location, None, None, hit.strike.visibility))
    land(scene, victim, hit)


def _defend(scene: Scene, victim: Character, hit: PendingHit, defence: Defence, option: DefenceOption) -> None:
    test = roll_test(scene, victim, option.stat, option.modifiers, roll=None, purpose=Purpose.DEFENCE)
    scene.record(victim, Defended(hit.strike.attacker, hit.location, defence, test, hit.strike.visibility))
    fighter = scene.campaign.enlist(victim)
    fighter.spent_attacks += option.cost
    if defence is Defence.DODGE:
        fighter.this_round.dodged = True
    else:
        fighter.this_round.parries += 1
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
