"""Orders that add, change and remove characters."""

from msgspec import Struct

from bot.orders.base import Order, Several
from rules.campaign.character import Side


class Details(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The options that `/character add` and `/character edit` share."""

    name: str | None = None
    profile: str | None = None
    wounds: int | None = None
    toughness: int | None = None
    dex: int | None = None
    intelligence: int | None = None
    skills: str | None = None
    fate: int | None = None
    player: int | None = None
    hidden: bool | None = None
    left_handed: bool | None = None
    armour: str | None = None
    side: Side | None = None
    weapons: str | None = None


class AddCharacter(Order, frozen=True, tag=1):
    """With no name, it opens a form, unless it comes from one.

    `player_name` is the display name of `details.player`, for the card. Never put it in a button: a long order is saved
    in the database, which must hold no Discord names. `additions` is what the GM's form says the stat block lacks.
    """

    details: Details
    count: int | None = None
    player_name: str = ""
    from_form: bool = False
    additions: str = ""


class EditCharacter(Order, frozen=True, tag=2):
    """With `replaces`, the profile, Fate, skills, armour and weapons are all replaced, even those left empty.

    `only_if_npc` is for the answer to `AskToPlay`, by when someone else may have been given the character.
    """

    character: Several
    details: Details
    player_name: str = ""
    replaces: bool = False
    only_if_npc: bool = False


class CorrectCharacter(Order, frozen=True, tag=60):
    """Opens a form with their sheet. Posted buttons may hold two more strings, so a new field needs a new tag."""

    character: Several


class EditAnswers(Order, frozen=True, tag=61):
    """Reopens the form with the texts of an add or an edit that was refused."""

    refused: AddCharacter | EditCharacter


class AskToPlay(Order, frozen=True, tag=62):
    """Asks the GM to give this NPC to whoever presses."""

    character: int


class RemoveCharacter(Order, frozen=True, tag=3):
    character: Several
    confirmed: bool = False


class ClearExtras(Order, frozen=True, tag=4):
    pass
