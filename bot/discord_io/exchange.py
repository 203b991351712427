"""One interaction on its way through the dispatcher."""

from collections.abc import Awaitable, Callable

import discord

from bot.actions.core.context import Action, Context
from bot.discord_io.clock import DiscordClock
from bot.discord_io.forms import OpenForm
from bot.discord_io.messages import Message
from bot.discord_io.notices import Notice, lost_card_notice
from bot.discord_io.presses import Press
from bot.discord_io.responder import Responder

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
        on_pressed_card = press and interaction.message and interaction.message.id == press.message
        self.responder = Responder(interaction, clock, press.replaces if press and on_pressed_card else bool(form))
        self.context: Context | None = None
        # The waiting notices that were put on this exchange's cards.
        self.notices: list[Notice] = []
        self.missed_is_queued = False

    @property
    def acted(self) -> bool:
        return bool(self.context and self.context.acted)

    @property
    def spent(self) -> bool:
        """Whether the button or form behind the command has done its work, and must not do it twice."""
        return bool(self.context and (self.context.acted or self.context.rolled_unsaved))

    def missed(self, messages: list[Message], unsent: list[Message]) -> list[Notice]:
        """Notices of what the players or the GM did not see, given which of the messages were not sent."""
        candidates = list(self.notices)
        if self.context and (recorded := self.context.recorded):
            if recorded.public:
                candidates.append(lost_card_notice(recorded.public, for_gm=False))
            if recorded.gm:
                candidates.append(lost_card_notice(recorded.gm, for_gm=True))

        def was_missed(notice: Notice) -> bool:
            # A player's command has no card for the GM, who then misses nothing.
            if notice.for_gm and not (self.context and self.context.is_gm):
                return False
            had_a_card = any(message.private == notice.for_gm for message in messages)
            return not had_a_card or any(message.private == notice.for_gm for message in unsent)

        return list(filter(was_missed, candidates))
