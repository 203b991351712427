"""What a card or a form offers, and to whom."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.cards.core.card import Button, Card, Menu
from bot.discord_io.components import view_of
from bot.orders.fight import Defend
from bot.orders.harm import NameCritical, ResolveCritical, SpendFate
from tests.bot.random_player.table import GM, SEATS, as_posted

# The orders that a character's own player must be able to give, and the field that names that character.
_FOR_THE_PLAYER = {Defend: "victim", ResolveCritical: "character", NameCritical: "character", SpendFate: "character"}
# What goes in a box that must be filled, and opens empty. It will do as a D100 or as damage.
_A_NUMBER = "12"


class Offer(NamedTuple):
    """A button or a menu, with the card that it is on and the seat that was answered with that card."""

    control: Button | Menu
    card: Card
    answered: str

    @property
    def label(self):
        return self.control.label if isinstance(self.control, Button) else self.control.placeholder

    @property
    def entries(self):
        return self.control.options if isinstance(self.control, Menu) else []

    @property
    def seen_by(self):
        return [self.answered] if self.card.private else list(SEATS)

    def order(self, entries=()):
        """The order of a press, or of choosing these entries."""
        control, values = self.control, tuple(each.value for each in entries)
        if isinstance(control, Button):
            return as_posted(control.order)
        return as_posted(replace(control.order, **{control.field: values if control.several else values[0]}))

    def meant_for(self, table):
        if self.card.private:
            return self.seen_by
        if self.control.for_gm or "GM" in self.label:
            return [GM]
        order = self.control.order
        subject = table.campaign.characters.get(getattr(order, _FOR_THE_PLAYER.get(type(order), ""), None))
        player = subject and table.seat_of(subject)
        return [player] if player else self.seen_by


def offers_in(answer):
    return [Offer(control, card, answer.seat) for card in answer.cards for control in _shown_on(card)]


def _shown_on(card):
    """The controls for which Discord's rows have room."""
    if not card.controls:
        return []
    view = view_of(card.controls, [str(place) for place in range(len(card.controls))])
    return [card.controls[int(item.custom_id)] for item in view.children]


def defaults_of(form):
    """The answers of someone who changes nothing, and gives only what is required."""
    return {field.key: field.default or _least_answer(field) for field in form.fields}


def _least_answer(field):
    if not field.required:
        return ""
    return str(field.options[0].value) if field.options else _A_NUMBER


def menus_of(form):
    """The possible answers to each of its menus, by key, and then by label."""
    return {
        field.key: {each.label: str(each.value) for each in field.options} for field in form.fields if field.options
    }
