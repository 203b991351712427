"""The buttons of a fight. They all go on the newest public card, so that nobody has to scroll back."""

from collections.abc import Collection, Iterator
from itertools import islice

from bot.cards.advice import advise, next_round, with_name
from bot.cards.card import BUTTONS_IN_A_ROW, MOST_ROWS, Button, Card, Menu, Option
from bot.cards.critical_controls import brief_critical_controls
from bot.cards.prompts import MOST_OPTIONS
from bot.cards.wording import text
from bot.cards.wording.standing import urgency
from bot.orders.combat import ResolveCritical, ResolveCriticals, SpendFate
from bot.orders.fight import Defend, FoesAttack, OpenAttackForm, TapFoe
from bot.orders.gm import Overrule
from bot.orders.time import EndFight
from bot.orders.treatment import GiveAid
from rules.attacks.defences import open_defences
from rules.attacks.foes import is_a_target, is_equipped, seems_able_to_attack, takes_the_foes_turn
from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.campaign.secrecy import for_card
from rules.events import Defence
from rules.gametime import count
from rules.injuries.bleeding import is_bleeding_or_drained, kills_at
from rules.treatment.first_aid import Aid

Row = list[Button | Menu]

_FREE_ROWS = MOST_ROWS - 1  # The last row is kept for Next round and its neighbours.
_MOST_FOE_BUTTONS = 10
_MOST_FURTHER_CARDS = 3
_LONGEST_NAME = 14


def urgent_steps(campaign: Campaign, characters: list[Character], just_died: Collection[int] = ()) -> Iterator[Button]:
    """The buttons that cannot wait: for bleeding, fire or poison, and Fate for a death in this fight."""

    def cannot_wait(each: Character) -> bool:
        if each.death:
            return each.id in just_died or bool(each.fate and each.death.at >= campaign.world.fight_began)
        return bool(each.conditions) and (is_bleeding_or_drained(each) or any(map(kills_at, each.effects)))

    waiting = filter(cannot_wait, characters)
    for each in sorted(waiting, key=lambda each: (not each.death, each.side is Side.FOE, urgency(each))):
        for control in advise(campaign, each).controls:
            if isinstance(control, Button) and _is_urgent(control):
                yield with_name(control, each)


def urgent_controls(campaign: Campaign, characters: list[Character], just_died: Collection[int] = ()) -> Row:
    """One row, with the waiting criticals first."""
    criticals = brief_critical_controls(characters)
    return [*criticals, *islice(urgent_steps(campaign, characters, just_died), BUTTONS_IN_A_ROW - len(criticals))]


def _is_urgent(button: Button) -> bool:
    match button.order:
        case GiveAid(aid=Aid.STAUNCH) | Overrule() | SpendFate(critical=None):
            return True
    return False


def add_fight_controls(card: Card, campaign: Campaign) -> list[Card]:
    """Add the fight's buttons to a public card. Returns further cards for any waiting hits that it has no room for."""
    in_view = campaign.those(lambda each: not each.hidden)
    own = [each for each in card.controls if each != next_round(campaign) and not isinstance(each.order, EndFight)]
    buttons = [each for each in own if isinstance(each, Button)] + _not_on_the_card(campaign, in_view, own)
    defences = defence_rows(in_view)
    rows = _in_rows(buttons)[: 1 if defences else 2]
    room = _FREE_ROWS - len(rows)
    rows += defences[:room]
    foes = [each for each in in_view if each.side is Side.FOE and not each.death]
    fighting = bool(foes) and any(map(seems_able_to_attack, in_view))
    if fighting:
        rows += _foe_rows(campaign, foes, room=_FREE_ROWS - len(rows))
    menus: list[Row] = [[each] for each in own if isinstance(each, Menu)]
    rows += menus[: _FREE_ROWS - len(rows)]
    card.controls = _flattened([*rows, _last_row(campaign, in_view, fighting=fighting, is_won=not foes)])
    left_out = defences[room:][: _MOST_FURTHER_CARDS * MOST_ROWS] if card.pings else []
    pages = (left_out[start : start + MOST_ROWS] for start in range(0, len(left_out), MOST_ROWS))
    return [Card("More hits to answer", controls=_flattened(page)) for page in pages]


def _not_on_the_card(campaign: Campaign, in_view: list[Character], own: Row) -> Row:
    """The fight's urgent buttons, without those that the card's `own` controls already cover."""
    orders = [each.order for each in own]
    rolls_them_all = any(isinstance(order, ResolveCriticals) for order in orders)
    urgent = urgent_controls(campaign, [for_card(each) for each in in_view if each.conditions or each.death])
    return [
        each
        for each in urgent
        if each.order not in orders
        and not (rolls_them_all and isinstance(each.order, ResolveCritical | ResolveCriticals))
    ]


def defence_rows(characters: list[Character]) -> list[Row]:
    """A row of defences for each victim's oldest waiting hit.

    A phone wraps long rows, so with several victims every button gives its victim's name.
    """
    victims = [each for each in characters if each.hits]
    return [_defence_row(victim, is_alone=len(victims) == 1) for victim in victims]


def _defence_row(victim: Character, *, is_alone: bool) -> Row:
    name, hit = text.short_name(victim, _LONGEST_NAME), victim.hits[0]
    row: Row = []
    for defence, option in open_defences(victim).items():
        cost = "once a round" if defence is Defence.DODGE else f"costs {count(option.cost, 'attack')}"
        label = f"{text.sentence(defence)} {option.chance}%{'' if is_alone else f' {name}'} · {cost}"
        row.append(Button(label, Defend(victim.id, hit.id, defence), "main"))
    which = f" ({hit.location}, 1 of {len(victim.hits)})" if len(victim.hits) > 1 else ""
    return [*row, Button(f"Take it: {name}{which}", Defend(victim.id, hit.id))]


def _foe_rows(campaign: Campaign, foes: list[Character], room: int) -> list[Row]:
    """Buttons if there are few foes and enough room, or else a menu."""
    if len(foes) <= min(_MOST_FOE_BUTTONS, room * BUTTONS_IN_A_ROW):
        return _in_rows([Button(each.name, TapFoe(campaign.now, each.id), "danger") for each in foes])
    options = [Option(each.name, each.id, text.standing(for_card(each))) for each in foes[:MOST_OPTIONS]]
    more = f", or any of {len(foes) - MOST_OPTIONS} more with /attack" if len(foes) > MOST_OPTIONS else ""
    menu = Menu(f"Attack a foe{more}", TapFoe(campaign.now), field="target", options=options, replaces=False)
    return [[menu]] if room else []


def _last_row(campaign: Campaign, in_view: list[Character], *, fighting: bool, is_won: bool) -> Row:
    row: Row = [Button("Attack…", OpenAttackForm(campaign.now))] if fighting else []
    # A veiled foe always counts as equipped. Otherwise a missing button would reveal a gap in its profile.
    foes = (each for each in in_view if takes_the_foes_turn(each) and seems_able_to_attack(each))
    if any(each.veiled or is_equipped(each) for each in foes) and any(map(is_a_target, in_view)):
        row.append(Button("Foes attack", FoesAttack(campaign.now)))
    return [*row, next_round(campaign), Button("End the fight", EndFight(campaign.now), "main" if is_won else "plain")]


def _in_rows(controls: Row) -> list[Row]:
    return [controls[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(controls), BUTTONS_IN_A_ROW)]


def _flattened(rows: list[Row]) -> Row:
    """The rows as one list, in which the first button of each has `starts_row`."""
    return [
        control._replace(starts_row=not place) if isinstance(control, Button) else control
        for row in rows
        for place, control in enumerate(row)
    ]
