"""The text that `/history` keeps of a change, made from its events."""

from collections.abc import Sequence

from bot.account import Account, Accounts, Part
from bot.cards.core import text
from bot.cards.core.card import Card
from bot.cards.wording.story import by_character, outlasts_a_fight, story
from rules.campaign import Campaign
from rules.events import Entry
from rules.reporting import players_log


def accounts_of(
    campaign: Campaign, log: list[Entry], *, cards: Sequence[Card], notes: Sequence[str], gm_notes: Sequence[str]
) -> Accounts:
    """The public account and the GM's.

    There is a public one only if the change has a public card, and it tells only the events that players may know. The
    GM's is kept only if it differs.
    """
    shown = [card for card in cards if not card.private]
    headline, seen = (shown or cards)[0].headline, players_log(campaign, log)
    public = Account(headline, list(notes), _parts(campaign, seen)) if shown else None
    if public and not gm_notes and seen == log:
        return Accounts(public)
    private_headline = next((card.headline for card in cards if card.private), "") if shown else ""
    gm = Account(headline, [*notes, *gm_notes], _parts(campaign, log), private_headline=private_headline)
    return Accounts(public, gm)


def _parts(campaign: Campaign, log: list[Entry]) -> dict[int, Part]:
    # Events get a time only outside a fight, and only if some of them happened before now.
    dated = campaign.world.round == 1 and any(entry.at != campaign.now for entry in log)
    parts = {}
    for who, entries in by_character(outlasts_a_fight(log) if dated else log).items():
        character = campaign.characters[who]
        parts[who] = Part(text.name(character), story(campaign, character, entries, dated=dated))
    return parts
