"""One interaction on its way through the dispatcher."""

from collections.abc import Awaitable, Callable

import discord

from bot.actions.core.context import Action, Context
from bot.cards.core.card import Form
from bot.discord_io.clock import DiscordClock
from bot.discord_io.forms import OpenForm
from bot.discord_io.lost_cards import Change
from bot.discord_io.presses import Press
from bot.discord_io.responder import Responder
from bot.orders.base import Order

Preparation = Callable[[Context], Awaitable[Action]]
"""What a command does before it takes the lock, with a context that only reads. It returns the action."""


class Exchange:
    """`press` is the control behind the order, even when the order comes from a `form` that the control opened."""

    def __init__(
        self,
        interaction: discord.Interaction,
        clock: DiscordClock,
        press: Press | None = None,
        form: OpenForm | None = None,
    ) -> None:
        self.interaction, self.press, self.form = interaction, press, form
        # A form that was reopened from a private note belongs to that note, and its answer replaces the note.
        on_pressed_card = press and interaction.message and interaction.message.id == press.card.id
        replaces = press.replaces if press and on_pressed_card else bool(form)
        tapped = press.card if press and not on_pressed_card else interaction.message
        self.responder = Responder(interaction, clock, replaces=replaces, tapped=tapped)
        self.context: Context | None = None
        self.order: Order | None = None
        # The user's latest change, if its cards were lost.
        self.lost: Change | None = None

    @property
    def repeats(self) -> Change | None:
        """The lost change, if this is the same order. Its cards are then the answer, whatever would now refuse it."""
        return self.lost if self.lost and self.lost.order == self.order else None

    @property
    def lost_form(self) -> Form | None:
        """The form behind the lost change, if this press opened it. Opened afresh, it might refuse or differ."""
        opened = self.lost.form if self.lost else None
        if opened and opened.press and self.press and opened.press.custom_id == self.press.custom_id:
            return opened.as_it_was_sent()
        return None

    @property
    def acted(self) -> bool:
        """Whether the order has been carried out and saved, now or before this repeat of it."""
        return bool(self.repeats or (self.context and self.context.acted))

    @property
    def spent(self) -> bool:
        """Whether the button or form behind the command has done its work, and must not do it twice."""
        return self.acted or bool(self.context and self.context.rolled_unsaved)
