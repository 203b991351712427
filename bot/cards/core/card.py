"""A card is one reply of the bot's, as data. `layout` fits it to Discord's limits."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.cards.diagram.figure import Figure
from bot.orders.base import Order

# Discord's limits on the controls of one message.
MOST_ROWS = 5
BUTTONS_IN_A_ROW = 5
# A phone may cut a button's label past this length.
LONGEST_LABEL = 38
# Discord's limit on the text in one box of a form.
LONGEST_ANSWER = 4000


class Colour(IntEnum):
    PLAIN = 0x8A7F6D
    GOOD = 0x4F9D5B
    FAIR = 0xD4B13F
    POOR = 0xDB7B2B
    GRAVE = 0xC0392B
    DEAD = 0x4A4A52


class Button(NamedTuple):
    """A press sends the `order`. With `replaces`, the reply overwrites the card that holds the button."""

    label: str
    order: Order
    style: Literal["main", "plain", "danger"] = "plain"
    replaces: bool = False
    starts_row: bool = False
    # Only the GM may press it, so it is left off a card that only a player sees.
    for_gm: bool = False


class Option(NamedTuple):
    """One entry of a menu."""

    label: str
    value: Hashable
    description: str = ""


class Menu(NamedTuple):
    """A select menu. A choice sends the `order` with the chosen value, or a tuple if `several`, in its `field`."""

    placeholder: str
    order: Order
    field: str
    options: list[Option]
    replaces: bool = True
    several: bool = False
    for_gm: bool = False


class Section(NamedTuple):
    """A heading and its lines. One that is `vital` is never cut to make a card fit."""

    title: str
    lines: list[str]
    vital: bool = False


class Attachment(NamedTuple):
    name: str
    data: bytes


class FormField(NamedTuple):
    """A box to type in, which takes several lines if it is `long`. With `options`, it is a menu of them.

    A menu's answer is `str` of the chosen option's value. `default` is the answer that the field opens with.
    """

    key: str
    label: str
    placeholder: str = ""
    required: bool = True
    long: bool = False
    default: str = ""
    options: tuple[Option, ...] = ()


class Form(NamedTuple):
    """A Discord modal, which opens instead of the card that holds it.

    `make_order` gets each field's answer by its key, stripped and perhaps empty, and may raise a `Refusal`.
    """

    title: str
    fields: list[FormField]
    make_order: Callable[[dict[str, str]], Order]


class Card(Struct):
    """One answer. A refusal, or a notice with no title, is sent as plain text; any other card as an embed.

    The title, lines and sections are markdown. The `kicker`, a small line above the title, and the footer are plain.
    """

    title: str
    lines: list[str] = []
    sections: list[Section] = []
    controls: list[Button | Menu] = []
    colour: Colour = Colour.PLAIN
    kicker: str = ""
    footer: str = ""
    private: bool = False
    refusal: bool = False
    figure: Figure | None = None
    attachment: Attachment | None = None
    form: Form | None = None
    # The Discord ids of the users to notify. They are mentioned above the card, and nobody else is ever notified.
    pings: tuple[int, ...] = ()
    # Whether it gets the fight's buttons even if no fight is on.
    is_fight_card: bool = False
    # The ids of those whose urgent needs its own buttons cover, so that the fight's need not.
    covers: frozenset[int] = frozenset()
    # What history keeps of it besides its headline and the events. Those of a private card are for the GM alone.
    notes: list[str] = []

    @property
    def headline(self) -> str:
        """What history calls the change that this card reports."""
        return f"{self.kicker}: {self.title}" if self.kicker else self.title

    def add_noted(self, lines: list[str]) -> None:
        """Add lines that history keeps too. It makes new lists, since `lines` and `notes` may be the same one."""
        self.lines = self.lines + lines
        self.notes = self.notes + lines
