"""A tap on a foe or on **Attack…**, which attacks at once only if nothing is in doubt, and otherwise opens the form."""

from bot.actions.core.context import Context, run_action
from bot.actions.core.finding import find, nobody_of_theirs
from bot.actions.fight.attacks import can_be_attacked, is_able_to_attack, make_attack, require_this_round
from bot.cards.core.card import Card
from bot.cards.fight.attack_form import attack_form
from bot.orders.fight import Attack, OpenAttackForm, TapFoe
from rules.attacks.attack import cannot_attack, weapons_for
from rules.campaign.character import Character, Side
from rules.campaign.current import by_initiative
from rules.errors import Refusal


@run_action.register
async def tap_foe(order: TapFoe, context: Context) -> list[Card]:
    require_this_round(context, order.since)
    target = find(context, order, "target", fits=can_be_attacked)
    target.require_alive()
    able = _attackers(context, free=False, but=target.id)
    if context.is_gm and not able:  # This foe may still have an attack of its own.
        return await open_attack_form(OpenAttackForm(order.since), context)
    if context.is_gm:
        return [_form(context, _attackers(context, free=True, but=target.id), target)]
    if not able:
        return await make_attack(Attack(target.id), context)  # It says why not.
    view = context.callers_view
    if len(able) == 1 and view.in_hand(able[0]) in weapons_for(view, able[0], target):
        return await make_attack(Attack(target.id, able[0].id), context)
    return [_form(context, able, target)]


@run_action.register
async def open_attack_form(order: OpenAttackForm, context: Context) -> list[Card]:
    require_this_round(context, order.since)
    # Someone with no attack left can still change weapons, or be given a free blow.
    attackers = _attackers(context, free=context.is_gm) or _attackers(context, free=True)
    if not attackers:
        raise Refusal(nobody_of_theirs(context, "can attack now. That takes a WS and an S, and being fit to fight"))
    return [_form(context, attackers, None)]


def _attackers(context: Context, *, free: bool, but: int | None = None) -> list[Character]:
    return context.callers_view.those(lambda each: each.id != but and is_able_to_attack(context, each, free=free))


def _form(context: Context, attackers: list[Character], tapped: Character | None) -> Card:
    """The form, opened on the likeliest attacker and target."""
    view = context.callers_view

    def unlikeliness(each: Character) -> tuple[object, ...]:
        """The GM most often acts for the party's NPCs, since players and the foes' turn see to the rest."""
        is_out = bool(cannot_attack(view, each)), each.hidden, view.sits_out(each)
        return *is_out, bool(tapped) and each.side is Side.FOE, bool(each.owner)

    attackers = sorted(by_initiative(attackers), key=unlikeliness)
    first = attackers[0]
    targets = view.those(lambda each: can_be_attacked(context, each) and [each] != attackers)
    if cannot_attack(view, first, free=context.is_gm):
        targets = []
    wanted = tapped.id if tapped else view.fighter(first).opponent
    targets.sort(key=lambda each: (each is first, each.id != wanted, each.side is first.side, each.hidden))
    return attack_form(view, attackers, targets)
