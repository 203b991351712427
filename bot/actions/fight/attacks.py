"""The fight's card, attacks, the foes' turn and defences."""

from msgspec.structs import replace

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import alive_and_here, find, nobody_of_theirs
from bot.actions.fight.weapons import weapon_meant
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.fight.attacks import attack_cards, passed_over_card
from bot.cards.fight.rounds import fight_card
from bot.cards.overview.party import NOBODY_YET
from bot.cards.wording.weapons import weapon_words
from bot.orders.fight import Attack, ChangeWeapon, Defend, FoesAttack, ShowFight
from rules.attacks import defences
from rules.attacks.attack import Manner, attack, could_still_attack
from rules.attacks.foes import foes_attack
from rules.attacks.wielding import change_weapon, take_in_hand
from rules.campaign.character import Character, Side
from rules.errors import Refusal


@run_action.register
async def show_fight(order: ShowFight, context: Context) -> list[Card]:
    view = context.hosted.view
    return [fight_card(view) if view.characters else Card("", [NOBODY_YET], private=True)]


def require_this_round(context: Context, since: int | None) -> None:
    if since not in (None, context.callers_view.now):
        raise Refusal("That card is from an earlier round. Use the newest card, or type `/fight`.")


def is_able_to_attack(context: Context, character: Character, *, free: bool = False) -> bool:
    return context.controls(character) and could_still_attack(context.callers_view, character, free=free)


def can_be_attacked(context: Context, character: Character) -> bool:
    return alive_and_here(context, character) and (context.is_gm or character.side is Side.FOE)


@run_action.register
async def make_attack(order: Attack, context: Context) -> list[Card]:
    require_this_round(context, order.since)
    if order.free:
        context.require_gm("give a free blow")
    target = find(context, order, "target", fits=can_be_attacked)
    if target.side is not Side.FOE and not context.is_gm:
        raise Refusal("{} is not a foe. A player attacks only foes, and the GM anyone.", target.name)
    target.require_alive()
    attacker = _attacker(replace(order, target=target.id), context, target)
    if order.weapon:
        weapon = weapon_meant(attacker, replace(order, target=target.id, attacker=attacker.id))
        take_in_hand(context.draft, attacker, weapon)
    manner = Manner(
        order.modifier, order.range, order.stun, order.roll, aim=order.aim, charge=order.charge, free=order.free
    )
    attack(context.scene, attacker, target, manner)
    if target.injuries:
        context.require_room(target)
    return await context.commit(*_cards(context))


def _attacker(order: Attack, context: Context, target: Character) -> Character:
    """The named attacker, or someone of the other side who can attack."""

    def is_theirs(context: Context, each: Character) -> bool:
        return each.id != target.id and context.controls(each) and alive_and_here(context, each)

    def is_able(context: Context, each: Character) -> bool:
        return is_theirs(context, each) and is_able_to_attack(context, each, free=order.free)

    def is_opposed(context: Context, each: Character) -> bool:
        return is_able(context, each) and (not context.is_gm or each.side is not target.side)

    nobody = nobody_of_theirs(context, "is alive and here to attack")
    attacker = find(
        context, order, "attacker", fits=is_opposed, otherwise=is_able, last_resort=is_theirs, nobody=nobody
    )
    context.require_control(attacker)
    return attacker


@run_action.register
async def take_another_weapon(order: ChangeWeapon, context: Context) -> list[Card]:
    require_this_round(context, order.since)
    character = find(context, order, "attacker")
    context.require_control(character)
    weapon = weapon_meant(character, order)
    change_weapon(context.draft, character, weapon)
    name = text.escape(character.name)
    cards = [Card(f"{name} changes to the {text.escape(weapon_words(weapon))}", private=character.hidden)]
    if character.veiled and not character.hidden:
        cards = [replace(cards[0], private=True), Card(f"{name} changes weapon")]
    return await context.commit(*cards)


def _cards(context: Context, title: str = "") -> list[Card]:
    """The cards for the scene's attacks. The public one pings the player of each victim who has a new hit to answer."""
    after, before = context.gm_view(), context.hosted.campaign
    cards = attack_cards(context.players_view(), after, title)
    waiting = defences.with_waiting_hits(after)
    if owners := [each.owner for each in waiting if after.fighter(each).hits[-1] not in before.fighter(each).hits]:
        players = context.server.discord_ids()
        cards[-1].pings = tuple(players[owner] for owner in owners if owner in players)
    return cards


@run_action.register
async def let_foes_attack(order: FoesAttack, context: Context) -> list[Card]:
    context.require_gm("have the foes attack")
    require_this_round(context, order.since)
    passed_over = foes_attack(context.scene)
    notes = [passed_over_card(context.gm_view(), passed_over)] if passed_over else []
    if context.scene.log:
        return [*await context.commit(*_cards(context, "The foes attack")), *notes]
    if notes:
        return [replace(notes[0], refusal=True)]
    raise Refusal("No foe has an attack left, or anyone standing to make it on. **Next round** moves on.")


@run_action.register
async def defend(order: Defend, context: Context) -> list[Card]:
    victim = find(context, order, "victim")
    context.require_control(victim)
    hit = next((each for each in context.draft.fighter(victim).hits if each.id == order.hit), None)
    if not hit:
        raise Refusal("That hit is no longer waiting. See the newest card, or type `/fight`.")
    defences.answer(context.scene, victim, hit, order.defence)
    return await context.commit(*_cards(context))
