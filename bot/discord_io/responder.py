"""Answering one interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import discord

from bot.discord_io.callers import has_bot_user
from bot.discord_io.clock import SECONDS_TO_ANSWER, DiscordClock
from bot.discord_io.components import view_on
from bot.discord_io.failures import REQUEST_FAILED
from bot.discord_io.messages import Message
from rules.errors import Refusal

SECONDS_BEFORE_DEFERRING = 1.5

_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED = 10062, 40060

log = logging.getLogger(__name__)


class Expired(Exception):
    """Discord has already told the user that the interaction failed."""


class Responder:
    """Sends the answer to one interaction, and defers it when time runs short.

    `replaces` is for a control whose answer should take the place of its own card. If `send` fails, `unsent` holds
    the messages that did not arrive.
    """

    def __init__(self, interaction: discord.Interaction, clock: DiscordClock, replaces: bool) -> None:
        self.unsent: list[Message] = []
        self._interaction, self._clock, self._replaces = interaction, clock, replaces
        self._deferral: asyncio.Task[None] | None = None
        self._acknowledged = self._outcome_unknown = self._edited = self._expired = False
        seconds_left = max(0, SECONDS_BEFORE_DEFERRING - clock.age_on_arrival(interaction.created_at.timestamp()))
        self._arrived, self._looked_late = time.monotonic(), not seconds_left
        self._defer_at = self._arrived + seconds_left
        self._timer = asyncio.get_running_loop().call_later(seconds_left, self._start_deferring)

    async def require_open(self) -> None:
        """Raise if Discord may have already failed this interaction, such as one replayed after a reconnection.

        Call it before changing anything. A late interaction passes only if Discord accepts its deferral.
        """
        if time.monotonic() >= self._defer_at:
            self._start_deferring()
        if self._deferral:
            await self._deferral
            if self._expired:
                raise Expired
            if not self._acknowledged:
                raise Refusal("Discord did not answer me in time. Nothing was changed. Try again.")

    async def send(self, messages: list[Message]) -> None:
        self._timer.cancel()
        self.unsent = list(messages)
        if self._deferral:
            await self._deferral
        await self._check_if_acknowledged()
        if (modal := messages[0].modal) and self._may_open_a_form():
            await self._interaction.response.send_modal(modal)
            self._acknowledged, self.unsent = True, []
        elif replacement := self._replacement_among(messages):
            await self._edit(replacement.to_edit())
            self.unsent = [message for message in messages if message is not replacement]
        elif self._replaces and not self._edited and any(message.pings for message in messages):
            await self._edit({"view": None})  # The old card stays above the new one, without its controls.
        elif not self._can_edit_card_later():
            await self._reset_menu()
        while self.unsent:
            await self._post(self.unsent[0])
            del self.unsent[0]
        if self._can_edit_card_later():
            await self._reset_menu()

    def _start_deferring(self) -> None:
        self._timer.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privacy is fixed here, before the answer is known, so the placeholder is private.
        deferral = self._interaction.response.defer(ephemeral=True, thinking=self._interaction.message is None)
        try:
            await self._acknowledge(asyncio.wait_for(deferral, SECONDS_TO_ANSWER))
        except REQUEST_FAILED as error:
            self._expired = isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_INTERACTION
            if not self._expired:
                log.warning("Discord did not take a deferral: %r", error)
        if self._acknowledged and self._looked_late:
            self._clock.correct(self._interaction.created_at.timestamp(), self._arrived)

    async def _acknowledge(self, first_answer: Awaitable[object]) -> None:
        """Send the first answer. If Discord's response is lost, ask whether the answer arrived."""
        try:
            await first_answer
        except REQUEST_FAILED as error:
            # discord.py repeats a request after some failures, and Discord refuses the repeat if the first arrived.
            self._outcome_unknown = not isinstance(error, discord.HTTPException) or error.code == _ALREADY_ACKNOWLEDGED
            await self._check_if_acknowledged()
            if not self._acknowledged:
                raise
        self._acknowledged = True

    async def _check_if_acknowledged(self) -> None:
        if self._outcome_unknown:
            with suppress(discord.NotFound):
                await asyncio.wait_for(self._interaction.original_response(), SECONDS_TO_ANSWER)
                self._acknowledged = True
            self._outcome_unknown = False

    def _may_open_a_form(self) -> bool:
        return not self._acknowledged and self._interaction.type is not discord.InteractionType.modal_submit

    def _replacement_among(self, messages: list[Message]) -> Message | None:
        """The message to edit into the pressed card or the placeholder, if any. An edit cannot change who sees it."""
        if self._edited:
            return None
        if pressed := self._interaction.message:
            if not self._replaces or messages[0].refusal or messages[0].modal:
                return None
            private, candidates = pressed.flags.ephemeral, messages
        elif self._deferral and self._acknowledged:
            private, candidates = True, messages[:1]
        else:
            return None
        for message in candidates:
            if message.private == private and not message.pings:  # An edit notifies nobody.
                return message
        return Message("Done.") if private else None

    async def _edit(self, parts: dict[str, Any]) -> None:
        if self._acknowledged:
            await self._interaction.edit_original_response(**parts)
        else:
            await self._acknowledge(self._interaction.response.edit_message(**parts))
        self._edited = True

    async def _post(self, message: Message) -> None:
        if self._acknowledged:
            await self._interaction.followup.send(**message.to_send())
        else:
            await self._acknowledge(self._interaction.response.send_message(**message.to_send()))

    def _can_edit_card_later(self) -> bool:
        """A public card can be edited through its channel. Any other can be edited only as the first answer."""
        interaction = self._interaction
        if not interaction.message or interaction.message.flags.ephemeral:
            return False
        return has_bot_user(interaction) and interaction.app_permissions.view_channel

    async def _reset_menu(self) -> None:
        """Clear the choice in a menu that stays on its card, since choosing the same entry again would send nothing."""
        card = self._interaction.message
        if not card or self._edited or "values" not in (self._interaction.data or {}):
            return
        try:
            if self._can_edit_card_later():
                await card.edit(view=view_on(card))
            else:
                await self._edit({"view": view_on(card)})
        except REQUEST_FAILED as error:
            log.info("A menu was not reset: %r", error)
