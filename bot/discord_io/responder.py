"""Answering one interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import discord

from bot.discord_io.callers import has_bot_user
from bot.discord_io.components import view_on
from bot.discord_io.failures import REQUEST_FAILED
from bot.discord_io.messages import Message

SECONDS_BEFORE_DEFERRING = 1.5

_SECONDS_FOR_A_DEFERRAL = 3
_ALREADY_ACKNOWLEDGED = 40060

log = logging.getLogger(__name__)


class Responder:
    """`replaces` is for a control whose answer should take the place of its own card.

    If `send` fails, `unsent` holds the messages that did not arrive.
    """

    def __init__(self, interaction: discord.Interaction, replaces: bool = False) -> None:
        self.unsent: list[Message] = []
        self._interaction, self._replaces = interaction, replaces
        self._deferral: asyncio.Task[None] | None = None
        self._acknowledged = self._in_doubt = self._edited = False
        self._timer = asyncio.get_running_loop().call_later(SECONDS_BEFORE_DEFERRING, self._start_deferring)

    async def send(self, messages: list[Message]) -> None:
        self._timer.cancel()
        self.unsent = list(messages)
        if self._deferral:
            await self._deferral
        await self._settle_doubt()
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
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privacy is fixed here, before the answer is known, so the placeholder is private.
        deferral = self._interaction.response.defer(ephemeral=True, thinking=self._interaction.message is None)
        try:
            await self._acknowledge(asyncio.wait_for(deferral, _SECONDS_FOR_A_DEFERRAL))
        except REQUEST_FAILED as error:
            log.warning("Discord did not take a deferral: %r", error)

    async def _acknowledge(self, first_answer: Awaitable[object]) -> None:
        """Give the first answer. If Discord's receipt for it is lost, find out whether it arrived."""
        try:
            await first_answer
        except REQUEST_FAILED as error:
            # discord.py repeats a request after some failures, and Discord refuses the repeat if the first arrived.
            self._in_doubt = not isinstance(error, discord.HTTPException) or error.code == _ALREADY_ACKNOWLEDGED
            await self._settle_doubt()
            if not self._acknowledged:
                raise
        self._acknowledged = True

    async def _settle_doubt(self) -> None:
        if self._in_doubt:
            with suppress(discord.NotFound):
                await self._interaction.original_response()
                self._acknowledged = True
            self._in_doubt = False

    def _may_open_a_form(self) -> bool:
        return not self._acknowledged and self._interaction.type is not discord.InteractionType.modal_submit

    def _replacement_among(self, messages: list[Message]) -> Message | None:
        """What goes in the place of the pressed card or the placeholder. An edit cannot change who sees it."""
        if self._edited:
            return None
        if pressed := self._interaction.message:
            if not self._replaces or messages[0].refusal or messages[0].modal:
                return None
            private, candidates = pressed.flags.ephemeral, messages
        elif self._deferral:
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
