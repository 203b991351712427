"""The forms for adding, editing and correcting characters. A form has room for five fields."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.cards.core.card import LONGEST_ANSWER, Card, Form, FormField
from bot.cards.wording.armour import armour_words
from bot.cards.wording.weapons import weapon_list
from bot.orders.characters import AddCharacter, CorrectCharacter, Details, EditCharacter
from bot.parsing.bands import band_and_number
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.profile import Stat
from rules.roster import MAX_CHARACTERS

_FIELDS = [
    FormField("name", "Name", required=False),
    FormField("profile", "Stat block", "Paste a whole entry, or just: T 4, W 8", required=False, long=True),
    FormField("skills", "Skills, if not in the stat block", "Dodge Blow, Heal Wounds", required=False, long=True),
    FormField("armour", "Armour", "mail shirt, helmet & shield", required=False),
    FormField("weapons", "Weapons", "sword, dagger & bow", required=False),
]
_COUNT = FormField("count", "How many, if they are numbered extras", "5", required=False)


def fits_a_form(details: Details) -> bool:
    return all(len(getattr(details, each.key) or "") <= LONGEST_ANSWER for each in _FIELDS)


def form_card(order: AddCharacter | EditCharacter, *, asks_count: bool = False) -> Card:
    """A form filled in with the order's texts. Submitting it sends the same order, with the answers as its texts."""
    fields = [each._replace(default=getattr(order.details, each.key) or "") for each in _FIELDS]
    title = "Edit a character"
    if isinstance(order, AddCharacter):
        title = "Add a character"
        fields[0] = fields[0]._replace(placeholder="Or leave it to the first line of the stat block")
        if asks_count and not order.count and not order.details.weapons:
            fields[-1] = _COUNT

    def answered(answers: dict[str, str]) -> AddCharacter | EditCharacter:
        count = answers.pop("count", "")
        texts = {key: answer or None for key, answer in answers.items()}
        sent = replace(order, details=replace(order.details, **texts))
        if isinstance(sent, AddCharacter):
            return replace(sent, count=_count(count) or sent.count, from_form=True)
        return sent

    return Card(title, private=True, form=Form(title, fields, answered))


def _count(answer: str) -> int | None:
    if answer and not (re.fullmatch("[0-9]{1,3}", answer) and 1 <= int(answer) <= MAX_CHARACTERS):
        cause = f"The number of extras must be from 1 to {MAX_CHARACTERS}, or left empty, not “{{}}”."
        raise Refusal(cause, answer[:20])
    return int(answer) if answer else None


def correction_card(order: CorrectCharacter, characters: Sequence[Character]) -> Card:
    """A form filled in with the sheet that these characters share.

    Armour and weapons that were read from pasted trappings are shown instead of those that they have.
    """
    first = characters[0]
    profile = [f"{stat} {first.profile[stat]}" for stat in Stat if stat in first.profile]
    details = Details(
        name=band_and_number(first.name)[0] if len(characters) > 1 else first.name,
        profile=", ".join([*profile, f"Fate {first.fate}"]),
        skills=", ".join(first.skills),
        armour=order.armour or armour_words(first.armour),
        weapons=order.weapons or weapon_list(first.weapons),
    )
    return form_card(EditCharacter(tuple(each.id for each in characters), details, replaces=True))
