"""The form behind **My dice**, for D100s that were thrown at the table."""

from collections.abc import Callable

from bot.cards.core.card import Card, Form, FormField
from bot.orders.base import Order
from rules.errors import Refusal


def own_dice_card(labels: dict[str, str], make_order: Callable[[dict[str, int]], Order]) -> Card:
    """`labels` has a label for each die, by key. `make_order` gets the numbers by the same keys."""
    fields = [FormField(key, label, placeholder="1 to 100") for key, label in labels.items()]

    def read(answers: dict[str, str]) -> Order:
        return make_order({key: _d100(answers[key]) for key in labels})

    return Card("", form=Form("My dice", fields, read), private=True)


def _d100(typed: str) -> int:
    """Percentile dice show 100 as 00."""
    digits = typed.removesuffix("%")
    if digits in ("00", "000"):
        return 100
    if not (digits.isdecimal() and len(digits) <= 3 and 1 <= int(digits) <= 100):
        raise Refusal("A D100 shows 1 to 100, not “{}”. Nothing was rolled; press **My dice** again.", typed[:20])
    return int(digits)
