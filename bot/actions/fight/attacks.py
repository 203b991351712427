"""The fight's card, attacks and defences."""

from msgspec.structs import replace

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import alive_and_here, find, nobody_of_theirs, own_characters
from bot.actions.core.naming import matching
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.fight.attack_form import attack_form
from bot.cards.fight.attacks import attack_cards
from bot.cards.fight.controls import add_fight_controls
from bot.cards.fight.rounds import fight_card
from bot.cards.overview.party import NOBODY_YET
from bot.cards.wording.weapons import weapon_words
from bot.orders.fight import Attack, Defend, FoesAttack, OpenAttackForm, ShowFight, TapFoe
from bot.parsing.names import fold
from bot.parsing.weapons import read_weapons
from rules.attacks import defences
from rules.attacks.attack import Manner, attack, cannot_attack
from rules.attacks.foes import by_initiative, foes_attack
from rules.attacks.wielding import cannot_wield, stats_needed, take_in_hand, usable_weapon
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Weapon
from rules.errors import Refusal
from rules.tables.weapons import WEAPONS

_MOST_REASONS = 10


def with_fight_controls(cards: list[Card], context: Context) -> list[Card]:
    """Once anyone has attacked, the public card of every change has the fight's buttons, until the fight ends."""
    campaign = context.hosted.campaign
    newest = next((card for card in reversed(cards) if not card.private), None)
    if not newest or not (newest.is_fight_card or context.acted):
        return cards
    is_question = any(control.replaces for control in newest.controls)
    is_under_way = any(each.opponent or each.hits for each in context.hosted.view.characters.values())
    if newest.is_fight_card or (is_under_way and not is_question):
        return [*cards, *add_fight_controls(newest, campaign)]
    return cards


@run_action.register
async def show_fight(order: ShowFight, context: Context) -> list[Card]:
    in_view = list(context.hosted.view.characters.values())
    if not in_view:
        return [Card("", [NOBODY_YET], private=True)]
    return [fight_card(context.hosted.campaign, [], in_view)]


def _require_this_round(context: Context, since: int | None) -> None:
    if since not in (None, context.callers_view.now):
        raise Refusal("That card is from an earlier round. Use the newest card, or type `/fight`.")


def is_able_to_attack(context: Context, character: Character) -> bool:
    return context.controls(character) and alive_and_here(context, character) and not cannot_attack(character)


def can_be_attacked(context: Context, character: Character) -> bool:
    return alive_and_here(context, character) and (context.is_gm or character.side is Side.FOE)


@run_action.register
async def make_attack(order: Attack, context: Context) -> list[Card]:
    _require_this_round(context, order.since)
    target = find(context, order, "target", fits=can_be_attacked)
    if target.side is not Side.FOE and not context.is_gm:
        raise Refusal("{} is not a foe. A player attacks only foes, and the GM anyone.", target.name)
    target.require_alive()
    attacker = _attacker(replace(order, target=target.id), context, target)
    if order.weapon:
        take_in_hand(attacker, _weapon(attacker, order.weapon))
    # Discord shows a command's options beside its first answer.
    context.options_are_secret |= attacker.veiled and bool(order.weapon or order.roll)
    attack(context.scene, attacker, target, Manner(order.modifier, order.range, order.stun, order.roll))
    if target.injuries:
        context.require_room(target)
    return await context.commit(*_cards(context))


def _attacker(order: Attack, context: Context, target: Character) -> Character:
    """The named attacker, or an opponent of the target who can attack.

    If none can, any living character will do, so that the rule can explain its refusal.
    """

    def could(context: Context, each: Character) -> bool:
        return each.id != target.id and context.controls(each) and alive_and_here(context, each)

    def fits(context: Context, each: Character) -> bool:
        is_opposed = not context.is_gm or each.side is not target.side
        return could(context, each) and is_opposed and is_able_to_attack(context, each)

    nobody = nobody_of_theirs(context, "is alive and here to attack")
    attacker = find(context, order, "attacker", fits=fits, otherwise=could, nobody=nobody)
    context.require_control(attacker)
    return attacker


def _weapon(attacker: Character, typed: str) -> Weapon:
    """Match, in this order: a carried weapon's full name, a weapon of the tables, part of a carried weapon's name."""
    theirs = {each: weapon_words(each) for each in attacker.weapons}
    found = [each for each, words in theirs.items() if fold(typed) == fold(words) or fold(typed) == fold(each.name)]
    if not found and fold(typed) not in WEAPONS:
        found = matching(typed, theirs)
    if not found:
        read = read_weapons(typed)
        # Prefer the carried weapon of that kind, so that `longsword` finds their `sword +1`.
        found = [next((own for own in theirs if Weapon(own.name) == each), each) for each in read]
    if len({each.name for each in found}) != 1:
        raise Refusal("“{}” is not one weapon. Name one, or `fists` for none.", text.clip(typed, 60))
    return found[0]


def suggest_weapons(context: Context, attacker: str, typed: str) -> list[str]:
    """For autocomplete: the weapons of the named attacker, or of the caller's own characters, and then the tables'."""
    usable = {each.id: each.name for each in context.callers_view.characters.values() if context.controls(each)}
    meant = [context.callers_view.characters[id] for id in matching(attacker, usable)] or own_characters(context)
    names = [*(weapon_words(weapon) for each in meant for weapon in each.weapons), *WEAPONS]
    return [name for name in dict.fromkeys(names) if fold(typed) in fold(name)]


def _cards(context: Context, title: str = "") -> list[Card]:
    """The cards for the scene's attacks. The public one pings the player of each victim who has a new hit to answer."""
    campaign, before = context.draft.as_it_stands(), context.hosted.campaign.characters
    cards = attack_cards(campaign, context.scene.log, title)
    victims = campaign.those(lambda each: each.owner and any(hit not in before[each.id].hits for hit in each.hits))
    if victims:
        players = context.server.discord_ids()
        cards[-1].pings = tuple(players[each.owner] for each in victims if each.owner in players)
    return cards


@run_action.register
async def tap_foe(order: TapFoe, context: Context) -> list[Card]:
    _require_this_round(context, order.since)
    if not context.is_gm and len(able := _attackers(context, but=order.target)) < 2:
        if able and cannot_wield(able[0]):
            return [_form(context, _target(order, context), weapon=usable_weapon(able[0]).name)]
        return await make_attack(Attack(order.target, able[0].id if able else None), context)
    # If only this foe has an attack left, the GM can still make that one.
    return [_form(context, _target(order, context) if _attackers(context, but=order.target) else None)]


def _target(order: TapFoe, context: Context) -> Character:
    target = find(context, order, "target", fits=can_be_attacked)
    target.require_alive()
    return context.callers_view.characters[target.id]


@run_action.register
async def open_attack_form(order: OpenAttackForm, context: Context) -> list[Card]:
    _require_this_round(context, order.since)
    return [_form(context, None)]


def _attackers(context: Context, but: int | None) -> list[Character]:
    return context.callers_view.those(lambda each: each.id != but and is_able_to_attack(context, each))


def _form(context: Context, target: Character | None, weapon: str = "") -> Card:
    """The form, opened on the likeliest attacker and target."""
    attackers = by_initiative(_attackers(context, but=target.id if target else None))
    if not attackers:
        raise Refusal(nobody_of_theirs(context, "can attack in this round. `/fight` shows why"))
    # The GM most often acts for the party's NPCs, since players and **Foes attack** see to the rest.
    attackers.sort(key=lambda each: (each.hidden, bool(target) and each.side is Side.FOE, bool(each.owner)))
    first = attackers[0]
    targets = context.callers_view.those(lambda each: can_be_attacked(context, each))
    wanted = target.id if target else first.opponent
    targets.sort(key=lambda each: (each.id != wanted, each.side is first.side, each.hidden))
    if not targets:
        raise Refusal("No foe is left to attack.")
    return attack_form(attackers, targets, weapon, since=context.callers_view.now)


@run_action.register
async def let_foes_attack(order: FoesAttack, context: Context) -> list[Card]:
    context.require_gm("have the foes attack")
    _require_this_round(context, order.since)
    passed_over = foes_attack(context.scene)
    reasons = [f"{text.name(each)} {_why_no_attack(each)}." for each in passed_over[:_MOST_REASONS]]
    reasons += text.and_more(len(passed_over) - len(reasons))
    note = Card("", ["These foes made no attack:", *reasons], private=True)
    if context.scene.log:
        return [*await context.commit(*_cards(context, "The foes attack")), *([note] if passed_over else [])]
    if passed_over:
        return [replace(note, refusal=True)]
    raise Refusal("No foe has an attack left, or anyone standing to make it on. **Next round** moves on.")


def _why_no_attack(foe: Character) -> str:
    if lacking := [stat for stat in stats_needed(foe) if stat not in foe.profile]:
        return f"has no {' or '.join(lacking)} entered. `/character edit` takes a `profile` for one or a range"
    return str(cannot_wield(foe))


@run_action.register
async def defend(order: Defend, context: Context) -> list[Card]:
    victim = find(context, order, "victim")
    context.require_control(victim)
    hit = next((each for each in victim.hits if each.id == order.hit), None)
    if not hit:
        raise Refusal("That hit is no longer waiting. See the newest card, or type `/fight`.")
    defences.answer(context.scene, victim, hit, order.defence)
    return await context.commit(*_cards(context))
