"""The cards of `/history` and `/undo`."""

from bot.account import MOST_PARTS, Account, abridged
from bot.cards.core import text
from bot.cards.core.card import Button, Card, Menu, Section
from bot.cards.needs.buttons import next_steps
from bot.orders.history import ShowHistory
from bot.storage.history import Author, SavedEntry
from rules.campaign.character import Character
from rules.gametime import count
from rules.views import View

PAGE = 6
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
    """Formats history entries for one reader."""

    def __init__(self, view: View, discord_ids: dict[int, int]) -> None:
        self.view, self._discord_ids = view, discord_ids

    def section(self, entry: SavedEntry, unnamed: int | None = None) -> Section:
        account = entry.accounts.fullest if self.view.for_gm else entry.accounts.public
        assert account
        heading = account.headline
        if self.view.for_gm and entry.accounts.gm:
            heading = f"🔒 {heading}"
        if entry.undone:
            heading = f"↩️ Undone: {heading}"
        facts = [text.sentence(self._who(entry.author)), self.view.date(entry.game_time), f"<t:{entry.unix_time}:d>"]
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
        theirs = next((each for each in self.view.characters.values() if each.owner == author.person), None)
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


def reversal_card(account: Account, before: View, after: View, ids: list[int], kicker: str) -> Card:
    """The card for an undo or a redo, which quotes the change and shows how these characters now stand."""
    quoted = [f"> {line}" for line in abridged(account_lines(account))]
    changed = [after.characters[id] for id in ids if after.characters.get(id) not in (None, before.characters.get(id))]
    lines = [f"{text.name(each)} {text.standing(each)}" for each in changed[:MOST_PARTS]]
    lines += text.and_more(len(changed) - MOST_PARTS, ": see `/party`")
    controls = fate_buttons(after, ids)
    return Card(account.headline, quoted, [Section("Now", lines)], controls, kicker=kicker, private=after.for_gm)


def fate_buttons(view: View, ids: list[int]) -> list[Button | Menu]:
    return next_steps(view, [each for id in ids if (each := view.characters.get(id)) and each.death])
