"""History's accounts of a change, made from its events."""

from collections.abc import Sequence

from bot.account import Account, Accounts, Part
from bot.cards.card import Card
from bot.cards.wording import text
from bot.cards.wording.narration import narrate
from rules.campaign import Campaign
from rules.events import Entry, players_log


def accounts_of(
    campaign: Campaign, log: list[Entry], *, cards: Sequence[Card], notes: Sequence[str], gm_notes: Sequence[str]
) -> Accounts:
    """Players get an account only of a change that has a public card, and only of the events that they may know."""
    shown = [card for card in cards if not card.private]
    headline, seen = (shown or cards)[0].headline, players_log(campaign, log)
    public = Account(headline, list(notes), _parts(campaign, seen)) if shown else None
    if public and not gm_notes and len(seen) == len(log):
        return Accounts(public)
    return Accounts(public, Account(headline, [*notes, *gm_notes], _parts(campaign, log)))


def _parts(campaign: Campaign, log: list[Entry]) -> dict[int, Part]:
    parts: dict[int, Part] = {}
    for entry in log:
        parts.setdefault(entry.who, Part(text.name(campaign.characters[entry.who]), [])).lines.append(
            narrate(entry.event)
        )
    return parts
