"""Trouble that nobody could be told of when it happened, kept for the campaign's next card."""

from bot.actions.context import Context
from bot.cards.card import Card, Section
from bot.storage.state import HostedCampaign

BOARD_PERMISSIONS = "View Channel, Send Messages (in Threads, for a thread) and Embed Links"


class Notices:
    def __init__(self) -> None:
        self._lost_cards: dict[int, Card] = {}
        self.forbidden_boards: set[int] = set()

    def card_lost(self, hosted: HostedCampaign, cards: list[Card]) -> None:
        self._lost_cards[hosted.id] = min(cards, key=lambda card: card.private)

    def add_to(self, card: Card, context: Context) -> None:
        """A lost card is retold until it has reached those whom it was for, and never to anyone else."""
        hosted = context.hosted.id
        lost = self._lost_cards.get(hosted)
        if lost and (not lost.private or (card.private and context.is_gm)):
            card.sections.append(
                Section("⚠️ This was saved, though its card never arrived", [lost.headline, *lost.lines])
            )
            if card.private == lost.private:
                del self._lost_cards[hosted]
        if hosted in self.forbidden_boards and context.acted:
            self.forbidden_boards.discard(hosted)
            card.sections.append(Section("⚠️ The live board is out of date", [f"It needs {BOARD_PERMISSIONS}."]))
