"""The forms for adding, editing and correcting characters. A form has room for five fields."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.cards.core.card import LONGEST_ANSWER, Card, Form, FormField, Option
from bot.cards.wording.armour import armour_words
from bot.cards.wording.weapons import weapon_list
from bot.orders.characters import AddCharacter, Details, EditCharacter
from bot.parsing.bands import band_and_number
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Armour
from rules.errors import Refusal
from rules.profile import Stat
from rules.roster import MAX_CHARACTERS

_NAME = FormField("name", "Name", required=False)
_PROFILE = FormField("profile", "Stat block", "Paste a whole entry, or just: T 4, W 8", required=False, long=True)
_LISTS = [
    FormField("skills", "Skills, if not in the stat block", "Dodge Blow, Heal Wounds", required=False, long=True),
    FormField("armour", "Armour", "mail shirt, helmet & shield", required=False),
    FormField("weapons", "Weapons", "sword, dagger & bow", required=False),
]
_COUNT = FormField("count", "How many, if they are numbered extras", "5", required=False)
_ADDITIONS = FormField(
    "additions", "Anything that it lacks", "mail shirt, axe, Dodge Blow, Fate 1", required=False, long=True
)
# The side that each answer gives, and whether it hides them.
_KINDS = {"Foe": (Side.FOE, False), "Hidden foe": (Side.FOE, True), "Party": (Side.PARTY, False)}
_WHO = FormField("who", "Who is this?", default="Foe", options=tuple(Option(each, each) for each in _KINDS))


def fits_a_form(details: Details) -> bool:
    return all(len(getattr(details, each.key) or "") <= LONGEST_ANSWER for each in (_NAME, _PROFILE, *_LISTS))


def has_lists(details: Details) -> bool:
    return any(getattr(details, each.key) for each in _LISTS)


def form_card(order: AddCharacter | EditCharacter, *, gms_form: bool = False) -> Card:
    """A form filled in with the order's texts. Submitting it sends the same order, with the answers as its texts.

    The GM's form for a new character has no room for the three lists, so it keeps those as they were given.
    """
    details, title = order.details, "Edit a character"
    fields = [each._replace(default=getattr(details, each.key) or "") for each in (_NAME, _PROFILE, *_LISTS)]
    if isinstance(order, AddCharacter):
        title = "Add a character"
        fields[0] = fields[0]._replace(placeholder="Or leave it to the first line of the stat block")
        if gms_form:
            who = [_WHO] if (details.side, details.hidden, details.player) == (None, None, None) else []
            count = _COUNT._replace(default=str(order.count or ""))
            fields = [*who, *fields[:2], _ADDITIONS._replace(default=order.additions), count]
    return Card(title, private=True, form=Form(title, fields, partial(_answered, order)))


def _answered(order: AddCharacter | EditCharacter, answers: dict[str, str]) -> AddCharacter | EditCharacter:
    texts = {key: answer or None for key, answer in answers.items() if key in Details.__struct_fields__}
    details = replace(order.details, **texts)
    if isinstance(order, EditCharacter):
        return replace(order, details=details)
    if "who" in answers:
        side, hidden = _KINDS[answers["who"] or _WHO.default]
        details = replace(details, side=side, hidden=hidden)
    count = _count(answers["count"]) if "count" in answers else order.count
    return replace(
        order, details=details, count=count, additions=answers.get("additions", order.additions), from_form=True
    )


def _count(answer: str) -> int | None:
    if answer and not (re.fullmatch("[0-9]{1,3}", answer) and 1 <= int(answer) <= MAX_CHARACTERS):
        cause = f"The number of extras must be from 1 to {MAX_CHARACTERS}, or left empty, not “{{}}”."
        raise Refusal(cause, answer[:20])
    return int(answer) if answer else None


def correction_card(characters: Sequence[Character]) -> Card:
    """A form filled in with the sheet that these characters share. A box left empty gives way to pasted trappings."""
    first = characters[0]
    profile = [f"{stat} {first.profile[stat]}" for stat in Stat if stat in first.profile]
    details = Details(
        name=band_and_number(first.name)[0] if len(characters) > 1 else first.name,
        profile=", ".join([*profile, f"Fate {first.fate}"]),
        skills=", ".join(first.skills),
        armour=armour_words(first.armour) if first.armour != Armour() else None,
        weapons=weapon_list(first.weapons) if first.weapons else None,
    )
    return form_card(EditCharacter(tuple(each.id for each in characters), details, replaces=True))
