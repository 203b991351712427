"""What each order does: find who is meant, check who asks, run the rule, commit, and return cards.

Importing a module here registers its orders with `carry_out`.
"""

from bot.actions import (
    aid,
    campaigns,
    care,
    characters,
    combat,
    gm,
    history,
    operations,
    time,
    transfer,
    untracked,
    views,
)
from bot.actions.context import carry_out

__all__ = [
    "aid",
    "campaigns",
    "care",
    "carry_out",
    "characters",
    "combat",
    "gm",
    "history",
    "operations",
    "time",
    "transfer",
    "untracked",
    "views",
]
