"""Who is shown what of an undo, a redo or a take-back."""

from bot.account import Account
from bot.cards.core.card import Card
from bot.cards.history.entries import reversal_card
from bot.storage.history import UndoStep
from bot.storage.state import HostedCampaign
from rules.views import gm_view


def reversal_cards(
    step: UndoStep, before: HostedCampaign, after: HostedCampaign, ids: list[int], kicker: str
) -> list[Card]:
    """A public card if the change was public, and a private one if any of it was hidden."""
    public, gm = step.entry.accounts
    in_full = gm_view(before.campaign), gm_view(after.campaign)
    if not public:
        return [reversal_card(step.entry.accounts.fullest, *in_full, ids, kicker)]
    cards = [reversal_card(public, before.view, after.view, ids, kicker)]
    if hidden := [id for id in ids if id not in before.view.characters and id not in after.view.characters]:
        cards.append(
            reversal_card(gm.unseen_beyond(public) if gm else Account(public.headline), *in_full, hidden, kicker)
        )
    return cards
