"""Answering one interaction within Discord's three seconds, however long the work takes."""

import asyncio

import discord

from bot.discord_io.messages import Message, plain

SECONDS_BEFORE_DEFERRING = 1.5


class Responder:
    """`replaces` is for a button whose answer should take the place of its own card."""

    def __init__(self, interaction: discord.Interaction, replaces: bool = False) -> None:
        self._interaction, self._replaces = interaction, replaces
        self._deferral: asyncio.Task[object] | None = None
        self._edited = False
        self._timer = asyncio.get_running_loop().call_later(SECONDS_BEFORE_DEFERRING, self._defer)

    def _defer(self) -> None:
        # Privacy is fixed here, before the answer is known, so the placeholder is private.
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True))

    async def send(self, messages: list[Message]) -> None:
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        interaction, response = self._interaction, self._interaction.response
        if (edit := self._edit_for(messages)) is not None:
            if response.is_done():
                await interaction.edit_original_response(**edit.to_edit())
            else:
                await response.edit_message(**edit.to_edit())
            self._edited = True
        for message in messages:
            if message is edit:
                continue
            if response.is_done():
                await interaction.followup.send(**message.to_send(), ephemeral=message.private)
            else:
                await response.send_message(**message.to_send(), ephemeral=message.private)

    def _edit_for(self, messages: list[Message]) -> Message | None:
        """What goes in the place of the pressed card or the placeholder. An edit cannot change who sees it."""
        if self._edited:
            return None
        if pressed := self._interaction.message:
            if not self._replaces or messages[0].refusal:
                return None
            private, candidates = pressed.flags.ephemeral, messages
        elif self._deferral:
            private, candidates = True, messages[:1]
        else:
            return None
        fitting = next((message for message in candidates if message.private == private), None)
        return fitting or (plain("Done.") if private else None)
