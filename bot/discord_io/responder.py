"""Answering one interaction within Discord's three seconds, however long the work takes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

import discord

from bot.discord_io.callers import has_bot_user
from bot.discord_io.clock import SECONDS_TO_ANSWER, DiscordClock
from bot.discord_io.components import remove_fight_buttons, view_on
from bot.discord_io.failures import NO_ANSWER, REQUEST_FAILED
from bot.discord_io.messages import Message
from rules.errors import Refusal

SECONDS_BEFORE_DEFERRING = 1.5

_SECONDS_BETWEEN_TRIES = 0.1
_SECONDS_FOR_A_CHECK = 1
_SECONDS_FOR_TIDYING = 10
_UNKNOWN_INTERACTION, _ALREADY_ACKNOWLEDGED = 10062, 40060

log = logging.getLogger(__name__)


class Expired(Exception):
    """Discord has already told the user that the interaction failed."""


class Responder:
    """Sends the answer to one interaction, and defers it when time runs short.

    `tapped` is the card that the interaction came from, and `replaces` is whether the answer should take its place.
    """

    def __init__(
        self, interaction: discord.Interaction, clock: DiscordClock, *, replaces: bool, tapped: discord.Message | None
    ) -> None:
        self._interaction, self._clock, self._replaces, self._tapped = interaction, clock, replaces, tapped
        self._deferral: asyncio.Task[None] | None = None
        self._acknowledged = self._outcome_unknown = self._edited = self._expired = self._failed = False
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

    def had_failed_by(self, moment: datetime) -> bool:
        """Whether the answer is lost: it could not be sent, or its three seconds had passed by then without one."""
        is_overdue = (moment - self._interaction.created_at).total_seconds() >= SECONDS_TO_ANSWER
        return self._failed or (is_overdue and not self._acknowledged)

    async def send(self, messages: list[Message]) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        try:
            await self._check_if_acknowledged()
            await self._send(messages)
        except REQUEST_FAILED:
            self._failed = True
            raise

    async def _send(self, messages: list[Message]) -> None:
        takes_fight_buttons = any(message.takes_fight_buttons for message in messages)
        # A menu must be reset, and only the first answer is sure to reach a card that the bot cannot see.
        tidies_first = self._is_a_choice and not self._can_edit_through_channel()
        if (modal := messages[0].modal) and self._may_open_a_form():
            await self._acknowledge(lambda: self._interaction.response.send_modal(modal))
            messages = []
        elif replacement := self._replacement_among(messages):
            await self._edit(replacement.to_edit())
            messages = [message for message in messages if message is not replacement]
        elif self._replaces and not self._edited and any(message.pings for message in messages):
            await self._edit({"view": None})  # The old card stays above the new one, without its controls.
        elif tidies_first:
            await self._tidy_card(takes_fight_buttons)
        for message in messages:
            await self._post(message)
        if not tidies_first:
            await self._tidy_card(takes_fight_buttons)

    def _start_deferring(self) -> None:
        self._timer.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Privacy is fixed here, before the answer is known, so the placeholder is private.
        thinking = self._interaction.message is None
        try:
            await self._acknowledge(lambda: self._interaction.response.defer(ephemeral=True, thinking=thinking))
        except REQUEST_FAILED as error:
            self._expired = isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_INTERACTION
            if not self._expired:
                log.warning("Discord did not take a deferral: %r", error)
        if self._acknowledged and self._looked_late:
            self._clock.correct(self._interaction.created_at.timestamp(), self._arrived)

    async def _acknowledge(self, first_answer: Callable[[], Awaitable[object]]) -> None:
        """Send the first answer. If its connection drops, send it again while its three seconds last."""
        while not self._acknowledged:
            try:
                await self._try_to_acknowledge(first_answer)
            except NO_ANSWER:
                if time.monotonic() >= self._arrived + SECONDS_TO_ANSWER:
                    raise
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)

    async def _try_to_acknowledge(self, first_answer: Callable[[], Awaitable[object]]) -> None:
        """If Discord's response is lost, ask whether the answer arrived."""
        try:
            # Left alone, discord.py waits minutes on a silent connection, and retries a 5xx long after it is too late.
            async with asyncio.timeout(SECONDS_TO_ANSWER):
                await first_answer()
        except REQUEST_FAILED as error:
            # Discord refuses a second try if the first one arrived.
            self._outcome_unknown = not isinstance(error, discord.HTTPException) or error.code == _ALREADY_ACKNOWLEDGED
            await self._check_if_acknowledged()
            if not self._acknowledged:
                raise
        self._acknowledged = True

    async def _check_if_acknowledged(self) -> None:
        if self._outcome_unknown and not self._acknowledged:
            with suppress(discord.NotFound):
                await asyncio.wait_for(self._interaction.original_response(), _SECONDS_FOR_A_CHECK)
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
            await self._acknowledge(lambda: self._interaction.response.edit_message(**parts))
        self._edited = True

    async def _post(self, message: Message) -> None:
        if self._acknowledged:
            await self._interaction.followup.send(**message.to_send())
        else:
            await self._acknowledge(lambda: self._interaction.response.send_message(**message.to_send()))

    @property
    def _is_a_choice(self) -> bool:
        return "values" in (self._interaction.data or {})

    def _can_edit_through_channel(self) -> bool:
        if not self._tapped or self._tapped.flags.ephemeral:
            return False
        return has_bot_user(self._interaction) and self._interaction.app_permissions.view_channel

    async def _tidy_card(self, loses_fight_buttons: bool) -> None:
        """Edit a tapped card that stays. The edit may fail.

        Any edit also clears the choice in a menu, in which choosing the same entry again would send nothing.
        """
        card = self._tapped
        if not card or (self._edited and card is self._interaction.message):
            return
        loses_fight_buttons = loses_fight_buttons and not card.flags.ephemeral
        if not (loses_fight_buttons or self._is_a_choice):
            return
        view = view_on(card)
        if (loses_fight_buttons and remove_fight_buttons(view)) or self._is_a_choice:
            try:
                await asyncio.wait_for(self._edit_view(card, view), _SECONDS_FOR_TIDYING)
            except REQUEST_FAILED as error:
                log.info("A tapped card was not edited: %r", error)

    async def _edit_view(self, card: discord.Message, view: discord.ui.View) -> None:
        if self._can_edit_through_channel():
            await card.edit(view=view)
        elif self._is_a_choice:
            await self._edit({"view": view})
        else:
            await self._interaction.followup.edit_message(card.id, view=view)
