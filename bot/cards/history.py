"""The cards of `/history`, `/undo` and `/gm secrets`."""

from bot import orders
from bot.cards.card import Button, Card, Section
from bot.cards.wording import text
from bot.cards.wording.conditions import describe
from bot.storage.history import Line
from rules.campaign import Campaign
from rules.campaign.secrecy import holds_secret
from rules.gametime import date

PAGE = 6


def headline(summary: str) -> str:
    return summary.partition("\n")[0]


def _entry(line: Line, discord_ids: dict[int, int], gm: bool) -> Section:
    who = f"<@{discord_ids[line.person]}>" if line.person in discord_ids else "someone"
    summary, marks = line.public_line, "↩️ Undone: " if line.undone else ""
    if gm and line.gm_line:
        # Where the two lines tell the same change, the GM's has the more in it.
        replaces = headline(summary) in ("", headline(line.gm_line))
        summary = line.gm_line if replaces else f"{summary}\n{line.gm_line}"
        marks += "🔒 "
    heading, *working = summary.split("\n")
    lines = [text.clip("\n".join(working), 680)] if working else []
    return Section(marks + heading, [*lines, f"{who} · {date(line.game_time)} · <t:{line.unix_time}:d>"])


def history_card(
    title: str, order: orders.ShowHistory, lines: list[Line], discord_ids: dict[int, int], gm: bool
) -> Card:
    """`lines` holds one more than a page if there are older ones."""
    card = Card(title, [] if lines else ["Nothing has happened yet."], private=True)
    card.sections = [_entry(line, discord_ids, gm) for line in lines[:PAGE]]
    if order.skip:
        card.controls.append(Button("Newer", orders.ShowHistory(order.character, order.skip - PAGE), replaces=True))
    if len(lines) > PAGE:
        card.controls.append(Button("Older", orders.ShowHistory(order.character, order.skip + PAGE), replaces=True))
    return card


def reversal_card(summary: str, redo: bool, now: int, private: bool) -> Card:
    heading, *working = summary.split("\n")
    return Card(
        heading,
        [f"> {line}" for line in working],
        kicker="Redone" if redo else "Undone",
        footer=f"{date(now)} · {'/undo takes it back again' if redo else '/redo puts it back'}",
        private=private,
    )


def secrets_card(campaign: Campaign, recent: list[Line], discord_ids: dict[int, int]) -> Card:
    everyone = campaign.characters.values()
    pending = [
        f"{text.name(character)}: {describe(character, clock, campaign.now)}"
        for character in everyone
        for clock in character.clocks
        if holds_secret(clock) and not character.death
    ]
    hidden = [f"{text.name(character)} · {text.standing(character)}" for character in everyone if character.hidden]
    sections = [Section("Yet to come to light", pending), Section("Hidden NPCs", hidden)]
    sections += [_entry(line, discord_ids, gm=True) for line in recent]
    lines = [] if pending or hidden or recent else ["The players have seen everything."]
    return Card("Secrets", lines, sections, footer="Older secret rolls are in /history.", private=True)
