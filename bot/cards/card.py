"""A card, before it is fitted to Discord's limits."""

from collections.abc import Hashable
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.cards.diagram.figure import Figure
from bot.orders import Order

SUMMARY_LENGTH = 700


class Colour(IntEnum):
    PLAIN = 0x8A7F6D
    GOOD = 0x4F9D5B
    FAIR = 0xD4B13F
    POOR = 0xDB7B2B
    GRAVE = 0xC0392B
    DEAD = 0x4A4A52


class Button(NamedTuple):
    """One that `replaces` puts its answer in the place of its own card."""

    label: str
    order: Order
    style: Literal["main", "plain", "danger"] = "plain"
    replaces: bool = False


class Option(NamedTuple):
    label: str
    value: Hashable
    description: str = ""


class Menu(NamedTuple):
    """The chosen value goes into `field` of the order."""

    placeholder: str
    order: Order
    field: str
    options: list[Option]
    replaces: bool = True


class Section(NamedTuple):
    """What is `told` goes into history. What is `vital` is never cut to make a card fit."""

    title: str
    lines: list[str]
    told: bool = False
    vital: bool = False


class Attachment(NamedTuple):
    name: str
    data: bytes


class Card(Struct):
    """The title, lines and sections are markdown. The kicker, above them, and the footer are shown as they are."""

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
    for_history: list[str] | None = None

    def summary(self) -> str:
        """The card's entry in history: a headline, then as much as fits of its lines, or of `for_history`."""
        lines = [f"{self.kicker}: {self.title}" if self.kicker else self.title, *(self.for_history or self.lines)]
        for section in self.sections:
            if section.told and len(lines) < 30:
                lines += [section.title, *section.lines[:12]]
        text = "\n".join(lines)
        return text if len(text) <= SUMMARY_LENGTH else text[:SUMMARY_LENGTH].rpartition("\n")[0] + "\n…"
