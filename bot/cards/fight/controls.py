"""The buttons of a fight. They all go on the newest public card, so that nobody has to scroll back."""

from bot.cards.core import text
from bot.cards.core.card import BUTTONS_IN_A_ROW, LONGEST_LABEL, MOST_ROWS, Button, Card, Menu, Option
from bot.cards.core.prompts import MOST_OPTIONS, SCREEN_BUTTON
from bot.cards.needs.buttons import defence_buttons, end_fight, next_round, urgent_controls
from bot.orders.fight import FoesAttack, OpenAttackForm, TapFoe
from rules.attacks.attack import could_still_attack
from rules.attacks.defences import with_waiting_hits
from rules.attacks.foes import foes_can_attack
from rules.attacks.wielding import spare_weapons
from rules.campaign.character import Character
from rules.gametime import count
from rules.injuries.bleeding import may_die_next_round
from rules.views import PlayersView, View

Row = list[Button | Menu]

_MOST_FOE_BUTTONS = 10
_MOST_VICTIMS_WHEN_PINGED = 19


def controls_for_the_hidden(view: View, characters: list[Character]) -> Row:
    """The urgent buttons and defences of any hidden NPCs among these, which the public card cannot offer."""
    hidden = [each for each in characters if each.hidden]
    victims = (each for each in hidden if view.fighter(each).hits)
    return [*urgent_controls(view, hidden), *(button for each in victims for button in defence_buttons(view, each))]


def add_fight_controls(card: Card, view: PlayersView) -> list[Card]:
    """Add the fight's buttons to a public card. Returns further cards for the rows that it has no room for."""
    own = [each for each in card.controls if not each.order.is_fight_button]
    urgent = urgent_controls(
        view, view.those(lambda each: (each.conditions or each.death) and each.id not in card.covers)
    )
    orders = [each.order for each in own]
    buttons = [each for each in own if isinstance(each, Button)] + [each for each in urgent if each.order not in orders]
    victims = with_waiting_hits(view)[: _MOST_VICTIMS_WHEN_PINGED if card.pings else MOST_ROWS]
    defences: list[Row] = [[*defence_buttons(view, each)] for each in victims]
    foes = sorted(view.those(lambda each: each.is_foe_in_view), key=lambda each: each.is_down)
    here = view.those(lambda each: each.is_alive_and_here)
    next_moves = [*_foe_rows(view, foes, here), _last_row(view, here, is_won=all(each.is_down for each in foes))]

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


def _foe_rows(view: View, foes: list[Character], here: list[Character]) -> list[Row]:
    """Buttons if there are few foes, or else a menu. There are none once nobody can attack in this round."""
    if len(here) < 2 or not any(could_still_attack(view, each) for each in here):
        return []
    if len(foes) <= _MOST_FOE_BUTTONS:
        return _in_rows([_foe_button(view, each) for each in foes])
    options = [Option(each.name, each.id, text.standing(each)) for each in foes[:MOST_OPTIONS]]
    more = f", or any of {len(foes) - MOST_OPTIONS} more with /attack" if len(foes) > MOST_OPTIONS else ""
    return [[Menu(f"Attack a foe{more}", TapFoe(view.now), field="target", options=options, replaces=False)]]


def _foe_button(view: View, foe: Character) -> Button:
    """A blow on someone who is down cannot miss and may well kill, so it must not be tapped from habit."""
    order = TapFoe(view.now, foe.id)
    return Button(text.label("{} (down)", foe), order) if foe.is_down else Button(text.short_name(foe), order, "danger")


def _last_row(view: View, here: list[Character], *, is_won: bool) -> Row:
    row: Row = []
    if any(
        could_still_attack(view, each, free=True) and (here != [each] or spare_weapons(view, each)) for each in here
    ):
        row.append(Button("Attack…", OpenAttackForm(view.now)))
    if foes_can_attack(view):
        row.append(Button("Foes attack", FoesAttack(view.now), for_gm=True))
    end = end_fight(view)._replace(style="main" if is_won else "plain")
    return [*row, _next_round_with_its_cost(view, is_won=is_won), end, SCREEN_BUTTON]


def _next_round_with_its_cost(view: View, *, is_won: bool) -> Button:
    """A round never asks first and is pressed from habit, so its label says what it would do to the party."""
    button, everyone = next_round(view), view.characters.values()
    party = (each for each in everyone if each.in_party and each.conditions and not each.death)
    if dying := next((each for each in party if may_die_next_round(each, view.now)), None):
        return button._replace(label=text.label(f"{button.label} ({{}} may die)", dying), style="danger")
    if hits := sum(len(each.hits) for each in view.fighters.values()):
        return button._replace(label=f"{button.label} (lands {count(hits, 'hit')})")
    idle = view.those(lambda each: each.owner and not view.sits_out(each) and could_still_attack(view, each))
    return button._replace(label=_yet_to_act(button.label, idle)) if idle and not is_won else button


def _yet_to_act(opening: str, idle: list[Character]) -> str:
    if len(idle) == 1:
        return text.label(f"{opening} ({{}} has not acted)", idle[0])
    naming_all = f"{opening} ({', '.join(each.name for each in idle)} yet to act)"
    if len(naming_all) <= LONGEST_LABEL:
        return naming_all
    return text.label(f"{opening} ({{}} +{len(idle) - 1} yet to act)", idle[0])


def _in_rows(controls: Row) -> list[Row]:
    return [controls[start : start + BUTTONS_IN_A_ROW] for start in range(0, len(controls), BUTTONS_IN_A_ROW)]


def _flattened(rows: list[Row]) -> Row:
    """The rows as one list, in which the first button of each has `starts_row`."""
    return [
        control._replace(starts_row=not place) if isinstance(control, Button) else control
        for row in rows
        for place, control in enumerate(row)
    ]
