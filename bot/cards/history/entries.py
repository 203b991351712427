"""The cards of `/history`, `/undo` and `/gm secrets`."""

from itertools import islice

from bot.account import MOST_PARTS, Account, abridged
from bot.cards.core import text
from bot.cards.core.card import Button, Card, Menu, Section
from bot.cards.needs.advice import next_step
from bot.cards.wording.descriptions import describe
from bot.orders.history import ShowHistory
from bot.storage.history import Author, SavedEntry, UndoStep
from bot.storage.state import HostedCampaign
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.secrecy import secrets_of
from rules.gametime import count

PAGE = 6
_MOST_BUTTONS = 20
# In characters. A page of entries of this size fits one message.
_ROOM_FOR_AN_ENTRY = 640


def account_lines(account: Account, unnamed: int | None = None) -> list[str]:
    """An account without its headline. The character with the id `unnamed` is not named, as on their own history."""
    lines = list(account.lines)
    for id, part in account.parts.items():
        if part.lines and part.lines[0].startswith(f"{account.headline} · "):
            # An attack's first line begins with its headline, which names the victim.
            lines += [part.lines[0].removeprefix(f"{account.headline} · "), *part.lines[1:]]
        elif id == unnamed:
            lines += part.lines
        else:
            lines += [" · ".join([part.heading, *part.lines[:1]]), *part.lines[1:]]
    if account.parts_left_out:
        lines.append(f"And {count(account.parts_left_out, 'other')}: see `/history character:`.")
    return lines


class HistoryReader:
    """Formats history entries for one reader. `known` is the campaign as that reader may see it."""

    def __init__(self, known: Campaign, discord_ids: dict[int, int], is_gm: bool) -> None:
        self.known, self._discord_ids, self._is_gm = known, discord_ids, is_gm

    def section(self, entry: SavedEntry, unnamed: int | None = None) -> Section:
        account = entry.accounts.fullest if self._is_gm else entry.accounts.public
        assert account
        heading = account.headline
        if self._is_gm and entry.accounts.gm:
            heading = f"🔒 {heading}"
        if entry.undone:
            heading = f"↩️ Undone: {heading}"
        facts = [text.sentence(self._who(entry.author)), self.known.date(entry.game_time), f"<t:{entry.unix_time}:d>"]
        if entry.reversed_by:
            facts.append(f"{'undone' if entry.undone else 'redone'} by {self._who(entry.reversed_by)}")
        return Section(heading, [*abridged(account_lines(account, unnamed), _ROOM_FOR_AN_ENTRY), " · ".join(facts)])

    def _who(self, author: Author) -> str:
        """Discord shows a mention as a number if it has not cached the user, so a description goes beside it."""
        discord_id = self._discord_ids.get(author.person)
        if not discord_id:
            return "the GM" if author.is_gm else "someone"
        if author.is_gm:
            return f"the GM (<@{discord_id}>)"
        theirs = next((each for each in self.known.characters.values() if each.owner == author.person), None)
        role = f"{text.escape(theirs.name)}’s player" if theirs else "someone"
        return f"{role} (<@{discord_id}>)"


def history_card(reader: HistoryReader, entries: list[SavedEntry], character: Character | None, skip: int) -> Card:
    """One page. `entries` has one entry more than `PAGE` if there is an older page."""
    about = character.id if character else None
    card = Card(f"History of {text.escape(character.name)}" if character else "History", private=True)
    card.sections = [reader.section(entry, unnamed=about) for entry in entries[:PAGE]]
    if not entries:
        card.lines.append("Nothing has happened yet.")
    if skip:
        card.controls.append(Button("Newer", ShowHistory(about, skip - PAGE), replaces=True))
    if len(entries) > PAGE:
        card.controls.append(Button("Older", ShowHistory(about, skip + PAGE), replaces=True))
    return card


def reversal_cards(step: UndoStep, before: HostedCampaign, after: HostedCampaign, kicker: str) -> list[Card]:
    """The cards for an undo or a redo, which quote the change and show how its characters now stand.

    There is a public one if the change was public, and a private one if any of it was hidden.
    """
    public, gm = step.entry.accounts
    ids = list(step.patch.characters)
    if not public:
        return [_reversal_card(step.entry.accounts.fullest, before.campaign, after.campaign, ids, kicker, private=True)]
    cards = [_reversal_card(public, before.view, after.view, ids, kicker, private=False)]
    hidden = [id for id in ids if id not in before.view.characters and id not in after.view.characters]
    if hidden:
        account = gm.unseen_beyond(public) if gm else Account(public.headline)
        cards.append(_reversal_card(account, before.campaign, after.campaign, hidden, kicker, private=True))
    return cards


def _reversal_card(
    account: Account, before: Campaign, after: Campaign, ids: list[int], kicker: str, *, private: bool
) -> Card:
    quoted = [f"> {line}" for line in abridged(account_lines(account))]
    changed = [after.characters[id] for id in ids if after.characters.get(id) not in (None, before.characters.get(id))]
    lines = [f"{text.name(each)} {text.standing(each)}" for each in changed[:MOST_PARTS]]
    lines += text.and_more(len(changed) - MOST_PARTS, ": see `/party`")
    controls = fate_buttons(after, ids)
    return Card(account.headline, quoted, [Section("Now", lines)], controls, kicker=kicker, private=private)


def fate_buttons(campaign: Campaign, ids: list[int]) -> list[Button | Menu]:
    """Spend Fate buttons for the dead among these characters, beginning with those who have Fate Points."""
    dead = [each for id in ids if (each := campaign.characters.get(id)) and each.death]
    buttons = (next_step(campaign, each) for each in sorted(dead, key=lambda each: not each.fate))
    return [*islice(filter(None, buttons), _MOST_BUTTONS)]


def secrets_card(reader: HistoryReader, recent: list[SavedEntry]) -> Card:
    campaign = reader.known
    everyone = campaign.characters.values()
    pending = [
        f"{text.name(character)}: {describe(character, secret, campaign.now)}"
        for character in everyone
        for secret in secrets_of(character)
        if not character.death
    ]
    hidden = [f"{text.name(character)} · {text.standing(character)}" for character in everyone if character.hidden]
    sections = [Section("Yet to come to light", pending), Section("Hidden NPCs", hidden)]
    sections += [reader.section(entry) for entry in recent]
    lines = [] if pending or hidden or recent else ["The players have seen everything."]
    return Card("Secrets", lines, sections, footer="Older secret rolls are in /history.", private=True)
