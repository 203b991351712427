"""The cards for adding, editing and removing characters."""

import re
from collections.abc import Sequence

from bot.cards.card import Button, Card, Colour, Form, FormField, Section
from bot.cards.wording import text
from bot.cards.wording.armour import armour_words
from bot.cards.wording.standing import particulars
from bot.cards.wording.weapons import weapon_list
from bot.orders.base import Several
from bot.orders.characters import AddCharacter, Details, EditCharacter
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Armour
from rules.errors import Refusal
from rules.profile import Skill, Stat
from rules.roster import MAX_CHARACTERS
from rules.treatment.healers import CURING, has_any

_SIDE_LABELS = {Side.PARTY: "Join the party", Side.FOE: "Make a foe", Side.AWAY: "Send away"}
_SIDE_MEANINGS = {
    Side.PARTY: "With the party, and so treats and is treated by default.",
    Side.FOE: "A foe, whom players may strike, and who treats or is treated only by name.",
    Side.AWAY: "Away, and so treats or is treated only by name.",
}


def form_card() -> Card:
    """What `/character add` opens when it is given no options."""
    fields = [
        FormField("name", "Name"),
        FormField("profile", "Stat block", "Paste a whole entry, lines and all, or just: T 4, W 8", long=True),
        FormField("skills", "Skills, if not in the stat block", "Heal Wounds, Surgery", required=False, long=True),
        FormField("armour", "Armour", "mail shirt, helmet & shield", required=False),
        FormField("count", "How many, if they are numbered extras", "5", required=False),
    ]
    return Card("Add a character", private=True, form=Form("Add a character", fields, _order_from_form))


def _order_from_form(answers: dict[str, str]) -> AddCharacter:
    given = {key: answer for key, answer in answers.items() if answer.strip()}
    count = given.get("count", "").strip()
    if count and not (re.fullmatch("[0-9]{1,3}", count) and 1 <= int(count) <= MAX_CHARACTERS):
        raise Refusal(
            f"The number of extras must be from 1 to {MAX_CHARACTERS}, or left empty, not “{{}}”.", count[:20]
        )
    details = Details(
        name=given.get("name", ""), profile=given.get("profile"), skills=given.get("skills"), armour=given.get("armour")
    )
    return AddCharacter(details, int(count) if count else None)


def _ids(characters: Sequence[Character]) -> Several:
    return tuple(each.id for each in characters) if len(characters) > 1 else characters[0].id


def side_buttons(characters: Sequence[Character]) -> list[Button]:
    """A button for each side that the first of them could move to, with the rest. A player's can only come back."""
    first = characters[0]
    if first.death:
        return []
    return [
        Button(label, EditCharacter(_ids(characters), Details(side=side)))
        for side, label in _SIDE_LABELS.items()
        if side is not first.side and (side is Side.PARTY or not first.owner)
    ]


def offer_armour(card: Card, wearers: Sequence[Character], pieces: Sequence[str]) -> None:
    """Add a button that puts on the armour of a pasted entry."""
    if pieces:
        armour = ", ".join(pieces)
        card.lines.append(f"⚠️ In the trappings, but not worn: {text.escape(armour)}.")
        order = EditCharacter(_ids(wearers), Details(armour=armour))
        card.controls.insert(0, Button("Wear it", order, "main"))


def _sections(player: str, assumed: Sequence[str]) -> list[Section]:
    """The player is shown by name, since a mention in an embed shows as a number to anyone who lacks it cached."""
    sections = []
    if assumed:
        sections.append(Section("⚠️ Please check", [text.escape(note) for note in assumed], vital=True))
    if player:
        sections.append(Section("Played by", [text.escape(player)]))
    return sections


def sheet_lines(character: Character) -> list[str]:
    """All that was entered for a new character."""
    lines = [" · ".join(f"{stat}\xa0{character.profile[stat]}" for stat in Stat if stat in character.profile)]
    if facts := particulars(character):
        lines.append(" · ".join(facts))
    if character.armour != Armour():
        lines.append(f"Armour: {armour_words(character.armour)}")
    if character.weapons:
        lines.append(f"Weapons: {text.escape(weapon_list(character.weapons))}")
    return lines


def added_card(added: list[Character], player: str, assumed: Sequence[str]) -> Card:
    first = added[0]
    lines = sheet_lines(first)
    if first.hidden:
        lines.append("Players cannot see or name them, and they treat nobody.")
    elif not first.owner or first.side is not Side.PARTY:
        lines.append(_SIDE_MEANINGS[first.side])
    if has_any(first, CURING) and Stat.INT not in first.profile:
        lines.append("To treat anyone they will need `int`, and to operate `dex`: see `/character edit`.")
    elif Skill.SURGERY in first.skills and Stat.DEX not in first.profile:
        lines.append("To operate they will need `dex`: see `/character edit`.")
    if first.side is Side.FOE and Stat.S not in first.profile:
        lines.append("To have their damage rolled they will need an S, as in `profile:S 3`.")
    if first.extra:
        kicker, footer = "New extras", "/character clear removes all extras."
    else:
        kicker, footer = "New character" if first.owner else "New NPC", "When a blow lands: /hit or /damage."
    return Card(
        title=text.escape(first.name if len(added) == 1 else f"{first.name} to {added[-1].name}"),
        lines=lines,
        sections=_sections(player, assumed),
        controls=[*side_buttons(added)],
        colour=Colour.GOOD,
        kicker=kicker,
        footer=footer,
        private=first.hidden,
    )


def _facts(character: Character) -> dict[str, object]:
    return {
        "Name": text.escape(character.name),
        **{str(stat): character.profile.get(stat, "–") for stat in Stat},
        "Skills": ", ".join(character.skills) or "none",
        "Armour": armour_words(character.armour),
        "Weapons": text.escape(weapon_list(character.weapons)),
        "Fate": character.fate,
        "Side": character.side,
        "Sword arm": "left" if character.left_handed else "right",
        "Hidden": "yes" if character.hidden else "no",
    }


def change_lines(edits: Sequence[tuple[Character, Character]]) -> list[str]:
    """Each thing that an edit changed, with its old and new values. Those who changed alike share their lines."""
    alike: dict[tuple[str, ...], list[Character]] = {}
    for before, after in edits:
        alike.setdefault(_changes(before, after), []).append(after)
    if len(alike) == 1:
        return list(next(iter(alike)))
    return [f"{text.listed(group)}: {', '.join(changes) or 'no change'}" for changes, group in alike.items()]


def _changes(before: Character, after: Character) -> tuple[str, ...]:
    old = _facts(before)
    lines = [f"{name} {old[name]} → **{new}**" for name, new in _facts(after).items() if new != old[name]]
    if before.owner != after.owner:
        lines.append("Has a new player")
    return tuple(lines)


def unattended_lines(patients: Sequence[Character]) -> list[str]:
    """For the patients whose carer has left the party. Hidden ones go unmentioned, since the card may be public."""
    shown = [each for each in patients if not each.hidden]
    return [f"That leaves {text.listed(shown)} with no carer."] if shown else []


def edited_card(edited: list[Character], lines: list[str], *, player: str, assumed: Sequence[str]) -> Card:
    standing = [text.standing(edited[0])] if len(edited) == 1 else []
    return Card(
        title=text.listed(edited),
        lines=lines or ["Those were the values already."],
        sections=[Section("Now", standing), *_sections(player, assumed)],
        controls=[*side_buttons(edited)],
        colour=text.colour(edited[0]),
        kicker="Edited",
    )


def removed_card(removed: list[Character]) -> Card:
    """For those who have been removed, and who are all hidden or all not."""
    verb = "leaves" if len(removed) == 1 else "leave"
    return Card(f"{text.listed(removed)} {verb} the story", colour=Colour.DEAD, private=removed[0].hidden)
