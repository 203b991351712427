"""The tour, which suggests each next step.

A suggestion is worked out afresh from the campaign and the cards on screen, so it holds after any dice, detour or undo.
"""

from collections.abc import Callable

from msgspec import Struct

from bot.cards.needs.buttons import buttons_for
from bot.demo.posts import Post
from bot.orders.base import Order
from bot.orders.fight import Defend, FoesAttack, TapFoe
from bot.orders.gm import MoveCharacters
from bot.orders.overview import Cancel, FirstStep
from bot.orders.time import EndFight, FirstAidAllRound, NextRound, PassTime
from bot.orders.treatment import PreviewOperation, RollOperation
from rules.attacks.attack import could_still_attack
from rules.attacks.defences import open_defences
from rules.campaign.character import Character, FreshCritical, Pool
from rules.campaign.conditions import Bleeding
from rules.gametime import FIRST_MORNING
from rules.needs import Need, needs_of, urgency
from rules.timeline.until_fit import plan_rest
from rules.views import PlayersView

# Only two, so that none is left over to attack the surgeon.
BANDITS = "/character add name:Bandit profile:WS 50, S 3, T 3, W 5, I 30 count:2"


class Step(Struct):
    hint: str
    # Each can be sent as it stands. The hint is about the first.
    lines: list[str]


AFTER_THE_TOUR = Step(
    "The table is yours. Type / to see every command.", ["/party live:True", "/history", "as Player", "/help"]
)
AS_A_PLAYER = Step(
    "You are a player. The GM’s private replies and secret rolls are hidden from you.",
    ["as GM", "/status", "@Player Wounds"],
)


class Guide:
    """`posts` are all that the viewer can see, and `latest` the latest answer. Only the tour has a `hans`."""

    def __init__(
        self, view: PlayersView, posts: list[Post], *, latest: list[Post], hans: Character | None, has_fought: bool
    ) -> None:
        self._view, self._posts, self._latest, self._hans, self._has_fought = view, posts, latest, hans, has_fought
        self._party = sorted(view.those(lambda each: each.in_party), key=urgency)
        self._foes = tuple(each.id for each in view.those(lambda each: each.is_foe_in_view))

    def for_the_gm(self) -> Step:
        step = self._warning() or self._preview() or self._need() or self._help() or self._fight() or self._rest()
        return step or self._start_or_finish()

    def for_a_player(self, character: Character | None) -> Step:
        return (character and (self._defence(character) or self._attack(character))) or AS_A_PLAYER

    def chapters(self) -> dict[str, bool]:
        """Each chapter of the tour, and whether it is done."""
        if not self._hans:
            return {}
        saved = not self._hans.death and not any(each.stump for each in self._hans.all_of(Bleeding))
        fought = self._has_fought and not self._view.in_a_fight
        return {
            "Saving Hans": saved,
            "His recovery": saved and (self._has_fought or not plan_rest(self._view, self._hans)),
            "A fight by taps": fought,
            "The aftermath": fought and not self._rest(),
        }

    def _press(self, hint: str, *orders: Order) -> Step | None:
        """Suggest the first button of the latest answer that carries one of these orders."""
        lines = _presses(self._latest, lambda order: order in orders)
        return Step(hint, lines[:1]) if lines else None

    def _warning(self) -> Step | None:
        """Suggest the buttons of a warning, except the red ones that accept the harm."""
        buttons = {name: button for post in self._latest for name, button in post.buttons.items()}
        if not {PassTime, Cancel} <= {type(button.order) for button in buttons.values()}:
            return None
        safe = [name for name, each in buttons.items() if each.style != "danger" or type(each.order) is not PassTime]
        return Step("Sawbones asks first when something is at stake.", [f"press {name}" for name in safe])

    def _preview(self) -> Step | None:
        roll = _presses(self._latest, lambda order: isinstance(order, RollOperation) and not order.own_dice)
        under = _presses(self._latest, lambda order: isinstance(order, PreviewOperation) and order.conscious is False)
        hint = "An unconscious patient has better odds." if under else "Nothing happens until you roll."
        return Step(f"Those are the exact odds. {hint}", under + roll) if roll else None

    def _need(self) -> Step | None:
        """The party's most urgent need that can be met now. Fate is kept for a death."""
        patients = [each for each in self._party if each.fate or not each.death]
        needs = [need for each in patients for need in needs_of(self._view, each)]
        for need in sorted(needs, key=lambda need: need.deadline):
            if not isinstance(need.what, FreshCritical) and (buttons := buttons_for(self._view, need)):
                return self._meet(need, buttons[0].order)
        is_bleeding = any(isinstance(need.what, Bleeding) for need in needs)
        return Step("Nobody can stop the bleeding in this round.", ["/round"]) if is_bleeding else None

    def _meet(self, need: Need, order: Order) -> Step:
        if need.patient is self._hans and isinstance(order, Defend):
            return Step("A hit waits for Hans’s defence, and his player has been pinged.", ["as Player"])
        if need.patient is self._hans and isinstance(order, PreviewOperation) and self._view.now == FIRST_MORNING:
            return Step("An ambush has cost Hans a leg, and he has a day to live. See the odds.", ["/treat amputation"])
        hint = f"{need.patient.name} has the most urgent need, and the cards offer what meets it."
        orders = [order, FirstAidAllRound(self._view.now)] if isinstance(need.what, Pool) else [order]
        return self._defence(need.patient) or self._press(hint, *orders) or _look_over(need.patient)

    def _defence(self, victim: Character) -> Step | None:
        """The likeliest defence, and of equals the cheapest."""
        hits, options = self._view.fighter(victim).hits, open_defences(self._view, victim)
        best = max(options, key=lambda each: (options[each].chance, -options[each].cost), default=None)
        hint = f"{victim.name} is hit. Each defence shows its chance and its cost."
        return self._press(hint, Defend(victim.id, hits[0].id, best)) if hits else None

    def _attack(self, attacker: Character) -> Step | None:
        taps = [TapFoe(self._view.now, foe) for foe in self._foes if could_still_attack(self._view, attacker)]
        return self._press(f"Tap a foe, and {attacker.name} attacks it.", *taps)

    def _help(self) -> Step | None:
        """The steps of `/help`, as far as the fight's card."""
        step = self._press("Take the numbered steps in order.", *map(FirstStep, (1, 2, 3, 4)))
        return step if step or self._view.characters else Step("The help walks through a first fight.", ["/help"])

    def _fight(self) -> Step | None:
        """One round, in which Hans's player attacks and the foes strike back."""
        if not self._view.in_a_fight and (self._has_fought or not self._foes):
            return None
        now = self._view.now
        if self._view.world.round > 1 or not self._foes:
            step = self._press("Fight on for as long as you like. Then see who needs what.", EndFight(now))
        elif self._hans and self._attack(self._hans):
            step = Step("A player’s attack is one tap. Take the seat of Hans’s player.", ["as Player"])
        else:
            step = self._press("The foes all attack, and then the round ends.", FoesAttack(now), NextRound(now))
        return step or Step("Show the fight’s card. From here on, nobody types.", ["/fight"])

    def _rest(self) -> Step | None:
        if not (patient := next((each for each in self._party if plan_rest(self._view, each)), None)):
            return None
        rest = _presses(self._latest, lambda order: isinstance(order, PassTime) and order.until_fit == patient.id)
        if not rest:
            return _look_over(patient)
        if self._view.now == FIRST_MORNING:
            return Step("Let a week go by. Sawbones does the bookkeeping.", ["/rest days:7"])
        return Step("One press rests them with the best carer until they are fit.", rest)

    def _start_or_finish(self) -> Step:
        """With the party fit, bring on the bandits, or after the fight send off those who are left."""
        if self._hans and not self._has_fought:
            return Step("The party is fit, and the bandits are back. One command adds them.", [BANDITS])
        send_off = _presses(self._posts, lambda order: isinstance(order, MoveCharacters) and order.chosen == self._foes)
        return Step("The foes who are left have run.", send_off[-1:]) if send_off else AFTER_THE_TOUR


def _look_over(patient: Character) -> Step:
    return Step(f"See what {patient.name} needs next.", [f"/status character:{patient.name}"])


def _presses(posts: list[Post], is_wanted: Callable[[Order | None], bool]) -> list[str]:
    """The line that presses each button of these posts whose order is wanted."""
    return [f"press {name}" for post in posts for name, button in post.buttons.items() if is_wanted(button.order)]
