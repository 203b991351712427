"""The buttons of a fight. They all go on the newest public card, so that nobody has to scroll back."""

from collections.abc import Collection, Iterator
from itertools import islice

from bot.cards.core import text
from bot.cards.core.card import BUTTONS_IN_A_ROW, MOST_ROWS, Button, Card, Menu, Option
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.needs.advice import advise, next_round, with_name
from bot.cards.needs.criticals import brief_critical_controls
from bot.cards.wording.standing import urgency
from bot.orders.fight import Defend, FoesAttack, OpenAttackForm, TapFoe
from bot.orders.gm import Overrule
from bot.orders.harm import ResolveCritical, ResolveCriticals, SpendFate
from bot.orders.time import EndFight
from bot.orders.treatment import GiveAid
from rules.attacks.defences import open_defences
from rules.attacks.foes import is_a_target, is_equipped, seems_able_to_attack, takes_the_foes_turn
from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.campaign.secrecy import for_card
from rules.events import Defence
from rules.gametime import count
from rules.injuries.bleeding import is_bleeding_or_drained, kills_at, may_die_next_round
from rules.treatment.first_aid import Aid

Row = list[Button | Menu]

_MOST_FOE_BUTTONS = 10
_MOST_VICTIMS_WHEN_PINGED = 19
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
    """Add the fight's buttons to a public card. Returns further cards for the rows that it has no room for."""
    in_view = campaign.those(lambda each: not each.hidden)
    own = [each for each in card.controls if each != next_round(campaign) and not isinstance(each.order, EndFight)]
    buttons = [each for each in own if isinstance(each, Button)] + _not_on_the_card(campaign, in_view, own)
    defences = defence_rows(in_view)[: _MOST_VICTIMS_WHEN_PINGED if card.pings else MOST_ROWS]
    foes = [each for each in in_view if each.side is Side.FOE and not each.death]
    fighting = bool(foes) and any(map(seems_able_to_attack, in_view))
    next_moves = _foe_rows(campaign, foes) if fighting else []
    next_moves.append(_last_row(campaign, in_view, fighting=fighting, is_won=not foes))
    rows = _in_rows(buttons)[: 1 if defences else 2]
    menus: list[Row] = [[each] for each in own if isinstance(each, Menu)]
    rows += menus[: max(0, MOST_ROWS - len(rows) - len(defences) - len(next_moves))] + defences
    pages = [rows[start : start + MOST_ROWS] for start in range(0, len(rows), MOST_ROWS)] or [[]]
    titles = ["More hits to answer"] * (len(pages) - 1)
    if len(pages[-1]) + len(next_moves) > MOST_ROWS:
        pages.append([])
        titles.append("The fight goes on")
    pages[-1] += next_moves
    card.controls = _flattened(pages[0])
    return [Card(title, controls=_flattened(page)) for title, page in zip(titles, pages[1:], strict=True)]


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
    """A row of defences for each victim's oldest waiting hit. A phone wraps rows, so every button names its victim."""
    return [_defence_row(each) for each in characters if each.hits]


def _defence_row(victim: Character) -> Row:
    name, hit = text.short_name(victim, _LONGEST_NAME), victim.hits[0]
    row: Row = []
    for defence, option in open_defences(victim).items():
        cost = "once a round" if defence is Defence.DODGE else f"costs {count(option.cost, 'attack')}"
        label = f"{text.sentence(defence)} {option.chance}% {name} · {cost}"
        row.append(Button(label, Defend(victim.id, hit.id, defence), "main"))
    which = f" ({hit.location}, 1 of {len(victim.hits)})" if len(victim.hits) > 1 else ""
    return [*row, Button(f"Take it: {name}{which}", Defend(victim.id, hit.id))]


def _foe_rows(campaign: Campaign, foes: list[Character]) -> list[Row]:
    """Buttons if there are few foes, or else a menu."""
    if len(foes) <= _MOST_FOE_BUTTONS:
        return _in_rows([Button(each.name, TapFoe(campaign.now, each.id), "danger") for each in foes])
    options = [Option(each.name, each.id, text.standing(for_card(each))) for each in foes[:MOST_OPTIONS]]
    more = f", or any of {len(foes) - MOST_OPTIONS} more with /attack" if len(foes) > MOST_OPTIONS else ""
    menu = Menu(f"Attack a foe{more}", TapFoe(campaign.now), field="target", options=options, replaces=False)
    return [[menu]]


def _last_row(campaign: Campaign, in_view: list[Character], *, fighting: bool, is_won: bool) -> Row:
    row: Row = [Button("Attack…", OpenAttackForm(campaign.now))] if fighting else []
    # A veiled foe always counts as equipped. Otherwise a missing button would reveal a gap in its profile.
    foes = (each for each in in_view if takes_the_foes_turn(each) and seems_able_to_attack(each))
    if any(each.veiled or is_equipped(each) for each in foes) and any(map(is_a_target, in_view)):
        row.append(Button("Foes attack", FoesAttack(campaign.now)))
    end = Button("End the fight", EndFight(campaign.now), "main" if is_won else "plain")
    return [*row, _next_round_with_its_cost(campaign, in_view), end]


def _next_round_with_its_cost(campaign: Campaign, in_view: list[Character]) -> Button:
    """A round never asks first and is pressed from habit, so its label says what it would do to the party."""
    button = next_round(campaign)
    party = (each for each in in_view if each.in_party and each.conditions and not each.death)
    if dying := next((each for each in party if may_die_next_round(each, campaign.now)), None):
        return button._replace(
            label=f"{button.label} ({text.short_name(dying, _LONGEST_NAME)} may die)", style="danger"
        )
    if hits := sum(len(each.hits) for each in in_view):
        return button._replace(label=f"{button.label} (lands {count(hits, 'hit')})")
    return button


def _in_rows(controls: Row) -> list[Row]:
    return [controls[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(controls), BUTTONS_IN_A_ROW)]


def _flattened(rows: list[Row]) -> Row:
    """The rows as one list, in which the first button of each has `starts_row`."""
    return [
        control._replace(starts_row=not place) if isinstance(control, Button) else control
        for row in rows
        for place, control in enumerate(row)
    ]
