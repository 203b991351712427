"""Orders for the fight's card, attacks and defences. `since` is the game time of the round that a button is for."""

from bot.orders.base import Order, Who
from rules.attacks.wielding import Range
from rules.body import Location
from rules.events import Defence


class ShowFight(Order, frozen=True, tag=90):
    pass


class Attack(Order, frozen=True, tag=91):
    about = dict.fromkeys(("weapon", "modifier", "roll"), "attacker")

    target: Who
    attacker: Who = None
    weapon: str | None = None
    modifier: int = 0
    range: Range | None = None
    stun: bool = False
    roll: int | None = None
    since: int | None = None
    aim: Location | None = None
    charge: bool = False
    free: bool = False


class ChangeWeapon(Order, frozen=True, tag=97):
    attacker: int
    weapon: str
    since: int


class TapFoe(Order, frozen=True, tag=92):
    """The button with a foe's name. It attacks at once if the attacker is clear, and otherwise opens the form."""

    once_per_user = True
    is_fight_button = True

    since: int
    target: int | None = None


class OpenAttackForm(Order, frozen=True, tag=93):
    is_fight_button = True

    since: int


class FoesAttack(Order, frozen=True, tag=94):
    is_fight_button = True

    since: int


class Defend(Order, frozen=True, tag=95):
    """Answers the waiting hit whose id is `hit`. With no `defence`, the victim takes it."""

    is_fight_button = True

    victim: int
    hit: int
    defence: Defence | None = None
