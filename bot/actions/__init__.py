"""What each order does: find who is meant, check who asks, run the rule, commit, and return cards.

Importing a module here registers its orders with `carry_out`.
"""

from bot.actions import (
    campaigns,
    care,
    characters,
    combat,
    gm,
    history,
    operations,
    table,
    time,
    transfer,
    treatment,
    views,
)
from bot.actions.turn import carry_out

__all__ = [
    "campaigns",
    "care",
    "carry_out",
    "characters",
    "combat",
    "gm",
    "history",
    "operations",
    "table",
    "time",
    "transfer",
    "treatment",
    "views",
]
