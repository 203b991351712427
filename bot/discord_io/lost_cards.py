"""The cards of changes that were saved but never seen, so that a user who repeats one gets its card instead."""

import asyncio
from dataclasses import dataclass
from datetime import datetime

from cachetools import TTLCache
from msgspec.structs import replace

from bot.actions.core.context import Context
from bot.cards.core.card import Card
from bot.discord_io.forms import OpenForm
from bot.discord_io.responder import Responder
from bot.orders.base import Order
from bot.storage import history

SECONDS_TO_REPEAT = 15 * 60

_MOST_CHANGES = 1000
_ALREADY_DONE = "✅ That was already done, so I did not do it again. This is its card, as things stood then."


@dataclass
class Change:
    """A saved change and its answer. `entry` is its number in history, or 0. `form` is where it was typed, if any."""

    order: Order
    entry: int
    cards: list[Card]
    options_are_secret: bool
    form: OpenForm | None

    def cards_for_a_repeat(self) -> list[Card]:
        """The first public card, or else the first of all, says that nothing was done again."""
        first = min(self.cards, key=lambda card: card.private)
        return [replace(card, lines=[_ALREADY_DONE, *card.lines]) if card is first else card for card in self.cards]


class LostCards:
    """Each user's latest change in each campaign, from when it is saved until its cards have arrived."""

    def __init__(self) -> None:
        self._unseen: TTLCache[tuple[int, int], tuple[Change, Responder]] = TTLCache(
            _MOST_CHANGES, SECONDS_TO_REPEAT, timer=asyncio.get_running_loop().time
        )

    def remember(self, context: Context, change: Change, responder: Responder) -> None:
        self._unseen[_key(context)] = change, responder

    def is_latest(self, context: Context, responder: Responder) -> bool:
        """Whether this responder has the cards of the user's latest change."""
        return self._unseen.get(_key(context), (None, None))[1] is responder

    def forget(self, context: Context) -> None:
        self._unseen.pop(_key(context), None)

    async def find(self, context: Context, moment: datetime) -> Change | None:
        """The user's latest change, if its cards were lost by that moment and it has not been undone."""
        if not (unseen := self._unseen.get(_key(context))):
            return None
        change, responder = unseen
        if not responder.had_failed_by(moment):
            return None
        return None if await history.is_undone(context.store.database, context.hosted.id, change.entry) else change


def _key(context: Context) -> tuple[int, int]:
    return context.hosted.id, context.caller.discord_id
