"""What each order does: find who is meant, check who asks, run the rule, commit, and return cards.

Importing a module here registers its orders with `carry_out`.
"""

from bot.actions import (
    aftermath,
    aid,
    blows,
    campaigns,
    care,
    characters,
    corrections,
    criticals,
    history,
    operations,
    time,
    transfer,
    untracked,
    views,
)
from bot.actions.context import carry_out

__all__ = [
    "aftermath",
    "aid",
    "blows",
    "campaigns",
    "care",
    "carry_out",
    "characters",
    "corrections",
    "criticals",
    "history",
    "operations",
    "time",
    "transfer",
    "untracked",
    "views",
]
