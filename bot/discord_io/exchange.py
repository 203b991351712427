"""One interaction on its way through the dispatcher."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import discord

from bot.actions.context import Action, Context
from bot.discord_io.forms import OpenForm
from bot.discord_io.messages import Message
from bot.discord_io.notices import Notice, retelling
from bot.discord_io.presses import Press

Preparation = Callable[[Context], Awaitable[Action]]
"""What a command does before it takes the lock, with a context that only reads. It returns the action."""


@dataclass
class Exchange:
    """`press` is the control behind the order, even when the order comes from a `form` that the control opened."""

    interaction: discord.Interaction
    press: Press | None = None
    form: OpenForm | None = None
    context: Context | None = None
    notices: list[Notice] = field(default_factory=list)
    # Whether what the table missed has already been kept for its next card.
    retold: bool = False

    @property
    def acted(self) -> bool:
        return bool(self.context and self.context.acted)

    @property
    def spent(self) -> bool:
        return bool(self.context and self.context.spends_its_control)

    @property
    def is_on_pressed_card(self) -> bool:
        """False for a form that was opened again from a private note, which the interaction then belongs to."""
        message = self.interaction.message
        return bool(self.press and message and message.id == self.press.message)

    @property
    def replaces(self) -> bool:
        """Whether the answer should take the place of the message that the interaction came from."""
        if self.press and self.is_on_pressed_card:
            return self.press.replaces
        return self.form is not None

    def untold(self, messages: list[Message], unsent: list[Message]) -> list[Notice]:
        """What the table or the GM has missed, since some of these messages were lost."""
        candidates = list(self.notices)
        if self.context and (recorded := self.context.recorded):
            if recorded.public:
                candidates.append(retelling(recorded.public, for_gm=False))
            if recorded.gm:
                candidates.append(retelling(recorded.gm, for_gm=True))

        def was_missed(notice: Notice) -> bool:
            # A player's command has no card for the GM, who then misses nothing.
            if notice.for_gm and not (self.context and self.context.is_gm):
                return False
            had_a_card = any(message.private == notice.for_gm for message in messages)
            return not had_a_card or any(message.private == notice.for_gm for message in unsent)

        return list(filter(was_missed, candidates))
