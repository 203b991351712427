"""The cards of `/history`, `/undo` and `/gm secrets`."""

from bot.account import MOST_PARTS, Account, abridged
from bot.cards.card import Button, Card, Section
from bot.cards.wording import text
from bot.cards.wording.descriptions import describe
from bot.orders.history import ShowHistory
from bot.storage.history import Author, SavedEntry
from bot.storage.state import HostedCampaign
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.secrecy import secrets_of
from rules.gametime import count

PAGE = 6
# In characters. A page of entries of this size fits one message.
_ROOM_FOR_AN_ENTRY = 640


def account_lines(account: Account, unnamed: int | None = None) -> list[str]:
    """All of an account but its headline. The part of the character with the id `unnamed` goes without their name."""
    lines = list(account.lines)
    for id, part in account.parts.items():
        if id == unnamed:
            lines += part.lines
        else:
            lines += [" · ".join([part.heading, *part.lines[:1]]), *part.lines[1:]]
    if account.parts_left_out:
        lines.append(f"And {count(account.parts_left_out, 'other')}: see `/history character:`.")
    return lines


class HistoryReader:
    """Words history for someone who knows this much of the campaign."""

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
        """A client shows a mention as a number unless it knows the user, so words go beside it."""
        discord_id = self._discord_ids.get(author.person)
        if not discord_id:
            return "the GM" if author.is_gm else "someone"
        if author.is_gm:
            return f"the GM (<@{discord_id}>)"
        theirs = next((each for each in self.known.characters.values() if each.owner == author.person), None)
        role = f"{text.escape(theirs.name)}’s player" if theirs else "someone"
        return f"{role} (<@{discord_id}>)"


def history_card(reader: HistoryReader, entries: list[SavedEntry], character: Character | None, skip: int) -> Card:
    """One page. `entries` holds one more than a page if there are older ones."""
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


def reversal_card(entry: SavedEntry, kicker: str, footer: str) -> Card:
    """Quotes the change that is being reversed, to those who were told of it."""
    account = entry.accounts.public or entry.accounts.fullest
    quoted = [f"> {line}" for line in abridged(account_lines(account))]
    return Card(account.headline, quoted, kicker=kicker, footer=footer, private=not entry.accounts.public)


def standings(before: HostedCampaign, after: HostedCampaign, *, ids: list[int], private: bool) -> Section:
    """How these characters stand after a reversal. Those who look no different to the card's readers are left out."""
    old, new = (before.campaign, after.campaign) if private else (before.view, after.view)
    changed = [new.characters[id] for id in ids if new.characters.get(id) not in (None, old.characters.get(id))]
    lines = [f"{text.name(each)} {text.standing(each)}" for each in changed[:MOST_PARTS]]
    if len(changed) > MOST_PARTS:
        lines.append(f"And {len(changed) - MOST_PARTS} more: see `/party`.")
    return Section("Now", lines)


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
