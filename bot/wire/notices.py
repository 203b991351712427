"""Trouble that nobody could be told of when it happened, kept for the campaign's next card."""

from bot.actions.turn import Turn
from bot.cards.card import Card, Section
from bot.storage.state import Game

BOARD_PERMISSIONS = "View Channel, Send Messages (in Threads, for a thread) and Embed Links"


class Notices:
    def __init__(self) -> None:
        self._lost_cards: dict[int, Card] = {}
        self.forbidden_boards: set[int] = set()

    def card_lost(self, game: Game, cards: list[Card]) -> None:
        self._lost_cards[game.id] = min(cards, key=lambda card: card.private)

    def add_to(self, card: Card, turn: Turn) -> None:
        """A lost card is retold until it has reached those whom it was for, and never to anyone else."""
        game = turn.game.id
        lost = self._lost_cards.get(game)
        if lost and (not lost.private or (card.private and turn.is_gm)):
            card.sections.append(Section("⚠️ This was saved, though its card never arrived", lost.summary().split("\n")))
            if card.private == lost.private:
                del self._lost_cards[game]
        if game in self.forbidden_boards and turn.acted:
            self.forbidden_boards.discard(game)
            card.sections.append(Section("⚠️ The live board is out of date", [f"It needs {BOARD_PERMISSIONS}."]))
