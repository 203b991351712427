"""A click or a choice, and the memory that makes a double click act once."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import discord

from bot.discord_io.recent import Recent
from bot.storage.state import HostedCampaign
from rules.errors import Refusal

_PRESSES_REMEMBERED = 2000


class Press(NamedTuple):
    """`parts` is the control's id, matched against the template. `choice` is the value picked from a menu."""

    message: int
    on_private_card: bool
    user: int
    parts: re.Match[str]
    choice: str | None
    # Copied from the control's order, once that has been decoded.
    once_per_user: bool = False

    @classmethod
    def read(cls, interaction: discord.Interaction, parts: re.Match[str]) -> "Press":
        assert interaction.message
        values = dict(interaction.data or {}).get("values")
        return cls(
            message=interaction.message.id,
            on_private_card=interaction.message.flags.ephemeral,
            user=interaction.user.id,
            parts=parts,
            choice=values[0] if isinstance(values, list) and values else None,
        )

    @property
    def custom_id(self) -> str:
        return self.parts.string

    @property
    def replaces(self) -> bool:
        return self.parts["effect"] == "="


class SpentPresses:
    """Makes a double click act once. Beyond that, it is each order's own situation that keeps a button honest.

    A control that went with its card is spent for everyone. One that is still there may be used again, as soon as
    something else has happened in the campaign.
    """

    def __init__(self) -> None:
        self._gone: Recent[tuple[int, str], bool] = Recent(_PRESSES_REMEMBERED)
        self._used_at: Recent[tuple[object, ...], tuple[int, int]] = Recent(_PRESSES_REMEMBERED)
        self._tapped: Recent[tuple[int, int], bool] = Recent(_PRESSES_REMEMBERED)

    def require_fresh(self, press: Press, hosted: HostedCampaign) -> None:
        if press.once_per_user:
            if self._tapped.get((press.message, press.user)):
                raise Refusal("You have already acted from this card, so that tap did nothing. Use the newest card.")
        elif self._gone.get((press.message, press.custom_id)) or self._used_at.get(_key(press)) == _moment(hosted):
            raise Refusal("That has just been done. See the newest card.")

    def spend(self, press: Press, hosted: HostedCampaign, card_goes: bool) -> None:
        if press.once_per_user:
            self._tapped.put((press.message, press.user), True)
            return
        self._used_at.put(_key(press), _moment(hosted))
        if card_goes:
            self._gone.put((press.message, press.custom_id), True)

    def offer_again(self, message: int, custom_ids: Iterable[str]) -> None:
        """The card that takes a message's place may bring back a control that was spent there."""
        for custom_id in custom_ids:
            self._gone.discard((message, custom_id))


def _key(press: Press) -> tuple[object, ...]:
    """Two people who press to replace one card make a double click between them."""
    return press.message, press.custom_id, press.choice, None if press.replaces else press.user


def _moment(hosted: HostedCampaign) -> tuple[int, int]:
    return hosted.history_length, hosted.undo_depth
