"""The cards for a character who has been added or edited."""

from bot.cards.card import Card, Colour, Section
from bot.cards.status import profile_lines
from bot.cards.wording import text
from rules.campaign.character import Character
from rules.profile import Skill, Stat


def _played_by(player: int | None) -> list[Section]:
    """A section that is not `told`, so that no Discord id reaches history."""
    return [Section("Played by", [f"<@{player}>"])] if player else []


def added_card(added: list[Character], player: int | None) -> Card:
    first = added[0]
    who = text.escape(first.name) + (f" to {text.escape(added[-1].name)}" if len(added) > 1 else "")
    lines = profile_lines(first)
    if first.skills and Stat.INT not in first.profile:
        lines.append("To treat anyone they will need `int`, and to operate `dex`: see `/character edit`.")
    elif Skill.SURGERY in first.skills and Stat.DEX not in first.profile:
        lines.append("To operate they will need `dex`: see `/character edit`.")
    kicker = "New extras" if first.extra else "New character" if player else "New NPC"
    footer = "/character clear removes all extras." if first.extra else "When a blow lands: /hit or /damage."
    return Card(who, lines, _played_by(player), [], Colour.GOOD, kicker, footer, private=first.hidden)


def _facts(character: Character) -> dict[str, object]:
    return {
        "Name": text.escape(character.name),
        **{str(stat): character.profile.get(stat, "–") for stat in Stat},
        "Skills": ", ".join(character.skills) or "none",
        "Fate": character.fate,
        "Sword arm": "left" if character.left_handed else "right",
        "Hidden": "yes" if character.hidden else "no",
    }


def edited_card(before: Character, after: Character, player: int | None) -> Card:
    """Old values are private if they were hidden, or the new ones are."""
    old = _facts(before)
    lines = [f"{name} {old[name]} → **{new}**" for name, new in _facts(after).items() if new != old[name]]
    lines += ["Has a new player"] * (before.owner != after.owner)
    sections = [Section("Now", [text.standing(after)]), *_played_by(player)]
    return Card(
        text.escape(after.name),
        lines or ["Those were the values already."],
        sections,
        colour=text.colour(after),
        kicker="Edited",
        private=before.hidden or after.hidden,
    )
