"""Warnings that could not be delivered when they arose, queued for the campaign's next card."""

from dataclasses import dataclass

from cachetools import LRUCache

from bot.account import Account
from bot.actions.core.context import Context
from bot.cards.core.card import Card, Section

_MOST_CAMPAIGNS = 1000
_MOST_WAITING = 20
_MOST_LINES = 12
_LOST = "⚠️ This was saved, though its card never arrived"


@dataclass(frozen=True, eq=False)
class Notice:
    """A section to add to a later card. If it is `for_gm`, that must be a private card for the GM."""

    title: str
    lines: list[str]
    for_gm: bool = False


def lost_card_notice(account: Account, for_gm: bool) -> Notice:
    """The notice for a change whose card was lost."""
    parts = [line for part in account.parts.values() for line in (part.heading, *part.lines)]
    lines = [account.headline, *account.lines, *parts]
    if len(lines) > _MOST_LINES:
        lines = [*lines[:_MOST_LINES], "`/history` has the rest."]
    return Notice(_LOST, lines, for_gm)


class Notices:
    """The notices that wait in each campaign, oldest first."""

    def __init__(self) -> None:
        self._waiting: LRUCache[int, list[Notice]] = LRUCache(_MOST_CAMPAIGNS)

    def add(self, campaign_id: int, notices: list[Notice]) -> None:
        self._waiting[campaign_id] = [*self._in(campaign_id), *notices][-_MOST_WAITING:]

    def withdraw(self, campaign_id: int, notice: Notice) -> None:
        self._waiting[campaign_id] = [each for each in self._in(campaign_id) if each is not notice]

    def forget(self, campaign_id: int) -> None:
        self._waiting.pop(campaign_id, None)

    def attach(self, cards: list[Card], context: Context) -> list[Notice]:
        """Add the waiting notices to these cards. Returns those taken off the queue, in case the cards are lost.

        A notice for the table is also shown on a private card, but stays queued until a public card has it.
        """
        delivered = []
        for notice in self._in(context.hosted.id):
            if card := _card_for(notice, cards, context.is_gm):
                card.sections = [*card.sections, Section(notice.title, notice.lines, vital=True)]
                if card.private == notice.for_gm:
                    self.withdraw(context.hosted.id, notice)
                    delivered.append(notice)
        return delivered

    def _in(self, campaign_id: int) -> list[Notice]:
        return self._waiting.get(campaign_id) or []


def _card_for(notice: Notice, cards: list[Card], is_gm: bool) -> Card | None:
    usable = [card for card in cards if not card.refusal and not card.form]
    if notice.for_gm:
        return next((card for card in usable if card.private and is_gm), None)
    return min(usable, key=lambda card: card.private, default=None)
