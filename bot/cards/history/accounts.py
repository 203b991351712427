"""The text that `/history` keeps of a change, made from its events."""

from collections.abc import Sequence

from bot.account import Account, Accounts, Part
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.wording.story import by_character, outlasts_a_fight, story
from rules.views import GMView, PlayersView, View


def accounts_of(players: PlayersView, gm: GMView, cards: Sequence[Card]) -> Accounts:
    """The public account, if the change has a public card, and the GM's, if that differs."""
    shown = [card for card in cards if not card.private]
    headline, notes = (shown or cards)[0].headline, _notes([*shown, *cards])
    public = Account(headline, _notes(shown), _parts(players)) if shown else None
    if public and public.lines == notes and players.log == gm.log:
        return Accounts(public)
    private_headline = next((card.headline for card in cards if card.private), "") if shown else ""
    return Accounts(public, Account(headline, notes, _parts(gm), private_headline=private_headline))


def _notes(cards: list[Card]) -> list[str]:
    return list(dict.fromkeys(note for card in cards for note in card.notes))


def _parts(view: View) -> dict[int, Part]:
    # Events get a time only outside a fight, and only if some of them happened before now.
    dated = view.world.round == 1 and any(entry.at != view.now for entry in view.log)
    parts = {}
    for who, entries in by_character(outlasts_a_fight(view.log) if dated else view.log).items():
        character = view.characters[who]
        parts[who] = Part(text.name(character), story(view, character, entries, dated=dated, with_dice=True))
    return parts
