"""The cards for adding, editing and removing characters."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour, Section
from bot.cards.wording.armour import armour_words
from bot.cards.wording.standing import particulars
from bot.cards.wording.weapons import weapon_list
from bot.orders.base import Several
from bot.orders.characters import AskToPlay, CorrectCharacter, Details, EditCharacter
from bot.parsing.bands import band_and_number
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Armour
from rules.profile import Skill, Stat
from rules.treatment.healers import CURING, has_any

_SIDE_MEANINGS = {
    Side.PARTY: "Travels with the party.",
    Side.FOE: "A foe, whom players may attack.",
    Side.AWAY: "Away from the party.",
}

SKILLS_KEPT = f"Of all skills, only these are kept: {', '.join(Skill)}."
_MOST_UNCLEAR, _MOST_UNUSED = 10, 30
_SHOWN_OF_THE_VEILED = ("Name", "Side")

Edit = tuple[Character, Character]
"""A character before and after."""


class Remarks(NamedTuple):
    """What a card says of the text that was entered, all as plain text.

    `notes` and the `unclear` items are to be checked. `lacking` is each kind of gear that a pasted entry lacked.
    """

    notes: list[str]
    unclear: list[str]
    unused: list[str]
    lacking: list[str]


def _facts(character: Character) -> dict[str, object]:
    """All that an edit can change, by the name that its card gives it."""
    return {
        "Name": text.escape(character.name),
        **{str(stat): character.profile.get(stat, "–") for stat in Stat},
        "Skills": ", ".join(character.skills) or "none",
        "Fate": character.fate,
        "Player": character.owner,
        "Hidden": "yes" if character.hidden else "no",
        "Sword arm": "left" if character.left_handed else "right",
        "Armour": armour_words(character.armour),
        "Side": character.side,
        "Weapons": text.escape(weapon_list(character.weapons)),
    }


def _ids(characters: Sequence[Character]) -> Several:
    return tuple(each.id for each in characters) if len(characters) > 1 else characters[0].id


def sheet_buttons(characters: Sequence[Character]) -> list[Button]:
    return [Button("Correct", CorrectCharacter(_ids(characters)))] if share_a_sheet(characters) else []


def _is_named_npc_of_the_party(character: Character) -> bool:
    return character.in_party and not (character.owner or character.extra)


def _complete(card: Card, characters: Sequence[Character], player: str, remarks: Remarks) -> Card:
    """Add what the cards of an add and of an edit share: the remarks, the player and the buttons."""
    if remarks.lacking:
        card.lines.append(f"The entry gave no {' and no '.join(remarks.lacking)}.")
    if remarks.unused:
        card.lines.append(f"Not used: {text.escape(_quoted(remarks.unused, _MOST_UNUSED))}.")
    unclear = [f"Not read, or only in part: {_quoted(remarks.unclear, _MOST_UNCLEAR)}."] if remarks.unclear else []
    if notes := remarks.notes + unclear:
        card.sections.append(Section("⚠️ Please check", [text.escape(note) for note in notes], vital=True))
    if player:
        # By name, since Discord shows a mention in an embed as a number unless the user is cached.
        card.sections.append(Section("Played by", [text.escape(player)]))
    card.controls += sheet_buttons(characters)
    first = characters[0]
    if len(characters) == 1 and _is_named_npc_of_the_party(first) and not first.hidden:
        card.controls.append(Button("I play this one", AskToPlay(first.id)))
    return card


def _quoted(items: list[str], most: int) -> str:
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(f"“{text.clip(item, 80)}”" for item in items[:most]) + more


def share_a_sheet(characters: Sequence[Character]) -> bool:
    """Whether they differ only in their numbers, so that one form can correct them all."""
    sheets = [(band_and_number(each.name)[0], _sheet_lines(each)) for each in characters]
    return len(characters) == 1 or (all(each.extra for each in characters) and sheets.count(sheets[0]) == len(sheets))


def _sheet_lines(character: Character) -> list[str]:
    """All that was entered for a new character."""
    lines = [" · ".join(f"{stat}\xa0{character.profile[stat]}" for stat in Stat if stat in character.profile)]
    if facts := particulars(character):
        lines.append(" · ".join(facts))
    if character.armour != Armour():
        lines.append(f"Armour: {armour_words(character.armour)}")
    if character.weapons:
        lines.append(f"Weapons: {text.escape(weapon_list(character.weapons))}")
    return lines


def _runs_of_numbers(band: Sequence[Character]) -> str:
    """As in `Goblin 1, Goblin 3 to Goblin 7`."""
    names = {band_and_number(each.name)[1] or 0: each.name for each in band}
    return ", ".join(names[first] + (f" to {names[last]}" if first < last else "") for first, last in text.runs(names))


def added_card(added: list[Character], player: str, remarks: Remarks) -> Card:
    first = added[0]
    lines = _sheet_lines(first)
    if first.hidden:
        lines.append(
            f"{_SIDE_MEANINGS[first.side]} While hidden, players cannot see or name them, and they treat nobody."
        )
    elif first.veiled:
        lines.append("A named foe. Players see their wounds in words, and none of these figures.")
    else:
        lines.append(_SIDE_MEANINGS[first.side])
    if has_any(first, CURING) and Stat.INT not in first.profile:
        lines.append("To treat anyone they will need `int`, and to operate `dex`: see `/character edit`.")
    elif Skill.SURGERY in first.skills and Stat.DEX not in first.profile:
        lines.append("To operate they will need `dex`: see `/character edit`.")
    if first.side is Side.FOE and (lacking := [stat for stat in (Stat.WS, Stat.S) if stat not in first.profile]):
        lines.append(f"To attack they will need {' and '.join(lacking)}, which **Correct** can add.")
    card = Card(
        title=text.escape(_runs_of_numbers(added)),
        lines=lines,
        colour=Colour.GOOD,
        kicker="New extras" if first.extra else "New character" if first.owner else "New NPC",
        footer="When a fight begins: /fight",
        private=first.hidden or first.veiled,
        notes=_sheet_lines(first),
    )
    _complete(card, added, player, remarks)
    # The command's default is the party and the form's is a foe, so the GM may have meant the other.
    if _is_named_npc_of_the_party(first):
        card.controls.append(Button("Make a foe", EditCharacter(first.id, Details(side=Side.FOE)), for_gm=True))
    elif first.veiled:
        card.controls.append(Button("Not a foe", EditCharacter(first.id, Details(side=Side.PARTY)), for_gm=True))
    return card


def veiled_card(foes: Sequence[Character], kicker: str, lines: list[str]) -> Card:
    """What the table sees of an add or an edit that concerns named foes."""
    return Card(text.listed(foes), list(lines), kicker=kicker, notes=lines)


def change_lines(edits: Sequence[Edit], *, shown_only: bool = False) -> list[str]:
    """The old and new value of all that an edit changed.

    Characters with the same changes share a line. With `shown_only`, it keeps to what players may know of a veiled foe.
    """
    alike: dict[tuple[str, ...], list[Character]] = {}
    for before, after in edits:
        alike.setdefault(_changes(before, after, shown_only), []).append(after)
    if len(alike) == 1:
        return list(next(iter(alike)))
    return [f"{text.listed(group)}: {', '.join(changes) or 'no change'}" for changes, group in alike.items()]


def _changes(before: Character, after: Character, shown_only: bool) -> tuple[str, ...]:
    old, in_words = _facts(before), {"Player": "Has a new player", "Side": _SIDE_MEANINGS[after.side]}
    return tuple(
        in_words.get(name, f"{name} {old[name]} → **{new}**")
        for name, new in _facts(after).items()
        if new != old[name] and (name in _SHOWN_OF_THE_VEILED or not shown_only)
    )


def unattended_lines(patients: Sequence[Character]) -> list[str]:
    """For the patients who have lost their carer. Hidden ones go unmentioned, since the card may be public."""
    shown = [each for each in patients if not each.hidden]
    return [f"That leaves {text.listed(shown)} with no carer."] if shown else []


def edited_card(edited: list[Character], lines: list[str], player: str, remarks: Remarks) -> Card:
    standing = [text.standing(edited[0])] if len(edited) == 1 else []
    sides = dict.fromkeys(_SIDE_MEANINGS[each.side] for each in edited)
    card = Card(
        title=text.listed(edited),
        lines=list(lines) or ["Those were the values already."],
        sections=[Section("Now", standing + [side for side in sides if side not in lines])],
        colour=text.colour(edited[0]),
        kicker="Edited",
        notes=lines,
    )
    return _complete(card, edited, player, remarks)


def removed_card(removed: list[Character]) -> Card:
    """The `removed` must all be hidden, or all be visible."""
    verb = "leaves" if len(removed) == 1 else "leave"
    return Card(f"{text.listed(removed)} {verb} the story", colour=Colour.DEAD, private=removed[0].hidden)
